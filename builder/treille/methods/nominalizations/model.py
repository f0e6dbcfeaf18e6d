"""From candidates to scores: one model for derived nouns, then one for the others."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.ensemble import VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, StandardScaler

from treille.core.stage import Inputs
from treille.learning.decisions import verdicts, with_verdicts
from treille.learning.labels import labelled, read_labels
from treille.learning.model import Model, boosted_trees
from treille.methods.nominalizations import NominalizationSettings
from treille.methods.nominalizations.candidates import derived_candidates, unrelated_candidates
from treille.methods.nominalizations.morphology import DATA
from treille.methods.nominalizations.signals import Signals
from treille.methods.nominalizations.signals.derivation import with_derivation_signals
from treille.methods.nominalizations.signals.meaning import with_meaning_signals

LABELS = DATA / "labels.tsv"
DESCRIPTIVE = ["v", "n", "w", "verb", "noun", "stem", "stem_kind", "suffix"]  # not signals
NO_VERBS = pd.Index([], dtype="str")
LIKELY = 0.2  # the score from which a derived noun is worth lending to the verb's synonyms
WORTH_REVIEW = 0.25  # the least score of a candidate that is kept
MOST_UNRELATED = 3  # links of one verb to nouns of other families
IN_USE = 30  # occurrences; a noun seen this often is never ranked down
NOUN_SHARE = 0.01  # nor is a verb's commonest noun, if it has this share of the verb's occurrences
UNSEEN = 1.5  # added to counts, so that a noun never seen keeps a little of its lead
EVEN_ODDS = 0.5
LABEL_ODDS = 15  # that a label is right; it cannot overturn a model that is surer than this
NOTABLE = 0.01  # the least loss of score through rarity that the evidence mentions


def _learner() -> VotingClassifier:
    """Small trees and a linear model. Their mean beats either, and needs no recalibration."""
    trees = boosted_trees(
        max_iter=36,
        learning_rate=0.18,
        max_depth=5,
        min_samples_leaf=10,
        max_features=0.3,
        max_bins=32,
    )
    linear = make_pipeline(
        SimpleImputer(add_indicator=True, keep_empty_features=True),
        MaxAbsScaler(),
        FunctionTransformer(_compressed),
        StandardScaler(),
        LogisticRegression(C=0.06, max_iter=500, tol=1e-3),
    )
    return VotingClassifier([("trees", trees), ("linear", linear)], voting="soft")


def _compressed(signals: NDArray[np.float64]) -> NDArray[np.float64]:
    """Counts and path weights have long tails, which would rule a linear model."""
    return np.arcsinh(20 * signals)


DERIVED = Model(
    "derivation",
    {"regular": 3, "exact": 1, "by_word": 4, "by_synset": 2, "means_event": 1.5, "means_thing": -2},
    bias=-2.5,
    learner=_learner(),
    recalibrate=False,
)
UNRELATED = Model(
    "meaning",
    {"by_word": 2.5, "by_synset": 1.5, "by_synonym": 1.5, "cosine": 2, "antonym": -5},
    bias=-2,
    learner=_learner(),
    recalibrate=False,
)


class Linker:
    """The candidates and their signals, from which links are learned."""

    def __init__(self, inputs: Inputs) -> None:
        self.settings = inputs.settings(NominalizationSettings)
        decided = verdicts(inputs, "NOMINALIZED_AS", lemma="verb", target="noun")
        self.signals = Signals(inputs)
        self.labels = with_verdicts(read_labels(LABELS), decided, ["verb", "noun"])
        derived, self._participants = derived_candidates(self.signals)
        self.derived = with_derivation_signals(derived, self.signals)

    def score(self, held_out: pd.Index = NO_VERBS) -> pd.DataFrame:
        """Every candidate with its `score`, learned with no label of the verbs held out."""
        signals, regular = self.signals, self.derived["regular"]
        labels = self.labels[~self.labels["verb"].isin(held_out.tolist())]
        eventhood = signals.eventhood.scores(held_out)
        # *Arrosage* is right unless something speaks against it, and *marche* the other way round.
        derived = pd.concat(
            _scored(DERIVED, self.derived[kind], eventhood, labels) for kind in (regular, ~regular)
        )
        own = signals.words.cells(derived[derived["score"] >= LIKELY], "score")
        others = unrelated_candidates(signals, derived, own, self._participants, eventhood)
        others = _scored(UNRELATED, with_meaning_signals(others, own, signals), eventhood, labels)
        parts = derived.assign(morphological=True), others.assign(morphological=False, suffix="")
        return pd.concat(parts, ignore_index=True)

    def select(self, candidates: pd.DataFrame) -> pd.DataFrame:
        """The candidates that are worth keeping, with their final `score` and `accepted`."""
        settings = self.settings
        score = by_usage(candidates)
        rare = score < candidates["score"] - NOTABLE
        kept = candidates.assign(score=score.round(4), rare=rare)
        kept = kept[kept["score"] >= min(settings.threshold, WORTH_REVIEW)]
        place = kept.groupby(["v", "morphological"])["score"].rank(method="first", ascending=False)
        kept = kept[kept["morphological"] | (place <= MOST_UNRELATED)].reset_index(drop=True)
        unrelated = max(settings.threshold, settings.unrelated_threshold)
        threshold = np.where(kept["morphological"], settings.threshold, unrelated)
        return kept.assign(threshold=threshold, accepted=kept["score"] >= threshold)


def with_labels(candidates: pd.DataFrame, right: pd.Series) -> pd.DataFrame:
    """Weigh the `label` of the rows that have one against the model's `score`.

    No signal tells *fermage* from *freinage*: only a reader knows that it is a rent.
    """
    label = right.astype("boolean").reindex(candidates.index)
    shift = (2 * label.astype(float) - 1).fillna(0) * np.log(LABEL_ODDS)
    return candidates.assign(label=label, score=expit(logit(candidates["score"]) + shift))


def by_usage(candidates: pd.DataFrame) -> pd.Series:
    """Scores that put the usual noun first: *baissement* is well formed, but people say *baisse*.

    A likely noun that is rare, beside its verb or beside another noun of the verb's family, keeps
    only a part of its lead over even odds.
    """
    score, counts = candidates["score"], candidates["noun_count"]
    likely = score >= EVEN_ODDS
    rival = counts.where(likely & candidates["morphological"], 0).groupby(candidates["v"])
    usual = np.maximum(rival.transform("max"), NOUN_SHARE * candidates["verb_count"])
    usage = (np.log(counts + UNSEEN) / np.log(usual.clip(upper=IN_USE) + UNSEEN)).clip(upper=1)
    return score.mask(likely, EVEN_ODDS + (score - EVEN_ODDS) * usage)


def _scored(
    model: Model, pairs: pd.DataFrame, eventhood: NDArray[np.float64], labels: pd.DataFrame
) -> pd.DataFrame:
    pairs = pairs.copy().assign(eventhood=eventhood[pairs["n"]])
    signals = pairs.drop(columns=DESCRIPTIVE, errors="ignore").astype(float)
    judged = labelled(pairs, labels, ["verb", "noun"])
    scorer = model.fit(signals.loc[judged.index], judged["right"], judged["verb"])
    pairs = pairs.assign(score=scorer(signals), method=scorer.method)
    # A reviewer's decision settles its link later, and in its own name.
    return with_labels(pairs, judged.loc[~judged["decided"], "right"])
