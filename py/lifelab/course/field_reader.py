"""Reading the fields of a lesson one by one, so that every complaint names its field."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from lifelab.errors import LifeError, Phrase, Problem
from lifelab.fields import choice, label, real, whole
from lifelab.runs.event_data import IN_FIELD, MISSING_FIELD
from lifelab.runs.run_file import WRONG_TYPE

T = TypeVar("T")

UNKNOWN_FIELD = Problem(
    "unknown_field",
    "“{field}” is not a field here. These are: {known}.",
    "这里没有“{field}”这个字段。可用的有：{known}。",
)
EMPTY_RANGE = Problem(
    "empty_range",
    "“{field}” needs a “least”, a “most” or both, and the first cannot be the greater.",
    "“{field}”需要 least、most 或两者都有，且前者不能大于后者。",
)


class Range(NamedTuple):
    least: float | None
    most: float | None

    def holds(self, value: float) -> bool:
        return (self.least or 0) <= value and (self.most is None or value <= self.most)


class FieldReader:
    def __init__(self, fields: Mapping[str, Any], prefix: str = "") -> None:
        self._fields = {name.lower(): value for name, value in fields.items()}
        self._prefix = prefix
        self._known: dict[str, None] = {}

    def has(self, name: str) -> bool:
        self._known[name] = None
        return name in self._fields

    def get(self, name: str, default: object = None) -> Any:
        if not self.has(name) and default is None:
            raise MISSING_FIELD(field=self._prefix + name)
        return self._fields.get(name, default)

    def text(self, name: str, default: str | None = None) -> str:
        if not isinstance(value := self.get(name, default), str):
            raise WRONG_TYPE(field=self._prefix + name)
        return value

    def parsed(self, name: str, parse: Callable[[str], T], default: str | None = None) -> T:
        text = self.text(name, default)
        try:
            return parse(text)
        except LifeError as cause:
            raise IN_FIELD(field=name, label=label(name), cause=cause) from cause

    def whole(self, name: str, least: int, most: int | None, default: int | None = None) -> int:
        return whole(self.get(name, default), self._prefix + name, least, most)

    def choice(self, name: str, choices: tuple[str, ...], default: str | None = None) -> str:
        return choice(self.get(name, default), name, choices)

    def choices(self, name: str, choices: tuple[str, ...]) -> tuple[str, ...]:
        """One or a list of them; none if the field is absent."""
        value = self.get(name, [])
        return tuple(choice(v, name, choices) for v in (value if type(value) is list else [value]))

    def phrase(self, name: str) -> Phrase:
        """Plain text, or `name.en` and `name.zh`. One language stands in for the other."""
        return self._phrase(name, self.get(name))

    def phrases(self, name: str) -> tuple[Phrase, ...]:
        if not isinstance(values := self.get(name), list):
            raise WRONG_TYPE(field=name)
        return tuple(self._phrase(name, str(v) if type(v) in (int, float) else v) for v in values)

    def settings(self, name: str) -> dict[str, Any]:
        """Fields that something else will read; none if they are absent."""
        if not isinstance(value := self.get(name, {}), dict):
            raise WRONG_TYPE(field=name)
        return value

    def _phrase(self, name: str, value: object) -> Phrase:
        texts = FieldReader(value if isinstance(value, dict) else {"en": value}, f"{name}.")
        if not isinstance(value, dict | str):
            raise WRONG_TYPE(field=name)
        en, zh = (texts.text(language, "").strip() for language in ("en", "zh"))
        texts.refuse_the_rest()
        if not en and not zh:
            raise MISSING_FIELD(field=name)
        return {"en": en or zh, "zh": zh or en}

    def optional_phrase(self, name: str) -> Phrase | None:
        return self.phrase(name) if self.has(name) and self.get(name) else None

    def range(self, name: str, greatest: float) -> Range:
        """One number, or `name.least` and `name.most`."""
        if not isinstance(value := self.get(name), dict):
            return Range(*[real(value, name, 0, greatest)] * 2)
        ends = FieldReader(value, f"{name}.")
        least, most = (
            real(ends.get(end), f"{name}.{end}", 0, greatest) if ends.has(end) else None
            for end in Range._fields
        )
        ends.refuse_the_rest()
        if not value or (most is not None and (least or 0) > most):
            raise EMPTY_RANGE(field=name)
        return Range(least, most)

    def tables(self, name: str) -> list["FieldReader"]:
        value = self.get(name)
        entries = value if isinstance(value, list) else [value]
        if not entries or not all(isinstance(entry, dict) for entry in entries):
            raise WRONG_TYPE(field=name)
        return [FieldReader(entry) for entry in entries]

    def refuse_the_rest(self) -> None:
        """A mistyped goal must not make a task easier in silence."""
        for name in self._fields:
            if name not in self._known:
                known = ", ".join(self._known)
                raise UNKNOWN_FIELD(field=self._prefix + name, known={"en": known, "zh": known})
