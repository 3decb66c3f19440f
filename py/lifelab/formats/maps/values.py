"""What one field of a table says: a number or a date, however it was typed."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from lifelab.characters import plain

_MISSING = ("", "na", "n/a", "#n/a", "nan", "-nan", "<na>", "none", "null", "nil", "-", "--")
_WORDS = dict.fromkeys(_MISSING, math.nan) | {"true": 1.0, "false": 0.0}
_NUMBER = re.compile(r"[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-]?[0-9]++)?|inf)")
_IN_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}+(?:[, '][0-9]{3})++(?:\.[0-9]*+)?")
_WITH_COMMA = re.compile(r"[+-]?[0-9.]*+,[0-9]++(?:[eE][+-]?[0-9]++| ?%)?")
_COMMA_FOR_POINT = str.maketrans(",.", ".,")
_DATE = re.compile(
    r"(?i)(?:[0-9]{1,4}+([-/.])[0-9]{1,2}+\1[0-9]{1,4}+|[0-9]{4}[-/][0-9]{1,2}+"
    r"|(?:[0-9]{4}年)?[0-9]{1,2}+月[0-9]{1,2}+日|[0-9]{1,2}+[- ][a-z]{3,9}+[- ][0-9]{2,4}+"
    r"|[a-z]{3,9}+ [0-9]{1,2}+,? [0-9]{4})"
    r"(?:[ t][0-9]{1,2}+:[0-9]{2}(?::[0-9]{2})?[0-9.]*+z?)?"
)


@lru_cache(maxsize=4096)
def number(field: str, decimal_comma: bool = False) -> float | None:
    """NaN for a field that is blank or says "NA", and nothing for words."""
    word = plain(field).strip().lower()
    if word in _WORDS:
        return _WORDS[word]
    if word.endswith("%"):
        share = number(word.rstrip("%"), decimal_comma) if len(word) > 1 else None
        return None if share is None else share / 100
    if decimal_comma:
        word = word.translate(_COMMA_FOR_POINT)
    if _IN_THOUSANDS.fullmatch(word):
        word = re.sub("[, ']", "", word)
    return float(word) if _NUMBER.fullmatch(word) else None


def has_decimal_comma(fields: Sequence[str], separator: str) -> bool:
    """A field such as "1,234" is a thousand and more, except between semicolons."""
    found = (field.strip() for field in fields if "," in field)
    return any(
        _WITH_COMMA.fullmatch(field) and (separator == ";" or not _IN_THOUSANDS.fullmatch(field))
        for field in found
    )


def is_date(field: str) -> bool:
    return bool(_DATE.fullmatch(plain(field).strip()))
