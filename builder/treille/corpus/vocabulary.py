"""Numbering the words of a block. A word is a lemma, or a possible compound, with its kind."""

import numpy as np

from treille.corpus.clauses import Clauses
from treille.corpus.grammar import QUANTIFIERS
from treille.corpus.lexicon import POS, Lexicon
from treille.corpus.readings import Numbering
from treille.corpus.tokens import Tokens

# A word's first letter gives its kind: a part of speech, or one of these.
PRONOMINAL_VERB, CANDIDATE, MARKER = "p", "c", "-"
_JOINTS = {"": " ", "-": "-", "d'": " d'", "de": " de ", "à": " à ", "en": " en "}


class Vocabulary:
    """Each token's word, or 0. Whether a candidate is a compound is settled on the whole corpus."""

    def __init__(self, clauses: Clauses, lexicon: Lexicon) -> None:
        tokens = clauses.tokens
        self.numbers = Numbering()
        self.simple = np.zeros(len(tokens.index), np.intp)
        names = tokens.lemma.names
        counted = ~clauses.locutions.inside & ~tokens.lemma.among("")
        kinds = {pos: tokens.tag.among(tag) for tag, pos in POS.items()}
        for kind, members in (kinds | {PRONOMINAL_VERB: clauses.pronominal}).items():
            found = np.flatnonzero(members & counted)
            lemmas, index = np.unique(tokens.lemma.codes[found], return_inverse=True)
            words = [kind + names[lemma] for lemma in lemmas.tolist()]
            self.simple[found] = self.numbers.encode(words)[index]
        self.noun = kinds["n"] & counted
        self.longest = self.simple.copy()  # "boîte à outils", where `simple` has "boîte"
        self.modifier = np.zeros(len(tokens.index), bool)  # the "outils" of that
        self._find_compounds(clauses, lexicon)

    def _find_compounds(self, clauses: Clauses, lexicon: Lexicon) -> None:
        tokens = clauses.tokens
        nouns = np.flatnonzero(self.noun & ~tokens.lemma.among(*QUANTIFIERS))
        second = tokens.next[nouns]
        third = tokens.next[second]
        bare = tokens.spelling.among("à", "de", "d'", "en")[second] & self.noun[third]
        purpose = tokens.spelling.among("à")[second] & clauses.infinitive[third]  # fer à repasser
        hyphen = tokens.spelling.among("-")[second] & tokens.glued[nouns] & tokens.glued[second]
        linked = bare | purpose | (hyphen & self.noun[third])
        apposed = self.noun[second] & (tokens.head[second] == nouns)  # sac poubelle
        # These are too common to be candidates unless listed: "poids lourd", "permis de conduire".
        heads, spelling = tokens.lemma.codes[nouns], tokens.spelling.codes
        adjective = tokens.tag.among("ADJ")[second]
        adjective[adjective] = lexicon.lists(heads[adjective], spelling[second[adjective]])
        infinitive = tokens.spelling.among("de", "d'")[second] & clauses.infinitive[third]
        linked[infinitive] |= lexicon.lists(heads[infinitive], spelling[third[infinitive]])
        found = linked | apposed | adjective
        links, lasts = np.where(linked, second, tokens.nobody), np.where(linked, third, second)
        self.modifier[lasts[found]] = True
        self.longest[nouns[found]] = self._candidates(
            tokens, heads[found], spelling[links[found]], spelling[lasts[found]]
        )

    def _candidates(
        self, tokens: Tokens, heads: np.ndarray, links: np.ndarray, lasts: np.ndarray
    ) -> np.ndarray:
        """Number each candidate, named by its head, a tab and the rest: "boîte\\t à outils"."""
        pairs = np.unique(heads << 32 | lasts, return_inverse=True)[1]
        _, instance, index = np.unique(pairs << 32 | links, return_index=True, return_inverse=True)
        lemmas, spellings = tokens.lemma.names, tokens.spelling.names
        names = [
            f"{CANDIDATE}{lemmas[head]}\t{_JOINTS[spellings[link]]}{spellings[last]}"
            for head, link, last in np.stack([heads, links, lasts], axis=1)[instance].tolist()
        ]
        return self.numbers.encode(names)[index]
