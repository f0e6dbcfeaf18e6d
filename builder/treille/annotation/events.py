"""Event nouns, read as their verbs: "la destruction de la ville" as "détruire la ville"."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treille.annotation.graph import Tables
from treille.annotation.verbs import VERBS, Verbs
from treille.core.data import packaged_toml
from treille.core.ids import split_id
from treille.corpus.arguments import CLAUSES, SHAPE, SHAPES, Arguments, Predications
from treille.methods.sense_choice.chooser import Chooser

NOUNS = packaged_toml(Path(__file__).parent / "data" / "nouns.toml")
EVENTIVE = 0.3  # the least share of a noun's senses that are events, acts, words or thoughts
HAPPENING = 0.7  # the least chance that a noun with no argument names an event
DERIVED = 0.3  # what a link gains in the choice of a noun's verb, if the two share a stem
STATED = 0.2  # and if a source or the user gives it
UNRELATED = 0.9  # the least score of any other link
_USUAL = ("à", "avec", "contre", "entre", "sur", "vers", "envers", *CLAUSES)  # after any noun
_THINGS = frozenset(NOUNS["things"])
_HAPPENING = dict.fromkeys(NOUNS["events"], 1) | dict.fromkeys(NOUNS["completed"], 0)
_FUNCTIONS = {"SUJ": "subj", "OBJ": "obj", "AOBJ": "à", "DEOBJ": "de"}
_SUPPORTED = {verb: set(nouns) for verb, nouns in VERBS["support"].items()}
_LENDERS = {*_SUPPORTED, *chain.from_iterable(VERBS["control"].values())}
_SUBJ, _OBJ, _DE, _PAR = (SHAPE[name] for name in ("subj", "obj", "de", "par"))


class Event(NamedTuple):
    verb: str
    senses: tuple[int, ...]  # those of the verb that have the noun
    score: float
    happening: float  # the chance that it names an event, even with no argument
    shapes: np.ndarray  # the verb's, by the noun's; -1 for an adjunct


class Events(NamedTuple):
    tokens: np.ndarray
    place: np.ndarray  # of each token's, among the distinct ones
    distinct: list[Event]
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
        chooser, options, listed = self._chooser, [], _HAPPENING.get(noun)
        row = chooser.nouns.rows.get(noun)
        eventive = listed is not None or row is None or chooser.eventive[row] >= EVENTIVE
        eventive &= noun not in _THINGS
        happening = 1 if row is None else chooser.happening[row]
        for verb, score, derived, origin, method, pronominal, mapping in self._links.get(noun, ()):
            lemma, given = split_id(verb)[1], origin != "inferred" or method.startswith("core")
            if origin == "reviewed" or (eventive and (derived or given or score >= UNRELATED)):
                senses = self._senses(lemma, noun, pronominal)
                rank = chooser.senses[lemma].index(senses[0]) if senses else 0
                merit = score + DERIVED * derived + STATED * given - rank / 100
                merit += NOUNS["verbs"].get(noun) == lemma
                alone = happening * derived if listed is None else listed
                options.append((merit, Event(lemma, senses, score, alone, _shapes(mapping))))
        return max(options, key=lambda option: option[0])[1] if options else None

    def _senses(self, verb: str, noun: str, pronominal: bool) -> tuple[int, ...]:
        chooser = self._chooser
        senses = [s for s in chooser.senses.get(verb, ()) if chooser.pronominal[s] == pronominal]
        links = (self._tables.links("edges.HAS_EVENT_NOUN", chooser.ids[sense]) for sense in senses)
        nouns = ({split_id(link[0])[1] for link in own} for own in links)
        senses = [s for s, own in zip(senses, nouns, strict=True) if noun in own] or senses[:1]
        usual = NOUNS["senses"].get(noun, ())
        return tuple([s for s in senses if usual and chooser.labels[s].as_py() in usual] or senses)

    def find(self, predications: Predications, verbs: Verbs) -> Events:
        tokens, clauses = predications.tokens, predications.clauses
        free = tokens.tag.among("NOUN") & ~clauses.locutions.inside & ~verbs.absorbed
        hyphen = tokens.spelling.among("-") & tokens.glued
        nouns = np.flatnonzero(free & ~(hyphen[tokens.next] & tokens.glued))  # "bain-marie"
        lemmas, index = np.unique(tokens.lemma.codes[nouns], return_inverse=True)
        known = [self._event(tokens.lemma.names[lemma]) for lemma in lemmas.tolist()]
        kept = np.array([event is not None for event in known], bool)
        events = [event for event in known if event]
        event = np.full(len(free), -1)  # each token's, among those
        event[nouns] = np.where(kept, np.cumsum(kept) - 1, -1)[index]
        lent, supports = _from_verbs(predications, verbs, event >= 0)
        arguments = Arguments.joined(*_complements(predications, events, event), lent)
        alone = np.array([*(one.happening >= HAPPENING for one in events), False])[event]
        alone[arguments.head] = True
        return Events(np.flatnonzero(alone), event[alone], events, arguments, supports)


@cache
def _shapes(mapping: str) -> np.ndarray:
    slots = dict(pair.split("=") for pair in mapping.split(",") if pair)
    shapes = np.where(np.isin(SHAPES, _USUAL), np.arange(len(SHAPES)), -1)
    shapes[[_PAR, _DE]] = _SUBJ
    for function, preposition in slots.items():
        if preposition in SHAPE:
            shapes[SHAPE[preposition]] = SHAPE[_FUNCTIONS.get(function, preposition)]
    return shapes


def _complements(
    predications: Predications, events: list[Event], event: np.ndarray
) -> Iterator[Arguments]:
    """Any other preposition gives an adjunct, which the sense may yet claim."""
    tokens, stated = predications.tokens, predications.stated
    shapes = np.array([one.shapes for one in events], np.intp).reshape(-1, len(SHAPES))
    # In "la création et la gestion du fonds", the first noun has the second's complement.
    first = tokens.head[stated.head]
    shared = predications.clauses.conjunct[stated.head] & (stated.head - first <= 4)
    shared &= (stated.shape == _DE) & (event[stated.head] >= 0)
    shared &= ~tokens.has(tokens.relation.among("nmod", "amod", "acl"))[first]
    coordinated = stated._replace(head=first).where(shared)
    for own in (stated, coordinated, _stray_agents(predications, event)):
        own = own.where(event[own.head] >= 0)
        shape = shapes[event[own.head], own.shape]
        yield own._replace(shape=np.where(shape < 0, own.shape, shape), adjunct=shape < 0)
    possessive = predications.subjects.possessive
    owned = np.flatnonzero((event >= 0) & (possessive != tokens.nobody))
    yield Arguments.of(owned, shapes[event[owned], _DE], possessive[owned])


def _stray_agents(predications: Predications, event: np.ndarray) -> Arguments:
    """Parsers hang the agent of "il raconte la prise du fort par les Huns" on fort or raconte."""
    tokens, clauses, stated = predications.tokens, predications.clauses, predications.stated
    agents = stated.where((stated.shape == _PAR) & (event[stated.head] < 0))
    agents = agents.where((clauses.determined | tokens.tag.among("PROPN"))[agents.word])
    last = tokens.previous[clauses.marker[agents.word]]
    patient = np.where(tokens.tag.among("ADJ")[last], tokens.head[last], last)
    noun = tokens.head[patient]
    found = (predications.shape[patient] == _DE) & (event[noun] >= 0)
    found &= (agents.head == patient) | (agents.head == tokens.head[noun])
    return agents._replace(head=noun).where(found)


def _from_verbs(
    predications: Predications, verbs: Verbs, is_event: np.ndarray
) -> tuple[Arguments, np.ndarray]:
    """The arguments that nouns take from the verbs that govern them, and the support verbs."""
    tokens, lemma, control = predications.tokens, verbs.lemma, VERBS["control"]
    arguments = verbs.arguments.where(lemma.among(*_LENDERS)[verbs.arguments.head])
    head, shape, word, adjunct = arguments
    word = predications.referent[word]
    marked = lemma.translate({verb: SHAPE[name] for verb, name in VERBS["prepositions"].items()})
    governed = (shape == np.where(marked[head], marked[head], _OBJ)) & ~adjunct & is_event[word]
    noun = np.full(len(is_event), -1)  # that each verb governs
    noun[head[governed]] = word[governed]
    supports = [
        verb
        for verb in np.flatnonzero(noun >= 0).tolist()
        if not _SUPPORTED.get(lemma.at(verb), set()).isdisjoint(("*", tokens.lemma.at(noun[verb])))
    ]
    light = np.isin(head, supports)
    subject = lemma.translate({v: SHAPE[name] + 1 for name, own in control.items() for v in own})
    lends = (noun[head] >= 0) & (light | (subject[head] > 0)) & (word != noun[head])
    lends &= (shape == _SUBJ) | ((shape == SHAPE["à"]) & ~adjunct) | (light & (shape != _OBJ))
    shape = np.where(shape == _SUBJ, np.maximum(subject[head] - 1, _SUBJ), shape)
    lent = arguments._replace(head=noun[head], shape=shape).where(lends)
    return lent, np.array(supports, np.intp)
