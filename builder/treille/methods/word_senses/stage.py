"""The stage: WOLF's senses and those that we propose, each with its score and its evidence."""

import numpy as np
import pandas as pd

from treille.core.ids import WORD_LABELS, word_id
from treille.core.links import link_table
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.methods.word_senses import SenseSettings
from treille.methods.word_senses.evidence import explain
from treille.methods.word_senses.french import WORD
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.model import SenseModel

WORTH_REVIEW = 0.5
FOR_REVIEW = 3  # candidates under the threshold, for one word


def score_senses(inputs: Inputs, tally: Tally) -> Tables:
    threshold = inputs.settings(SenseSettings).threshold
    knowledge = Knowledge(inputs, inputs["wolf"])
    model = SenseModel(knowledge, inputs["khodak"])
    inputs.workshop.progress(0.4)
    scored, method = model.score()
    inputs.workshop.progress(0.8)
    scored = scored[_worth_keeping(scored, threshold)]
    evidence, sources = explain(knowledge, model.pairs[scored.index.to_numpy()], scored)
    links = scored[[*WORD, "synset", "validated"]].assign(
        from_id=word_id(scored["pos"], scored["lemma"]),
        to_id=scored["synset"],
        origin=np.where(scored["wolf"], "source", "inferred"),
        score=scored["score"],
        method=np.where(scored["validated"], "manual validation", method),
        evidence=evidence,
        sources=pd.Series(sources, scored.index, dtype=object),
    )
    links = link_table(
        links.astype(dict.fromkeys(["origin", "method", "evidence"], "str")), threshold
    )
    doubted = links["score"] < inputs.settings(SenseSettings).doubt_threshold
    links["accepted"] &= ~(doubted & (links["origin"] == "source"))
    tally.set_aside("senses", "unlikely proposals", len(model.table) - len(links))
    tally.count("senses", "of WOLF's are not verbs, in verb synsets", scored["misfiled"].sum())
    _count(links, tally)
    return {"senses": links}


def _worth_keeping(scored: pd.DataFrame, threshold: float) -> pd.Series:
    sure = scored["wolf"] | (scored["score"].round(4) >= threshold)
    open_ = scored[~sure & (scored["score"] >= WORTH_REVIEW)]
    ranks = open_.groupby(WORD)["score"].rank(method="first", ascending=False)
    return sure | (ranks.reindex(scored.index) <= FOR_REVIEW)


def _count(links: pd.DataFrame, tally: Tally) -> None:
    stated, new = (
        links.query("origin == 'source'"),
        links.query("origin == 'inferred' and accepted"),
    )
    tally.count("senses", "of WOLF's are doubted", (~stated["accepted"]).sum())
    for pos, label in WORD_LABELS.items():
        tally.count("senses", f"new {label.lower()} senses", (new["pos"] == pos).sum())
    tally.count("senses", "empty synsets filled", len(set(new["synset"]) - set(stated["synset"])))
    tally.count("senses", "candidates for review", len(links) - len(stated) - len(new))
