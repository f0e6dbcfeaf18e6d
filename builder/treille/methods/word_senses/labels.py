"""Model-labelled tables whose rows name a `word`, with its clitic, and a `synset`."""

import zlib
from pathlib import Path

import pandas as pd

from treille.core.spelling import split_pronominal
from treille.knowledge.french import WORD, as_words
from treille.learning.labels import read_labels

DATA = Path(__file__).parent / "data"
PAIR = [*WORD, "synset"]


def read_senses(path: Path) -> pd.DataFrame:
    """The table, with the columns of PAIR in place of `word`."""
    labels = read_labels(path)
    words, pos = labels.pop("word"), labels["synset"].str[-1]
    lemmas = pd.Series([split_pronominal(word)[0] for word in words.tolist()], dtype="str")
    lemmas = lemmas.where(pos == "v", words)
    return as_words(lemmas, pos, lemmas != words).join(labels)


def definition_key(definitions: pd.Series) -> pd.Series:
    """A digest that names each definition in the labels, which do not copy WikDict's text."""
    keys = [f"{zlib.crc32(text.encode()):08x}" for text in definitions.tolist()]
    return pd.Series(keys, definitions.index, dtype="str")
