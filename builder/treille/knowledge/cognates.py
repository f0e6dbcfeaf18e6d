"""Translations guessed from spelling: *archéologique*, *archaeological*, *archeologico*."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.data import packaged_toml
from treille.core.matrices import known_among
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.french import WORD

RULES = Path(__file__).parent / "data" / "cognates.toml"
ROMANCE = ("ita", "spa", "por", "cat", "glg")
STEM = 5  # letters of a skeleton
SHORTEST = 4  # letters; shorter look-alikes (but, car, or) are mostly chance


def guess_cognates(inputs: Inputs, tally: Tally) -> Tables:
    """`english_cognates` gives English words, and `romance_cognates` senses of other wordnets.

    In both, `word` numbers the French word. `target` numbers the English one.
    """
    french, english = inputs.table("french_words", [*WORD, "key"]), inputs["english_words"]
    romance = inputs["foreign_senses"].query("language in @ROMANCE").reset_index(drop=True)
    to_english = cognates(french, english["pos"] + english["lemma"], "english")
    to_romance = cognates(
        french, romance["synset"].str[-1] + _unaccented(romance["key"]), "romance"
    )
    senses = romance[["synset", "language", "word"]].rename(columns={"word": "foreign"})
    tally.count("knowledge", "English cognates", len(to_english))
    return {
        "english_cognates": to_english.join(french[WORD], on="word").join(
            english["lemma"].rename("english"), on="target"
        ),
        "romance_cognates": to_romance.join(senses, on="target").drop(columns="target"),
    }


def cognates(french: pd.DataFrame, foreign: pd.Series, family: str) -> pd.DataFrame:
    """The pairs of rows, `word` and `target`, that look alike by the rules of a language family.

    `french` has a `pos` and a folded `key`. Each foreign word follows the letter of its own `pos`.
    """
    rules = packaged_toml(RULES)[family]
    sounds = rules.pop("sounds")
    french = french[french["key"].str.len() >= SHORTEST]
    guesses = []
    for pos, endings in rules.items():
        keys = french.loc[french["pos"] == pos, "key"]
        for ending, answers in endings.items():
            stems = keys[keys.str.endswith(ending)].str.removesuffix(ending)
            guesses += [pos + stems + answer for answer in answers]
    guessed = skeleton(pd.concat(guesses), sounds).rename_axis("word").reset_index()
    known = skeleton(foreign, sounds).rename_axis("target").reset_index()
    guessed = guessed[known_among(guessed["skeleton"], known["skeleton"])]  # few are
    return guessed.merge(known)[["word", "target"]].drop_duplicates(ignore_index=True)


def stems(words: pd.Series) -> pd.Series:
    """How each Romance word begins, whatever its suffix: *nettoyer* and *nettoyage* begin alike."""
    places, distinct = pd.factorize(words)
    plain = "_" + _unaccented(pd.Series(distinct, dtype="str"))
    found = skeleton(plain, packaged_toml(RULES)["romance"]["sounds"]).str[2 : 2 + STEM]
    return found.take(places).set_axis(words.index)


def _unaccented(words: pd.Series) -> pd.Series:
    return words.str.normalize("NFD").str.replace("[\u0300-\u036f]", "", regex=True)


def skeleton(words: pd.Series, sounds: list[list[str]]) -> pd.Series:
    """What is left of words once spellings of one sound are merged. The first letter is kept."""
    # One text, with a word a line, is rewritten much faster than many short ones.
    lines = "_" + words.str[1:].str.replace("\n", " ") + "\n"
    text = pa.array(["".join(lines.tolist())], pa.large_string())
    for spelling, sound in sounds:
        text = pc.replace_substring_regex(text, f"(?m){spelling}", sound)
    for letter in "bcdfglmnprst":
        text = pc.replace_substring(text, letter * 2, letter)
    rewritten = pd.array(pc.split_pattern(text, "\n").flatten()[:-1], dtype="str")
    return (words.str[:1] + rewritten).rename("skeleton")
