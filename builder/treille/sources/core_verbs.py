"""The verbs of `core`: a row for each sense, with its entries, class, synsets and event nouns."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from treille.core.spelling import normalize
from treille.core.tabular import Row, read_table
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.core import SOURCE, synsets_in, tables_of
from treille.sources.own_lexicon import read_frame, read_verb
from treille.sources.valency import Entry, Realisation

_OPTIONAL = ("definition", "class", "synsets", "nouns", "entries", "frames", "example")
_COLUMNS = {"lemma": "verb", "verbe": "verb", "synset": "synsets", "noun": "nouns"}
_COLUMNS |= {"entry": "entries", "frame": "frames", "exemple": "example", "classes": "class"}


class CoreSense(NamedTuple):
    file: Path
    line: int
    lemma: str
    pronominal: bool
    label: str
    definition: str
    vn_class: str
    synsets: list[str]
    nouns: list[str]
    entries: list[str]  # "dicovalence:70", in lower case
    frames: tuple[Realisation, ...]
    example: str

    @property
    def key(self) -> str:
        """What names the row, and the entry that its frames make."""
        return f"{'se ' if self.pronominal else ''}{self.lemma}:{self.label}"

    def entry(self) -> Entry:
        return Entry(SOURCE, self.key, self.lemma, self.pronominal, self.frames, self.example)


def read_senses(path: Path, tally: Tally) -> list[CoreSense]:
    """The senses of every table of verbs, in their order."""
    senses = []
    for file in tables_of(path, "verbs"):
        rows = read_table(
            file,
            ("verb", "label"),
            _OPTIONAL,
            _COLUMNS,
            switch="verb",
            unread=("note",),
            warn=tally.warn,
        )
        for row in rows:
            try:
                senses.append(_sense(file, row))
            except ValueError as error:
                raise InputError(file, str(error), row.line) from error
    _refuse_repeats(senses)
    return senses


def _sense(file: Path, row: Row) -> CoreSense:
    cells = row.cells
    lemma, pronominal = read_verb(cells["verb"])
    if not (label := normalize(cells["label"])):
        raise ValueError("this sense has no label. Give it a few English words.")
    classes = _names(cells["class"], "class:")
    if len(classes) > 1:
        raise ValueError(f"'{cells['class']}' is not one class. Give each sense a row of its own.")
    frames = (read_frame(text, pronominal) for text in cells["frames"].split(";") if text.strip())
    return CoreSense(
        file,
        row.line,
        lemma,
        pronominal,
        label,
        " ".join(cells["definition"].split()),
        "".join(classes),
        list(dict.fromkeys(synsets_in(file, row, "synsets"))),
        _distinct(normalize(noun) for noun in re.split("[,;\n]", cells["nouns"])),
        _names(cells["entries"], "entry:"),
        tuple(dict.fromkeys(frames)),
        " ".join(cells["example"].split()),
    )


def _names(cell: str, prefix: str) -> list[str]:
    return _distinct(name.removeprefix(prefix) for name in re.split(r"[\s,;]+", cell.lower()))


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


def _refuse_repeats(senses: list[CoreSense]) -> None:
    first: dict[tuple[str, str], CoreSense] = {}
    for sense in senses:
        for kind, name in [
            ("sense", sense.key.lower()),
            *(("entry", entry) for entry in sense.entries),
        ]:
            if (other := first.setdefault((kind, name), sense)) is not sense:
                place = f"line {other.line} of {other.file.name}"
                problem = f"the {kind} '{name}' is also on {place}. Keep it on one row."
                raise InputError(sense.file, problem, sense.line)
