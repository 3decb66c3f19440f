"""What a run and its twin are called. Both names say which event the twin is spared."""

from lifelab.errors import Phrase
from lifelab.runs.events import Event
from lifelab.runs.run import Run

_AS_NOUN = {"Flip a cell": "flip", "Out of step": "out-of-step updating"}


def spared_event(run: Run, spared: int) -> Event | None:
    return next((event for event in run.events if event.id == spared), None)


def event_name(run: Run, event: Event) -> Phrase:
    """As in "the meteor at 400". Several of a kind at one generation are numbered."""
    (en, zh), when = event.name, event.generation
    alike = [e.id for e in run.events if (e.name, e.generation) == (event.name, when)]
    which = f" #{alike.index(event.id) + 1}" if len(alike) > 1 else ""
    return {
        "en": f"the {_AS_NOUN.get(en, en.lower())}{which} at {when:,}",
        "zh": f"第 {when:,} 代的{zh}{which}",
    }


def twin_names(run: Run, spared: int) -> list[Phrase]:
    """The run's, and then its twin's. There are none if the run lacks that event."""
    if not (event := spared_event(run, spared)):
        return []
    name = event_name(run, event)
    return [
        {"en": f"With {name['en']}", "zh": f"有{name['zh']}"},
        {"en": f"Without {name['en']}", "zh": f"没有{name['zh']}"},
    ]
