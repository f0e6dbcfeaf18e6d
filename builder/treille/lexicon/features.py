"""The syntactic and semantic features of Falk and Gardent's table 5."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import pandas as pd

from treille.core.data import packaged_toml
from treille.core.ids import node_id
from treille.core.stage import Tables
from treille.sources.valency import Entry, Realisation, Slot


class Feature(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    properties: frozenset[str] = frozenset()
    slots: str = ""
    arguments: int = 0
    omissible: str = ""


FEATURES = msgspec.convert(
    packaged_toml(Path(__file__).parent / "data" / "features.toml"), dict[str, Feature]
)


def feature_tables(entries: Sequence[Entry]) -> Tables:
    witnesses: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        in_frames = _frame_features(entry.realisations)
        for name, feature in FEATURES.items():
            if name in in_frames or (
                feature.properties and not feature.properties.isdisjoint(entry.properties)
            ):
                witnesses.setdefault((entry.verb, name), []).append(entry)
    rows = [
        (verb, name, sorted({entry.source for entry in found}), found[0].example)
        for (verb, name), found in sorted(witnesses.items())
    ]
    links = pd.DataFrame(rows, columns=["verb", "feature", "sources", "example"])
    links = links.astype(dict.fromkeys(["verb", "feature", "example"], "str"))
    features = pd.DataFrame({"name": list(FEATURES), "kind": [f.kind for f in FEATURES.values()]})
    return {
        "features": features.assign(id=node_id("Feature", features["name"])),
        "verb_features": links.assign(
            from_id=node_id("Verb", links["verb"]), to_id=node_id("Feature", links["feature"])
        ),
    }


@cache
def _frame_features(realisations: tuple[Realisation, ...]) -> set[str]:
    found = {name for frame in realisations for slot in frame for name in _slot_features(slot)}
    most = max((sum(bool(slot.participant) for slot in frame) for frame in realisations), default=0)
    return found | {
        name
        for name, feature in FEATURES.items()
        if 0 < feature.arguments <= most
        or (feature.omissible and _omits(realisations, feature.omissible))
    }


@cache
def _slot_features(slot: Slot) -> list[str]:
    text = f"{slot.function}:{slot.category} [{','.join(slot.prepositions)}] "
    text += " ".join(slot.restrictions)
    return [name for name, f in FEATURES.items() if f.slots and re.search(f.slots, text)]


def _omits(realisations: tuple[Realisation, ...], function: str) -> bool:
    """Whether the fullest frame has this function, and another with the same subject lacks it."""
    having = [any(slot.function == function for slot in frame) for frame in realisations]
    return any(
        having[0] and not has and frame[0].participant == realisations[0][0].participant
        for frame, has in zip(realisations, having, strict=True)
    )
