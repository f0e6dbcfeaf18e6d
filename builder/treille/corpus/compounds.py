"""Settling which candidates are compound nouns: the listed ones, and those that hold together.

A listed compound is a noun of its own. An unlisted *N à N*, *N-N* or *N à* + infinitive needs 3
occurrences, and *N de N*, *N en N* or *N N* needs 5, at 16 times chance.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from treille.corpus.counts import Counts, summed
from treille.corpus.grammar import SLOT
from treille.corpus.packing import compound_keys
from treille.corpus.vocabulary import CANDIDATE

# An unlisted compound is seen this often, and this many times more often than by chance.
LEAST_COUNT, LEAST_LIFT = 5, 16
LEAST_COUNT_OF_KINDS = 3  # N à N and N-N nearly always name a kind of thing: "cuillère à soupe"


class Settled(NamedTuple):
    counts: Counts  # in alphabetical order, and free of candidates
    compounds: pd.DataFrame


def settle(counts: Counts, listed: list[str]) -> Settled:
    """A rejected candidate counts for its head noun. An unlisted compound counts for both."""
    words = counts.words.to_pandas().astype("str")
    own = counts.where(counts.slot == SLOT["(word)"])
    frequency = np.bincount(own.head, own.count, len(words)).astype(np.int64)
    found = _candidates(words, frequency, listed)
    kept = found[found["listed"] | _cohesive(found, words, frequency)]

    names, heads = words.copy(), pd.Series("", words.index, dtype="str")
    names[found.index] = "n" + found["head"]
    names[kept.index] = "n" + kept["lemma"]
    unlisted = kept[~kept["listed"]]
    heads[unlisted.index] = "n" + unlisted["head"]
    compounds = kept.sort_values(["lemma", "head"]).drop_duplicates("lemma")
    columns = ["lemma", "head", "listed", "count"]
    return Settled(_renamed(counts, names, heads), compounds[columns].reset_index(drop=True))


def _candidates(words: pd.Series, frequency: np.ndarray, listed: list[str]) -> pd.DataFrame:
    """Each candidate with the total and the spelling that it shares with its variants."""
    names = words[words.str.startswith(CANDIDATE)].str[1:]
    found = pd.DataFrame(
        {
            "head": names.str.replace(r"\t.*", "", regex=True),
            "rest": names.str.replace(r".*\t", "", regex=True),
            "spelling": names.str.replace("\t", ""),
            "seen": frequency[names.index],
        }
    ).sort_values(["seen", "spelling"], ascending=[False, True])
    key = compound_keys(found["spelling"])
    entries = pd.Series(listed, compound_keys(pd.Series(listed, dtype="str")), dtype="str")
    entry = key.map(entries[~entries.index.duplicated()]).astype("str")
    variants = found.groupby(key, sort=False)
    found["count"], found["listed"] = variants["seen"].transform("sum"), entry.notna()
    found["lemma"] = entry.fillna(variants["spelling"].transform("first"))
    return found


def _cohesive(found: pd.DataFrame, words: pd.Series, frequency: np.ndarray) -> np.ndarray:
    lemmas = compound_keys(words.str[1:].str.replace(r"\t.*", "", regex=True))
    totals = pd.Series(frequency).groupby(lemmas, sort=False).sum()
    nouns = frequency[words.str[:1].isin(["n", CANDIDATE])].sum()
    modifier = compound_keys(
        found["rest"].str.replace(r"^(?: (?:à |de |d'|en )?|-)", "", regex=True)
    )
    count = found["count"].to_numpy()
    of_head, of_modifier = (
        totals.reindex(keys, fill_value=0).to_numpy()
        for keys in (compound_keys(found["head"]), modifier)
    )
    chance = of_head / max(nouns, 1) * np.maximum(of_modifier, count)
    least = np.where(found["rest"].str.match(" à |-"), LEAST_COUNT_OF_KINDS, LEAST_COUNT)
    return (count >= least) & (count >= LEAST_LIFT * chance)


def _renamed(counts: Counts, names: pd.Series, heads: pd.Series) -> Counts:
    """Count each row under its words' names, and again under the heads of those that have one."""
    numbers, words = pd.factorize(pd.concat([names, heads]), sort=True)
    words, (name, head) = pa.array(words, pa.large_string()), np.split(numbers, 2)
    headed = (heads != "").to_numpy()
    first, second = headed[counts.head], headed[counts.dependent]
    total = summed(
        words,
        [
            counts.renamed(words, name, name),
            counts.where(first).renamed(words, head, name),
            counts.where(second).renamed(words, name, head),
            counts.where(first & second).renamed(words, head, head),
        ],
    )
    return total.where(np.argsort(total.keys))
