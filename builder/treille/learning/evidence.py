"""From the reasons that a method finds to each link's `evidence` and `sources`."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from treille.core.links import Evidence, write_evidence

SHOWN = 4  # words in one reason


class Reason(NamedTuple):
    link: Hashable  # its label in the index of the table of links
    evidence: Evidence
    sources: Iterable[str] = ()  # those that it rests on, which the exports must credit


def explained(
    links: pd.DataFrame, reasons: Iterable[Reason], sources: Iterable[str] = ()
) -> pd.DataFrame:
    """Add `evidence`, in the order of the reasons, and `sources`: theirs, and those given here."""
    evidence: dict[Hashable, list[Evidence]] = {link: [] for link in links.index.tolist()}
    shared = frozenset(sources)
    behind = dict.fromkeys(evidence, shared)
    union = cache(frozenset.union)  # few sets of sources occur, so links share them
    for link, reason, names in reasons:
        evidence[link].append(reason)
        behind[link] = union(behind[link], tuple(names))
    return links.assign(
        evidence=pd.array([write_evidence(found) for found in evidence.values()], dtype="str"),
        sources=pd.Series(list(map(sorted, behind.values())), links.index, dtype=object),
    )


def rows_of(table: pd.DataFrame, *columns: str) -> Iterator[tuple[Any, ...]]:
    """Each row's label, then its cells. It is many times faster than `itertuples` on text."""
    return zip(table.index.tolist(), *(table[column].tolist() for column in columns), strict=True)


def grouped(table: pd.DataFrame, *columns: str) -> dict[Any, list[tuple[Any, ...]]]:
    """The cells of the rows that share each label."""
    groups: dict[Any, list[tuple[Any, ...]]] = {}
    for label, *cells in rows_of(table, *columns):
        groups.setdefault(label, []).append(tuple(cells))
    return groups


def listed(words: Iterable[str], most: int = SHOWN) -> str:
    """The first distinct words: "give, offer"."""
    return ", ".join(list(dict.fromkeys(words))[:most])


def quotations(examples: pd.Series, sentences: pd.DataFrame) -> Iterator[Reason]:
    """Corpus sentences as reasons. `examples` holds ids of `sentences`, indexed by link."""
    quoted = sentences.set_index("id").loc[examples].set_axis(examples.index)
    for link, text, source in rows_of(quoted, "text", "source"):
        yield Reason(link, Evidence("sentence", text, source=source), (source,))
