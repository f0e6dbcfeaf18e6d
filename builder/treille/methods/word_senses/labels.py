"""Tables of senses marked right or wrong."""

from pathlib import Path

import pandas as pd

from treille.core.spelling import fold, normalize, split_pronominal
from treille.core.tabular import read_table
from treille.errors import InputError
from treille.sources.khodak import COLUMNS
from treille.sources.wordnet import POS

ANSWERS = dict.fromkeys(("1", "yes", "true", "oui", "vrai"), True)
ANSWERS |= dict.fromkeys(("0", "no", "false", "non", "faux"), False)


def read_labels(path: Path) -> pd.DataFrame:
    """Rows of `word` (*se laver*), `synset` and `right` (1 or 0), in the shape of `khodak`.

    An optional column, `sample`, names the set that a row was drawn from.
    """
    labels = []
    for line, cells in read_table(path, ["word", "synset", "right"], ["sample"], {"lemma": "word"}):
        offset, _, letter = cells["synset"].lower().rpartition("-")
        right = ANSWERS.get(fold(cells["right"]).removesuffix(".0"))
        if right is None or letter not in POS or not offset[-8:].isdigit() or not cells["word"]:
            problem = "expected a word, a synset such as 00001740-v, and 1 or 0. Mend the row."
            raise InputError(path, problem, line)
        pos, word = POS[letter], normalize(cells["word"])
        lemma, pronominal = split_pronominal(word) if pos == "v" else (word, False)
        labels.append((lemma, pos, pronominal, f"{offset[-8:]}-{pos}", right, cells["sample"]))
    if not labels:
        raise InputError(
            path, "there is no judgement under the header. Add rows, or check the file."
        )
    return pd.DataFrame(labels, columns=[*COLUMNS, "sample"]).astype(COLUMNS | {"sample": "str"})
