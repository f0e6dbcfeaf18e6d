"""Everything that bears on a verb's senses. None of it has been touched by core's verbs."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import eye_array

from treille.core.ids import node_id
from treille.core.matrices import (
    Matrix,
    binary,
    cells_at,
    codes,
    incidence,
    matrix,
    names_of,
    scaled,
    shares,
)
from treille.core.stage import Inputs
from treille.knowledge.english import UP, English
from treille.methods.verb_senses.readings import RULES, VERB, Readings
from treille.methods.verb_senses.signals.stems import Stems

WORD_LINKS = {"synsets": "senses", "classes": "memberships", "nouns": "nominalizations"}
_SUPPORT = ["share", "languages", "cognates"]


class Resources:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.english = inputs, English(inputs)
        self.readings = Readings(inputs, self.english)
        self.stems = Stems(self.readings)
        self.classes = node_id("VerbnetClass", inputs["verbnet_classes"]["name"])
        self.tables = {kind: inputs.unrevised()[name] for kind, name in WORD_LINKS.items()}
        self.links = {kind: of_verbs(table) for kind, table in self.tables.items()}

    @cached_property
    def entry_classes(self) -> pd.DataFrame:
        table = self.inputs.unrevised()["entry_classes"]
        return table.assign(to_id=node_id("VerbnetClass", table["vn_class"]))

    @cached_property
    def class_scores(self) -> Matrix:
        """Readings by classes: the chance that the entry is in the class."""
        return self._reading_classes("score")

    @cached_property
    def class_chances(self) -> Matrix:
        """The same, supposing that its verb is."""
        return self._reading_classes("chance")

    def _reading_classes(self, column: str) -> Matrix:
        rows = self.entry_classes.sort_values(column, ascending=False, kind="stable")
        rows = rows.drop_duplicates(["entry", "to_id"])
        return incidence(
            self.readings.ids, rows["entry"], self.classes, rows["to_id"], rows[column]
        )

    @cached_property
    def near(self) -> Matrix:
        """Synsets by synsets: 1 for itself and its verb group, less for its other neighbours."""
        english = self.english
        alike = english.related("VERB_GROUP", "CAUSES", both_ways=True)
        itself = eye_array(english.size, dtype=np.float32, format="csr")
        return itself + alike + english.related(*UP) / 2

    @cached_property
    def ancestors(self) -> Matrix:
        """Synsets by synsets: those two and three steps above."""
        up = self.english.related(*UP)
        return (up / 3 + up @ up / 5) @ up

    @cached_property
    def members(self) -> Matrix:
        """English words by the classes that list them."""
        rows = self.inputs.table("verbnet_members", ["english", "vn_class"])
        words = self.english.find_words(rows["english"].str.replace("_", " "), "v")
        classes = codes(node_id("VerbnetClass", rows["vn_class"]), self.classes)
        return binary(matrix(words, classes, (len(self.english.words), len(self.classes))))

    @cached_property
    def synset_classes(self) -> Matrix:
        """Synsets by classes, through VerbNet's sense keys."""
        return self.english.classes(self.inputs["verbnet_classes"]["name"])

    @cached_property
    def class_fields(self) -> Matrix:
        """Classes by WordNet's lexicographer files."""
        return shares(self.synset_classes.T.tocsr() @ self.english.fields)

    @cached_property
    def synset_syntax(self) -> pd.DataFrame:
        """The share of each synset's sentence frames that have each trait."""
        frames = self.english.synsets["frames"].explode().dropna().astype(int)
        traits = {name: frames.isin(numbers) for name, numbers in RULES["wordnet_frames"].items()}
        return pd.DataFrame(traits).groupby(level=0).mean().reindex(range(self.english.size))

    @cached_property
    def believed(self) -> Matrix:
        """Readings by synsets: the shares that fall on the synsets believed of their word."""
        readings, links = self.readings, self.links["synsets"].query("accepted")
        rows = readings.table.loc[~readings.table["entry"], [*VERB, "definition"]]
        rows = rows.reset_index().merge(links[[*VERB, "to_id", "definition"]], on=VERB)
        ends = rows["index"].to_numpy(), self.english.find(rows["to_id"])
        defines = (rows["definition_x"] != "") & (rows["definition_x"] == rows["definition_y"])
        support = cells_at(readings.synsets, *ends) + defines.to_numpy()
        return shares(matrix(*ends, readings.synsets.shape, support * (support > 0.05)))

    def of_words(self, rows: pd.DataFrame) -> pd.DataFrame:
        """What the lexicons say of each row's verb and synset, be it a link or not."""
        return rows[[*VERB, "to_id"]].merge(self._word_synsets, how="left")[_SUPPORT].fillna(0)

    @cached_property
    def _word_synsets(self) -> pd.DataFrame:
        table = self.inputs.table("word_synsets", [*VERB, "pos", "synset", *_SUPPORT])
        return table[table.pop("pos") == "v"].rename(columns={"synset": "to_id"})

    def evoked(self, words: pd.Series, rows: int) -> Matrix:
        """Rows by verb synsets: those of their French words, and those that a noun or an adjective
        derives from. Each word is under the number of its row."""
        english, names, senses = self.english, names_of(words), self.tables["synsets"]
        ends = codes(senses["lemma"], names), english.find(senses["to_id"])
        weights = senses["commonness"] * senses["accepted"]
        meant = shares(matrix(*ends, (len(names), english.size), weights))
        verbal = (english.synsets["pos"] == "v").to_numpy()
        derived = scaled(meant, columns=~verbal) @ english.related("DERIVATION", both_ways=True)
        used = matrix(words.index, codes(words, names), (rows, len(names)))
        return used @ scaled(meant + derived, columns=verbal)

    def noun_counts(self, nouns: pd.Series) -> np.ndarray:
        """How often each noun is seen in text."""
        counts = self.inputs["frequencies"].query("pos == 'n'").set_index("lemma")["count"]
        return counts.reindex(nouns, fill_value=0).to_numpy()

    def derived_from(self, nouns: pd.Index) -> Matrix:
        """Nouns (by id) by verb synsets: the belief that a sense of the noun derives from it."""
        senses, english = self.tables["synsets"], self.english
        rows, shape = codes(senses["from_id"], nouns), (len(nouns), english.size)
        believed = matrix(rows, english.find(senses["to_id"]), shape, senses["score"])
        return believed @ binary(english.related("DERIVATION", both_ways=True))


def of_verbs(links: pd.DataFrame) -> pd.DataFrame:
    """The links that start from a verb, with its `lemma`."""
    prefix = node_id("Verb", "")
    links = links[links["from_id"].str.startswith(prefix)]
    return links.assign(lemma=links["from_id"].str.removeprefix(prefix))
