"""The entries of all the valency lexicons, as tables."""

from collections.abc import Sequence
from functools import cache

import msgspec
import pandas as pd
import pyarrow as pa

from treille.core.ids import node_id
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.lexicon.examples import shown
from treille.lexicon.features import feature_tables
from treille.sources import dicovalence, ladl, own_lexicon
from treille.sources.catalogue import OWN_LEXICON
from treille.sources.valency import Entry, Realisation, pattern

READERS = {dicovalence.SOURCE: dicovalence.read_entries, ladl.SOURCE: ladl.read_entries}
# Where several lexicons give a frame, its example comes from the first.
LEXICONS = (OWN_LEXICON, *READERS)
_TYPES = {  # any other column is text
    **dict.fromkeys(
        ("translations", "related", "prepositions", "restrictions"), pa.list_(pa.string())
    ),
    **dict.fromkeys(("pronominal", "base", "shown"), pa.bool_()),
}

Illustrated = Sequence[Realisation | None]  # the frame that each entry's example shows


def read(inputs: Inputs, tally: Tally) -> Tables:
    lexicons = {
        source: reader(path, tally)
        for source, reader in READERS.items()
        if (path := inputs.source(source))
    }
    if path := inputs.source(OWN_LEXICON):
        known = {entry.verb for found in lexicons.values() for entry in found}
        known |= set(inputs["lemmas"].query("pos == 'v'")["lemma"])
        lexicons[OWN_LEXICON] = own_lexicon.read_entries(path, tally, known)
    for source, found in lexicons.items():
        tally.count(source, "entries", len(found))
        tally.count(source, "verbs", len({entry.verb for entry in found}))
    entries = [entry for source in LEXICONS for entry in lexicons.get(source, ())]
    properties = [(_id(entry), name) for entry in entries for name in entry.properties]
    return {
        **entry_tables(entries),
        "entry_properties": _table(properties, "entry property"),
        **feature_tables(entries),
    }


def entry_tables(entries: Sequence[Entry]) -> Tables:
    nodes, illustrated = _entries(entries), [shown(entry) for entry in entries]
    return {
        "entries": nodes,
        "verb_entries": pd.DataFrame(
            {"from_id": node_id("Verb", nodes["verb"]), "to_id": nodes["id"]}
        ),
        "entry_frames": _entry_frames(entries, illustrated),
        "realisations": _realisations(entries, illustrated),
    }


def _table(rows: Sequence[tuple[object, ...]], header: str) -> pd.DataFrame:
    """Through Arrow, so that a column has its type even when it is empty."""
    columns = {name: _TYPES.get(name, pa.string()) for name in header.split()}
    cells = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pa.table(cells, schema=pa.schema(columns)).to_pandas()


def _id(entry: Entry, key: str = "") -> str:
    return node_id("Entry", f"{entry.source}:{key or entry.key}")


def _entries(entries: Sequence[Entry]) -> pd.DataFrame:
    verbs = {_id(entry): entry.verb for entry in entries}
    rows = []
    for e in entries:
        related = [_id(e, key) for key in e.related if verbs.get(_id(e, key)) == e.verb]
        rows.append(
            (_id(e), e.verb, e.source, e.pronominal, e.example, e.translations, e.table, related)
        )
    return _table(rows, "id verb source pronominal example translations ladl_table related")


def _entry_frames(entries: Sequence[Entry], illustrated: Illustrated) -> pd.DataFrame:
    rows = [
        (_id(e), e.verb, e.source, *frame, bool(seen and pattern(seen) == frame[0]))
        for e, seen in zip(entries, illustrated, strict=True)
        for frame in _frames(e.realisations)
    ]
    table = _table(rows, "entry verb source pattern prepositions restrictions base shown")
    return table.assign(from_id=table["entry"], to_id=node_id("Frame", table["pattern"]))


@cache
def _frames(realisations: tuple[Realisation, ...]) -> list[tuple[str, list[str], list[str], bool]]:
    """Each frame of an entry, with its prepositions and restrictions. The first is the base."""
    groups: dict[str, list[Realisation]] = {}
    for realisation in realisations:
        groups.setdefault(pattern(realisation), []).append(realisation)
    frames: list[tuple[str, list[str], list[str], bool]] = []
    for name, group in groups.items():
        slots = [slot for realisation in group for slot in realisation]
        prepositions = dict.fromkeys(p for slot in slots for p in slot.prepositions)
        restrictions = dict.fromkeys(f"{s.function}:{r}" for s in slots for r in s.restrictions)
        frames.append((name, list(prepositions), list(restrictions), not frames))
    return frames


def _realisations(entries: Sequence[Entry], illustrated: Illustrated) -> pd.DataFrame:
    """The frames argument by argument: two ways to fill one frame (N0 V, N1 V) stay apart."""
    rows = [
        (_id(e), e.verb, pattern(r), _arguments(r), r == seen)
        for e, seen in zip(entries, illustrated, strict=True)
        for r in e.realisations
    ]
    return _table(rows, "entry verb pattern arguments shown")


@cache
def _arguments(realisation: Realisation) -> str:
    return msgspec.json.encode(realisation).decode()
