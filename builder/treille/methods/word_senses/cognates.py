"""Translations guessed from spelling: *archéologique* and *archaeological*."""

import tomllib
from pathlib import Path

import pandas as pd

from treille.core.files import read_text

ENDINGS = Path(__file__).parents[2] / "knowledge" / "data" / "cognates.toml"
SHORTEST = 4  # letters; shorter look-alikes (but, car, or) are mostly chance
_SOUNDS = (("[ao]e", "e"), ("y", "i"), ("k", "c"), ("-", " "), ("e$", ""))


def cognates(french: pd.DataFrame, english: pd.DataFrame) -> pd.DataFrame:
    """The pairs of rows, `word` and `english`, that look alike. French rows have a folded `key`."""
    french = french[french["key"].str.len() >= SHORTEST]
    guesses = []
    for pos, endings in list(tomllib.loads(read_text(ENDINGS))["english"].items())[1:]:
        keys = french.loc[french["pos"] == pos, "key"]
        for ending, answers in endings.items():
            stems = keys[keys.str.endswith(ending)].str.removesuffix(ending)
            guesses += [pos + stems + answer for answer in answers]
    guessed = _skeleton(pd.concat(guesses)).rename_axis("word").reset_index()
    known = _skeleton(english["pos"] + english["lemma"]).rename_axis("english").reset_index()
    return guessed.merge(known)[["word", "english"]].drop_duplicates()


def _skeleton(words: pd.Series) -> pd.Series:
    for letter in "cflmnprt":
        words = words.str.replace(letter * 2, letter)
    for spelling, sound in _SOUNDS:
        words = words.str.replace(spelling, sound, regex=True)
    return words.rename("skeleton")
