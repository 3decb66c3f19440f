"""Numbers as people type them in forms, addresses and files; an error names the field."""

import re
import unicodedata

from lifelab.errors import Phrase, Problem

NOT_WHOLE = Problem(
    "not_whole",
    "{label} must be a whole number, not “{value}”.",
    "{label}必须是整数，而不是“{value}”。",
)
TOO_SMALL = Problem(
    "too_small",
    "{label} must be at least {least:,}, not “{value}”.",
    "{label}至少为 {least:,}，而不是“{value}”。",
)
OUT_OF_RANGE = Problem(
    "out_of_range",
    "{label} must be a number from {least:,} to {most:,}, not “{value}”.",
    "{label}必须是 {least:,} 到 {most:,} 之间的数，而不是“{value}”。",
)
TOO_LONG = Problem(
    "too_many_digits",
    "{label} may have at most {digits:,} digits, and “{value}” has more.",
    "{label}最多 {digits:,} 位数，而“{value}”超过了。",
)
COMMA = Problem(
    "ambiguous_comma",
    "{label} is “{value}”, which can be read in two ways. Write {joined} or {decimal}.",
    "{label}的“{value}”有两种读法。请写成 {joined} 或 {decimal}。",
)
BLANK = Problem("blank", "{label} must be filled in.", "{label}必须填写。")
NOT_A_CHOICE = Problem(
    "not_a_choice",
    "{label} must be one of {choices}, not “{value}”.",
    "{label}必须是 {choices} 之一，而不是“{value}”。",
)

_MOST_DIGITS = 1000
_HUGE: int = 10**_MOST_DIGITS
_CHINESE = {
    "density": "密度", "soup": "随机密度", "seed": "种子", "size": "大小", "width": "宽度",
    "height": "高度", "edges": "边界", "generation": "代数", "radius": "半径", "share": "比例",
    "rate": "概率", "duration": "持续代数", "direction": "方向", "speed": "速度",
    "trials": "试验次数", "limit": "代数上限", "kind": "种类", "frames": "帧数",
    "step": "每帧代数", "first": "起始代数", "last": "结束代数", "state": "状态",
    "points": "分数", "tolerance": "容许误差", "amount": "写入数值", "layer": "层", "least": "下限",
    "most": "上限",
}  # fmt: skip


def label(field: str) -> Phrase:
    if field == "answer":  # A student's, and no name in a file or an address.
        return {"en": "The answer", "zh": "答案"}
    return {"en": f"“{field}”", "zh": f"{_CHINESE.get(field, '')}“{field}”"}


def whole(value: object, field: str, least: int | None = None, most: int | None = None) -> int:
    """An integer, also written as 1,000,000, 1.5e6, 20.0 or 2^70."""
    number = value if type(value) is int else _parse_whole(_tidy(value))
    blame = {"field": field, "label": label(field), "value": str(value)}
    if number is None:
        raise (NOT_WHOLE if _tidy(value) else BLANK)(**blame)
    if least is not None and most is not None and not least <= number <= most:
        raise OUT_OF_RANGE(least=least, most=most, **blame)
    if least is not None and number < least:
        raise TOO_SMALL(least=least, **blame)
    if type(value) is not int and abs(number) >= _HUGE:
        raise TOO_LONG(digits=_MOST_DIGITS, **blame)
    return number


def real(value: object, field: str, least: float = 0, most: float = 1) -> float:
    """A number within bounds, also written as 40% or 0,4."""
    text = _tidy(value)
    if most >= 1000 and re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", text):
        if text.count(",") == 1 and "." not in text:
            raise COMMA(
                field=field,
                label=label(field),
                value=text,
                joined=text.replace(",", ""),
                decimal=text.replace(",", "."),
            )
        text = text.replace(",", "")
    text = text.replace(",", ".").replace("。", ".")
    if not text:
        raise BLANK(field=field, label=label(field))
    try:
        number = float(text[:-1] + "e-2" if text.endswith("%") else text)  # 0.7 / 100 is inexact
    except ValueError:
        number = float("nan")
    if not least <= number <= most:
        raise OUT_OF_RANGE(
            field=field, label=label(field), value=str(value), least=least, most=most
        )
    return number


def choice(value: object, field: str, choices: tuple[str, ...]) -> str:
    if _tidy(value) not in choices:
        listed = ", ".join(choices)
        raise NOT_A_CHOICE(field=field, label=label(field), value=str(value), choices=listed)
    return _tidy(value)


def _tidy(value: object) -> str:
    return "".join(unicodedata.normalize("NFKC", str(value)).lower().replace("−", "-").split())


def _parse_whole(text: str) -> int | None:
    """The whole number in a text, if any. A huge one is not worked out: `_HUGE` stands for it."""
    sign, text = -1 if text[:1] == "-" else 1, re.sub("^[+-]", "", text)
    # Not 1.000, which is a thousand in much of the world.
    if match := re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[,_][0-9]{3})+)(\.00?)?", text):
        return sign * _integer(re.sub("[,_]", "", match[1]))
    if match := re.fullmatch(r"([0-9]+)(?:\^|\*\*)([0-9]+)", text):
        return sign * _power(_integer(match[1]), _integer(match[2]))
    if match := re.fullmatch(r"([0-9]+)(?:\.([0-9]+))?e\+?([0-9]+)", text):
        decimals = (match[2] or "").rstrip("0")
        if (zeros := _integer(match[3]) - len(decimals)) >= 0:
            return sign * _integer(match[1] + decimals) * _power(10, zeros)
    return None


def _integer(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    return _HUGE if len(digits) > _MOST_DIGITS else int(digits)


def _power(base: int, exponent: int) -> int:
    huge = (base.bit_length() - 1) * exponent >= _HUGE.bit_length()
    return _HUGE if huge else int(base**exponent)
