"""Grouping entries by meaning: a model of pairs, then average-link clustering.

Boosted trees score each pair by translations, synsets, classes, frames, restrictions and the
examples' nouns. Every entry with a frame is in one sense; one that core omits may join core's.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
import pandas as pd

from treille.learning.evidence import rows_of
from treille.methods.verb_senses.model import PAIRS, ROUGH_PAIRS
from treille.methods.verb_senses.readings import VERB
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals.entries import pair_signals, rivalry
from treille.sources.core import SOURCE as CORE

ONE_SENSE = 0.33  # the least mean chance of their pairs for two groups to merge

Item = TypeVar("Item", bound=Hashable)


def cluster(
    groups: Sequence[Sequence[Item]],
    chances: Mapping[tuple[Item, Item], float],
    threshold: float,
    fixed: int = 0,
) -> list[list[Item]]:
    """Merge the two closest groups, by average linkage, while they reach the threshold.

    The first `fixed` groups keep their places: they may grow, but never merge with each other.
    """
    merged = [list(group) for group in groups]

    def closeness(pair: tuple[int, int]) -> float:
        left, right = (merged[place] for place in pair)
        total = sum(chances.get((a, b), chances.get((b, a), 0)) for a in left for b in right)
        return total / max(len(left) * len(right), 1)

    while pairs := [pair for pair in combinations(range(len(merged)), 2) if pair[1] >= fixed]:
        best = max(pairs, key=closeness)
        if closeness(best) < threshold:
            break
        merged[best[0]] += merged.pop(best[1])
    return merged


def group_entries(resources: Resources, core: pd.DataFrame) -> pd.DataFrame:
    """Core's senses, under their own labels, then the others: each with its `readings`.

    An entry that core does not list may join one of its senses. Core's rows that are `examples`
    train the model.
    """
    table = resources.readings.table
    listed = core["readings"].explode().dropna()
    sense = pd.Series(listed.index, listed.to_numpy(int)).reindex(table.index, fill_value=-1)
    entries = table.loc[table["framed"], [*VERB, "source"]].assign(sense=sense)
    entries = entries[(entries["source"] != CORE) | (entries["sense"] >= 0)]
    chances = _chances(resources, entries, core)
    seeds: dict[tuple[str, bool], list[int]] = {}
    for label, lemma, pronominal in rows_of(core, *VERB):
        seeds.setdefault((lemma, pronominal), []).append(label)
    free: dict[tuple[str, bool], list[list[int]]] = {}
    for reading, lemma, pronominal in rows_of(entries[entries["sense"] < 0], *VERB):
        free.setdefault((lemma, pronominal), []).append([reading])
    readings, others = core["readings"].tolist(), []
    for verb, singles in free.items():
        labels = seeds.get(verb, [])
        start = [readings[label] for label in labels] + singles
        groups = cluster(start, chances, ONE_SENSE, len(labels))
        for label, group in zip(labels, groups, strict=False):
            readings[label] = group
        others += [(*verb, sorted(group)) for group in groups[len(labels) :]]
    return with_senses(core.assign(readings=pd.Series(readings, core.index, object)), others)


def with_senses(senses: pd.DataFrame, more: list[tuple[str, bool, list[int]]]) -> pd.DataFrame:
    """The senses, followed by more that are not core's: each a verb and its readings."""
    added = pd.DataFrame(more, columns=[*VERB, "readings"])
    added = added.assign(core=False, glossed=False, examples=False)
    added = added.astype({"lemma": "str", "pronominal": bool})
    return pd.concat([senses, added], ignore_index=True)


def _chances(
    resources: Resources, entries: pd.DataFrame, core: pd.DataFrame
) -> dict[tuple[int, int], float]:
    entries = entries.assign(example=entries["sense"].isin(core.index[core["examples"]]))
    entries = entries[entries["example"].ne(True) | (entries["source"] != CORE)]
    pairs = entries.reset_index().merge(entries.reset_index(), on=VERB)
    unknown = (pairs["sense_x"] < 0) | (pairs["sense_y"] < 0)
    wanted = (pairs["index_x"] < pairs["index_y"]) & (unknown | pairs["example_x"])
    pairs, unknown = pairs[wanted], unknown[wanted].to_numpy()
    first, second = pairs["index_x"].to_numpy(), pairs["index_y"].to_numpy()
    same, verbs = (pairs["sense_x"] == pairs["sense_y"])[~unknown], pairs["lemma"][~unknown]
    signals = pair_signals(resources, first, second)
    belief = ROUGH_PAIRS.fit(signals[~unknown], same, verbs)(signals)
    signals = signals.join(rivalry(belief, first, second))
    chances = PAIRS.fit(signals[~unknown], same, verbs)(signals[unknown])
    keys = zip(first[unknown].tolist(), second[unknown].tolist(), strict=True)
    return dict(zip(keys, np.round(chances, 4).tolist(), strict=True))
