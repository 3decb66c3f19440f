"""What the page is told after a change of the rule or the board."""

from lifelab.app.session.rule_changes import Change
from lifelab.app.session.session import Session
from lifelab.app.views.replies import Changed
from lifelab.app.views.scene import extent_of
from lifelab.work import Work


def reported(session: Session, work: Work[Change]) -> Work[Changed]:
    refit, loses, notices = yield from work
    if loses:
        return {"loses": str(loses)}
    reply: Changed = {"notices": [*notices]} if notices else {}
    return {**reply, "fit": extent_of(session)} if refit else reply
