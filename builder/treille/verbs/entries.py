"""Which of a verb's entries are in a class: *voler* 'fly' in run-51.3.2, 'steal' in steal-10.5."""

import numpy as np
import pandas as pd
from scipy import sparse

from treille.verbs.classifier import Classifier
from treille.verbs.matrices import Dense, Sparse, best_of, profiles, ratio, scaled, shares, unit
from treille.verbs.syntax import likeness

ROUNDS = 2
PLAIN = 0.7  # a link is pronominal unless a plain use has this share of the best affinity
# An entry is kept if it has these shares of the affinity of the link's best entry: in its own
# lexicon (each describes the sense in its own way), and in any.
CLOSE_IN_LEXICON, CLOSE_IN_ANY = 0.5, 0.2


def assign_entries(classifier: Classifier, scores: Dense, links: pd.DataFrame) -> pd.DataFrame:
    """Add `entries` to links (verb, vn_class), and `pronominal` where they do not state it."""
    uses = classifier.uses
    links = links.reset_index(drop=True)
    table = uses.table.reset_index(names="use")
    pairs = links[["verb", "vn_class"]].reset_index(names="link").merge(table, on="verb")
    cells = pairs["use"].to_numpy(), classifier.classes.get_indexer(pairs["vn_class"])
    affinities = affinity(classifier, scores)
    pairs["affinity"] = affinities[cells]

    def best(rows: pd.Series, *keys: str) -> pd.Series:
        values = pairs["affinity"].where(rows, 0)
        return values.groupby([pairs[key] for key in ("link", *keys)]).transform("max")

    with_se, is_entry = pairs["pronominal"], pairs["entry"]
    guessed = (best(~with_se) < PLAIN * best(with_se)).groupby(pairs["link"]).first()
    stated = links.get("pronominal", pd.Series(None, links.index, object))
    pronominal = stated.where(stated.notna(), guessed).astype(bool)
    # An entry that suits another class of the verb far better is probably of another sense.
    rival = (affinities * np.sqrt(scores[uses.owner])).max(axis=1, initial=0)[cells[0]]
    pairs["affinity"] *= np.sqrt(ratio(affinities[cells], rival).clip(max=1))
    # The class of a plain verb also takes in its pronominal forms: casser, se casser.
    same_form = is_entry & (with_se == pairs["link"].map(pronominal))
    possible = same_form | (is_entry & with_se)
    close = (pairs["affinity"] >= CLOSE_IN_LEXICON * best(same_form, "source")) & (
        pairs["affinity"] >= CLOSE_IN_ANY * best(same_form)
    )
    entries: list[list[str]] = [[] for _ in links.index]
    for link, entry in pairs.loc[possible & close, ["link", "id"]].to_numpy():
        entries[link].append(entry)
    return links.assign(entries=entries, pronominal=pronominal)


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
