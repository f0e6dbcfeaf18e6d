"""Which of a verb's entries are in a class: *voler* 'fly' in run-51.3.2, 'steal' in steal-10.5."""

import numpy as np
import pandas as pd
from scipy import sparse

from treille.verbs.classifier import Classifier
from treille.verbs.matrices import (
    Dense,
    Sparse,
    best_of,
    filled,
    profiles,
    ratio,
    scaled,
    shares,
    unit,
)
from treille.verbs.syntax import likeness

ROUNDS = 2
PLAIN = 0.85  # a link is pronominal unless a plain use has this share of the best affinity
# An entry is kept if it has these shares of the affinity of the link's best entry: in its own
# lexicon (each describes the sense in its own way), and in any.
CLOSE_IN_LEXICON, CLOSE_IN_ANY = 0.5, 0.25
LEAST_AS_ENGLISH = 0.1


def assign_entries(classifier: Classifier, scores: Dense, links: pd.DataFrame) -> pd.DataFrame:
    """Add `entries` to links (verb, vn_class), and `pronominal` where they do not state it."""
    uses, links = classifier.uses, links.reset_index(drop=True)
    pairs = links[["verb", "vn_class"]].reset_index(names="link")
    pairs = pairs.merge(uses.table.reset_index(names="use"), on="verb")
    affinities = affinity(classifier, scores)
    cells = pairs["use"].to_numpy(), classifier.classes.get_indexer(pairs["vn_class"])
    pairs["affinity"] = affinities[cells]
    pairs["as_english"] = (
        classifier.meanings.use_votes[cells] * classifier.syntax.english_fit[cells]
    )
    pairs["rival"] = (affinities * scores[uses.owner]).max(axis=1, initial=0)[pairs["use"]]
    with_se = pairs["pronominal"]
    stated = links.get("pronominal", pd.Series(None, links.index, object))
    pronominal = stated.where(stated.notna(), _is_pronominal(pairs)).astype(bool)
    same_form = with_se == pairs["link"].map(pronominal)
    # The class of a plain verb also takes in its pronominal forms: casser, se casser.
    pairs = pairs.assign(same_form=same_form)[pairs["entry"] & (same_form | with_se)]
    chosen = pairs.loc[_is_close(pairs), ["link", "id"]]
    twins = chosen.merge(uses.twins)[["link", "twin"]].rename(columns={"twin": "id"})
    kept = pairs.merge(pd.concat([chosen, twins]).drop_duplicates())
    entries: list[list[str]] = [[] for _ in links.index]
    for link, entry in zip(kept["link"], kept["id"], strict=True):
        entries[link].append(entry)
    return links.assign(entries=entries, pronominal=pronominal)


def _best(pairs: pd.DataFrame, among: pd.Series, *keys: str) -> pd.Series:
    """The greatest affinity among some uses of each row's link."""
    values = pairs["affinity"].where(among, 0)
    return values.groupby([pairs[key] for key in ("link", *keys)]).transform("max")


def _is_pronominal(pairs: pd.DataFrame) -> pd.Series:
    with_se, is_entry = pairs["pronominal"], pairs["entry"]
    plain = _best(pairs, ~with_se)
    # Dictionaries often leave out the se of a verb that the lexicons know only with it.
    always = (_best(pairs, is_entry & ~with_se) == 0) & (_best(pairs, is_entry) > 0)
    return (always | (plain < PLAIN * _best(pairs, with_se))).groupby(pairs["link"]).any()


def _is_close(pairs: pd.DataFrame) -> pd.Series:
    leader = _best(pairs, pairs["same_form"])
    in_lexicon = _best(pairs, pairs["same_form"], "source")
    # A runner-up that suits another class of the verb far better is probably of another sense.
    rival = np.minimum(in_lexicon, CLOSE_IN_LEXICON * pairs["rival"])
    bars = [CLOSE_IN_ANY * leader, CLOSE_IN_LEXICON * in_lexicon, rival]
    # Verbenet narrows some classes to one frame (casser en morceaux); VerbNet's view holds too.
    english = pairs.groupby("link")["as_english"].transform("max").clip(lower=LEAST_AS_ENGLISH)
    as_english = pairs["same_form"] & (pairs["as_english"] >= CLOSE_IN_LEXICON * english)
    return (pairs["affinity"] >= np.maximum.reduce(bars)) | as_english


def affinity(classifier: Classifier, scores: Dense) -> Dense:
    """Uses by classes: high when both the meaning and the syntax of a use suit the class.

    No source tells which entry of a member is meant. So a class's syntax is that of the entries
    that suit it best so far, and the two estimates improve each other.
    """
    uses, syntax = classifier.uses, classifier.syntax
    frames = profiles(syntax.use_frames)
    meaning = _meaning(classifier, frames)
    # Where an entry has its own translations, they say more than its syntax does.
    trust = np.where(classifier.meanings.use_votes.any(axis=1, keepdims=True), 0.7, 1).astype(
        np.float32
    )
    vectors = unit(
        sparse.hstack([frames, 0.7 * syntax.use_tables, 0.5 * profiles(syntax.use_properties)])
    )
    is_entry = uses.table[["entry"]].to_numpy()
    found = meaning * (syntax.english_fit + 0.3)
    for _ in range(ROUNDS):
        best = best_of(found * is_entry, uses.owner, len(uses.verbs))[uses.owner]
        weights = scores[uses.owner] ** 2 * ratio(found * is_entry, best) ** 2
        fit = likeness(vectors, weights).clip(min=0) + 0.1 * syntax.english_fit + 0.03
        fit = fit.max(axis=0) * (fit / fit.max(axis=0)) ** trust
        # A dictionary's sense has no frames: it is taken to fit as its verb's entries do.
        usual = best_of(fit * is_entry, uses.owner, len(uses.verbs))[uses.owner]
        found = meaning * np.where(is_entry, fit, 0.6 * usual + 0.01)
    return found


def _meaning(classifier: Classifier, frames: Sparse) -> Dense:
    """Each use's votes. An entry with no translation borrows from its verb's like entries."""
    uses, votes = classifier.uses, classifier.meanings.use_votes
    translated = filled(votes, axis=1)
    siblings = scaled(uses.of_verb.T @ uses.of_verb, ~translated, translated)
    siblings.eliminate_zeros()
    rows, columns = siblings.nonzero()
    with_se = uses.table["pronominal"].to_numpy()
    cosines = (frames[rows] * frames[columns]).sum(axis=1)
    siblings.data = (cosines**2 + 0.02) * np.where(with_se[rows] == with_se[columns], 1, 0.3)
    return np.where(translated[:, None], votes + 0.01, shares(siblings) @ votes + 0.08)
