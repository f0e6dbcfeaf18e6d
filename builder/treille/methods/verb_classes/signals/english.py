"""The English side: from a verb to its VerbNet classes, directly or through its synsets."""

import pandas as pd

from treille.core.matrices import (
    Matrix,
    binary,
    codes,
    incidence,
    matrix,
    names_of,
    profiles,
    shares,
    unit,
)
from treille.core.stage import Inputs
from treille.knowledge.english import English


class EnglishClasses:
    """VerbNet's classes among WordNet's verbs. Words are numbered as in `English`."""

    def __init__(self, inputs: Inputs) -> None:
        english, members = English(inputs), inputs["verbnet_members"]
        described = english.synsets.query("pos == 'v'")
        rows = described.index.to_numpy()
        self.synsets = pd.Index(described["id"])
        self.classes = pd.Index(inputs["verbnet_classes"]["name"])
        self.words = english.words["lemma"]
        # Words by classes, and by synsets: the share of the word's uses that have that sense.
        cells = (
            english.find_words(members["english"], "v"),
            codes(members["vn_class"], self.classes),
        )
        self.members = binary(matrix(*cells, (len(self.words), len(self.classes))))
        self.priors: Matrix = english.priors[rows].T.tocsr()
        # Synsets by classes: as VerbNet's sense keys state, and those of the synset's neighbours.
        self.keyed: Matrix = english.classes(self.classes)[rows]
        up, beside = (english.related(kind)[rows][:, rows] for kind in ("HYPERNYM", "VERB_GROUP"))
        below = shares(up.T @ self.keyed)
        above = (up + 0.3 * up @ up + beside) @ shares(self.keyed)
        self.near = shares(above + below + 0.5 * up @ below)
        # Synsets by those above and beside them, by lexicographer files, and by their words.
        self.ancestry: Matrix = 0.7 * up + 0.5 * up @ up + 0.3 * up @ up @ up + 0.5 * beside
        self.fields = english.fields[rows]
        texts = described["definition"] + " " + described["english"].map(" ".join).astype("str")
        words = words_of(texts.set_axis(self.synsets))
        self.vocabulary = names_of(words)
        self.glosses = profiles(
            binary(incidence(self.synsets, words.index, self.vocabulary, words))
        )

    def same_field(self, synsets: Matrix) -> Matrix:
        """The cosine of each row's lexicographer files (verb.motion) with each class's."""
        return unit(synsets @ self.fields) @ unit(self.keyed.T @ self.fields).T


def words_of(texts: pd.Series) -> pd.Series:
    """The words of each text, under that text's index."""
    return texts.str.lower().str.findall(r"[^\W\d]{3,}").explode().dropna().astype("str")
