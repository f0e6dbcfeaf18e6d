"""Choosing a verb's class and roles: the likeliest construction that fits its frame in the text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from treille.core.frames import FUNCTIONS, Argument, arguments_of, roles_of
from treille.core.ids import node_id, split_id, word_id
from treille.core.stage import Inputs
from treille.corpus.grammar import PLACES
from treille.corpus.valency import Use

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


Shape = tuple[str, str, str, bool]  # a Filler without its token
Frame = tuple[Shape, ...]
_SHAPE = attrgetter("function", "category", "preposition", "adjunct")


class Syntax(NamedTuple):
    """What a construction asks of a sentence. Many verbs and classes share one."""

    pronominal: bool
    pattern: str = ""
    prepositions: frozenset[str] = frozenset()


class Construction(NamedTuple):
    vn_class: str
    score: float
    syntax: Syntax
    roles: Sequence[str] = ()  # of each argument


class Reading(NamedTuple):
    vn_class: str
    pattern: str
    roles: list[tuple[str, int]]  # each with the position of its filler


class VerbClasses:
    def __init__(self, inputs: Inputs) -> None:
        self._members = _by_start(inputs, "edges.MEMBER_OF")
        self._licences = _by_start(inputs, "edges.LICENSES", "entries")
        allowed = _rows(inputs, "edges.ALLOWS_FRAME", "from_id", "to_id", "prepositions")
        self._prepositions = {row[:2]: row[2] for row in allowed if len(row[2])}
        self._described = dict(_described(inputs))
        self.lemmas = [split_id(verb)[1] for verb in self._members | self._licences]
        self._constructions = cache(
            lambda verb: sorted(self._constructions_of(word_id("v", verb)), key=lambda c: -c.score)
        )
        self._best = lru_cache(maxsize=1 << 16)(self._best_reading)

    def choose(self, use: Use) -> Reading | None:
        """Uses that differ only in their words share one choice."""
        frame = tuple(map(_SHAPE, use.fillers))
        return self._best(use.lemma, use.pronominal, frame)

    def _best_reading(self, verb: str, pronominal: bool, frame: Frame) -> Reading | None:
        adjuncts = sum(adjunct for *_, adjunct in frame)
        gain = ADJUNCT_EXPLAINED ** min(adjuncts, len(FUNCTIONS))
        best, best_fit = None, -1.0
        for construction in self._constructions(verb):
            if construction.score * gain <= best_fit:
                break
            fit = construction.score * _read(construction.syntax, pronominal, frame)[0]
            if fit > best_fit:
                best, best_fit = construction, fit
        if best is None:
            return None
        _, positions = _read(best.syntax, pronominal, frame)
        roles = [(best.roles[argument], filler) for argument, filler in positions]
        return Reading(best.vn_class, best.syntax.pattern, roles)

    def _constructions_of(self, verb: str) -> Iterator[Construction]:
        for construction, score, pronominal, entries in self._licences.get(verb, ()):
            vn_class, pattern, roles = self._described[construction]
            frame = node_id("Frame", pattern)
            allowed = (self._prepositions.get((entry, frame), ()) for entry in entries)
            syntax = Syntax(pronominal, pattern, frozenset().union(*allowed))
            yield Construction(vn_class, score, syntax, roles)
        for vn_class, score, pronominal in self._members.get(verb, ()):
            yield Construction(split_id(vn_class)[1], score * NO_FRAME, Syntax(pronominal))


def _rows(inputs: Inputs, table: str, *columns: str) -> Iterator[tuple]:
    found = inputs.table(table, list(columns))
    return zip(*(found[name].tolist() for name in columns), strict=True)


def _by_start(inputs: Inputs, table: str, *columns: str) -> dict[str, list[tuple]]:
    found = defaultdict(list)
    for row in _rows(inputs, table, "from_id", "to_id", "score", "pronominal", *columns):
        found[row[0]].append(row[1:])
    return found


def _described(inputs: Inputs) -> Iterator[tuple[str, tuple[str, str, list[str]]]]:
    """Each construction's class, pattern and roles."""
    classes, frames = (
        dict(_rows(inputs, f"edges.{edge}", "from_id", "to_id"))
        for edge in ("OF_CLASS", "USES_FRAME")
    )
    for name, linking in _rows(inputs, "nodes.Construction", "id", "linking"):
        pattern = split_id(frames[name])[1]
        yield name, (split_id(classes[name])[1], pattern, roles_of(pattern, linking))


@lru_cache(maxsize=1 << 17)
def _read(
    syntax: Syntax, pronominal: bool, frame: Frame
) -> tuple[float, tuple[tuple[int, int], ...]]:
    """Give each argument a filler, and weigh what is left on either side.

    The answer is the fit, and the position of each filled argument with that of its filler.
    """
    fit, filled, arguments = 1.0, [], _arguments(syntax.pattern)
    free = {n: shape for n, shape in enumerate(frame) if shape[0] != "DUMMY"}
    spare_clitic = pronominal and not syntax.pronominal
    for place, argument in enumerate(arguments):
        weight, position = 0.0, 0
        for n, shape in free.items():
            alike = shape[1] == argument.category
            if alike and (match := _match(shape, argument, syntax.prepositions)) > weight:
                weight, position = match, n
        if weight:
            fit *= weight
            del free[position]
            filled.append((place, position))
        elif spare_clitic and argument in (("OBJ", "NP"), ("AOBJ", "PP")):  # "il se lave"
            spare_clitic, fit = False, fit * UNFILLED
        elif argument != ("DUMMY", "REFL"):
            fit *= UNFILLED
    for _, category, _, adjunct in free.values() if arguments else ():
        fit *= 1 if adjunct else UNEXPECTED.get(category, UNEXPECTED_OBJECT)
    if spare_clitic or (syntax.pronominal and not pronominal):
        fit *= OTHER_CLITIC
    return fit, tuple(filled)


@cache
def _arguments(pattern: str) -> list[Argument]:
    return arguments_of(pattern) if pattern else []


def _match(shape: Shape, argument: Argument, prepositions: frozenset[str]) -> float:
    """How well a filler of the same category suits the argument, or 0."""
    function, category, preposition, adjunct = shape
    weight = ADJUNCT_EXPLAINED if adjunct else 1
    if argument == ("POBJ", "PP"):
        if not preposition or preposition in (prepositions or PLACES):
            return weight
        places = preposition in PLACES and not prepositions.isdisjoint(PLACES)
        return OTHER_PREPOSITION * (function == "POBJ" and (places or not adjunct))
    if category == "VPinf" and function != "SUJ":
        return argument.function in _INFINITIVES.get(preposition, ("POBJ",))
    return weight * (argument.function == function)
