"""Scored links: their key, their evidence and their threshold, the same for every method."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    import pandas as pd

ORIGINS = ("source", "inferred", "reviewed")
KEY = ["from_id", "to_id", "pronominal"]  # with the type, what a decision points to
COLUMNS = [*KEY, "origin", "score", "method", "evidence", "sources", "accepted"]


class Evidence(msgspec.Struct, frozen=True, omit_defaults=True):
    """One reason for or against a link. A link's `evidence` is a JSON list of these."""

    kind: str  # translation, frame, concept, morphology, context, sentence, source, doubt...
    text: str  # reads on its own, after the kind: "give, offer"
    ids: tuple[str, ...] = ()  # the nodes that it speaks of
    source: str = ""  # where the text is quoted from; a sentence always has one


_decoder = msgspec.json.Decoder(list[Evidence])


def write_evidence(evidence: Iterable[Evidence]) -> str:
    return msgspec.json.encode(list(evidence)).decode()


def read_evidence(text: str) -> list[Evidence]:
    return _decoder.decode(text)


def decided(links: pd.DataFrame, threshold: float | pd.Series) -> pd.DataFrame:
    """Round the scores and set `accepted`, which needs only `origin` and `score`."""
    links = links.astype({"score": float}).round({"score": 4})
    return links.assign(accepted=(links["origin"] != "inferred") | (links["score"] >= threshold))


def link_table(links: pd.DataFrame, threshold: float | pd.Series) -> pd.DataFrame:
    """Finish a table of proposed links: one row a key, in key order, with `accepted` set.

    `links` has every name in COLUMNS but `accepted`, and any others of its own. A source's link
    is accepted whatever its score. The links left under the threshold are candidates for review.
    """
    links = decided(links.astype({"pronominal": bool}), threshold)
    return best_links(links)[COLUMNS + [name for name in links if name not in COLUMNS]]


def best_links(links: pd.DataFrame) -> pd.DataFrame:
    """Keep one link a key: a source's before an inferred one, then the accepted, then the best."""
    ranked = links.assign(stated=links["origin"] != "inferred").sort_values(
        [*KEY, "stated", "accepted", "score"],
        ascending=[True] * len(KEY) + [False] * 3,
        kind="stable",
    )
    return ranked.drop_duplicates(KEY).drop(columns="stated").reset_index(drop=True)
