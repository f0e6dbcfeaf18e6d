"""Checking the tree's complements against the lexicon, for parsers confuse their functions.

It is done twice: by what any sense of the verb takes, then by what the chosen one does.
"""

from functools import cache

import numpy as np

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

SUBJ, OBJ, ATB, QUE, A, DE = (SHAPE[name] for name in ("subj", "obj", "atb", "que", "à", "de"))
CLAUSAL = np.isin(SHAPES, CLAUSES)  # by shape, like the next two
_PLACES = np.isin(SHAPES, (*PLACES, "en", "où", "de", "par", "depuis"))
_GOALS = np.isin(SHAPES, ("dans", "sur", "vers", "chez", "sous"))  # signs that it takes any place
_DE_ALONE = len(SHAPES)  # a verb's last column: some sense takes de, and no object
_NEGATIONS = ("ne", "n'", "pas", "sans", "plus", "jamais")


class Valency:
    """Its arrays go by sense. A last row stands for NO_SENSE, of which nothing is known."""

    def __init__(self, chooser: Chooser) -> None:
        self._senses = chooser.senses
        self._takes = np.vstack([chooser.takes > 0, np.zeros(len(SHAPES), bool)])
        self.pronominal, self.human_object, self._dative_alone = (
            np.array([*column, False], bool)
            for column in (chooser.pronominal, chooser.human_object, chooser.dative_alone)
        )
        self.speaks = self._takes @ CLAUSAL
        self._locates = self._takes @ _GOALS
        self._of_verb = cache(self._verb_takes)

    def _verb_takes(self, lemma: str) -> np.ndarray:
        """One kind of clause stands for all, as does a place. An unknown verb takes anything."""
        senses = self._senses.get(lemma, [])
        takes = self._takes[senses]
        if not takes.any():
            return np.ones(len(SHAPES) + 1, bool)
        shapes = takes.any(axis=0) | (CLAUSAL & self.speaks[senses].any())
        with_de = takes[:, DE] & ~takes[:, OBJ] & ~self.pronominal[senses]
        return np.append(shapes | (_PLACES & self._locates[senses].any()), with_de.any())

    def by_verb(self, predications: Predications, verbs: Verbs) -> Arguments:
        """What the verb never takes has another function, is an adjunct, or is not its own."""
        tokens, clauses = predications.tokens, predications.clauses
        head, _, word, adjunct = verbs.arguments
        lemmas, verb = np.unique(verbs.lemma.codes[head], return_inverse=True)
        known = [self._of_verb(verbs.lemma.names[lemma]) for lemma in lemmas.tolist()]
        takes = np.array(known, bool).reshape(-1, len(SHAPES) + 1)[verb]
        shape = _objects_told_apart(predications, verbs.arguments, takes)
        taken = takes[np.arange(len(shape)), shape]
        taken |= (shape == A) & clauses.pronoun[word]  # any verb may have a dative
        taken |= CLAUSAL[shape] & (shape != QUE) & (clauses.marker[word] != tokens.nobody)
        # Parsers call many a circumstance in en, y or où an argument.
        adjunct = adjunct | ~taken | (shape == SHAPE["en"]) | tokens.plain.among("y", "où")[word]
        found = Arguments(head, shape, word, adjunct & (shape >= FIRST_PREPOSITION))
        return found.where(taken | ~((shape == ATB) | CLAUSAL[shape]))

    def by_sense(
        self, predications: Predications, arguments: Arguments, senses: np.ndarray
    ) -> Arguments:
        """`senses` has that of each argument's predicate. An adjunct stays if it calls for it."""
        tokens, clauses, takes = predications.tokens, predications.clauses, self._takes[senses]
        head, _, word, adjunct = arguments
        shape = self._clitics_told_apart(predications, arguments, senses)
        somewhere = (shape == SHAPE["où"]) | tokens.plain.among("y")[word]
        called = takes[np.arange(len(shape)), shape] | (somewhere & self._locates[senses])
        wanted = ~adjunct | (called & ~arguments.repeated())

        known, speaks = takes.any(axis=1) & predications.verb[head], self.speaks[senses]
        direct = known & tokens.relation.among("obj")[word]
        wanted &= ~(direct & (shape == ATB) & ~called)
        unmarked = CLAUSAL[shape] & (clauses.marker[word] == tokens.nobody) & (word > head)
        wanted &= ~(known & unmarked & ~speaks)
        # An intransitive verb has no object, but its subject may follow it.
        stray = direct & (shape == OBJ) & ~(called | takes[:, ATB] | speaks)
        wanted &= ~(stray & arguments.having(shape == SUBJ))
        inverted = stray & takes[:, SUBJ] & ~(clauses.nonfinite | clauses.causative)[head]
        named = direct & (shape == OBJ) & takes[:, ATB] & ~called
        shape = np.select([inverted, named], [SUBJ, ATB], shape)
        return arguments._replace(shape=shape).where(wanted)

    def _clitics_told_apart(
        self, predications: Predications, arguments: Arguments, senses: np.ndarray
    ) -> np.ndarray:
        """Only the sense tells the object of "il me suit" from the dative of "il me parle"."""
        tokens, (head, shape, word, _) = predications.tokens, arguments
        clitic = tokens.plain.among("me", "te", "nous", "vous") & ~tokens.relation.among("nsubj")
        clitic &= predications.clauses.marker == tokens.nobody
        clitic = clitic[word] & (word < head) & (tokens.head[word] == head)
        clitic &= ~predications.passive[head]
        has_object, has_dative = self._takes[senses, OBJ], self._takes[senses, A]
        direct = clitic & (shape == A) & has_object & ~self._dative_alone[senses]
        direct &= ~arguments.having((shape == OBJ) | (CLAUSAL[shape] & has_dative))
        told = arguments.having((shape == QUE) | (shape == SHAPE["de inf"]))
        told |= self.speaks[senses] & ~self.human_object[senses]
        dative = clitic & (shape == OBJ) & has_dative & (told | ~has_object)
        return np.select([direct, dative], [OBJ, A], shape)


def _objects_told_apart(
    predications: Predications, arguments: Arguments, takes: np.ndarray
) -> np.ndarray:
    """An object is in "ajouter du sel", none in "saupoudrer de sel", one in "le nommer chef"."""
    tokens, (head, shape, word, _) = predications.tokens, arguments
    marker = predications.clauses.marker[word]
    active = ~(predications.passive | predications.reflexive)[head]
    active &= (tokens.head[word] == head) & (word > head)
    partitive = tokens.spelling.among("du", "des")[marker]
    partitive |= tokens.spelling.among("la", "l'")[tokens.next[marker]]
    direct = (shape == DE) & partitive & active & takes[:, OBJ] & ~takes[:, _DE_ALONE]
    direct &= ~arguments.having((shape == OBJ) | CLAUSAL[shape])
    oblique = (shape == OBJ) & tokens.spelling.among("de", "d'")[tokens.previous[word]]
    oblique &= active & takes[:, DE] & ~tokens.has(tokens.plain.among(*_NEGATIONS))[head]
    named = (shape == OBJ) & takes[:, ATB] & (arguments.repeated() | ~takes[:, OBJ]) & (word > head)
    return np.select([direct, oblique, named], [OBJ, DE, ATB], shape)
