"""The verbs to classify, and their uses: lexicon entries and dictionary senses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import Matrix, incidence, names_of
from treille.core.stage import Inputs
from treille.methods.verb_classes.knowledge import WORDS

INFINITIVE = r"\S+(er|ir|ïr|re)"


@dataclass(frozen=True)
class Uses:
    """`table` has a row a use, sorted by verb. The other tables point to it by `id`."""

    verbs: pd.Index
    table: pd.DataFrame  # id, verb, pronominal, source, ladl_table, entry (not a dictionary's)
    translations: pd.DataFrame  # id, verb, pronominal, source, english, weight
    frames: pd.DataFrame  # id, verb, source, pattern, prepositions, restrictions, base
    properties: pd.DataFrame  # id, property
    twins: pd.DataFrame  # id, twin: one sense in two constructions (casser qqch, qqch casse)

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.table["id"])

    @cached_property
    def owner(self) -> NDArray[np.intp]:
        """The number of each use's verb."""
        return self.verbs.get_indexer(self.table["verb"])

    @cached_property
    def of_verb(self) -> Matrix:
        """Verbs by uses."""
        return incidence(self.verbs, self.table["verb"], self.ids, self.table["id"])


def read_uses(inputs: Inputs, without: str = "") -> Uses:
    """The uses in every source, or in all but one."""
    entries = inputs["entries"].query("source != @without")
    senses = inputs["translations"].query("pos == 'v'").rename(columns={"lemma": "verb"})
    # Dictionaries also file idioms (casser sa pipe) and stray forms (remake) under verbs.
    senses = senses[senses["verb"].isin(entries["verb"]) | senses["verb"].str.fullmatch(INFINITIVE)]
    key = senses[["source", "verb", "pronominal", "sense"]].astype("str")
    marginal = [not set(WORDS["marginal_labels"]).isdisjoint(found) for found in senses["labels"]]
    senses = senses.assign(
        id=key["source"].str.cat(key.iloc[:, 1:], sep=":"),
        # A dictionary gives the main sense first.
        weight=np.where(marginal, 0.4, 1) / np.sqrt(senses["sense"].clip(lower=1)),
    )

    columns = ["id", "verb", "pronominal", "source"]
    glosses = entries.explode("translations").dropna(subset="translations")
    glosses = glosses.assign(english=glosses["translations"].astype("str"), weight=1.0)
    translations = pd.concat(
        [table[[*columns, "english", "weight"]] for table in (glosses, senses)]
    )
    translations = translations.drop_duplicates(["id", "english"]).reset_index(drop=True)

    table = pd.concat(
        [
            entries[[*columns, "ladl_table"]].assign(entry=True),
            senses[columns].drop_duplicates("id").assign(ladl_table="", entry=False),
        ]
    ).sort_values("verb", kind="stable", ignore_index=True)
    frames, properties = (
        rows[rows["entry"].isin(entries["id"])].rename(columns={"entry": "id"})
        for rows in (inputs["entry_frames"], inputs["entry_properties"])
    )
    return Uses(names_of(table["verb"]), table, translations, frames, properties, _twins(entries))


def _twins(entries: pd.DataFrame) -> pd.DataFrame:
    """Entries that their lexicon relates and translates alike, both ways."""
    english = dict(zip(entries["id"], map(set, entries["translations"]), strict=True))
    pairs = [
        pair
        for entry, related in zip(entries["id"], entries["related"], strict=True)
        for other in related
        if english[entry] & english.get(other, set())
        for pair in ((entry, other), (other, entry))
    ]
    return pd.DataFrame(pairs, columns=["id", "twin"], dtype="str")
