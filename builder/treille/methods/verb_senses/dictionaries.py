"""The senses that only the dictionaries know: those whose synsets no group of entries has taken."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import hstack

from treille.core.matrices import Matrix, binary, cells_at, known_among, products, shares, unit
from treille.learning.evidence import grouped, rows_of
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.grouping import cluster, with_senses
from treille.methods.verb_senses.readings import VERB
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import cosines, of_best

METHOD = "dictionary sense (uncalibrated)"
ALIKE = 0.15  # the cosine of two meanings from which they make one sense
SAME = 0.45  # and from which a reading may name or define a group of entries
TAKEN = 0.3  # a reading is no new sense if others have more than this share of its synsets
SUPPORTED = 0.3  # a new sense has the synsets with this share of its best one's support


def with_dictionaries(resources: Resources, senses: Senses, tied: Matrix) -> Senses:
    """Add the groups of dictionary readings that are like no sense so far, whose synsets are
    `tied`. The readings that are much like one are its `witnesses`."""
    readings, table = resources.readings, resources.readings.table
    rows = table.loc[~table["entry"] & _are_verbs(resources), VERB]
    rows = rows[~known_among(rows["lemma"], senses.table.loc[senses.table["glossed"], "lemma"])]
    believed = resources.believed
    meanings = _meanings(resources, believed + readings.synsets / 2, readings.english_words)
    known = _meanings(
        resources, shares(tied) + senses.synsets / 2, senses.members @ readings.english_words
    )
    pairs = rows.reset_index(names="reading").merge(senses.table[VERB].reset_index(names="sense"))
    ends = pairs["reading"].to_numpy(), pairs["sense"].to_numpy()
    pairs["similarity"] = np.nan_to_num(cosines(meanings, known, *ends))
    pairs["taken"] = products(believed, binary(tied), *ends)
    of_reading = pairs.groupby("reading").agg({"similarity": "max", "taken": "sum"})
    covered = of_reading.index[(of_reading["similarity"] >= ALIKE) | (of_reading["taken"] > TAKEN)]
    # A reading with no synset cannot be told from the other senses, so it must be the only one.
    backed = pd.Series(np.diff(believed.indptr)[rows.index] > 0, rows.index)
    only = ~known_among(rows["lemma"], senses.table["lemma"]) & ~rows["lemma"].duplicated()
    only &= ~backed.groupby(rows["lemma"]).transform("any")
    added = _groups(rows[(backed & ~rows.index.isin(covered)) | only], meanings)
    taken = pairs["reading"].isin([reading for *_, group in added for reading in group])
    table = with_senses(senses.table, added)
    witnesses = _witnesses(pairs[~taken], readings.table["source"])
    return Senses(table.assign(witnesses=[witnesses.get(n, []) for n in table.index]), readings)


def _groups(rows: pd.DataFrame, meanings: Matrix) -> list[tuple[str, bool, list[int]]]:
    verbs: dict[tuple[str, bool], list[int]] = {}
    for reading, lemma, pronominal in rows_of(rows, *VERB):
        verbs.setdefault((lemma, pronominal), []).append(reading)
    keys = [pair for own in verbs.values() for pair in combinations(own, 2)]
    similarity = cosines(meanings, meanings, *np.array(keys, int).reshape(-1, 2).T)
    alike = dict(zip(keys, np.nan_to_num(similarity).tolist(), strict=True))
    return [
        (*verb, sorted(group))
        for verb, own in verbs.items()
        for group in cluster([[reading] for reading in own], alike, ALIKE)
    ]


def _witnesses(pairs: pd.DataFrame, sources: pd.Series) -> dict[int, list[int]]:
    """By sense, the closest first. Where a dictionary and the lexicons each know one meaning of a
    verb, it is taken to be the same."""
    pairs = pairs.join(sources, on="reading")
    alone = ~pairs.duplicated([*VERB, "source"], keep=False)
    pairs = pairs[alone | (pairs["similarity"] >= SAME)]
    pairs = pairs.sort_values("similarity", ascending=False, kind="stable").drop_duplicates(
        "reading"
    )
    found = grouped(pairs.set_index("sense"), "reading")
    return {sense: [reading for (reading,) in own] for sense, own in found.items()}


def synset_ties(
    resources: Resources, senses: Senses, first: int, taken: pd.DataFrame
) -> pd.DataFrame:
    """The synsets of the senses from the `first` on: those of their word that are not `taken`."""
    links = resources.links["synsets"]
    links = links.loc[
        links["accepted"] & ~links.index.isin(taken["link"]), [*VERB, "to_id", "score"]
    ]
    rows = senses.open[senses.open["sense"] >= first].merge(links.reset_index(names="link"))
    own, synsets = rows["sense"].to_numpy(), resources.english.find(rows["to_id"])
    support = cells_at(shares(senses.members @ resources.believed), own, synsets)
    share = of_best(support, own)
    kept = (share >= SUPPORTED) & (of_best(support, rows["link"].to_numpy()) == 1)
    chance = (rows.pop("score") * np.sqrt((1 + share) / 2)).round(4)
    rows = rows.assign(chance=chance, plain_link=-1, method=METHOD, accepted=True, promoted=False)
    return rows[kept]


def _are_verbs(resources: Resources) -> pd.Series:
    """Whether each reading's word is an infinitive: the dictionaries list *il y a* and *ça va*."""
    return resources.readings.table["lemma"].str.match(r"[^\sA-Z]*(?:er|[iï]r|re)(?: |$)")


def _meanings(resources: Resources, synsets: Matrix, words: Matrix) -> Matrix:
    """Rows of synsets with their neighbours, and of English words, to compare by cosine."""
    english = resources.english
    named = unit(synsets @ english.members) + unit(words)
    return hstack([unit(synsets @ resources.near), unit(named)], format="csr")
