"""The routes of the review desk. A decision is on disk before it is answered."""

from fastapi import APIRouter

from treille.review import Key, link_key
from treille.review.decisions import Verdict
from treille.review.desk import QueueName
from treille.review.keys import TYPES
from treille.web.explore import Limit, Offset, Text
from treille.web.live import Current
from treille.web.models import (
    Changed,
    LinkName,
    Log,
    Logged,
    NewDecision,
    Queue,
    QueueSizes,
    Undo,
    Waiting,
)
from treille.web.views import Views

router = APIRouter(prefix="/api", tags=["review"])


@router.get("/queues")
def queues(now: Current) -> list[QueueSizes]:
    """How many links of each type wait for a decision."""
    queue = now.views.desk.queue
    return [
        QueueSizes(type, name, queue(type, limit=0).total, queue(type, "doubtful", limit=0).total)
        for name, type in TYPES.items()
    ]


@router.get("/queue")
def queue(
    now: Current,
    type: Text,
    queue: QueueName = "candidates",
    word: Text = "",
    limit: Limit = 20,
    offset: Offset = 0,
) -> Queue:
    """Undecided links: the best candidates, or the most doubtful."""
    total, links = now.views.desk.queue(type, queue, word, limit, offset)
    targets = now.views.ends(links, "out")
    now.views.look_beyond(targets)
    starts = now.views.nodes(link.key.from_id for link in links)
    return Queue(total, list(map(Waiting, starts, targets)))


@router.get("/decisions")
def decisions(now: Current, orphans: bool = False, limit: Limit = 50, offset: Offset = 0) -> Log:
    """The decisions, the latest first; or only those whose target has gone."""
    log, gone = now.views.desk.log.read(), now.views.desk.outcome().orphans
    shown = (gone if orphans else log)[::-1][offset : offset + limit]
    targets, lost = now.views.nodes(d.key.to_id for d in shown), {d.key for d in gone}
    logged = [
        Logged(LinkName(*d.key), d.key.word, target, d.verdict, d.note, d.time, d.key in lost)
        for d, target in zip(shown, targets, strict=True)
    ]
    return Log(len(log), len(gone), logged)


@router.post("/decisions")
def decide(now: Current, body: NewDecision) -> Changed:
    """Accept, reject or add a link."""
    key, new = _key(body.key), body.decision == "add"
    verdict: Verdict = "reject" if body.decision == "reject" else "accept"
    return _changed(now.views, now.views.desk.decide(key, verdict, body.note, new))


@router.post("/undo")
def undo(now: Current, body: Undo) -> Changed:
    """Take back the latest decision on a link, or else the latest step."""
    undone = now.views.desk.undo(_key(body.key) if body.key else None)
    return _changed(now.views, undone[-1].key)


def _key(name: LinkName) -> Key:
    return link_key(name.type, name.from_id, name.to_id, name.pronominal)


def _changed(views: Views, key: Key) -> Changed:
    link = views.desk.link(key)
    return Changed(views.link(link) if link else None)
