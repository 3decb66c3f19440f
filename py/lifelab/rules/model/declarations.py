"""What a model's source declares: its functions and their parameters, its states and its board."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, NamedTuple

from lifelab.errors import LifeError, Problem
from lifelab.rules.model.faults import CodeError, Fault
from lifelab.rules.model.guards import FUNCTIONS
from lifelab.rules.model.palettes import Palette, palettes_in
from lifelab.rules.model.parameters import Parameter, is_number, slider_for

LARGEST_DECLARED_SIDE = 4096

NO_FUNCTION = Problem(
    "no_function",
    "The code must define a function: def next_generation(world):",
    "代码里必须定义一个函数：def next_generation(world):",
)
NO_DEFAULT = Problem(
    "no_default",
    "The parameter “{name}” of {function} needs a default, as in {name}=0.5. "
    "Only the world, “rng” and “generation” go without.",
    "{function} 的参数“{name}”需要默认值，例如 {name}=0.5。只有世界、“rng”和“generation”不需要。",
)
TWO_DEFAULTS = Problem(
    "two_defaults",
    "“{name}” has the default {first} in {function}, but {second} here. "
    "Until you set it, each function uses its own.",
    "“{name}”在 {function} 中的默认值是 {first}，在这里却是 {second}。"
    "在你设定它之前，各函数用各自的默认值。",
)
BAD_SHAPE = Problem(
    "bad_shape",
    "SHAPE must be (rows, columns) or, for a line, (cells,), each from 1 to {side:,}.",
    "SHAPE 必须是 (行数, 列数)，一维时则是 (格数,)，每个数在 1 到 {side:,} 之间。",
)
BAD_RANGE = Problem(
    "bad_range",
    "RANGES must give a parameter or a layer its two ends, as in {example}, or a parameter a list "
    "of choices with its default among them. “{name}” does not fit.",
    "RANGES 必须给出参数或层的两个端点，例如 {example}；或给出参数的选项列表，且其中包含默认值。"
    "“{name}”不符合。",
)

LineOf = Callable[..., int | None]
"""The line of a name at the top level, or of some value within what is assigned to it."""


class Function(NamedTuple):
    line: int | None
    takes_first: bool
    """Whether it has an argument for the world or the shape."""
    optional: tuple[str, ...]
    required: tuple[str, ...]
    """Besides that one. "rng" is among them even if it has a default."""


@dataclass(frozen=True)
class Declarations:
    """Plain values, which hold none of the code."""

    functions: dict[str, Function]
    parameters: dict[str, Parameter]
    palettes: dict[str, Palette] = field(default_factory=dict)
    scales: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The RANGES that are of no parameter, and so of layers."""
    shape: tuple[int, ...] | None = None
    hexagonal: bool = False
    mistakes: tuple[Fault, ...] = ()
    """Code that is run is refused for them, but a saved run still opens."""
    doubts: tuple[Fault, ...] = ()


def bad_range(name: str, line_of: LineOf) -> CodeError:
    error = BAD_RANGE(example='{"density": (0, 1)}', name=name)
    return CodeError.of(error, line=line_of("RANGES", name))


def declarations_in(names: Mapping[str, Any], line_of: LineOf) -> Declarations:
    if not callable(names.get("next_generation")):
        raise CodeError.of(NO_FUNCTION())
    mistakes, doubts = list[Fault](), list[Fault]()

    def blame(error: LifeError, value: object) -> None:
        mistakes.append(CodeError.of(error, line=line_of("STATES", value)).fault)

    functions, defaults = _functions(names, line_of)
    for function, (line, _, _, required) in functions.items():
        for name in sorted({*required} - {"rng", "generation", *defaults}):
            raise CodeError.of(NO_DEFAULT(name=name, function=function), line=line)
    ranges = dict(names["RANGES"]) if isinstance(names.get("RANGES"), Mapping) else {}
    parameters, scales = {}, {}
    for name, by_function in defaults.items():
        takers = tuple(n for n, f in functions.items() if name in (*f.optional, *f.required))
        values = tuple({repr(value): value for value in by_function.values()}.values())
        parameters[name] = _parameter(name, values, takers, ranges.pop(name, None), line_of)
        if values[1:]:
            first, *_, last = by_function
            error = TWO_DEFAULTS(name=name, function=first, first=values[0], second=values[-1])
            doubts.append(CodeError.of(error, line=functions[last].line).fault)
    for name, given in ranges.items():
        if not (ends := _ends(given)):
            raise bad_range(name, line_of)
        scales[name] = float(ends[0]), float(ends[1])
    try:
        palettes = palettes_in(names.get("STATES"), blame)
    except LifeError as error:
        raise CodeError.of(error, line=line_of("STATES")) from None
    hexagonal = isinstance(grid := names.get("GRID"), str) and grid.lower() == "hexagonal"
    shape = _shape(names.get("SHAPE"), line_of)
    return Declarations(
        functions, parameters, palettes, scales, shape, hexagonal, (*mistakes,), (*doubts,)
    )


def _functions(
    names: Mapping[str, Any], line_of: LineOf
) -> tuple[dict[str, Function], dict[str, dict[str, Any]]]:
    """Those that it has, and for each parameter its default by function, the step's first."""
    functions, defaults = dict[str, Function](), dict[str, dict[str, Any]]()
    for function in FUNCTIONS:
        if not callable(call := names.get(function)) or inspect.isclass(call):
            continue
        declared = inspect.signature(call).parameters
        others = [each for each in declared.values() if each.name != "rng"]
        first = bool(others) and not (function == "start" and is_number(others[0].default))
        others = [p for p in others[first:] if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        optional = {p.name: p.default for p in others if p.default is not p.empty}
        required = [p.name for p in others if p.default is p.empty] + ["rng"] * ("rng" in declared)
        if function == "picture" and not {*required} <= {"rng", "generation", *defaults}:
            continue  # It is the user's own.
        functions[function] = Function(line_of(function), first, (*optional,), (*required,))
        for name, value in optional.items():
            defaults.setdefault(name, {})[function] = value
    starts_first = sorted(defaults, key=lambda name: "start" not in defaults[name])
    return functions, {name: defaults[name] for name in starts_first}


def _parameter(
    name: str, defaults: tuple[Any, ...], takers: tuple[str, ...], given: Any, line_of: LineOf
) -> Parameter:
    if isinstance(defaults[0], bool) and repr(given) in ("[True, False]", "(True, False)"):
        given = None  # It is a switch, whichever way round its two values are listed.
    if given is None or (_ends(given) and is_number(defaults[0])):
        return Parameter(defaults, takers, slider_for(defaults[0], _ends(given)))
    listed = given if isinstance(given, list | tuple) else ()
    simple = all(isinstance(each, str) or is_number(each) for each in listed)
    two_numbers = len(listed) == 2 and all(map(is_number, listed))
    if not simple or two_numbers or len(listed) < 2 or defaults[0] not in listed:
        raise bad_range(name, line_of)
    return Parameter(defaults, takers, menu=tuple(listed))


def _ends(pair: Any) -> tuple[float, float] | None:
    two = isinstance(pair, tuple | list) and len(pair) == 2 and all(map(is_number, pair))
    return (pair[0], pair[1]) if two and pair[0] < pair[1] else None


def _shape(declared: object, line_of: LineOf) -> tuple[int, ...] | None:
    if not isinstance(declared, tuple | list):
        return None
    sides = declared[:2]  # A third is the channels, which `start` decides.
    if not sides or not all(
        isinstance(n, Integral) and 1 <= int(n) <= LARGEST_DECLARED_SIDE for n in sides
    ):
        raise CodeError.of(BAD_SHAPE(side=LARGEST_DECLARED_SIDE), line=line_of("SHAPE"))
    return tuple(map(int, sides))
