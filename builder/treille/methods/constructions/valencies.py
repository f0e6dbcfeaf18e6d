"""A verb's valencies: its lexicon entries, and the frames that only the treebanks give it."""

from functools import cache
from typing import NamedTuple

import msgspec

from treille.core.frames import REFLEXIVE, arguments_of
from treille.core.stage import Inputs
from treille.sources.valency import Realisation, Slot
from treille.sources.valency import pattern as pattern_of

_decode = cache(msgspec.json.Decoder(Realisation).decode)
_PREPOSITIONS = {"AOBJ": ("à",), "DEOBJ": ("de",)}


class Valency(NamedTuple):
    """An entry of a lexicon, or one frame that only the treebanks give."""

    entry: str  # "" for the treebanks
    sources: tuple[str, ...]
    pronominal: bool
    realisations: tuple[Realisation, ...]
    example: str
    shown: Realisation | None  # the one that the example shows
    kind: str  # its LADL table, or else its base frame


def read_valencies(inputs: Inputs) -> dict[str, list[Valency]]:
    frames: dict[str, list[Realisation]] = {}
    shown: dict[str, Realisation] = {}
    realisations = inputs.table("realisations", ["entry", "arguments", "shown"])
    for entry, arguments, illustrated in realisations.to_numpy():
        frames.setdefault(entry, []).append(_decode(arguments))
        if illustrated:
            shown[entry] = frames[entry][-1]
    valencies: dict[str, list[Valency]] = {}
    columns = ["id", "verb", "source", "pronominal", "example", "ladl_table"]
    entries = inputs.table("entries", columns)
    for entry, verb, source, pronominal, example, table in entries.to_numpy():
        if entry in frames:
            recast = _one_goal(frames[entry])
            own, seen = tuple(recast.values()), recast.get(shown.get(entry, ()))
            kind = table or pattern_of(own[0])
            valency = Valency(entry, (source,), pronominal, own, example, seen, kind)
            valencies.setdefault(verb, []).append(valency)
    lexicons = set(entries["source"].unique())
    pairs = inputs.table("verb_frames", ["verb", "pattern", "sources", "example"])
    for verb, pattern, sources, example in pairs.to_numpy():
        if lexicons.isdisjoint(sources):
            frame = _observed(pattern)
            valency = Valency(
                "", (*sources,), REFLEXIVE in pattern, (frame,), example, frame, pattern
            )
            valencies.setdefault(verb, []).append(valency)
    return valencies


def _one_goal(frames: list[Realisation]) -> dict[Realisation, Realisation]:
    """In *va au marché* and *va chercher du pain* one participant answers *où ?*.

    No class has a role for each, so a frame with both would make one of them a source. LADL's
    source (*sort du bois*), which it files with that place, is a participant of its own.
    """
    goals = [slot for slot in frames[0] if slot.restrictions == ("destination",)]
    if [slot.category for slot in goals] != ["PP", "VPinf"]:
        return {frame: frame for frame in frames}
    place, purpose = goals

    def recast(slot: Slot) -> Slot:
        if slot.restrictions == ("source",):
            return slot._replace(participant="source")
        return slot._replace(participant=place.participant) if slot == purpose else slot

    kept = [frame for frame in frames if not {place, purpose} <= {*frame}]
    return {frame: tuple(map(recast, frame)) for frame in kept or frames}


def _observed(pattern: str) -> Realisation:
    return tuple(
        Slot(function, category)
        if function == "DUMMY" or category == "IL"
        else Slot(function, category, str(n), _PREPOSITIONS.get(function, ()))
        for n, (function, category) in enumerate(arguments_of(pattern))
    )
