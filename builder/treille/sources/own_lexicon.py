"""The user's own lexicon: a table with a verb and a frame on each row."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from treille.core.files import find
from treille.core.frames import CATEGORIES
from treille.core.spelling import fold, normalize, split_pronominal
from treille.core.tabular import Row, read_table
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.catalogue import OWN_LEXICON
from treille.sources.valency import REFLEXIVE, Entry, Realisation, Slot, expand, glosses, numbered

_COLUMNS = {"lemma": "verb", "verbe": "verb", "lemme": "verb", "pattern": "frame", "cadre": "frame"}
_COLUMNS |= {"exemple": "example", "sens": "sense", "entry": "sense", "translation": "english"}
_COLUMNS |= {"translations": "english", "traduction": "english", "anglais": "english"}
_OPTIONAL = ("sense", "example", "english")
_CLAUSES = ("VPinf", "Ssub")
# The categories that each function takes. The first is understood when none is given.
_TAKES = {
    "SUJ": ("NP", *_CLAUSES, "IL"),
    "DUMMY": ("REFL", "EN"),
    "OBJ": ("NP", *_CLAUSES),
    **dict.fromkeys(("AOBJ", "DEOBJ", "POBJ"), ("PP", *_CLAUSES)),
    "ATB": ("XP",),
}
_FUNCTIONS = {name.lower(): name for name in _TAKES}
_FUNCTIONS |= {"subj": "SUJ", "aobb": "AOBJ", "pobb": "POBJ", "ats": "ATB", "ato": "ATB"}
_CATEGORIES = {name.lower(): name for name in CATEGORIES}
_PREPOSITIONS = {"AOBJ": ("à",), "DEOBJ": ("de",)}
_ARGUMENT = re.compile(r"([\w-]+)(?:\s*[:=]\s*(\w+))?(?:\s*[\[(<]([^\])>]*)[\])>])?[\s,;]*")
_CLITIC_LAST = re.compile(r"(.+?)[ ,]+\(?(?:se|s')\)?")  # as dictionaries write it: réveiller (se)
_VERB = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")


def read_entries(path: Path, tally: Tally, known: Iterable[str] = ()) -> list[Entry]:
    """One entry for each verb, or for each of its senses if a column names them.

    A verb typed without its accents is spelt as in `known`, the verbs of the other lexicons.
    """
    spellings: dict[str, set[str]] = {}
    for verb in known:
        spellings.setdefault(fold(verb), set()).add(verb)
    uses: dict[tuple[str, bool, str], dict[Realisation, Row]] = {}
    for file in find(path, "*.[tc]sv", "*.txt"):
        rows = read_table(
            file, ("verb", "frame"), _OPTIONAL, _COLUMNS, switch="verb", unread=(), warn=tally.warn
        )
        for row in rows:
            try:
                typed, frame = _use(row)
                verb = _spelt(typed, spellings.get(fold(typed), set()))
            except ValueError as error:
                raise InputError(file, str(error), row.line) from error
            if verb != typed:
                tally.count(OWN_LEXICON, "verbs given their accents")
            frames = uses.setdefault((verb, REFLEXIVE in frame, normalize(row.cells["sense"])), {})
            if frames.setdefault(frame, row) is not row:
                tally.set_aside(OWN_LEXICON, "repeated rows", examples=[verb])
    if not uses:
        raise InputError(path, "this lexicon has no rows. Give a verb and a frame on each.")
    return [_entry(*use, frames) for use, frames in uses.items()]


def _entry(verb: str, pronominal: bool, sense: str, frames: dict[Realisation, Row]) -> Entry:
    # The row with an example comes first, so that the example goes with its frame.
    ordered = sorted(frames, key=lambda frame: not frames[frame].cells["example"])
    return Entry(
        OWN_LEXICON,
        ("se " if pronominal else "") + verb + (f":{sense}" if sense else ""),
        verb,
        pronominal,
        tuple(ordered),
        example=frames[ordered[0]].cells["example"],
        translations=glosses(", ".join(row.cells["english"] for row in frames.values())),
    )


def _use(row: Row) -> tuple[str, Realisation]:
    verb, pronominal = read_verb(row.cells["verb"])
    slots = _slots(row.cells["frame"])
    after = dict(pairwise(row.cells)).get("frame")
    if after and len(slots) == 1 and _is_frame(row.cells[after]):
        raise ValueError(
            f"'{row.cells[after]}' falls in the next column. Quote the frame: it holds commas."
        )
    return verb, read_frame(row.cells["frame"], pronominal)


def read_verb(cell: str) -> tuple[str, bool]:
    """A typed verb's lemma, and whether it has *se*. A ValueError tells what is wrong."""
    typed = normalize(cell.lower())
    inverted = _CLITIC_LAST.fullmatch(typed)
    verb, pronominal = split_pronominal(f"se {inverted[1]}" if inverted else typed)
    if not _VERB.fullmatch(verb):
        raise ValueError(f"'{cell}' is not a verb. Give one infinitive on each row.")
    return verb, pronominal


def read_frame(cell: str, pronominal: bool) -> Realisation:
    """A typed frame, with *se* if its verb has it. A ValueError tells what is wrong."""
    slots = _slots(cell)
    if sum(slot.function == "SUJ" for slot in slots) != 1:
        raise ValueError(f"the frame '{cell}' needs one subject. Write it like SUJ:NP,OBJ:NP.")
    if pronominal and REFLEXIVE not in slots:
        slots.append(REFLEXIVE)
    return expand(numbered([slot] for slot in dict.fromkeys(slots)))[0]


def _spelt(typed: str, known: set[str]) -> str:
    """The verb meant, given the known ones that differ from it by accents alone."""
    if not known or typed in known:
        return typed
    if len(known) == 1 and typed.isascii():
        return min(known)
    raise ValueError(f"'{typed}' is no known verb. Write {' or '.join(sorted(known))}.")


def _is_frame(cell: str) -> bool:
    try:
        return bool(_slots(cell))
    except ValueError:
        return False


def _slots(frame: str) -> list[Slot]:
    """Read a pattern in any case or order, with prepositions if any: `suj:np, p-obj:pp[sur]`."""
    slots: list[Slot] = []
    frame, position = normalize(frame.replace("_", "-")), 0
    while position < len(frame):
        match = _ARGUMENT.match(frame, position)
        if not match:
            raise ValueError(f"cannot read the frame '{frame}'. Write it like SUJ:NP,OBJ:NP.")
        slots.append(_slot(*match.groups("")))
        position = match.end()
    return slots


def _slot(name: str, form: str, marks: str) -> Slot:
    function = _FUNCTIONS.get(fold(name).replace("-", ""))
    if not function:
        raise ValueError(f"'{name}' is not a function. Use one of {', '.join(_TAKES)}.")
    category = _CATEGORIES.get(form.lower()) if form else _TAKES[function][0]
    if category not in _TAKES[function]:
        raise ValueError(f"{function} cannot be '{form}'. Use {', '.join(_TAKES[function])}.")
    prepositions = tuple(filter(None, map(str.strip, re.split("[,/|+]", marks.lower()))))
    participant = "" if function == "DUMMY" or category == "IL" else function
    return Slot(function, category, participant, prepositions or _PREPOSITIONS.get(function, ()))
