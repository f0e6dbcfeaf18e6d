"""Writing a build's store in two parts, and from the one before."""

import shutil
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from treille.core.memory import release_memory
from treille.core.stage import Inputs
from treille.graph.embedded import update_store, with_their_edges, write_store
from treille.graph.schema import BASE, EDGES, NODES
from treille.home import BASE_WORDS, Build

KINDS = {kind.table: kind for kind in (NODES | EDGES).values()}


def store_base(store: Path, inputs: Inputs) -> None:
    """Write a store that holds the graph's base alone."""

    def rows(table: str) -> pa.Table:
        kind = KINDS[table]
        if kind.word:
            return inputs.arrow(BASE_WORDS + kind.name)
        return inputs.arrow(table) if kind.name in BASE else kind.arrow().empty_table()

    store.parent.mkdir(parents=True)
    release_memory()  # ladybug maps its own
    write_store(store, rows)


def store_rest(store: Path, inputs: Inputs) -> None:
    """Add the rest of the graph to it."""
    added = {kind: inputs.arrow(table) for table, kind in KINDS.items() if kind.name not in BASE}
    for kind in (kind for kind in added if kind.word):
        added[kind] = added[kind].filter(~_among(added[kind], inputs.arrow(BASE_WORDS + kind.name)))
    update_store(store, added, emptied=())


def revise_store(old: Build, new: Build, changed: Collection[str]) -> None:
    """Copy the old store and write only the tables that have changed.

    A label that has merely gained nodes keeps the others, and so their edges.
    """
    shutil.copyfile(old.store, new.store)
    kinds, gained = [KINDS[table] for table in KINDS.keys() & changed], {}
    for kind in (kind for kind in kinds if not kind.starts):
        before, after = old.table(kind.table), new.table(kind.table)
        if after.filter(kept := _among(after, before)).equals(before):
            gained[kind] = after.filter(~kept)
    emptied = with_their_edges([kind for kind in kinds if kind not in gained])
    update_store(new.store, gained | {kind: new.table(kind.table) for kind in emptied}, emptied)


def _among(nodes: pa.Table, others: pa.Table) -> NDArray[np.bool_]:
    return pc.is_in(nodes["id"], others["id"]).to_numpy()
