"""The classics in full, as a Markdown table. It fails if one misses what was published."""

import argparse
import sys
from time import perf_counter

from lifelab.experiments.classics import CLASSICS
from lifelab.experiments.executors import run_trials
from lifelab.experiments.study import Study, Summary
from lifelab.work import finish


def summary_of(study: Study) -> Summary:
    return study.summary_of(finish(run_trials(study)))


def _repeat(name: str, seed: int) -> bool:
    classic, began = CLASSICS[name], perf_counter()
    measured = classic.measure(summary_of(classic.study(seed, True)))
    gap = max(abs(ours - theirs) for ours, theirs in zip(measured, classic.published, strict=True))
    figures = (", ".join(f"{x:.4f}" for x in side) for side in (measured, classic.published))
    met = gap <= classic.tolerance
    verdict = f"{gap:.4f}", str(classic.tolerance), "yes" if met else "NO"
    cells = name, *figures, *verdict, f"{perf_counter() - began:.0f} s"
    print(f"| {' | '.join(cells)} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="build.py classics", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(CLASSICS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.names) - CLASSICS.keys():
        parser.error(f"there is no classic {unknown.pop()}; choose from {', '.join(CLASSICS)}")
    print(
        "| classic | ours | published | largest gap | allowed | met | time |\n" + "|---" * 7 + "|"
    )
    met = [_repeat(name, options.seed) for name in options.names or CLASSICS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
