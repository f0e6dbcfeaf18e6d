"""What a sense in a frame means: its class, its synset and the roles of its arguments."""

from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from treille.annotation.graph import Tables
from treille.annotation.roles import (
    Construction,
    Fit,
    Frame,
    best_fit,
    completed,
    pattern_seen,
    undergoing,
)
from treille.core.ids import split_id, word_id
from treille.methods.sense_choice.chooser import Chooser

NO_SENSE = -1
BORROWED = 0.3  # the weight of a construction that the class has, and the sense is not known to
UNTIED = 0.4  # the chance that a verb's class is that of a sense which no link ties to it
NO_FRAME = 0.02  # that of a verb's class with no construction to match


class Reading(NamedTuple):
    sense: str = ""
    synset: str = ""
    vn_class: str = ""
    pattern: str = ""
    roles: tuple[str, ...] = ()  # of each filler
    score: float = 1.0  # of the link to the class


class Options(NamedTuple):
    classes: list[tuple[str, float]]  # the surest first
    constructions: dict[str, list[tuple[Construction, float]]]  # by class, the surest first


class Readings:
    """Uses that differ only in their words share one reading."""

    def __init__(self, tables: Tables, chooser: Chooser) -> None:
        self._tables, self._chooser = tables, chooser
        self.main_class = cache(self._main_class)
        self._of_sense, self._of_verb = cache(self._sense_options), cache(self._verb_options)
        self._synset, self._class_fit = cache(self._best_synset), lru_cache(1 << 16)(self._fit_in)

    def read(self, sense: int, lemma: str, pronominal: bool, frame: Frame) -> Reading:
        """A verb that has no senses is read by its own links. With none, its reading is blank."""
        if sense == NO_SENSE:
            options = self._of_verb(lemma, pronominal)
            return (
                self._best(options, frame, pronominal, by_fit=True)
                if options.classes
                else Reading()
            )
        chooser = self._chooser
        found = self._best(self._of_sense(sense), frame, pronominal, stative=chooser.stative[sense])
        return Reading(chooser.ids[sense], self._synset(sense), *found[2:])

    def _best(
        self,
        options: Options,
        frame: Frame,
        pronominal: bool,
        *,
        by_fit: bool = False,
        stative: bool = False,
    ) -> Reading:
        if not options.classes:
            return Reading(
                "", "", "", pattern_seen(frame, pronominal), completed((), frame, (), stative)
            )

        def fit(option: tuple[str, float]) -> float:
            own = best_fit(options.constructions.get(option[0], ()), frame, pronominal)
            return max(own.value, option[1] * NO_FRAME)

        name, score = max(options.classes, key=fit) if by_fit else options.classes[0]
        best = best_fit(options.constructions.get(name, ()), frame, pronominal)
        if not (best.pattern and all(best.roles)) and best.value < BORROWED * score:
            other = self._class_fit(name, frame, pronominal)
            best = max(best, other._replace(value=other.value * BORROWED * score))
        allowed = self._tables.roles[name]
        roles = undergoing(
            completed(best.roles, frame, allowed, stative), frame, allowed, pronominal
        )
        pattern = (
            best.pattern
            if best.roles == roles and best.pattern
            else pattern_seen(frame, pronominal)
        )
        return Reading("", "", name, pattern, roles, score)

    def _fit_in(self, vn_class: str, frame: Frame, pronominal: bool) -> Fit:
        known = self._tables.class_constructions[vn_class]
        return best_fit(((construction, 1) for construction in known), frame, pronominal)

    def _main_class(self, sense: int) -> str:
        return next((name for name, _ in self._of_sense(sense).classes), "")

    def _best_synset(self, sense: int) -> str:
        """The surest or, among equals, the first in core."""
        links = self._tables.links("edges.IN_SYNSET", self._chooser.ids[sense])
        listed = self._chooser.synsets[sense].as_py()
        best = min(
            links, key=lambda link: (-link[1], (listed + link[0]).find(link[0])), default=[""]
        )
        return str(best[0])

    def _sense_options(self, sense: int) -> Options:
        """A sense with no class may borrow its verb's, unless core or the user says otherwise."""
        chooser, links = self._chooser, self._tables.links
        name, verb = chooser.ids[sense], word_id("v", chooser.lemmas[sense])
        if classes := links("edges.IN_CLASS", name):
            return self._options(classes, links("edges.USED_IN", name))
        denied = {link[0] for link in links("candidates.IN_CLASS", name) if link[3] == "reviewed"}
        borrowed = [
            (vn_class, score * UNTIED)
            for vn_class, score, pronominal, origin in links("edges.MEMBER_OF", verb)
            if pronominal == chooser.pronominal[sense] and vn_class not in denied
            if not chooser.in_core[sense]
            or (origin == "reviewed" and not self._tied(sense, vn_class))
        ]
        return self._options(borrowed, [])

    def _tied(self, sense: int, vn_class: str) -> bool:
        """Whether some sense of the same verb has the class."""
        chooser = self._chooser
        names = (chooser.ids[other] for other in chooser.senses[chooser.lemmas[sense]])
        return any(
            link[0] == vn_class
            for name in names
            for link in self._tables.links("edges.IN_CLASS", name)
        )

    def _verb_options(self, lemma: str, pronominal: bool) -> Options:
        found = (
            self._tables.links(edge, word_id("v", lemma))
            for edge in ("edges.MEMBER_OF", "edges.LICENSES")
        )
        classes, constructions = found
        own = [link for link in classes if link[2] == pronominal]
        return self._options(own or classes, constructions)

    def _options(self, classes: list[tuple], constructions: list[tuple]) -> Options:
        by_class: dict[str, list[tuple[Construction, float]]] = {}
        for name, score, *_ in sorted(constructions, key=itemgetter(1), reverse=True):
            construction = self._tables.constructions[name]
            by_class.setdefault(construction.vn_class, []).append((construction, score))
        ranked = sorted(classes, key=itemgetter(1), reverse=True)
        return Options([(split_id(name)[1], score) for name, score, *_ in ranked], by_class)
