"""A model's file is read rightly however it was saved, by each way of opening one."""

import pytest

import lifelab
from driving import Page
from lifelab.cli.files import load_rule
from lifelab.formats.text import decode_source

MODEL = """\
import numpy as np
STATES = {{"{}": "black", "{}": "red"}}

def next_generation(world):
    return world * 0 + 1
"""
GBK = "# -*- coding: gbk -*-\n"


@pytest.mark.parametrize(
    ("heading", "names", "encoding"),
    [
        ("", "健康 感染", "gbk"),
        ("", "empty 火", "gbk"),
        ("", "健康 感染", "utf-8"),
        ("", "健康 感染", "utf-16"),
        ("", "sain infecté", "cp1252"),
        ("", "död levande", "cp1252"),
        ("", "Größe Bäume", "cp1252"),
        ("", "Zoë’s 5€", "cp1252"),
        (GBK, "dead 状态", "gbk"),  # These bytes are valid UTF-8 as well.
        ("# 模型\n" + GBK, "dead 樹", "gbk"),
        ("# coding: big5\n", "健康 感染", "big5"),
        ("# coding=cp1251\n", "пусто огонь", "cp1251"),
        # The line is wrong.
        (GBK, "健康 感染", "utf-8"),
        (GBK, "健康 🔥", "utf-8-sig"),
        ("# coding: latin-1\n", "sain infecté", "utf-8"),
        ("# coding: utf-8\n", "健康 感染", "gbk"),
        ("# coding: nonsense\n", "健康 感染", "gbk"),
        ("# coding: rot13\n", "健康 感染", "gbk"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_text_is_what_was_typed(heading, names, encoding, ending):
    text = heading + MODEL.format(*names.split())
    assert decode_source(text.replace("\n", ending).encode(encoding)) == text


def test_the_page_the_package_and_the_command_read_alike(tmp_path):
    text = GBK + MODEL.format("dead", "状态")
    file = tmp_path / "model.py"
    file.write_bytes(data := text.encode("gbk"))
    assert Page()("scripts.read", files={"a.py": data})[0]["text"] == text
    assert lifelab.read_model(data) == load_rule(str(file)) == lifelab.read_model(text)


def test_any_bytes_give_some_text():
    assert decode_source(b"") == ""
    assert "ABC" in decode_source(bytes(range(255)))
