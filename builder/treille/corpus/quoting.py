"""Keeping examples for each word's strongest triples only, so that they follow the vocabulary."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from treille.corpus.counts import Counts
from treille.corpus.examples import NO_EXAMPLE
from treille.corpus.results import FileResult

ILLUSTRATED = 8  # triples for a word, as head and as dependent, with verbs and with other words


def illustrated(links: Counts, pos: pd.Series) -> Counts:
    """Drop the examples of the triples that are not among the strongest of either word."""
    head, dependent, count = links.head, links.dependent, links.count
    lexical, verb = (pos != "").to_numpy(), (pos == "v").to_numpy()
    chance = np.bincount(head, count)[head] * np.bincount(dependent, count)[dependent] / count.sum()
    quotable = np.flatnonzero(lexical[dependent] & (links.examples[0] != NO_EXAMPLE))
    # Evert's local mutual information: frequent, and more frequent than chance.
    order = quotable[np.argsort(-(count * np.log(count / chance))[quotable], kind="stable")]
    kept = np.zeros(len(head), bool)
    for word, partner in ((head, dependent), (dependent, head)):
        group = pd.Series(2 * word[order] + verb[partner[order]])
        kept[order[group.groupby(group, sort=False).cumcount() < ILLUSTRATED]] = True
    return replace(links, examples=np.where(kept, links.examples, NO_EXAMPLE))


def quote(
    ranks: np.ndarray, results: Sequence[tuple[str, FileResult]]
) -> tuple[pd.DataFrame, pa.Array]:
    """The sentences with these ranks, and each column of ranks as a list of their ids."""
    quoted = (ranks != NO_EXAMPLE).T
    ids, wanted = pd.factorize(ranks.T[quoted], sort=True)
    offsets = np.append(0, np.cumsum(quoted.sum(axis=1)))
    lookup, missing = pd.Index(wanted), np.append(np.ones(len(wanted), bool), False)
    parts = [pd.DataFrame(columns=["id", "text", "source"]).astype("str").astype({"id": "int64"})]
    for source, result in results:
        for batch in result.sentences():
            found = lookup.get_indexer(batch["rank"].to_numpy())
            new = missing[found]  # -1, for a sentence that is not wanted, reads the final False
            missing[found] = False
            texts = batch["text"].filter(new).to_pandas()
            parts.append(pd.DataFrame({"id": found[new], "text": texts, "source": source}))
    sentences = pd.concat(parts).drop_duplicates("id").sort_values("id", ignore_index=True)
    return sentences, pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), ids)
