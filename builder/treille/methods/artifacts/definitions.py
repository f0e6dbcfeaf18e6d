"""What dictionaries say of a noun: the words of its definitions, in English and in French."""

import re

import numpy as np
import pandas as pd

from treille.core.matrices import Codes, binary, codes, matrix, profiles
from treille.core.stage import Inputs
from treille.knowledge.english import English

_FRENCH_GENUS = r"^(?:(?:sorte|type|petite?|grande?|gros|long|une?|de|le|la) )*([^\W\d]+)"
STEM = 6  # letters that a French word is cut to
COMPOUNDING = ("deu", "swe", "fin")  # languages whose compounds end with their head: Lastwagen
HEAD = 5  # letters that stand for that head
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ers?|es|e|(?<!s)s)$")


def defining_words(inputs: Inputs, lemmas: pd.Index, english: English) -> pd.DataFrame:
    """The stems that define each noun, then each artifact synset: `row`, `word` and `weight`.

    Glosses say what a thing is for, which WordNet's tree does not: ovens and pans both "cook".
    """
    entries = _english_definitions(inputs)
    artifacts = english.synsets.query("lexname == 'noun.artifact'")
    glosses = artifacts["english"].map(" ".join).astype("str") + " " + artifacts["definition"]
    texts = pd.concat([entries["text"], glosses]).str.lower()
    texts.index = pd.Index(np.r_[codes(entries["lemma"], lemmas), artifacts.index + len(lemmas)])
    tokens = texts.str.findall(r"[a-z]{3,}").explode().dropna()
    numbers, spellings = pd.factorize(tokens)
    stems = pd.factorize(pd.Series([_ENDING.sub("", word) for word in spellings]))[0]
    counts = matrix(tokens.index, stems[numbers], (len(lemmas) + english.size, len(stems)))
    cells = profiles(counts.sqrt()).tocoo()
    return pd.DataFrame({"row": cells.row, "word": cells.col, "weight": cells.data})


def wikdict_features(inputs: Inputs, lemmas: pd.Index) -> tuple[pd.DataFrame, Codes]:
    """The nouns' weighted features of each `kind`, and the genus of their first French definition.

    The kinds are the words of the French definitions, their genera, and the ends of translations.
    """
    senses = inputs["french_senses"].query("pos == 'n'")
    nouns = pd.Series(codes(senses["lemma"], lemmas), senses.index)
    senses = senses[senses["definition"] != ""]
    words = (senses["labels"] + " " + senses["definition"]).str.lower().str.findall(r"\w{4,}")
    genera = senses["definition"].str.lower().str.extract(_FRENCH_GENUS)[0].dropna()
    foreign = inputs["foreign_translations"].query("language in @COMPOUNDING").set_index("sense")
    kinds = {
        "french_words": words.explode().dropna().astype("str").str[:STEM],
        "french_genus": genera,
        "foreign_heads": foreign["language"] + foreign["key"].str[-HEAD:],
    }
    parts = []
    for kind, features in kinds.items():
        columns, distinct = pd.factorize(features)
        rows = nouns.reindex(features.index, fill_value=-1)
        cells = profiles(binary(matrix(rows, columns, (len(lemmas), len(distinct))))).tocoo()
        columns = {"noun": cells.row, "feature": cells.col, "weight": cells.data}
        parts.append(pd.DataFrame(columns).assign(kind=kind))
    first = np.append(codes(genera, lemmas), -1)[codes(lemmas, senses["lemma"][genera.index])]
    return pd.concat(parts), np.where(first == np.arange(len(lemmas)), -1, first)


def _english_definitions(inputs: Inputs) -> pd.DataFrame:
    """Each sense as a dictionary writes it: a definition, or else a bare translation."""
    definitions = inputs["definitions"].rename(columns={"definition": "text"})
    bare = inputs["translations"].rename(columns={"english": "text"})
    texts = pd.concat([definitions, bare[~bare["source"].isin(definitions["source"].unique())]])
    texts = texts.loc[texts["pos"] == "n", ["lemma", "text"]]
    return texts.astype("str")
