"""VerbAction: verbs and their morphologically related action nouns. For scoring only."""

from pathlib import Path

import pandas as pd

from treille.core.files import find, read_xml
from treille.core.spelling import normalize, split_pronominal
from treille.errors import InputError


def read_verbaction(path: Path) -> pd.DataFrame:
    """A row (`verb`, `noun`) for each <couple> of the XML file, or of the one in this folder."""
    pairs = []
    for file in find(path, "[Vv]erb[Aa]ction*.xml", "*.xml"):
        couples = list(read_xml(file).iter("couple"))
        if not couples:
            raise InputError(file, "no <couple> here. Give a file in VerbAction's format.")
        for couple in couples:
            verb, noun = (normalize(couple.findtext(f"{w}/lemma", "")) for w in ("verb", "noun"))
            if not (verb and noun):
                problem = "this <couple> lacks its verb or its noun. Add the <lemma>."
                raise InputError(file, problem, couple.sourceline)
            pairs.append((split_pronominal(verb)[0], noun))
    return pd.DataFrame(pairs, columns=["verb", "noun"], dtype="str")
