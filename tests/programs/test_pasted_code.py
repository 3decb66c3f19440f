"""Code as it is pasted from a chat, a console or a notebook."""

import ast
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driving import Page
from lifelab import LifeError, read_model, step
from lifelab.rules.programs.pasted import tidy

LIFE = '''from lifelab import neighbors

def next_generation(world):
    """For example:

    ```
    >>> next_generation(world)
    %matplotlib inline
    ```
    """
    around = (neighbors(world)
%pip_size)
    return (around == 3) | (world & (around == 2))

pip_size = 9
'''
PLAIN = "from lifelab import neighbors\ndef next_generation(world):\n    n = neighbors(world)\n"
PLAIN += "    return (n == 3) | (world & (n == 2))\n"
BLINKER = [[0] * 5, [0] * 5, [0, 1, 1, 1, 0], [0] * 5, [0] * 5]


def prompted(text, first=">>> ", further="... "):
    return "".join((further if line[0] == " " else first) + line for line in text.splitlines(True))


PASTES = {
    "fence": f"```python\n{PLAIN}```\n",
    "chat": f"Here's one:\n\n```bash\npip install x\n```\n~~~Py\n{PLAIN}~~~\n```\n1 2\n```\n好。",
    "in a list": f"1. Write this:\n\n{indent(f'```{chr(10)}{PLAIN}```', '   ')}\n2. Run it.",
    "no opening fence": f"{PLAIN}```\nThat's all.",
    "no closing fence": f"```python\n{PLAIN}",
    "console": f"Python 3.12.1 (main)\n>>> 1 + 1\n2\n{prompted(PLAIN)}...\n>>> print()\n [1 2]\n",
    "idle": f"{prompted(PLAIN, further='')}\n>>> x = [1,\n2]\n>>> x\n[1, 2]",
    "ipython": f"{prompted(PLAIN, 'In [1]: ', '   ...: ')}\nIn [2]: 1\nOut[2]: 1\n",
    "fenced console": f"```pycon\n{prompted(PLAIN)}```",
    "notebook": f"%%time\n!pip install lifelab\n%matplotlib inline\n{PLAIN}%time x = 1\n",
    "indented": indent(PLAIN, "    "),
    "tabbed": "# mine\n%matplotlib inline\n" + indent(PLAIN, "\t"),
}


@pytest.mark.parametrize("way", PASTES)
def test_a_pasted_model_plays_and_keeps_its_line_numbers(way):
    text = PASTES[way]
    assert step(BLINKER, 1, read_model(text)).tolist() == step(BLINKER).tolist()
    prepared = Page()("programs.prepare", text=text, files={})
    assert (prepared["kind"], len(prepared["notices"])) == ("model", 1)
    line = text[: text.index("n = neighbors")].count("\n") + 1
    with pytest.raises(LifeError, match=f"Line {line}: NameError"):
        step(BLINKER, 1, read_model(text.replace("n = neighbors", "n = nieghbors")))


def test_valid_python_is_never_changed_and_a_paste_keeps_its_strings():
    assert tidy(LIFE) == LIFE
    for pasted in (f"%matplotlib inline\n{LIFE}", f"Try:\n````python\n{LIFE}````"):
        assert ast.dump(ast.parse(tidy(pasted))) == ast.dump(ast.parse(LIFE))


@pytest.mark.parametrize("line", ["x = = 1", "%run other.py", "!rm data.csv"])
def test_a_mistake_stays_a_mistake(line):
    assert tidy(f"{LIFE}{line}") == f"{LIFE}{line}"


@given(st.lists(st.sampled_from([*"\n".join(PASTES.values()).split("\n"), '"""', "(", "\0"])))
def test_any_text_keeps_its_number_of_lines(lines):
    assert tidy("\n".join(lines)).count("\n") == max(len(lines) - 1, 0)
