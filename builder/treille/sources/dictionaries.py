"""French-English dictionaries: the two Wiktionaries and FreeDict, as one table of translations."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from treille.core.files import find, read_text, read_xml
from treille.core.spelling import normalize, split_pronominal
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.delimited import read_fields

LONGEST = 4  # words; a longer English phrase is a definition, not a lemma
EURADIC_POS = {"S": "n", "V": "v", "J": "a", "D": "r"}
POS = {"adj": "a", "adv": "r"} | dict.fromkeys(["n", "m", "f", "mf", "mp", "fp", "p", "s"], "n")
TEI = {"": "http://www.tei-c.org/ns/1.0"}

_ENTRY = re.compile(r"([^{]+) \{([^}]*)\}(.*?) ::(.*)")
_LABEL = re.compile(r"\[+([^]]*)\]")
_NOTE = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^]]*)\]|<!--.*?-->|\|gloss=(.*)")
_FORM_OF = re.compile(
    r"(?:[\w-]+ ){1,2}(?:form|spelling) of |(?:plural|feminine|misspelling|abbreviation|acronym"
    r"|initialism|shortening|contraction|agent noun|(?:past|present) participle) of ",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;:]|\.(?: |$)| or (?=to )| / ")
_PARTICLE = {"v": re.compile(r"^[Tt]o "), "n": re.compile(r"^(?:[Aa]n?|[Tt]he) ")}
_LEMMA = re.compile(r"[^\W_][\w'.-]*(?: [\w'.-]+)*")
_DESCRIPTION = re.compile(
    r"(?:someone|somebody|something|one who|any|used|especially|usually|such as|as in|see|or|and"
    r"|of or|relating|pertaining|(?:act|action|type|kind|sort) of) |(?:etc|e\.g|i\.e|especially)$",
    re.IGNORECASE,
)


class Definition(NamedTuple):
    """What a dictionary says of one meaning of a French word."""

    word: str
    pos: str
    definition: str
    pronominal: bool = False
    labels: tuple[str, ...] = ()


TYPES = {"lemma": "str", "pos": "str", "pronominal": bool, "source": "str", "sense": int}
DEFINITIONS = TYPES | {"labels": object, "definition": "str"}
TRANSLATIONS = TYPES | {"labels": object, "english": "str", "gloss": "str"}


def read(inputs: Inputs, tally: Tally) -> Tables:
    """`translations` has a row for each English lemma, `definitions` for each sense as written.

    `sense` and `rank` count a word's senses and translations from 1, in the dictionary's order.
    The French Wiktionary's extract is alphabetical, so both are 0 there.
    """
    definitions, translations = [], []
    for source, reader in READERS.items():
        path = inputs.source(source)
        ordered = source != "wiktionary-fr"
        numbers: dict[tuple[str, str], int] = {}
        for word, pos, definition, pronominal, labels in reader(path, tally) if path else ():
            lemma, clitic = split_pronominal(word) if pos == "v" else (normalize(word), False)
            if not _LEMMA.fullmatch(lemma) or _FORM_OF.match(definition):
                tally.set_aside(source, "affixes, sayings and forms of other words", 1, [word])
                continue
            number = numbers[lemma, pos] = numbers.get((lemma, pos), 0) + ordered
            sense = (lemma, pos, pronominal or clitic, source, number, list(labels))
            english, gloss = english_lemmas(definition, pos)
            translations += [(*sense, translation, gloss) for translation in english]
            if source == "wiktionary-en":
                definitions.append((*sense, definition))
            if not english:
                tally.set_aside(source, "senses with no English lemma", 1, [word])
    table = pd.DataFrame(translations, columns=list(TRANSLATIONS)).astype(TRANSLATIONS)
    table = table.drop_duplicates([*TYPES, "english"], ignore_index=True)
    place = table.groupby(["source", "lemma", "pos"]).cumcount() + 1
    table["rank"] = place.where(table["sense"] > 0, 0)
    for name, count in table.groupby("source").size().items():
        tally.count(str(name), "translations", count)
    return {
        "translations": table,
        "definitions": pd.DataFrame(definitions, columns=list(DEFINITIONS)).astype(DEFINITIONS),
    }


def english_lemmas(definition: str, pos: str) -> tuple[list[str], str]:
    """Split "To revive, wake (bring back)" into its lemmas and its gloss, which is all the rest."""
    if definition.isalpha() and definition.islower():
        return [definition], ""
    notes = ["".join(note) for note in _NOTE.findall(definition)]
    lemmas = []
    for part in _SEPARATOR.split(_NOTE.sub(" ", definition)):
        phrase = normalize(part)
        bare = _PARTICLE[pos].sub("", phrase) if pos in _PARTICLE else phrase
        choices = [bare] if " " in bare else bare.split("/")
        if bare.count(" ") >= LONGEST or _DESCRIPTION.match(bare):
            notes.append(phrase)
        else:
            lemmas += [choice for choice in choices if _LEMMA.fullmatch(choice)]
    return [lemma.lower() if pos == "v" else lemma for lemma in lemmas], "; ".join(
        filter(None, notes)
    )


def _wiktionary_fr(path: Path, tally: Tally) -> Iterator[Definition]:
    columns = ["word", "pos", "dictionary", "english", "english_pos", "end"]
    rows = read_fields(find(path, "*.csv"), columns, ";", "wiktionary-fr", tally)
    for word, pos, english in rows[["word", "pos", "english"]].to_numpy().tolist():
        if pos in EURADIC_POS:
            yield Definition(word, EURADIC_POS[pos], english)
        else:
            tally.set_aside("wiktionary-fr", "other parts of speech", 1, [word])


def _wiktionary_en(path: Path, tally: Tally) -> Iterator[Definition]:
    """Lines such as `voler {vt} [falconry] :: to pursue flying`."""
    for file in find(path, "*wiktionary.txt", "*.txt"):
        lines = [line.strip() for line in read_text(file).split("\n")]
        entries = [(_ENTRY.fullmatch(line), line) for line in lines if line[:1] not in ("", "#")]
        if not any(entry for entry, _ in entries):
            raise InputError(file, "no line reads 'word {pos} :: translation'. Check the file.", 1)
        for entry, line in entries:
            if not entry:
                tally.set_aside("wiktionary-en", "malformed lines", 1, [line])
                continue
            word, tag, notes, definition = entry.groups()
            if not (pos := _pos(tag)):
                tally.set_aside("wiktionary-en", "other parts of speech", 1, [word])
                continue
            labels = [label for group in _LABEL.findall(notes) for label in group.split(", ")]
            pronominal = False
            if pos == "v":
                marks = f"{notes} {definition[:14]}"
                pronominal = tag in ("vr", "vp", "vrr") or bool(
                    re.search(r"reflexive|pronominal|\[s(?:e |')", marks)
                )
                labels += ["transitive"] * ("t" in tag) + ["intransitive"] * ("i" in tag)
            definition = _uncapitalized(definition.strip(), word)
            yield Definition(word, pos, definition, pronominal, tuple(labels))


def _uncapitalized(definition: str, word: str) -> str:
    """Undo a sentence's capital, but not that of *English* or *DNA*, which French hints at."""
    proper = word[0].isupper() or re.search(r"(?:ais|ois|ien|ain|éen|and|ol)$", word)
    sentence = definition[1:2].islower() or definition[1:2] == " "
    return definition[0].lower() + definition[1:] if sentence and not proper else definition


def _freedict(path: Path, tally: Tally) -> Iterator[Definition]:
    """The English-French half gives no parts of speech: its words take those of the other half."""
    files = find(path, "*.tei", "*.xml")
    known: dict[str, list[str]] = {}
    for file in sorted(files, key=lambda file: file.name.startswith("eng-")):
        entries = read_xml(file).findall(".//entry", TEI)
        if not entries:
            raise InputError(file, "no TEI <entry> here. Give FreeDict's fra-eng.tei.")
        for entry in entries:
            head = entry.findtext("form/orth", "", TEI)
            pos = _pos(entry.findtext("gramGrp/pos", "", TEI))
            for sense in entry.iterfind("sense", TEI):
                quotes = [q.text or "" for q in sense.iterfind("cit[@type='trans']/quote", TEI)]
                if file.name.startswith("eng-"):
                    yield from _reversed(head, quotes, known, tally)
                elif pos:
                    known.setdefault(head, []).append(pos)
                    yield Definition(head, pos, ", ".join(quotes))
                else:
                    tally.set_aside("freedict", "other parts of speech", 1, [head])


def _reversed(
    english: str, words: list[str], known: dict[str, list[str]], tally: Tally
) -> Iterator[Definition]:
    for word in words:
        parts = known.get(word) or known.get(split_pronominal(word)[0], [])
        if len(set(parts)) == 1:
            yield Definition(word, parts[0], english)
        else:
            tally.set_aside("freedict", "words of unknown part of speech", 1, [word])


def _pos(tag: str) -> str | None:
    return "v" if tag.startswith("v") else POS.get(tag)


READERS = {"wiktionary-en": _wiktionary_en, "wiktionary-fr": _wiktionary_fr, "freedict": _freedict}
