"""From the properties of a lexicon-grammar entry to its frames."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from treille.core.data import packaged_toml
from treille.sources.valency import (
    IMPERSONAL,
    REFLEXIVE,
    Choices,
    Realisation,
    Slot,
    complement,
    expand,
)

_DATA = Path(__file__).parent / "data"
TABLES = packaged_toml(_DATA / "ladl-tables.toml")
PROPERTIES = packaged_toml(_DATA / "ladl-properties.toml")
_PLACES = {"Loc": "location", "Dest": "destination", "Src": "source"}
_TERM = re.compile(r"(\()?(?:(?!V )(\S+) )??(N\w+|W)(?::(\w+))?\)?")
_NONE = "<E>"


class Term(NamedTuple):
    """One complement of a construction: `(de N1:Ssub)`."""

    optional: bool
    marker: str  # a preposition, Prép, Loc, Dest or Src; "" for a direct complement
    participant: str
    category: str


class Fact(NamedTuple):
    """What a column says of one participant."""

    participant: str
    kind: str  # categories, restrictions, Prép or Loc; "refused" if it is coded -
    value: str


@dataclass(frozen=True)
class Coding:
    """All that bears on an entry's frames. Many entries share one."""

    table: str
    constructions: tuple[str, ...]
    facts: tuple[Fact, ...]
    fixed: tuple[Slot, ...]  # frozen clitics, and the attribute of "devenir Adj"

    def values(self, participant: str, kind: str) -> list[str]:
        found = (f.value for f in self.facts if f.participant == participant and f.kind == kind)
        return list(dict.fromkeys(found))


def coding(
    table: str,
    accepted: Iterable[str],
    refused: Iterable[str],
    prepositions: Mapping[str, str],
    fixed: tuple[Slot, ...],
) -> Coding:
    """Interpret the columns marked + and -, and those that name a participant's prepositions."""
    known = _constructions(table)
    constructions = [TABLES[table]["base"], *TABLES[table].get("also", [])]
    facts = [
        Fact(n, "Prép", p.strip()) for n, cell in prepositions.items() for p in cell.split("+")
    ]
    for name in accepted:
        facts += _facts(name)
        if name in known:
            constructions.append(known[name])
    for name in refused:
        facts += [f._replace(kind="refused") for f in _facts(name) if _refusable(f)]
    return Coding(table, tuple(dict.fromkeys(constructions)), tuple(dict.fromkeys(facts)), fixed)


@cache
def _constructions(table: str) -> dict[str, str]:
    return PROPERTIES["constructions"] | TABLES[table].get("columns", {})


def _refusable(fact: Fact) -> bool:
    """Only a noun, or a base construction's preposition, is assumed unless a column says no."""
    return fact.value == "NP" or fact.kind == "Prép"


@cache
def _facts(name: str) -> list[Fact]:
    return [
        Fact(f"N{match[1] or 1}", *((value, match[2]) if kind == "prepositions" else (kind, value)))
        for kind in ("categories", "restrictions", "prepositions")
        for expression, value in PROPERTIES[kind].items()
        if (match := re.fullmatch(expression, name))
    ]


@cache
def realisations(entry: Coding) -> tuple[Realisation, ...]:
    found = (r for text in entry.constructions for r in expand(_arguments(entry, text)))
    return tuple(frame for frame in dict.fromkeys(found) if not _doubly_clausal(frame))


def _doubly_clausal(frame: Realisation) -> bool:
    """Each column is judged with nouns in the other places, so none vouches for such a frame."""
    subject, *others = (slot.category in ("Ssub", "VPinf") for slot in frame)
    return subject and any(others)


@cache
def _terms(construction: str) -> list[Term]:
    complements = construction.partition(" V")[2]
    return [Term(bool(o), *rest) for o, *rest in re.findall(_TERM, complements)]


def _arguments(entry: Coding, construction: str) -> list[Choices]:
    subject, *clitic = construction.partition(" V")[0].split()
    base = _terms(TABLES[entry.table]["base"])
    terms = []
    for term in _terms(construction):
        if term.participant == "W":
            terms += [t._replace(optional=term.optional) for t in base if t.participant != subject]
        else:
            terms.append(term)
    arguments: list[Choices] = [_subject(entry, subject, construction)]
    for term in terms:
        slots = _complement(entry, term, base)
        arguments.append([*slots, None] if term.optional else slots)
    fixed = dict.fromkeys([*entry.fixed, *([REFLEXIVE] if clitic else [])])
    return arguments + [[slot] for slot in fixed]


def _subject(entry: Coding, participant: str, construction: str) -> list[Slot]:
    if participant == "il":
        return [IMPERSONAL]
    # A clausal subject is coded for the base construction. Where it defines the table (4 and 5),
    # it holds with no complement too: que Léa parte étonne.
    defining = "Ssub" in entry.values("N0", "categories")
    coded = construction == entry.constructions[0] or (defining and construction == "N0 V")
    categories = _categories(entry, participant) if coded else ["NP"]
    restrictions = tuple(entry.values(participant, "restrictions"))
    return [Slot("SUJ", category, participant, (), restrictions) for category in categories]


def _categories(entry: Coding, participant: str) -> list[str]:
    """A participant can be a noun, unless it is a clause and the entry refuses every noun."""
    coded = entry.values(participant, "categories")
    if coded and "NP" not in coded and "NP" in entry.values(participant, "refused"):
        return coded
    return list(dict.fromkeys(["NP", *coded]))


def _complement(entry: Coding, term: Term, base: list[Term]) -> list[Slot]:
    participant, marker = term.participant, term.marker
    if term.category == "XP":
        return [Slot("ATB", "XP", participant, (marker,) if marker else ())]
    categories = [term.category] if term.category else _categories(entry, participant)
    restrictions = PROPERTIES["participants"].get(participant, [])
    restrictions = [*restrictions, *entry.values(participant, "restrictions")]
    own = next((t.marker for t in base if t.participant == participant), None)
    markers = [marker]
    if marker in ("Prép", own):
        coded = entry.values(participant, "Prép")
        assumed = own not in (None, "Prép", *entry.values(participant, "refused"))
        markers = [own, *coded] if assumed and own is not None else coded
    slots = []
    if plain := [m.replace(_NONE, "") for m in markers if m not in _PLACES]:
        slots += complement(participant, plain, categories, restrictions)
    for place in (m for m in markers if m in _PLACES):
        prepositions = ["de"] if place == "Src" else entry.values(participant, "Loc")
        slots += complement(participant, prepositions, categories, [*restrictions, _PLACES[place]])
    return slots
