"""Simple TeX between dollar signs, as plain Unicode that any font has."""

import re
import unicodedata
from collections.abc import Iterator

_LONGEST = 300
_RAISED = dict(
    zip("0123456789+-−=().,/ abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUWαβγδθφχ*′∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾·,ᐟ ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵅᵝᵞᵟᶿᵠᵡ*′°", strict=True)
)  # fmt: skip
_LOWERED = dict(
    zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_RELATIONS = {
    "sim": "∼", "approx": "≈", "simeq": "≃", "propto": "∝", "le": "≤", "leq": "≤", "ge": "≥",
    "geq": "≥", "ne": "≠", "neq": "≠", "to": "→", "rightarrow": "→", "in": "∈",
}  # fmt: skip
_SIGNS = {
    "times": "×", "cdot": "·", "pm": "±", "infty": "∞", "langle": "⟨", "rangle": "⟩", "sum": "∑",
    "int": "∫", "partial": "∂", "nabla": "∇", "circ": "∘", "degree": "°", "prime": "′", "ell": "ℓ",
    "dots": "…", "ldots": "…", "lambda": "λ", "Lambda": "Λ", "varepsilon": "ε", "varphi": "φ",
    "quad": " ", ",": " ", ";": " ", ":": " ", "!": "",
}  # fmt: skip
_ACCENTS = {"bar": "\u0304", "overline": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
_ACCENTS |= {"dot": "\u0307", "vec": "\u20d7"}
_UNSEEN = re.compile(r"math\w+|text\w*|operatorname|rm|it|bf|left|right")


def plain_text(text: str) -> str:
    pieces = re.split(r"(?<!\\)\$", text[:_LONGEST])
    if len(pieces) % 2:  # Else a dollar sign is only that.
        pieces[1::2] = map(_formula, pieces[1::2])
    shown = ("" if len(pieces) % 2 else "$").join(pieces).replace("\\$", "$")
    # An SVG file may hold no control character.
    shown = re.sub("[\0-\t\v-\x1f\ud800-\udfff\ufffe\uffff]", " ", shown)
    return shown + "…" * (len(text) > _LONGEST)


def raised(text: str) -> str:
    return _shifted(text, _RAISED, "^")


def _formula(text: str) -> str:
    return re.sub(" +", " ", _group(iter(re.findall(r"\\[A-Za-z]+|\\.|.", text))))


def _group(tokens: Iterator[str]) -> str:
    parts = []
    for token in tokens:
        if token == "}":
            break
        parts.append(_item(token, tokens))
    return "".join(parts)


def _argument(tokens: Iterator[str]) -> str:
    return _item(next((token for token in tokens if token != " "), ""), tokens)


def _item(token: str, tokens: Iterator[str]) -> str:
    name = token[1:]
    if token == "{":
        return _group(tokens)
    if token in ("^", "_"):
        return _shifted(_argument(tokens), _RAISED if token == "^" else _LOWERED, token)
    if not token.startswith("\\"):
        return "−" if token == "-" else token
    if name in ("frac", "dfrac"):
        return f"{_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))}"
    if name == "sqrt":
        return f"√{_bracketed(_argument(tokens))}"
    if name in _ACCENTS:
        return _argument(tokens) + _ACCENTS[name]
    if name in _RELATIONS:
        return f" {_RELATIONS[name]} "
    if name in _SIGNS or _UNSEEN.fullmatch(name):
        return _SIGNS.get(name, "")
    try:
        case = "CAPITAL" if name.istitle() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper()}")
    except KeyError:  # Such as log, which is written as it is spelt.
        return name


def _shifted(text: str, letters: dict[str, str], sign: str) -> str:
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    return sign + _bracketed(text)


def _bracketed(text: str) -> str:
    return text if text.isalnum() or len(text) == 1 else f"({text})"
