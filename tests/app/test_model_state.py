"""Whatever a model's code keeps, any order of the page's commands gives what a plain loop gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driving import Page
from keepers import KEEPERS, plain_loop
from lifelab.engine.model import stage
from lifelab.runs import timeline
from lifelab.runs.events import Edit, Meteor

PLACES = st.tuples(st.integers(-3, 2), st.integers(-2, 2), st.integers(0, 2))
ACTIONS = st.one_of(
    st.tuples(st.just("go"), st.integers(0, 14)),
    st.tuples(st.just("play"), st.integers(1, 4)),
    st.tuples(st.just("draw"), PLACES),
    st.tuples(st.just("meteor"), PLACES, st.integers(0, 12), st.booleans()),
    st.tuples(st.just("gain"), st.integers(0, 2)),
    st.tuples(st.just("reload"), st.sampled_from(["autosave", "file", "link"])),
    st.tuples(st.sampled_from(["undo", "redo", "why", "restore"])),
)


def happenings(run):
    found = [(0, "gain", run.rule.parameters["gain"])]
    for event in run.events:
        if isinstance(event, Edit):
            found += [(event.generation, "draw", x, y, 0) for x, y in event.erased.cells().tolist()]
            cells = zip(
                event.written.cells().tolist(), event.written.states().tolist(), strict=True
            )
            found += [(event.generation, "draw", x, y, state) for (x, y), state in cells]
        elif isinstance(event, Meteor):
            found.append((event.generation, "meteor", event.x, event.y, event.state))
        else:
            found.append((event.generation, "gain", int(event.value)))
    return found


def act(page, name, *values):
    match name, values:
        case "go", [generation]:
            page.go_to(generation)
        case "play", [generations]:
            page("board.play", view=page.view(), generations=generations, speed=10)
        case "draw", [(x, y, state)]:
            page("board.draw", points=[[str(x), str(y)]], fresh=True, state=state)
        case "meteor", [(x, y, state), generation, twin]:
            page.put("meteor", twin, generation=generation, x=x, y=y, radius=1, state=state)
        case "gain", [value]:
            page("models.set_parameter", name="gain", value=str(value))
        case "reload", [how]:
            kept = page("saves.keep")["current"]["text"]
            text = kept if how == "autosave" else page("saves.save", exact=how == "file")
            page = Page()
            page("saves.open_file", text=text)
        case "why", _:
            page("rules.why", x="0", y="0")
        case _:
            page(f"board.{name}")
    return page


@pytest.mark.parametrize("way", KEEPERS)
@settings(max_examples=12)
@given(actions=st.lists(ACTIONS, min_size=4, max_size=12), copying=st.sampled_from([0, 1e9]))
def test_any_order_of_seeking_editing_twinning_and_reloading(way, actions, copying):
    with pytest.MonkeyPatch.context() as patch:
        # How often states are copied depends on the clock, so both extremes are tried.
        patch.setattr(stage, "_WORK_FOR_A_COPY", copying)
        patch.setattr(timeline, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
        page = Page()
        page("models.run", source=KEEPERS[way])
        page.session.past.clear()
        for action in [("go", 3), *actions, ("play", 2)]:
            page = act(page, *action)
            page.pictures()
            for each in page.session.timelines:
                sight = each.world.snapshot().sight
                seen = [a.tolist() for a in sight.arrays.values()], sorted(sight.agents.cells)
                due = plain_loop(KEEPERS[way], 1, page.session.generation, happenings(each.run))
                assert seen == due
            assert not page.reading["model"]["missed"]


@pytest.mark.parametrize("way", KEEPERS)
def test_only_what_cannot_be_copied_is_named_with_its_line(way):
    page = Page()
    page("models.run", source=KEEPERS[way])
    lines = KEEPERS[way].splitlines()
    blamed = [lines[each["line"] - 1].strip() for each in page.reading["model"]["cautions"]]
    due = {"suspended yield": ["yield n // 2"], "set in its order": ["spots = set()"]}
    assert blamed == due.get(way, [])
