"""The stage: each verb's constructions, scored and explained."""

import pandas as pd

from treille.core.frames import REFLEXIVE
from treille.core.ids import node_id
from treille.core.links import link_table
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.labels import read_labels
from treille.methods.constructions import ConstructionSettings
from treille.methods.constructions.alternations import alternations
from treille.methods.constructions.candidates import candidates
from treille.methods.constructions.decisions import accepted_memberships, decided_licences
from treille.methods.constructions.evidence import explain
from treille.methods.constructions.model import LABELS, fit, likely
from treille.methods.constructions.roles import RoleModel
from treille.methods.constructions.semantics import semantics
from treille.methods.constructions.signals.entries import describe
from treille.methods.constructions.templates import animacy, class_frames
from treille.methods.constructions.valencies import read_valencies
from treille.sources.core import SOURCE as CORE

LICENCE = ["verb", "vn_class", "pattern", "linking"]


def link_constructions(inputs: Inputs, tally: Tally) -> Tables:
    """The graph's tables, and `entry_constructions`, which scores a licence entry by entry."""
    french, english = inputs["verbenet_frames"], inputs["verbnet_frames"]
    valencies, modelled = read_valencies(inputs), inputs.unrevised()
    # The models learn from the lexicons and the class model alone, as if there were no core.
    listed = {verb: [v for v in own if v.sources != (CORE,)] for verb, own in valencies.items()}
    role_model = RoleModel(
        class_frames(french, english=False),
        class_frames(english, english=True),
        animacy(english, french),
        inputs["verbenet_members"],
        listed,
    )
    members, described = modelled["memberships"].query("accepted"), describe(valencies)
    decided = decided_licences(inputs)
    judged = members.merge(
        pd.concat([read_labels(LABELS), decided])[["verb", "vn_class"]].drop_duplicates()
    )
    scorer = fit(
        candidates(judged, modelled["entry_classes"], describe(listed), role_model, members),
        decided,
    )
    memberships, entry_classes = accepted_memberships(inputs, described)
    # A class that core does not give one of its verbs has none of that verb's frames.
    memberships = memberships.query("accepted and (core or not complete)")
    proposed = candidates(memberships, entry_classes, described, role_model, members)
    given = proposed["membership"].map(memberships["core"]).astype(bool) & ~proposed["observed"]
    kept = _with_ids(likely(proposed.assign(core=given), scorer))
    links = licences(kept, memberships, inputs.settings(ConstructionSettings).threshold)
    unlikely = len(proposed) - len(kept)
    tally.set_aside("constructions", "entries' frames of another sense than the class's", unlikely)
    _report(links, memberships, tally)
    symmetric = inputs["verb_features"].query("feature == 'symmetric'")["verb"]
    # A candidate's construction is a node too, for a reviewer may accept the link.
    nodes = links.drop_duplicates("to_id").rename(columns={"to_id": "id"}).sort_values("id")
    nodes = nodes[["id", "vn_class", "pattern", "linking"]].reset_index(drop=True)
    nodes["semantics"] = semantics(nodes, english, french)
    by_entry = kept[kept["entry"] != ""].drop_duplicates(["entry", "to_id"], ignore_index=True)
    return {
        "constructions": nodes,
        "construction_edges": _edges(nodes, inputs["class_grids"]),
        "licences": links,
        "entry_constructions": by_entry[["entry", *LICENCE, "to_id", "score", "example"]].round(4),
        "alternations": alternations(links[links["accepted"]], set(symmetric)),
    }


def licences(kept: pd.DataFrame, memberships: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Pool the likely candidates of each construction for each verb. The best gives its score."""
    kept = kept.set_axis(kept.groupby(LICENCE, sort=False).ngroup().to_numpy())
    links = explain(kept[~kept.index.duplicated()], kept, memberships)
    links["pronominal"] = links["pattern"].str.contains(REFLEXIVE)
    own = ["origin", "score", "method", "evidence", "sources", "entries", *LICENCE]
    table = link_table(links[["from_id", "to_id", "pronominal", *own, "core"]], threshold)
    # Core gives the class and the entry. The roles are the model's, and so is the score.
    table["accepted"] |= table.pop("core")
    return table


def _with_ids(rows: pd.DataFrame) -> pd.DataFrame:
    key = rows["vn_class"] + ":" + rows["pattern"] + ":" + rows["roles"]
    return rows.assign(from_id=node_id("Verb", rows["verb"]), to_id=node_id("Construction", key))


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
