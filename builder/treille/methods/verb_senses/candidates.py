"""The links that each sense might have: its word's, and a few that only its readings suggest."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, matrix, scaled, shares, strongest
from treille.methods.verb_senses.readings import VERB, Readings
from treille.methods.verb_senses.signals.glosses import Glosses

COMMON_STEM = 150  # glosses; a stem in more of them suggests none
OWN_SYNSETS = 2  # the likeliest of a sense's translations are candidates, whatever its word has


@dataclass(frozen=True)
class Senses:
    """Senses are numbered by their rows in `table`, which has their verb and their `readings`."""

    table: pd.DataFrame
    readings: Readings

    @cached_property
    def members(self) -> Matrix:
        """Senses by readings."""
        lists = self.table["readings"].tolist()
        rows = np.repeat(np.arange(len(lists)), [len(own) for own in lists])
        return matrix(rows, [*chain(*lists)], (len(lists), len(self.readings.table)))

    @cached_property
    def synsets(self) -> Matrix:
        """Senses by synsets: the shares that their translations give."""
        return shares(self.members @ self.readings.synsets)

    @cached_property
    def of_dictionaries(self) -> Matrix:
        """Senses by synsets: the shares that the dictionaries give their verb."""
        table = self.readings.table
        verbs = pd.concat([self.table[VERB], table[VERB]]).groupby(VERB).ngroup().to_numpy()
        own, theirs = np.split(verbs, [len(self.table)])
        shape = (verbs.max(initial=0) + 1, len(table))
        listed = matrix(theirs, table.index, shape, ~table["entry"])
        return shares(listed @ self.readings.synsets)[own]

    def beliefs(self, ties: pd.DataFrame) -> Matrix:
        """Senses by synsets: the chance of each of these ties."""
        synsets = self.readings.english.find(ties["to_id"])
        return matrix(ties["sense"], synsets, self.synsets.shape, ties["chance"])

    def count(self, flags: pd.Series) -> np.ndarray:
        """How many readings of each sense have a trait."""
        return self.members @ flags.to_numpy(np.float32)

    @cached_property
    def open(self) -> pd.DataFrame:
        """The senses to tie, and those to learn from."""
        rows = self.table[~self.table["core"] | self.table["examples"]]
        return rows[VERB].reset_index(names="sense")


def candidates(senses: Senses, links: pd.DataFrame, own: pd.DataFrame | None) -> pd.DataFrame:
    """A row for each `sense` and `to_id`, where `link` is the word's link, or -1 if it has none.

    A pronominal sense may also have what its plain verb has: that link is `plain_link`. `own` has
    more pairs to consider.
    """
    links = links[[*VERB, "to_id"]].reset_index(names="link")
    plain = links[~links["pronominal"]].assign(pronominal=True)
    plain = plain.rename(columns={"link": "plain_link"})
    offers = [table for table in (links, plain, own) if table is not None]
    rows = pd.concat(senses.open.merge(table)[["sense", *VERB, "to_id"]] for table in offers)
    rows = rows.drop_duplicates().merge(links, how="left").merge(plain, how="left")
    numbers = dict.fromkeys(["link", "plain_link"], -1)
    rows = rows.fillna(numbers).astype(dict.fromkeys(numbers, int))
    return rows.sort_values(["sense", "to_id"], ignore_index=True)


def translated_synsets(senses: Senses, glosses: Glosses) -> pd.DataFrame:
    """The synsets that each sense's translations name, the one that they best paraphrase, and
    those that the dictionaries give its verb."""
    telling = scaled(glosses.synsets, columns=binary(glosses.synsets).sum(axis=0) <= COMMON_STEM)
    paraphrased = senses.members @ glosses.translations @ telling.T
    cells = strongest(senses.synsets, OWN_SYNSETS) + strongest(paraphrased, 1)
    cells += strongest(senses.of_dictionaries, OWN_SYNSETS + 1)
    rows, columns = cells.nonzero()
    ids = senses.readings.english.synsets["id"].array
    return pd.DataFrame({"sense": rows.astype(int), "to_id": ids[columns]})
