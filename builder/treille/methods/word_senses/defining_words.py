"""The French words that WikDict's definitions are written in."""

import pandas as pd

from treille.core.matrices import Matrix, binary, matrix, scaled
from treille.knowledge.french import French, as_words

COMMONEST = 0.01  # a word in a larger share of the definitions tells nothing
SHORTEST = 3  # letters


def defining_words(
    readings: pd.DataFrame, french: French, forms: pd.DataFrame
) -> dict[str, Matrix]:
    """Matrices of readings by French words.

    `defining` has each definition's telling words. `heads` has its genus or its synonyms: a word
    that opens a part of it counts half, and one that is a whole part counts one. In "Obtenir,
    remporter quelque chose", *obtenir* has 1 and *remporter* 0.5.
    """
    shape = (len(readings), french.size)
    defined = readings.loc[readings["definition"] != "", ["pos", "definition"]]
    parts = _split(defined.reset_index(names="reading"), "definition", "[,;:] | ou ", "part")
    tokens = _split(parts, "part", "[ '().]", "form")
    tokens["opens"] = ~tokens.index.duplicated()
    words = tokens[tokens["form"].str.len() >= SHORTEST].merge(forms, "inner", "form")
    every = binary(matrix(words["reading"], words["word"], shape))
    first = words.query("opens and pos_x == pos_y")
    whole = french.find(as_words(parts["part"], parts["pos"]))
    heads = matrix(first["reading"], first["word"], shape) + matrix(parts["reading"], whole, shape)
    return {
        "defining": scaled(every, columns=every.sum(axis=0) < max(COMMONEST * len(defined), 10)),
        "heads": heads / 2,
    }


def _split(rows: pd.DataFrame, column: str, separator: str, name: str) -> pd.DataFrame:
    """A row for each piece of a column, in lower case, under the number of the row it is from."""
    pieces = rows[column].str.lower().str.split(separator, regex=True)
    return rows.assign(**{name: pieces}).reset_index(drop=True).explode(name).astype({name: "str"})
