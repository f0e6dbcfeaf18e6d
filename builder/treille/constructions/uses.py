"""A verb's uses: its entries, and the frames that only the treebanks give it."""

from functools import cache
from typing import NamedTuple

import msgspec

from treille.frames import REFLEXIVE, arguments_of
from treille.sources.valency import Realisation, Slot
from treille.sources.valency import pattern as pattern_of
from treille.stage import Inputs

_decode = cache(msgspec.json.Decoder(Realisation).decode)
_PREPOSITIONS = {"AOBJ": ("à",), "DEOBJ": ("de",)}


class Use(NamedTuple):
    """An entry of a lexicon, or one frame that only the treebanks give."""

    entry: str  # "" for the treebanks
    sources: tuple[str, ...]
    pronominal: bool
    realisations: tuple[Realisation, ...]
    example: str
    shown: Realisation | None  # the frame that the example shows
    translations: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    kind: str = ""  # its LADL table, or else its base frame


def read_uses(inputs: Inputs) -> dict[str, list[Use]]:
    frames: dict[str, list[Realisation]] = {}
    shown: dict[str, Realisation] = {}
    realisations = inputs.table("realisations", ["entry", "arguments", "shown"])
    for entry, arguments, illustrated in realisations.to_numpy():
        frames.setdefault(entry, []).append(_decode(arguments))
        if illustrated:
            shown[entry] = frames[entry][-1]
    uses: dict[str, list[Use]] = {}
    columns = [
        "id",
        "verb",
        "source",
        "pronominal",
        "example",
        "translations",
        "related",
        "ladl_table",
    ]
    entries = inputs.table("entries", columns)
    for entry, verb, source, pronominal, example, english, related, table in entries.to_numpy():
        if entry in frames:
            own = tuple(frames[entry])
            kind = table or pattern_of(own[0])
            use = Use(
                entry,
                (source,),
                pronominal,
                own,
                example,
                shown.get(entry),
                (*english,),
                (*related,),
                kind,
            )
            uses.setdefault(verb, []).append(use)
    lexicons = set(entries["source"].unique())
    pairs = inputs.table("verb_frames", ["verb", "pattern", "sources", "example"])
    for verb, pattern, sources, example in pairs.to_numpy():
        if lexicons.isdisjoint(sources):
            frame = _observed(pattern)
            use = Use("", (*sources,), REFLEXIVE in pattern, (frame,), example, frame, kind=pattern)
            uses.setdefault(verb, []).append(use)
    return uses


def _observed(pattern: str) -> Realisation:
    return tuple(
        Slot(function, category)
        if function == "DUMMY" or category == "IL"
        else Slot(function, category, str(n), _PREPOSITIONS.get(function, ()))
        for n, (function, category) in enumerate(arguments_of(pattern))
    )
