"""What every valency lexicon is read into: entries, and the ways each realises its arguments."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from treille.core.data import packaged_toml
from treille.core.frames import CATEGORIES, FUNCTIONS, pattern_of

PLACES = ("location", "destination", "source")
_MEANT = packaged_toml(Path(__file__).parent / "data" / "prepositions.toml")
_ASIDE = re.compile(r"\([^)]*\)?|\)|\b(?:o\.s|s\.o|sth|sb)\b\.?|\?")


class Slot(NamedTuple):
    """One argument of one frame."""

    function: str
    category: str
    participant: str = ""  # the same in all the frames of an entry, whatever its function there
    prepositions: tuple[str, ...] = ()
    restrictions: tuple[str, ...] = ()


Realisation = tuple[Slot, ...]
Choices = Sequence[Slot | None]  # the forms that one argument takes; None if it can be left out

REFLEXIVE = Slot("DUMMY", "REFL")
EN = Slot("DUMMY", "EN")
IMPERSONAL = Slot("SUJ", "IL")


@dataclass(frozen=True)
class Entry:
    """One use of a verb. Its first realisation is its base frame, the fullest."""

    source: str
    key: str  # unique in its source
    verb: str
    pronominal: bool
    realisations: tuple[Realisation, ...]
    example: str = ""
    translations: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()
    table: str = ""
    related: tuple[str, ...] = ()  # keys of the entries that recast the same sense


def complement(
    participant: str,
    prepositions: Sequence[str],
    categories: Sequence[str],
    restrictions: Sequence[str],
) -> list[Slot]:
    """The forms of a complement, from its prepositions ("" for none) and its categories."""
    place = any(restriction in PLACES for restriction in restrictions)
    by_function: dict[str, list[str]] = {}
    for written in prepositions or [""]:
        preposition = _MEANT.get(written, written)
        by_function.setdefault(_function(preposition, place), []).append(preposition)
    return [
        Slot(
            function,
            "PP" if category == "NP" and function != "OBJ" else category,
            participant,
            tuple(dict.fromkeys(filter(None, group))),
            tuple(restrictions),
        )
        for function, group in by_function.items()
        for category in categories
    ]


def _function(preposition: str, place: bool) -> str:
    if preposition == "de":
        return "DEOBJ"
    return "POBJ" if place else {"": "OBJ", "à": "AOBJ"}.get(preposition, "POBJ")


def expand(arguments: Iterable[Choices]) -> list[Realisation]:
    """Every way to choose one form for each argument, with the slots in the order of a pattern."""
    return [
        tuple(sorted(filter(None, slots), key=_rank)) for slots in product(*arguments) if any(slots)
    ]


def numbered(arguments: Iterable[Choices]) -> list[Choices]:
    """Tell apart the arguments that a lexicon names alike, such as two prepositional objects."""
    seen: Counter[str] = Counter()
    distinct: list[Choices] = []
    for choices in arguments:
        name = choices[0].participant if choices[0] else ""
        seen[name] += 1
        if name and seen[name] > 1:
            choices = [s and s._replace(participant=f"{name}{seen[name]}") for s in choices]
        distinct.append(choices)
    return distinct


def _rank(slot: Slot) -> tuple[int, int]:
    return FUNCTIONS.index(slot.function), CATEGORIES.index(slot.category)


@cache
def pattern(realisation: Realisation) -> str:
    return pattern_of((slot.function, slot.category) for slot in realisation)


def glosses(text: str) -> tuple[str, ...]:
    """English verbs from a lexicographer's gloss: "run/go down (to)" gives run down, go down."""
    found = []
    for gloss in re.split("[,;]", _ASIDE.sub("", text)):
        words = re.sub(r"\s*/\s*", "/", gloss).strip().removeprefix("to ").split()
        if any("/" in word for word in words[1:-1]):  # two phrases: "get lost/end up"
            found += " ".join(words).split("/")
        elif sum("/" in word for word in words) <= 2:
            found += map(" ".join, product(*(word.split("/") for word in words)))
    return tuple(dict.fromkeys(filter(None, map(str.strip, found))))
