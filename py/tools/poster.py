"""What the page shows before Python is ready, computed by the product itself at build time."""

import json

from lifelab.app.session.opening import welcome
from lifelab.app.session.session import Session
from lifelab.app.views.poster import poster_of
from lifelab.app.views.rule_view import view_of
from lifelab.app.views.scene import reading_of
from lifelab.course.embedding import preview_of
from lifelab.course.lesson import BUILT_IN, built_in
from lifelab.experiments.classics import CLASSICS
from lifelab.runs.event_data import event_kinds
from lifelab.work import finish


def poster() -> str:
    session = Session()
    blank = reading_of(session)
    finish(session.begin(welcome()))
    data = {
        "reading": blank,
        "welcome": poster_of(session.world),
        "tasks": {name: preview_of(built_in(name)) for name in BUILT_IN},
        "events": event_kinds(),
        "classics": {
            name: {"title": one.title, "question": one.question, "sketch": one.sketch}
            for name, one in CLASSICS.items()
        },
        "rule": view_of(session.world, session.showing),
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
