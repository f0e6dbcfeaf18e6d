"""Princeton WordNet as matrices, with a row for each synset."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import diags_array

from treille.core.matrices import (
    Codes,
    Matrix,
    binary,
    codes,
    matrix,
    shares,
    strongest,
    unit,
)
from treille.core.stage import Inputs
from treille.methods.word_senses.bags import bags, without

UP = ("HYPERNYM", "INSTANCE_HYPERNYM")
ALIKE = ("SIMILAR_TO", "ALSO_SEE", "VERB_GROUP")
DERIVED = ("DERIVATION", "PERTAINYM", "PARTICIPLE_OF", "ATTRIBUTE")
TOPICAL = ("DOMAIN_TOPIC", "DOMAIN_USAGE", "PART_OF", "MEMBER_HOLONYM", "ENTAILS", "CAUSES")
COMMONEST = 0.02  # a stem in a larger share of the glosses tells nothing


class Princeton:
    def __init__(self, inputs: Inputs) -> None:
        self.synsets = inputs["synsets"]
        self.size = len(self.synsets)
        relations = inputs["synset_relations"]
        self._relations = relations[["type"]].assign(
            start=self.find(relations["from_id"]), end=self.find(relations["to_id"])
        )
        senses = inputs["english_senses"]
        senses["word"], distinct = pd.factorize(senses["pos"] + senses["english"])
        self._keys = pd.Series(distinct, dtype="str")
        self.english = pd.DataFrame({"lemma": self._keys.str[1:], "pos": self._keys.str[:1]})
        self.senses = self._described(senses)
        self.members = self.membership(1)

    def find(self, ids: pd.Series) -> Codes:
        return codes(ids, self.synsets["id"])

    def find_english(self, lemmas: pd.Series, pos: pd.Series | str) -> Codes:
        return codes(pos + lemmas.str.lower(), self._keys)

    def membership(self, values: ArrayLike) -> Matrix:
        """Synsets by English words, with a value for each of `senses`."""
        shape = (self.size, len(self.english))
        return matrix(self.senses["row"], self.senses["word"], shape, values)

    def related(self, *types: str, both_ways: bool = False) -> Matrix:
        edges = self._relations[self._relations["type"].isin(types)]
        links = matrix(edges["start"], edges["end"], (self.size, self.size))
        return binary(links + links.T if both_ways else links)

    def _described(self, senses: pd.DataFrame) -> pd.DataFrame:
        written = self.synsets["english"].explode().astype("str")
        places = pd.DataFrame(
            {
                "row": written.index,
                "word": self.find_english(written, self.synsets["pos"][written.index]),
                "place": written.groupby(level=0).cumcount(),
                "capital": written != written.str.lower(),
                "acronym": written.str.isupper(),
            }
        ).drop_duplicates(["row", "word"])
        senses = senses.assign(row=self.find(senses["synset"])).drop_duplicates(["row", "word"])
        senses = senses.merge(places)
        # Tag counts are sparse, so the order of senses fills in for them.
        use = np.sqrt(senses["tag_count"]) + 1 / senses["rank"]
        by_word = use.groupby(senses["word"])
        return senses.assign(
            polysemy=by_word.transform("size"), chance=use / by_word.transform("sum")
        )

    @cached_property
    def _definitions(self) -> Matrix:
        return bags(self.synsets["definition"])

    @cached_property
    def rarity(self) -> Matrix:
        """Multiplies a bag by the inverse document frequency of its stems."""
        share = (self._definitions.sum(axis=0) + 1) / max(self.size, 1000)
        return diags_array(np.where(share < COMMONEST, -np.log(share) / 10, 0).astype("f")).tocsr()

    @cached_property
    def english_stems(self) -> Matrix:
        return bags(self.english["lemma"])

    @cached_property
    def word_stems(self) -> Matrix:
        return binary(self.members @ self.english_stems) @ self.rarity

    @cached_property
    def gloss_stems(self) -> Matrix:
        """The stems of each definition, but for those of the synset's own words."""
        return without(self._definitions @ self.rarity, self.word_stems)

    @cached_property
    def neighbour_stems(self) -> Matrix:
        """The words and definitions one link away, those of the hyponyms for less."""
        near = self.related(*UP, *ALIKE, *DERIVED, *TOPICAL)
        near = (
            near + self.related(*UP) @ self.related(*UP) / 2 + shares(self.related(*UP).T.tocsr())
        )
        return without(near @ (self.word_stems + self.gloss_stems / 2), self.word_stems)

    @cached_property
    def texts(self) -> Matrix:
        """All the stems of each synset, as a unit vector."""
        return unit(self.word_stems + self.gloss_stems + strongest(self.neighbour_stems, 30) / 2)
