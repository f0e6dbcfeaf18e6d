"""`treille evaluate artifacts`: seeded classes and the class of all artifacts, scored by type."""

from collections.abc import Iterable, Iterator, Mapping, Set

import pandas as pd

from treille.errors import TreilleError
from treille.evaluation.artifact_gold import USES, GoldClass, read_gold
from treille.evaluation.artifact_review import review_curve
from treille.evaluation.artifact_systems import Systems
from treille.evaluation.harness import OURS, Section, Setup, score_systems, shipped
from treille.evaluation.metrics import compare, scores
from treille.methods.artifacts.paper import SUPERVISED_THRESHOLD
from treille.methods.artifacts.seeds import shipped_classes
from treille.sources.frsemcor import read_frsemcor
from treille.sources.rlfr import read_rlfr

MEASURES = ["precision", "recall", "f"]
PAPER = "paper, unguarded"
GUARDED = "paper, drift guarded"
PAPER_SEEDS = 20
PAPER_F = {"container": 81.2, "cooker": 73.4, "road_transport": 60.4}
# A threshold and a number of iterations: the paper's own, and the best on the training classes.
PAPER_SETTINGS = {"container": (3, 3), "cooker": (2, 3), "road_transport": (3, 4)}
TUNED_SETTINGS = (2, 1)
RLFR_LABELS = {
    "container": "objet servant à y mettre qqch.",
    "road_transport": "véhicule",
    "clothing": "vêtement",
}


def evaluate(setup: Setup) -> list[Section]:
    gold = read_gold(setup.gold)
    frsemcor, rlfr = setup.fetch("frsemcor"), setup.fetch("rl-fr")
    systems = Systems(setup)
    for kind in gold:
        if not len(systems.numbers(kind.seeds)):
            raise TreilleError(f"No seed of the class {kind.name} is known. Check --gold.")
    ours = {kind.name: systems.ours(kind.name, systems.numbers(kind.seeds)) for kind in gold}
    classes = pd.concat(_by_type(systems, kind, ours[kind.name]) for kind in gold)
    tokens = read_frsemcor(frsemcor) if frsemcor else None
    return [
        _section(
            "classes",
            "Classes from their seeds",
            [classes],
            "By type, over the frequent nouns, without seeds and unscored nouns. The nearest nouns "
            "and the guarded method are told the class's size. The roots are those Treille finds.",
        ),
        _section(
            "mean",
            "The mean over the classes",
            [classes.groupby("system", sort=False, as_index=False)[MEASURES].mean()],
            "The shipped frequent nouns come from the same corpus as the shipped statistics.",
        ),
        _section(
            "review",
            "Classes under review",
            _under_review(systems, {"gold": gold, "use": read_gold(USES)}),
            "The gold judges the nouns that the explorer would ask about, 20 at a time. F is on "
            "the whole class, on the nouns not yet decided, and on those that no round decides.",
        ),
        _section(
            "bootstrap_sweep",
            "The semi-supervised method, unguarded: F by threshold and iteration",
            (_bootstrap_sweep(systems, kind) for kind in gold),
            "Scored as above. The threshold is the number of predicates that must take a noun.",
        ),
        _section(
            "paper_conditions",
            "Under the paper's conditions",
            (_as_in_the_paper(systems, kind) for kind in gold),
            f"{PAPER_SEEDS} seeds (the gold's, then its commonest targets), counted in the result. "
            "Nouns weigh their frequency. The published figures are on another corpus.",
        ),
        _section(
            "calibration",
            "Scores against the gold",
            [_calibration(ours, gold)],
            "The scored candidates of all classes: the mean score and the share right, in percent.",
        ),
        _section(
            "frsemcor",
            "The class artifact, on FrSemCor's nouns",
            [] if tokens is None else [_general(systems, tokens)],
            "By type. A noun is an artifact if half its tokens or more have that supersense, alone "
            "or as a facet. No noun is scored by a model that saw its label.",
        ),
        _section(
            "frsemcor_plain",
            "The same, without the nouns that have an artifact facet",
            [] if tokens is None else [_general(systems, _without_facets(tokens))],
            "Nouns such as livre (Artifact/Cognition) are left unscored.",
        ),
        _section(
            "rlfr",
            "The shipped classes, against the French Lexical Network",
            _cross_check(systems, read_rlfr(rlfr)) if rlfr else [],
            "By type, over its labelled words, seeds aside. Its classes only approach ours, and "
            "count every sense: its vehicles include boats and aircraft.",
        ),
    ]


def _section(name: str, title: str, parts: Iterable[pd.DataFrame], note: str) -> Section:
    if tables := list(parts):
        return Section(name, title, pd.concat(tables, ignore_index=True), note)
    lack = "Not scored: a sample build reads this gold only with --mirror."
    return Section(name, title, pd.DataFrame(), lack)


def _scored(found: Mapping[str, pd.DataFrame], targets: Set[str], scope: Set[str]) -> pd.DataFrame:
    """Gold nouns are in lower case, acronyms too."""
    lowered = {name: links.assign(noun=links["noun"].str.lower()) for name, links in found.items()}
    gold, nouns = (pd.DataFrame({"noun": sorted(own)}, dtype="str") for own in (targets, scope))
    rows = score_systems(lowered, gold, ["noun"], nouns).rename(columns={"links": "found"})
    rows.insert(2, "gold", len(targets))
    return rows


def _of_class(name: str, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(**{"class": name})[["class", *rows]]


def _by_type(systems: Systems, kind: GoldClass, ours: pd.DataFrame) -> pd.DataFrame:
    seeds = systems.numbers(kind.seeds)
    synsets = systems.under_roots(seeds)
    found = {
        "nearest nouns by predicates": systems.nearest(seeds, kind.scored, len(kind.targets)),
        "WOLF hyponyms": systems.in_wolf(synsets),
        "translations under the roots": systems.translated(synsets),
        PAPER: systems.bootstrap(seeds, *TUNED_SETTINGS)[-1],
        GUARDED: systems.guarded_bootstrap(seeds, kind.scored, len(kind.targets)),
        OURS: ours,
    }
    return _of_class(kind.name, _scored(found, kind.targets, kind.scored))


def _under_review(systems: Systems, groups: dict[str, list[GoldClass]]) -> Iterator[pd.DataFrame]:
    for group, classes in groups.items():
        known = [kind for kind in classes if len(systems.numbers(kind.seeds))]
        if curves := [_of_class(kind.name, review_curve(systems, kind)) for kind in known]:
            yield from curves
            mean = pd.concat(curves).drop(columns="class").groupby(level=0).mean()
            yield _of_class(f"mean, {group} classes", mean.astype({"decisions": int}))


def _bootstrap_sweep(systems: Systems, kind: GoldClass) -> pd.DataFrame:
    def row(threshold: int) -> dict[str, float]:
        rounds = systems.bootstrap(systems.numbers(kind.seeds), threshold, 4)
        found = (set(links["noun"].tolist()) & kind.scored for links in rounds)
        figures = {f"f_{k}": compare(nouns, kind.targets)["f"] for k, nouns in enumerate(found, 1)}
        return {"threshold": threshold, **figures}

    return _of_class(kind.name, pd.DataFrame(map(row, range(2, 7))))


def _as_in_the_paper(systems: Systems, kind: GoldClass) -> pd.DataFrame:
    counts = systems.nouns.table.set_index("lemma")["count"]

    def tokens(nouns: Set[str]) -> int:
        return int(counts.reindex(sorted(nouns)).sum())

    commonest = counts.reindex(sorted(kind.targets)).dropna().nlargest(PAPER_SEEDS)
    given = [*kind.seeds, *commonest.index][:PAPER_SEEDS]
    seeds, left = systems.numbers(given), kind.targets - set(given)
    members, scope = kind.targets | set(kind.seeds), kind.scored | set(kind.seeds)
    found = {
        PAPER: systems.bootstrap(seeds, *PAPER_SETTINGS.get(kind.name, TUNED_SETTINGS))[-1],
        GUARDED: systems.guarded_bootstrap(seeds, kind.scored, len(left)),
        OURS: systems.ours(kind.name, seeds),
    }
    rows = []
    for system, links in found.items():
        nouns = set(shipped(links)["noun"].str.lower())
        figures = scores(tokens(nouns & members), tokens(nouns & scope), tokens(members))
        rows.append({"system": system, **figures})
    if kind.name in PAPER_F:
        rows.append({"system": "paper, as published", "f": PAPER_F[kind.name]})
    return _of_class(kind.name, pd.DataFrame(rows))


def _calibration(ours: Mapping[str, pd.DataFrame], gold: list[GoldClass]) -> pd.DataFrame:
    judged = []
    for kind in gold:
        links = ours[kind.name][ours[kind.name]["noun"].isin(kind.scored)]
        judged.append(links[["score"]].assign(right=links["noun"].isin(kind.targets)))
    links = pd.concat(judged, ignore_index=True)
    bands = links.groupby(pd.cut(links["score"], [0.15, 0.3, 0.5, 0.7, 0.9, 1]).rename("scores"))
    rows = (100 * bands.mean()).assign(nouns=bands.size()).rename(index=str).reset_index()
    return rows[["scores", "nouns", "score", "right"]].astype({"scores": "str"})


def _without_facets(tokens: pd.DataFrame) -> pd.DataFrame:
    mixed = tokens["supersense"].str.contains("Artifact[/+]|[/+]Artifact")
    return tokens[~tokens["lemma"].isin(tokens.loc[mixed, "lemma"])]


def _general(systems: Systems, tokens: pd.DataFrame) -> pd.DataFrame:
    tagged = tokens["supersense"].str.contains("Artifact")
    share = tagged.groupby(tokens["lemma"].str.lower()).mean()
    synsets = systems.nouns.taxonomy.artifact
    found = {
        "WOLF, any artifact sense": systems.in_wolf(synsets),
        "translations": systems.translated(synsets),
    }
    for threshold in range(2, 9):
        own = ", its own" if threshold == SUPERVISED_THRESHOLD else ""
        found[f"paper, supervised (threshold {threshold}{own})"] = systems.supervised(threshold)
    found[OURS] = systems.general()
    return _scored(found, set(share.index[share >= 0.5]), set(share.index))


def _cross_check(systems: Systems, senses: pd.DataFrame) -> Iterator[pd.DataFrame]:
    for name, given in shipped_classes().items():
        seeds = systems.numbers(list(given.seeds))
        if name in RLFR_LABELS and len(seeds):
            scope = set(senses["lemma"]) - set(given.seeds)
            targets = set(senses.loc[senses["label"] == RLFR_LABELS[name], "lemma"]) & scope
            rows = _scored({RLFR_LABELS[name]: systems.ours(name, seeds)}, targets, scope)
            yield _of_class(name, rows.rename(columns={"system": "label"}))
