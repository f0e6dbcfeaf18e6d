"""The stage: each verb's constructions, scored and explained."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import Evidence, link_table, write_evidence
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.model import Scorer
from treille.methods.constructions import ConstructionSettings
from treille.methods.constructions.alternations import alternations
from treille.methods.constructions.linker import Linker
from treille.methods.constructions.proposals import Proposal, fit, propose, signals
from treille.methods.constructions.senses import Senses
from treille.methods.constructions.templates import animacy, class_frames
from treille.methods.constructions.uses import read_uses
from treille.sources.valency import REFLEXIVE, pattern

LIKELY = 0.55  # under this chance, given the class, a frame is taken to be of another sense
LAST_RESORT = 0.3  # unless it has this much, and the member has none much better
CLOSE = 0.85
# The judgements take a lexicon's word that an argument can be left out, which is its least sure.
ELLIPSIS = 0.95
SURE = 0.65  # under this chance, the evidence says that it may be
_TEXT_COLUMNS = ["verb", "vn_class", "pattern", "roles", "linking", "evidence"]


class Licence(NamedTuple):
    verb: str
    vn_class: str
    pattern: str
    roles: tuple[str, ...]
    chance: float  # that the verb has the construction, if it is of the class
    score: float  # that chance, times the membership's
    proposals: list[Proposal]  # the best first


def license_verbs(inputs: Inputs, tally: Tally) -> Tables:
    french, english = inputs["verbenet_frames"], inputs["verbnet_frames"]
    memberships = inputs["memberships"].query("accepted")
    senses = Senses(read_uses(inputs), memberships)
    linker = Linker(
        class_frames(french, english=False),
        class_frames(english, english=True),
        animacy(english, french),
        inputs["verbenet_members"],
        senses.uses,
    )
    proposals = propose(memberships, senses, linker)
    scorer = fit(proposals)
    found = licences(memberships, proposals, scorer)
    table = _links(found, memberships).assign(origin="inferred", method=scorer.method)
    links = link_table(table, inputs.settings(ConstructionSettings).threshold)
    accepted = links[links["accepted"]]
    unlikely = len(proposals) - sum(len(licence.proposals) for licence in found)
    tally.set_aside("constructions", "entries' frames of another sense than the class's", unlikely)
    _report(links, memberships, tally)
    symmetric = inputs["verb_features"].query("feature == 'symmetric'")["verb"]
    # A candidate's construction is a node too, for a reviewer may accept the link.
    nodes = links.drop_duplicates("to_id").rename(columns={"to_id": "id"}).sort_values("id")
    nodes = nodes[["id", "vn_class", "pattern", "linking"]].reset_index(drop=True)
    return {
        "constructions": nodes,
        "construction_edges": _edges(nodes, inputs["class_grids"]),
        "licences": links,
        "alternations": alternations(accepted, set(symmetric)),
    }


def licences(
    memberships: pd.DataFrame, proposals: Sequence[Proposal], scorer: Scorer
) -> list[Licence]:
    """Pool the likely proposals of each construction for each verb."""
    given_class = scorer(signals(proposals))
    members = [proposal.membership for proposal in proposals]
    scores = given_class * memberships["score"].to_numpy()[members]
    scores *= [ELLIPSIS**proposal.linked.fit.left_out for proposal in proposals]
    highest = pd.Series(given_class).groupby(members).transform("max")
    likely = given_class >= (CLOSE * highest).clip(LAST_RESORT, LIKELY).to_numpy()
    found: dict[tuple[str, str, str, tuple[str, ...]], Licence] = {}
    for n in (-scores).argsort(kind="stable").tolist():
        if likely[n]:
            best = proposals[n]
            key = best.verb, best.vn_class, pattern(best.linked.realisation), best.linked.roles
            found.setdefault(key, Licence(*key, given_class[n], scores[n], [])).proposals.append(
                best
            )
    return list(found.values())


def _links(found: Sequence[Licence], memberships: pd.DataFrame) -> pd.DataFrame:
    behind = [{*names} for names in memberships["sources"]]
    rows = []
    for licence in found:
        best = licence.proposals[0]
        realisation, roles, _, (model, _) = best.linked
        functions = (slot.function for slot in realisation if slot.participant)
        sources = {name for p in licence.proposals for name in p.use.sources}
        rows.append(
            (
                *licence[:3],
                ",".join(roles),
                ",".join(map("=".join, zip(functions, roles, strict=True))),
                write_evidence(_evidence(licence)),
                REFLEXIVE in realisation,
                licence.score,
                sorted(sources | behind[best.membership] | {model or "verbnet"}),
                sorted({p.use.entry for p in licence.proposals if p.use.entry}),
            )
        )
    links = pd.DataFrame(
        rows, columns=[*_TEXT_COLUMNS, "pronominal", "score", "sources", "entries"]
    )
    links = links.astype(dict.fromkeys(_TEXT_COLUMNS, "str"))
    key = links["vn_class"] + ":" + links["pattern"] + ":" + links.pop("roles")
    return links.assign(from_id=node_id("Verb", links["verb"]), to_id=node_id("Construction", key))


def _evidence(licence: Licence) -> list[Evidence]:
    name, best = licence.vn_class, licence.proposals[0]
    reasons = [Evidence("class", name, (node_id("VerbnetClass", name),))]
    source, description = best.linked.model
    if source:
        reasons.append(Evidence("frame", description, source=source))
    showing = [p.use for p in licence.proposals if p.use.shown == licence.pattern]
    use = showing[0] if showing else best.use
    if use.example:
        ids = (use.entry,) if use.entry else ()
        reasons.append(
            Evidence(
                "sentence", use.example if showing else f"cf. {use.example}", ids, use.sources[0]
            )
        )
    if licence.chance < SURE:
        reasons.append(Evidence("doubt", "the frame may belong to another sense of the verb"))
    return reasons


def _report(links: pd.DataFrame, memberships: pd.DataFrame, tally: Tally) -> None:
    accepted = links[links["accepted"]]
    tally.count("constructions", "licensed by a verb", len(accepted))
    tally.count("constructions", "candidates for review", len(links) - len(accepted))
    tally.count("constructions", "verbs", accepted["verb"].nunique())
    members, licensing = (set(t["verb"] + " in " + t["vn_class"]) for t in (memberships, links))
    bare = sorted(members - licensing)
    tally.set_aside("constructions", "members with no frame that fits the class", len(bare), bare)


def _edges(constructions: pd.DataFrame, class_grids: pd.DataFrame) -> pd.DataFrame:
    starts = constructions.rename(columns={"id": "from_id"})
    edges = [
        starts.assign(type="USES_FRAME", to_id=node_id("Frame", starts["pattern"])),
        starts.assign(type="OF_CLASS", to_id=node_id("VerbnetClass", starts["vn_class"])),
        starts.merge(class_grids[["vn_class", "to_id"]]).assign(type="EXPRESSES"),
    ]
    return pd.concat(edges, ignore_index=True)[["from_id", "to_id", "type"]]
