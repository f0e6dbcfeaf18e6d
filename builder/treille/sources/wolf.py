"""French wordnets: WOLF or the user's copy of it, and the senses drawn from Wiktionary.

Three formats are told apart by their content: the tab file of the Open Multilingual Wordnet,
WOLF's native DebVisDic XML, and WN-LMF.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from treille.core.files import find_one, read_bytes, read_text, read_xml
from treille.core.spelling import split_pronominal
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.literals import GAPS, words_in
from treille.sources.wordnet import POS, keep_known

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

COLUMNS = {"lemma": "str", "pos": "str", "pronominal": bool, "synset": "str", "validated": bool}
EMPTY = "_EMPTY_"
FRENCH = ("fr", "fra", "fre")
_SYNSET = re.compile(r"(?:^|\D)(?:(\d)\.?(\d)-)?(\d{8})-([nvarsb])$", re.IGNORECASE)
_FIRST_CELL = re.compile(r'^[ "]*[\w.-]{0,12}\d{8}-\w[ "]*([\t,;|])', re.MULTILINE)
_VALIDATED = re.compile(r"ManVal\d*OK")


class Literal(NamedTuple):
    synset: str  # as the file writes it, or its interlingual id
    text: str
    validated: bool


def read(inputs: Inputs, tally: Tally) -> Tables:
    synsets = inputs.table("synsets", ["id", "ili"])
    older = inputs["older_synsets"]
    aliases = dict(zip(synsets["ili"].tolist(), synsets["id"].tolist(), strict=True))
    aliases |= zip(("20-" + older["older"]).tolist(), older["synset"].tolist(), strict=True)
    aliases.pop("", None)
    tables = {}
    for name in ("wolf", "omw-wiktionary"):
        source = inputs.source(name)
        path = source and find_one(source, "*.tab", "*.xml", "*.tsv", "*.gz")
        senses = _senses(
            _literals(path, aliases, name, tally) if path else [], aliases, name, tally
        )
        known = keep_known(senses, pd.Index(synsets["id"]), ["synset"], name, tally)
        if path and known.empty:
            problem = (
                "it has no French word in a synset of this WordNet. Check its language and ids."
            )
            raise InputError(path, problem)
        tally.count(name, "senses", len(known))
        tally.count(name, "synsets with a word", known["synset"].nunique())
        tally.count(name, "manually validated senses", known["validated"].sum())
        tables[name.replace("-", "_")] = known
    return tables


def _literals(path: Path, aliases: dict[str, str], name: str, tally: Tally) -> list[Literal]:
    if not read_bytes(path).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return list(_tab(path, name, tally))
    root = read_xml(path)
    if root.tag == "LexicalResource":
        return list(_lmf(root, aliases, name, tally))
    if root.find(".//SYNSET") is None:
        raise InputError(path, f"<{root.tag}> is neither WOLF's XML nor WN-LMF. Name a wordnet.")
    return list(_debvisdic(root))


def _tab(path: Path, name: str, tally: Tally) -> Iterator[Literal]:
    """Rows of synset, `fra:lemma` and word. A row of `fra:validated` marks a checked sense."""
    text = read_text(path)
    first = _FIRST_CELL.search(text)
    if not first:
        raise InputError(path, "no row looks like 00001740-v, fra:lemma, respirer. Name a wordnet.")
    start = text.count("\n", 0, first.start())
    lines = text.split("\n")
    titles = [line for line in lines[:start] if line.strip() and "#" not in line[:2]]
    tally.set_aside(name, "lines above the first row", len(titles), titles)
    for number, line in enumerate(lines[start:], start + 1):
        cells = _cells(line, first[1], path, number)
        if not cells or cells[0].startswith("#"):
            continue
        language, _, kind = cells[1].lower().rpartition(":") if len(cells) > 1 else ("", "", "")
        if kind not in ("lemma", "validated") and _SYNSET.search(cells[0]) and language:
            tally.set_aside(name, "rows that give no word (definitions, examples)", 1, [line])
        elif len(cells) != 3 or kind not in ("lemma", "validated"):
            problem = (
                "expected three cells: a synset, fra:lemma and a word. Mend or remove the row."
            )
            raise InputError(path, problem, number)
        elif language and language not in FRENCH:
            tally.set_aside(name, "words of another language", 1, [cells[2]])
        else:
            yield Literal(cells[0], cells[2], kind == "validated")


def _cells(line: str, separator: str, path: Path, number: int) -> list[str]:
    """One line's cells. A spreadsheet may have quoted them, and padded the row with empty ones."""
    try:
        cells = next(csv.reader(io.StringIO(line), delimiter=separator)) if '"' in line else None
    except csv.Error as error:
        raise InputError(path, f"{error}. Check the quotes of this row.", number) from error
    return [cell for cell in map(str.strip, cells or line.split(separator)) if cell]


def _debvisdic(root: Element) -> Iterator[Literal]:
    for synset in root.iter("SYNSET"):
        for literal in synset.iter("LITERAL"):
            text = (literal.text or "").strip()
            notes = literal.get("lnote", "") + literal.findtext("LNOTE", "")
            if text != EMPTY:
                yield Literal(
                    synset.findtext("ID", "").strip(), text, bool(_VALIDATED.search(notes))
                )


def _lmf(root: Element, aliases: dict[str, str], name: str, tally: Tally) -> Iterator[Literal]:
    ili = {s.get("id"): s.get("ili", "") for s in root.iter("Synset") if s.get("ili") in aliases}
    for lexicon in root:
        french = lexicon.get("language", "fr").lower().partition("-")[0] in FRENCH
        for entry in lexicon.iter("LexicalEntry"):
            text = next((lemma.get("writtenForm", "") for lemma in entry.iter("Lemma")), "")
            if not french:
                tally.set_aside(name, "words of another language", 1, [text])
                continue
            for sense in entry.iter("Sense"):
                synset = sense.get("synset", "")
                validated = bool(_VALIDATED.search(sense.get("note", "")))
                yield Literal(ili.get(synset, synset), text, validated)


def _resolve(written: str, aliases: dict[str, str]) -> str:
    """The id of a synset in WordNet 3.0; an id that cannot be resolved is left as written."""
    found = _SYNSET.search(written)
    if not found:
        return aliases.get(written, written)
    major, minor, offset, letter = found.groups()
    synset = f"{offset}-{POS[letter.lower()]}"
    version = f"{major}{minor}" if major else "30"
    return synset if version == "30" else aliases.get(f"{version}-{synset}", written)


def _senses(
    literals: list[Literal], aliases: dict[str, str], name: str, tally: Tally
) -> pd.DataFrame:
    senses: dict[tuple[str, str, bool, str], bool] = {}
    for written, text, validated in literals:
        if text.upper() in GAPS:
            tally.set_aside(name, "lexical gaps", 1, [written])
            continue
        synset = _resolve(written, aliases)
        words = words_in(text)
        if not words:
            tally.set_aside(name, "literals that are markup, not words", 1, [text])
        elif words != [text]:
            tally.count(name, "literals cleaned of markup or respelt")
        for word in words:
            lemma, pronominal = split_pronominal(word) if synset.endswith("v") else (word, False)
            key = (lemma, synset[-1:], pronominal, synset)
            if key in senses and validated == senses[key]:
                tally.set_aside(name, "repeated senses", 1, [f"{word} in {synset}"])
            senses[key] = validated or senses.get(key, False)
    rows = sorted((*key, validated) for key, validated in senses.items())
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
