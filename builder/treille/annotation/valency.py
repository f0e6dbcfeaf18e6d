"""Checking the tree's complements against the lexicon, for parsers confuse their functions.

It is done twice: by what any sense of the verb takes, then by what the chosen one does.
"""

from functools import cache

import numpy as np

from treille.annotation.readings import NO_SENSE
from treille.annotation.verbs import Verbs
from treille.corpus.arguments import (
    CLAUSES,
    FIRST_PREPOSITION,
    SHAPE,
    SHAPES,
    Arguments,
    Predications,
)
from treille.corpus.grammar import PLACES
from treille.methods.sense_choice.chooser import Chooser
from treille.methods.sense_choice.cues import KIND

SUBJ, OBJ, ATB, A, DE = (SHAPE[name] for name in ("subj", "obj", "atb", "à", "de"))
CLAUSAL = np.isin(SHAPES, CLAUSES)  # by shape, like the next two
_PLACES = np.isin(SHAPES, (*PLACES, "en", "où", "de", "par", "depuis"))
_GOALS = np.isin(
    SHAPES, ("dans", "sur", "vers", "chez", "sous")
)  # a sense that has one takes places
_INTRANSITIVE_DE = len(SHAPES)  # a last column: some sense takes de, and no object
PEOPLE = np.isin(range(len(KIND)), [KIND[name] for name in ("human", "group", "name", "pronoun")])


class Valency:
    def __init__(self, chooser: Chooser) -> None:
        self._chooser = chooser
        # A last row stands for NO_SENSE, of which nothing is known.
        self.takes = np.vstack([chooser.takes > 0, np.zeros(len(SHAPES), bool)])
        self.pronominal = np.array([*chooser.pronominal, False], bool)
        self.human_object = np.array([*chooser.human_object, False], bool)
        self.speaks = self.takes[:, CLAUSAL].any(axis=1)
        self._locates = self.takes[:, _GOALS].any(axis=1)
        self._of_verb = cache(self._verb_takes)

    def _verb_takes(self, lemma: str) -> np.ndarray:
        """A verb whose frames are unknown may take anything."""
        senses = self._chooser.senses.get(lemma, [])
        takes = self.takes[senses]
        if not takes.any():
            return np.ones(len(SHAPES) + 1, bool)
        with_de = takes[:, DE] & ~takes[:, OBJ] & ~self.pronominal[senses]
        return np.append(takes.any(axis=0), with_de.any())

    def by_verb(self, predications: Predications, verbs: Verbs) -> Arguments:
        """What the verb never takes is an adjunct, or has another function."""
        tokens, clauses, arguments = predications.tokens, predications.clauses, verbs.arguments
        head, shape, word, adjunct = arguments
        lemmas, verb = np.unique(verbs.lemma.codes[head], return_inverse=True)
        known = [self._of_verb(verbs.lemma.names[lemma]) for lemma in lemmas.tolist()]
        takes = np.array(known, bool).reshape(-1, len(SHAPES) + 1)
        marker, own = clauses.marker[word], tokens.head[word] == head
        active = ~(predications.passive | predications.reflexive)[head] & own & (word > head)

        # "ajouter du sucre" has an object, and "saupoudrer de sucre" has none.
        partitive = tokens.spelling.among("du", "des")[marker]
        partitive |= tokens.spelling.among("la", "l'")[tokens.next[marker]]
        direct = (shape == DE) & partitive & active & ~takes[verb, _INTRANSITIVE_DE]
        direct &= takes[verb, OBJ] & ~arguments.having((shape == OBJ) | CLAUSAL[shape])
        bare = (shape == OBJ) & tokens.spelling.among("de", "d'")[tokens.previous[word]]
        bare &= ~tokens.has(tokens.plain.among("ne", "n'", "pas", "sans", "plus", "jamais"))[head]
        # The second object of "on l'appelle Paul" is an attribute.
        named = (shape == OBJ) & takes[verb, ATB] & (arguments.repeated() | ~takes[verb, OBJ])
        named &= word > head
        shape = np.select([direct, bare & active & takes[verb, DE], named], [OBJ, DE, ATB], shape)

        taken = takes[verb, shape] | (CLAUSAL[shape] & takes[:, :-1][:, CLAUSAL].any(axis=1)[verb])
        taken |= _PLACES[shape] & takes[:, :-1][:, _GOALS].any(axis=1)[verb]
        taken |= (shape == A) & clauses.pronoun[word]  # any verb may have a dative
        doubted = ~taken & ((shape >= FIRST_PREPOSITION) | (shape == ATB) | CLAUSAL[shape])
        doubted &= ~(CLAUSAL[shape] & (marker != tokens.nobody) & (shape != SHAPE["que"]))
        adjunct = adjunct | (shape == SHAPE["en"]) | tokens.plain.among("y", "où")[word]
        found = Arguments(head, shape, word, (adjunct & ~direct) | doubted)
        return found.where(~doubted | (shape >= FIRST_PREPOSITION))

    def by_sense(
        self, predications: Predications, arguments: Arguments, senses: np.ndarray
    ) -> Arguments:
        """`senses` has that of each argument's predicate. An adjunct stays if it calls for it."""
        head, shape, word, adjunct = arguments
        takes, known = self.takes, senses != NO_SENSE
        # Only the verb tells the object of "il me suit" from the dative of "il me parle".
        tokens = predications.tokens
        clitic = tokens.plain.among("me", "te", "nous", "vous")[word] & known & (word < head)
        clitic &= (predications.clauses.marker[word] == tokens.nobody) & (tokens.head[word] == head)
        clitic &= ~tokens.relation.among("nsubj")[word] & ~predications.passive[head]
        direct = clitic & (shape == A) & takes[senses, OBJ] & ~takes[senses, A]
        direct &= ~arguments.having(shape == OBJ)
        dative = clitic & (shape == OBJ) & takes[senses, A]
        told = arguments.having((shape == SHAPE["que"]) | (shape == SHAPE["de inf"]))
        dative &= ~takes[senses, OBJ] | told | (self.speaks[senses] & ~self.human_object[senses])
        shape = np.select([direct, dative], [OBJ, A], shape)
        somewhere = (shape == SHAPE["où"]) | tokens.plain.among("y")[word]
        called = takes[senses, shape] | (somewhere & self._locates[senses])
        wanted = ~adjunct | (called & ~arguments.repeated())
        wanted &= ~(
            known & (shape == ATB) & tokens.relation.among("obj")[word] & ~takes[senses, ATB]
        )
        unmarked = CLAUSAL[shape] & (predications.clauses.marker[word] == tokens.nobody)
        wanted &= ~(known & unmarked & (word > head) & ~self.speaks[senses])
        return Arguments(head, shape, word, adjunct).where(wanted)
