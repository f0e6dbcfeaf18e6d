"""A conditional logit (McFadden 1974): the weights that make the labelled senses likeliest."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from treille.core.data import packaged_toml
from treille.learning.folds import folds
from treille.methods.sense_choice.cues import Nouns
from treille.methods.sense_choice.signals import Signal, memory_signals
from treille.methods.sense_choice.uses import DATA

FEWEST_USES = 500  # with fewer, the fixed weights stand in
FIXED_WEIGHTS = packaged_toml(DATA / "weights.toml")
PENALTY = 0.5  # on the square of each weight
MEMORY_FOLDS = 5


def training_rows(
    senses: pd.DataFrame,
    labels: pd.DataFrame,
    uses: np.ndarray,
    lexical: list[Signal],
    nouns: Nouns,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each `use` with each `sense` of its verb, and their signals. No use remembers itself."""
    pairs = (
        labels[["lemma"]]
        .reset_index(names="use")
        .merge(senses[["lemma"]].reset_index(names="sense"))
    )
    pairs["right"] = pairs["sense"] == labels["sense"].to_numpy()[pairs["use"]]
    fold, parts = folds(labels["sent_id"], MEMORY_FOLDS, "memory"), []
    for k in range(MEMORY_FOLDS):
        memory = memory_signals(
            senses, labels["sense"].to_numpy()[fold != k], uses[fold != k], nouns
        )
        parts.append(_values(memory, pairs[fold[pairs["use"]] == k], uses))
    return pairs, _values(lexical, pairs, uses).join(pd.concat(parts))


def _values(signals: Iterable[Signal], pairs: pd.DataFrame, uses: np.ndarray) -> pd.DataFrame:
    found: dict[str, np.ndarray] = {}
    for name, columns, values in signals:
        products = np.einsum("ij,ij->i", uses[:, columns][pairs["use"]], values[pairs["sense"]])
        found[name] = found.get(name, 0) + products
    return pd.DataFrame(found, pairs.index)


def fit(pairs: pd.DataFrame, values: pd.DataFrame) -> dict[str, float]:
    signals, right = values.to_numpy(float), pairs["right"].to_numpy()
    use = pd.factorize(pairs["use"])[0]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(signals @ weights)
        chances = odds / np.bincount(use, odds)[use]
        gradient = (chances - right) @ signals + PENALTY * weights
        return PENALTY * weights @ weights / 2 - np.log(chances[right]).sum(), gradient

    best = minimize(loss, np.zeros(signals.shape[1]), jac=True, method="L-BFGS-B")
    return dict(zip(values, best.x.round(2).tolist(), strict=True))


def profiles(
    signals: Iterable[Signal], weights: Mapping[str, float], shape: tuple[int, int]
) -> np.ndarray:
    """The weighted sum of the signals."""
    total = np.zeros(shape, np.float32)
    for name, columns, values in signals:
        total[:, columns] += weights[name] * values
    return total
