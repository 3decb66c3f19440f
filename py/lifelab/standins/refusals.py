"""How a stand-in says what it lacks."""

from typing import Any, Self

from lifelab.errors import LifeError, Problem

LACKS = Problem(
    "standin_lacks",
    "The page has only a stand-in for {package}, and that lacks “{name}”. {advice}",
    "网页里只有 {package} 的简易替身，它没有“{name}”。{advice}",
)
ARGUMENT = Problem(
    "standin_argument",
    "The page has only a stand-in for {package}, whose {function} cannot heed “{argument}”.",
    "网页里只有 {package} 的简易替身，它的 {function} 不支持“{argument}”。",
)

_PACKAGES = {"scipy": "SciPy", "IPython": "IPython"}
_ADVICE = {
    "IPython": {
        "en": "It has display and clear_output.",
        "zh": "它有 display 和 clear_output。",
    },
    "matplotlib": {
        "en": "It draws with plot, scatter, bar, hist, errorbar, step, fill_between and imshow.",
        "zh": "它可以用 plot、scatter、bar、hist、errorbar、step、fill_between 和 imshow 作图。",
    },
    "SciPy": {
        "en": "It has signal.convolve2d and correlate2d, and ndimage.convolve, correlate and "
        "label. To fit a line, use np.polyfit.",
        "zh": "它有 signal.convolve2d、correlate2d，以及 ndimage.convolve、correlate 和 label。"
        "拟合直线请用 np.polyfit。",
    },
}


class _LackingError(LifeError):
    @classmethod
    def of(cls, name: str) -> Self:
        package = _PACKAGES.get(name.partition(".")[0], "matplotlib")
        return cls(LACKS, {"package": package, "name": name, "advice": _ADVICE[package]})


class NoSuchModuleError(_LackingError, ModuleNotFoundError):
    pass


class NoSuchNameError(_LackingError, AttributeError):
    pass


def refusal(function: str, argument: str, package: str = "matplotlib") -> LifeError:
    return ARGUMENT(package=package, function=function, argument=argument)


def one_of(function: str, name: str, value: Any, *choices: object) -> Any:
    if value not in choices:
        raise refusal(function, f"{name}={value!r}")
    return value
