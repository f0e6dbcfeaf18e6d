"""The signals that two entries of one verb have the same meaning."""

import numpy as np
import pandas as pd

from treille.core.matrices import Codes, Matrix, cells_at, codes, matrix, products, profiles
from treille.methods.verb_senses.readings import VERB
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import as_signals, best_by, cosines
from treille.sources.dicovalence import SOURCE as DICOVALENCE


def pair_signals(resources: Resources, first: Codes, second: Codes) -> pd.DataFrame:
    """The pairs are numbers of readings. No signal depends on their order."""
    readings, fields = resources.readings, resources.english.fields
    table = readings.table

    def cosine(cells: Matrix) -> np.ndarray:
        return cosines(cells, cells, first, second)

    def same(values: pd.Series) -> np.ndarray:
        numbers = pd.factorize(values)[0]
        return (numbers[first] == numbers[second]) & (values != "").to_numpy()[first]

    def both(flags: pd.Series) -> np.ndarray:
        return flags.to_numpy(float)[first] + flags.to_numpy(float)[second]

    classes, curated = resources.class_scores, table["source"] == DICOVALENCE
    topics = np.vecdot(readings.topics[first], readings.topics[second])
    glosses = pd.Series([",".join(readings.glosses.get(row, ())) for row in table.index])
    stems = cosine(resources.stems.translations)
    synsets = cosine(readings.synsets @ resources.near)
    by_verb = table.assign(curated=curated).groupby(VERB)
    columns = {
        "related": _related(table, first, second),
        "translations": cosine(readings.english_words),
        "same_translations": same(glosses),
        "stems": stems,
        "apart": (stems == 0) & ~(synsets > 0),  # both are translated, with nothing in common
        "synsets": synsets,
        "fields": cosine(readings.synsets @ fields),
        "classes": cosine(classes),
        "one_class": products(classes, resources.class_chances, first, second)
        + products(classes, resources.class_chances, second, first),
        "same_base": same(readings.base["pattern"]),
        "same_table": same(table["ladl_table"]),
        "frames": cosine(profiles(readings.frames)),
        "prepositions": cosine(profiles(readings.prepositions)),
        "subjects": cosine(readings.restrictions("SUJ")),
        "objects": cosine(readings.restrictions("OBJ")),
        "nouns": cosine(profiles(readings.nouns)),
        "topics": np.where(topics != 0, topics, np.nan),
        "curated": both(curated),
        "translated": both(pd.Series(np.diff(readings.english_words.indptr) > 0)),
        "leading": both(curated & (by_verb.cumcount() == 0)),
        "residual": both(table["ladl_table"].str.contains(r"R\d?$")),
        "pronominal": table["pronominal"].to_numpy()[first],
        "entries": np.log(by_verb["entry"].transform("sum").to_numpy()[first]),
        "curated_entries": by_verb["curated"].transform("sum").to_numpy()[first],
        **{name: both(readings.syntax[name]) for name in readings.syntax},
    }
    return as_signals(columns)


def rivalry(belief: np.ndarray, first: Codes, second: Codes) -> pd.DataFrame:
    """How a first belief in each pair stands among those in the other pairs of its two entries."""
    ends, twice = np.concatenate([first, second]), np.tile(belief, 2)
    gaps = (best_by(twice, ends) - twice).reshape(2, -1)
    totals = np.bincount(ends, twice, 1)[ends].reshape(2, -1)
    return as_signals(
        {
            "belief": belief,
            "least_gap": gaps.min(axis=0),
            "greatest_gap": gaps.max(axis=0),
            "rivals": totals.min(axis=0) - belief,
        }
    )


def _related(table: pd.DataFrame, first: Codes, second: Codes) -> np.ndarray:
    """Whether the lexicon says that one entry recasts the other."""
    named = table["related"].explode().dropna().astype("str")
    cells = matrix(named.index, codes(named, table["id"]), (len(table), len(table)))
    return cells_at(cells + cells.T, first, second) > 0
