"""The routes of the review desk. A decision is on disk before it is answered."""

from collections.abc import Sequence
from dataclasses import asdict

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from treille.core.digests import digest
from treille.core.spelling import fold
from treille.graph.schema import SCORED
from treille.review import Decision, Desk, Key, StaleView, link_key
from treille.review.decisions import Verdict
from treille.review.desk import FEW_ROWS
from treille.review.keys import TYPES, link_type
from treille.review.lookups import tie_key
from treille.review.queues import QueueName
from treille.review.senses import verb_link
from treille.web.explore import Limit, Offset, Text
from treille.web.live import Current, Served
from treille.web.models import Held, LinkName, Node
from treille.web.review_models import (
    Changed,
    Changes,
    KnownWord,
    Log,
    Logged,
    NewDecision,
    Queue,
    QueueSizes,
    Redo,
    Stale,
    Undo,
    Waiting,
)
from treille.web.views import Views

router = APIRouter(prefix="/api", tags=["review"])


@router.get("/queues")
def queues(now: Current, word: Text = "", target: Text = "") -> list[QueueSizes]:
    """How many links of each type wait for a decision."""

    def size(type: str, queue: QueueName) -> int:
        return now.views.desk.queue(type, queue, word, 0, target=target).total

    return [
        QueueSizes(type, name, size(type, "candidates"), size(type, "doubtful"))
        for name, type in TYPES.items()
    ]


@router.get("/queue")
def queue(
    now: Current,
    type: Text,
    queue: QueueName = "candidates",
    word: Text = "",
    target: Text = "",
    limit: Limit = 20,
    offset: Offset = 0,
    after_from: Text = "",
    after_to: Text = "",
    after_pronominal: bool = False,
) -> Queue:
    """Undecided links: the best candidates, or the most doubtful; all, or those after a link."""
    after = Key(link_type(type), after_from, after_to, after_pronominal) if after_from else None
    total, links = now.views.desk.queue(
        type, queue, word, limit, offset, target=target, after=after
    )
    targets = now.views.ends(links, "out")
    now.views.look_beyond(targets)
    starts = now.views.nodes(link.key.from_id for link in links)
    return Queue(total, list(map(Waiting, starts, targets)))


@router.get("/word")
def word(now: Current, q: Text) -> list[KnownWord]:
    """The words that a text names, each with its verb senses: what a new link may start from."""
    nodes, senses = now.views.nodes, now.views.index.senses
    words = nodes(filter(now.views.offers, (found.id for found in now.graph.lookup(q))))
    return [KnownWord(node, nodes(senses(node.id))) for node in words]


@router.get("/decisions")
def decisions(
    now: Current,
    q: Text = "",
    orphans: bool = False,
    undone: bool = False,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Log:
    """The decisions, the latest first, with those `undone` if asked; or only the `orphans`.

    Each word of `q` must be in a decision's link, verdict, note, author or id.
    """
    desk = now.views.desk
    history, outcome = desk.log.history(), desk.outcome()
    every = _matching([row for row in history.rows if not row.refers], q)
    stands, lost = set(history.standing), set(outcome.orphans)
    standing, gone = [d for d in every if d in stands], [d for d in every if d in lost]
    listed = gone if orphans else every if undone else standing
    logged = [
        Logged(
            *(LinkName(*d.key), d.key.word, now.views.nodes([d.key.to_id])[0], d.verdict, d.note),
            *("" if d.typed else d.time, d in lost, d.id, d.author, _sense(now.views, d)),
            "undone" if d not in stands else "holds" if _holds(desk, d) else "overruled",
        )
        for d in listed[::-1][offset : offset + limit]
    ]
    return Log(len(standing), len(gone), len(listed), logged)


@router.get("/changes")
def changes(now: Current, since: Text = "") -> Changes:
    """What others have decided since the `mark` of an earlier answer."""
    desk = now.views.desk
    history, build = desk.log.history(), digest(desk.build.proposed)[:16]
    answer = Changes(f"{build}.{history.mark}", desk.author, False, [], [])
    if since in ("", answer.mark):
        return answer
    seen_build, _, mark = since.partition(".")
    before = history.at(mark) if seen_build == build else None
    rows = history.after(before) if before else None
    if before is None or rows is None or len(rows) > FEW_ROWS:
        answer.reset = True
        return answer
    old, new = desk.change(before, history, rows)
    for key in {*old.links, *new.links, *old.latest, *new.latest}:
        if link := desk.link(key):
            answer.links.append(now.views.link(link))
        else:
            answer.gone.append(LinkName(*key))
    return answer


@router.post("/decisions", responses={409: {"model": Stale}})
def decide(now: Current, live: Served, body: NewDecision) -> Changed:
    """Accept, reject or add a link: a word's, or that of one sense of a verb."""
    desk = now.views.desk
    key, sense = _key(desk, body.key)
    verdict: Verdict = "reject" if body.decision == "reject" else "accept"
    decision, recorded = desk.decide(
        *(key, verdict, body.note, body.decision == "add"),
        sense=sense or body.sense,
        seen=body.seen,
        author=body.author,
    )
    live.decided()
    return _changed(now.views, [decision], recorded)


@router.post("/undo")
def undo(now: Current, live: Served, body: Undo) -> Changed:
    """Take back one decision, the latest on a link, or the author's latest step."""
    key, sense = _key(now.views.desk, body.key) if body.key else (None, "")
    undone = now.views.desk.undo(key if body.id is None else body.id, sense, body.author)
    live.decided()
    return _changed(now.views, undone, bool(undone))


@router.post("/redo")
def redo(now: Current, live: Served, body: Redo) -> Changed:
    """Restore a decision that was undone."""
    redone = now.views.desk.redo(body.id, body.author)
    live.decided()
    return _changed(now.views, redone, bool(redone))


async def stale_view(request: Request, error: StaleView) -> Response:
    return JSONResponse(asdict(Stale(str(error), Held.of(error.newer))), 409)


def _key(desk: Desk, name: LinkName) -> tuple[Key, str]:
    """A word's link, with the sense if the name is that of a sense's link."""
    if name.type in SCORED and SCORED[name.type].implies:
        key = verb_link(Key(**asdict(name)), desk.lookups)
        return link_key(*key), name.from_id
    return link_key(name.type, name.from_id, name.to_id, name.pronominal), ""


def _own_key(desk: Desk, decision: Decision) -> Key:
    """The link, of a word or of a sense, that a decision is about in this build."""
    key = desk.outcome().keys.get(decision.key, decision.key)
    sense = decision.sense and desk.lookups.sense_named(decision.sense, key.from_id)
    return tie_key(key, sense) if sense else key


def _holds(desk: Desk, decision: Decision) -> bool:
    """Whether no later decision on the same link has taken its place."""
    latest = desk.outcome().latest.get(_own_key(desk, decision), decision)
    return latest == decision or bool(latest.sense and not decision.sense)


def _sense(views: Views, decision: Decision) -> Node | None:
    key = _own_key(views.desk, decision)
    return views.nodes([key.from_id])[0] if SCORED[key.type].implies else None


def _changed(views: Views, decisions: Sequence[Decision], recorded: bool) -> Changed:
    if not decisions:
        return Changed(None, None, False)
    link = views.desk.link(_own_key(views.desk, decisions[-1]))
    return Changed(views.link(link) if link else None, Held.of(decisions[-1]), recorded)


def _matching(rows: list[Decision], query: str) -> list[Decision]:
    def text(row: Decision) -> str:
        return fold(f"{row.link} {row.verdict}ed {row.note} {row.author} {row.id}")

    terms = fold(query).split()
    return [row for row in rows if all(map(text(row).__contains__, terms))] if terms else rows
