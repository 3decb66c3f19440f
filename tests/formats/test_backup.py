"""The backup of all documents."""

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driving import Page
from lifelab import LifeError
from lifelab.formats import backup
from lifelab.work import finish

LABEL = {"version": 1, "id": "1-2", "kind": "code", "shelf": "code", "key": "", "time": 5}
MODEL = {"label": LABEL | {"title": "火"}, "parts": {"file": "# 森林\r\n"}}

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def written(*documents, name="model.py"):
    return finish(backup.writing([{**document, "file": name} for document in documents]))


def repacked(data, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name, content in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, content)
    return packed.getvalue()


@given(
    st.lists(st.dictionaries(st.sampled_from(["file", "draft", "1"]), values), max_size=3),
    st.sampled_from(["a.py", "", "document.json", "life-lab-backup.json", "地图.csv"]),
)
def test_documents_come_back_as_they_went(all_parts, name):
    documents = [{"label": MODEL["label"], "parts": parts} for parts in all_parts]
    page = Page()
    data = page("backup.write", documents=[{**one, "file": name} for one in documents])
    assert page("backup.read", data=data) == documents


def test_a_file_can_be_taken_out_without_the_page():
    with zipfile.ZipFile(io.BytesIO(written(MODEL))) as archive:
        assert archive.read("code/1/model.py").decode() == "# 森林\r\n"


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_it_opens_after_it_was_unpacked_and_packed_again(slash):
    def in_a_folder(members):
        moved = {f"备份 2/{name}".replace("/", slash): data for name, data in members.items()}
        return moved | {"__MACOSX/备份 2/._life-lab-backup.json": b"\0", ".DS_Store": b"\0"}

    assert finish(backup.reading(repacked(written(MODEL), in_a_folder))) == [MODEL]


@pytest.mark.parametrize(
    "change",
    [{"title": None}, {"time": "now"}, {"time": 1e99}, {"shelf": "run"}, {"detail": {"en": ""}}],
)
def test_a_label_that_saves_could_not_list_is_refused(change):
    with pytest.raises(LifeError, match=r"code/2/document\.json"):
        finish(backup.reading(written(MODEL, {**MODEL, "label": MODEL["label"] | change})))


def test_what_is_wrong_with_a_backup_is_named():
    data = written(MODEL)
    newer = json.dumps({"version": 2}).encode()
    cases = {
        "cut off or damaged": data[:-30],
        "model.py.* missing": repacked(data, lambda m: {k: m[k] for k in m if k[-3:] != ".py"}),
        "newer Life Lab": repacked(data, lambda m: m | {"life-lab-backup.json": newer}),
    }
    for message, broken in cases.items():
        with pytest.raises(LifeError, match=message):
            finish(backup.reading(broken))
    assert finish(backup.reading(repacked(data, lambda _: {"glider.rle": b"bo$2bo$3o!"}))) is None


def test_what_could_not_be_read_is_not_written(monkeypatch):
    monkeypatch.setattr(backup, "MOST_BYTES", 1000)
    with pytest.raises(LifeError, match="can hold"):
        written({**MODEL, "parts": {"file": "x" * 1000}})
