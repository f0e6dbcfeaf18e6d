"""English texts as bags of stems, so that a dictionary's gloss can meet WordNet's."""

import re
import zlib
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.matrices import Matrix, binary, matrix

WIDTH = 2**20  # stems are hashed, so that bags made apart share their columns
STEM = 7  # letters
_ENDING = re.compile(
    r"(?<=...)(?:ation|ition|ion|ment|ness|ity|ance|ence|ing|ically|ical|ic|ally|ily|ly|ous|ive|al"
    r"|ied|ie|ed|er|ate|e|y)?(?<!s)s?$|(?<=..ss)(?:es|ed|ing|ion)$"
)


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


def without(cells: Matrix, mask: Matrix) -> Matrix:
    """Each row, less what the same row of the mask holds."""
    return Matrix(cells - cells.multiply(binary(mask)))
