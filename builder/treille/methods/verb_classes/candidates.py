"""The verbs to classify, their readings, and the classes worth scoring for each."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.data import packaged_toml
from treille.core.matrices import Codes, Matrix, codes, incidence, names_of
from treille.core.stage import Inputs
from treille.methods.verb_classes.arrays import Dense

MORPHOLOGY = packaged_toml(Path(__file__).parent / "data" / "morphology.toml")
CANDIDATES = 10  # classes for each verb, beside those of its translations
FAINTEST = 0.03  # a candidate's least rough score


@dataclass(frozen=True)
class Readings:
    """Lexicon entries and dictionary senses, sorted by verb. Other tables point to their `id`."""

    verbs: pd.Index
    table: pd.DataFrame  # id, verb, pronominal, source, ladl_table, entry (not a dictionary's)
    translations: pd.DataFrame  # the rows of english_translations that WordNet has
    frames: pd.DataFrame  # id, verb, source, pattern, prepositions, restrictions, base
    properties: pd.DataFrame  # id, property
    twins: pd.DataFrame  # id, twin: one sense in two constructions (casser qqch, qqch casse)

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.table["id"])

    @cached_property
    def owner(self) -> Codes:
        """The number of each reading's verb."""
        return codes(self.table["verb"], self.verbs)

    @cached_property
    def of_verb(self) -> Matrix:
        """Verbs by readings."""
        return incidence(self.verbs, self.table["verb"], self.ids, self.table["id"])


def read_readings(inputs: Inputs, without: str = "") -> Readings:
    """The readings in every source, or in all but one."""
    entries = inputs["entries"].query("source != @without")
    rows = inputs["english_translations"].query("pos == 'v' and source != @without")
    rows = rows.rename(columns={"lemma": "verb", "reading": "id"})
    is_verb = rows["verb"].str.fullmatch(MORPHOLOGY["infinitive"])
    rows = rows[is_verb | rows["verb"].isin(entries["verb"].tolist())]
    columns = ["id", "verb", "pronominal", "source"]
    senses = rows.loc[~rows["entry"], columns].drop_duplicates("id")
    table = pd.concat(
        [
            entries[[*columns, "ladl_table"]].assign(entry=True),
            senses.assign(ladl_table="", entry=False),
        ]
    ).sort_values("verb", kind="stable", ignore_index=True)
    frames, properties = (
        own[codes(own["entry"], entries["id"]) >= 0].rename(columns={"entry": "id"})
        for own in (inputs["entry_frames"], inputs["entry_properties"])
    )
    known = rows[rows["target"] >= 0]
    return Readings(names_of(table["verb"]), table, known, frames, properties, _twins(entries))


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


def candidates(rough: Dense, translated: Dense) -> NDArray[np.bool_]:
    """Verbs by classes: each verb's best by a rough score, and the classes of its translations."""
    least = np.sort(rough, axis=1)[:, -CANDIDATES:][:, :1]
    return ((rough >= least) | (translated > 0)) & (rough > FAINTEST)
