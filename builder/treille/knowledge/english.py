"""Princeton WordNet as matrices, and the prior of each sense of an English word."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Codes, Matrix, binary, codes, matrix
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally

UP = ("HYPERNYM", "INSTANCE_HYPERNYM")
ALIKE = ("SIMILAR_TO", "ALSO_SEE", "VERB_GROUP")
DERIVED = ("DERIVATION", "PERTAINYM", "PARTICIPLE_OF", "ATTRIBUTE")


def weigh_senses(inputs: Inputs, tally: Tally) -> Tables:
    """`english_words`, and `english_priors`, which has a row for each sense of each of them.

    There, `word` and `row` number the word and the synset, `place` is the word's position in the
    synset, and `prior` estimates the share of the word's uses that have this sense.
    """
    synsets, senses = inputs.table("synsets", ["id", "pos", "english"]), inputs["english_senses"]
    senses["word"], keys = pd.factorize(senses["pos"] + senses["english"])
    keys = pd.Series(keys, dtype="str")
    written = synsets["english"].explode().astype("str")
    places = pd.DataFrame(
        {
            "row": written.index,
            "word": codes(synsets["pos"][written.index] + written.str.lower(), keys),
            "place": written.groupby(level=0).cumcount(),
            "capital": written != written.str.lower(),
            "acronym": written.str.isupper(),
        }
    ).drop_duplicates(["row", "word"])
    senses = senses.assign(row=codes(senses["synset"], synsets["id"]))
    senses = senses.drop_duplicates(["row", "word"]).merge(places)
    # SemCor's tag counts are sparse, so WordNet's order of senses fills in for them.
    use = np.sqrt(senses["tag_count"]) + 1 / senses["rank"]
    by_word = use.groupby(senses["word"])
    return {
        "english_words": pd.DataFrame({"lemma": keys.str[1:], "pos": keys.str[:1]}),
        "english_priors": senses.assign(
            polysemy=by_word.transform("size"), prior=use / by_word.transform("sum")
        ),
    }


class English:
    """Synsets and English words are numbered by their rows in `synsets` and `words`."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self.synsets, self.words = inputs["synsets"], inputs["english_words"]
        self.senses = inputs["english_priors"]
        self.size = len(self.synsets)
        self._related: dict[tuple[tuple[str, ...], bool], Matrix] = {}

    def find(self, ids: pd.Series) -> Codes:
        return codes(ids, self.synsets["id"])

    def find_words(self, lemmas: pd.Series, pos: pd.Series | str) -> Codes:
        return codes(pos + lemmas.str.lower(), self.words["pos"] + self.words["lemma"])

    def membership(self, values: ArrayLike) -> Matrix:
        """Synsets by English words, with a value for each row of `senses`."""
        return matrix(self.senses["row"], self.senses["word"], (self.size, len(self.words)), values)

    @cached_property
    def members(self) -> Matrix:
        """Synsets by English words: 1 for each of its words."""
        return self.membership(1)

    @cached_property
    def priors(self) -> Matrix:
        """Synsets by English words: the share of the word's uses that have this sense."""
        return self.membership(self.senses["prior"])

    @cached_property
    def fields(self) -> Matrix:
        """Synsets by lexicographer files, such as noun.person: 1 for each synset's own."""
        fields, names = pd.factorize(self.synsets["lexname"])
        return matrix(np.arange(self.size), fields, (self.size, len(names)))

    def related(self, *types: str, both_ways: bool = False) -> Matrix:
        """Synsets by synsets: 1 where a relation of these types leads from one to the other."""
        if (types, both_ways) not in self._related:
            edges = self._relations[self._relations["type"].isin(types)]
            links = matrix(edges["start"], edges["end"], (self.size, self.size))
            self._related[types, both_ways] = binary(links + links.T if both_ways else links)
        return self._related[types, both_ways]

    @cached_property
    def _relations(self) -> pd.DataFrame:
        relations = self._inputs["synset_relations"]
        return relations[["type"]].assign(
            type=relations["type"].astype("category"),
            start=self.find(relations["from_id"]),
            end=self.find(relations["to_id"]),
        )

    def classes(self, names: pd.Index | pd.Series) -> Matrix:
        """Synsets by the VerbNet classes named: 1 where a member's sense key joins the two."""
        keyed = self._inputs["verbnet_members"].explode("sense_keys").astype({"sense_keys": "str"})
        keyed = keyed.merge(self.senses, left_on="sense_keys", right_on="sense_key")
        shape = (self.size, len(names))
        return binary(matrix(keyed["row"], codes(keyed["vn_class"], names), shape))
