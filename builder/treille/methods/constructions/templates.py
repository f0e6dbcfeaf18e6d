"""A class's frames, from Verbenet or VerbNet, as French templates with a role in each place.

Verbenet's are read as they are. In VerbNet's, prepositions are translated, a double object becomes
a dative and the middle takes *se*, by the rules of data/syntax.toml. Both yield weaker variants
for the changes of voice that French allows.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from treille.core.data import packaged_toml

SYNTAX = packaged_toml(Path(__file__).parent / "data" / "syntax.toml")
POSSESSED = 0.6  # the weight of "toucher le bras de Luc", where the object is only a part or trait


class Place(NamedTuple):
    """An argument of a template."""

    role: str
    position: str  # subject, direct, oblique or attribute
    category: str  # NP, VPinf, Ssub or XP
    prepositions: tuple[str, ...] = ()


class Template(NamedTuple):
    places: tuple[Place, ...]  # with no subject if the frame is impersonal
    pronominal: bool
    weight: float = 1  # under 1 if French is only likely to have it


class ClassFrame(NamedTuple):
    vn_class: str
    subclass: str
    template: Template
    description: str


def class_frames(frames: pd.DataFrame, english: bool) -> list[ClassFrame]:
    """Read the table verbenet_frames or verbnet_frames."""
    return [
        ClassFrame(
            row.vn_class, row.subclass, template, _description(row) if english else row.description
        )
        for row in frames.itertuples()
        if (template := _template(row, english))
    ]


def _description(row: Any) -> str:
    words = zip(row.prepositions, row.roles, row.categories, strict=True)
    return " ".join(
        "V" if category == "VERB" else f"{{{marks}}} {role}" if marks else role
        for marks, role, category in words
        if role or category == "VERB"
    )


def _template(row: Any, english: bool) -> Template | None:
    categories = list(row.categories)
    if "VERB" not in categories or "there" in row.restrictions:
        return None
    verb = categories.index("VERB")
    places: dict[str, Place] = {}
    for n, (category, role, marks, restrictions) in enumerate(
        zip(categories, row.roles, row.prepositions, row.restrictions, strict=True)
    ):
        subject = n < verb and category != "LUI"
        if subject and marks:
            return None  # locative inversion
        if role and not (subject and places):  # of "the eggs and the cream mixed", the first
            marks = "à" if category == "LUI" else marks
            places.setdefault(
                role, _place(role, subject, f"{category} {restrictions}", marks, english)
            )
    weight = POSSESSED if any("genitive" in text for text in row.restrictions) else 1
    # The English middle (bread cuts easily) is pronominal in French.
    pronominal = bool(row.pronominal) or (english and "Middle" in row.description)
    pronominal |= any("+refl" in text for text in row.restrictions) and english
    found = tuple(places.values())
    return Template(_datives(found) if english else found, pronominal, weight)


@cache
def _place(role: str, subject: bool, constituent: str, marks: str, english: bool) -> Place:
    text = re.sub(r"(?<!\S)-\S+", "", constituent)
    category = next(
        (c for c, found in SYNTAX["categories"].items() if re.search(found, text)), "NP"
    )
    prepositions = tuple(
        dict.fromkeys(
            preposition
            for mark in filter(None, marks.split("|"))
            for preposition in SYNTAX["prepositions"].get(mark, [] if english else [mark])
        )
    )
    if english and marks and role in SYNTAX["datives"]:
        prepositions += ("à",)
    if subject:
        return Place(role, "subject", category)
    if (category == "XP" and role != "Result" and not marks) or "comme" in prepositions:
        return Place(role, "attribute", "XP")
    return Place(role, "oblique" if marks else "direct", category.replace("XP", "NP"), prepositions)


def _datives(places: tuple[Place, ...]) -> tuple[Place, ...]:
    """French has no double object: one of the two is a dative, or else an attribute."""
    direct = [place for place in places if place.position == "direct"]
    if len(direct) < 2:
        return places
    first, second = direct[:2]
    if first.role in ("Recipient", "Beneficiary", "Destination", "Source", "Goal"):
        changed = first._replace(position="oblique", prepositions=("à",))
    elif second.category == "NP":
        changed = Place(second.role, "attribute", "XP")
    else:
        changed = second._replace(position="oblique", prepositions=("à", "de"))
    return tuple(changed if place.role == changed.role else place for place in places)


def variants(template: Template) -> Iterator[Template]:
    """The template, and the changes of voice that French is likely to allow it."""
    yield template
    places, pronominal, weight = template
    direct = next((p for p in places if p.position == "direct" and p.category == "NP"), None)
    if direct is None or pronominal:
        # Whether a verb has se is its own affair: tomber, s'écrouler.
        yield Template(places, not pronominal, weight * 0.8)
        return
    others = tuple(place for place in places if place is not direct)
    yield Template(others, True, weight * 0.5)  # il se lave
    yield Template(places, True, weight * 0.6)  # il s'approprie le livre
    if direct.role in SYNTAX["undergoers"] and places[0].position == "subject":
        promoted = (direct._replace(position="subject"), *others[1:])
        yield Template(promoted, True, weight * 0.7)  # la branche se casse
        yield Template(promoted, False, weight * 0.5)  # la branche casse
        if places[0].role in SYNTAX["causes"]:  # il s'étonne de cela
            cause = places[0]._replace(position="oblique", prepositions=("de",))
            yield Template((*promoted, cause), True, weight * 0.9)


def animacy(*frames: pd.DataFrame) -> dict[tuple[str, str], int]:
    """For a class and a role: 1 if its filler is a person, -1 if it is a thing, else 0."""
    found: dict[tuple[str, str], int] = {}
    for row in (row for table in frames for row in table.itertuples()):
        for role, selections in zip(row.roles, row.selections, strict=True):
            if role and (row.vn_class, role) not in found:
                person = any(name in selections for name in SYNTAX["animate_selections"])
                found[row.vn_class, role] = (
                    1
                    if person or role in SYNTAX["animate_roles"]
                    else -(role in SYNTAX["inanimate_roles"] or "-animate" in selections)
                )
    return found
