"""Gzip and zip. A stream is measured before it is kept, so a bomb costs no memory."""

import io
import zlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from lifelab.errors import LifeError, Problem
from lifelab.formats.intake.tables import RULE_SUFFIXES, load_tables
from lifelab.formats.problems import MOST_BYTES, TOO_BIG
from lifelab.formats.text import PIECE, decode_text
from lifelab.work import Work, part

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MOST_MEMBERS = 20_000
_MOST_LAYERS = 3
_AT_ONCE = 8 * PIECE
_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_PATTERN_SUFFIXES = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".pbm", ".gz")
# Scripts and pages often quote a pattern, without being one.
_OTHER_SUFFIXES = (".lua", ".py", ".pl", ".js", ".htm", ".html", *RULE_SUFFIXES)

DAMAGED = Problem(
    "damaged_archive",
    "The {kind} file is cut off or damaged. Download it again.",
    "{kind} 文件不完整或已损坏。请重新下载。",
)
LOCKED = Problem(
    "locked_archive",
    "“{member}” has a password or an unusual compression. Unpack the zip file first.",
    "“{member}”带有密码或使用了少见的压缩方式。请先解压这个 zip 文件。",
)
TOO_INVOLVED = Problem(
    "archive_too_involved",
    f"The archive holds more than {MOST_MEMBERS:,} files or {_MOST_LAYERS} layers of packing. "
    "Unpack it first.",
    f"压缩包内的文件超过 {MOST_MEMBERS:,} 个，或嵌套超过 {_MOST_LAYERS} 层。请先解压。",
)
OFFICE = Problem(
    "office_document",
    "This is an office document, not a pattern. Save the sheet as .xlsx or CSV, or paste it.",
    "这是办公文档，不是图案。请把表格另存为 .xlsx 或 CSV，或直接复制粘贴。",
)
NO_PATTERNS = Problem("no_patterns", "The zip file holds no pattern.", "这个 zip 文件里没有图案。")
SEVERAL_PATTERNS = Problem(
    "several_patterns",
    "The zip file holds {count} patterns; choose one: {names}",
    "这个 zip 文件里有 {count} 个图案，请选择一个：{names}",
)
NO_MEMBER = Problem(
    "no_such_member",
    "The zip file holds no pattern called “{member}”.",
    "这个 zip 文件里没有名为“{member}”的图案。",
)

IsPattern = Callable[[bytes], bool]


def unpacking(data: bytes, member: str | None, is_pattern: IsPattern) -> Work[bytes]:
    """The file inside any packing. `is_pattern` judges a zip's members by how they begin."""
    layers = 0
    while data.startswith((_GZIP, *_ZIP)) and not is_workbook(data):
        if (layers := layers + 1) > _MOST_LAYERS:
            raise TOO_INVOLVED()
        if data.startswith(_GZIP):
            data = yield from _gunzipping(data)
        else:
            data, member = (yield from _unzipping(data, member, is_pattern)), None
    return data


def is_workbook(data: bytes) -> bool:
    """An .xlsx file is a zip too. Only its directory is searched, as a zip may hold one."""
    directory = data[-22 - 2**16 :] if data.startswith(_ZIP) else b""
    size = int.from_bytes(directory.rpartition(b"PK\x05\x06")[2][8:12], "little")
    return size > 0 and b"xl/workbook.xml" in data[-22 - size :]


def _gunzipping(data: bytes) -> Work[bytes]:
    try:
        size = 0
        for chunk, progress in _inflate(data):
            if (size := size + len(chunk)) > MOST_BYTES:
                raise TOO_BIG()
            yield progress / 2
        unpacked = io.BytesIO()
        for chunk, progress in _inflate(data):
            unpacked.write(chunk)
            yield (1 + progress) / 2
    except (zlib.error, EOFError):
        raise DAMAGED(kind="gzip") from None
    return unpacked.getvalue()


def _inflate(data: bytes) -> Iterator[tuple[bytes, float]]:
    position = 0
    while data.startswith(_GZIP, position):  # Files joined end to end are one file.
        stream = zlib.decompressobj(wbits=31)
        while not stream.eof:
            packed = data[position : position + PIECE]
            chunk = stream.decompress(packed, _AT_ONCE)
            if not packed and not chunk:
                raise EOFError
            position += len(packed) - len(stream.unused_data or stream.unconsumed_tail)
            yield chunk, position / len(data)


def _unzipping(data: bytes, member: str | None, is_pattern: IsPattern) -> Work[bytes]:
    import struct
    import zipfile

    if data.count(b"PK\x01\x02") > MOST_MEMBERS:  # zipfile lists them all in one go
        raise TOO_INVOLVED()
    faults = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            chosen = yield from part(_choosing(archive, member, is_pattern), 0, 0.2)
            return (yield from part(_extracting(archive, chosen), 0.2, 1))
    except LifeError:
        raise
    except (*faults, ValueError, OverflowError):
        raise DAMAGED(kind="zip") from None


def _choosing(archive: "ZipFile", member: str | None, is_pattern: IsPattern) -> Work["ZipInfo"]:
    files = {member_name(info): info for info in archive.infolist()}
    if "[Content_Types].xml" in files or "mimetype" in files:
        raise OFFICE()
    tables = load_tables(archive, files)
    if member is not None:
        if member not in files:
            raise NO_MEMBER(member=member)
        return files[member]
    members = []
    for index, (name, info) in enumerate(files.items()):
        if _holds_pattern(archive, info, is_pattern):
            members.append(name)
        yield index / len(files)
    if len(members) > 1:
        raise SEVERAL_PATTERNS(members=members, count=len(members), names=", ".join(members))
    if not members:
        raise NO_PATTERNS(details={"tables": tables})
    return files[members[0]]


def member_name(info: "ZipInfo") -> str:
    """Windows writes names in its local encoding, which zipfile takes for code page 437."""
    try:
        return info.filename if info.flag_bits & 0x800 else decode_text(info.filename.encode("437"))
    except UnicodeEncodeError:  # A later field of the archive gave the true name.
        return info.filename


def _holds_pattern(archive: "ZipFile", info: "ZipInfo", is_pattern: IsPattern) -> bool:
    *folders, name = info.filename.lower().split("/")
    if "__macosx" in folders or not name or name[0] == "." or name.endswith(_OTHER_SUFFIXES):
        return False
    if name.endswith(_PATTERN_SUFFIXES) or is_locked(info) or info.file_size > MOST_BYTES:
        return True
    with archive.open(info) as file:
        beginning = file.read(PIECE)
    return beginning.startswith((_GZIP, *_ZIP)) or is_pattern(beginning)


def is_locked(info: "ZipInfo") -> bool:
    return bool(info.flag_bits & 1) or info.compress_type not in (0, zlib.DEFLATED)


def _extracting(archive: "ZipFile", info: "ZipInfo") -> Work[bytes]:
    if is_locked(info):
        raise LOCKED(member=member_name(info))
    if info.file_size > MOST_BYTES:  # zipfile never gives more than the stated size
        raise TOO_BIG()
    unpacked = io.BytesIO()
    with archive.open(info) as file:
        while unpacked.write(file.read(_AT_ONCE)):
            yield unpacked.tell() / info.file_size
    return unpacked.getvalue()
