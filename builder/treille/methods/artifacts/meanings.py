"""What the lexicons say that a noun means: its synsets, and the English words that define it."""

import re

import numpy as np
import pandas as pd

from treille.core.matrices import codes
from treille.methods.artifacts.groups import shares, unit_weights

CHANNELS = ["sense", "translation", "genus"]
LEAST_WEIGHT = 0.03
_PHRASES = r"[;,()]| or | and "
_OPENING = r"^(?:(?:an?|the|any|one|various|type of|kind of|sort of|piece of|form of) )+"
_DIFFERENTIA = (
    r" (?:of|with|without|for|in|on|to|from|at|by|as|that|which|who|where|used|made|worn|having"
    r"|consisting|containing|especially|typically|usually)\b.*"
)
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ers?|es|e|(?<!s)s)$")


def read_meanings(
    nouns: pd.Index,
    synsets: pd.Index,
    lemmas: pd.Series,
    senses: pd.DataFrame,
    translations: pd.DataFrame,
    definitions: pd.DataFrame,
    english_senses: pd.DataFrame,
) -> pd.DataFrame:
    """A row for each noun and synset that it may have, with the support of each channel.

    `sense` is the wordnet's score. `translation` and `genus` are the chances that the noun's
    translations, and the heads of its definitions, have that synset. `share` estimates how much
    of the noun's use the synset takes.
    """
    english = _english_readings(english_senses, synsets)
    scored = pd.DataFrame(
        {
            "noun": codes(senses["lemma"], nouns),
            "synset": codes(senses["synset"], synsets),
            "sense": senses["score"].to_numpy(),
        }
    )
    translated = _through_english(nouns, translations, english)
    # A noun that no dictionary translates is often a loanword: steamer, drone.
    untranslated = lemmas[codes(lemmas, pd.Index(translations["lemma"].unique())) < 0]
    loans = pd.DataFrame({"lemma": untranslated, "english": untranslated, "sense": 1})
    genera = pd.concat([_genera(definitions, translations, english), loans], ignore_index=True)
    defined = _through_english(nouns, genera, english)
    parts = [
        scored,
        translated.rename(columns={"weight": "translation"}),
        defined.rename(columns={"weight": "genus"}),
    ]
    rows = pd.concat(parts).query("noun >= 0 and synset >= 0")
    rows = rows.groupby(["noun", "synset"], as_index=False)[CHANNELS].sum()
    rows = rows[rows[CHANNELS].max(axis=1) >= LEAST_WEIGHT].reset_index(drop=True)
    dictionary = rows["translation"] + 0.3 * rows["genus"]
    weight = rows["sense"] ** 3 * (0.15 + dictionary) + 0.25 * dictionary
    rows["share"] = shares(rows["noun"], weight, reserve=0.02)
    return rows.astype(dict.fromkeys([*CHANNELS, "share"], np.float32))


def _english_readings(english_senses: pd.DataFrame, synsets: pd.Index) -> pd.DataFrame:
    """The chance of each synset of an English noun, from its rank and its count in SemCor."""
    weight = (english_senses["tag_count"] + 1) ** 0.5 / english_senses["rank"] ** 0.7
    return pd.DataFrame(
        {
            "english": english_senses["english"],
            "synset": codes(english_senses["synset"], synsets),
            "chance": shares(pd.factorize(english_senses["english"])[0], weight),
        }
    )


def _through_english(nouns: pd.Index, words: pd.DataFrame, english: pd.DataFrame) -> pd.DataFrame:
    """Spread each noun over its English words, the first senses most, then over their synsets."""
    words = pd.DataFrame(
        {
            "noun": codes(words["lemma"], nouns),
            "english": words["english"].str.lower(),
            "weight": words["sense"].replace(0, 2).astype(float) ** -0.7,  # 0 is an unknown rank
        }
    )
    known = codes(words["english"], pd.Index(english["english"].unique())) >= 0
    words = words[known & (words["noun"] >= 0)]
    rows = words.assign(weight=shares(words["noun"], words["weight"])).merge(english)
    return rows[["noun", "synset"]].assign(weight=rows["weight"] * rows["chance"])


def _genera(
    definitions: pd.DataFrame, translations: pd.DataFrame, english: pd.DataFrame
) -> pd.DataFrame:
    """The head of each phrase of a definition: "large cooking pot with a lid" gives "pot"."""
    known = set(english["english"].tolist())

    def head(phrase: str) -> str:
        words = phrase.split()[-3:]
        endings = (" ".join(words[start:]) for start in range(len(words)))
        return next((n for e in endings for n in (e, e.removesuffix("s")) if n in known), "")

    texts = _dictionary_texts(definitions, translations)
    # What follows the differentia, up to the next bracket, no longer says what the thing is.
    phrases = texts.assign(text=texts["text"].str.split(r"[;()]", regex=True)).explode("text")
    genus = phrases["text"].astype("str").str.strip().str.replace(_OPENING, "", regex=True)
    genus = genus.str.replace(_DIFFERENTIA, "", regex=True)
    phrases = phrases.assign(text=genus.str.split(_PHRASES, regex=True)).explode("text")
    return phrases.assign(english=pd.array([head(text) for text in phrases["text"]], dtype="str"))


def _dictionary_texts(definitions: pd.DataFrame, translations: pd.DataFrame) -> pd.DataFrame:
    """Each sense as a dictionary writes it: a definition, or else a bare translation."""
    bare = translations[~translations["source"].isin(definitions["source"].unique())]
    texts = pd.concat(
        [
            definitions.rename(columns={"definition": "text"})[["lemma", "sense", "text"]],
            bare.rename(columns={"english": "text"})[["lemma", "sense", "text"]],
        ],
        ignore_index=True,
    )
    return texts.assign(text=texts["text"].astype("str").str.lower())


def gloss_words(
    nouns: pd.Index, synsets: pd.DataFrame, definitions: pd.DataFrame, translations: pd.DataFrame
) -> pd.DataFrame:
    """TF-IDF of the stems that define each noun, then each artifact synset: row, word, weight.

    Glosses say what a thing is for, which WordNet's tree does not: ovens and pans both "cook".
    """
    entries = _dictionary_texts(definitions, translations)
    entries.index = pd.Index(codes(entries["lemma"], nouns))
    artifacts = synsets[synsets["lexname"] == "noun.artifact"]
    glosses = artifacts["english"].map(" ".join).astype("str") + " " + artifacts["definition"]
    glosses.index += len(nouns)
    texts = pd.concat([entries["text"][entries.index >= 0], glosses.str.lower()])
    tokens = texts.str.findall(r"[a-z]{3,}").explode().dropna()
    numbers, spellings = pd.factorize(tokens)
    stems = pd.factorize(pd.Series([_ENDING.sub("", word) for word in spellings]))[0]
    cells = pd.DataFrame({"row": tokens.index, "word": stems[numbers]}, dtype=np.int32)
    cells = cells.groupby(["row", "word"], as_index=False).size()
    spread = np.bincount(cells["word"])[cells["word"]]
    weight = np.sqrt(cells.pop("size")) * np.log1p(len(texts) / 10 / (spread + 10))
    return cells.assign(weight=unit_weights(cells["row"], weight))
