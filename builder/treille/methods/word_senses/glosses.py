"""English texts as bags of stems, so that a dictionary's gloss can meet WordNet's."""

import re
import zlib
from collections.abc import Mapping
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.matrices import Matrix, binary, matrix, scaled, shares, strongest, unit, without
from treille.knowledge.english import ALIKE, DERIVED, UP, English

TOPICAL = ("DOMAIN_TOPIC", "DOMAIN_USAGE", "PART_OF", "MEMBER_HOLONYM", "ENTAILS", "CAUSES")
COMMONEST = 0.02  # a stem in a larger share of the glosses tells nothing
NEIGHBOUR_STEMS = 30  # kept in a synset's text
WIDTH = 2**20  # stems are hashed, so that bags made apart share their columns
STEM = 7  # letters
_ENDING = re.compile(
    r"(?<=...)(?:ation|ition|ion|ment|ness|ity|ance|ence|ing|ically|ical|ic|ally|ily|ly|ous|ive|al"
    r"|ied|ie|ed|er|ate|e|y)?(?<!s)s?$|(?<=..ss)(?:es|ed|ing|ion)$"
)


def gloss_matrices(english: English) -> dict[str, Matrix]:
    """What `Glosses` holds."""
    definitions, of_lemmas = bags(english.synsets["definition"]), bags(english.words["lemma"])
    share = (definitions.sum(axis=0) + 1) / max(english.size, 1000)
    rarity = np.where(share < COMMONEST, -np.log(share) / 10, 0)
    words = scaled(binary(english.members @ of_lemmas), columns=rarity)
    return {
        "lemma_stems": of_lemmas,
        "word_stems": words,
        "gloss_stems": without(scaled(definitions, columns=rarity), words),
    }


class Glosses:
    """Synsets by stems, each weighted by its inverse document frequency."""

    def __init__(self, english: English, indexed: Mapping[str, Matrix]) -> None:
        self._english = english
        self.of_lemmas = indexed["lemma_stems"]  # a row for each English word, unweighted
        self.words, self.definitions = indexed["word_stems"], indexed["gloss_stems"]

    @cached_property
    def neighbours(self) -> Matrix:
        """The words and definitions one link away, those of the hyponyms for less."""
        up = self._english.related(*UP)
        near = self._english.related(*UP, *ALIKE, *DERIVED, *TOPICAL)
        near = near + up @ up / 2 + shares(up.T.tocsr())
        return without(near @ (self.words + self.definitions / 2), self.words)

    @cached_property
    def texts(self) -> Matrix:
        """All the stems of each synset, as a unit vector."""
        return unit(self.words + self.definitions + strongest(self.neighbours, NEIGHBOUR_STEMS) / 2)


def bags(texts: pd.Series) -> Matrix:
    """A row for each text, with 1 for each of its stems."""
    text = pa.chunked_array(pa.array(texts, pa.large_string())).combine_chunks()
    tokens = pc.ascii_split_whitespace(
        pc.replace_substring_regex(pc.utf8_lower(text), "[[:punct:]]", " ")
    )
    distinct = tokens.flatten().dictionary_encode()
    stems = np.array([_column(token) for token in distinct.dictionary.to_pylist()], np.int64)
    rows = pc.list_parent_indices(tokens).to_numpy()
    return binary(matrix(rows, stems[distinct.indices.to_numpy()], (len(texts), WIDTH)))


@cache
def _column(token: str) -> int:
    return zlib.crc32(_ENDING.sub("", token, 1)[:STEM].encode()) % WIDTH if len(token) > 2 else -1
