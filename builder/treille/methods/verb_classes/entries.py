"""Which of a verb's entries are in a class: *voler* 'fly' in run-51.3.2, 'steal' in steal-10.5.

A regression learns this from the judged sample, by each entry's translations, frames and table,
against the verb's other entries. Entries that are translated alike, and related or differ only in
voice (*casser qqch*, *qqch casse*), share their best chance. A plain link also lists the
pronominal entries of its sense.
"""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from treille.core.matrices import Matrix, binary, codes, profiles, ratio, scaled, shares, unit
from treille.learning.evidence import grouped
from treille.learning.model import Model
from treille.methods.verb_classes.arrays import Dense, best_of, filled
from treille.methods.verb_classes.model import Classifier
from treille.methods.verb_classes.revision import PAIR, SCALER
from treille.methods.verb_classes.signals.syntax import similarity

ROUNDS = 2  # of estimating the classes' syntax and the entries' affinity, each from the other
OWN_TRANSLATION = 0.7  # the power of an entry's syntactic fit, if it has translations to go by
PLAIN = 0.85  # a link is pronominal unless a plain reading has this share of the best affinity
NAMED = 0.4  # a link names the entries with this chance,
CLOSE = 0.8  # or with this share of its best entry's
MODEL = Model(
    "entries",
    weights={"of_best": 3, "of_lexicon": 1, "rival": 1, "twin": 2.5, "member": 1},
    bias=-3,
    learner=make_pipeline(SCALER, LogisticRegression(C=0.1, solver="newton-cholesky")),
    recalibrate=False,
)


def assign_entries(
    classifier: Classifier, scores: Dense, links: pd.DataFrame, judged: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The links with their `entries`, and `pronominal` where they do not state it; and a table.

    That table has a row for each link and each `entry` that its use with or without *se* allows:
    the `chance` that the entry has the class's sense if the verb does, and whether it is `named`.
    """
    links, examples = links.reset_index(drop=True), judged[judged["entries"] != ""]
    # The judged links go through the same steps, after the others, to serve as examples.
    both = pd.concat([links, examples[PAIR]], ignore_index=True)
    pairs = both[PAIR].reset_index(names="link")
    pairs = pairs.merge(classifier.readings.table.reset_index(names="reading"), on="verb")
    cells = pairs["reading"].to_numpy(), codes(pairs["vn_class"], classifier.classes)
    found = {name: signal[cells] for name, signal in _suitability(classifier, scores)}
    pairs = pairs.assign(**found)
    stated = both.get("pronominal", pd.Series(None, both.index, object))
    pronominal = stated.where(stated.notna(), _is_pronominal(pairs)).astype(bool)
    pairs["same_form"] = pairs["pronominal"] == pairs["link"].map(pronominal)
    # The class of a plain verb also takes in its pronominal forms: casser, se casser.
    pairs = pairs[pairs["entry"] & (pairs["same_form"] | pairs["pronominal"])]
    fitting = dict(enumerate(examples["entries"].str.split(), len(links)))
    columns = [*found, "pronominal", "same_form"]
    pairs = _with_chances(pairs, columns, fitting, classifier.readings.twins)
    best = pairs.groupby("link")["chance"].transform("max")
    entries = pairs[PAIR].assign(
        pronominal=pairs["link"].map(pronominal).astype(bool),
        entry=pairs["id"],
        chance=pairs["chance"],
        named=pairs["chance"] >= np.minimum(NAMED, CLOSE * best),
    )
    named = grouped(pairs[entries["named"]].set_index("link"), "id")
    lists = [[entry for (entry,) in named.get(link, [])] for link in range(len(links))]
    links = links.assign(pronominal=pronominal.iloc[: len(links)], entries=lists)
    return links, entries.reset_index(drop=True)


def _with_chances(
    pairs: pd.DataFrame, columns: list[str], fitting: Mapping[int, list[str]], twins: pd.DataFrame
) -> pd.DataFrame:
    """Learn from the links whose `fitting` entries are known, and score the others' entries."""
    signals, known = pairs[columns].join(_rivalry(pairs, twins)), pairs["link"].isin(fitting)
    examples = pairs.loc[known, ["link", "id"]].to_numpy()
    labels = [entry.removeprefix("entry:") in fitting[link] for link, entry in examples]
    scorer = MODEL.fit(signals[known], labels, pairs["verb"][known])
    pairs = pairs[~known].assign(chance=scorer(signals[~known]).round(3))
    # The lexicon says that twins have one sense.
    return pairs.assign(chance=np.fmax(pairs["chance"], _of_twin(pairs, pairs["chance"], twins)))


def _rivalry(pairs: pd.DataFrame, twins: pd.DataFrame) -> pd.DataFrame:
    """How each entry stands among the other entries of its verb, for the link's class."""
    affinity, of_link = pairs["affinity"], pairs.groupby("link")
    of_lexicon = pairs.groupby(["link", "source"])
    of_best = affinity / of_link["affinity"].transform("max")
    signals = {
        "of_best": of_best,
        "of_lexicon": affinity / of_lexicon["affinity"].transform("max"),
        "of_all": affinity / of_link["affinity"].transform("sum"),
        "twin": _of_twin(pairs, of_best, twins),
        "entries": np.log(of_link["id"].transform("size")),
        "tabled": pairs["ladl_table"] != "",
        # Dicovalence gives a verb's main sense first.
        "leading": (of_link.cumcount() == 0) & (pairs["ladl_table"] == ""),
    }
    lags = ("support", "frames", "english", "table", "field", "votes", "as_english")
    signals |= {f"{name}_lag": of_lexicon[name].transform("max") - pairs[name] for name in lags}
    return pd.DataFrame(signals).fillna(0)


def _of_twin(pairs: pd.DataFrame, values: pd.Series, twins: pd.DataFrame) -> pd.Series:
    """The greatest value among each entry's twins in the same link, if it has any."""
    related = pairs[["link", "id"]].assign(value=values).merge(twins)
    return pairs.join(related.groupby(["link", "twin"])["value"].max(), on=["link", "id"])["value"]


def _best(pairs: pd.DataFrame, among: pd.Series) -> pd.Series:
    """The greatest affinity among some readings of each row's link."""
    return pairs["affinity"].where(among, 0).groupby(pairs["link"]).transform("max")


def _is_pronominal(pairs: pd.DataFrame) -> pd.Series:
    with_se, is_entry = pairs["pronominal"], pairs["entry"]
    plain = _best(pairs, ~with_se)
    # Dictionaries often leave out the se of a verb that the lexicons know only with it.
    always = (_best(pairs, is_entry & ~with_se) == 0) & (_best(pairs, is_entry) > 0)
    return (always | (plain < PLAIN * _best(pairs, with_se))).groupby(pairs["link"]).any()


def _suitability(classifier: Classifier, scores: Dense) -> Iterator[tuple[str, Dense]]:
    """Signals as readings by classes, one at a time, for they are large."""
    readings, syntax = classifier.readings, classifier.syntax
    meaning, english = classifier.meaning, classifier.english
    frames, votes = profiles(syntax.reading_frames), meaning.reading_votes
    support = _support(classifier, frames)
    affinity = _affinity(classifier, scores, support, frames)
    yield from {"affinity": affinity, "support": support, "english": syntax.english_fit}.items()
    yield "fit", ratio(affinity, support)
    yield "score", scores[readings.owner]
    yield "share", ratio(scores, scores.sum(axis=1, keepdims=True))[readings.owner]
    yield "verb_votes", meaning.votes[readings.owner]
    yield "rival", _of_best(affinity * scores[readings.owner])
    yield "votes", votes
    # Verbenet narrows some classes to one frame (casser en morceaux); VerbNet's view holds too.
    yield "as_english", votes * syntax.english_fit
    yield "best_votes", _of_best(votes)
    yield "translated", np.broadcast_to(filled(votes, axis=1)[:, None], votes.shape)
    yield "member", binary(meaning.reading_words @ english.members).toarray()
    yield "field", english.same_field(meaning.reading_synsets).toarray()
    weights = _exemplars(classifier, scores, affinity)
    yield "frames", similarity(frames, weights)
    yield "table", similarity(syntax.reading_tables, weights)


def _of_best(values: Dense) -> Dense:
    return ratio(values, values.max(axis=1, keepdims=True, initial=0))


def _exemplars(classifier: Classifier, scores: Dense, affinity: Dense) -> Dense:
    """How well each entry speaks for each class: the best entries of its surest members do."""
    readings = classifier.readings
    affinity = affinity * readings.table[["entry"]].to_numpy()
    best = best_of(affinity, readings.owner, len(readings.verbs))[readings.owner]
    return (scores[readings.owner] * ratio(affinity, best)) ** 2


def _affinity(classifier: Classifier, scores: Dense, support: Dense, frames: Matrix) -> Dense:
    """Readings by classes: high when both the meaning and the syntax of a reading suit the class.

    No source tells which entry of a member is meant. So a class's syntax is that of the entries
    that suit it best so far, and the two estimates improve each other.
    """
    readings, syntax = classifier.readings, classifier.syntax
    translated = filled(classifier.meaning.reading_votes, axis=1)[:, None]
    trust = np.where(translated, OWN_TRANSLATION, 1).astype(np.float32)
    vectors = unit(
        sparse.hstack(
            [frames, 0.7 * syntax.reading_tables, 0.5 * profiles(syntax.reading_properties)]
        )
    )
    is_entry = readings.table[["entry"]].to_numpy()
    found = support * (syntax.english_fit + 0.3)
    for _ in range(ROUNDS):
        weights = _exemplars(classifier, scores, found)
        fit = similarity(vectors, weights).clip(min=0) + 0.1 * syntax.english_fit + 0.03
        fit = fit.max(axis=0) * (fit / fit.max(axis=0)) ** trust
        # A dictionary's sense has no frames: it is taken to fit as its verb's entries do.
        usual = best_of(fit * is_entry, readings.owner, len(readings.verbs))[readings.owner]
        found = support * np.where(is_entry, fit, 0.6 * usual + 0.01)
    return found


def _support(classifier: Classifier, frames: Matrix) -> Dense:
    """Each reading's votes. An entry with no translation borrows from its verb's like entries."""
    readings, votes = classifier.readings, classifier.meaning.reading_votes
    translated = filled(votes, axis=1)
    siblings = scaled(readings.of_verb.T @ readings.of_verb, ~translated, translated)
    siblings.eliminate_zeros()
    rows, columns = siblings.nonzero()
    with_se = readings.table["pronominal"].to_numpy()
    cosines = (frames[rows] * frames[columns]).sum(axis=1)
    siblings.data = (cosines**2 + 0.02) * np.where(with_se[rows] == with_se[columns], 1, 0.3)
    return np.where(translated[:, None], votes + 0.01, shares(siblings) @ votes + 0.08)
