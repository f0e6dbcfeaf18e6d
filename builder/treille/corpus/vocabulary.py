"""Numbering the words of a block. A word is a lemma, or a possible compound, with its kind."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from treille.corpus.clauses import Clauses
from treille.corpus.lexicon import POS, Lexicon, compound_key

# A word's first letter gives its kind: a part of speech, or one of these.
PRONOMINAL_VERB, CANDIDATE, MARKER = "p", "c", "-"


class Vocabulary:
    """Each token's word, or 0. Whether a candidate is a compound is settled on the whole corpus."""

    def __init__(self, clauses: Clauses, lexicon: Lexicon) -> None:
        tokens = clauses.tokens
        self.numbers = {"": 0}
        self.simple = np.zeros(len(tokens.index), np.intp)
        counted = ~clauses.locutions.inside & ~tokens.lemma.among("")
        kinds = {pos: tokens.tag.among(tag) for tag, pos in POS.items()}
        for kind, members in (kinds | {PRONOMINAL_VERB: clauses.pronominal}).items():
            found = np.flatnonzero(members & counted)
            self.simple[found] = self.name(
                tokens.lemma.codes[found], (kind + "{}").format, tokens.lemma.names
            )
        self.noun = kinds["n"] & counted
        self.longest = self.simple.copy()  # "boîte à outils", where `simple` has "boîte"
        self.modifier = np.zeros(len(tokens.index), bool)  # the "outils" of that
        self._find_compounds(clauses, lexicon)

    def number(self, word: str) -> int:
        return self.numbers.setdefault(word, len(self.numbers))

    def name(self, codes: np.ndarray, word: Callable[[str], str], names: list[str]) -> np.ndarray:
        """The word of each code, made from its name once for all its occurrences."""
        index, distinct = pd.factorize(codes)
        numbers = [self.number(word(names[code])) for code in distinct.tolist()]
        return np.array(numbers, np.intp)[index]

    def _find_compounds(self, clauses: Clauses, lexicon: Lexicon) -> None:
        tokens = clauses.tokens
        nouns = np.flatnonzero(self.noun)
        second = tokens.next[nouns]
        third = tokens.next[second]
        bare = tokens.spelling.among("à", "de", "d'", "en")[second] & self.noun[third]
        purpose = tokens.spelling.among("à")[second] & clauses.infinitive[third]  # fer à repasser
        hyphen = tokens.spelling.among("-")[second] & tokens.glued[nouns] & tokens.glued[second]
        linked = bare | purpose | (hyphen & self.noun[third])
        apposed = self.noun[second] & (tokens.head[second] == nouns)  # sac poubelle
        # These are too common to be candidates unless listed: "poids lourd", "permis de conduire".
        adjective = tokens.tag.among("ADJ")[second]
        infinitive = tokens.spelling.among("de", "d'")[second] & clauses.infinitive[third]
        nobody = np.full(len(nouns), tokens.nobody)
        for kept, link, last, listed in (
            (linked, second, third, None),
            (apposed, nobody, second, None),
            (infinitive, second, third, lexicon.compounds),
            (adjective, nobody, second, lexicon.compounds),
        ):
            self._join(clauses, nouns[kept], link[kept], last[kept], listed)

    def _join(
        self,
        clauses: Clauses,
        nouns: np.ndarray,
        links: np.ndarray,
        lasts: np.ndarray,
        listed: frozenset[str] | None,
    ) -> None:
        """Name each candidate by its head, a tab and the rest: "boîte\\t à outils"."""
        lemma, spelling = clauses.tokens.lemma, clauses.tokens.spelling
        shape = len(lemma.names), len(spelling.names), len(spelling.names)
        codes = lemma.codes[nouns], spelling.codes[links], spelling.codes[lasts]
        index, distinct = pd.factorize(np.ravel_multi_index(codes, shape))
        joints = {"": " ", "-": "-", "d'": " d'"}
        words = []
        for noun, link, last in np.column_stack(np.unravel_index(distinct, shape)).tolist():
            head, joint = lemma.names[noun], spelling.names[link]
            rest = (joints.get(joint) or f" {joint} ") + spelling.names[last]
            possible = listed is None or compound_key(head + rest) in listed
            words.append(self.number(f"{CANDIDATE}{head}\t{rest}") if possible else 0)
        word = np.array(words, np.intp)[index]
        self.longest[nouns[word > 0]] = word[word > 0]
        self.modifier[lasts[word > 0]] = True
