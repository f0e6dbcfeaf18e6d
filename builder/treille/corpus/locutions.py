"""Finding fixed sequences: "par exemple" holds no noun, and "à l'aide de" is one preposition."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from treille.corpus.grammar import PREPOSITIONS, SLOT
from treille.corpus.lexicon import Lexicon, plain_form
from treille.corpus.tokens import Tokens

_TOKEN = re.compile(r"[^ ']+'?")
# A treebank writes "au" as two words, and spaCy as one.
_SPLIT = {"au": ("à", "le"), "aux": ("à", "les"), "du": ("de", "le"), "des": ("de", "les")}


class Locutions:
    """The locutions of a block, and the prepositions that are left once they are known."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        fixed = tokens.relation.among("fixed")
        self.inside = fixed | tokens.has(fixed)
        self.head = tokens.head.copy()  # "à l'aide de" no longer stands between verb and noun
        self.label_of = tokens.index.copy()  # the token whose relation each one then bears
        self.reattached = np.zeros(len(tokens.index), bool)
        introduces = tokens.relation.among("case")
        case = tokens.child(introduces)
        simple = tokens.plain.translate({name: SLOT[name] for name in PREPOSITIONS})
        self.preposition = np.where(tokens.has(fixed), 0, simple)[case]  # a slot, or 0
        self.introduced = case != tokens.nobody
        for length, starts, slots in _matches(tokens, lexicon):
            for offset in range(length):
                self.inside[starts + offset] = True
            self._attach_complements(tokens, starts, starts + length - 1, slots)

    def _attach_complements(
        self, tokens: Tokens, firsts: np.ndarray, lasts: np.ndarray, slots: np.ndarray
    ) -> None:
        last_word = np.where(tokens.relation.among("fixed")[lasts], tokens.head[lasts], lasts)
        noun = tokens.head[last_word]
        found = tokens.tag.among("ADP", "DET")[lasts] & (noun > lasts) & (noun != tokens.nobody)
        noun, firsts, lasts = noun[found], firsts[found], lasts[found]
        self.preposition[noun], self.introduced[noun] = slots[found], True
        governor = tokens.head[noun]
        within = (governor >= firsts) & (governor <= lasts)
        self.head[noun[within]] = tokens.head[governor[within]]
        self.label_of[noun[within]] = governor[within]
        self.reattached[noun[within]] = True


class _Trie(NamedTuple):
    forms: dict[str, int]  # numbered from 1
    steps: np.ndarray  # from a node, by a form, to a node; 0 is both the root and a dead end
    slots: np.ndarray  # of the locution that ends at each node: 0 if it is no slot, -1 if none ends


def _matches(tokens: Tokens, lexicon: Lexicon) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Walk the trie from every token at once. Yields lengths, starts and slots."""
    trie = _trie(lexicon)
    form = tokens.plain.translate(trie.forms)
    starts = at = np.flatnonzero((trie.steps[0] > 0).take(form))
    node, length = trie.steps[0, form[starts]], 1
    while len(starts):
        at, length = tokens.next[at], length + 1
        node = trie.steps[node, form[at]]
        alive = np.flatnonzero(node)
        starts, at, node = starts[alive], at[alive], node[alive]
        ended = trie.slots[node] >= 0
        yield length, starts[ended], trie.slots[node[ended]]


@lru_cache(maxsize=1)
def _trie(lexicon: Lexicon) -> _Trie:
    forms: dict[str, int] = {}
    edges: dict[tuple[int, int], int] = {}
    ends: dict[int, int] = {}
    for locution in (*lexicon.locutions, *PREPOSITIONS):
        *words, last = _TOKEN.findall(locution.lower())
        spellings = [[(plain_form(w),), *([_SPLIT[w]] if w in _SPLIT else [])] for w in words]
        for parts in product(*spellings, [(plain_form(last),)]):
            node = 0
            for form in chain(*parts):
                edge = node, forms.setdefault(form, len(forms) + 1)
                node = edges.setdefault(edge, len(edges) + 1)
            ends[node] = SLOT[locution] if locution in PREPOSITIONS else 0
    steps = np.zeros((len(edges) + 1, len(forms) + 1), np.int32)
    steps[tuple(zip(*edges, strict=True))] = list(edges.values())
    return _Trie(forms, steps, np.array([ends.get(node, -1) for node in range(len(steps))]))
