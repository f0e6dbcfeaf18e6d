"""Changing a few edges of an embedded store, without touching the file that others are reading.

The edits go to a copy's write-ahead log, and no further. The store's own file then stays as it was
built, and ladybug replays the log in memory whenever it opens the two.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import ladybug

from treille.core.ids import split_id
from treille.errors import TreilleError
from treille.graph import engine
from treille.graph.schema import EDGES, NODES, Kind, word_columns

Row: TypeAlias = Mapping[str, Any]
_MEMORY = 1 << 30


class Edit(NamedTuple):
    """An edge before and after, as rows of its type's table. One that is absent is None."""

    type: str
    before: Row | None
    after: Row | None


def log_of(store: Path) -> Path:
    return store.with_name(f"{store.name}.wal")


def write_edited(
    store: Path, edited: Path, edits: Iterable[Edit], new_word: Callable[[str], Row]
) -> None:
    """Make `edited` a store like `store`, with these edits. `new_word` describes a word."""
    with ThreadPoolExecutor(1) as background:  # finding the edits takes as long as the copy
        # A writer locks its file, and so needs one of its own.
        copied = background.submit(shutil.copyfile, store, edited)
        edits = list(edits)
        copied.result()
    if log_of(store).exists():
        shutil.copyfile(log_of(store), log_of(edited))
    try:
        with engine.start(edited, _MEMORY) as database, ladybug.Connection(database) as connection:
            connection.set_max_threads_for_exec(1)
            for option in ("auto_checkpoint", "force_checkpoint_on_close"):
                connection.execute(f"CALL {option}=false")
            connection.execute("BEGIN TRANSACTION")
            _Editor(connection, new_word).apply(edits)
            connection.execute("COMMIT")
    except RuntimeError as error:
        problem = f"The store {store} cannot take the latest decisions ({error})."
        raise TreilleError(f"{problem} Check that the disk has room, or build again.") from error
    with suppress(OSError):  # a file system with no hard links keeps the copy
        os.link(store, shared := edited.with_suffix(".link"))
        shared.replace(edited)


class _Editor:
    def __init__(self, connection: ladybug.Connection, new_word: Callable[[str], Row]) -> None:
        self._connection, self._new_word = connection, new_word

    def apply(self, edits: list[Edit]) -> None:
        """A word is a node for as long as an edge reaches it."""
        rows = (edit.before or edit.after for edit in edits if not (edit.before and edit.after))
        ends = {row[end] for row in rows if row for end in ("from_id", "to_id")}
        words = sorted(end for end in ends if NODES[split_id(end)[0]].word)
        for word in words:
            if not self._run(f"MATCH {_node('w', word)} RETURN w.id", w=word):
                label = split_id(word)[0]
                values = {"id": word, **self._new_word(word)}
                self._run(f"CREATE (:{label} {_map(NODES[label], values)})", **values)
        for edit in edits:
            self._edit(EDGES[edit.type], edit)
        for word in words:
            self._settle(word)

    def _edit(self, kind: Kind, edit: Edit) -> None:
        row = edit.after or edit.before or {}
        start, end = _node("a", row["from_id"]), _node("b", row["to_id"])
        ends = {"a": row["from_id"], "b": row["to_id"]}
        if edit.before:
            edge = f"[r:{kind.name} {{pronominal: $se}}]"
            self._run(f"MATCH {start}-{edge}->{end} DELETE r", se=row["pronominal"], **ends)
        if edit.after:
            values = {name: row[name] for name in kind.properties}
            edge = f"[:{kind.name} {_map(kind, values)}]"
            self._run(f"MATCH {start}, {end} CREATE (a)-{edge}->(b)", **ends, **values)

    def _settle(self, word: str) -> None:
        label, node = split_id(word)[0], _node("w", word)
        for kind, column in sorted(word_columns(), key=lambda end: bool(end[0].doubts)):
            if label in (kind.starts if column == "from_id" else kind.ends):
                edge = f"-[:{kind.name}]->" if column == "from_id" else f"<-[:{kind.name}]-"
                if self._run(f"MATCH {node}{edge}() RETURN 1 LIMIT 1", w=word):
                    self._run(f"MATCH {node} SET w.doubted = {bool(kind.doubts)}", w=word)
                    return
        self._run(f"MATCH {node} DELETE w", w=word)

    def _run(self, cypher: str, /, **values: Any) -> bool:
        """Run a statement, and say whether it gives a row."""
        result = self._connection.execute(cypher, values)
        return not isinstance(result, list) and result.has_next()


def _node(name: str, identifier: str) -> str:
    return f"({name}:{split_id(identifier)[0]} {{id: ${name}}})"


def _map(kind: Kind, values: Row) -> str:
    """An empty list has no type of its own."""
    casts = {name for name, type_ in kind.properties.items() if type_ == "strings"}
    pairs = (f"`{n}`: CAST(${n} AS STRING[])" if n in casts else f"`{n}`: ${n}" for n in values)
    return f"{{{', '.join(pairs)}}}"
