"""The notation of VerbNet's semantic predicates: `not(has_possession(end(E), Agent, Theme))`.

An argument that starts with `?` is a role that the frame leaves unexpressed.
"""

import re
from typing import NamedTuple

_PREDICATE = re.compile(r"(not\(\s*)?([^\s(),]+)\(((?:[^()]|\([^()]*\))*)\)(?(1)\s*\))")
_ROLE = re.compile(r"\??([A-Z][\w-]*?)(?:_[iIjJ])?(?:\+.*)?")


class Predicate(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    negated: bool = False

    def __str__(self) -> str:
        text = f"{self.name}({', '.join(self.arguments)})"
        return f"not({text})" if self.negated else text


def read_predicates(text: str) -> list[Predicate]:
    """The predicates of a text, whatever stands between them."""
    return [
        Predicate(name, arguments, bool(negation))
        for negation, name, listed in _PREDICATE.findall(text)
        if (arguments := tuple(filter(None, map(str.strip, listed.split(",")))))
    ]


def role_in(argument: str) -> str:
    """The role that an argument would name, if it looks like one: `?Theme_i` gives Theme."""
    return found[1] if (found := _ROLE.fullmatch(argument)) else ""
