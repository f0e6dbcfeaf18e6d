"""`core`: the senses of the commonest words, in tables that a linguist can edit.

The packaged tables are model-labelled. Their headers describe the columns.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pandas as pd

from treille.core.files import find
from treille.core.spelling import normalize
from treille.core.stage import Inputs, Tables
from treille.core.tabular import NoHeader, Row, read_table
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.wordnet import POS, keep_known

SOURCE = "core"
SYNSETS = {"lemma": "str", "pos": "str", "pronominal": bool, "synset": "str", "rank": int}
SYNSETS |= {"definition": "str"}  # in French, of the commonest sense only
DENIED = 0  # the rank of a synset that is no sense of the word

# What tells a table's kind.
_HEADERS = {"words": ("word", "synsets"), "verbs": ("label",), "glosses": ("gloss",)}
_SYNSET = re.compile(rf"(\d{{8}})-([{''.join(POS)}])")


def read(inputs: Inputs, tally: Tally) -> Tables:
    """`core_synsets`: a word's synsets by `rank`, 1 for the commonest, and those DENIED to it."""
    path = inputs.source(SOURCE)
    rows = [row for file in (tables_of(path, "words") if path else ()) for row in _words(file)]
    synsets = pd.DataFrame(rows, columns=list(SYNSETS)).astype(SYNSETS)
    known = pd.Index(inputs.table("synsets", ["id"])["id"])
    synsets = keep_known(synsets, known, ["synset"], SOURCE, tally)
    repeated = synsets.duplicated(["lemma", "pronominal", "synset"])
    tally.set_aside(SOURCE, "repeated synsets", repeated.sum(), synsets["lemma"][repeated])
    tally.count(SOURCE, "senses of nouns and adjectives", (synsets["rank"] != DENIED).sum())
    return {"core_synsets": synsets[~repeated]}


def tables_of(path: Path, kind: str) -> list[Path]:
    """Core's tables of `words`, `verbs` or `glosses`. A folder may hold any number of each."""
    return [file for file in find(path, "*.[tcTC][sS][vV]", "*.txt") if _kind(file) == kind]


def _kind(file: Path) -> str:
    for kind, columns in _HEADERS.items():
        with suppress(NoHeader):
            next(read_table(file, columns), None)
            return kind
    raise NoHeader(
        file,
        "no header names the columns verb and label, verb and gloss, or word and synsets. Add "
        "one, and save the table as UTF-8 TSV or CSV.",
        1,
    )


def _words(file: Path) -> Iterator[tuple[str, str, bool, str, int, str]]:
    for row in read_table(file, ("word", "synsets"), ("not", "definition"), unread=("note",)):
        if not (lemma := normalize(row.cells["word"])):
            raise InputError(file, "this row has no word. Give it one.", row.line)
        for rank, synset in enumerate(synsets_in(file, row, "synsets"), 1):
            yield (
                lemma,
                synset[-1],
                False,
                synset,
                rank,
                row.cells["definition"] if rank == 1 else "",
            )
        for synset in synsets_in(file, row, "not"):
            yield lemma, synset[-1], False, synset, DENIED, ""


def synsets_in(file: Path, row: Row, column: str) -> list[str]:
    """The synsets of a cell, in their order."""
    synsets = []
    for name in re.findall(r"[^\s,;]+", row.cells[column].lower()):
        if not (found := _SYNSET.fullmatch(name)):
            raise InputError(file, f"'{name}' is no synset. Write it like 02084071-n.", row.line)
        synsets.append(f"{found[1]}-{POS[found[2]]}")
    return synsets
