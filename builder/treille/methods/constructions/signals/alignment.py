"""How well a verb's frame fits a class's template, argument by argument."""

from functools import cache
from math import prod
from typing import NamedTuple

from treille.methods.constructions.templates import SYNTAX, Place, Template
from treille.sources.valency import PLACES, REFLEXIVE, Realisation

POSITIONS = {"SUJ": "subject", "OBJ": "direct", "ATB": "attribute"}  # any other is oblique
# What is left of a fit when a template's argument is not expressed. Verbenet writes each frame
# at its fullest, so a missing prepositional complement costs nothing.
OMITTED = {"subject": 0.0, "direct": 0.6, "attribute": 0.9, "oblique": 1.0}
FAINT = 0.1


class Cue(NamedTuple):
    """What the syntax says of one argument."""

    position: str
    category: str
    marks: tuple[str, ...]  # its prepositions, and the kind of place that it is
    measure: bool = False


class Shape(NamedTuple):
    """A frame, with nothing that is proper to one verb."""

    cues: tuple[Cue, ...]
    pronominal: bool


@cache
def shape_of(realisation: Realisation) -> Shape:
    cues = []
    for slot in (slot for slot in realisation if slot.participant):
        position = POSITIONS.get(slot.function, "oblique")
        marks = (*slot.prepositions, *(r for r in slot.restrictions if r in PLACES))
        category = slot.category.replace("PP", "NP")
        measure = "quantity" in slot.restrictions and position != "subject"
        cues.append(Cue(position, category, marks if position == "oblique" else (), measure))
    return Shape(tuple(cues), REFLEXIVE in realisation)


def alignments(shape: Shape, template: Template) -> list[tuple[tuple[str, ...], float]]:
    """Each way to give the frame's arguments roles of the template, and its fit, up to 1."""
    if shape.pronominal != template.pronominal or len(shape.cues) > len(template.places):
        return []
    return _align(shape.cues, template.places, template.weight)


@cache
def _align(
    cues: tuple[Cue, ...], places: tuple[Place, ...], weight: float
) -> list[tuple[tuple[str, ...], float]]:
    """Place the first argument, then the others; many frames and templates end alike."""
    if not cues:
        quality = weight * prod(OMITTED[place.position] for place in places)
        return [((), quality)] if quality > FAINT else []
    return [
        ((place.role, *roles), first * rest)
        for n, place in enumerate(places)
        if (first := fit(cues[0], place)) > FAINT
        for roles, rest in _align(cues[1:], places[:n] + places[n + 1 :], weight)
        if first * rest > FAINT
    ]


@cache
def fit(cue: Cue, place: Place) -> float:
    if (cue.position == "subject") != (place.position == "subject"):
        return 0
    if cue.measure and place.role not in SYNTAX["measures"]:
        return 0
    return _position_fit(cue, place) * _category_fit(cue, place)


def _position_fit(cue: Cue, place: Place) -> float:
    if cue.position == place.position == "oblique":
        if not cue.marks:
            return 0.8  # the lexicon does not give the preposition
        return 1 if set(cue.marks) & set(place.prepositions) else 0.35
    if cue.position == place.position:
        return 1
    if "attribute" in (cue.position, place.position):
        return 0.6 if place.role in ("Attribute", "Result", "Predicate") else 0
    # Languages differ on which complements are direct (obey, obéir à; look for, chercher),
    # and before an infinitive à and de are often mere markers.
    if cue.position == "oblique" and not {"à", "de"} & set(cue.marks):
        return 0.35
    return 0.5 if cue.category == "NP" else 0.8


def _category_fit(cue: Cue, place: Place) -> float:
    if cue.category == "VPinf" and "destination" in cue.marks:  # où court-il ? chercher le pain
        return 0.9 if place.role in ("Destination", "Location", "Goal") else 0
    if cue.category == place.category or "XP" in (cue.category, place.category):
        return 1
    if "NP" not in (cue.category, place.category):
        return 0.9
    if cue.category == "NP":
        return 0.8  # a noun can stand for any clause
    return 0.8 if place.role in SYNTAX["propositions"] else 0.3
