"""Triangulation: the synsets that a French sense's translations have in their own wordnets.

Italian *rubare* and Spanish *robar* translate one sense of *voler*, and share one synset. Words are
seldom ambiguous in the same way in two languages, so each one that agrees makes a sense much surer.
"""

from collections.abc import Hashable, Iterator

import pandas as pd

from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.french import WORD, French

SOURCES = ("wikdict", "omw-others")  # what a triangulation rests on
SHOWN = 4  # languages in one reason
LANGUAGES = {
    **{"bul": "Bulgarian", "cat": "Catalan", "deu": "German", "ell": "Greek", "fin": "Finnish"},
    **{"glg": "Galician", "ita": "Italian", "pol": "Polish", "por": "Portuguese"},
    **{"rus": "Russian", "spa": "Spanish", "swe": "Swedish"},
}


def triangulate(inputs: Inputs, tally: Tally) -> Tables:
    """`triangulations`: a `sense` of `french_senses`, a `synset`, and the word that joins them.

    `polysemy` is the number of synsets of that `foreign` word, in the French word's part of speech.
    `word` numbers the French word.
    """
    french = French(inputs["french_words"])
    senses = french.with_needed_se(inputs.table("french_senses", WORD).reset_index(names="sense"))
    senses = senses.assign(word=french.find(senses))[["sense", "word", "pos"]]
    key = ["language", "key", "pos"]
    wordnets = inputs.table("foreign_senses", ["synset", "language", "key"])
    wordnets["pos"] = wordnets["synset"].str[-1]
    wordnets["polysemy"] = wordnets.groupby(key)["synset"].transform("size")
    translations = inputs["foreign_translations"].rename(columns={"word": "foreign"})
    rows = translations.merge(senses).merge(wordnets, on=key)
    tally.count("knowledge", "senses triangulated", rows["sense"].nunique())
    return {"triangulations": rows.drop(columns=["key", "pos"])}


def agreements(rows: pd.DataFrame, synset: str = "this synset") -> Iterator[tuple[Hashable, str]]:
    """For each label of the index: "Italian rubare and Spanish robar are in this synset".

    The rows have a `language` and a `foreign` word. Each language's first word is named.
    """
    found: dict[Hashable, dict[str, str]] = {}
    cells = rows.index.tolist(), rows["language"].tolist(), rows["foreign"].tolist()
    for label, language, word in zip(*cells, strict=True):
        found.setdefault(label, {}).setdefault(LANGUAGES.get(language, language), word)
    for label, words in found.items():
        *first, last = [f"{language} {word}" for language, word in words.items()][: SHOWN + 1]
        if len(words) > SHOWN + 1:
            last = f"words of {len(words) - SHOWN} more languages"
        subject = f"{', '.join(first)} and {last} are" if first else f"{last} is"
        yield label, f"{subject} in {synset}"
