"""The stage: the senses and their links, and the words' links revised to agree with them."""

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import COLUMNS, KEY
from treille.core.matrices import known_among
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.core import with_core
from treille.learning.labels import among
from treille.methods.verb_senses import words
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.evidence import explain
from treille.methods.verb_senses.inference import Inference, infer, read_core
from treille.methods.verb_senses.nodes import anchors, describe
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.ties import core_links

SUBJECT = "verb senses"


def find_senses(inputs: Inputs, tally: Tally) -> Tables:
    """`verb_senses`, `sense_entries`, `sense_anchors`, and the links `sense_synsets`,
    `sense_classes` and `sense_nouns`. It revises the words' tables of those links."""
    resources = Resources(inputs)
    inference = infer(resources, read_core(inputs))
    senses, names = inference.senses, anchors(inference.senses)
    nodes = describe(resources, senses, inference.ties["synsets"].query("accepted"))
    nodes = nodes.assign(id=[own[0] for own in names], from_id=node_id("Verb", nodes["lemma"]))
    nodes = nodes.astype({"id": "str"})
    entries = _entries(senses)
    ties = {kind: sense_links(resources, inference, kind) for kind in inference.ties}
    of_words = _of_words(resources, senses, ties, nodes, entries)
    tables = {
        "verb_senses": nodes.assign(to_id=nodes["id"]).sort_values(["lemma", "rank"]),
        "sense_entries": pd.DataFrame(
            {"from_id": nodes["id"].array[entries["sense"]], "to_id": entries["entry"]}
        ),
        "sense_anchors": pd.DataFrame(
            [(name, own[0]) for own in names for name in own], None, ["anchor", "sense"], "str"
        ),
        **{f"sense_{kind}": _of_senses(links, nodes) for kind, links in ties.items()},
    }
    _report(senses, ties, tally)
    return tables | of_words


def _entries(senses: Senses) -> pd.DataFrame:
    own, numbers = senses.members.nonzero()
    readings = senses.readings.table.iloc[numbers]
    rows = readings[["example"]].assign(
        entry=readings["id"], sense=own, in_core=senses.table["core"].to_numpy()[own]
    )
    return rows[readings["entry"]].reset_index(drop=True)


def sense_links(resources: Resources, inference: Inference, kind: str) -> pd.DataFrame:
    """The links of core's senses and of the others, with their word as `from_id`."""
    senses, ties = inference.senses, inference.ties[kind]
    table, given = senses.table, core_links(senses.table, kind)
    ties = ties[~table["core"].to_numpy()[ties["sense"]]]
    # What core leaves out of one of its verbs can only share the links that it gives.
    shared = among(ties, given, ["lemma", "pronominal", "to_id"])
    ties = ties[~known_among(ties["lemma"], table["lemma"][table["core"]]) | shared]
    ties = explain(resources, senses, kind, ties, inference.ties["synsets"].query("accepted"))
    # A sense's link implies its word's, so it is no surer, unless it is what gives it.
    ceiling = resources.links[kind].query("origin == 'inferred'")["score"].reindex(ties["link"])
    score = ties["chance"].clip(upper=ceiling.set_axis(ties.index).mask(ties["promoted"]))
    ties = ties.assign(origin="inferred", score=score, core=False)
    given = given.reindex(columns=[*given, "origin", "method", "evidence", "sources"])
    given = given.astype(dict.fromkeys(["origin", "method", "evidence", "sources"], object))
    given = given.assign(score=0.0, accepted=True, promoted=False, core=True)
    given = with_core(given, pd.Series(True, given.index))
    links = pd.concat([given, ties[list(given)]], ignore_index=True)
    types = dict.fromkeys(["lemma", "to_id", "origin", "method", "evidence"], "str")
    links = links.astype(types | dict.fromkeys(["accepted", "promoted", "core"], bool))
    return links.assign(from_id=node_id("Verb", links["lemma"]))


def _of_senses(links: pd.DataFrame, nodes: pd.DataFrame) -> pd.DataFrame:
    links = links.assign(from_id=nodes["id"].array[links["sense"]])
    return links[COLUMNS].sort_values(KEY, ignore_index=True)


def word_links(resources: Resources, senses: Senses, kind: str, ties: pd.DataFrame) -> pd.DataFrame:
    """The verbs' links of one kind, once they agree with the accepted `ties` of their senses."""
    table = senses.table
    links = words.revised(kind, resources.links[kind], ties, table["lemma"][table["core"]])
    glossed = table["lemma"][table["glossed"] & ~table["core"]]
    return words.without_strays(links, ties, glossed) if kind == "classes" else links


def _of_words(
    resources: Resources,
    senses: Senses,
    ties: dict[str, pd.DataFrame],
    nodes: pd.DataFrame,
    entries: pd.DataFrame,
) -> Tables:
    ties = {kind: links[links["accepted"]] for kind, links in ties.items()}
    links = {kind: word_links(resources, senses, kind, ties[kind]) for kind in ties}
    examples = entries[["sense", "example"]]
    synsets = words.synsets(links["synsets"], ties["synsets"], nodes, examples)
    classes, entry_classes = words.classes(
        links["classes"], ties["classes"], entries, resources.entry_classes
    )
    like = resources.tables
    others = like["synsets"].drop(resources.links["synsets"].index)
    return {
        "senses": pd.concat([others, words.finished(synsets, like["synsets"])]),
        "memberships": words.finished(classes, like["classes"]).join(classes[["core", "complete"]]),
        "entry_classes": entry_classes,
        "nominalizations": words.finished(words.nouns(links["nouns"]), like["nouns"]),
    }


def _report(senses: Senses, ties: dict[str, pd.DataFrame], tally: Tally) -> None:
    table, readings = senses.table, senses.readings.table
    grouping = senses.count(readings["entry"]) > 0
    tally.count(SUBJECT, "from core", table["core"].sum())
    tally.count(SUBJECT, "glossed by core", (table["glossed"] & ~table["core"]).sum())
    tally.count(SUBJECT, "from the lexicons' entries", (grouping & ~table["glossed"]).sum())
    tally.count(SUBJECT, "from the dictionaries alone", (~grouping & ~table["glossed"]).sum())
    for kind, links in ties.items():
        tally.count(SUBJECT, f"links to {kind}", links["accepted"].sum())
        tally.count(
            SUBJECT, f"links to {kind} that a sense gives its word", links["promoted"].sum()
        )
    left = readings["id"][readings["entry"] & (senses.members.sum(axis=0) == 0)]
    tally.set_aside(SUBJECT, "entries with no frame", len(left), left)
