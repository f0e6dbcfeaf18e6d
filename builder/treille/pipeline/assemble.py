"""The last stage: the methods' tables and the user's decisions become the schema's tables."""

from collections import Counter
from contextlib import ExitStack
from functools import reduce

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
from treille.graph.schema import DOUBTED, EDGES, NODES, SCORED, Kind, word_columns
from treille.graph.tables import conform, is_doubted, link_schema, ranked, staged_rows
from treille.review.apply import Outcome, apply_decisions, can_end
from treille.review.decisions import read_decisions
from treille.review.index import GraphIndex
from treille.review.lookups import ANCHORS

Graph = dict[str, pa.Table]  # by label or edge type


def assemble(inputs: Inputs, tally: Tally) -> dict[str, pa.Table]:
    """Give `nodes.<Label>`, `edges.<TYPE>`, and `candidates.<TYPE>` for the links left out."""
    kinds = NODES | EDGES
    graph = {name: _staged(kind, inputs) for name, kind in kinds.items()}
    graph |= {name: _without_dangling(kind, graph, tally) for name, kind in EDGES.items()}
    left_out = {}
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
    graph |= _words(graph, inputs)
    return {kind.table: _finished(graph[name], kind) for name, kind in kinds.items()} | left_out


def _given(inputs: Inputs, name: str) -> bool:
    """Whether a table exists. If it comes to, this stage has to run again."""
    inputs.read.add(f"table:{name}")
    return name in inputs.tables


def _staged(kind: Kind, inputs: Inputs) -> pa.Table:
    paths = [inputs.tables[name] for name in kind.tables if _given(inputs, name)]
    with ExitStack() as stack:
        return staged_rows(kind, (stack.enter_context(pq.ParquetFile(path)) for path in paths))


def _without_dangling(kind: Kind, graph: Graph, tally: Tally) -> pa.Table:
    edges = graph[kind.name]
    whole = np.ones(len(edges), bool)
    for column, labels in zip(kind.keys, (kind.starts, kind.ends), strict=True):
        known = [
            pc.is_in(edges[column], graph[label]["id"])
            if NODES[label].tables
            else pc.starts_with(edges[column], PREFIXES[label])
            for label in labels
        ]
        whole &= reduce(pc.or_, known).to_numpy()
    lost = edges.select(kind.keys).filter(~whole).to_pylist()
    examples = (" → ".join(edge.values()) for edge in lost)
    tally.set_aside(kind.name, "edges to a node that does not exist", len(lost), examples)
    return edges.filter(whole) if lost else edges


def _decided(graph: Graph, inputs: Inputs, tally: Tally) -> Graph:
    """The links of each type, with those that decisions change or add."""
    index = GraphIndex(lambda kind: _staged(kind, inputs) if kind is ANCHORS else graph[kind.name])
    decisions = inputs.source("decisions")
    outcome = apply_decisions(read_decisions(decisions) if decisions else (), index)
    _report(outcome, index, tally)
    tables = {}
    for name, kind in SCORED.items():
        decided = [link for link in outcome.links.values() if link.type == name]
        replaced = [found[0] for link in decided if (found := index.find(link.key))]
        kept = ~pd.RangeIndex(len(graph[name])).isin(replaced)
        rows = pa.Table.from_pylist(list(map(link_row, decided)), link_schema(kind))
        tables[name] = pa.concat_tables([graph[name].filter(pa.array(kept)), rows])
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


def _words(graph: Graph, inputs: Inputs) -> Graph:
    """A node for each word that an edge reaches."""
    ends = {(kind, column): graph[kind.name][column].unique() for kind, column in word_columns()}
    believed = pa.concat_arrays([ids for (kind, _), ids in ends.items() if not kind.doubts])
    ids = pa.concat_arrays(list(ends.values())).unique()
    words = pd.DataFrame({"id": ids.to_pandas(), "doubted": ~pc.is_in(ids, believed).to_pandas()})
    if _given(inputs, "frequencies"):
        counted = inputs.table("frequencies", ["lemma", "pos", "frequency"])
        counted = counted[counted["pos"].isin(list(WORD_LABELS))]
        frequencies = counted["frequency"].groupby(word_id(counted["pos"], counted["lemma"])).sum()
        words["frequency"] = words["id"].map(frequencies).fillna(0).round(3)
    nodes = {}
    for label in WORD_LABELS.values():
        own = words[words["id"].str.startswith(PREFIXES[label])]
        lemmas = own["id"].str.removeprefix(PREFIXES[label])
        own = own.assign(lemma=lemmas, key=lemmas.map(fold))
        if label == "Noun":
            own["genders"] = _genders(lemmas, inputs["genders"])
        nodes[label] = pa.Table.from_pandas(own, preserve_index=False)
    return nodes


def _genders(nouns: pd.Series, genders: pd.DataFrame) -> list[list[str]]:
    """A compound written with spaces has the gender of its first noun: une boîte à outils."""
    known = dict(zip(genders["lemma"], genders["genders"], strict=True))
    return [
        list(known.get(noun if noun in known else noun.partition(" ")[0], ())) for noun in nouns
    ]


def _finished(table: pa.Table, kind: Kind) -> pa.Table:
    """The table with the schema's columns and types, in the order of its keys."""
    typed = conform(table, kind.arrow())
    if holes := [name for name in typed.column_names if typed[name].null_count]:
        raise ValueError(f"{kind.name} has missing values in {holes}")
    return typed.sort_by([(name, "ascending") for name in kind.identity])
