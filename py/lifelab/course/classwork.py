"""A teacher's table of marks.

A hand-in is marked by the lesson that it holds, so the teacher sees what the student's Check said.
Another lesson is used only when the teacher chooses it.

Hand-ins and scores are known by their contents, never by the name or the form of their files.
"""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, TypedDict

from lifelab.course.checking import Trial
from lifelab.course.hand_in import HandIn, read_hand_in, write_hand_in
from lifelab.course.lesson import BUILT_IN, Lesson, built_in, read_lesson, recognised
from lifelab.course.marking import ONLY_WAITED, mark, mark_code
from lifelab.course.revisions import changes, origins
from lifelab.course.tasks import Task
from lifelab.course.uploads import KnownFile
from lifelab.course.verdict import Verdict, failed
from lifelab.data.contents import unpacking
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.spreadsheet import Cell
from lifelab.work import Work, part

ONLY_A_RUN = Problem(
    "run_for_hand_in",
    "This is a run file, not a hand-in. The student should press Hand in, in the lesson.",
    "这是运行文件，不是作业文件。请让学生在课程里点击“交作业”。",
)

_NOTES: dict[str, Phrase] = {
    "chosen": {
        "en": "Marked by a lesson that you chose, not by the one in the hand-in.",
        "zh": "按你选择的课程批改，而不是作业文件里的课程。",
    },
    "unknown": {
        "en": "Marked by the student's own copy of the lesson, which is unverified.",
        "zh": "按学生手中的课程批改，该课程未经核对。",
    },
    "corrected": {
        "en": "An answer that is wrong was passed by the student's earlier edition of this lesson.",
        "zh": "有一个错误答案，在学生使用的旧版课程里曾被判为通过。",
    },
    "twice": {"en": "This number was handed in more than once.", "zh": "这个学号交了不止一份。"},
    "not_scored": {"en": "Writing not scored yet.", "zh": "问答题尚未评分。"},
    "not_run": {"en": "Code not run yet.", "zh": "代码尚未运行。"},
}
_HEADINGS = {
    "en": ("number", "name", "lesson", "passed", "tasks", "task {}", "notes", "file", "time"),
    "zh": ("学号", "姓名", "课程", "通过题数", "总题数", "第 {} 题", "备注", "文件", "时间"),
}
_NOWHERE = -1
_NOT_YET: Phrase = {"en": "Not marked yet.", "zh": "尚未批改。"}
_PASTED: Phrase = {"en": "pasted text", "zh": "粘贴的文本"}
_BUILT_IN: Phrase = {"en": "the built-in lesson", "zh": "内置课程"}
_LISTED: Phrase = {"en": "the lesson in your list", "zh": "你的课程列表中的版本"}
_EARLIER: Phrase = {
    "en": "an earlier revision of the lesson in your list",
    "zh": "你的课程列表中那节课的早先版本",
}
_THEIRS: Phrase = {"en": "the students' copy", "zh": "学生手中的副本"}

Language = Literal["en", "zh"]


class Mark(TypedDict):
    kind: str
    answer: str | None
    state: Literal["passed", "failed", "missing", "waiting", "written"]
    verdict: Verdict | None
    points: float | None
    """From 0 to 1; none while its code is not run, or its writing not scored."""
    solution: str
    states: int
    """With the solution, what its code is to be compared with."""
    files: dict[str, str]
    """The references to the data files of the task's board."""


class MarkedHandIn(TypedDict):
    key: str
    lesson: str
    file: Phrase
    time: str
    files: dict[str, str]
    """The references to the student's data files."""
    name: str
    number: str
    marks: list[Mark]
    score: float
    notes: dict[str, Phrase]


class Marking(TypedDict):
    """What a lesson's hand-ins are marked by."""

    title: Phrase
    source: str
    by: Phrase
    standing: Literal["chosen", "known", "unknown"]
    differences: list[Phrase]
    others: dict[str, Phrase]
    """The lessons that the teacher may have meant, by key."""


class Unmarked(TypedDict):
    file: Phrase
    problem: Phrase


class MarkTable(TypedDict):
    rows: list[MarkedHandIn]
    lessons: dict[str, Marking]
    unmarked: list[Unmarked]
    left: int
    given: dict[str, Phrase]
    """The teacher's lesson files, by key."""


class _Source(NamedTuple):
    lesson: Lesson
    label: Phrase
    latest: str = ""
    """The key of the revision that has taken its place."""


class Classwork:
    """The hand-ins on a teacher's table, with the verdicts so far."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.chosen: dict[str, str] = {}
        """By the key of a hand-in's lesson, the key of the lesson to mark it by."""
        self.given: dict[str, _Source] = {}
        """The teacher's lesson files, by key."""
        self.scores: dict[str, float | None] = {}
        """The teacher's, for written answers, by `_score_name`. None was taken back."""
        self._old_keys = defaultdict[str, set[str]](set)
        """By hand-in, what version 1 may have kept its scores under."""
        self._listed: list[_Source] = []
        self._hand_ins: dict[str, tuple[Phrase, HandIn]] = {}
        self._unread: dict[str, Unmarked] = {}
        self._verdicts = defaultdict[tuple[str, str], dict[int, Verdict]](dict)
        """By hand-in and lesson, then by task."""

    def take(self, files: Iterable[KnownFile], listed: Iterable[list[str]]) -> None:
        """Each of the `listed` lessons is given by its revisions, the latest first."""
        sources = [source for revisions in listed for source in _sources_of(revisions)]
        self._listed = sorted(sources, key=lambda source: not source.latest)
        for upload in files:
            name, kind, data = upload["name"], upload["kind"], upload["data"]
            file: Phrase = {"en": name, "zh": name} if name else _PASTED
            try:
                if kind == "run":
                    raise ONLY_A_RUN()
                if kind == "lesson":
                    self._give(_Source(recognised(read_lesson(data)), file))
                else:
                    key = self._add(file, read_hand_in(data))
                    self._old_keys[key] |= {_file_key(one, data) for one in _names_for(name)}
            except LifeError as error:
                self._unread[_file_key(name, data)] = {"file": file, "problem": error.phrase}

    def marking(self) -> Work[None]:
        """Mark all that waits, except code."""
        # Marking stops at a model that is not allowed, so lessons that are vouched for go first.
        due = sorted(
            self._hand_ins.items(), key=lambda item: self._source_for(item[1][1]).label is _THEIRS
        )
        for done, (key, (_, hand_in)) in enumerate(due):
            lesson, share = self._source_for(hand_in).lesson, done / len(due)
            for edition in (lesson, hand_in.lesson) if lesson.name else (lesson,):
                verdicts = self._verdicts[key, edition.fingerprint]
                for index, task, answer in _answers(hand_in, edition):
                    if answer and task.kind != "code" and index not in verdicts:
                        yield share
                        verdicts[index] = yield from part(_marked(task, answer), share, share)

    def unpack(self, key: str) -> Work[None]:
        """Have the bytes of a student's data files at hand."""
        if key in self._hand_ins:
            yield from unpacking(self._hand_ins[key][1].contents or {})

    def judge(self, key: str, index: int, trial: Trial) -> None:
        """Mark a task's code by what it did elsewhere."""
        if key in self._hand_ins:  # The table may have been cleared meanwhile.
            lesson = self._source_for(self._hand_ins[key][1]).lesson
            self._verdicts[key, lesson.fingerprint][index] = mark_code(lesson.tasks[index], trial)

    def score(self, key: str, index: int, points: float | None) -> dict[str, float | None]:
        """Score a written answer, or take its score back. Gives the entry to keep."""
        hand_in = self._hand_ins[key][1]
        place = _places(hand_in.lesson.source, self._source_for(hand_in).lesson.source)[index]
        entry = {_score_name(hand_in, place): points}
        self.scores |= entry
        return entry

    def to_keep(self, lesson: str, kept: Collection[str]) -> dict[str, Any]:
        """The parts that the document of a lesson's marks lacks: none until there is a score."""
        scores: dict[str, Any] = {}
        files: dict[str, Any] = {}
        for key, (file, hand_in) in self._hand_ins.items():
            if recognised(hand_in.lesson).key != lesson:
                continue
            for place in range(len(hand_in.answers)):
                if (points := self._score_of(key, place)) is not None:
                    scores[_score_name(hand_in, place)] = points
            files[f"hand-in/{key}"] = file, hand_in
        if not scores and not kept:
            return {}
        return {name: points for name, points in scores.items() if name not in kept} | {
            name: {"name": "" if file is _PASTED else file["en"], "text": write_hand_in(hand_in)}
            for name, (file, hand_in) in files.items()
            if name not in kept
        }

    def table(self) -> MarkTable:
        """The marked hand-ins by student number, their lessons, and the files without marks."""
        rows, left = [], []
        for row in map(self._row, self._hand_ins):
            if any(m["state"] == "waiting" and m["kind"] != "code" for m in row["marks"]):
                left.append(Unmarked(file=row["file"], problem=_NOT_YET))
            else:
                rows.append(row)
        rows.sort(key=lambda row: (_student(row["number"]), row["time"], row["file"]["en"]))
        lessons = {row["lesson"]: self._hand_ins[row["key"]][1] for row in rows}
        about = {key: self._about(hand_in) for key, hand_in in lessons.items()}
        whose = [(about[row["lesson"]]["title"]["en"], _student(row["number"])) for row in rows]
        handed = Counter(whose)
        for row, student in zip(rows, whose, strict=True):
            noted = {
                *row["notes"],
                about[row["lesson"]]["standing"],
                handed[student] > 1 and "twice",
            }
            row["notes"] = {name: note for name, note in _NOTES.items() if name in noted}
        return {
            "rows": rows,
            "lessons": about,
            "unmarked": [*left, *self._unread.values()],
            "left": len(left),
            "given": {key: source.label for key, source in self.given.items()},
        }

    def sheet(self, language: Language) -> list[list[Cell]]:
        """With headings. A task is 1 if passed, 0 if not, and empty while it has no mark."""
        table, (*first, task, notes, file, time) = self.table(), _HEADINGS[language]
        width = max((len(row["marks"]) for row in table["rows"]), default=0)
        tasks = [task.format(index + 1) for index in range(width)]
        lines: list[list[Cell]] = [[*first, *tasks, notes, file, time]]
        for row in table["rows"]:
            about = table["lessons"][row["lesson"]]
            points = [mark["points"] for mark in row["marks"]]
            who = row["number"], row["name"], about["title"][language], row["score"], len(points)
            remarks = [*row["notes"].values(), *about["differences"]]
            said = " ".join(remark[language] for remark in remarks)
            blanks = [None] * (width - len(points))
            lines.append([*who, *points, *blanks, said, row["file"][language], row["time"]])
        for unread in table["unmarked"]:
            blanks = [None] * (len(first) + width)
            lines.append([*blanks, unread["problem"][language], unread["file"][language], None])
        return lines

    def _add(self, file: Phrase, hand_in: HandIn) -> str:
        """The same hand-in again is the same row. Its file and its text may differ in time."""
        work = hand_in.answers, *hand_in.files.references.items()
        key = _digest(*_author(hand_in), recognised(hand_in.lesson).key, *work)
        if key not in self._hand_ins or _time_of(self._hand_ins[key][1]) < _time_of(hand_in):
            self._hand_ins[key] = file, hand_in
        return key

    def _score_of(self, key: str, place: int) -> float | None:
        old = (f"score/{old_key}/{place}" for old_key in sorted(self._old_keys[key]))
        names = _score_name(self._hand_ins[key][1], place), *old
        return next((self.scores[name] for name in names if name in self.scores), None)

    def _give(self, new: _Source) -> None:
        """A file that is dropped again takes the place of its earlier revision."""
        for key, old in list(self.given.items()):
            if (old.label, old.lesson.title) == (new.label, new.lesson.title):
                del self.given[key]
        self.given[new.lesson.key] = new

    def _trusted(self) -> dict[str, _Source]:
        own = [_Source(built_in(name), _BUILT_IN) for name in BUILT_IN]
        return {source.lesson.key: source for source in (*self._listed, *own)} | self.given

    def _source_for(self, hand_in: HandIn) -> _Source:
        trusted, copy = self._trusted(), recognised(hand_in.lesson)
        chosen = trusted.get(self.chosen.get(copy.key, ""))
        return chosen or trusted.get(copy.key) or _Source(copy, _THEIRS)

    def _about(self, hand_in: HandIn) -> Marking:
        trusted, copy = self._trusted(), recognised(hand_in.lesson)
        (lesson, label, _), known = self._source_for(hand_in), copy.key in trusted
        others, differences = {copy.key: trusted.get(copy.key, _Source(copy, _THEIRS))}, []
        if known and (latest := trusted.get(trusted[copy.key].latest)):
            others[latest.lesson.key] = latest
            changed = changes(latest.lesson, copy)
            en, zh = (
                "The lesson in your list has been revised since.",
                "你的课程列表中的版本此后有过修改。",
            )
            differences.append(Phrase(en=f"{en} {changed['en']}", zh=zh + changed["zh"]))
        for key, source in (self.given if known else trusted).items():
            if source.latest or key in others:
                continue
            namesake = key != copy.key and {*source.lesson.title.values()} & {*copy.title.values()}
            if namesake:
                differences.append(_difference(copy, source))
            if namesake or (key in self.given and not known):
                others[key] = source
        return {
            "title": lesson.title,
            "source": lesson.source,
            "by": label,
            "standing": "chosen" if lesson.key != copy.key else "known" if known else "unknown",
            "differences": differences,
            "others": {key: other.label for key, other in others.items() if key != lesson.key},
        }

    def _row(self, key: str) -> MarkedHandIn:
        file, hand_in = self._hand_ins[key]
        lesson, copy = self._source_for(hand_in).lesson, recognised(hand_in.lesson)
        marks, verdicts = [], self._verdicts[key, lesson.fingerprint]
        for index, task, answer in _answers(hand_in, lesson):
            found = Mark(
                kind=task.kind,
                answer=answer,
                state="waiting" if answer else "missing",
                verdict=None,
                points=None if answer else 0,
                solution=task.solution,
                states=task.states,
                files=task.run.files.references,
            )
            if task.kind == "write" and answer:
                place = _places(hand_in.lesson.source, lesson.source)[index]
                found |= {"state": "written", "points": self._score_of(key, place)}
            elif verdict := verdicts.get(index):
                found["state"] = "passed" if verdict["passed"] else "failed"
                found |= {"verdict": verdict, "points": int(verdict["passed"])}
            marks.append(found)
        states = [mark["state"] for mark in marks]
        told = self._verdicts[key, hand_in.lesson.fingerprint] if lesson.key == copy.key else {}
        corrected = hand_in.lesson.fingerprint != lesson.fingerprint and any(
            states[index] == "failed" and (verdict["passed"] or verdict["code"] == ONLY_WAITED)
            for index, verdict in told.items()
        )
        flags = {"corrected": corrected, "not_run": "waiting" in states}
        flags["not_scored"] = any(m["state"] == "written" and m["points"] is None for m in marks)
        return {
            "key": key,
            "lesson": copy.key,
            "file": file,
            "time": _time_of(hand_in),
            "files": hand_in.files.references,
            "name": hand_in.name,
            "number": hand_in.number,
            "marks": marks,
            "score": round(sum(mark["points"] or 0 for mark in marks), 6),
            "notes": {name: _NOTES[name] for name in flags if flags[name]},
        }


def _sources_of(revisions: list[str]) -> list[_Source]:
    lessons = []
    for source in revisions:
        with suppress(LifeError):
            lessons.append(recognised(read_lesson(source)))
    earlier = [_Source(lesson, _EARLIER, lessons[0].key) for lesson in lessons[1:]]
    return [*(_Source(lesson, _LISTED) for lesson in lessons[:1]), *earlier]


def _digest(*contents: object) -> str:
    return hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:32]


def _author(hand_in: HandIn) -> tuple[str, str]:
    return hand_in.name, hand_in.number


def _time_of(hand_in: HandIn) -> str:
    return hand_in.time.strftime("%Y-%m-%d %H:%M:%S") if hand_in.time else ""


def _score_name(hand_in: HandIn, place: int) -> str:
    """A student who hands in again keeps the score of an answer that is the same."""
    lesson = recognised(hand_in.lesson).key
    return f"score/{_digest(*_author(hand_in), lesson, place, hand_in.answers[place])}"


def _file_key(name: str, data: bytes) -> str:
    return hashlib.sha256(ascii(name).encode() + data).hexdigest()


def _names_for(name: str) -> list[str]:
    """What a zip's member was called if it came without some of its folders."""
    return [name.split("/", depth)[-1] for depth in range(name.count("/") + 1)]


@lru_cache(maxsize=64)
def _places(answered: str, marking: str) -> list[int]:
    """For each task of the lesson that marks, where its answer is. Tasks may have been moved."""
    lesson = read_lesson(marking)
    if answered == marking:
        return list(range(len(lesson.tasks)))
    found = origins(lesson, read_lesson(answered))
    taken = {origin["index"] for origin in found if origin}
    return [
        origin["index"] if origin else _NOWHERE if index in taken else index
        for index, origin in enumerate(found)
    ]


def _answers(hand_in: HandIn, lesson: Lesson) -> Iterator[tuple[int, Task, str | None]]:
    answers = {place: text for place, text in enumerate(hand_in.answers) if text and text.strip()}
    for index, place in enumerate(_places(hand_in.lesson.source, lesson.source)):
        yield index, lesson.tasks[index], answers.get(place)


def _marked(task: Task, answer: str) -> Work[Verdict]:
    try:
        return (yield from mark(task, answer))
    except LifeError:  # Only a model that has not been allowed comes this far.
        raise
    except Exception as error:  # One answer must not stop a whole class's marking.
        cause = type(error).__name__
        return failed("unexpected", f"It could not be run: {cause}", f"无法运行：{cause}")


def _difference(copy: Lesson, namesake: _Source) -> Phrase:
    pairs = enumerate(zip_longest(copy.tasks, namesake.lesson.tasks), start=1)
    tasks = ", ".join(str(number) for number, (one, other) in pairs if one != other)
    heading = "its intro or its title in the other language", "简介或另一种语言的标题"
    en, zh = (f"task {tasks}", f"第 {tasks} 题") if tasks else heading
    return {
        "en": f"The lesson that was handed in shares a title with {namesake.label['en']}, "
        f"but differs in {en}.",
        "zh": f"作业里的课程与“{namesake.label['zh']}”同名，但{zh}不同。",
    }


def _student(number: str) -> str:
    """The same for 007 and 7, or a 1 and A1, and sorts 9 before 10."""
    bare = number.casefold().replace(" ", "")
    return re.sub("[0-9]+", lambda digits: digits[0].lstrip("0").zfill(30), bare)
