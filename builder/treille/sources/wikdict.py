"""WikDict: the French Wiktionary's senses, with their translations into other languages.

There is one TEI file a language. An entry lists groups of translations, each with the short
definitions of the senses that it translates. The same definition in two files is the same sense.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pandas as pd

from treille.core.files import find, read_xml
from treille.core.spelling import foreign_key, normalize, split_pronominal
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import InputError

SOURCE = "wikdict"
POS = {"n": "n", "pn": "n", "v": "v", "adj": "a", "adv": "r"}
SENSE = {"lemma": "str", "pos": "str", "pronominal": bool, "labels": "str", "definition": "str"}
TRANSLATION = {"sense": int, "language": "str", "word": "str"}

_TEI = "{http://www.tei-c.org/ns/1.0}"
_ORTH, _POS, _SENSE, _QUOTE, _DEF = (_TEI + tag for tag in ("orth", "pos", "sense", "quote", "def"))
_LANGUAGE = re.compile(r"fra-([a-z]{3})\b")
_LABELS = re.compile(r"^(?:\(([^()]*)\)[ ,:]*)+")
# Wiktionary's own numbering and markup: "2a|Espace", "Sens propre (1)", "[[lien]]".
_NUMBERING = re.compile(r"\(\s*\d[\w.,+ &-]*\)|\[\d+\]|^\d+\w?\s*[.)°:-]\s|\[\[|\]\]|'{2,}")


def read(inputs: Inputs, tally: Tally) -> Tables:
    """`french_senses` and their `foreign_translations`, which point to them by row number.

    The translations that no definition heads form a sense whose `definition` is empty.
    """
    path = inputs.source(SOURCE)
    senses: dict[tuple[str, str, bool, str, str], int] = {}
    rows = []
    for file in find(path, "fra-*.tei*") if path else ():
        if not (named := _LANGUAGE.match(file.name)):
            raise InputError(file, "its name must give its language, as in fra-ita.tei. Rename it.")
        for word, tag, texts, quotes in _groups(file):
            if tag not in POS:
                tally.set_aside(SOURCE, "other parts of speech", 1, [word])
                continue
            lemma, clitic = _lemma(word, tag)
            for labels, definition in map(split_labels, texts or [""]):
                pronominal = clitic or (tag == "v" and "pronominal" in labels)
                key = (lemma, POS[tag], pronominal, labels, definition)
                sense = senses.setdefault(key, len(senses))
                rows += [(sense, named[1], quote) for quote in quotes]
    translations = pd.DataFrame(rows, columns=list(TRANSLATION)).astype(TRANSLATION)
    translations = translations.assign(key=foreign_key(translations["word"]))
    translations = translations.drop_duplicates(["sense", "language", "key"])
    table = pd.DataFrame(list(senses), columns=list(SENSE)).astype(SENSE)
    tally.count(SOURCE, "defined senses", (table["definition"] != "").sum())
    tally.count(SOURCE, "translations", len(translations))
    return {"french_senses": table, "foreign_translations": translations}


@cache
def _lemma(word: str, tag: str) -> tuple[str, bool]:
    return split_pronominal(word) if tag == "v" else (normalize(word), False)


@cache
def split_labels(text: str) -> tuple[str, str]:
    """ "4|(Cyclisme) Assemblage de tubes" gives ("cyclisme", "Assemblage de tubes")."""
    parts = sorted(text.split("|"), key=lambda part: (not re.search(r"\d", part), len(part)))
    text = normalize(_NUMBERING.sub(" ", parts[-1]))
    opening = found[0] if (found := _LABELS.match(text)) else ""
    labels = re.findall(r"\(([^()]*)\)", " ".join([opening, *parts[:-1]]).lower())
    definition = text.removeprefix(opening).strip(" .,;:")
    return ", ".join(labels), definition[:1].upper() + definition[1:]


def _groups(file: Path) -> Iterator[tuple[str, str, list[str], list[str]]]:
    """Each group of translations: its word, its part of speech, its definitions and its words."""
    entries = read_xml(file, indentation=False).findall(f".//{_TEI}entry")
    if not entries:
        raise InputError(file, "no TEI <entry> here. Give WikDict's fra-*.tei files.")
    for entry in entries:
        head = {_ORTH: "", _POS: ""}
        groups: list[dict[str, list[str]]] = []
        for node in entry.iter(_ORTH, _POS, _SENSE, _DEF, _QUOTE):  # one walk is the quickest
            if (tag := node.tag) in head:
                head[tag] = node.text or ""
            elif tag == _SENSE:
                if node.getparent() is entry:
                    groups.append({_DEF: [], _QUOTE: []})
            elif groups and (text := node.text):
                groups[-1][tag].append(text)
        for group in groups:
            yield head[_ORTH], head[_POS], group[_DEF], group[_QUOTE]
