"""The verbs of `core`: a row for each sense, with its definition and its entries.

A table of `verbs` also gives the sense's class, synsets and event nouns. One of `glosses` leaves
those to be inferred, from the English verbs that translate the sense.
"""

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

_OPTIONAL = ("definition", "entries", "frames", "example")
_LINKS = ("class", "synsets", "nouns")
_ALIASES = {"lemma": "verb", "verbe": "verb", "entry": "entries", "frame": "frames"}
_ALIASES |= {"exemple": "example"}
_KINDS = {  # the column that names a sense, the optional ones, and their other names
    "verbs": (
        "label",
        (*_OPTIONAL, *_LINKS),
        _ALIASES | {"synset": "synsets", "noun": "nouns", "classes": "class"},
    ),
    "glosses": ("gloss", _OPTIONAL, _ALIASES),
}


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
    linked: bool  # whether the row gives the sense's links

    @property
    def key(self) -> str:
        """What names the row, and the entry that its frames make."""
        return f"{'se ' if self.pronominal else ''}{self.lemma}:{self.label}"

    def entry(self) -> Entry:
        return Entry(SOURCE, self.key, self.lemma, self.pronominal, self.frames, self.example)


def read_senses(path: Path, tally: Tally) -> list[CoreSense]:
    """The senses of every table of verbs, then of glosses, in their order."""
    senses = []
    for kind, (name, optional, aliases) in _KINDS.items():
        for file in tables_of(path, kind):
            for row in read_table(
                file,
                ("verb", name),
                optional,
                aliases,
                switch="verb",
                unread=("note",),
                warn=tally.warn,
            ):
                try:
                    senses.append(_sense(file, row, name))
                except ValueError as error:
                    raise InputError(file, str(error), row.line) from error
    _refuse_repeats(senses)
    return senses


def _sense(file: Path, row: Row, name: str) -> CoreSense:
    cells = dict.fromkeys(_LINKS, "") | row.cells
    lemma, pronominal = read_verb(cells["verb"])
    if not (label := normalize(cells[name])):
        raise ValueError(f"this sense has no {name}. Give it a few English words.")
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
        list(dict.fromkeys(synsets_in(file, Row(row.line, cells), "synsets"))),
        _distinct(normalize(noun) for noun in re.split("[,;\n]", cells["nouns"])),
        _names(cells["entries"], "entry:"),
        tuple(dict.fromkeys(frames)),
        " ".join(cells["example"].split()),
        name == "label",
    )


def _names(cell: str, prefix: str) -> list[str]:
    return _distinct(name.removeprefix(prefix) for name in re.split(r"[\s,;]+", cell.lower()))


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


def _refuse_repeats(senses: list[CoreSense]) -> None:
    first: dict[tuple[str, str], CoreSense] = {}
    verbs: dict[str, CoreSense] = {}
    for sense in senses:
        if (other := verbs.setdefault(sense.lemma, sense)).linked != sense.linked:
            place = f"line {other.line} of {other.file.name}"
            problem = f"'{sense.lemma}' has its links on {place}. Move all its senses there."
            raise InputError(sense.file, problem, sense.line)
        for kind, name in [
            ("sense", sense.key.lower()),
            *(("entry", entry) for entry in sense.entries),
        ]:
            if (other := first.setdefault((kind, name), sense)) is not sense:
                place = f"line {other.line} of {other.file.name}"
                problem = f"the {kind} '{name}' is also on {place}. Keep it on one row."
                raise InputError(sense.file, problem, sense.line)
