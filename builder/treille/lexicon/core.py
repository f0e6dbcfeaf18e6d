"""Core's verb senses, checked against the other sources, and the entries that their frames make.

This stage runs after the models of words' links, so that none of them sees core's entries.
"""

from collections.abc import Mapping, Sequence

import pandas as pd
import pyarrow as pa

from treille.core.ids import node_id
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.lexicon.entries import READERS, entry_tables
from treille.lexicon.merge import with_frames
from treille.sources.core import SOURCE
from treille.sources.core_verbs import CoreSense, read_senses

SENSES = pa.schema(
    dict.fromkeys(["key", "lemma", "label", "definition", "example", "vn_class"], pa.string())
    | dict.fromkeys(["synsets", "nouns", "entries"], pa.list_(pa.string()))
    | dict.fromkeys(["pronominal", "linked"], pa.bool_())
)


class _Names:
    """The names of one kind that core may use, each with the id that it stands for."""

    def __init__(self, what: str, known: Mapping[str, str], tally: Tally) -> None:
        self._what, self._known, self._tally = what, known, tally

    def find(self, sense: CoreSense, names: Sequence[str], within: str = "") -> list[str]:
        lost = [name for name in names if within + name not in self._known]
        if lost:
            places = (f"{name} ({sense.file.name}, line {sense.line})" for name in lost)
            self._tally.set_aside(SOURCE, self._what, len(lost), places)
        return [self._known[within + name] for name in names if name not in lost]


def read(inputs: Inputs, tally: Tally) -> Tables:
    """`core_senses`, which have their links, and `core_glosses`, which do not: a verb's commonest
    first. It adds core's entries to the lexicon's tables."""
    path = inputs.source(SOURCE)
    senses = read_senses(path, tally) if path else []
    own = entry_tables([sense.entry() for sense in senses if sense.frames])
    rows = _checked(senses, inputs, tally)
    linked = rows.pop("linked")
    tables = {"core_senses": rows[linked], "core_glosses": rows[~linked]}
    for table, what in zip(tables.values(), ("verbs", "glossed verbs"), strict=True):
        tally.count(SOURCE, what, table["lemma"].nunique())
        tally.count(SOURCE, f"senses of {what}", len(table))
    tally.count(SOURCE, "entries", len(own["entries"]))
    if lost := [count for count in tally.counts if count.set_aside]:
        tally.warn(
            f"Names in core that this build lacks: {sum(count.number for count in lost):,}, such "
            f"as {lost[0].examples[0]}. They are left out. Check their spelling."
        )
    if len(own["entries"]):
        tables |= {name: pd.concat([inputs[name], table]) for name, table in own.items()}
        tables |= with_frames(inputs["verb_frames"], own["entry_frames"], own["entries"])
    return tables


def _checked(senses: Sequence[CoreSense], inputs: Inputs, tally: Tally) -> pd.DataFrame:
    listed = inputs.table("entries", ["id", "verb", "pronominal"]).to_numpy().tolist()
    verbal = inputs.table("synsets", ["id", "pos"]).query("pos == 'v'")["id"].tolist()
    entries = _Names(
        "entries that no lexicon gives the verb",
        {f"{verb}:{with_se}:{name.lower()}": name for name, verb, with_se in listed},
        tally,
    )
    classes = _Names(
        "classes that are not VerbNet's",
        {name.lower(): name for name in inputs["verbnet_classes"]["name"].tolist()},
        tally,
    )
    synsets = _Names("synsets that are no verb's in WordNet 3.0", {s: s for s in verbal}, tally)
    lexicons = {name.split(":")[1] for name, *_ in listed}
    absent = tuple(f"{name}:" for name in READERS if name not in lexicons)
    rows = []
    for sense in senses:
        named = [name for name in sense.entries if not name.startswith(absent)]
        if unread := len(sense.entries) - len(named):
            tally.count(SOURCE, "entries of a lexicon that is left out", unread)
        within = f"{sense.lemma}:{sense.pronominal}:{node_id('Entry', '')}"
        own = [node_id("Entry", f"{SOURCE}:{sense.key}")] if sense.frames else []
        rows.append(
            sense._asdict()
            | {
                "key": sense.key,
                "vn_class": "".join(classes.find(sense, sense.vn_class.split())),
                "synsets": synsets.find(sense, sense.synsets),
                "entries": entries.find(sense, named, within) + own,
            }
        )
    return pa.Table.from_pylist(rows, SENSES).to_pandas()
