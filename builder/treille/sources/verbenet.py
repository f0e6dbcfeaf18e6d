"""Verbenet, the French translation of VerbNet 3.2.

Its `ladl` and `lvf` attributes name the lexicon tables that each class was drawn from. They would
give the answer away to a model that reads those tables, so they are never read.
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from treille.core.data import packaged_table, packaged_toml
from treille.core.spelling import normalize
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.sources.verbnet_xml import (
    CLASSES,
    TEXT,
    VerbClass,
    frame_table,
    read_classes,
    top_classes,
    typed_table,
)

MEMBERS = pa.schema({"vn_class": TEXT, "subclass": TEXT, "verb": TEXT, "pronominal": pa.bool_()})
RENAMED = Path(__file__).parent / "data" / "verbnet_renamed.tsv"
_WORDS = packaged_toml(Path(__file__).parent / "data" / "verbenet.toml")
CLITICS, INFINITIVE = tuple(_WORDS["clitics"]), tuple(_WORDS["infinitive_endings"])


def read(inputs: Inputs, tally: Tally) -> Tables:
    english = {row["name"]: row for row in inputs["english_classes"].to_dict("records")}
    path = inputs.source("verbenet")
    classes = read_classes("verbenet", path, tally, _renamed(english)) if path else []
    classes = [replace(found, top=_top(found.top, english)) for found in classes]
    own = {name: found for name, found in top_classes(classes).items() if name not in english}
    members = _members(classes, tally)
    if path:
        tally.count("verbenet", "members", len(members))
        tally.count("verbenet", "classes that VerbNet lacks", len(own))
    every_class = [row for _, row in sorted((english | own).items())]
    return {
        "verbnet_classes": typed_table(every_class, CLASSES),
        "verbenet_members": typed_table(members, MEMBERS),
        "verbenet_frames": frame_table(classes),
    }


def _renamed(english: Collection[str]) -> dict[str, str]:
    """The names that this build's VerbNet gives to classes of version 3.2."""
    names = packaged_table(RENAMED)[["old", "new"]].to_numpy()
    return {old: new for old, new in names if old not in english and new in english}


def _top(name: str, english: Collection[str]) -> str:
    """The parts into which Verbenet alone splits a class (order-60.1) are its subclasses."""
    whole = name.rpartition(".")[0]
    return whole if name not in english and whole in english else name


def _members(classes: list[VerbClass], tally: Tally) -> list[dict[str, object]]:
    rows = []
    for verb_class in classes:
        for member in verb_class.members:
            verbs = member_verbs(member.get("name", ""))
            if not verbs:
                tally.set_aside("verbenet", "empty members", examples=[verb_class.name])
            rows += [(verb_class.top, verb_class.name, *verb) for verb in verbs]
    distinct = list(dict.fromkeys(rows))
    tally.set_aside("verbenet", "repeated members", len(rows) - len(distinct))
    return [dict(zip(MEMBERS.names, row, strict=True)) for row in distinct]


def member_verbs(name: str) -> list[tuple[str, bool]]:
    """The verbs in a member's name, and whether each is pronominal: "enfuir s'", "fêter louer"."""
    written = normalize(name).strip("? ").replace("s'", "s' ").split()
    words = [_WORDS["misspelt"].get(word, word) for word in written]
    clitic_first = bool(words) and words[0] in CLITICS
    verbs = [word for word in words if word not in CLITICS]
    if not all(verb.endswith(INFINITIVE) for verb in verbs):  # one expression: "mettre à jour"
        return [(" ".join(verbs), len(verbs) < len(words))]
    padded = ["", *words, ""]
    return [
        (word, padded[place if clitic_first else place + 2] in CLITICS)
        for place, word in enumerate(words)
        if word not in CLITICS
    ]
