"""The code in a share link: a run file, packed small, as `VERSION.PAYLOAD.CHECK`.

The payload is raw DEFLATE in URL-safe base64. The check is the CRC-32 of all that precedes it, in
eight hex digits. It comes last, so a link that a chat app has cut short is known by its absence,
and whatever punctuation follows it can be ignored.
"""

import base64
import re
import zlib

from lifelab.errors import Problem
from lifelab.runs.run_file import NEWER
from lifelab.work import Work

VERSION = 1
LONGEST_CODE = 32_000
LARGEST_RUN_BYTES = 8 * 2**20

CUT_SHORT = Problem(
    "link_cut_short",
    "This link is cut short, perhaps by a chat app. Ask for it again, or for the run file.",
    "这个链接不完整，可能被聊天软件截断了。请对方重新发送，或改发运行文件。",
)
DAMAGED = Problem(
    "link_damaged",
    "This link was changed on its way here. Ask for it again, or for the run file.",
    "这个链接在传递途中被改动了。请对方重新发送，或改发运行文件。",
)
TOO_BIG = Problem(
    "link_too_big",
    "This link unpacks to more than {megabytes} MB, which is more than a link may hold.",
    "这个链接解压后超过 {megabytes} MB，超出了链接的容量上限。",
)

# What run files usually say. It halves a small run's link, and so coarsens its QR code.
# It is part of version 1: with one byte changed, no earlier link opens.
_DICTIONARY = (
    rb'"settings":{"invader":"direction":"duration":"radius":"share":"rate":"meteor","flip",'
    rb'{"density":0.,"area":[-32,-32,64,64]},"events":[]}#N #O #C '
    rb'{"kind":"edit","generation":0,"id":1,"erased":"x = 0, y = 0, rule = B3/S23\n!\n",'
    rb'"written":"#CXRLE Pos=-1,-1\nx = 1, y = 1, rule = B3/S23\no!\n"}]}'
    rb'{"format":"life-lab-run","version":1,"rule":"B3/S23:T64,64","seed":1,"generation":0,'
    rb'"start":{"pattern":"#CXRLE Pos=-'
)
_RAW = -zlib.MAX_WBITS
_SLICE_BYTES = 2**13
_CODE = re.compile(r"([0-9]+\.([A-Za-z0-9_-]*))\.([0-9a-f]{8})")


def pack(text: str) -> Work[str | None]:
    """The code for a run file, or None if it is too long for a link."""
    data, packed = text.encode(), b""
    if len(data) > LARGEST_RUN_BYTES:
        return None
    packer = zlib.compressobj(9, wbits=_RAW, zdict=_DICTIONARY)
    for start in range(0, len(data), _SLICE_BYTES):
        packed += packer.compress(data[start : start + _SLICE_BYTES])
        if len(packed) > LONGEST_CODE:
            return None
        yield start / len(data)
    body = f"{VERSION}.{url_safe(packed + packer.flush())}"
    code = f"{body}.{_check(body)}"
    return code if len(code) <= LONGEST_CODE else None


def pack_run(text: str) -> Work[str | None]:
    """Likewise, with the bytes of the data files that it refers to."""
    from lifelab.data.contents import with_contents

    whole = yield from with_contents(text, room=LONGEST_CODE)
    return whole and (yield from pack(whole))


def unpack(code: str) -> str:
    """The run file in a code. Line breaks inside it, and anything after it, are ignored."""
    code = "".join(code.split())
    if (version := re.match(r"([0-9]{1,9})\.", code)) and int(version[1]) > VERSION:
        raise NEWER(version=int(version[1]))
    if not (match := _CODE.match(code)):
        raise CUT_SHORT()
    body, payload, check = match.groups()
    if check != _check(body):
        raise DAMAGED()
    unpacker = zlib.decompressobj(_RAW, zdict=_DICTIONARY)
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(payload + "=="), LARGEST_RUN_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise DAMAGED() from error
    if len(data) > LARGEST_RUN_BYTES:
        raise TOO_BIG(megabytes=LARGEST_RUN_BYTES // 2**20)
    return data.decode(errors="replace")


def url_safe(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
