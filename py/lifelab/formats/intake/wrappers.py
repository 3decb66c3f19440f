"""Finding a pattern inside a post or a message: code tags, fences, quoting and chatter.

What is cut away leaves its line breaks behind, so that messages still name the right line.
"""

import re
from collections.abc import Iterator

from lifelab.characters import plain

LONGEST_POST = 2**19
_MOST_EXCERPTS = 50

_OPENING = re.compile(
    r"(?P<fence>```++|~~~++)(?:[a-z]*+[ \t]*+(?=\n))?|(?P<tick>`)"
    r"|\[(?P<forum>code|quote|pre)\b[^]\n]{0,99}\]|<(?P<html>pre|code|textarea)\b[^>\n]{0,200}>"
    r"|^(?P<quoted>[ \t]*+>)|^[ \t]*+[#!][^\n]*+",  # The last skips comments, which may hold these.
    re.I | re.M | re.A,
)
_QUOTED_LINES = re.compile(r"(?:[ \t]*+>[^\n]*+\n?)++")
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+[>＞》])++ ?", re.M)
_LINE_NUMBER = re.compile(r"\s*+([0-9]++)(?:\s|$)")
_NUMBERS = re.compile(
    r"\s*+(?:0|-?[1-9][0-9]{0,2})?\s*+|\s*+[-0-9.]*[0-9](?:\s++[-0-9.]*[0-9])++\s*+"
)
_ENTITIES = {"&nbsp;": " ", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#36;": "$", "&amp;": "&"}


def excerpts(text: str) -> Iterator[tuple[int, str]]:
    """Each stretch that the text sets off as code or as a quotation, and where it begins."""
    marks, position = plain(text), 0
    if re.search(r"[^~\s>]~~|~[^~\sa-z]", marks):  # Tildes draw dead cells here, not a fence.
        marks = marks.replace("~", ".")
    for _ in range(_MOST_EXCERPTS):
        opening = _OPENING.search(marks, position)
        while opening and not opening.lastgroup:
            opening = _OPENING.search(marks, opening.end())
        if not opening:
            return
        if quoted := opening["quoted"] and _QUOTED_LINES.match(marks, opening.start()):
            start, position = quoted.span()
            inside = _QUOTE_MARKS.sub("", text[start:position])
        else:
            start = opening.end()
            closing = _closing(opening).search(marks, start)
            stop, position = closing.span() if closing else (len(text), len(text))
            inside = without_markup(text[start:stop]) if opening["html"] else text[start:stop]
        if len(inside) > 1:  # One character is a symbol that the words speak of.
            yield opening.start(), "\n" * text.count("\n", 0, start) + inside


def _closing(opening: re.Match[str]) -> re.Pattern[str]:
    if mark := opening["fence"] or opening["tick"]:
        return re.compile(re.escape(mark[:3]))
    tag = opening["forum"] or opening["html"]
    return re.compile(rf"[\[<]/{tag}[]>]", re.I)


def without_line_numbers(text: str) -> str:
    """The text of a listing whose lines are numbered from 1; any other text as it is."""
    if len(text) > LONGEST_POST or not re.match(r"\s*+1\s", text):
        return text
    lines, count = [], 0
    for line in text.split("\n"):
        if line.strip():
            count += 1
            if not (number := _LINE_NUMBER.match(line)) or number[1] != str(count):
                return text
            line = line[number.end() :]
        lines.append(line)
    # The first column of a table may count too.
    is_table = all(_NUMBERS.fullmatch(line) for line in lines)
    return "\n".join(lines) if count > 1 and not is_table else text


def without_markup(text: str) -> str:
    """A scrap of HTML as the text that it shows."""
    text = re.sub(r"(?i)<br\s?/?>\n?", "\n", text)
    text = re.sub(r"(?i)</?(?:code|span|p|div)\b[^<>\n]{0,200}>", "", text)
    for entity, character in _ENTITIES.items():
        text = text.replace(entity, character)
    return text
