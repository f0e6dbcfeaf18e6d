"""What the signals of every kind of link share: traits of the sense, and of the word's link."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import (
    ratio,
)
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.readings import RULES, VERB
from treille.methods.verb_senses.signals import as_signals, best_by, of_best, of_total
from treille.sources.dicovalence import SOURCE as DICOVALENCE

Columns = Mapping[str, ArrayLike]


def sense_traits(senses: Senses) -> pd.DataFrame:
    """What each sense is, whatever the link."""
    table, readings = senses.table, senses.readings.table
    curated, entries = readings["source"] == DICOVALENCE, senses.count(readings["framed"])
    verbs = table.groupby(VERB).ngroup().to_numpy()
    columns = {
        "entries": entries,
        "of_entries": of_total(entries, verbs),
        "curated": senses.count(curated),
        "leading": senses.count(curated & ~readings["lemma"].duplicated()),
        "residual": ratio(senses.count(readings["ladl_table"].str.contains(r"R\d?$")), entries),
        "has_translation": np.diff(senses.synsets.indptr) > 0,
        "senses": np.bincount(verbs, entries > 0, 1)[verbs],
        "pronominal": table["pronominal"],
    }
    syntax = senses.readings.syntax
    for name in syntax:
        columns[name] = np.where(entries > 0, ratio(senses.count(syntax[name]), entries), np.nan)
    return as_signals(columns)


def standing(senses: Senses) -> pd.DataFrame:
    """Where core puts each sense among its verb's, and whether it marks it as informal or dated."""
    table = senses.table
    marked = senses.defining.isin(RULES["registers"]).groupby(level=0).any()
    columns = {
        "place": table.groupby("lemma").cumcount().where(table["glossed"], 1),
        "place_in_voice": table.groupby(VERB).cumcount().where(table["glossed"], 1),
        "marked": marked.reindex(table.index, fill_value=False),
    }
    return as_signals(columns)


def of_link(links: pd.DataFrame, rows: pd.DataFrame, *more: str) -> dict[str, ArrayLike]:
    """What is known of the word's link, or else of its plain verb's."""
    links = links[["score", *more]].assign(stated=links["origin"] == "source").astype(float)
    labels = rows["link"].where(rows["link"] >= 0, rows["plain_link"])
    found = links.reindex(labels).fillna(0)
    return {name: found[name].to_numpy() for name in found} | {"own_link": rows["link"] >= 0}


def compared(
    traits: pd.DataFrame, rows: pd.DataFrame, columns: Columns, evidence: Columns, fit: np.ndarray
) -> pd.DataFrame:
    """All the signals, the evidence also as a share of the best for the link and for the sense."""
    own, link = rows["sense"].to_numpy(), rows.groupby([*VERB, "to_id"]).ngroup().to_numpy()
    found = {**columns, **evidence}
    for name, values in evidence.items():
        found[f"{name}_for_link"] = of_best(values, link)
    backed = fit * (0.1 + np.asarray(columns["score"]))
    found |= {
        "near_for_sense": of_best(found["near"], own),
        "fit_for_sense": of_best(backed, own),
        "fit_share": of_total(fit, link),
        "best_fit": best_by(fit, link),
        "links": np.bincount(own, columns["score"], 1)[own],
    }
    return as_signals(found).join(traits.take(own).reset_index(drop=True))
