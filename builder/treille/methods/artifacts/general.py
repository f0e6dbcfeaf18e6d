"""The class of all artifacts: which nouns name one in a main sense."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from treille.core.matrices import codes
from treille.core.tabular import read_table
from treille.learning.model import Model, Scorer
from treille.methods.artifacts.groups import maxima, top
from treille.methods.artifacts.paper import Intersection, given_predicates
from treille.methods.artifacts.space import NounSpace

LABELS = Path(__file__).parent / "data" / "labelled-nouns.tsv"
# WordNet files documents under communication, and drugs under artifact, so the
# model learns a weight for each of its largest subtrees.
SUBTREES = 200
MODEL = Model(
    "artifact model",
    {"share": 4.0, "sense": 2.0, "paper": 0.5, "head": 2.0},
    bias=-3.5,
    learner=LogisticRegression(C=3, max_iter=500),
)


def general_signals(space: NounSpace) -> pd.DataFrame:
    """A row for each noun. The lexicons' verdict on other nouns teaches the corpus its own."""
    artifact = space.taxonomy.artifact.astype(np.float32)
    share, known = space.shares @ artifact, space.shares.sum(axis=1)
    senses, reliability = space.senses.tocoo(), space.reliability
    lean = share / (known + 0.01)
    by_vector = _regress(space.vectors, lean, known * reliability**2)
    by_predicate = _vote(space.profiles, lean, known * reliability)
    intersection = Intersection(space).frequency(given_predicates(space))
    usual = np.average(np.append(lean, 0), weights=np.append(known, 1))
    companions = space.coordinations + space.kinds
    subtrees = space.taxonomy.ancestors[:, top(space.taxonomy.size, SUBTREES)]
    # Halved, so that the regression holds these many weights closer to zero.
    details = np.hstack([(space.shares @ subtrees).toarray(), space.vectors * reliability[:, None]])
    details /= 2
    return pd.DataFrame(
        {
            "share": share,
            "root_share": np.sqrt(share),
            "other_share": known - share,
            "sense": maxima(senses.row, senses.data * artifact[senses.col], space.size),
            "translation": space.translations @ artifact,
            "genus": space.genera @ artifact,
            "definition": _vote(space.definitions, lean, known),
            "vector": by_vector * reliability,
            "predicates": by_predicate * reliability,
            "coordination": companions @ (share - usual * known) / (companions @ known + 2),
            "paper": np.log1p(intersection),
            "paper_share": np.sqrt(intersection / (space.support + 10)),
            "head": space.of_relative("head", lean) * (1 - known),
            "head_usage": space.of_relative("head", by_vector * reliability) * (1 - known),
            "support": np.log1p(space.support) / 5,
            "unlisted": ~space.listed,
            **{f"detail {k}": column for k, column in enumerate(details.T)},
        },
        dtype=np.float32,
    )


def _regress(vectors: NDArray, value: NDArray, trust: NDArray) -> NDArray:
    """What ridge regression on the other nouns predicts for each one, less the mean."""
    value = value - value @ trust / (trust.sum() + 1)
    weighted = vectors * trust[:, None].astype(np.float32)
    inverse = np.linalg.inv(weighted.T @ vectors + np.eye(vectors.shape[1], dtype=np.float32))
    leverage = (vectors @ inverse * weighted).sum(axis=1)
    return (vectors @ (inverse @ (value @ weighted)) - leverage * value) / (1 - leverage)


def _vote(features: csr_array, value: NDArray, trust: NDArray) -> NDArray:
    """For each noun, the mean value of the other nouns that share its features, less the mean."""
    value = value - value @ trust / (trust.sum() + 1)
    cells = features.tocoo()
    own, own_value = trust[cells.row], value[cells.row]
    total, size = (np.bincount(cells.col, part)[cells.col] for part in (own * own_value, own))
    votes = (total - own * own_value) / (size - own + 3)
    summed = np.bincount(cells.row, cells.data * votes, len(value))
    return summed / (features.sum(axis=1) + 0.1)


def labelled_nouns(space: NounSpace) -> pd.DataFrame:
    """The model-labelled sample, as far as the build knows it: lemma, artifact, by noun."""
    rows = [row.cells for row in read_table(LABELS, ["lemma", "artifact"])]
    labels = pd.DataFrame(rows, columns=["lemma", "artifact"], dtype="str")
    labels.index = pd.Index(codes(labels["lemma"], space.lemmas))
    return labels.assign(artifact=labels["artifact"] == "yes")[labels.index >= 0]


def fit_general(signals: pd.DataFrame, labels: pd.DataFrame) -> Scorer:
    return MODEL.fit(signals.loc[labels.index], labels["artifact"], labels["lemma"])
