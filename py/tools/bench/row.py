"""One line of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    ratio: float | None = None
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        ratio = ""
        if self.ratio is not None:
            ratio = f"{self.ratio:,.0f}×" if self.ratio >= 100 else f"{self.ratio:.3g}×"
        verdict = "" if self.met is None else "yes" if self.met else "NO"
        return f"| {self.what} | {self.measured} | {ratio} | {self.target} | {verdict} |"


HEADER = "| work | measured | ratio | target | met |\n|---|---|---|---|---|"
