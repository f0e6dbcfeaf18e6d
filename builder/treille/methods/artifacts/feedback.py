"""Relevance feedback: Hu and Buvet's loop, with a person who accepts or rejects nouns.

Accepted nouns are added to the seeds. Then a logistic regression learns the class model's errors
on all the decided nouns, so that a counter-example takes down the nouns that are like it.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

from treille.core.matrices import Codes, Matrix, codes
from treille.methods.artifacts.candidates import Candidates, SeedExpansion
from treille.methods.artifacts.nouns import Nouns

# The prior variance of a correction, as a logit, for each way in which nouns can be alike.
VARIANCES = {"tree": 6, "gloss": 6, "vector": 10, "contexts": 8, "definition": 8, "class": 0.3}
ADDED_SEEDS = 0.5  # their say: borderline members, given a full one, make a class drift
NO_CANDIDATE = 0.004  # the score of a noun that is not among a class's candidates
ROUND = 20  # nouns to judge at a time
WORTH_ASKING = 10  # occurrences


def by_noun(decided: pd.DataFrame, nouns: Nouns) -> pd.Series:
    """Rows with a `lemma` and whether it is `right`, as the verdicts on known nouns."""
    verdicts = pd.Series(decided["right"].to_numpy(bool), codes(decided["lemma"], nouns.lemmas))
    return verdicts[verdicts.index >= 0].sort_index()


def learnt_scores(
    expansion: SeedExpansion,
    seeds: Codes,
    verdicts: pd.Series,
    scorer: Callable[[pd.DataFrame], NDArray],
) -> tuple[pd.Series, Candidates]:
    """The scores of a class's candidates and decided nouns, and what its seeds alone give."""
    rejected, accepted = verdicts.index[~verdicts], verdicts.index[verdicts]
    kept = np.setdiff1d(seeds, rejected) if len(np.setdiff1d(seeds, rejected)) else seeds
    found = expansion.candidates(kept)
    first, second = pd.Series(scorer(found.signals), found.signals.index), None
    if len(np.setdiff1d(accepted, seeds)):
        signals = expansion.candidates(np.union1d(kept, accepted)).signals
        second = pd.Series(scorer(signals), signals.index)
    scores = corrected(expansion.nouns, first, verdicts.drop(kept, errors="ignore"), second)
    return scores.drop(seeds, errors="ignore"), found


def corrected(
    nouns: Nouns, first: pd.Series, verdicts: pd.Series, second: pd.Series | None = None
) -> pd.Series:
    """Scores that have learnt from verdicts, and from the `second` scores that more seeds gave.

    A decided noun keeps its first score, which is the one it gets back if the decision is undone.
    """
    if verdicts.empty:
        return first
    pool = first.index.union(verdicts.index).union((first if second is None else second).index)
    before, after = (
        pd.Series(logit(scores.reindex(pool, fill_value=NO_CANDIDATE).clip(1e-3, 1 - 1e-3)))
        for scores in (first, first if second is None else second)
    )
    decided, features = pool.get_indexer(verdicts.index), _features(nouns, pool.to_numpy())
    weights = _fit_errors(features[decided], before.to_numpy()[decided], verdicts.to_numpy())
    # More seeds raise every score. Only the change in their order is news.
    doubt = expit(before) * expit(-before) * ~pool.isin(verdicts.index)
    gain = after - before - np.average(after - before, weights=doubt + 1e-9)
    scores = expit(before + ADDED_SEEDS * gain + features @ weights)
    return scores.mask(pool.isin(verdicts.index), expit(before))


def to_judge(nouns: Nouns, scores: pd.Series, threshold: float) -> pd.Index:
    """Uncertainty sampling: the nouns whose verdicts would teach most, common ones first."""
    doubt = np.abs(logit(scores.clip(1e-3, 1 - 1e-3)) - logit(np.clip(threshold, 1e-3, 1 - 1e-3)))
    order = np.lexsort([doubt, nouns.counts[scores.index] < WORTH_ASKING])
    return scores.index[order[:ROUND]]


def _features(nouns: Nouns, pool: Codes) -> Matrix:
    shares, taxonomy = nouns.shares[pool], nouns.taxonomy
    views = {
        "tree": _unit((shares @ taxonomy.ancestors).multiply(taxonomy.information)),
        "gloss": _unit(shares @ nouns.glosses),
        "vector": nouns.vectors[pool] * nouns.reliability[pool, None],
        "contexts": nouns.contexts[pool],
        "definition": nouns.definitions[pool],
        "class": np.ones((len(pool), 1)),
    }
    scaled = [sparse.csr_array(view) * VARIANCES[name] ** 0.5 for name, view in views.items()]
    return sparse.hstack(scaled, format="csr")


def _unit(cells: Matrix) -> Matrix:
    return cells.multiply(1 / (np.sqrt(cells.power(2).sum(axis=1)) + 0.05)[:, None])


def _fit_errors(features: Matrix, offsets: NDArray, right: NDArray) -> NDArray:
    """Ridge logistic regression with an offset, which scikit-learn's does not take."""
    used = np.unique(features.indices)
    cells = features[:, used]

    def loss(weights: NDArray) -> tuple[float, NDArray]:
        odds = offsets + cells @ weights
        value = (np.logaddexp(0, odds) - right * odds).sum() + weights @ weights / 2
        return value, (expit(odds) - right) @ cells + weights

    weights = np.zeros(features.shape[1])
    weights[used] = minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B").x
    return weights
