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
from treille.learning.evidence import rows_of
from treille.methods.verb_classes.arrays import Dense

MORPHOLOGY = packaged_toml(Path(__file__).parent / "data" / "morphology.toml")
VOICES = ("SUJ:NP,OBJ:NP", "SUJ:NP", "SUJ:NP,DUMMY:REFL")  # casser qqch, qqch (se) casse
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
    twins: pd.DataFrame  # id, twin: one sense in two constructions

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
    known, twins = rows[rows["target"] >= 0], _twins(entries, frames)
    return Readings(names_of(table["verb"]), table, known, frames, properties, twins)


def _twins(entries: pd.DataFrame, frames: pd.DataFrame) -> pd.DataFrame:
    """Entries that one lexicon translates alike, and relates or gives two voices of one frame."""
    base = frames[frames["base"]].set_index("id")["pattern"]
    rows = entries.join(base, on="id").explode("translations").dropna(subset="translations")
    rows = rows.assign(voice=rows["pattern"].isin(VOICES) & ~rows["id"].duplicated())
    pairs = rows.merge(rows, on=["verb", "source", "translations"], suffixes=("", "_twin"))
    voices = pairs["voice"] & pairs["voice_twin"] & (pairs["pattern"] != pairs["pattern_twin"])
    related = [
        twin in own or entry in theirs
        for _, entry, twin, own, theirs in rows_of(
            pairs, "id", "id_twin", "related", "related_twin"
        )
    ]
    twins = pairs.loc[voices | np.array(related, bool), ["id", "id_twin"]].drop_duplicates()
    return twins.set_axis(["id", "twin"], axis=1)


def candidates(rough: NDArray, translated: Dense) -> NDArray[np.bool_]:
    """Verbs by classes: each verb's best by a rough score, and the classes of its translations."""
    least = np.sort(rough, axis=1)[:, -CANDIDATES:][:, :1]
    return ((rough >= least) | (translated > 0)) & (rough > FAINTEST)
