"""The first stage of a build: the decisions, as tables that the methods learn from.

Each type of link has its own, so that a decision runs again only the methods that read it.
"""

from collections.abc import Iterable

import pandas as pd

from treille.core.ids import split_id
from treille.core.stage import DECIDED, Inputs, Tables
from treille.core.tally import Tally
from treille.graph.links import Key
from treille.graph.schema import SENSE_LINKS
from treille.learning.decisions import COLUMNS
from treille.review.decisions import Decision, read_decisions


def read_verdicts(inputs: Inputs, tally: Tally) -> Tables:
    log = inputs.source("decisions")
    rows: dict[str, list[tuple[object, ...]]] = {}
    for (key, sense), right in sorted(latest_verdicts(read_decisions(log) if log else ()).items()):
        row = split_id(key.from_id)[1], key.pronominal, sense, split_id(key.to_id)[1], right
        rows.setdefault(SENSE_LINKS[key.type].name if sense else key.type, []).append(row)
    return {
        DECIDED + type: pd.DataFrame(own, columns=list(COLUMNS)).astype(COLUMNS)
        for type, own in rows.items()
    }


def latest_verdicts(decisions: Iterable[Decision]) -> dict[tuple[Key, str], bool]:
    """Whether each link is right, for a sense or, with "", for the word."""
    verdicts = {}
    for decision in decisions:
        right = verdicts[decision.key, decision.sense] = decision.verdict == "accept"
        if right:  # a sense's link implies its verb's
            verdicts[decision.key, ""] = True
    return verdicts
