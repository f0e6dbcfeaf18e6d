"""The LADL's lexicon-grammar tables of verbs: a row for each entry, a column for each property.

Each table has a base construction, to which a `+` adds. `~` (not coded) adds nothing and, unlike
`-`, removes nothing. Participants keep their number across frames, which role linking uses.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from treille.core.files import find, read_text
from treille.core.spelling import normalize
from treille.core.tabular import SEPARATORS
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.ladl_frames import TABLES, coding, realisations
from treille.sources.valency import EN, REFLEXIVE, Entry, Realisation, Slot, glosses

SOURCE = "ladl"
_VERB, _CLITICS, _ID = "<ENT>V", "<ENT>Ppv", "<ID>"
_PREPOSITION = re.compile(r"Prép(\d)")
_CHOICES = re.compile(r"\(([^()+]*\+[^()]*)\)")
_FROZEN_OBJECT = Slot("OBJ", "NP", "clitic", (), ("fixed",))
_FIXED = {
    "se": REFLEXIVE,
    "s": REFLEXIVE,
    "en": EN,
    "y": Slot("AOBJ", "PP", "clitic", ("à",), ("fixed",)),
    **dict.fromkeys(("le", "la", "les", "l"), _FROZEN_OBJECT),
}
# What may follow the verb and leave it the head of its frames: an adverb, a negation, an attribute.
_AFTER_VERB = re.compile(r"Adv\w*|Adj|se|pas|plus|rien|que|bien|là|comme|le")


def read_entries(path: Path, tally: Tally) -> list[Entry]:
    entries: list[Entry] = []
    seen: Counter[str] = Counter()
    for file in find(path, "V_*.csv"):
        table = file.name.removeprefix("V_").partition(".")[0]
        if table not in TABLES:
            raise InputError(file, f"'{table}' is not a verb table. Name it like V_36DT.lgt.csv.")
        tally.count(SOURCE, "tables")
        for cells in _rows(file):
            key = f"{table}:{dict(cells)[_ID]}"
            seen[key] += 1  # table 39 gives one number to two entries
            entries.append(_entry(table, key + f"-{seen[key]}" * (seen[key] > 1), cells, tally))
    if not entries:
        raise InputError(path, "no table here has a row. Give the folder of V_*.lgt.csv files.")
    return entries


def _rows(file: Path) -> Iterator[list[tuple[str, str]]]:
    """Each row's cells beside their column's name: a list, as a name can be repeated."""
    text = read_text(file).lstrip()
    separator = max(SEPARATORS, key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    try:
        header = [name.strip() for name in next(reader, [])]
        if _VERB not in header or _ID not in header:
            raise csv.Error(f"the first line must name the columns {_ID} and {_VERB}")
        for record in reader:
            cells = [cell.strip() for cell in record]
            if not any(cells) or cells == header:
                continue
            if len(cells) != len(header):
                raise csv.Error(f"this row has {len(cells)} cells for {len(header)} columns")
            if not normalize(cells[header.index(_VERB)]):
                raise csv.Error("this row has no verb")
            yield list(zip(header, cells, strict=True))
    except csv.Error as error:
        raise InputError(file, f"{error}. Mend the table.", reader.line_num) from error


def _sentence(example: str) -> str:
    """Write out the first choice that is not empty: "Max râle (E+contre Luc+après Luc)"."""
    chosen = _CHOICES.sub(lambda found: f" {_first(found[1].split('+'))} ", example)
    return " ".join(chosen.split()).replace("' ", "'").replace(" ,", ",")


def _first(choices: list[str]) -> str:
    return next((choice for choice in choices if choice.strip() not in ("E", "<E>")), "")


def _entry(table: str, key: str, cells: list[tuple[str, str]], tally: Tally) -> Entry:
    row = dict(cells)
    verb, *after = normalize(row[_VERB]).split()
    clitics = [*re.findall(r"\w+", row.get(_CLITICS, "")), *(["se"] if "se" in after else [])]
    fixed = [_FIXED[clitic] for clitic in clitics if clitic in _FIXED]
    fixed += [Slot("ATB", "XP", "attribute")] if "Adj" in after else []
    coded = (name for name, cell in cells if cell == "+" and not name.startswith("<"))
    accepted = tuple(dict.fromkeys([*TABLES[table].get("implied", []), *coded]))
    refused = [name for name, cell in cells if cell == "-"]  # ~ is "not coded", and refuses nothing
    prepositions = {
        f"N{name[-1]}": cell
        for name, cell in cells
        if name.startswith("Prép") and _PREPOSITION.fullmatch(name) and cell not in "~-"
    }
    frames: tuple[Realisation, ...] = ()
    if all(_AFTER_VERB.fullmatch(word) for word in after):
        frames = realisations(coding(table, accepted, refused, prepositions, tuple(fixed)))
        if not frames:
            tally.set_aside(
                SOURCE, "entries with no preposition coded, kept with no frame", 1, [verb]
            )
    else:
        tally.set_aside(SOURCE, "set phrases, kept with no frame", examples=[row[_VERB]])
    return Entry(
        SOURCE,
        key,
        verb,
        REFLEXIVE in fixed,
        frames,
        example=_sentence(row.get("<OPT>", "")),
        translations=glosses(row.get("<ENGLISH>", "")),
        properties=accepted,
        table=table,
    )
