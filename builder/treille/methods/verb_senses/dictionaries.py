"""The senses that only the dictionaries know: those whose synsets no group of entries has taken."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import hstack

from treille.core.matrices import Matrix, binary, cells_at, matrix, shares, unit
from treille.learning.evidence import rows_of
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.grouping import cluster
from treille.methods.verb_senses.readings import VERB
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import cosines, of_best

METHOD = "dictionary sense (uncalibrated)"
ALIKE = 0.15  # the cosine of two meanings from which they make one sense
UNTAKEN = 0.7  # the least share of a reading's believed synsets that must be free
SUPPORTED = 0.3  # a new sense has the synsets with this share of its best one's support


def new_senses(
    resources: Resources, senses: Senses, tied: Matrix
) -> list[tuple[str, bool, list[int]]]:
    """Groups of dictionary readings that are like no sense so far. `tied` has those's synsets."""
    readings, table = resources.readings, resources.readings.table
    rows = table.loc[~table["entry"] & _are_verbs(resources), VERB].reset_index(names="reading")
    rows = rows[~rows["lemma"].isin(senses.table.loc[senses.table["core"], "lemma"])]
    believed = _believed(resources)
    meanings = _meanings(resources, believed + readings.synsets / 2, readings.english_words)
    known = _meanings(
        resources, shares(tied) + senses.synsets / 2, senses.members @ readings.english_words
    )
    pairs = rows.merge(senses.table[VERB].reset_index(names="sense"))
    ends = pairs["reading"].to_numpy(), pairs["sense"].to_numpy()
    taken = pd.Series(believed[ends[0]].multiply(binary(tied)[ends[1]]).sum(axis=1), ends[0])
    known_already = {*ends[0][cosines(meanings, known, *ends) >= ALIKE].tolist()}
    known_already |= {*taken.groupby(level=0).sum().loc[lambda s: s > 1 - UNTAKEN].index.tolist()}
    # A reading with no synset cannot be told from the other senses, so it must be the only one.
    backed = pd.Series(np.diff(believed.indptr)[rows["reading"]] > 0, rows.index)
    only = ~rows["lemma"].isin(senses.table["lemma"]) & ~rows["lemma"].duplicated()
    only &= ~backed.groupby(rows["lemma"]).transform("any")
    rows = rows[(backed & ~rows["reading"].isin(known_already)) | only]
    verbs: dict[tuple[str, bool], list[int]] = {}
    for _, reading, lemma, pronominal in rows_of(rows, "reading", *VERB):
        verbs.setdefault((lemma, pronominal), []).append(reading)
    keys = [pair for own in verbs.values() for pair in combinations(own, 2)]
    likeness = cosines(meanings, meanings, *np.array(keys, int).reshape(-1, 2).T)
    alike = dict(zip(keys, np.nan_to_num(likeness).tolist(), strict=True))
    return [
        (*verb, sorted(group))
        for verb, own in verbs.items()
        for group in cluster([[reading] for reading in own], alike, ALIKE)
    ]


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
    support = cells_at(shares(senses.members @ _believed(resources)), own, synsets)
    share = of_best(support, own)
    kept = (share >= SUPPORTED) & (of_best(support, rows["link"].to_numpy()) == 1)
    chance = (rows.pop("score") * np.sqrt((1 + share) / 2)).round(4)
    rows = rows.assign(chance=chance, plain_link=-1, method=METHOD, accepted=True, promoted=False)
    return rows[kept]


def _are_verbs(resources: Resources) -> pd.Series:
    """Whether each reading's word is an infinitive: the dictionaries list *il y a* and *ça va*."""
    return resources.readings.table["lemma"].str.match(r"[^\sA-Z]*(?:er|[iï]r|re)(?: |$)")


def _believed(resources: Resources) -> Matrix:
    """Readings by synsets: the shares that fall on the synsets believed of their word."""
    readings, links = resources.readings, resources.links["synsets"].query("accepted")
    rows = readings.table.loc[~readings.table["entry"], [*VERB, "definition"]]
    rows = rows.reset_index().merge(links[[*VERB, "to_id", "definition"]], on=VERB)
    ends = rows["index"].to_numpy(), resources.english.find(rows["to_id"])
    defines = (rows["definition_x"] != "") & (rows["definition_x"] == rows["definition_y"])
    support = cells_at(readings.synsets, *ends) + defines.to_numpy()
    return shares(matrix(*ends, readings.synsets.shape, support * (support > 0.05)))


def _meanings(resources: Resources, synsets: Matrix, words: Matrix) -> Matrix:
    """Rows of synsets with their neighbours, and of English words, to compare by cosine."""
    english = resources.english
    named = unit(synsets @ english.members) + unit(words)
    return hstack([unit(synsets @ resources.near), unit(named)], format="csr")
