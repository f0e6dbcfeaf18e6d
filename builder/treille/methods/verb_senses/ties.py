"""Which of a word's links go to which of its senses."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from treille.core.ids import node_id
from treille.methods.verb_senses import VerbSenseSettings
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.model import TIES
from treille.methods.verb_senses.readings import VERB


class Thresholds(NamedTuple):
    """The least chance of a tie, when the word's link is believed."""

    sure: float
    of_link: float  # for the link's best sense
    of_sense: float  # for the sense's best link


THRESHOLDS = {
    "synsets": Thresholds(sure=0.7, of_link=0.55, of_sense=0.3),
    "classes": Thresholds(sure=0.8, of_link=0.6, of_sense=0.3),
    "nouns": Thresholds(sure=0.5, of_link=0.25, of_sense=0.38),
}
WORTH_REVIEW = 0.1
# Core lists only a verb's usual nouns, so a rare one has little chance in any sense. It goes to a
# sense that has this share of those chances, and then scores that share of the word's link.
CLEAR_SHARE = 0.6


def core_links(senses: pd.DataFrame, kind: str) -> pd.DataFrame:
    """The links of one kind that core gives its senses, in its order."""
    core = senses[senses["core"]]
    if kind == "classes":
        ids = node_id("VerbnetClass", core.loc[core["vn_class"] != "", "vn_class"].astype("str"))
    else:
        ids = core[kind].explode().dropna().astype("str")
        ids = node_id("Noun", ids) if kind == "nouns" else ids
    return core.loc[ids.index, VERB].assign(to_id=ids.array).reset_index(names="sense")


def scored(senses: Senses, kind: str, rows: pd.DataFrame, signals: pd.DataFrame) -> pd.DataFrame:
    """The candidates with their `chance`, its `method`, and whether core has them as `right`."""
    given = core_links(senses.table, kind)[["sense", "to_id"]].assign(right=True)
    right = rows.merge(given, how="left")["right"].notna().to_numpy()
    known = senses.table["core"].to_numpy()[rows["sense"]]
    scorer = TIES[kind].fit(signals[known], right[known], rows["lemma"][known])
    return rows.assign(chance=scorer(signals).round(4), method=scorer.method, right=right)


def decided(
    rows: pd.DataFrame, kind: str, links: pd.DataFrame, settings: VerbSenseSettings
) -> pd.DataFrame:
    """The ties, `accepted` or not. An accepted one is `promoted` if its word's link is not."""
    least, chance = THRESHOLDS[kind], rows["chance"]
    believed, borrowed = (
        rows[name].isin(links.index[links["accepted"]]) for name in ("link", "plain_link")
    )
    # *Se casser* has the class and the nouns of *casser*, but seldom its synsets.
    eligible = believed | (borrowed & (kind != "synsets"))
    enough = {"synsets": settings.synset_threshold, "classes": settings.class_threshold}
    worthy = eligible | (chance >= enough.get(kind, np.inf))
    of_link = [rows[name] for name in (*VERB, "to_id")]
    leads_link = _leads(chance, of_link)
    leads_sense = _leads(chance.where(worthy), [rows["sense"]])
    tied = (
        (eligible & (chance >= least.sure))
        | (believed & leads_link & (chance >= least.of_link))
        | (leads_sense & (~eligible | (chance >= least.of_sense)))
    )
    if kind == "nouns":
        share = chance / chance.groupby(of_link).transform("sum")
        clear = believed & ~tied & (share >= CLEAR_SHARE)
        shared = share * links["score"].reindex(rows["link"]).to_numpy()
        rows, tied = rows.assign(chance=chance.mask(clear, shared.round(4))), tied | clear
    promoted = tied & ~believed
    pending = ~believed & (rows["link"] >= 0) & leads_link & (chance >= WORTH_REVIEW)
    return rows.assign(accepted=tied, promoted=promoted)[tied | pending]


def _leads(values: pd.Series, groups: list[pd.Series]) -> pd.Series:
    return values.groupby(groups).rank(method="first", ascending=False) == 1
