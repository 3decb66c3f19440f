"""Scripts and the console, through the messages that their worker sends."""

import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lifelab
from driving import Page
from lifelab.app.rpc.dispatch import Dispatcher, Scheduler, decode, encode
from lifelab.app.scripting import interpreter
from lifelab.app.scripting.printing import MOST_KEPT, Printer
from lifelab.data.contents import files_holding
from lifelab.rules.model import model
from lifelab.rules.programs.bundles import bundle
from lifelab.standins import output
from standin_checks import standing_in


class Worker:
    def __init__(self):
        self._scheduler = Scheduler(Dispatcher(), self._hear)

    def _hear(self, _, kind, text, attachments):
        assert kind != "error", text
        if kind == "news":
            self.news.append(decode(text, attachments))
        else:
            vars(self).update(decode(text, attachments))

    def told(self, what):
        return [one[what] for one in self.news if what in one]

    def run(self, source, name="main.py", **more):
        """Gives what was printed."""
        self.news = []
        self._scheduler.request(1, "scripts.run", *encode({"source": source, "name": name, **more}))
        return "".join(self.told("printed"))

    def enter(self, line, **more):
        return self.run(line, None, **more)


@pytest.fixture
def worker():
    return Worker()


ORDINARY = """
import pickle, sys
from dataclasses import dataclass
import helper

@dataclass
class Ant:
    x: int

if __name__ == "__main__":
    print(pickle.loads(pickle.dumps(Ant(helper.double(2)))), helper.__name__, sys.argv[1:])
    print("你好", end="")
    sys.stdout.flush()
    exit()
print("not reached")
"""
HELPER = "def double(n):\n    return 2 * n\n\n\ndef broken():\n    return 1 / 0\n"


@pytest.mark.skipif(sys.platform == "emscripten", reason="It starts a process.")
def test_a_script_prints_what_python_itself_prints(worker, tmp_path):
    for name, text in {"main.py": ORDINARY, "helper.py": HELPER}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "main.py"]
    expected = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert worker.run(bundle(ORDINARY, {"helper.py": HELPER})) == expected
    assert worker.fault is None


def test_the_console_shares_the_variables_and_echoes_values(worker):
    assert worker.enter("a = 3") == ""
    worker.run("b = 'x'\n1 / 0")
    assert worker.enter(">>> a * b") == "'xxx'\n"
    assert worker.enter("len(_)") == "3\n"
    assert worker.enter("for n in 1, 2: print(n)") == "1\n2\n"
    assert worker.enter(bundle("import helper; helper.double(a)", {"helper.py": HELPER})) == "6\n"
    assert "NameError" in worker.enter("c")
    assert "NameError" in Worker().enter("a")


def test_an_error_is_traced_through_the_users_files_alone(worker):
    printed = worker.run(bundle("import helper\nprint(1)\nhelper.broken()", {"helper.py": HELPER}))
    assert re.findall(r'File "(.*)", line (\d+)', printed) == [("main.py", "3"), ("helper.py", "6")]
    assert printed.startswith("1\nTraceback")
    assert "return 1 / 0" in printed
    assert (worker.fault["file"], worker.fault["line"]) == ("helper.py", 6)


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("import numpy as np\nnp.zeros(3).reshape(2, 2)", 2, "cannot reshape"),
        ("x = 1\nprint(x，1)", 2, "full-width comma"),
        ("```python\nx = 1\ny\n```", 3, "spelling"),
        ("n = int(input('Size? '))", 1, "Put the value into the code"),
        ("def f(): f()\nf()", 1, "keeps calling itself"),
        ("from lifelab import current_run\ncurrent_run()", 2, "read_run"),
        ("raise KeyboardInterrupt", 1, "KeyboardInterrupt"),
    ],
)
def test_a_mistake_has_its_line_and_its_cause(worker, source, line, said):
    streams = sys.stdout, sys.stdin, time.sleep
    worker.run(source)
    assert worker.fault["line"] == line
    assert said in worker.fault["message"]["en"]
    assert f"第 {line} 行" in worker.fault["message"]["zh"]
    assert (sys.stdout, sys.stdin, time.sleep) == streams


def test_the_reason_for_an_exit_is_shown(worker):
    assert worker.run("import sys\nsys.exit('No data.')\nprint(1)") == "No data.\n"
    assert worker.fault is None


def test_lines_go_out_as_they_come_and_a_flood_goes_in_few_messages(worker):
    worker.run("for n in range(3): print(n)")
    assert worker.told("printed") == ["0\n", "1\n", "2\n"]
    assert worker.run("for n in range(30_000): print(n)").endswith("\n29998\n29999\n")
    assert len(worker.news) < 1000
    assert len(worker.run("print('x' * 10**7)")) == MOST_KEPT


@pytest.mark.skipif(sys.version_info < (3, 12), reason="The page's Python is newer.")
def test_text_that_had_to_wait_goes_out_during_a_silent_loop():
    sent = []
    printer = Printer(sent.append)
    printer.write("no end of line")
    for _ in range(3):
        pass
    assert sent == ["no end of line"]


@given(st.lists(st.text("a\n", max_size=3), max_size=400))
def test_nothing_printed_is_lost_or_reordered(pieces):
    sent = []
    printer = Printer(sent.append)
    printer.writelines(pieces)
    printer.send_now()
    assert "".join(sent) == "".join(pieces)


def test_long_work_reports_its_progress(worker, monkeypatch):
    monkeypatch.setattr(interpreter, "_REPORT_SECONDS", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    call = "run_experiment(vary='density', values=[0.2, 0.4], trials=3, size=12)"
    assert worker.run(f"from lifelab import *\nprint(len({call}))") == "6\n"
    *under_way, last = worker.told("progress")
    assert any(0 < fraction < 1 for fraction in under_way)
    assert last == 1


def test_current_run_is_a_copy_of_the_boards_with_its_own_model(worker, monkeypatch):
    page = Page(size=8, rle="o!")
    page("models.run", source="def next_generation(world):\n    return (world + 1) % 2  # own")
    page.go_to(3)
    run_file = page("saves.save", exact=False)
    monkeypatch.setattr(model, "_allowed", set())
    source = "import lifelab\nrun = lifelab.current_run()\nprint(run.series()['population'])"
    assert worker.run(source, run_file=run_file) == "[ 1 63  1 63]\n"
    with pytest.raises(lifelab.LifeError, match="Code tab"):
        lifelab.current_run()


@pytest.mark.parametrize(
    ("text", "is_code"),
    [
        ("print(1 + 1)", True),
        ("", True),
        ("SIZE = 50", True),
        ("x = [[1, 0], [0, 1]]\nprint(x)", True),
        ("x = [[n, n] for n in range(3)]", True),
        ("x = (", True),
        ("# A glider\nboard = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]", False),
        ("import numpy as np\nboard = np.array([[0, 1], [1, 1]], int)", False),
    ],
)
def test_a_dropped_file_is_code_unless_it_is_only_a_board(text, is_code):
    assert bool(Page()("scripts.read", files={"a.py": text.encode()})) == is_code


def test_of_files_dropped_together_the_one_that_imports_comes_first():
    files = {"kernel.py": b"K = [[1, 1], [1, 0]]", "RUN.PY": "import kernel # 森林".encode("gbk")}
    assert [one["name"] for one in Page()("scripts.read", files=files)] == ["RUN.py", "kernel.py"]


def test_data_files_are_found_by_name_and_a_missing_one_is_named(worker):
    first, second = (files_holding({"cases.csv": data}) for data in (b"1,2", b"5,6"))
    line = "import numpy; print(numpy.loadtxt('cases.csv', delimiter=',').sum())"
    assert worker.run(line, references=first.references) == "3.0\n"
    assert worker.enter(line, references=second.references) == "11.0\n"
    assert worker.written == {}
    worker.enter("open('case.csv')", references=second.references)
    assert re.search("“case.csv”.*: cases.csv", worker.fault["message"]["en"])


def test_written_files_are_offered_once_and_though_the_script_fails(worker):
    worker.run("import os\nos.mkdir('out')\nf = open('out/a.txt', 'w')\nf.write('A')\n1 / 0")
    assert worker.written == {"out/a.txt": b"A"}
    worker.enter("open('b', 'wb').write(b'B')")
    assert worker.written == {"b": b"B"}
    worker.enter("for n in range(200): open(f'a{n}', 'w').close()")
    assert len(worker.written) == 100
    assert "Only 100" in worker.told("note")[0]["en"]


def test_plots_come_in_order_with_those_never_shown(worker):
    source = (
        "import pylab\nfor name in 'AB':\n  pylab.show()\n  pylab.plot([1])\n  pylab.title(name)"
    )
    with standing_in():
        worker.run(source + "\n1 / 0")
    assert [re.findall("'[AB]'", str(plot)) for plot in worker.told("plot")] == [["'A'"], ["'B'"]]


def test_a_script_reads_a_model_from_the_users_files_with_its_imports_and_data(worker):
    files = {
        "fire.py": "from helper import N\ndef next_generation(world):\n    return world * 0 + N",
        "helper.py": "N = int(open('n.txt').read())",
        "private.py": "",
    }
    source = (
        "import os, pathlib, lifelab\nfire = lifelab.read_model(pathlib.Path('fire.py'))\n"
        "print(lifelab.step([[0]], rule=fire), sorted(os.listdir()))"
    )
    data = files_holding({"n.txt": b"7"})
    printed = worker.run(bundle(source, files), references=data.references)
    assert (printed, worker.written) == ("[[7]] ['fire.py', 'helper.py', 'n.txt']\n", {})


def test_the_manuals_example(worker):
    manual = (Path(__file__).parents[2] / "docs" / "scripts.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python trend.py\n(.*?)```", manual, re.DOTALL)
    with standing_in():
        printed = worker.run(example, run_file=Page(size=64, rle="bo$2bo$3o!")("saves.save"))
    assert re.fullmatch(r"The population changes by -?0.00 cells a generation.\n", printed)
    assert len(worker.told("plot")) == 1


def test_a_loop_that_pauses_is_glimpsed_once_a_second_and_shown_at_its_end(worker, monkeypatch):
    monkeypatch.setattr(output, "perf_counter", lambda: getattr(output, "now", 0))
    monkeypatch.setattr(output, "now", 0, raising=False)
    with standing_in():
        worker.run("""
import matplotlib.pyplot as plt
from lifelab.standins import output
for n in range(10):
    output.now = n / 4
    plt.title(n); plt.pause(0.1)
""")
    assert [plot["panels"][0]["title"] for plot in worker.told("frame")] == ["4", "8"]
    assert [one["plot"]["panels"][0]["title"] for one in worker.told("plot")] == ["9"]


def test_the_labs_own_refusal_is_said_once(worker):
    printed = worker.run("size = input()")
    assert "size = input()" in printed and "LifeError" not in printed
    assert "不能使用 input()" in worker.fault["message"]["zh"]
