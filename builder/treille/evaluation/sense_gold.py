"""The user's own judgements of senses."""

from contextlib import suppress
from pathlib import Path

import pandas as pd

from treille.core.spelling import fold, normalize, split_pronominal
from treille.core.stage import Inputs
from treille.core.tabular import NoHeader, read_table
from treille.core.tally import Tally
from treille.errors import InputError
from treille.methods.word_senses.labels import PAIR
from treille.sources.khodak import COLUMNS, read_judgements
from treille.sources.wordnet import POS

ANSWERS = dict.fromkeys(("1", "yes", "true", "oui", "vrai"), True)
ANSWERS |= dict.fromkeys(("0", "no", "false", "non", "faux"), False)


def own_judgements(path: Path | None, inputs: Inputs) -> pd.DataFrame | None:
    """Those of a file, or of a folder, which may hold gold for the other evaluations only."""
    if path and path.is_dir():
        for file in sorted(path.glob("*senses*.[tc]sv")):
            with suppress(NoHeader):  # verb-senses.tsv labels text, not pairs
                return read_table_of_judgements(file)
        path = next(path.glob("fr_matches.txt"), None)
    if path and path.name.endswith("matches.txt"):
        return read_judgements(path, inputs["english_senses"], Tally())
    return read_table_of_judgements(path) if path else None


def read_table_of_judgements(path: Path) -> pd.DataFrame:
    """Rows of `word` (*se laver*), `synset` and `right` (1 or 0), in the shape of `khodak`."""
    labels = []
    for line, cells in read_table(path, ["word", "synset", "right"], aliases={"lemma": "word"}):
        offset, _, letter = cells["synset"].lower().rpartition("-")
        right = ANSWERS.get(fold(cells["right"]).removesuffix(".0"))
        if right is None or letter not in POS or not offset[-8:].isdigit() or not cells["word"]:
            problem = "expected a word, a synset such as 00001740-v, and 1 or 0. Mend the row."
            raise InputError(path, problem, line)
        pos, word = POS[letter], normalize(cells["word"])
        lemma, pronominal = split_pronominal(word) if pos == "v" else (word, False)
        labels.append((lemma, pos, pronominal, f"{offset[-8:]}-{pos}", right))
    if not labels:
        raise InputError(
            path, "there is no judgement under the header. Add rows, or check the file."
        )
    return pd.DataFrame(labels, columns=list(COLUMNS)).astype(COLUMNS).drop_duplicates(PAIR)
