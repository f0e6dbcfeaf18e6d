"""A verb's readings: its lexicon entries, then the senses that the dictionaries give it."""

import re
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.data import packaged_toml
from treille.core.matrices import (
    Matrix,
    Values,
    binary,
    codes,
    incidence,
    matrix,
    names_of,
    ratio,
    shares,
)
from treille.core.stage import Inputs
from treille.knowledge.definitions import definitions
from treille.knowledge.english import English
from treille.knowledge.vectors import word_vectors

RULES = packaged_toml(Path(__file__).parent / "data" / "examples.toml")
VERB = ["lemma", "pronominal"]  # *casser* and *se casser* share no sense
WIKDICT = "wikdict"
_TEXTS = ["id", "lemma", "source", "example", "definition", "ladl_table"]
_BEFORE_NOUN = "|".join(word if "'" in word else f"{word} " for word in RULES["before_nouns"])
_NOUN = re.compile(rf"\b(?:{_BEFORE_NOUN})+(\w{{3,}})")


class Readings:
    """Each matrix has a row for each row of `table`, in which the entries come first."""

    def __init__(self, inputs: Inputs, english: English) -> None:
        self.inputs, self.english = inputs, english
        self._frames = inputs.table(
            "entry_frames", ["entry", "pattern", "prepositions", "restrictions", "base"]
        )
        columns = ["reading", *VERB, "pos", "source", "english", "target", "weight", "entry"]
        self.translations = inputs.table("english_translations", columns).query("pos == 'v'")
        entries = inputs["entries"].rename(columns={"verb": "lemma"})
        framed = codes(entries["id"], self._frames["entry"]) >= 0
        listed = self.translations[~self.translations["entry"]].drop_duplicates("reading")
        parts = [
            entries.assign(entry=True, framed=framed),
            listed[["reading", *VERB, "source"]].rename(columns={"reading": "id"}),
            self._defined(),
        ]
        table = pd.concat(parts, ignore_index=True).fillna(dict.fromkeys(_TEXTS, ""))
        self.table = table.assign(entry=table["entry"].eq(True), framed=table["framed"].eq(True))
        self.ids = self.table["id"]

    def _defined(self) -> pd.DataFrame:
        senses = self.inputs["french_senses"].query("pos == 'v'")
        senses = senses[VERB].assign(definition=definitions(senses), source=WIKDICT)
        senses = senses[senses["definition"] != ""]
        return senses.assign(id=f"{WIKDICT}:" + senses.index.astype("str"))

    def _by(self, readings: pd.Series, traits: pd.Series) -> Matrix:
        return binary(incidence(self.ids, readings, None, traits.astype("str")))

    @cached_property
    def english_words(self) -> Matrix:
        """The WordNet words that translate each reading."""
        rows = self.translations
        shape = (len(self.ids), len(self.english.words))
        return binary(matrix(codes(rows["reading"], self.ids), rows["target"], shape))

    @cached_property
    def glosses(self) -> dict[int, list[str]]:
        """Each reading's translations, as its source writes them."""
        found: dict[int, list[str]] = {}
        rows = codes(self.translations["reading"], self.ids).tolist()
        for row, text in zip(rows, self.translations["english"].tolist(), strict=True):
            found.setdefault(row, []).append(text)
        return found

    @cached_property
    def synsets(self) -> Matrix:
        """The share of the reading's use that each synset takes, going by its translations."""
        rows = self.inputs["reading_synsets"]
        rows = rows[rows["synset"].str.endswith("v")]
        foreign = self.inputs.table("triangulations", ["sense", "synset", "polysemy"])
        foreign = foreign[foreign["synset"].str.endswith("v")]
        names = pd.concat([rows["reading"], f"{WIKDICT}:" + foreign["sense"].astype("str")])
        cells = matrix(
            codes(names, self.ids),
            self.english.find(pd.concat([rows["synset"], foreign["synset"]])),
            (len(self.ids), self.english.size),
            np.concatenate([rows["share"], foreign["polysemy"] ** -0.5]),
        )
        return shares(cells)

    @cached_property
    def base(self) -> pd.DataFrame:
        """The `pattern` and `restrictions` of each reading's base frame, as text."""
        base = self._frames[self._frames["base"]]
        texts = {
            "pattern": base["pattern"],
            "restrictions": pd.Series(map(" ".join, base["restrictions"]), base.index, "str"),
        }
        rows = pd.DataFrame(texts).set_axis(codes(base["entry"], self.ids))
        return rows.reindex(self.table.index, fill_value="")

    @cached_property
    def frames(self) -> Matrix:
        return self._by(self._frames["entry"], self._frames["pattern"])

    @cached_property
    def prepositions(self) -> Matrix:
        rows = self._frames.explode("prepositions").dropna(subset="prepositions")
        return self._by(rows["entry"], rows["prepositions"])

    def restrictions(self, function: str) -> Matrix:
        """What the base frame asks of one argument: human, concrete, abstract."""
        found = self.base["restrictions"].str.findall(rf"\b{function}:(\w+)").explode().dropna()
        return self._by(self.ids[found.index], found)

    @cached_property
    def syntax(self) -> pd.DataFrame:
        """The traits of each base frame that WordNet's frames also tell, as 0 or 1."""
        pattern, asks = self.base["pattern"].str, self.base["restrictions"].str
        traits = {
            "object": pattern.contains(",OBJ:"),
            "human_object": asks.contains(" OBJ:human"),
            "thing_object": asks.contains(" OBJ:(?:concrete|abstract)"),
            "thing_subject": asks.contains("SUJ:(?:concrete|abstract)"),
            "preposition": pattern.contains(":PP"),
            "clause": pattern.contains("OBJ:(?:Ssub|VPinf)"),
            "concrete": asks.contains("OBJ:concrete"),
            "abstract": asks.contains("OBJ:abstract"),
        }
        return pd.DataFrame(traits).astype(np.float32)

    @cached_property
    def example_nouns(self) -> pd.Series:
        """The nouns of each example, in the singular, under the number of their reading."""
        texts = self.table["example"].str.lower().str.replace("’", "'")
        found = pd.Series(map(_NOUN.findall, texts.tolist())).explode().dropna()
        return found.astype("str").str.replace("[sx]$", "", regex=True)

    @cached_property
    def nouns(self) -> Matrix:
        return self._by(self.ids[self.example_nouns.index], self.example_nouns)

    @cached_property
    def topics(self) -> Values:
        """The mean vector of those nouns: a unit row, or zeros."""
        sums = self.nouns @ word_vectors(self.inputs, names_of(self.example_nouns), "n")
        return ratio(sums, np.linalg.norm(sums, axis=1, keepdims=True))
