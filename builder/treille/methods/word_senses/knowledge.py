"""Everything that bears on a word's senses, gathered once for candidates, signals and evidence."""

import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Matrix, binary, codes, matrix
from treille.core.stage import Inputs
from treille.methods.word_senses.derivation import derivation_paths
from treille.methods.word_senses.french import French, as_words
from treille.methods.word_senses.princeton import Princeton
from treille.methods.word_senses.translations import Translations


class Knowledge:
    def __init__(self, inputs: Inputs, wolf: pd.DataFrame) -> None:
        self.inputs = inputs
        self.princeton = Princeton(inputs)
        self.french = French(inputs, wolf)
        self.translations = Translations(inputs, self.french, self.princeton)
        self.paths = derivation_paths(inputs, self.french.nominalizations, wolf)
        self.wolf = binary(self.senses(wolf))
        self.validated = self.senses(wolf[wolf["validated"]])
        self.wiktionary = self.senses(inputs["omw_wiktionary"])
        self.derived = self.senses(self.paths)
        self._read_classes()

    def senses(self, pairs: pd.DataFrame, values: ArrayLike = 1) -> Matrix:
        """Words by synsets: the sum of the values that a table gives each pair."""
        shape = (self.french.size, self.princeton.size)
        return matrix(self.french.find(pairs), self.princeton.find(pairs["synset"]), shape, values)

    def _read_classes(self) -> None:
        """The VerbNet classes of our verbs, and those that VerbNet's sense keys give to synsets."""
        keyed = self.inputs["verbnet_members"].explode("sense_keys").astype({"sense_keys": "str"})
        keyed = keyed.merge(self.princeton.senses, left_on="sense_keys", right_on="sense_key")
        self.classes = self.inputs["verbnet_classes"]["name"]
        self.synset_classes = binary(
            matrix(
                keyed["row"],
                codes(keyed["vn_class"], self.classes),
                (self.princeton.size, len(self.classes)),
            )
        )
        # A source's membership may be doubted, and a candidate's is still worth its score.
        members = self.inputs.table("memberships", ["verb", "pronominal", "vn_class", "score"])
        self.verb_classes = matrix(
            self.french.find(as_words(members["verb"], "v", members["pronominal"])),
            codes(members["vn_class"], self.classes),
            (self.french.size, len(self.classes)),
            members["score"],
        )
