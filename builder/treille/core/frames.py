"""The notation of syntactic frames: `SUJ:NP,OBJ:NP,AOBJ:PP`."""

from collections.abc import Iterable
from typing import NamedTuple

FUNCTIONS = ("SUJ", "DUMMY", "OBJ", "AOBJ", "DEOBJ", "POBJ", "ATB")
CATEGORIES = ("NP", "PP", "VPinf", "Ssub", "XP", "IL", "REFL", "EN")
REFLEXIVE = "DUMMY:REFL"


class Argument(NamedTuple):
    function: str
    category: str


def pattern_of(arguments: Iterable[tuple[str, str]]) -> str:
    """Write arguments as a pattern, in the order of functions."""
    ordered = sorted(arguments, key=lambda a: (FUNCTIONS.index(a[0]), CATEGORIES.index(a[1])))
    return ",".join(f"{function}:{category}" for function, category in ordered)


def arguments_of(pattern: str) -> list[Argument]:
    """The arguments of a well-formed pattern."""
    return [Argument(*argument.split(":")) for argument in pattern.split(",")]


def roles_of(pattern: str, linking: str) -> list[str]:
    """The role that a linking (`SUJ=Agent,OBJ=Theme`) gives each argument; "" where it has none."""
    pairs = [pair.split("=") for pair in linking.split(",") if pair]
    return [
        pairs.pop(0)[1] if pairs and pairs[0][0] == function else ""
        for function, _ in arguments_of(pattern)
    ]
