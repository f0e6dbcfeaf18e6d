"""Everything that bears on a word's senses, gathered once for candidates, signals and evidence."""

import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Matrix, binary, codes, matrix, unpacked
from treille.core.stage import Inputs
from treille.knowledge.english import English
from treille.knowledge.french import French, as_words
from treille.knowledge.frequencies import frequencies_of
from treille.methods.word_senses.glosses import Glosses
from treille.methods.word_senses.languages import Languages
from treille.methods.word_senses.paper import derivation_paths
from treille.methods.word_senses.translations import Translations


class Resources:
    """Unless it says otherwise, each matrix is of French words by synsets."""

    def __init__(self, inputs: Inputs, wolf: pd.DataFrame) -> None:
        self.inputs = inputs
        self.english, self.french = English(inputs), French(inputs["french_words"])
        words = self.french.words
        self.frequency = frequencies_of(inputs, words["lemma"], words["pos"])
        self.nominalizations = inputs["nominalizations"].query("accepted")
        self.families = self._families()
        indexed = unpacked(inputs["sense_matrices"])
        self.glosses = Glosses(self.english, indexed)
        self.languages = Languages(inputs, self.french, self.english, indexed)
        self.translations = Translations(
            inputs, self.french, self.english, self.languages, self.families, indexed
        )
        self.paths = derivation_paths(inputs, self.nominalizations, wolf)
        self.wolf = binary(self.senses(wolf))
        self.validated = self.senses(wolf[wolf["validated"]])
        self.wiktionary = self.senses(inputs["omw_wiktionary"])
        self.derived = self.senses(self.paths)
        self.classes = inputs["verbnet_classes"]["name"]
        self.synset_classes = self.english.classes(self.classes)
        self.verb_classes = self._verb_classes()

    def senses(self, pairs: pd.DataFrame, values: ArrayLike = 1) -> Matrix:
        """The sum of the values that a table gives each pair."""
        shape = (self.french.size, self.english.size)
        return matrix(self.french.find(pairs), self.english.find(pairs["synset"]), shape, values)

    def _verb_classes(self) -> Matrix:
        """Words by VerbNet classes: 1 where Verbenet has the verb.

        The classes that Treille infers add nothing here, as they come from the same translations.
        """
        members = self.inputs["verbenet_members"].drop_duplicates(
            ["verb", "pronominal", "vn_class"]
        )
        return matrix(
            self.french.find(as_words(members["verb"], "v", members["pronominal"])),
            codes(members["vn_class"], self.classes),
            (self.french.size, len(self.classes)),
        )

    def _families(self) -> Matrix:
        """Words by words: 1 where one suffix, a participle or a change of category joins them."""
        french, events = self.french, self.nominalizations
        suffixed = self.inputs["morphynet"].query("kind == 'suffix'")
        participles = self.inputs["lefff"].query("category == 'v' and tags in ('Kms', 'G')")
        nouns = french.words.query("pos == 'n'")
        links = (
            french.links(
                as_words(suffixed["base"], suffixed["base_pos"]),
                as_words(suffixed["derived"], suffixed["derived_pos"]),
            )
            + french.links(as_words(participles["lemma"], "v"), as_words(participles["form"], "a"))
            + french.links(as_words(events["verb"], "v"), as_words(events["noun"], "n"))
            + french.links(nouns, nouns.assign(pos="a"))
        )
        return binary(links + french.voices @ links + links @ french.voices)
