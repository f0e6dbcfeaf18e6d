"""The last stages: the methods' tables and the user's decisions become the schema's tables."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille.core.ids import PREFIXES, WORD_LABELS, word_id
from treille.core.spelling import fold
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.graph.links import link_row
from treille.graph.schema import BASE, DOUBTED, EDGES, NODES, SCORED, Kind, word_columns
from treille.graph.tables import conform, is_doubted, link_schema, ordinals, ranked, staged_rows
from treille.home import BASE_WORDS
from treille.review.apply import Outcome, apply_decisions, can_end
from treille.review.decisions import read_decisions
from treille.review.index import GraphIndex
from treille.review.lookups import ANCHORS

Graph = dict[str, pa.Table]  # by label or edge type


def assemble_base(inputs: Inputs, tally: Tally) -> dict[str, pa.Table]:
    """Give the `nodes.<Label>` and `edges.<TYPE>` of the base, and the words that it reaches."""
    graph = _whole(BASE, inputs, tally)
    words = {BASE_WORDS + label: table for label, table in _words(graph, inputs).items()}
    return {kind.table: _finished(graph[name], kind) for name, kind in BASE.items()} | words


def assemble(inputs: Inputs, tally: Tally) -> dict[str, pa.Table]:
    """Give the rest of them, and `candidates.<TYPE>` for the links left out."""
    kinds = {name: kind for name, kind in (NODES | EDGES).items() if name not in BASE}
    graph, left_out = _whole(kinds, inputs, tally), {}
    for name, links in _decided(graph, inputs, tally).items():
        believed, others = (
            links.filter(links["accepted"]),
            links.filter(pc.invert(links["accepted"])),
        )
        graph[name] = ranked(believed) if SCORED[name].ranked_by else believed
        if name in DOUBTED:
            graph[DOUBTED[name].name] = others.filter(is_doubted(others))
            others = others.filter(pc.invert(is_doubted(others)))
        left_out[f"candidates.{name}"] = _finished(others, SCORED[name])
    based = (inputs.arrow(BASE_WORDS + label, ["id"])["id"] for label in WORD_LABELS.values())
    words = _words(graph, inputs, *based)
    graph = {name: _finished(table, kinds[name]) for name, table in graph.items()} | words
    return {kind.table: graph[name] for name, kind in kinds.items()} | left_out


def _whole(kinds: dict[str, Kind], inputs: Inputs, tally: Tally) -> Graph:
    """The rows of these kinds, less the edges whose nodes do not exist."""
    graph = {name: _staged(kind, inputs) for name, kind in kinds.items()}

    @cache
    def ids(label: str) -> pa.ChunkedArray:
        return (graph[label] if label in graph else inputs.arrow(NODES[label].table, ["id"]))["id"]

    edges = (kind for kind in kinds.values() if kind.starts)
    return graph | {k.name: _without_dangling(k, graph[k.name], ids, tally) for k in edges}


def _staged(kind: Kind, inputs: Inputs) -> pa.Table:
    paths = [inputs.tables[name] for name in kind.tables if inputs.has(name)]
    with ExitStack() as stack:
        return staged_rows(kind, (stack.enter_context(pq.ParquetFile(path)) for path in paths))


def _without_dangling(
    kind: Kind, edges: pa.Table, ids: Callable[[str], pa.ChunkedArray], tally: Tally
) -> pa.Table:
    whole = np.ones(len(edges), bool)
    for column, labels in zip(kind.keys, (kind.starts, kind.ends), strict=True):
        ends = edges[column].combine_chunks().dictionary_encode()
        known = [
            pc.is_in(ends.dictionary, ids(label)).to_numpy(False)
            if NODES[label].tables
            else pc.starts_with(ends.dictionary, PREFIXES[label]).to_numpy(False)
            for label in labels
        ]
        whole &= np.any(known, axis=0)[ends.indices]
    lost = edges.select(kind.keys).filter(~whole).to_pylist()
    examples = (" → ".join(edge.values()) for edge in lost)
    tally.set_aside(kind.name, "edges to a node that does not exist", len(lost), examples)
    return edges.filter(whole) if lost else edges


def _decided(graph: Graph, inputs: Inputs, tally: Tally) -> Graph:
    """The links of each type, with those that decisions change or add."""

    def read(kind: Kind) -> pa.Table:
        if kind is ANCHORS:
            return _staged(kind, inputs)
        return graph[kind.name] if kind.name in graph else inputs.arrow(kind.table)

    index = GraphIndex(read)
    decisions = inputs.source("decisions")
    outcome = apply_decisions(read_decisions(decisions) if decisions else (), index)
    _report(outcome, index, tally)
    tables = {}
    for name, kind in SCORED.items():
        decided = [link for link in outcome.links.values() if link.type == name]
        replaced = [found[0] for link in decided if (found := index.find(link.key))]
        kept = ~pd.RangeIndex(len(graph[name])).isin(replaced)
        rows = pa.Table.from_pylist(list(map(link_row, decided)), link_schema(kind))
        tables[name] = pa.concat_tables(
            [graph[name].filter(kept) if replaced else graph[name], rows]
        )
    return tables


def _report(outcome: Outcome, index: GraphIndex, tally: Tally) -> None:
    for status, number in Counter(link.status for link in outcome.links.values()).items():
        tally.count("decisions", f"links {status}", number)
    if orphans := [decision.link for decision in outcome.orphans]:
        tally.set_aside("decisions", "whose target is not in this build", len(orphans), orphans)
    # A model that has learnt from a rejection may well stop proposing the link.
    lost = (d for d in outcome.orphans if d.typed or d.sense or not can_end(d.key.to_id, index))
    if orphans := [decision.link for decision in lost]:
        tally.warn(
            f"Decisions whose target is not in this build: {len(orphans):,}, such as "
            f"{orphans[0]}. They are kept; `treille review log --orphans` lists them."
        )
    for problem in outcome.misspelt[:1]:
        tally.warn(f"In decisions.tsv: {problem}")


def _words(graph: Graph, inputs: Inputs, *more: pa.ChunkedArray) -> Graph:
    """A node for each word that an edge reaches, and for some `more` ids."""
    ends = [(bool(k.doubts), graph[k.name][end]) for k, end in word_columns() if k.name in graph]
    ends = [(doubts, ids.unique()) for doubts, ids in (*ends, *((False, ids) for ids in more))]
    believed = pa.concat_arrays([ids for doubts, ids in ends if not doubts])
    ids = pa.concat_arrays([ids for _, ids in ends]).unique()
    words = pd.DataFrame({"id": ids.to_pandas(), "doubted": ~pc.is_in(ids, believed).to_pandas()})
    if inputs.has("frequencies"):
        counted = inputs.table("frequencies", ["lemma", "pos", "frequency"])
        counted = counted[counted["pos"].isin(list(WORD_LABELS))]
        names = pa.array(word_id(counted["pos"], counted["lemma"]), pa.string())
        places = pc.index_in(names, ids).fill_null(len(ids))
        words["frequency"] = np.bincount(places, counted["frequency"], len(ids) + 1)[:-1].round(3)
    nodes = {}
    for label in WORD_LABELS.values():
        own = words[words["id"].str.startswith(PREFIXES[label])]
        lemmas = own["id"].str.removeprefix(PREFIXES[label])
        own = own.assign(lemma=lemmas, key=list(map(fold, lemmas.tolist())))
        if label == "Noun":
            own["genders"] = _genders(lemmas.tolist(), inputs.arrow("genders"))
        nodes[label] = _finished(pa.Table.from_pandas(own, preserve_index=False), NODES[label])
    return nodes


def _genders(nouns: list[str], genders: pa.Table) -> list[list[str]]:
    """A compound written with spaces has the gender of its first noun: une boîte à outils."""
    known = dict(zip(genders["lemma"].to_pylist(), genders["genders"].to_pylist(), strict=True))
    return [known.get(noun if noun in known else noun.partition(" ")[0], []) for noun in nouns]


def _finished(table: pa.Table, kind: Kind) -> pa.Table:
    """The table with the schema's columns and types, in the order of its keys."""
    typed = conform(table, kind.arrow())
    if holes := [name for name in typed.column_names if typed[name].null_count]:
        raise ValueError(f"{kind.name} has missing values in {holes}")
    return typed.take(np.lexsort([ordinals(typed[name]) for name in reversed(kind.identity)]))
