"""Semantic role labelling of a block: its predicates, then their senses, then their roles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from treille.annotation.events import HAPPENING, EventFinder, Events
from treille.annotation.graph import Tables
from treille.annotation.readings import NO_SENSE, Reading, Readings
from treille.annotation.roles import DATIVE, THING
from treille.annotation.verbs import VerbFinder
from treille.corpus.arguments import CLAUSES, SHAPE, SHAPES, Arguments, Predications
from treille.methods.sense_choice.chooser import Chooser
from treille.methods.sense_choice.cues import KIND, Cues

_PEOPLE = [KIND[name] for name in ("human", "group", "name", "pronoun")]
_PERSONS = [KIND["human"], KIND["name"]]
_CLAUSES = [SHAPE[name] for name in CLAUSES]

Filled = list[tuple[str, int]]  # each filler with its token


class Predicate(NamedTuple):
    token: int
    lemma: str  # the verb's, even for a noun
    reading: Reading
    score: float  # the chance that its class is right or, if it has none, its sense
    words: Sequence[int]  # the token of each of the reading's roles


class Labeller:
    def __init__(self, tables: Tables, chooser: Chooser) -> None:
        self.chooser, self._readings = chooser, Readings(tables, chooser)
        self._verbs, self._events = VerbFinder(chooser), EventFinder(tables, chooser)
        self._speaks = (chooser.takes[:, _CLAUSES].sum(axis=1) > 0).tolist()
        self._senses = cache(lambda lemma: tuple(chooser.senses.get(lemma, ())))
        self._labels = cache(self._senses_and_classes)

    def label(self, predications: Predications) -> list[Predicate]:
        """In the order of the text."""
        verbs = self._verbs.find(predications)
        events = self._events.find(predications, verbs)
        kept = ~np.isin(verbs.tokens, events.supports)
        lemmas = [lemma for lemma, keep in zip(verbs.lemmas, kept.tolist(), strict=True) if keep]
        heads = np.concatenate([verbs.tokens[kept], events.tokens])
        arguments = Arguments.joined(verbs.arguments, events.arguments)
        arguments = arguments._replace(word=predications.referent[arguments.word])
        cues = Cues(predications, self.chooser.nouns)
        candidates = list(map(self._senses, lemmas))
        candidates += [event.senses for event in events.events]
        senses, chances = self._choose(candidates, heads, arguments, cues)
        person = np.isin(range(len(KIND)), _PEOPLE)[cues.kind]
        filled = self._fillers(heads, senses, arguments, person)
        uses = list(zip(heads.tolist(), senses.tolist(), chances.tolist(), filled, strict=True))
        found = [
            *self._of_verbs(predications, lemmas, uses[: len(lemmas)]),
            *self._of_nouns(predications, events, uses[len(lemmas) :], cues.kind),
        ]
        return sorted(filter(None, found), key=attrgetter("token"))

    def _choose(
        self, candidates: list[tuple[int, ...]], heads: np.ndarray, arguments: Arguments, cues: Cues
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each use's likeliest sense, and the chance of the senses that have the same class."""
        groups = defaultdict(list)
        for use, senses in enumerate(candidates):
            groups[senses].append(use)
        chosen = np.array([senses[0] if senses else NO_SENSE for senses in candidates], np.intp)
        sure = np.ones(len(chosen))
        contested = {senses: uses for senses, uses in groups.items() if len(senses) > 1}
        if not contested:
            return chosen, sure
        # The uses of one verb are side by side, and have a column for each of its senses.
        order = [use for uses in contested.values() for use in uses]
        rows, start = cues.rows(heads[order], arguments), 0
        logits = np.full((len(order), max(map(len, contested))), -np.inf, np.float32)
        labels = np.zeros((len(order), 2, logits.shape[1]), np.int32)
        for senses, uses in contested.items():
            own, start = slice(start, start + len(uses)), start + len(uses)
            logits[own, : len(senses)] = self.chooser.logits(senses, rows[own])
            labels[own, :, : len(senses)] = self._labels(senses)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chosen[order], best = labels[np.arange(len(order)), :, odds.argmax(axis=1)].T
        sure[order] = (odds * (labels[:, 1] == best[:, None])).sum(axis=1) / odds.sum(axis=1)
        return chosen, sure

    def _senses_and_classes(self, senses: tuple[int, ...]) -> np.ndarray:
        """The senses and, under them, a number that those of one class share."""
        names = [self._readings.main_class(sense) or sense for sense in senses]
        return np.array([senses, [names.index(name) for name in names]], np.int32)

    def _fillers(
        self, heads: np.ndarray, senses: np.ndarray, arguments: Arguments, person: np.ndarray
    ) -> list[Filled]:
        """Each predicate's arguments. An adjunct is one if the sense calls for its preposition."""
        place = np.full(len(person), -1)
        place[heads] = np.arange(len(heads))
        head, shape, word, adjunct = arguments = arguments.where(place[arguments.head] >= 0)
        sense = senses[place[head]]
        wanted = ~adjunct
        claimed = np.flatnonzero(adjunct & (sense != NO_SENSE))
        wanted[claimed] = self.chooser.takes[sense[claimed], shape[claimed]] > 0
        repeated = (head[1:] == head[:-1]) & (shape[1:] == shape[:-1])
        wanted[1:] &= ~(repeated & adjunct[1:])
        head, shape, word, _ = arguments.where(wanted)
        of_things = [THING if name == "subj" else name for name in SHAPES]
        of_people = [DATIVE if name == "à" else name for name in SHAPES]
        names = np.array([of_things, of_people], object)[person[word].astype(np.intp), shape]
        pairs = list(zip(names.tolist(), word.tolist(), strict=True))
        starts, ends = head.searchsorted([heads, heads + 1]).tolist()
        return [pairs[start:end] for start, end in zip(starts, ends, strict=True)]

    def _of_verbs(
        self, predications: Predications, lemmas: list[str], uses: list[tuple]
    ) -> Iterator[Predicate | None]:
        reflexive, middle = predications.reflexive.tolist(), predications.clauses.middle
        for lemma, (token, sense, chance, filled) in zip(lemmas, uses, strict=True):
            pronominal = reflexive[token] if sense == NO_SENSE else self.chooser.pronominal[sense]
            if reflexive[token] and not pronominal:
                filled = _with_se(filled, middle[token])
            yield self._predicate(token, lemma, sense, pronominal, chance, filled)

    def _of_nouns(
        self, predications: Predications, events: Events, uses: list[tuple], kinds: np.ndarray
    ) -> Iterator[Predicate | None]:
        chooser = self.chooser
        tokens = predications.tokens
        owns = predications.subjects.possessive[tokens.head] == tokens.index
        for event, (token, sense, chance, filled) in zip(events.events, uses, strict=True):
            known = sense != NO_SENSE
            if not filled and event.happening < HAPPENING:
                continue
            if not filled:
                chance *= event.happening
            else:
                speaks = known and self._speaks[sense]
                acts = speaks or not (known and chooser.human_object[sense])
                filled = _shared_out(filled, kinds, owns, acts, speaks)
            pronominal = known and chooser.pronominal[sense]
            yield self._predicate(
                token, event.verb, sense, pronominal, chance * event.score, filled
            )

    def _predicate(
        self, token: int, lemma: str, sense: int, pronominal: bool, chance: float, filled: Filled
    ) -> Predicate | None:
        fillers = dict(filled)
        if len(fillers) < len(filled):  # the first of a kind counts
            fillers.update(reversed(filled))
        reading = self._readings.read(sense, lemma, pronominal, tuple(fillers))
        return reading and Predicate(
            token, lemma, reading, chance * reading.score, [*fillers.values()]
        )


def _with_se(filled: Filled, middle: bool) -> Filled:
    """With a sense that is not pronominal, the subject is the object, or also the object."""
    fillers = dict(filled)
    if fillers.keys().isdisjoint(("obj", *CLAUSES)) and (THING in fillers or middle):
        return [("obj" if filler in ("subj", THING) else filler, word) for filler, word in filled]
    if "subj" in fillers:
        direct = fillers.keys().isdisjoint(("obj", *CLAUSES))
        return [*filled, ("obj" if direct else DATIVE, fillers["subj"])]
    return filled


def _shared_out(
    filled: Filled, kinds: np.ndarray, owns: np.ndarray, acts: bool, speaks: bool
) -> Filled:
    """Tell whether a possessive, or a complement in de, is the subject or the object.

    `acts` if a person is likelier to be its subject, and `speaks` if it tells or thinks something.
    """
    objects = [word for filler, word in filled if filler == "obj"]
    if any(filler in ("subj", THING) for filler, _ in filled):
        return sorted(filled, key=lambda pair: pair[0] == "obj" and bool(owns[pair[1]]))
    free = speaks or len(objects) > 1 or any(filler in CLAUSES for filler, _ in filled)
    for word in objects:
        subjects = _PEOPLE if free else _PERSONS if acts else []
        if free if owns[word] else kinds[word] in subjects:
            return [("subj", word), *(pair for pair in filled if pair != ("obj", word))]
    return filled
