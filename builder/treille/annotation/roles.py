"""Naming a predicate's arguments: by the construction that fits them best, then by their kind."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from treille.core.data import packaged_toml
from treille.core.frames import Argument, arguments_of, pattern_of
from treille.corpus.arguments import CLAUSES, SHAPES
from treille.corpus.grammar import PLACES

# A filler is the shape of a complement. These tell more than SHAPES do.
DATIVE, PLACE = "à a person", "à a place"
THING, TOOL = "subj, not a person", "subj, a concrete thing"
FILLERS = (*SHAPES, DATIVE, PLACE, THING, TOOL)
Frame = tuple[str, ...]

# What each mismatch costs a construction. Set by judgement: no French text has gold roles.
UNFILLED = 0.4  # an argument that the sentence lacks
UNEXPECTED = 0.1  # an argument that the construction lacks
UNLIKELY = 0.15  # a role that the preposition does not mark
UNWILLING = 0.5  # an Agent or an Experiencer that is no person
OTHER_CLITIC = 0.3  # se on one side only

_ROLES = packaged_toml(Path(__file__).parent / "data" / "roles.toml")
_SUBJECTS = ("subj", THING, TOOL, "subj clause")
_RARE_SUBJECTS = ("Asset", "Attribute", "Destination", "Location", "Material", "Source", "Value")
_RARE_OBJECTS = ("Initial_Location", "Location", "Trajectory")
# The arguments that each filler may be, the likeliest first. Any other preposition is a POBJ.
_ARGUMENTS = {
    "subj": "SUJ:NP",
    THING: "SUJ:NP",
    TOOL: "SUJ:NP",
    "subj clause": "SUJ:Ssub SUJ:VPinf SUJ:NP",
    "obj": "OBJ:NP",
    "que": "OBJ:Ssub DEOBJ:Ssub AOBJ:Ssub OBJ:VPinf",
    "inf": "OBJ:VPinf POBJ:VPinf OBJ:Ssub",
    "de inf": "OBJ:VPinf DEOBJ:VPinf DEOBJ:PP OBJ:Ssub",
    "à inf": "AOBJ:VPinf OBJ:VPinf AOBJ:PP POBJ:VPinf",
    "atb": "ATB:XP",
    "à": "AOBJ:PP POBJ:PP",
    DATIVE: "AOBJ:PP POBJ:PP",
    PLACE: "POBJ:PP AOBJ:PP",
    "de": "DEOBJ:PP POBJ:PP",
    "comme": "POBJ:PP ATB:XP",
}
_SECOND_CHOICE = 0.8


class Construction(NamedTuple):
    vn_class: str
    pattern: str
    roles: tuple[str, ...]  # of each argument of the pattern


class Fit(NamedTuple):
    value: float
    pattern: str = ""
    roles: tuple[str, ...] = ()  # of each filler; "" if the construction has no place for it


def best_fit(options: Iterable[tuple[Construction, float]], frame: Frame, pronominal: bool) -> Fit:
    """The best of some constructions, each with a weight, the heaviest first."""
    best = Fit(0.0)
    for (_, pattern, roles), weight in options:
        if weight <= best.value:
            break
        value, given = _fit(pattern, roles, frame, pronominal)
        if value * weight > best.value:
            best = Fit(value * weight, pattern, given)
    return best


def completed(
    given: Sequence[str], frame: Frame, allowed: Sequence[str], stative: bool
) -> tuple[str, ...]:
    """Give each filler that has no role a free one: of the class's (`allowed`) if one suits it.

    An object, an attribute or a clause also leaves a role that the class lacks for one that it has.
    """
    roles = list(given) or [""] * len(frame)
    for place, filler in enumerate(frame):
        if roles[place] not in allowed and filler in ("obj", "atb", *CLAUSES):
            better = (role for role in _likely(filler) if role in allowed and role not in roles)
            roles[place] = next(better, roles[place])
        if not roles[place]:
            free = [role for role in _likely(filler) if role not in roles]
            fitting = [role for role in free if role in allowed]
            if filler in _SUBJECTS and (stative or filler != "subj") and not allowed:
                transitive = any(other == "obj" or other in CLAUSES for other in frame)
                fitting = [("Pivot" if stative else "Cause") if transitive else "Theme"]
            if filler == DATIVE and "atb" in frame and not fitting and "Experiencer" in free:
                fitting = ["Experiencer"]  # "cela lui semble juste"
            roles[place] = next(iter(fitting + free), "")
    return tuple(roles)


def undergoing(
    roles: tuple[str, ...], frame: Frame, allowed: Sequence[str], pronominal: bool
) -> tuple[str, ...]:
    """With no object, a subject may be no Agent: "le vent se lève", "cela équivaut à un oui"."""
    if "Agent" not in roles or any(filler in ("obj", *CLAUSES) for filler in frame):
        return roles
    thing = frame[roles.index("Agent")] in (THING, TOOL)
    for role in ("Patient", "Theme"):
        if (
            role not in roles
            and (f"Co-{role}" in roles or (thing and pronominal))
            and role in allowed
        ):
            return tuple(role if own == "Agent" else own for own in roles)
    return roles


@cache
def pattern_seen(frame: Frame, pronominal: bool) -> str:
    """The frame of the sentence itself."""
    arguments = {_options(filler)[0].function: _options(filler)[0] for filler in reversed(frame)}
    clitic = [Argument("DUMMY", "REFL")] * pronominal
    return pattern_of([*({"SUJ": Argument("SUJ", "NP")} | arguments).values(), *clitic])


@lru_cache(maxsize=1 << 17)
def _fit(
    pattern: str, roles: tuple[str, ...], frame: Frame, pronominal: bool
) -> tuple[float, tuple[str, ...]]:
    free = dict(zip(_arguments(pattern), roles, strict=True))
    value = (
        1.0
        if pronominal == (free.pop(Argument("DUMMY", "REFL"), None) is not None)
        else OTHER_CLITIC
    )
    given = []
    for filler in frame:
        for choice, argument in enumerate(_options(filler)):
            if (role := free.get(argument)) and (weight := _suits(filler, argument, role)):
                value *= weight * _SECOND_CHOICE**choice
                given.append(free.pop(argument))
                break
        else:
            value *= UNEXPECTED
            given.append("")
    understood = not any(filler in _SUBJECTS for filler in frame)
    lacking = sum(not (understood and argument == ("SUJ", "NP")) for argument in free)
    return value * UNFILLED**lacking, tuple(given)


def _suits(filler: str, argument: Argument, role: str) -> float:
    if filler in _SUBJECTS and role in _RARE_SUBJECTS:
        return UNWILLING * _SECOND_CHOICE
    if role == "Instrument" and filler in _SUBJECTS:
        return {"subj": UNLIKELY, TOOL: 1}.get(filler, UNWILLING * _SECOND_CHOICE)
    if filler in (THING, TOOL):
        return UNWILLING if role in ("Agent", "Experiencer") else 1
    if filler == "obj" and role in _RARE_OBJECTS:
        return _SECOND_CHOICE
    if argument.category != "PP" or filler in CLAUSES:
        return 1
    if role in (likely := _likely(filler)):
        return 1 - likely.index(role) / (2 * len(likely))
    return 0 if argument.function == "POBJ" else UNLIKELY


@cache
def _likely(filler: str) -> list[str]:
    kind = "subj" if filler in _SUBJECTS else "clause" if filler in CLAUSES else filler
    return _ROLES.get(kind) or _ROLES["place" if filler in (*PLACES, "où") else "other"]


@cache
def _options(filler: str) -> list[Argument]:
    return arguments_of(_ARGUMENTS.get(filler, "POBJ:PP").replace(" ", ","))


_arguments = cache(arguments_of)
