"""Verb classes against Sun et al.'s and Verbenet's, beside the paper's method and baselines."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from treille.core.stage import Inputs, rare_collections
from treille.evaluation.concept_selection import selection_experiments
from treille.evaluation.core_verbs import WITH_CORE, with_senses
from treille.evaluation.harness import OURS, Section, Setup, shipped
from treille.evaluation.roles import evaluate_roles
from treille.evaluation.sense_lattice import sense_extents
from treille.evaluation.verb_gold import Gold, read_gold, verbenet_gold
from treille.evaluation.verb_sample import evaluate_sample
from treille.evaluation.verb_senses import evaluate_senses
from treille.evaluation.verb_systems import VOTES, Aligner, Fold, baselines, verb_groups
from treille.fca.lattice import Lattice
from treille.learning.folds import splits
from treille.methods.verb_classes import LatticeSettings
from treille.methods.verb_classes.entries import assign_entries
from treille.methods.verb_classes.lattice import concept_ids, extent_table, select, verb_context
from treille.methods.verb_classes.model import Classifier
from treille.methods.verb_classes.revision import PAIR
from treille.methods.verb_classes.stage import WORTH_REVIEW

FAMILIES = (
    "translations",
    "wordnet",
    "languages",
    "morphology",
    "frames",
    "tables",
    "corpus",
    "lattice",
    "neighbours",
    "judged",
)
ABLATED_FOLDS = 1  # of Verbenet's five
SCORE_BANDS = (WORTH_REVIEW, 0.45, 0.6, 0.75, 0.9, 1)


@dataclass
class Comparison:
    """The answers of each system to one gold set."""

    gold: Gold
    folds: list[Fold]
    asserted: dict[str, pd.DataFrame] = field(default_factory=dict)
    forced: dict[str, pd.DataFrame] = field(default_factory=dict)

    def add_baselines(self) -> None:
        self.asserted |= baselines(self.folds, self.gold)
        self.forced["translation votes"] = self.asserted[VOTES]

    def add_ours(self, system: str, refit: Callable[[Fold], Fold] = lambda fold: fold) -> None:
        links = []
        for fold in map(refit, self.folds):
            links.append(fold.links())
            if self.gold.by_grid:  # such a gold has one fold
                self.forced[system] = fold.main_classes(self.gold.classes)
        self.asserted[system] = pd.concat(links)

    def add_core(self, inputs: Inputs) -> None:
        if len(inputs["core_senses"]):
            verbs = pd.Index([verb for fold in self.folds for verb in fold.verbs], dtype="str")
            links = with_senses(inputs, verbs, *self.held_out_links)
            self.asserted[WITH_CORE] = links
            self.asserted[f"{WITH_CORE}, first senses only"] = links[links["first"]]

    @cached_property
    def held_out_links(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return _held_out_links(self.folds)

    def table(self, answers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
        """Scores by system. The runs of one system (k-means#0, k-means#1) are averaged."""
        rows = self.gold.score(answers)
        rows["system"] = rows["system"].str.replace(r"#\d+$", "", regex=True)
        return rows.groupby("system", sort=False, as_index=False).mean()


def evaluate(setup: Setup) -> list[Section]:
    inputs = setup.inputs
    with rare_collections():
        sun, verbenet = _compare(setup)
        both = [comparison for comparison in (sun, verbenet) if comparison.asserted]
        with setup.progress.task("Running the paper's method"):
            _add_paper(inputs, both)
        with setup.progress.task("Refitting without LADL, and without Verbenet"):
            _add_deprived(inputs, both)
        sections = list(_main_sections(sun, verbenet))
        with setup.progress.task("Refitting without each family of signals"):
            sections.append(_ablation(both))
        with setup.progress.task("Finding the entries of held-out verbs"):
            links, entries = verbenet.held_out_links
        sections.append(evaluate_sample(sun.folds[0].classifier, links, entries))
        if verbenet.asserted:
            sections.append(_calibration(verbenet.gold, links, inputs["verbenet_members"]))
            with setup.progress.task("Linking roles"):
                sections.append(evaluate_roles(inputs, links, entries))
            with setup.progress.task("Selecting concepts"):
                sections += selection_experiments(setup, verbenet.folds)
        with setup.progress.task("Refitting the verb senses"):
            sections += evaluate_senses(setup)
    return sections


def _compare(setup: Setup) -> tuple[Comparison, Comparison]:
    """The same folds serve Verbenet and the judged sample. A build may have neither."""
    inputs = setup.inputs
    gold, members = read_gold(setup.gold, inputs), verbenet_gold(inputs, by_grid=False)
    with setup.progress.task("Refitting the verb classifier"):
        classifier = Classifier(inputs, inputs["selected_extents"])
        sun = Comparison(gold, [Fold.holding_out(gold.verbs, classifier)])
        held_out = splits([*members.verbs, *classifier.judged["verb"]]) or [members.verbs]
        verbenet = Comparison(members, [Fold.holding_out(own, classifier) for own in held_out])
        for comparison in (sun, verbenet) if len(members.pairs) else (sun,):
            comparison.add_baselines()
            comparison.add_ours(OURS)
            comparison.add_core(setup.built)
    return sun, verbenet


def _add_paper(inputs: Inputs, comparisons: list[Comparison]) -> None:
    verbs = comparisons[0].folds[0].classifier.verbs
    groups = dict(verb_groups(inputs, verbs))
    groups["paper's FCA, over senses"] = sense_extents(inputs, verbs)
    for comparison in comparisons:
        aligner = Aligner(comparison.folds, comparison.gold, inputs["class_grids"])
        found = {system: aligner.answers(extents) for system, extents in groups.items()}
        comparison.asserted = found | comparison.asserted


def _add_deprived(inputs: Inputs, comparisons: list[Comparison]) -> None:
    """Verbenet was made from the LADL tables, which therefore flatter any system that has them."""
    settings = inputs.settings(LatticeSettings)
    lattice = Lattice(verb_context(inputs, settings.features, without="ladl"))
    extents = extent_table(lattice, select(lattice, settings), concept_ids(lattice))
    deprived = Classifier(inputs, extents, without="ladl")
    for comparison in comparisons:
        comparison.add_ours(f"{OURS} without LADL", lambda f: Fold.holding_out(f.verbs, deprived))
        comparison.add_ours(
            f"{OURS} without Verbenet",
            lambda f: Fold.holding_out(f.verbs, f.classifier, verbenet=False),
        )


def _held_out_links(folds: list[Fold]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each fold's links as a build gives them; and their entries, with the judged pairs' too."""
    links, entries = [], []
    for number, fold in enumerate(folds):
        classifier, predicted = fold.classifier, fold.classifier.predict(fold.training)
        scores = classifier.cells(predicted, predicted["score"])
        pairs = fold.own(pd.concat([predicted[PAIR], classifier.judged[PAIR]])).drop_duplicates()
        pairs, found = assign_entries(classifier, scores, pairs, fold.training.judged)
        links.append(predicted.merge(pairs).assign(fold=number))
        entries.append(found)
    return pd.concat(links, ignore_index=True), pd.concat(entries, ignore_index=True)


def _main_sections(sun: Comparison, verbenet: Comparison) -> Iterator[Section]:
    gold, classifier = sun.gold, sun.folds[0].classifier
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
    gold, title = verbenet.gold, "Verbenet: ⟨verb, class⟩ pairs, five-fold by verb"
    if not verbenet.asserted:
        yield Section("verbenet", title, pd.DataFrame(), "This build has no Verbenet to score on.")
        return
    yield Section(
        "verbenet",
        title,
        verbenet.table(verbenet.asserted),
        f"{len(gold.pairs):,} pairs, {len(gold.verbs):,} verbs, {len(gold.classes)} classes. "
        "Verbenet is incomplete, so precision is understated.",
    )


def _calibration(gold: Gold, links: pd.DataFrame, members: pd.DataFrame) -> Section:
    stated = members.groupby(PAIR)["pronominal"].mean().rename("stated")
    links = links[gold.covers(links)].join(stated, on=PAIR)
    right = shipped(links[links["stated"].isin([0, 1])])
    with_se, guessed = right["stated"] == 1, right["pronominal"]
    bands = pd.cut(links["score"], SCORE_BANDS, include_lowest=True, labels=SCORE_BANDS[:-1])
    rows = links.assign(score_from=bands.astype(float), listed=100 * links["stated"].notna())
    return Section(
        "calibration",
        "Scores against Verbenet",
        rows.groupby("score_from", as_index=False).agg(
            links=("score", "size"), mean_score=("score", "mean"), in_verbenet=("listed", "mean")
        ),
        "Scores allow for pairs that Verbenet omits, so they run above the share that it lists. "
        f"Among Treille's right links, it has {with_se.sum()} as pronominal; Treille marks "
        f"{(with_se & guessed).sum()} so, and {(~with_se & guessed).sum()} others.",
    )


def _ablation(comparisons: list[Comparison]) -> Section:
    columns = {}
    for name, comparison in zip(("sun_f", "verbenet_f"), comparisons, strict=False):
        folds, gold = comparison.folds[:ABLATED_FOLDS], comparison.gold
        asked = Gold(pd.concat(fold.own(gold.pairs) for fold in folds), gold.by_grid)
        answers = {
            family: pd.concat(fold.links(without=family) for fold in folds)
            for family in ("none", *FAMILIES)
        }
        columns[name] = asked.score(answers).set_index("system")["f"]
    return Section(
        "ablation",
        "Ablation: F of the asserted links without one family of signals",
        pd.DataFrame(columns).rename_axis("left_out").reset_index(),
        "The model is refitted each time, for the gold and for Verbenet's first fold. The other "
        "families still draw on the same sources.",
    )
