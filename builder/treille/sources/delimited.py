"""Published lexicons that have a fixed number of fields a line, no header and no quoting."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.files import read_text
from treille.core.spelling import normalize
from treille.core.tally import Tally
from treille.errors import InputError


def read_fields(
    files: Sequence[Path], columns: Sequence[str], separator: str, source: str, tally: Tally
) -> pd.DataFrame:
    """The trimmed fields of every line. A file made mostly of other lines is an error."""
    parts = [pd.DataFrame(columns=list(columns), dtype="str")]
    for file in files:
        lines = pc.split_pattern(pa.array([read_text(file)]), "\n").flatten()
        fields = pc.split_pattern(lines, separator)
        filled = pc.utf8_length(pc.utf8_trim(lines, f" {separator}")).to_numpy() > 0
        whole = filled & (pc.list_value_length(fields).to_numpy() == len(columns))
        faults = (filled & ~whole).nonzero()[0] + 1
        if len(faults) >= whole.sum():
            problem = f"expected {len(columns)} fields separated by {separator!r}."
            line = int(faults[0]) if len(faults) else 1
            raise InputError(file, f"{problem} Give a file in the format of {source}.", line)
        places = (f"{file.name}, line {line}" for line in faults)
        tally.set_aside(source, f"lines without {len(columns)} fields", len(faults), places)
        fields = fields.filter(whole)
        cells = [pc.utf8_trim_whitespace(pc.list_element(fields, i)) for i in range(len(columns))]
        parts.append(pa.table(cells, names=list(columns)).to_pandas())
    return pd.concat(parts, ignore_index=True).astype("str")


def normalized(words: pd.Series) -> pd.Series:
    """A column of words spelt as the graph does. Plain lower-case words, the bulk, already are."""
    odd = ~words.str.fullmatch("[a-zà-ÿ-]*") | words.str.contains("oe", regex=False)
    return words.mask(odd, words[odd].map(normalize))
