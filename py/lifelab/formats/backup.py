"""A backup: every document of the page in one zip. docs/developers/storage.md describes it.

A document is a JSON file with its label and its parts. Its part `file` lies beside that as an
ordinary file, so that a run, a model or a lesson can be taken out without the page.
"""

import base64
import io
import json
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from lifelab.errors import LifeError, Problem
from lifelab.formats.intake.unpack import DAMAGED, LOCKED, is_locked, member_name
from lifelab.work import Work

FORMAT, VERSION = "life-lab-backup", 1
MOST_BYTES = 400 * 2**20
_INDEX, _DOCUMENT, _BYTES = "life-lab-backup.json", "document.json", "\0base64"
_LATEST_TIME = 8.64e15

TOO_LARGE = Problem(
    "backup_too_large",
    f"A backup can hold {MOST_BYTES >> 20} MB, and this is more. Open the largest documents, "
    "download each as a file, and delete them from Saves.",
    f"一份备份最多容纳 {MOST_BYTES >> 20} MB，现已超出。"
    "请打开最大的几份文档并各自下载为文件，再把它们从存档中删除。",
)
NEWER = Problem(
    "newer_backup",
    "This backup is from a newer Life Lab. Reload the page to update it, and try again.",
    "这份备份来自更新版本的生命实验室。请刷新页面以更新，然后重试。",
)
BROKEN = Problem(
    "broken_backup",
    "“{member}” in the backup is missing or was changed, so nothing was restored. "
    "Use the zip as it was made.",
    "备份中的“{member}”缺失或被改动过，因此没有恢复任何内容。请使用未经改动的 zip 文件。",
)


class Document(TypedDict):
    label: dict[str, Any]
    parts: dict[str, Any]


class Outgoing(Document):
    file: str
    """A name for its part `file`."""


def check_size(size: float) -> None:
    if size > MOST_BYTES:
        raise TOO_LARGE()


def writing(documents: Sequence[Outgoing]) -> Work[bytes]:
    packed, size, folders = io.BytesIO(), 0, []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, document in enumerate(documents, 1):
            folders.append(f"{document['label']['kind']}/{number}")
            for name, content in _members(document).items():
                check_size(size := size + len(content))
                archive.writestr(f"{folders[-1]}/{name}", content)
            yield number / len(documents)
        index = {"format": FORMAT, "version": VERSION, "documents": folders}
        archive.writestr(_INDEX, json.dumps(index, indent=1))
    return packed.getvalue()


def _members(document: Outgoing) -> dict[str, bytes]:
    parts, members = dict(document["parts"]), {}
    described: dict[str, object] = {"label": document["label"], "parts": parts}
    if isinstance(content := parts.get("file"), str | bytes):
        name = document["file"].strip(".")
        name = f"_{name}" if name.lower() in ("", _DOCUMENT, _INDEX) else name
        described["file"] = {"name": name, "text": isinstance(parts.pop("file"), str)}
        members[name] = content if isinstance(content, bytes) else content.encode(errors="replace")
    text = json.dumps(described, default=lambda data: {_BYTES: base64.b64encode(data).decode()})
    return members | {_DOCUMENT: text.encode()}


def reading(data: bytes) -> Work[list[Document] | None]:
    """None if it is no backup. It may have been unpacked, and packed again inside a folder."""
    if _INDEX.encode() not in data or not data.startswith(b"PK"):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return (yield from _documents_in(archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise DAMAGED(kind="zip") from None


def _documents_in(archive: zipfile.ZipFile) -> Work[list[Document] | None]:
    members = {member_name(info).replace("\\", "/"): info for info in archive.infolist()}
    indexes = [name for name in members if posixpath.basename(name) == _INDEX]
    if len(indexes) != 1:
        return None
    check_size(sum(info.file_size for info in members.values()))
    root, latest = posixpath.dirname(indexes[0]), _INDEX

    def content(name: str) -> bytes:
        nonlocal latest
        info = members.pop(posixpath.join(root, latest := name))  # Each is read only once.
        if is_locked(info):
            raise LOCKED(member=name)
        return archive.read(info)

    try:
        index = _parsed(content(_INDEX))
        if index["version"] > VERSION:
            raise NEWER()
        documents = []
        for folder in index["documents"]:
            documents.append(_document(folder, content))
            yield len(documents) / len(index["documents"])
    except LifeError:
        raise
    except (KeyError, TypeError, ValueError, RecursionError):
        raise BROKEN(member=latest) from None
    return documents


def _document(folder: str, content: Callable[[str], bytes]) -> Document:
    described = _parsed(content(f"{folder}/{_DOCUMENT}"))
    label, parts = _checked({**described["label"]}), {**described["parts"]}
    if file := described.get("file"):
        data = content(f"{folder}/{file['name']}")
        parts["file"] = data.decode() if file["text"] else data
    return {"label": label, "parts": parts}


def _parsed(data: bytes) -> Any:
    def with_bytes(value: dict[str, Any]) -> object:
        return base64.b64decode(value[_BYTES]) if _BYTES in value else value

    return json.loads(data, object_hook=with_bytes, parse_constant=int)  # `int` refuses NaN.


def _checked(label: dict[str, Any]) -> dict[str, Any]:
    """One that Saves could not list would hide all the others."""
    if label["version"] > VERSION:
        raise NEWER()
    texts = [label["id"], label["kind"], label["key"], label.get("name", "")]
    for words in (label["title"], label.get("detail", "")):
        texts += [words] if isinstance(words, str) else [words["en"], words["zh"]]
    if not (
        all(isinstance(text, str) for text in texts)
        and label["id"].isascii()
        and label["kind"].isalpha()
        and label["shelf"] in (label["kind"], "trash")
        and 0 <= label["time"] < _LATEST_TIME
    ):
        raise ValueError
    return label
