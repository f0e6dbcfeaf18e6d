"""Senses for WOLF's empty artifact synsets: a member's translation, read within its class."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from treille.core.ids import node_id, word_id
from treille.core.links import Evidence, link_table, write_evidence
from treille.core.matrices import ratio
from treille.learning.labels import read_labels
from treille.learning.model import Model
from treille.methods.artifacts.model import LEAST_SCORE
from treille.methods.artifacts.nouns import Nouns

LABELS = Path(__file__).parent / "data" / "labelled-senses.tsv"
SIGNALS = ["sense", "translation", "share", "suitability", "within_class", "compound"]
MODEL = Model(
    "artifact sense model",
    {"sense": 2.0, "translation": 1.0, "within_class": 2.0, "suitability": 1.0},
    bias=-2.0,
    learner=LogisticRegression(C=3),
)


def propose(nouns: Nouns, members: NDArray, suitability: NDArray) -> pd.DataFrame:
    """The empty artifact synsets that the translations of some members have."""
    rows = nouns.meanings[nouns.meanings["noun"].isin(members)]
    rows = rows.assign(suitability=suitability[rows["synset"]])
    weights = rows["translation"] * rows["suitability"]
    rows["within_class"] = ratio(weights.to_numpy(), weights.groupby(rows["noun"]).transform("sum"))
    synsets = nouns.taxonomy.synsets
    fillable = (synsets["empty"].to_numpy(bool) & nouns.taxonomy.artifact)[rows["synset"]]
    rows = rows[fillable & (rows["translation"] > 0)]
    return rows.assign(
        translation=np.sqrt(rows["translation"]),
        compound=(nouns.table["head"].to_numpy()[rows["noun"]] >= 0).astype(float),
        lemma=nouns.lemmas[rows["noun"]],
        english=synsets["name"].array[rows["synset"].to_numpy()],
        synset=synsets["id"].array[rows["synset"].to_numpy()],
    )


def label_proposals(proposals: pd.DataFrame) -> pd.DataFrame:
    """Those proposals that the model-labelled sample judges, with its verdict."""
    judged = proposals.drop_duplicates(["lemma", "synset"]).merge(read_labels(LABELS))
    return judged[["lemma", *SIGNALS, "right"]]


def sense_links(
    nouns: Nouns, proposals: pd.DataFrame, judged: pd.DataFrame, threshold: float
) -> pd.DataFrame:
    """HAS_SENSE links, from proposals with an `artifact_class` and a `membership` score."""
    scorer = MODEL.fit(judged[SIGNALS], judged["right"], judged["lemma"])
    links = proposals.assign(score=scorer(proposals[SIGNALS]) * proposals["membership"])
    links = links[links["score"] >= min(LEAST_SCORE, threshold)]
    evidence = [
        write_evidence(
            [
                Evidence("class", f"a member of {name}", (node_id("ArtifactClass", name),)),
                Evidence("translation", f"a dictionary gives a word of the synset of {english}"),
            ]
        )
        for name, english in zip(links["artifact_class"], links["english"], strict=True)
    ]
    rows = links[["lemma", "synset", "score"]].assign(
        from_id=word_id("n", links["lemma"]),
        to_id=links["synset"],
        pronominal=False,
        origin="inferred",
        method=scorer.method,
        evidence=pd.array(evidence, dtype="str"),
        sources=pd.Series(nouns.sources(links["noun"].to_numpy()), links.index, dtype=object),
        pos="n",
        validated=False,
    )
    return link_table(rows, threshold)
