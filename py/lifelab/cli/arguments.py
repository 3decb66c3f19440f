"""The command's options, and its help. The tests run every example here."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from lifelab.analysis.fate import DEFAULT_LIMIT
from lifelab.cli.commands import COMMANDS
from lifelab.errors import Problem

BAD_USAGE = Problem(
    "bad_usage", "{cause} (see {command} --help)", "{cause}（参见 {command} --help）"
)

_EXAMPLES = {
    "run": """
  # Move a glider on by 100 generations, and save it.
  echo 'bo$2bo$3o!' | lifelab run - --generations 100 --out glider.rle
  # Run that file under HighLife, on a torus of 16 by 16 cells.
  lifelab run glider.rle --generations 2^20 --rule B36/S23:T16,16
""",
    "outcome": """
  # Find how long the R-pentomino lives, and what it leaves.
  echo 'b2o$2o$bo!' | lifelab outcome -
""",
    "sweep": """
  # See how the density of a random start decides its fate.
  lifelab sweep --size 32 --density 0.1,0.4 --trials 10 --seed 1 --out sweep.csv
""",
}
_IN_PYTHON = """
in Python:
  import lifelab, numpy as np
  world = np.pad(lifelab.pattern("glider"), 8)
  print(lifelab.step(world, 100).sum(), lifelab.pattern("diehard").outcome())
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BAD_USAGE(cause=message, command=self.prog)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The options, and as `command` the function that takes them."""
    parser = _Parser(prog="lifelab", description="Conway's Game of Life as a laboratory.")
    parser.epilog = _examples(*_EXAMPLES) + _IN_PYTHON
    commands = parser.add_subparsers(required=True, metavar="{run,outcome,sweep}")
    run = commands.add_parser("run", help="advance a pattern, or replay a run file")
    outcome = commands.add_parser("outcome", help="find what becomes of a pattern")
    sweep = commands.add_parser("sweep", help="run many trials at each of some values")
    for name, each in commands.choices.items():
        each.set_defaults(command=COMMANDS[name])
        each.allow_abbrev, each.epilog = False, _examples(name)
    for each in (parser, run, outcome, sweep):
        each.formatter_class = argparse.RawDescriptionHelpFormatter

    for each in (run, outcome):
        each.add_argument("file", metavar="FILE", help="a pattern, map or run file; - for stdin")
        meanings = "which of a map's symbols or colours is which state, such as '#=3,red=1'"
        each.add_argument("--key", metavar="S=N,...", action="append", default=[], help=meanings)
    run.add_argument("--generations", metavar="N", help="how far to go, such as 1000 or 2^70")
    for each in (run, outcome, sweep):
        instead = "a rule to use instead, such as B36/S23:T64,64, or a .rule, .table or .py file"
        each.add_argument("--rule", metavar="R", help=instead)
        tables = "a folder of rule tables, for rules that are named"
        each.add_argument("--rules", metavar="DIR", action="append", default=[], help=tables)
    run.add_argument("--out", metavar="FILE", help="save the cells as .rle, .cells, .lif or .mc")

    sweep.add_argument("--size", metavar="N", help="the side of the torus (64, or a model's own)")
    sweep.add_argument("--density", metavar="A,B,...", help="each from 0 to 1")
    factor = "a model's parameter or a setting; repeat it to try every combination"
    sweep.add_argument("--vary", metavar="NAME=A,B,...", action="append", default=[], help=factor)
    sweep.add_argument(
        "--observed", metavar="FILE", help="a table to measure each trial's error by"
    )
    sweep.add_argument("--column", metavar="NAME", help="its column to compare")
    sweep.add_argument("--curve", metavar="NAME", help="the curve to compare that with")
    sweep.add_argument("--first", metavar="N", help="the generation of its earliest time")
    sweep.add_argument("--pace", metavar="N", help="generations to each unit of its time")
    sweep.add_argument("--trials", metavar="T", required=True, help="how many at each combination")
    sweep.add_argument("--seed", metavar="S", required=True, help="one seed gives the same rows")
    sweep.add_argument("--out", metavar="FILE.csv", required=True, help="gets one row a trial")
    for each in (outcome, sweep):
        giving_up = "give up after this many generations (%(default)s)"
        each.add_argument("--limit", metavar="N", default=DEFAULT_LIMIT, help=giving_up)
    for each in (run, outcome):
        each.add_argument("--json", action="store_true", help="print one JSON object")
    return parser.parse_args(argv)


def _examples(*commands: str) -> str:
    return "examples:" + "".join(_EXAMPLES[name] for name in commands)
