"""The sensitivity map of the run on the board. Its trials are done like any study's."""

from dataclasses import asdict
from typing import Any

from lifelab.app.desk import Desk
from lifelab.lab.experiments.settling import fate_of
from lifelab.lab.run_file import RunFile, write_run_file
from lifelab.lab.sensitivity import LIMIT, area_to_map
from lifelab.work import Work


def recipe(desk: Desk) -> Work[dict[str, Any]]:
    run = desk.session.run
    area = yield from area_to_map(run)
    unflipped = yield from fate_of(run, LIMIT)
    text = yield from write_run_file(RunFile(run, run.first_generation))
    return {"run": text, "area": area._asdict(), "unflipped": asdict(unflipped)}
