"""Event nouns, read as their verbs: "la destruction de la ville" as "détruire la ville"."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from treille.annotation.graph import Tables
from treille.annotation.verbs import VERBS, Verbs
from treille.core.ids import split_id
from treille.corpus.arguments import CLAUSES, SHAPE, SHAPES, Arguments, Predications
from treille.methods.sense_choice.chooser import Chooser

EVENTIVE = 0.3  # the least share of a noun's senses that are events, acts, words or thoughts
HAPPENING = 0.7  # the least chance that a noun with no argument names an event
DERIVED = 0.3  # what a link gains in the choice of a noun's verb, if the two share a stem
STATED = 0.2  # and if a source or the user gives it
UNRELATED = 0.9  # the least score of any other link
_USUAL = (
    "à",
    "avec",
    "contre",
    "entre",
    "sur",
    "vers",
    "envers",
    *CLAUSES,
)  # complements of any noun
_SUBJ, _OBJ, _DE, _PAR = (SHAPE[name] for name in ("subj", "obj", "de", "par"))


class Event(NamedTuple):
    verb: str
    senses: tuple[int, ...]  # those of the verb that have the noun
    score: float
    happening: float  # the chance that it names an event, even with no argument
    shapes: dict[int, int]  # the verb's, by the noun's


class Events(NamedTuple):
    tokens: np.ndarray
    events: list[Event]
    arguments: Arguments  # a complement in de is an object if it can be, and so is a possessive
    supports: np.ndarray  # the verbs that leave their place to a noun


class EventFinder:
    def __init__(self, tables: Tables, chooser: Chooser) -> None:
        self._tables, self._chooser = tables, chooser
        self._links: dict[str, list[tuple]] = defaultdict(list)
        columns = (
            "to_id",
            "from_id",
            "score",
            "morphological",
            "origin",
            "method",
            "pronominal",
            "mapping",
        )
        for row in tables.rows("edges.NOMINALIZED_AS", *columns):
            self._links[row[0].partition(":")[2]].append(row[1:])
        self._event = cache(self._best_event)

    def _best_event(self, noun: str) -> Event | None:
        chooser, options = self._chooser, []
        row = chooser.nouns.rows.get(noun)
        eventive = 1 if row is None else chooser.eventive[row]
        happening = 1 if row is None else chooser.happening[row]
        for verb, score, derived, origin, method, pronominal, mapping in self._links.get(noun, ()):
            lemma, given = split_id(verb)[1], origin != "inferred" or method.startswith("core")
            if origin == "reviewed" or (
                eventive >= EVENTIVE and (derived or given or score >= UNRELATED)
            ):
                senses = self._senses(lemma, noun, pronominal)
                rank = chooser.senses[lemma].index(senses[0]) if senses else 0
                merit = score + DERIVED * derived + STATED * given - rank / 100
                options.append(
                    (merit, Event(lemma, senses, score, happening * derived, _shapes(mapping)))
                )
        return max(options, key=lambda option: option[0])[1] if options else None

    def _senses(self, verb: str, noun: str, pronominal: bool) -> tuple[int, ...]:
        chooser = self._chooser
        senses = [s for s in chooser.senses.get(verb, ()) if chooser.pronominal[s] == pronominal]
        links = (self._tables.links("edges.HAS_EVENT_NOUN", chooser.ids[sense]) for sense in senses)
        nouns = ({split_id(link[0])[1] for link in own} for own in links)
        return tuple([s for s, own in zip(senses, nouns, strict=True) if noun in own] or senses[:1])

    def find(self, predications: Predications, verbs: Verbs) -> Events:
        tokens, clauses = predications.tokens, predications.clauses
        free = tokens.tag.among("NOUN") & ~clauses.locutions.inside & ~verbs.absorbed
        nouns = np.flatnonzero(free)
        lemmas, index = np.unique(tokens.lemma.codes[nouns], return_inverse=True)
        known = [self._event(tokens.lemma.names[lemma]) for lemma in lemmas.tolist()]
        kept = np.array([event is not None for event in known], bool)[index]
        events = {
            noun: event
            for noun, n in zip(nouns[kept].tolist(), index[kept].tolist(), strict=True)
            if (event := known[n])
        }
        is_event = np.zeros(len(free), bool)
        is_event[nouns[kept]] = True
        lent, supports = _from_verbs(predications, verbs, is_event)
        arguments = Arguments.joined(_complements(predications, events, is_event), lent)
        completed = set(arguments.head.tolist())
        events = {n: e for n, e in events.items() if n in completed or e.happening >= HAPPENING}
        return Events(np.array(list(events), np.intp), list(events.values()), arguments, supports)


@cache
def _shapes(mapping: str) -> dict[int, int]:
    slots = dict(pair.split("=") for pair in mapping.split(",") if pair)
    shapes = {SHAPE[name]: SHAPE[name] for name in _USUAL} | {_PAR: _SUBJ, _DE: _SUBJ}
    for function, preposition in slots.items():
        if preposition in SHAPE:
            own = {"SUJ": "subj", "OBJ": "obj", "AOBJ": "à", "DEOBJ": "de"}.get(
                function, preposition
            )
            shapes[SHAPE[preposition]] = SHAPE[own]
    return shapes


def _complements(
    predications: Predications, events: dict[int, Event], is_event: np.ndarray
) -> Arguments:
    """Any other preposition gives an adjunct, which the sense may yet claim."""
    stated = predications.stated.where(is_event[predications.stated.head])
    pairs = zip(stated.head.tolist(), stated.shape.tolist(), strict=True)
    shape = np.array([events[head].shapes.get(own, -1) for head, own in pairs], np.intp)
    found = stated._replace(shape=np.where(shape < 0, stated.shape, shape), adjunct=shape < 0)
    possessive = predications.subjects.possessive
    owned = np.flatnonzero(is_event & (possessive != predications.tokens.nobody))
    shapes = np.array([events[noun].shapes[_DE] for noun in owned.tolist()], np.intp)
    return Arguments.joined(found, Arguments.of(owned, shapes, possessive[owned]))


def _from_verbs(
    predications: Predications, verbs: Verbs, is_event: np.ndarray
) -> tuple[Arguments, np.ndarray]:
    """The arguments that nouns take from the verbs that govern them, and the support verbs."""
    arguments, tokens, referent = verbs.arguments, predications.tokens, predications.referent
    lemmas = dict(zip(verbs.tokens.tolist(), verbs.lemmas, strict=True))
    governed = np.isin(arguments.shape, [_OBJ, SHAPE["à"], _DE]) & ~arguments.adjunct
    governed = np.flatnonzero(governed & is_event[referent[arguments.word]])
    starts, ends = (
        np.searchsorted(arguments.head, arguments.head[governed], side).tolist()
        for side in ("left", "right")
    )
    rows, supports = [], []
    for row, start, end in zip(governed.tolist(), starts, ends, strict=True):
        verb, noun = int(arguments.head[row]), int(referent[arguments.word[row]])
        lemma = lemmas.get(verb, "")
        if lemma not in _LENDERS or SHAPES[arguments.shape[row]] != _PREPOSITIONS.get(lemma, "obj"):
            continue
        listed = VERBS["support"].get(lemma, ())
        if light := "*" in listed or tokens.lemma.at(noun) in listed:
            supports.append(verb)
        elif lemma not in _CONTROLLING:
            continue
        for _, shape, word, adjunct in zip(
            *(column[start:end].tolist() for column in arguments), strict=True
        ):
            if shape == _SUBJ:
                rows.append(
                    (noun, _OBJ if lemma in VERBS["control"]["object"] else _SUBJ, word, False)
                )
            elif referent[word] != noun and shape != _OBJ and (light or SHAPES[shape] == "à"):
                rows.append((noun, shape, word, adjunct))
    head, shape, word, adjunct = np.array(rows, np.intp).reshape(-1, 4).T
    return Arguments(head, shape, word, adjunct > 0), np.array(supports, np.intp)


_CONTROLLING = frozenset((*VERBS["control"]["subject"], *VERBS["control"]["object"]))
_LENDERS = _CONTROLLING | set(VERBS["support"])
_PREPOSITIONS = {"procéder": "à", "participer": "à", "faire l'objet": "de"}  # before their noun
