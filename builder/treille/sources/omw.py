"""The wordnets of other languages, as tab files of the Open Multilingual Wordnet."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.files import find, read_text
from treille.core.spelling import foreign_key
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.literals import GAPS
from treille.sources.wordnet import POS, keep_known

SOURCE = "omw-others"
COLUMNS = ["synset", "language", "word"]

_LANGUAGE = re.compile(r"-([a-z]{3})\.tab")
_ROW = r"^(?P<offset>\d{8})-(?P<letter>[nvars])\t(?:\w+:)?lemma\t(?P<word>[^\t]+)"


def read(inputs: Inputs, tally: Tally) -> Tables:
    """`foreign_senses`: the words of each synset. Two wordnets of one language are merged."""
    path = inputs.source(SOURCE)
    parts = [pd.DataFrame(columns=COLUMNS, dtype="str")]
    for file in find(path, "*.tab", "*.tab.gz") if path else ():
        if not (named := _LANGUAGE.search(file.name)):
            raise InputError(file, "its name must end in its language: wn-data-ita.tab. Rename it.")
        lines = pc.split_pattern(pa.array([read_text(file).strip()]), "\n").flatten()
        rows = pa.table(pc.extract_regex(lines, _ROW).drop_null()).to_pandas()
        if rows.empty:
            raise InputError(file, "no row looks like 00001740-v, ita:lemma, respirare. Check it.")
        tally.set_aside(SOURCE, "headers, definitions and examples", len(lines) - len(rows))
        synsets = rows["offset"] + "-" + rows["letter"].map(POS).astype("str")
        parts.append(rows.assign(synset=synsets, language=named[1])[COLUMNS])
    senses = pd.concat(parts, ignore_index=True)
    gaps = senses["word"].str.strip().str.upper().isin(GAPS)
    tally.set_aside(SOURCE, "lexical gaps", gaps.sum())
    synsets = pd.Index(inputs.table("synsets", ["id"])["id"])
    senses = keep_known(senses[~gaps], synsets, ["synset"], SOURCE, tally)
    senses = senses.assign(key=foreign_key(senses["word"]))
    senses = senses.drop_duplicates(["synset", "language", "key"])
    tally.count(SOURCE, "senses", len(senses))
    return {"foreign_senses": senses}
