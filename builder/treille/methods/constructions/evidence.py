"""The reasons behind a licence: its class, the closest template, an example, and any doubt."""

from collections.abc import Iterator

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import Evidence
from treille.learning.core import REASONS
from treille.learning.evidence import Reason, explained, grouped, rows_of

SURE = 0.65  # under this chance, given the class, the frame may be of another sense


def explain(
    links: pd.DataFrame, candidates: pd.DataFrame, memberships: pd.DataFrame
) -> pd.DataFrame:
    """Add `entries`, `evidence` and `sources`. `candidates` are indexed by link, best first."""
    behind = grouped(candidates, "entry", "valency")
    entries = [sorted({entry for entry, _ in behind[link] if entry}) for link in links.index]
    sources = dict(rows_of(memberships, "sources"))

    def classes() -> Iterator[Reason]:
        for link, name, membership in rows_of(links, "vn_class", "membership"):
            lexicons = (source for _, valency in behind[link] for source in valency.sources)
            reason = Evidence("class", name, (node_id("VerbnetClass", name),))
            yield Reason(link, reason, [*sources[membership], *lexicons])

    given = (Reason(link, REASONS[True]) for link in links.index[links["core"]])
    reasons = (*classes(), *given, *_templates(links), *_examples(candidates), *_doubts(links))
    return explained(links.assign(entries=pd.Series(entries, links.index, object)), reasons)


def _templates(links: pd.DataFrame) -> Iterator[Reason]:
    for link, text, source in rows_of(
        links.query("template_source != ''"), "template", "template_source"
    ):
        yield Reason(link, Evidence("frame", text, source=source), [source])


def _examples(candidates: pd.DataFrame) -> Iterator[Reason]:
    shown = candidates[candidates["example"] != ""]
    for link, text, entry, source in rows_of(
        shown[~shown.index.duplicated()], "example", "entry", "source"
    ):
        yield Reason(link, Evidence("sentence", text, (entry,) if entry else (), source))


def _doubts(links: pd.DataFrame) -> Iterator[Reason]:
    for link in links.index[links["given_class"] < SURE]:
        yield Reason(link, Evidence("doubt", "the frame may belong to another sense of the verb"))
