"""The manual as the page gets it. js/libraries/manual/book.js describes the form.

A section's id is `page/anchor`, with the English heading's anchor in both languages. A page's first
section has the page's name alone.
"""

import json
import posixpath
import re
from urllib.parse import unquote

from tools.manual import CONTENTS, FOLDERS, Block, Section, pages
from tools.manual_topics import topics
from tools.project import ROOT

_LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)")


class _Edition:
    """The manual in one language."""

    def __init__(self, language: str, english: dict[str, list[Section]]) -> None:
        self._folder = FOLDERS[language].relative_to(ROOT).as_posix()
        self._pages = pages(language)
        self._ids = {
            name: [name, *(f"{name}/{section.anchor}" for section in page[1:])]
            for name, page in english.items()
        }

    def sections(self) -> list[dict[str, object]]:
        """Of all pages, in the order of the contents."""
        listed = "".join(section.text for section in self._pages[CONTENTS])
        names = [CONTENTS, *(path.removesuffix(".md") for path, _ in _LINK.findall(listed))]
        return [
            {
                "id": id_,
                "page": name,
                "level": section.level,
                "title": section.title,
                "parts": [self._part(part, section, name) for part in section.parts],
            }
            for name in dict.fromkeys([*names, *self._pages])
            if name in self._pages
            for id_, section in zip(self._ids[name], self._pages[name], strict=False)
        ]

    def _part(self, part: str | Block, section: Section, page: str) -> object:
        if isinstance(part, str):
            return _LINK.sub(lambda link: f"]({self._target(page, link[1], link[2])})", part)
        block = {"language": part.language, "file": part.file, "text": part.text}
        if part not in section.examples:
            return block
        return block | {"files": {file.file: file.text for file in section.files_of(part)}}

    def _target(self, page: str, path: str, anchor: str) -> str:
        """`#` and a section's id, or else a path in the project's source."""
        source = posixpath.normpath(f"{self._folder}/{path or page + '.md'}")
        name = source.removeprefix(f"{self._folder}/").removesuffix(".md")
        if name not in self._pages or not source.startswith(self._folder):
            return source
        anchors = [section.anchor for section in self._pages[name]]
        return "#" + dict(zip(anchors, self._ids[name], strict=False)).get(unquote(anchor), name)


def manual_asset() -> bytes:
    english = pages("en")
    editions = {language: _Edition(language, english).sections() for language in FOLDERS}
    return json.dumps({**editions, "topics": topics()}, ensure_ascii=False).encode()
