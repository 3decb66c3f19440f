"""How the lab first shows each of the gallery's models, so that it answers the model's question."""

from typing import NamedTuple


class Opening(NamedTuple):
    vary: str = ""
    """What its experiment varies, if not its first parameter."""
    values: str = ""
    """Of that, where nine stops along its slider would miss the point."""
    measure: str = ""
    """The column that the experiment shows."""
    curve: str = ""
    """The one with which its chart opens, where all together would bury it."""


_CARS = "0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.9"
OPENINGS = {
    "forest-fire": Opening("density", "0.4, 0.5, 0.55, 0.59, 0.63, 0.7, 0.8", "final_crossed"),
    "epidemic": Opening("contagion", "0.005, 0.01, 0.0125, 0.015, 0.02, 0.03, 0.05", "final_cases"),
    "traffic": Opening("density", _CARS, "mean_flow", "flow"),
    "sandpile": Opening("size", "8, 16, 32, 64", "peak_avalanche", "avalanche"),
    "segregation": Opening("wanted", "", "final_alike", "alike"),
    "ising": Opening("temperature", "2, 2.1, 2.2, 2.3, 2.4, 2.6, 3, 3.5", "mean_magnetisation"),
    "ant": Opening("ants", "", "final_light", "light"),
    "age": Opening("density", "", "final_old"),
    "gray-scott": Opening("kill", "", "final_channel_1", "channel 1"),
    "lenia": Opening("width", "", "final_value"),
    "wolves-and-sheep": Opening("regrowth", "", "mean_wolf"),
    "sugarscape": Opening("sight", "1, 2, 3, 6, 12", "mean_rich", "inequality"),
    "seir": Opening("lockdown", "20, 40, 60, 80, 100, 120, 160, 200", "final_recovered"),
    "evacuation": Opening("doors", "", "lifespan", "person"),
    "two-lanes": Opening("density", _CARS, "mean_flow", "flow"),
    "snowflake": Opening("vapour", "", "final_ice"),
    "cooperation": Opening("temptation", "", "mean_cooperation"),
    "aggregation": Opening("stickiness", "0.01, 0.03, 0.1, 0.3, 1", "final_radius"),
}


def opening_of(spelling: str) -> Opening:
    """Any other rule's is blank, and left to the lab's judgement."""
    return OPENINGS.get(spelling, Opening())
