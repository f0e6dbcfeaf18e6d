"""What some new rows of the log change in the graph, edge by edge."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow.compute as pc

from treille.core.ids import WORD_LABELS, split_id
from treille.core.spelling import fold
from treille.graph.edits import Edit, Row
from treille.graph.links import Key, link_row, word_order
from treille.graph.schema import SCORED
from treille.home import Build
from treille.review.apply import Outcome, outcome_for
from treille.review.log import History
from treille.review.lookups import Lookups


def edits(words: set[str], before: History, after: History, index: Lookups) -> Iterator[Edit]:
    """The edges of some words, and of their senses, that differ between two states of the log."""
    old, new = (outcome_for(words, history, index) for history in (before, after))
    changed = (k for k in {*old.links, *new.links} if old.links.get(k) != new.links.get(k))
    for type, start in sorted({(key.type, key.from_id) for key in changed}):
        were, are = (_edges(type, start, outcome, index) for outcome in (old, new))
        for edge in sorted({*were, *are}):
            if were.get(edge) != are.get(edge):
                yield Edit(edge[0], were.get(edge), are.get(edge))


def _edges(type: str, start: str, outcome: Outcome, index: Lookups) -> dict[tuple[str, Key], Row]:
    """The edges that hold a node's links of one type. One link can change the others' ranks."""
    decided = (link for link in outcome.by_node.get(start, ()) if link.key[:2] == (type, start))
    links = {link.key: link for link in (*index.links_from(type, start), *decided)}
    edges: dict[tuple[str, Key], Row] = {}
    for rank, link in enumerate(sorted(links.values(), key=word_order), 1):
        ranked = {"rank": rank * link.accepted} if SCORED[type].ranked_by else {}
        if link.edge:
            edges[link.edge, link.key] = link_row(link) | ranked
    return edges


def word_properties(word: str, build: Build) -> Row:
    """The properties that the build would give to a word that a decision brings."""
    label, lemma = split_id(word)
    counted = _about(lemma, build, "frequencies", ["pos", "frequency"])
    frequency = sum(row["frequency"] for row in counted if WORD_LABELS.get(row["pos"]) == label)
    row = {"lemma": lemma, "key": fold(lemma), "frequency": round(frequency + 0.0, 3)}
    if label == "Noun":  # a compound has the gender of its first noun
        names = (lemma, lemma.partition(" ")[0])
        found = (row for name in names for row in _about(name, build, "genders", ["genders"]))
        row["genders"] = next(found, {"genders": []})["genders"]
    return row | {"doubted": False}


def _about(lemma: str, build: Build, name: str, columns: Iterable[str]) -> list[dict[str, Any]]:
    table = build.table(name, ["lemma", *columns]) if name in build.tables else None
    rows = table.filter(pc.starts_with(table["lemma"], lemma)).to_pylist() if table else []
    return [row for row in rows if row["lemma"] == lemma]
