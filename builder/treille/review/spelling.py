"""Matching the words of a decision to those of the graph, so that a slip makes no twin node."""

import unicodedata

from treille.core.ids import node_id, split_id
from treille.core.spelling import fold
from treille.errors import TreilleError
from treille.graph.links import Key
from treille.review.keys import words_of
from treille.review.lookups import Lookups


class KnownWords:
    """The words of a build, less those that are only doubted, and the words added since."""

    def __init__(self, index: Lookups, added: dict[str, list[str]] | None = None) -> None:
        self.index = index
        self.added = dict(added or {})  # ids, by search key

    def add(self, key: Key) -> None:
        for word in words_of(key):
            search_key = fold(split_id(word)[1])
            if word not in (ids := self.added.get(search_key, [])):
                self.added[search_key] = [*ids, word]

    def spelt(self, key: Key, literal: bool = False) -> Key:
        """The key with its words as the graph spells them: *Donner* and *ceder* are known verbs.

        A word with accents of its own (*cèder*) is an error that offers the known one. A `literal`
        key is trusted on those, and on the case of a noun: *Pierre* is not *pierre*.
        """
        if self.index.link(key):
            return key
        words = {word: self._known(word, literal) for word in words_of(key)}
        return key._replace(from_id=words[key.from_id], to_id=words.get(key.to_id, key.to_id))

    def _known(self, word: str, literal: bool) -> str:
        label, typed = split_id(word)
        if self.index.knows(word):
            return word
        added = [other for other in self.added.get(fold(typed), ()) if split_id(other)[0] == label]
        alike = sorted({*self.index.alike(word), *added})
        if word in alike:
            return word
        case = str if literal and label == "Noun" else str.lower
        lemmas = [split_id(other)[1] for other in alike]
        meant = [lemma for lemma in lemmas if case(lemma) == case(typed)]
        meant = meant or [lemma for lemma in lemmas if _lacks_accents(case(typed), case(lemma))]
        if len(meant) == 1:
            return node_id(label, meant[0])
        if meant:
            raise TreilleError(f"'{typed}' could be {' or '.join(meant)}. Write the one you mean.")
        if lemmas and not literal:
            raise TreilleError(
                f"The graph has no '{typed}'. Did you mean {' or '.join(lemmas)}? If it is another "
                f"word, name it {word} in `treille review add`."
            )
        return word if literal or label == "Noun" else word.lower()


def _lacks_accents(typed: str, lemma: str) -> bool:
    """Whether a text that has the lemma's search key differs from it only by what it leaves out."""
    marks = iter(_decomposed(lemma))
    return all(mark in marks for mark in _decomposed(typed))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text).replace("œ", "oe").replace("æ", "ae")
