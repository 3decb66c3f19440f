"""Reading and writing the files that the command names. A fault says which file it is in."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lifelab.api.rules import read_model, read_rule
from lifelab.cli.terminal import tell, with_progress
from lifelab.data.files import Files
from lifelab.errors import LifeError, Problem
from lifelab.formats.draft import NO_KEY
from lifelab.formats.intake.tables import TABLE_SUFFIXES, look_in, text_at
from lifelab.formats.problems import MOST_BYTES, TOO_BIG
from lifelab.formats.read import decode_text, reading
from lifelab.rules.parse import LIFE
from lifelab.rules.rule import Rule
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, is_run_file, read_run_file

_MEANING = r"(?>(.?[^=]*?)\s*=([^,;=]++)(?:[,;]|$))"

BAD_FILE = Problem("bad_file", "{name}: {cause}", "{name}：{cause}")
NO_FOLDER = Problem("no_folder", "There is no such folder.", "没有这个文件夹。")
BAD_KEY = Problem(
    "bad_key_option",
    "--key takes symbols and their states, as in '#=3,@=1' or 'red=2', and not “{text}”.",
    "--key 需要符号及其状态，例如 '#=3,@=1' 或 'red=2'，而不是“{text}”。",
)
WITH_OPTIONS = Problem(
    "needs_key", "{cause} Use --rule or --key.", "{cause}请使用 --rule 或 --key。"
)


def look_for_tables(beside: str, folders: Sequence[str]) -> None:
    """A table that a pattern names is sought beside its file, and then in these folders."""
    look_in(Path(beside).parent)
    for folder in folders:
        if not Path(folder).is_dir():
            raise BAD_FILE(name=folder, cause=NO_FOLDER())
        look_in(Path(folder))


def load(name: str, rule_name: str | None, keys: Sequence[str]) -> tuple[RunFile, Rule | None]:
    """The file's run, and the rule that --rule names. A pattern is a run without events."""
    with _blaming(name):
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise TOO_BIG()
    # A model may read the run's data files as it loads. A file may name the given table.
    is_model = str(rule_name).lower().endswith(".py")
    rule = None if is_model and is_run_file(data) else load_rule(rule_name)
    key = _key_from(keys)
    if is_run_file(data):
        with _blaming(name):
            if key:
                raise NO_KEY()
            saved = with_progress(read_run_file(decode_text(data)))
        return saved, rule or load_rule(rule_name, saved.run.files)
    with _blaming(name):
        try:
            pattern = with_progress(reading(data, rule=rule, key=key))
        except LifeError as error:
            raise (WITH_OPTIONS(cause=error) if error.code == "needs_key" else error) from None
    for notice in pattern.notices:
        tell(notice["en"])
    # The caller puts it under the given rule, and on that rule's grid.
    own = pattern.rule if pattern.names_rule else LIFE
    return RunFile(Run(pattern, own), pattern.generation), rule


def _key_from(options: Sequence[str]) -> dict[str, str]:
    """What --key says, as in "#=3,@=1". A symbol may itself be a comma or an equals sign."""
    key: dict[str, str] = {}
    for option in options:
        if not re.fullmatch(f"(?:{_MEANING})+", option):
            raise BAD_KEY(text=option)
        key.update(re.findall(_MEANING, option))
    return key


def load_rule(name: str | None, files: Files | None = None) -> Rule | None:
    """What --rule names. A .py file is run, with the data files of the run that it is for."""
    if name is None or not name.lower().endswith((".py", *TABLE_SUFFIXES)):
        return None if name is None else read_rule(name)
    with _blaming(name):
        if name.lower().endswith(".py"):
            return read_model(Path(name), files)
        return read_rule(text_at(Path(name)), name=Path(name).name)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Say which file is at fault; a long path loses its start rather than its name."""
    short = "stdin" if name == "-" else name if len(name) <= 100 else "…" + name[-100:]
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BAD_FILE(name=short, cause=error.strerror or str(error)) from error
    except LifeError as error:
        raise BAD_FILE(name=short, cause=error) from error


def check_writable(name: str) -> None:
    """Fail before the work rather than after it, and leave any old file as it is."""
    path = Path(name)
    with _blaming(name):
        if not path.exists():
            path.touch()
            path.resolve().unlink()
        elif not path.is_fifo():
            path.open("ab").close()


def save(name: str, data: bytes) -> None:
    with _blaming(name):
        Path(name).write_bytes(data)
