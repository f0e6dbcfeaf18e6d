"""The stage: WOLF's senses and those that the dictionaries suggest, with a score and evidence."""

import numpy as np
import pandas as pd

from treille.ids import word_id
from treille.links import Evidence, link_table, write_evidence
from treille.scoring import Model
from treille.stage import Inputs, Tables
from treille.tally import Tally
from treille.wordnet import SenseSettings

KEY = ["lemma", "pos", "pronominal", "synset"]
MODEL = Model("senses", {"wolf": 1.5, "share": 3, "listed": 4}, -5)


def score_senses(inputs: Inputs, tally: Tally) -> Tables:
    translated = inputs["translations"][[*KEY[:3], "english"]].drop_duplicates()
    english = inputs["english_senses"]
    english["share"] = 1 / english.groupby(["english", "pos"])["rank"].transform("size")
    votes = translated.merge(english).groupby(KEY, as_index=False)
    pairs = votes.agg(share=("share", "sum"), english=("english", "first"))
    pairs = pairs.merge(inputs["wolf"].assign(wolf=1), how="outer").fillna(
        {"wolf": 0, "english": ""}
    )
    pairs = pairs.merge(inputs["lemmas"].assign(listed=1), how="left")
    scorer = MODEL.fit(pairs[:0], np.zeros(0), [])
    stated = pairs["wolf"] > 0
    links = pairs[KEY].assign(
        from_id=word_id(pairs["pos"], pairs["lemma"]),
        to_id=pairs["synset"],
        origin=np.where(stated, "source", "inferred"),
        score=scorer(pairs),
        method=scorer.method,
        evidence=[
            write_evidence([Evidence("translation", word) if word else Evidence("source", "WOLF")])
            for word in pairs["english"].tolist()
        ],
        sources=pd.Series([["wolf"] if own else ["wordnet"] for own in stated]),
        validated=pairs["validated"].eq(True),
    )
    links = link_table(
        links[stated | (links["score"] > 0.5)], inputs.settings(SenseSettings).threshold
    )
    tally.count("senses", "accepted", links["accepted"].sum())
    return {"senses": links}
