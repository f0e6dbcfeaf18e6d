"""The links that each sense might have: its word's, and a few that only its readings suggest."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treille.core.matrices import Matrix, Values, binary, matrix, scaled, shares, strongest, unit
from treille.knowledge.translations import PARTIAL, english_heads
from treille.methods.verb_senses.readings import VERB, Readings
from treille.methods.verb_senses.signals.stems import Stems

COMMON_STEM = 150  # glosses; a stem in more of them suggests none
OWN_SYNSETS = 2  # the likeliest of a sense's translations are candidates, whatever its word has
NAMED_SYNSETS = 6  # and so are the likeliest of its label
OWN_CLASSES, FAINTEST = 5, 0.15  # the classes that are candidates, and their least evidence
LABEL = 2  # the weight of a sense's label, where each of its readings has 1


@dataclass(frozen=True)
class Senses:
    """Senses are numbered by their rows in `table`, which has their verb and their `readings`.

    Core gives a `label` to those that are `glossed`, and also their links if they are `core`.
    """

    table: pd.DataFrame
    readings: Readings

    @cached_property
    def members(self) -> Matrix:
        """Senses by readings."""
        lists = self.table["readings"].tolist()
        rows = np.repeat(np.arange(len(lists)), [len(own) for own in lists])
        return matrix(rows, [*chain(*lists)], (len(lists), len(self.readings.table)))

    @cached_property
    def labels(self) -> pd.DataFrame:
        """Each `english` phrase of core's labels, under its sense, with its `rank` there and the
        WordNet `word` for it, which is `exact` or not."""
        glossed = self.table[self.table["glossed"]]
        phrases = glossed["label"].str.replace(r" *\(.*?\)", "", regex=True).str.split(",")
        rows = glossed[["lemma"]].join(
            phrases.explode().astype("str").str.strip().rename("english")
        )
        word, exact = english_heads(rows.assign(pos="v"), self.readings.english)
        return rows.assign(word=word, exact=exact, rank=rows.groupby(level=0).cumcount() + 1)

    @cached_property
    def words(self) -> Matrix:
        """Senses by English words: their label's, the first most, or else their readings'."""
        rows, translated = self.labels, binary(self.members @ self.readings.english_words)
        weights = np.where(rows["exact"], 1, PARTIAL) / np.sqrt(rows["rank"])
        labelled = matrix(rows.index, rows["word"], translated.shape, weights)
        return labelled + scaled(translated, ~self.table["glossed"] * 0.7)

    @cached_property
    def named(self) -> Matrix:
        """Senses by synsets: the shares that those words give, above all where they agree."""
        english = self.readings.english
        agreeing = binary(self.words) @ english.members.T
        return shares((self.words @ english.priors.T).multiply(agreeing.power(2)))

    @cached_property
    def translated(self) -> Matrix:
        """Senses by synsets: the shares that their readings' translations give."""
        return shares(self.members @ self.readings.synsets)

    @cached_property
    def synsets(self) -> Matrix:
        """The two together."""
        return shares(self.translated + scaled(self.named, self.table["glossed"] * LABEL))

    @cached_property
    def defining(self) -> pd.Series:
        """The longer words of core's definitions, in the singular, under their sense."""
        words = self.table["definition"].fillna("").str.lower().str.findall(r"\w{4,}").explode()
        return words.dropna().astype("str").str.replace("[sx]$", "", regex=True)

    @cached_property
    def genus(self) -> pd.Series:
        """The first of those words, mostly a more general verb."""
        return self.defining[~self.defining.index.duplicated()]

    def stems(self, stems: Stems) -> Matrix:
        """Senses by the stems of their labels and translations."""
        labelled = stems.of_english(self.labels["english"], len(self.table))
        return LABEL * labelled + unit(self.members @ stems.translations)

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


def translated_synsets(senses: Senses, stems: Stems) -> pd.DataFrame:
    """The synsets that each sense's translations name, the one that they best paraphrase, and
    those that the dictionaries give its verb."""
    telling = scaled(stems.synsets, columns=binary(stems.synsets).sum(axis=0) <= COMMON_STEM)
    cells = strongest(senses.translated, OWN_SYNSETS) + strongest(senses.named, NAMED_SYNSETS)
    cells += strongest(senses.stems(stems) @ telling.T, 2)
    cells += strongest(senses.of_dictionaries, OWN_SYNSETS + 1)
    rows, columns = cells.nonzero()
    ids = senses.readings.english.synsets["id"].array
    return pd.DataFrame({"sense": rows.astype(int), "to_id": ids[columns]})


def supported_classes(support: Mapping[str, Values], classes: pd.Series) -> pd.DataFrame:
    """The classes that have most evidence for each sense, whatever its word has."""
    total = sum(support.values())
    rows, columns = strongest(csr_array(total * (total > FAINTEST)), OWN_CLASSES).nonzero()
    return pd.DataFrame({"sense": rows.astype(int), "to_id": classes.array[columns]})
