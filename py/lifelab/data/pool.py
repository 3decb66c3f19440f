"""The bytes that this Python has, by their references.

Inside the page a run only refers to its files, so that saving it and handing it on stay cheap. A
Python that lacks some bytes stops with `files_not_here`; the page brings them and asks again.
"""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from weakref import WeakValueDictionary

from lifelab.data import MOST_BYTES
from lifelab.errors import Problem

NOT_HERE = Problem(
    "files_not_here",
    "The data file “{name}” did not come with this run. Drop it on the page and try again, or "
    "use a file from “Download run file”, which holds its data.",
    "数据文件“{name}”没有随这次运行一起提供。请把它拖到页面上再试，"
    "或改用“下载运行文件”得到的文件，其中包含数据。",
)


@dataclass
class _Content:
    data: bytes


_known = WeakValueDictionary[str, _Content]()
_recent: dict[str, _Content] = {}
"""The latest that came from outside, held for the command that is about to need them."""


def known(reference: str) -> bytes | None:
    content = _known.get(reference)
    return content.data if content else None


def content_of(name: str, reference: str, together: Collection[str]) -> bytes:
    """If it is not here, ask for all that are needed `together` with it."""
    if (data := known(reference)) is not None:
        return data
    for one in _recent.keys() & together:
        _recent[one] = _recent.pop(one)  # Those that come must not push these out.
    raise NOT_HERE(
        name=name, details={"references": [one for one in together if one not in _known]}
    )


def hold(reference: str, data: bytes | None = None) -> object:
    """What keeps these bytes known, or else those that are known now, for as long as it lives."""
    return _known.get(reference) if data is None else _known.setdefault(reference, _Content(data))


def size_of(reference: str) -> int:
    return int(reference.rpartition(":")[2])


def receive(data: bytes) -> str:
    """Know these bytes for a while. Gives their reference."""
    reference = reference_to(data)
    _recent.pop(reference, None)
    _recent[reference] = _known.setdefault(reference, _Content(data))
    while sum(map(size_of, _recent)) > MOST_BYTES:
        del _recent[next(iter(_recent))]
    return reference


def reference_to(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}:{len(data)}"
