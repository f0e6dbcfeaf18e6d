"""Choosing a verb's class and roles: the likeliest construction that fits its frame in the text."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import pandas as pd

from treille.corpus.grammar import PLACES
from treille.corpus.valency import Filler, Use
from treille.frames import FUNCTIONS, Argument, arguments_of, roles_of
from treille.ids import split_id, word_id
from treille.stage import Inputs

# How much each mismatch costs a construction. Set by judgement: no French text has gold roles.
UNFILLED = 0.3  # an argument that the sentence lacks
UNEXPECTED = {"PP": 0.3, "XP": 0.2}  # an argument that the construction lacks, by category
UNEXPECTED_OBJECT = 0.05
OTHER_CLITIC = 0.05  # se on one side only
ADJUNCT_EXPLAINED = 1.5  # parsers take many arguments for adjuncts: "mettre dans un sac"
OTHER_PREPOSITION = 0.7  # than those that the lexicons give
NO_FRAME = 0.02  # a class with no construction to match

# The text does not show whether "de partir" stands for an object or for "de cela".
_INFINITIVES = {"": ("OBJ", "POBJ"), "de": ("OBJ", "DEOBJ"), "à": ("OBJ", "AOBJ")}


class Construction(NamedTuple):
    vn_class: str
    score: float
    pronominal: bool
    pattern: str = ""
    roles: tuple[tuple[Argument, str], ...] = ()
    prepositions: frozenset[str] = frozenset()


class Reading(NamedTuple):
    fit: float
    vn_class: str
    pattern: str
    roles: list[tuple[str, int]]  # each with the position of its filler


class VerbClasses:
    def __init__(self, inputs: Inputs) -> None:
        self._members = _by_start(inputs["edges.MEMBER_OF"], "to_id", "score", "pronominal")
        self._licences = _by_start(
            inputs["edges.LICENSES"], "to_id", "score", "pronominal", "entries"
        )
        self._frames = _by_start(inputs["edges.ALLOWS_FRAME"], "to_id", "prepositions")
        constructions = inputs["nodes.Construction"].set_index("id")
        for edge in ("OF_CLASS", "USES_FRAME"):
            constructions[edge] = inputs[f"edges.{edge}"].set_index("from_id")["to_id"]
        self._described = constructions.to_dict("index")
        self._constructions = cache(
            lambda verb: sorted(self._constructions_of(word_id("v", verb)), key=lambda c: -c.score)
        )
        self._best = lru_cache(maxsize=1 << 16)(self._best_reading)

    def choose(self, use: Use) -> Reading | None:
        """Uses that differ only in their words share one choice."""
        frame = tuple(Filler(*filler[:3], None, filler.adjunct) for filler in use.fillers)
        return self._best(use.lemma, use.pronominal, frame)

    def _best_reading(
        self, verb: str, pronominal: bool, frame: tuple[Filler, ...]
    ) -> Reading | None:
        best, gain = None, ADJUNCT_EXPLAINED ** min(sum(f.adjunct for f in frame), len(FUNCTIONS))
        for construction in self._constructions(verb):
            if best and construction.score * gain <= best.fit:
                break
            reading = _read(construction, pronominal, frame)
            best = reading if best is None or reading.fit > best.fit else best
        return best

    def _constructions_of(self, verb: str) -> Iterator[Construction]:
        for construction, score, pronominal, entries in self._licences.get(verb, ()):
            described = self._described[construction]
            pattern = split_id(described["USES_FRAME"])[1]
            roles = tuple(
                zip(arguments_of(pattern), roles_of(pattern, described["linking"]), strict=True)
            )
            prepositions = frozenset(
                preposition
                for entry in entries
                for frame, allowed in self._frames.get(entry, ())
                if frame == described["USES_FRAME"]
                for preposition in allowed
            )
            vn_class = split_id(described["OF_CLASS"])[1]
            yield Construction(vn_class, score, pronominal, pattern, roles, prepositions)
        for vn_class, score, pronominal in self._members.get(verb, ()):
            yield Construction(split_id(vn_class)[1], score * NO_FRAME, pronominal)


def _by_start(edges: pd.DataFrame, *columns: str) -> dict[str, list[tuple]]:
    found = defaultdict(list)
    for row in zip(*(edges[name].tolist() for name in ("from_id", *columns)), strict=True):
        found[row[0]].append(row[1:])
    return found


def _read(construction: Construction, pronominal: bool, frame: tuple[Filler, ...]) -> Reading:
    """Give each argument of the construction a filler, and weigh what is left on either side."""
    fit, roles = construction.score, []
    free = {n: filler for n, filler in enumerate(frame) if filler.function != "DUMMY"}
    spare_clitic = pronominal and not construction.pronominal
    for argument, role in construction.roles:
        weights = {n: _match(f, argument, construction.prepositions) for n, f in free.items()}
        if any(weights.values()):
            position = max(weights, key=weights.__getitem__)
            fit *= weights[position]
            del free[position]
            roles.append((role, position))
        elif spare_clitic and argument in (("OBJ", "NP"), ("AOBJ", "PP")):  # "il se lave"
            spare_clitic, fit = False, fit * UNFILLED
        elif argument != ("DUMMY", "REFL"):
            fit *= UNFILLED
    for filler in free.values() if construction.roles else ():
        fit *= 1 if filler.adjunct else UNEXPECTED.get(filler.category, UNEXPECTED_OBJECT)
    if spare_clitic or (construction.pronominal and not pronominal):
        fit *= OTHER_CLITIC
    return Reading(fit, construction.vn_class, construction.pattern, roles)


def _match(filler: Filler, argument: Argument, prepositions: frozenset[str]) -> float:
    """How well the filler suits the argument, or 0."""
    if filler.category != argument.category:
        return 0
    weight = ADJUNCT_EXPLAINED if filler.adjunct else 1
    if argument == ("POBJ", "PP"):
        if not filler.preposition or filler.preposition in (prepositions or PLACES):
            return weight
        places = filler.preposition in PLACES and not prepositions.isdisjoint(PLACES)
        return OTHER_PREPOSITION * (filler.function == "POBJ" and (places or not filler.adjunct))
    if filler.category == "VPinf" and filler.function != "SUJ":
        return argument.function in _INFINITIVES.get(filler.preposition, ("POBJ",))
    return weight * (argument.function == filler.function)
