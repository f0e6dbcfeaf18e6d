"""Khodak et al.'s judgements of whether a French word has a WordNet sense."""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from treille.core.files import find_one, read_text
from treille.core.spelling import normalize, split_pronominal
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.wordnet import POS, keep_known

COLUMNS = {"lemma": "str", "pos": "str", "pronominal": bool, "synset": "str", "right": bool}
_WORD = re.compile(r"\d+:\s+(\S.*)")
_JUDGEMENT = re.compile(r"([01])\s+(\S+)\.([nvars])\.(\d{1,3})(?:\s.*)?")


def read(inputs: Inputs, tally: Tally) -> Tables:
    return {"khodak": read_judgements(inputs.source("khodak"), inputs["english_senses"], tally)}


def read_judgements(source: Path | None, english: pd.DataFrame, tally: Tally) -> pd.DataFrame:
    """The judged pairs. `abrupt.s.01` is the first sense of *abrupt*, head or satellite."""
    rows = _judgements(find_one(source, "fr_matches.txt")) if source else ()
    types = COLUMNS | {"english": "str", "rank": "int64"}
    judged = pd.DataFrame(rows, columns=list(types)).astype(types)
    if source and judged.empty:
        raise InputError(source, "no line holds a judgement. Check the path.")
    senses = english[["english", "pos", "rank", "synset"]].drop_duplicates(
        ["english", "pos", "rank"]
    )
    found = judged.drop(columns="synset").merge(senses, how="left")
    judged["synset"] = found["synset"].fillna(judged["synset"])
    judged = keep_known(judged, pd.Index(english["synset"].unique()), ["synset"], "khodak", tally)
    repeated = judged.duplicated(["lemma", "pronominal", "synset"])
    tally.set_aside("khodak", "repeated judgements", repeated.sum(), judged["lemma"][repeated])
    tally.count("khodak", "judgements", (~repeated).sum())
    return judged.loc[~repeated, list(COLUMNS)].reset_index(drop=True)


def _judgements(path: Path) -> Iterator[tuple[str, str, bool, str, bool, str, int]]:
    word = ""
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if heading := _WORD.fullmatch(line):
            word = normalize(heading[1])
        elif word and (judgement := _JUDGEMENT.fullmatch(line)):
            label, english, letter, rank = judgement.groups()
            lemma, pronominal = split_pronominal(word) if letter == "v" else (word, False)
            name, spaced = f"{english}.{letter}.{rank}", english.lower().replace("_", " ")
            yield lemma, POS[letter], pronominal, name, label == "1", spaced, int(rank)
        elif line and not line.startswith("#"):
            problem = (
                "expected a word ('1: abrupt') or a judgement of it ('0 sharp.a.01'). Mend it."
            )
            raise InputError(path, problem, number)
