"""What the repairs share."""

import numpy as np

from treille.corpus.tokens import Tokens

PERSONS = {"me": "je", "te": "tu", "nous": "nous", "vous": "vous"}  # each clitic's subject
DEPTH = 4  # how many nouns a word may climb past
CLITICS = ("ne", "n'", *PERSONS, "se", "le", "la", "les", "lui", "leur", "y", "en")


def relabel(tokens: Tokens, words: np.ndarray, label: str) -> None:
    tokens.label.codes[words] = tokens.label.numbers.number(label)
    tokens.relation.codes[words] = tokens.relation.numbers.number(label.partition(":")[0])


def retag(tokens: Tokens, words: np.ndarray, tag: str) -> None:
    tokens.tag.codes[words] = tokens.tag.numbers.number(tag)
