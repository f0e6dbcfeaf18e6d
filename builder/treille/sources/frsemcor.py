"""FrSemCor: the nouns of the Sequoia treebank with their supersenses. For scoring only."""

import re
from pathlib import Path

import pandas as pd

from treille.core.files import find, read_text
from treille.core.spelling import normalize
from treille.errors import InputError

COLUMNS = 6
_PART_OF_EXPRESSION = re.compile(r"\d+(?::|$)")


def read_frsemcor(path: Path) -> pd.DataFrame:
    """A row (`lemma`, `supersense`) for each tagged common noun outside multiword expressions."""
    tokens = []
    for file in find(path, "*.frsemcor"):
        for number, line in enumerate(read_text(file).split("\n"), 1):
            if line.strip() and not line.startswith("#"):
                cells = line.strip().split("\t")
                if len(cells) != COLUMNS:
                    problem = f"{len(cells)} columns, not {COLUMNS}. Give a FrSemCor file."
                    raise InputError(file, problem, number)
                # The head of an expression may have a tag of its own, after a semicolon.
                tags = [t for t in cells[5].split(";") if not _PART_OF_EXPRESSION.match(t)]
                if cells[3] == "NC":
                    tokens += [(normalize(cells[2]), tag) for tag in tags if tag not in "*_"]
    return pd.DataFrame(tokens, columns=["lemma", "supersense"], dtype="str")
