"""Verb classes against Sun et al.'s and Verbenet's, beside the paper's method and baselines."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from treille.core.stage import Inputs
from treille.evaluation.concept_selection import selection_experiments
from treille.evaluation.harness import Section, Setup
from treille.evaluation.roles import evaluate_roles
from treille.evaluation.verb_gold import Gold, read_gold, verbenet_gold
from treille.evaluation.verb_sample import evaluate_sample
from treille.evaluation.verb_systems import (
    Fold,
    aligned_answers,
    answers,
    asked,
    best_class,
    verb_groups,
)
from treille.fca.lattice import Lattice
from treille.learning.folds import folds
from treille.methods.verb_classes import LatticeSettings
from treille.methods.verb_classes.classifier import Classifier, Lessons
from treille.methods.verb_classes.entries import assign_entries
from treille.methods.verb_classes.lattice import concept_ids, extent_table, select, verb_context
from treille.methods.verb_classes.stage import proposals

FOLDS = 5
OURS = "Treille"
FAMILIES = ("translations", "wordnet", "morphology", "frames", "tables", "lattice", "neighbours")
SCORE_BANDS = (0.2, 0.45, 0.6, 0.75, 0.9, 1)


@dataclass
class Contest:
    """The answers of every system to one gold set, gathered fold by fold."""

    gold: Gold
    splits: list[pd.Index]  # the verbs held out in turn
    folds: list[Fold] = field(default_factory=list)
    asserted: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))
    forced: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))
    ablated: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))
    held_out: list[pd.DataFrame] = field(default_factory=list)  # our links, with their entries

    def table(self, found: dict[str, list[pd.DataFrame]]) -> pd.DataFrame:
        """Scores by system. The runs of one system (k-means#0, k-means#1) are averaged."""
        rows = self.gold.score({system: pd.concat(parts) for system, parts in found.items()})
        rows["system"] = rows["system"].str.replace(r"#\d+$", "", regex=True)
        return rows.groupby("system", sort=False, as_index=False).mean()


def evaluate(setup: Setup) -> list[Section]:
    inputs = setup.inputs
    sun_gold, verbenet = read_gold(setup.gold, inputs), verbenet_gold(inputs, by_grid=False)
    sun = Contest(sun_gold, [sun_gold.verbs])
    fold = folds(verbenet.verbs, FOLDS)
    crossed = Contest(verbenet, [verbenet.verbs[fold == k] for k in np.unique(fold)])
    contests = [contest for contest in (sun, crossed) if contest.splits]
    with threadpool_limits(1):
        classifier = Classifier(inputs)
        for activity, step in (
            ("Refitting the verb classifier", _run_model),
            ("Running the paper's method", _run_paper),
            ("Refitting without LADL, and without Verbenet", _run_deprived),
        ):
            with setup.progress.task(activity):
                step(inputs, classifier, contests)
        with setup.progress.task("Counting"):
            sections = list(_sun_sections(sun, classifier))
            sections += _verbenet_sections(crossed, classifier)
            sections.append(_ablation({"sun": sun, "verbenet": crossed}))
        with setup.progress.task("Scoring the model-labelled sample"):
            sections.append(evaluate_sample(inputs, classifier))
        if crossed.folds:
            with setup.progress.task("Linking roles"):
                sections += evaluate_roles(inputs, pd.concat(crossed.held_out, ignore_index=True))
            with setup.progress.task("Selecting concepts"):
                sections += selection_experiments(setup, classifier, crossed.folds)
    return sections


def _run_model(inputs: Inputs, classifier: Classifier, contests: list[Contest]) -> None:
    threshold, signals = classifier.settings.threshold, classifier.signals
    for contest in contests:
        for number, verbs in enumerate(contest.splits):
            lessons = classifier.learn(inputs["selected_extents"], verbs)
            fold = Fold(contest.gold, verbs, lessons.translated)
            contest.folds.append(fold)
            votes = answers(classifier, signals["translations.sum"], fold)
            contest.asserted["every class of every translation"].append(votes)
            contest.asserted["translation votes, best class"].append(best_class(votes))
            contest.forced["translation votes"].append(best_class(votes))
            contest.asserted["paper's SVM"].append(answers(classifier, lessons.translated, fold))
            scores = _answer(OURS, classifier, lessons, contest, fold)
            contest.held_out.append(_links(classifier, lessons, scores, verbs).assign(fold=number))
            contest.ablated["none"].append(answers(classifier, scores, fold, threshold))
            for family in FAMILIES:
                scores = classifier.predict(lessons, without=family).scores
                contest.ablated[family].append(answers(classifier, scores, fold, threshold))


def _links(
    classifier: Classifier, lessons: Lessons, scores: np.ndarray, verbs: pd.Index
) -> pd.DataFrame:
    """The links and candidates of some verbs, as a build would give them."""
    threshold = classifier.settings.threshold
    links = proposals(classifier, scores, min(SCORE_BANDS[0], threshold))
    links = assign_entries(classifier, scores, links[links["verb"].isin(verbs)], lessons.judged)
    return links.assign(subclass="", accepted=links["score"] >= threshold)


def _answer(
    system: str, classifier: Classifier, lessons: Lessons, contest: Contest, fold: Fold
) -> np.ndarray:
    """Record the links that a build would assert and, for grids, the forced choices."""
    scores = classifier.predict(lessons).scores
    threshold = classifier.settings.threshold
    contest.asserted[system].append(answers(classifier, scores, fold, threshold))
    if contest.gold.by_grid:
        every_class = classifier.predict(lessons, also=asked(classifier, fold)).dominance
        contest.forced[system].append(best_class(answers(classifier, every_class, fold)))
    return scores


def _run_paper(inputs: Inputs, classifier: Classifier, contests: list[Contest]) -> None:
    class_grids = inputs["class_grids"]
    groups = list(verb_groups(inputs, classifier.verbs))
    for contest in contests:
        found = {
            system: [aligned_answers(classifier, class_grids, extents, f) for f in contest.folds]
            for system, extents in groups
        }
        contest.asserted = defaultdict(list, found | contest.asserted)


def _run_deprived(inputs: Inputs, classifier: Classifier, contests: list[Contest]) -> None:
    """Verbenet was made from the LADL tables, which therefore flatter any system that has them."""
    settings = inputs.settings(LatticeSettings)
    lattice = Lattice(verb_context(inputs, settings.features, without="ladl"))
    extents = extent_table(lattice, select(lattice, settings), concept_ids(lattice))
    deprived = Classifier(inputs, without="ladl")
    for contest in contests:
        for fold in contest.folds:
            lessons = deprived.learn(extents, fold.verbs)
            _answer(f"{OURS} without LADL", deprived, lessons, contest, fold)
            lessons = classifier.learn(inputs["selected_extents"], fold.verbs, verbenet=False)
            _answer(f"{OURS} without Verbenet", classifier, lessons, contest, fold)


def _sun_sections(sun: Contest, classifier: Classifier) -> Iterator[Section]:
    gold = sun.gold
    scope = f"{len(gold.verbs)} verbs and {len(gold.classes)} classes"
    if missing := len(gold.classes.difference(classifier.classes)):
        scope += f" ({missing} of them not in this build)"
    yield Section(
        "sun_asserted",
        "Gold classes (Sun et al. by default): ⟨verb, grid⟩ pairs asserted",
        sun.table(sun.asserted),
        f"{scope}, taken out of all training. Treille's links score "
        f"{classifier.settings.threshold} or more. The paper reports F 36.5 for FCA and 25.1 for "
        "k-means, on 111 verbs and other lexicons.",
    )
    yield Section(
        "sun_forced",
        "Gold classes (Sun et al. by default): forced choice",
        sun.table(sun.forced),
        "Each verb gets the best of the gold's classes, whatever its score. Treille's best is "
        "that of highest `dominance`, by which the graph orders a verb's classes.",
    )


def _verbenet_sections(crossed: Contest, classifier: Classifier) -> Iterator[Section]:
    gold, title = crossed.gold, "Verbenet: ⟨verb, class⟩ pairs, five-fold by verb"
    if not crossed.folds:
        yield Section("verbenet", title, pd.DataFrame(), "This build has no Verbenet to score on.")
        return
    links = pd.concat(crossed.held_out)
    links = links[links["vn_class"].isin(gold.classes)]
    stated = classifier.members.groupby(["verb", "vn_class"])["pronominal"].mean().rename("stated")
    links = links.join(stated, on=["verb", "vn_class"])
    right = links[links["accepted"] & links["stated"].isin([0, 1])]
    with_se, guessed = right["stated"] == 1, right["pronominal"]
    yield Section(
        "verbenet",
        title,
        crossed.table(crossed.asserted),
        f"{len(gold.pairs):,} pairs, {len(gold.verbs):,} verbs, {len(gold.classes)} classes. "
        "Verbenet is incomplete, so precision is understated. Among Treille's right links, it has "
        f"{with_se.sum()} as pronominal; Treille marks {(with_se & guessed).sum()} so, and "
        f"{(~with_se & guessed).sum()} others.",
    )
    bands = pd.cut(links["score"], SCORE_BANDS, include_lowest=True, labels=SCORE_BANDS[:-1])
    rows = links.assign(score_from=bands.astype(float), listed=100 * links["stated"].notna())
    yield Section(
        "calibration",
        "Scores against Verbenet",
        rows.groupby("score_from", as_index=False).agg(
            links=("score", "size"), mean_score=("score", "mean"), in_verbenet=("listed", "mean")
        ),
        "Scores allow for pairs that Verbenet omits, so they run above the share that it lists.",
    )


def _ablation(contests: dict[str, Contest]) -> Section:
    columns = {
        f"{name}_f": contest.table(contest.ablated).set_index("system")["f"]
        for name, contest in contests.items()
        if contest.folds
    }
    return Section(
        "ablation",
        "Ablation: F of the asserted links without one family of signals",
        pd.DataFrame(columns).rename_axis("left_out").reset_index(),
        "The model is refitted each time. The other families still draw on the same sources.",
    )
