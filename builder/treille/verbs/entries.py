"""Which of a verb's entries are in a class: *voler* 'fly' in run-51.3.2, 'steal' in steal-10.5."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from treille.verbs.classifier import Classifier
from treille.verbs.matrices import Dense, Sparse, best_of, profiles, ratio, scaled, shares, unit
from treille.verbs.syntax import likeness

ROUNDS = 2
CLOSE = 0.5  # an entry is kept with this share of the affinity of the link's best entry
PLAIN = 0.7  # a link is pronominal unless some plain use has this share of it


def assign_entries(classifier: Classifier, scores: Dense, links: pd.DataFrame) -> pd.DataFrame:
    """Add `entries` to links (verb, vn_class), and `pronominal` where they do not state it."""
    uses = classifier.uses
    affinities = affinity(classifier, scores)
    ids, is_entry = uses.ids.to_numpy(), uses.table["entry"].to_numpy()
    with_se = uses.table["pronominal"].to_numpy()
    verbs = classifier.verbs.get_indexer(links["verb"])
    first, last = np.searchsorted(uses.owner, verbs), np.searchsorted(uses.owner, verbs, "right")
    columns = classifier.classes.get_indexer(links["vn_class"])
    stated = links["pronominal"].tolist() if "pronominal" in links else [None] * len(links)
    entries, pronominals = [], []
    for start, end, column, pronominal in zip(first, last, columns, stated, strict=True):
        rows = slice(start, end)
        values = affinities[rows, column]
        if pronominal is None:
            pronominal = _is_pronominal(values, with_se[rows])
        # The class of a plain verb also takes in its pronominal forms: casser, se casser.
        values = values * is_entry[rows] * (with_se[rows] | (not pronominal))
        own_form = values[with_se[rows] == pronominal].max(initial=0) or values.max(initial=0)
        entries.append(ids[rows][values > CLOSE * own_form].tolist())
        pronominals.append(pronominal)
    return links.assign(entries=entries, pronominal=np.array(pronominals, bool))


def _is_pronominal(affinities: Dense, with_se: NDArray[np.bool_]) -> bool:
    return bool(affinities[~with_se].max(initial=0) < PLAIN * affinities.max(initial=0))


def affinity(classifier: Classifier, scores: Dense) -> Dense:
    """Uses by classes: high when both the meaning and the syntax of a use suit the class.

    No source tells which entry of a member is meant. So a class's syntax is that of the entries
    that suit it best so far, and the two estimates improve each other.
    """
    uses, syntax = classifier.uses, classifier.syntax
    frames = profiles(syntax.use_frames)
    meaning = _meaning(classifier, frames) + 0.05
    vectors = unit(
        sparse.hstack([frames, 0.7 * syntax.use_tables, 0.5 * profiles(syntax.use_properties)])
    )
    is_entry = uses.table[["entry"]].to_numpy()
    found = meaning * (syntax.english_fit + 0.3)
    for _ in range(ROUNDS):
        best = best_of(found * is_entry, uses.owner, len(uses.verbs))[uses.owner]
        weights = scores[uses.owner] ** 2 * ratio(found * is_entry, best) ** 2
        fit = likeness(vectors, weights).clip(min=0) + 0.1 * syntax.english_fit + 0.03
        # A dictionary's sense has no frames: it is taken to fit as its verb's entries do.
        usual = best_of(fit * is_entry, uses.owner, len(uses.verbs))[uses.owner]
        found = meaning * np.where(is_entry, fit, 0.4 * usual + 0.01)
    return found


def _meaning(classifier: Classifier, frames: Sparse) -> Dense:
    """Each use's votes. An entry with no translation borrows from its verb's like entries."""
    uses, votes = classifier.uses, classifier.meanings.use_votes
    translated = votes.any(axis=1)
    siblings = scaled(uses.of_verb.T @ uses.of_verb, ~translated, translated)
    siblings.eliminate_zeros()
    rows, columns = siblings.nonzero()
    with_se = uses.table["pronominal"].to_numpy()
    cosines = (frames[rows] * frames[columns]).sum(axis=1)
    siblings.data = (cosines**2 + 0.02) * np.where(with_se[rows] == with_se[columns], 1, 0.3)
    return np.sqrt(votes + 0.6 * shares(siblings) @ votes)
