"""Finding fixed sequences: "par exemple" holds no noun, and "à l'aide de" is one preposition."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from treille.corpus.grammar import PREPOSITIONS, SLOT
from treille.corpus.lexicon import Lexicon, plain_form
from treille.corpus.tokens import Tokens

_TOKEN = re.compile(r"[^ ']+'?")
# A treebank writes "au" as two words, and spaCy as one.
_SPLIT = {"au": ("à", "le"), "aux": ("à", "les"), "du": ("de", "le"), "des": ("de", "les")}
_WIDTH = 1 << 32  # over any number of distinct forms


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


def _matches(tokens: Tokens, lexicon: Lexicon) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Walk a trie of locutions from every token at once. Yields lengths, starts and slots."""
    edges, slots = _trie(lexicon)
    numbers = tokens.plain.numbers
    steps = sorted(
        (node * _WIDTH + numbers[form], child)
        for (node, form), child in edges.items()
        if form in numbers
    )
    keys, children = np.array([*steps, (np.iinfo(np.int64).max, 0)]).T
    node = tokens.plain.translate({form: child for (n, form), child in edges.items() if n == 0})
    starts = np.flatnonzero(node)
    node, at, length = node[starts], starts, 1
    while len(starts):
        at, length = tokens.next[at], length + 1
        key = node * _WIDTH + tokens.plain.codes[at]
        step = np.searchsorted(keys, key)
        alive = keys[step] == key
        starts, at, node = starts[alive], at[alive], children[step[alive]]
        ended = slots[node] >= 0
        yield length, starts[ended], slots[node[ended]]


@lru_cache(maxsize=1)
def _trie(lexicon: Lexicon) -> tuple[dict[tuple[int, str], int], np.ndarray]:
    """The trie's edges, and for each node the slot of the locution that ends there, or -1."""
    edges: dict[tuple[int, str], int] = {}
    ends: dict[int, int] = {}
    for locution in (*lexicon.locutions, *PREPOSITIONS):
        *words, last = _TOKEN.findall(locution.lower())
        spellings = [[(plain_form(w),), *([_SPLIT[w]] if w in _SPLIT else [])] for w in words]
        for parts in product(*spellings, [(plain_form(last),)]):
            node = 0
            for form in (form for part in parts for form in part):
                node = edges.setdefault((node, form), len(edges) + 1)
            ends[node] = SLOT[locution] if locution in PREPOSITIONS else 0
    return edges, np.array([ends.get(node, -1) for node in range(len(edges) + 1)])
