"""The run file: a run as JSON. Autosaves, share links and hand-ins all hold this one format."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from types import UnionType
from typing import TYPE_CHECKING, Any

from lifelab.core.field import Field
from lifelab.core.pattern import CorePattern
from lifelab.data.files import NO_FILES
from lifelab.errors import Problem
from lifelab.fields import whole
from lifelab.formats.read import reading
from lifelab.runs.event_data import MISSING_FIELD, data_of, event_from, read_field, spell
from lifelab.runs.events import Writing
from lifelab.runs.field_data import field_data, values_in
from lifelab.runs.rule_data import rule_from
from lifelab.runs.run import OwnStart, Resumed, Run, Soup, Start
from lifelab.work import Work

if TYPE_CHECKING:
    from lifelab.engine.model.sight import Snapshot

FORMAT = "life-lab-run"
VERSION = 4

BROKEN = Problem(
    "broken_run_file",
    "This run file is damaged or cut short (line {line}).",
    "运行文件已损坏或不完整（第 {line} 行）。",
)
NOT_A_RUN = Problem(
    "not_a_run_file", "This is not a Life Lab run file.", "这不是生命实验室的运行文件。"
)
NEWER = Problem(
    "newer_version",
    "This comes from a newer version of Life Lab (format {version}). Update, then open it again.",
    "它来自更新版本的生命实验室（格式 {version}）。请更新后再打开。",
)
WRONG_TYPE = Problem(
    "wrong_type", "“{field}” holds the wrong kind of value.", "“{field}”的取值类型不对。"
)
UNKNOWN_FIELD = Problem(
    "unknown_field",
    "“{field}” is not a field here. The fields are: {known}.",
    "这里没有“{field}”这个字段。可用的字段有：{known}。",
)
SHARED_ID = Problem(
    "shared_id",
    "Two events have the id {id}. Give each its own, since it keys the event's randomness.",
    "有两个事件的 id 都是 {id}。id 决定事件的随机数，请让每个事件的 id 各不相同。",
)

_WRAPPED = re.compile(r'\s*+[^\s{#!][^{]{0,500}+(?=\{\s*+")')
"""A fence, a comment or a greeting above the JSON, but not the comments of a pattern."""
_FIELDS = (
    *("format", "version", "rule", "seed", "start", "events"),
    *("generation", "settings", "snapshot", "twin_snapshot", "checksum", "files", "contents"),
)


@dataclass(frozen=True)
class RunFile:
    run: Run
    generation: int
    """How far the run had come."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """What the page's panels keep beside the run, such as the experiment's form."""
    snapshot: CorePattern | Snapshot | None = None
    """The cells at some generation, which spares an autosave a long replay."""
    twin_snapshot: CorePattern | Snapshot | None = None
    checksum: int | None = None
    """Of a model's layers and agents at `generation`."""


def is_run_file(data: bytes) -> bool:
    """Whether some bytes claim to be a run file, in UTF-8 or UTF-16."""
    start = data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    opens = start.startswith(b"{") or bool(_WRAPPED.match(start.decode("latin-1")))
    return opens and FORMAT.encode() in data.replace(b"\0", b"")


def write_run_file(saved: RunFile) -> Work[str]:
    """It only refers to its data files. One that leaves the page needs `whole_run_file`."""
    return json.dumps((yield from run_data(saved)), ensure_ascii=False, separators=(",", ":"))


def whole_run_file(text: str) -> Work[str]:
    """With the bytes of the data files that it refers to."""
    if '"sha256:' not in text:
        return text
    from lifelab.data.contents import with_contents

    return (yield from with_contents(text)) or text


def run_data(saved: RunFile) -> Work[dict[str, object]]:
    run = saved.run
    versions = run.rule.version, *(event.version for event in run.events)
    data: dict[str, object] = {
        "format": FORMAT,
        # The lowest that holds the run, so that a copy that was stored for offline use opens it.
        "version": 4 if run.files else max(versions),
        "rule": run.with_files(NO_FILES).rule.data,
        "seed": run.seed,
        "generation": saved.generation,
        "start": (yield from _start_data(run.start)),
    }
    events = []
    for event in run.events:
        events.append((yield from data_of(event)))
        yield 0.5
    data["events"] = events
    if run.files:
        data["files"] = run.files.references
    if saved.settings:
        data["settings"] = saved.settings
    for name, snapshot in (("snapshot", saved.snapshot), ("twin_snapshot", saved.twin_snapshot)):
        if isinstance(snapshot, CorePattern):
            data[name] = yield from cells_data(snapshot)
        elif snapshot:
            from lifelab.runs.snapshot_data import snapshot_data

            data[name] = snapshot_data(snapshot)
    if saved.checksum is not None:
        data["checksum"] = saved.checksum
    return data


def read_run_file(text: str) -> Work[RunFile]:
    if wrapper := _WRAPPED.match(text):
        text = "\n" * wrapper[0].count("\n") + text[wrapper.end() : text.rfind("}") + 1]
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BROKEN(line=getattr(error, "lineno", 1)) from error
    return (yield from run_file_from(data))


def run_file_from(data: object) -> Work[RunFile]:
    """The run file in already parsed JSON."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise NOT_A_RUN()
    if (version := whole(data.get("version"), "version", 1)) > VERSION:
        raise NEWER(version=version)
    _check_names(data, _FIELDS)
    start = yield from _read_start(_part(data, "start", dict))
    run = Run(
        start, rule_from(_part(data, "rule", str | dict)), whole(data.get("seed", 1), "seed", 0)
    )
    if "files" in data or "contents" in data:
        from lifelab.data import contents  # The first screen has no files.

        files = contents.files_from(data.get("files", {}))
        yield from contents.unpacking(data.get("contents", {}))
        run = run.with_files(contents.held(files))
    events = []
    for number, entry in enumerate(_part(data, "events", list, []), start=1):
        if not isinstance(entry, dict):
            raise WRONG_TYPE(field="events")
        events.append(event_from({"id": number, **entry}))
        _check_names(entry, ["kind", *(each.name for each in fields(events[-1]))])
        whole(events[-1].generation, "generation", run.first_generation)
        yield 1
    for shared, count in Counter(event.id for event in events).most_common(1):
        if count > 1:
            raise SHARED_ID(field="id", id=shared)
    if version < 3 and any(
        r.keeps_state for r in (run.rule, *(getattr(e, "rule", run.rule) for e in events))
    ):
        events = [replace(e, layer=None) if isinstance(e, Writing) else e for e in events]
    run = replace(run, events=tuple(sorted(events, key=lambda event: event.generation)))
    first = run.first_generation
    generation = whole(data.get("generation", first), "generation", first)
    snapshot = yield from _read_snapshot(data, "snapshot")
    twin_snapshot = yield from _read_snapshot(data, "twin_snapshot")
    checksum = whole(data["checksum"], "checksum", 0) if "checksum" in data else None
    if snapshot and not isinstance(snapshot, CorePattern) and snapshot.generation == generation:
        checksum = snapshot.sight.checksum
    settings = _part(data, "settings", dict, {})
    return RunFile(run, generation, settings, snapshot, twin_snapshot, checksum)


def _read_snapshot(data: Mapping[str, object], name: str) -> Work[CorePattern | Snapshot | None]:
    if name not in data:
        return None
    if not isinstance(stored := data[name], dict) or "layers" not in stored:
        return (yield from read_cells(data, name))
    from lifelab.runs.snapshot_data import snapshot_from  # Life's first screen needs none of it.

    try:
        return snapshot_from(stored)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise WRONG_TYPE(field=name) from error


def _check_names(data: Mapping[str, object], known: Sequence[str]) -> None:
    """A mistyped field would leave its default in force without a word."""
    for name in data:
        if name not in known:
            raise UNKNOWN_FIELD(field=name, known=", ".join(known))


def _part(
    data: Mapping[str, object], name: str, kind: type | UnionType, default: object = None
) -> Any:
    value = data.get(name, default)
    if value is None:
        raise MISSING_FIELD(field=name)
    if not isinstance(value, kind):
        raise WRONG_TYPE(field=name)
    return value


def _read_start(data: Mapping[str, object]) -> Work[Start]:
    if "run" in data:
        earlier = yield from run_file_from(data["run"])
        return Resumed(earlier.run, earlier.generation)
    if "density" in data:
        return Soup(read_field("density", data["density"]), read_field("area", data.get("area")))
    return OwnStart() if data.get("own") else (yield from read_cells(data, "pattern"))


def _start_data(start: Start) -> Work[dict[str, object]]:
    if isinstance(start, Soup):
        return {"density": start.density, "area": list(start.area)}
    if isinstance(start, OwnStart):
        return {"own": True}
    if isinstance(start, Resumed):
        return {"run": (yield from run_data(RunFile(start.run, start.generation)))}
    assert isinstance(start, CorePattern)
    return {"pattern": (yield from cells_data(start))}


def read_cells(data: Mapping[str, object], name: str) -> Work[CorePattern]:
    if isinstance(cells := _part(data, name, str | dict), str):
        return (yield from reading(cells))
    pattern = yield from reading(_part(cells, "states", str))
    try:
        area = read_field("area", cells.get("area"))
        values = values_in(cells, area)
    except (ValueError, TypeError, KeyError) as error:
        raise WRONG_TYPE(field=name) from error
    return replace(pattern, shape=Field(values, pattern.shape.blocks().to_array(area), area))


def cells_data(cells: CorePattern) -> Work[object]:
    """The text of a pattern file. Real numbers go beside it, as little-endian doubles."""
    if not isinstance(shape := cells.shape, Field):
        return (yield from spell(cells))
    states = CorePattern(shape.blocks(), cells.rule, generation=cells.generation)
    return {"states": (yield from spell(states)), **field_data(shape)}
