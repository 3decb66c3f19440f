"""Studies as plain data, which is how they travel between the page and its workers.

A recipe is `{"settings": …}` for an experiment, `{"classic": …, "seed": …}` for a classic, or
`{"run": …, "area": …, "unflipped": …}` for a sensitivity map. The page stores recipes with
their results, so a change to them needs a migration. One of version 1 has no `version`, and
version 3 added further factors and observations.
"""

import json
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from lifelab.analysis.fate import Outcome
from lifelab.core.rect import Rect
from lifelab.experiments.classics import CLASSICS
from lifelab.experiments.design import experiment_from
from lifelab.experiments.sensitivity import Sensitivity
from lifelab.experiments.study import Study
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, read_run_file, write_run_file
from lifelab.work import Work, finish

Recipe = dict[str, Any]

VERSION = 3


def study_of(recipe: Recipe) -> Study:
    return _study_in(json.dumps(recipe))


def recipe_of(study: Sensitivity) -> Work[Recipe]:
    text = yield from run_text(study.run)
    return {
        "version": VERSION,
        "run": text,
        "area": list(study.area),
        "unflipped": asdict(study.unflipped),
    }


def run_text(run: Run) -> Work[str]:
    return write_run_file(RunFile(run, run.first_generation))


@lru_cache(maxsize=2)
def _study_in(text: str) -> Study:
    recipe = json.loads(text)
    if "settings" in recipe:
        return experiment_from(recipe["settings"], stored="version" not in recipe)
    if "classic" in recipe:
        return CLASSICS[recipe["classic"]].study(recipe["seed"], False)
    run = finish(read_run_file(recipe["run"])).run
    return Sensitivity(run, Rect(*recipe["area"]), Outcome(**recipe["unflipped"]))
