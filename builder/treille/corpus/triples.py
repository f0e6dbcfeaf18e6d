"""From clauses to the triples that are counted: a head, a slot and a dependent."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from treille.corpus.clauses import Clauses, Complements, complements, joined
from treille.corpus.grammar import DETERMINERS, PREPOSITIONS, SLOT, SLOTS
from treille.corpus.valency import shows_frame, uses
from treille.corpus.vocabulary import MARKER, Vocabulary

_SUCH = ("tel", "tels", "telle", "telles")
_NEAR = 4  # how many tokens from "tel que" its two nouns may lie
_CLAUSE_SLOTS = min(SLOT[PREPOSITIONS[-1]], 62)  # a clause's slots are the bits of one integer


class Triples(NamedTuple):
    """Parallel arrays, with a row for each occurrence."""

    head: np.ndarray  # a word's number
    slot: np.ndarray
    dependent: np.ndarray
    flagged: np.ndarray  # the dependent has no determiner; in the slot "(word)", it is plural
    token: np.ndarray  # where it occurs, or nobody if it needs no example


def extract(clauses: Clauses, words: Vocabulary, treebank: bool) -> Triples:
    parts = [_links(clauses, words), _words(clauses, words), _slots(clauses, words)]
    if treebank:
        parts.append(_frames(clauses, words))
    found = Triples(*map(np.concatenate, zip(*parts, strict=True)))
    counted = (found.head > 0) & (found.dependent > 0)
    return Triples(*(column[counted] for column in found))


def _links(clauses: Clauses, words: Vocabulary) -> Triples:
    stated = clauses.complements
    stated = stated._replace(dependent=clauses.referent[stated.dependent])
    stated = stated.where(
        (stated.slot != SLOT["atb"]) & ~clauses.tokens.tag.among("ADV")[stated.head]
    )
    found = joined(stated, *_adjectives(clauses, words), *_hypernyms(clauses, words))
    found = joined(found, _conjuncts(clauses, found))
    head, slot, dependent = joined(
        found, _places(found.where(words.noun[found.dependent])), *_coordinations(clauses)
    )
    inner = words.modifier[dependent] & (dependent > head) & (dependent <= head + 2)
    return Triples(
        np.where(inner, words.simple[head], words.longest[head]),
        slot,
        _dependent_words(clauses, words, slot, dependent),
        (words.noun & ~clauses.determined)[dependent],
        head,
    )


def _dependent_words(
    clauses: Clauses, words: Vocabulary, slot: np.ndarray, dependent: np.ndarray
) -> np.ndarray:
    """Names, pronouns and clauses are counted under a marker, as in Gábor et al."""
    tokens = clauses.tokens
    word, marker = words.longest[dependent], clauses.marker[dependent]
    lexical = (slot == SLOT["amod"]) | (slot == SLOT["conj"])
    word[~lexical & ~words.noun[dependent]] = 0
    infinitive = slot == SLOT["xcomp"]
    for name, applies in {
        "<name>": tokens.tag.among("PROPN")[dependent] & ~lexical,
        "<pronoun>": clauses.pronoun[dependent] & ~lexical,
        "<que>": slot == SLOT["ccomp"],
        "<inf>": infinitive,
        "<de inf>": infinitive & tokens.plain.among("de")[marker],
        "<à inf>": infinitive & tokens.plain.among("à")[marker],
    }.items():
        word[applies] = words.numbers.number(MARKER + name)
    return word


def _adjectives(clauses: Clauses, words: Vocabulary) -> Iterator[Complements]:
    """Both "un seau vide" and "le seau est vide"."""
    tokens = clauses.tokens
    adjective = tokens.tag.among("ADJ") & ~tokens.lemma.among(*DETERMINERS)
    epithets = np.flatnonzero(adjective & tokens.relation.among("amod") & words.noun[tokens.head])
    yield complements(tokens.head[epithets], "amod", epithets)
    subject = clauses.referent[clauses.subject]
    attributes = np.flatnonzero(adjective & clauses.auxiliary & words.noun[subject])
    yield complements(subject[attributes], "amod", attributes)


def _hypernyms(clauses: Clauses, words: Vocabulary) -> Iterator[Complements]:
    """Hearst's patterns, general noun first. Parsers agree so little that word order is used."""
    tokens, noun = clauses.tokens, words.noun

    def nearest_noun(start: np.ndarray, step: np.ndarray) -> np.ndarray:
        for _ in range(_NEAR):
            start = np.where((noun & ~words.modifier)[start], start, step[start])
        return np.where(noun[start], start, tokens.nobody)

    such = np.flatnonzero(tokens.plain.among(*_SUCH) & tokens.plain.among("que")[tokens.next])
    before, after = nearest_noun(such, tokens.previous), nearest_noun(such, tokens.next)
    listed = ~clauses.verb[tokens.next[such + 1]] & noun[after]  # not "tel que prévu par la loi"
    yield complements(before, "tel que", after).where(listed)

    other = tokens.plain.among("autre", "autres")[tokens.previous]  # "bols et autres récipients"
    general = np.flatnonzero(noun & other & clauses.conjunct & noun[tokens.head])
    yield complements(general, "tel que", tokens.head[general])

    indefinite = tokens.has(tokens.relation.among("det") & tokens.plain.among("un", "une"))
    copular = noun & indefinite & clauses.auxiliary & ~clauses.locutions.introduced
    differ = tokens.lemma.codes != tokens.lemma.codes[clauses.subject]
    general = np.flatnonzero(copular & noun[clauses.subject] & differ)
    yield complements(general, "est un", clauses.subject[general])


def _conjuncts(clauses: Clauses, found: Complements) -> Complements:
    """Later conjuncts fill the slot of the first, or that of their own preposition."""
    tokens = clauses.tokens
    alike = tokens.tag.codes == tokens.tag.codes[tokens.head]
    alike |= clauses.nominal & clauses.nominal[tokens.head]
    later = np.flatnonzero(clauses.conjunct & alike & ~clauses.verb & ~clauses.auxiliary)
    link, member = _matching(found.dependent, tokens.head[later])
    head, slot, later = found.head[link], found.slot[link], later[member]
    own = clauses.locutions.preposition[later]
    prepositional = (slot >= SLOT[PREPOSITIONS[0]]) & (slot <= SLOT[PREPOSITIONS[-1]])
    shared = Complements(head, np.where(prepositional & (own > 0), own, slot), later)
    return shared.where(head != later)


def _places(found: Complements) -> Complements:
    """What goes in what: "verser l'eau dans le seau"."""
    objects, places = (
        found.where(found.slot == SLOT["obj"]),
        found.where(found.slot == SLOT["dans"]),
    )
    contained, container = _matching(objects.head, places.head)
    return complements(objects.dependent[contained], "obj dans", places.dependent[container])


def _coordinations(clauses: Clauses) -> Iterator[Complements]:
    """Each member with the one before it, in both directions."""
    tokens = clauses.tokens
    alike = (tokens.tag.codes == tokens.tag.codes[tokens.head]) & ~tokens.tag.among("ADV")
    later = np.flatnonzero(clauses.conjunct & alike)
    later = later[np.argsort(tokens.head[later], kind="stable")]
    later = later[~clauses.pronominal[later] & ~clauses.pronominal[tokens.head[later]]]
    earlier = tokens.head[later]
    follows = np.flatnonzero(earlier[1:] == earlier[:-1]) + 1
    earlier[follows] = later[follows - 1]
    differ = tokens.lemma.codes[earlier] != tokens.lemma.codes[later]
    yield complements(earlier, "conj", later).where(differ)
    yield complements(later, "conj", earlier).where(differ)


def _matching(left: np.ndarray, right: np.ndarray, most: int = 16) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of positions that hold equal values, `most` at most for a position on the left."""
    order = np.argsort(right, kind="stable")
    sizes = np.bincount(right, minlength=left.max(initial=0) + 1)
    firsts, matches = (np.cumsum(sizes) - sizes)[left], np.minimum(sizes[left], most)
    position = np.repeat(np.arange(len(left)), matches)
    rank = np.arange(len(position)) - (np.cumsum(matches) - matches)[position]
    return position, order[firsts[position] + rank]


def _words(clauses: Clauses, words: Vocabulary) -> Triples:
    tokens = clauses.tokens
    found = np.flatnonzero(words.longest)
    itself = np.full(len(found), words.numbers.number(MARKER))
    return _own(clauses, words, found, "(word)", itself)._replace(
        flagged=tokens.inflection.among("plural")[found]
    )


def _slots(clauses: Clauses, words: Vocabulary) -> Triples:
    """The set of slots that each verb has filled. A passive has an object, stated or not."""
    found = clauses.complements.where(clauses.complements.slot <= _CLAUSE_SLOTS)
    bits = clauses.passive.astype(np.int64) << SLOT["obj"]
    np.bitwise_or.at(bits, found.head, 1 << found.slot)
    verbs = np.flatnonzero(clauses.verb)
    index, distinct = pd.factorize(bits[verbs])
    names = [*map(_slot_names, distinct.tolist())]
    return _own(clauses, words, verbs, "(slots)", words.numbers.encode(names)[index])


@cache
def _slot_names(bits: int) -> str:
    return MARKER + ",".join(SLOTS[slot] for slot in range(bits.bit_length()) if bits >> slot & 1)


def _frames(clauses: Clauses, words: Vocabulary) -> Triples:
    verbs, frames = [], []
    for use in uses(clauses, shows_frame(clauses)):
        prepositions = sorted({filler.preposition for filler in use.arguments} - {""})
        verbs.append(use.token)
        frames.append(f"{MARKER}{use.pattern}\t{','.join(prepositions)}")
    found = np.array(verbs, np.intp)
    return _own(clauses, words, found, "(frame)", words.numbers.encode(frames))._replace(
        token=found
    )


def _own(
    clauses: Clauses, words: Vocabulary, found: np.ndarray, slot: str, values: np.ndarray
) -> Triples:
    """Triples that say something of the words found, not of a link between two."""
    return Triples(
        words.longest[found],
        np.full(len(found), SLOT[slot]),
        values,
        np.zeros(len(found), bool),
        np.full(len(found), clauses.tokens.nobody),
    )
