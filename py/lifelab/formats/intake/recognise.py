"""Which format a text is in, judged by its content alone."""

import re
from functools import partial

from lifelab.characters import plain
from lifelab.errors import Problem
from lifelab.formats.codecs import rle
from lifelab.formats.codecs.symbols import KNOWN, drawn
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.intake.prose import JUDGED_WIDTH, as_comments, is_prose
from lifelab.formats.intake.wrappers import (
    LONGEST_POST,
    excerpts,
    without_line_numbers,
    without_markup,
)
from lifelab.formats.problems import CUT_OFF
from lifelab.formats.text import PIECE, line_at, pieces
from lifelab.work import Work

_MOST_NESTED = 3
_BESIDE_HASH = KNOWN - {"1"} | set(" \t,;|")
_SIGNATURE = re.compile(
    r"^[ \t]*+(?:#life[ \t]*1\.0(?P<life>[56])|(?P<mcell>#mcell)|\[m2\])", re.I | re.M
)
_BARE_RUNS = re.compile(r"[\s0-9boBO$]*+(?:!|\Z)|[\s0-9.A-Xp-y]*+\$[\s0-9.A-Xp-y$]*+!")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]")
_SCRIPT = re.compile(r"^(?:local \w+ = golly\(\)|import golly|from glife)", re.M)
_WEB_PAGE = re.compile(
    r"\s*+(?:<!--|<\?xml|<(?:!doctype|html|head|body|meta|title|script)\b)", re.I
)

EMPTY = Problem("empty_file", "The file or text is empty.", "文件或文本是空的。")
WEB_PAGE = Problem(
    "web_page",
    "This is a web page (HTML), not a pattern. Download the raw file, or copy the pattern's text.",
    "这是网页（HTML），不是图案。请下载原始文件，或复制图案的文本。",
)
SCRIPT = Problem(
    "golly_script",
    "This is a script for Golly, not a pattern. Run it there, and save the result as RLE.",
    "这是 Golly 的脚本，不是图案。请在 Golly 中运行它，再把结果存为 RLE。",
)
BINARY = Problem(
    "not_text",
    "This is not a pattern: it is a picture, a program or some other file that is not text.",
    "这不是图案：它是图片、程序或其他非文本文件。",
)
ONLY_COMMENTS = Problem(
    "only_comments",
    "This is not a pattern, or it is cut off: it has comments but no cells.",
    "这不是图案，或者已被截断：其中只有注释，没有细胞。",
)
NOT_A_PATTERN = Problem(
    "not_a_pattern",
    "This is not a pattern in any known format, such as RLE or plaintext. Line {line} is “{text}”.",
    "这不是任何已知格式（如 RLE 或纯文本）的图案。第 {line} 行是“{text}”。",
)


def recognising(text: str, draft: Draft) -> Work[Reader]:
    """The reader for this text, or a LifeError that says what the text is instead."""
    head = text[:PIECE]
    if _WEB_PAGE.match(head):
        raise WEB_PAGE()
    if _SCRIPT.search(head):
        raise SCRIPT()
    if 100 * len(_CONTROL.findall(head)) > len(head):
        raise BINARY()
    if reader := (yield from _searching(without_line_numbers(text), draft, _MOST_NESTED)):
        return reader
    start = yield from _skipping_comments(text)
    if start is None:
        raise ONLY_COMMENTS() if text and not text.isspace() else EMPTY()
    line = text[start : start + 200].partition("\n")[0].strip()
    if re.match(r"<\w+[^<>]*>", line):
        raise WEB_PAGE()
    if re.fullmatch(r"(?i)x\s*(=[\s0-9,]*(y[\s=]*)?)", plain(line)):
        raise CUT_OFF(line=line_at(text, start))
    raise NOT_A_PATTERN(line=line_at(text, start), text=line)


def _searching(text: str, draft: Draft, depth: int) -> Work[Reader | None]:
    """Looks first inside whatever the text sets off as code, then at the text itself."""
    header = yield from _finding_header(text)
    if depth and len(text) <= LONGEST_POST:
        readers: list[Reader] = []
        for start, excerpt in excerpts(text):
            if header is not None and header < start and not readers:
                break
            if reader := (yield from _searching(excerpt, draft, depth - 1)):
                holds_header = bool(rle.HEADER.search(plain(excerpt)))
                readers += [reader] if header is None or holds_header else []
        if len(readers) > 1:
            draft.notify(FIRST_OF_SEVERAL())
        if readers:
            return readers[0]
        if re.search(r"(?i)<br\s?/?>", text[header or 0 :].partition("!")[0]):
            return (yield from _searching(without_markup(text), draft, 0))
    return (yield from _choosing(text, header, draft))


def _choosing(text: str, header: int | None, draft: Draft) -> Work[Reader | None]:
    signature = _SIGNATURE.search(plain(text[:PIECE]))
    if signature and (header is None or not signature["life"]):
        return (yield from _signed(as_comments(text, signature.start()), signature))
    if header is not None and text[-200:].rstrip().endswith("!"):
        return partial(rle.reading, text, start=header)
    start = yield from _skipping_comments(text)
    if header is None and start is not None and _begins_runs(text[start : start + PIECE]):
        return partial(rle.reading, text, start=start)
    # Only now, as a first visit reads nothing but RLE.
    from lifelab.formats.codecs import arrays, coordinates, life105, plaintext
    from lifelab.formats.intake import boards

    if len(text) <= LONGEST_POST and (listed := coordinates.reader_of_statements(text)):
        return listed
    if header is not None:
        return partial(rle.reading, text, start=header)
    if arrays.PLAIN_PBM.match(text):
        return partial(arrays.reading_plain_pbm, text)
    if start is None:
        return _run_together(text) or (yield from boards.in_comments(text, draft))
    if re.search(r"(?m)^\s*#P(\s+-?[0-9]+){2}", plain(text[max(0, start - 200) : start])):
        return partial(life105.reading, text)
    if plaintext.has_counts(text[start : start + PIECE]):
        return partial(plaintext.reading_counted, text, start=start)
    in_prose = _in_prose(text, start)
    if text.startswith("@RULE", start):  # Golly's rule files hold tables and icons.
        return in_prose
    if in_prose and is_prose(text[start : start + JUDGED_WIDTH].partition("\n")[0]):
        return in_prose
    reader = yield from boards.recognising(text, start, draft)
    return (in_prose or reader) if reader in (None, boards.NO_MAP) else reader


def _begins_runs(text: str) -> bool:
    """Whether this is RLE without its header."""
    runs = match[0] if (match := _BARE_RUNS.match(plain(text))) else ""
    return bool(re.search(r"\$|[1-9]0*[boBO]|^[\sbo]*!", runs) and re.search("[oA-X]", runs))


def _signed(text: str, signature: re.Match[str]) -> Work[Reader]:
    from lifelab.formats.codecs import life105, life106, macrocell, mcell

    if not signature["life"]:
        return partial(mcell.reading if signature["mcell"] else macrocell.reading, text)
    # Files often carry the other version's number, so the first row decides.
    start = yield from _skipping_comments(text)
    first = "" if start is None else plain(text[start : start + 80])
    pairs = life106.PAIR.match(first) or (signature["life"] == "6" and "*" not in first)
    return partial(life106.reading if pairs else life105.reading, text)


def _finding_header(text: str) -> Work[int | None]:
    """Where the first RLE header begins that is not part of a comment."""
    for piece in pieces(text, cut_lines=True):
        if "=" in piece.text or "＝" in piece.text:
            marks, position = plain(piece.text), 0
            while header := rle.HEADER.search(marks, position):
                before = marks[marks.rfind("\n", 0, header.start()) + 1 : header.start()]
                is_point = before.endswith(("(", "{")) and marks.startswith(
                    (")", "}"), header.end()
                )
                if not is_point and not before.lstrip().startswith(("#", "!")):
                    return piece.start + header.start()
                position = marks.find("\n", header.start()) + 1 or len(marks)
        yield 0
    return None


def _skipping_comments(text: str) -> Work[int | None]:
    """Where the first line begins that is neither blank nor a comment."""
    hashes = None  # A lone "#" is an empty comment if others follow, and else a live cell.
    for piece in pieces(text, cut_lines=True):
        for line in re.finditer(r"(?m)^[^\S\n]*+\S.*", piece.text):
            if _is_comment(line[0]):
                hashes = None
            elif not line[0].strip("# \t"):
                hashes = piece.start + line.start() if hashes is None else hashes
            else:
                return piece.start + line.start() if hashes is None else hashes
        yield 0
    return hashes


def _is_comment(line: str) -> bool:
    """ "#" draws a live cell too, so it starts a comment only in a line that is no row of cells."""
    line = drawn(line[:200]).strip()
    return line.startswith("!") or (line.startswith("#") and not set(line) <= _BESIDE_HASH)


def _in_prose(text: str, start: int) -> Reader | None:
    """An apgcode, or runs with no header, anywhere among words."""
    from lifelab.formats.codecs import apgcode

    head = plain(text[start : start + PIECE])
    if code := apgcode.ANY_CODE.search(head):
        return partial(apgcode.reading, head[code.start() :])
    runs = rle.RUNS.search(head)
    if runs and not re.search(r"\$|\b[0-9bo]*[bo][0-9]*\s+$", head[: runs.start()][-200:]):
        return partial(rle.reading, text, start=start + runs.start())
    return None


def _run_together(text: str) -> Reader | None:
    """RLE whose line breaks a chat turned into spaces, so that all of it looks like a comment."""
    header = rle.HEADER.search(plain(text[:PIECE]))
    if not header or not plain(text[-PIECE:]).rstrip().endswith("!"):
        return None
    comments = re.sub(r"\s(?=#[A-Za-z])", "\n", text[: header.start()]) + "\n"
    return partial(rle.reading, comments + text[header.start() :], start=len(comments))
