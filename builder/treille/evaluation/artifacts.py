"""`treille evaluate artifacts`: seeded classes and the class of all artifacts, scored by type."""

from collections.abc import Iterator, Set
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.errors import TreilleError
from treille.evaluation.artifact_gold import CLASSES_FILE, GoldClass, read_gold
from treille.evaluation.artifact_systems import Systems
from treille.evaluation.harness import Section, Setup
from treille.evaluation.metrics import compare, interval, scores
from treille.methods.artifacts.paper import BOOTSTRAP_THRESHOLD, ITERATIONS, SUPERVISED_THRESHOLD
from treille.methods.artifacts.seeds import shipped_classes
from treille.sources.frsemcor import read_frsemcor
from treille.sources.rlfr import read_rlfr

Rows = Iterator[dict[str, Any]]

OURS = "Treille"
PAPER_SEEDS = 20
PAPER_F = {"container": 81.2, "cooker": 73.4, "road_transport": 60.4}
PAPER_SETTINGS = {"container": (3, 3), "cooker": (2, 3), "road_transport": (3, 4)}
RLFR_LABELS = {
    "container": "objet servant à y mettre qqch.",
    "road_transport": "véhicule",
    "clothing": "vêtement",
}


def evaluate(setup: Setup) -> list[Section]:
    gold = read_gold(setup.gold)
    frsemcor, rlfr = setup.fetch("frsemcor"), setup.fetch("rl-fr")
    systems = Systems(setup.inputs)
    for kind in gold:
        if not len(systems.numbers(kind.seeds)):
            raise TreilleError(f"No seed of the class {kind.name} is known. Check --gold.")
    tokens = read_frsemcor(frsemcor) if frsemcor else None

    def section(name: str, title: str, rows: Rows | None, note: str, lack: str) -> Section:
        table = pd.DataFrame(list(rows or ()))
        return Section(name, title, table, note if len(table) else f"Not scored: {lack}")

    no_gold = f"give --gold {CLASSES_FILE}, or the folder that holds it."
    offline = "a sample build reads {} only with --mirror."
    return [
        section(
            "classes",
            "Classes from their seeds",
            (row for kind in gold for row in _by_type(systems, kind)),
            "By type, over the frequent nouns, without seeds and unscored nouns. The first "
            "baseline is told the class's size; the other two use the roots that Treille finds.",
            no_gold,
        ),
        section(
            "bootstrap_sweep",
            "The semi-supervised method: F by threshold and iteration",
            (row for kind in gold for row in _bootstrap_sweep(systems, kind)),
            "Scored as above. The threshold is the number of predicates that must take a noun.",
            no_gold,
        ),
        section(
            "paper_conditions",
            "Under the paper's conditions",
            (row for kind in gold for row in _as_in_the_paper(systems, kind)),
            f"{PAPER_SEEDS} seeds (the gold's, then its commonest targets), counted in the result. "
            "Nouns weigh their frequency. The published figures are on another corpus.",
            no_gold,
        ),
        section(
            "calibration",
            "Scores against the gold",
            _calibration(systems, gold) if gold else None,
            "The scored candidates of all classes: the mean score and the share right, in percent.",
            no_gold,
        ),
        section(
            "frsemcor",
            "The class artifact, on FrSemCor's nouns",
            None if tokens is None else _general(systems, *_tagged_artifacts(tokens)),
            "By type. A noun is an artifact if half its tokens or more have that supersense, alone "
            "or as a facet. No noun is scored by a model that saw its label.",
            offline.format("frsemcor"),
        ),
        section(
            "frsemcor_plain",
            "The same, without the nouns that have an artifact facet",
            None if tokens is None else _general(systems, *_tagged_artifacts(tokens, facets=False)),
            "Nouns such as livre (Artifact/Cognition) are left unscored.",
            offline.format("frsemcor"),
        ),
        section(
            "rlfr",
            "The shipped classes, against the French Lexical Network",
            _cross_check(systems, read_rlfr(rlfr)) if rlfr else None,
            "By type, over its labelled words, seeds aside. Its classes only approach ours, and "
            "count every sense: its vehicles include boats and aircraft.",
            offline.format("rl-fr"),
        ),
    ]


def _scored(found: Set[str], targets: Set[str], scored: Set[str]) -> dict[str, float]:
    found = found & scored
    counts = np.array(
        [(n in found and n in targets, n in found, n in targets) for n in sorted(found | targets)]
    )
    bounds = interval(*counts.reshape(-1, 3).T)
    return {"found": len(found), "gold": len(targets), **compare(found, targets), **bounds}


def _by_type(systems: Systems, kind: GoldClass) -> Rows:
    seeds = systems.numbers(kind.seeds)
    synsets = systems.under_roots(seeds)
    found = {
        "nearest nouns by predicates": systems.nearest(seeds, kind.scored, len(kind.targets)),
        "WOLF hyponyms": systems.in_wolf(synsets),
        "translations under the roots": systems.translated(synsets),
        **_semi_supervised(systems, seeds, BOOTSTRAP_THRESHOLD, ITERATIONS),
        OURS: systems.ours(seeds),
    }
    for system, nouns in found.items():
        yield {"class": kind.name, "system": system, **_scored(nouns, kind.targets, kind.scored)}


def _semi_supervised(
    systems: Systems, seeds: NDArray, threshold: int, iterations: int
) -> dict[str, set[str]]:
    return {
        name: systems.bootstrap(seeds, threshold, iterations, guarded)[-1]
        for name, guarded in (("paper, unguarded", False), ("paper, drift guarded", True))
    }


def _bootstrap_sweep(systems: Systems, kind: GoldClass) -> Rows:
    for guarded, threshold in product((False, True), range(2, 7)):
        rounds = systems.bootstrap(systems.numbers(kind.seeds), threshold, 5, guarded)
        figures = {
            f"f_{number}": compare(found & kind.scored, kind.targets)["f"]
            for number, found in enumerate(rounds, 1)
        }
        yield {"class": kind.name, "guarded": guarded, "threshold": threshold, **figures}


def _as_in_the_paper(systems: Systems, kind: GoldClass) -> Rows:
    counts = systems.space.nouns.set_index("lemma")["count"]

    def tokens(nouns: Set[str]) -> int:
        return int(counts.reindex(sorted(nouns)).sum())

    commonest = (
        counts.reindex(sorted(kind.targets)).dropna().sort_values(ascending=False, kind="stable")
    )
    seeds = systems.numbers([*kind.seeds, *commonest.index][:PAPER_SEEDS])
    members, scored = kind.targets | set(kind.seeds), kind.scored | set(kind.seeds)
    settings = PAPER_SETTINGS.get(kind.name, (BOOTSTRAP_THRESHOLD, ITERATIONS))
    found = {**_semi_supervised(systems, seeds, *settings), OURS: systems.ours(seeds)}
    for system, nouns in found.items():
        figures = scores(tokens(nouns & members), tokens(nouns & scored), tokens(members))
        yield {"class": kind.name, "system": system, **figures}
    if kind.name in PAPER_F:
        yield {"class": kind.name, "system": "paper, as published", "f": PAPER_F[kind.name]}


def _calibration(systems: Systems, gold: list[GoldClass]) -> Rows:
    judged = []
    for kind in gold:
        found = systems.scores(systems.numbers(kind.seeds))
        lemmas = systems.space.lemmas[found.index]
        rows = pd.DataFrame({"score": found, "right": lemmas.isin(kind.targets)})
        judged.append(rows[lemmas.isin(kind.scored)])
    links = pd.concat(judged)
    for band, rows in links.groupby(pd.cut(links["score"], [0.15, 0.3, 0.5, 0.7, 0.9, 1])):
        yield {"scores": str(band), "nouns": len(rows), **(100 * rows.mean()).to_dict()}


def _tagged_artifacts(tokens: pd.DataFrame, facets: bool = True) -> tuple[set[str], set[str]]:
    """FrSemCor's artifact nouns, and all its nouns."""
    if not facets:
        mixed = tokens["supersense"].str.contains("Artifact[/+]|[/+]Artifact")
        tokens = tokens[~tokens["lemma"].isin(tokens.loc[mixed, "lemma"])]
    share = (
        tokens["supersense"].str.contains("Artifact").groupby(tokens["lemma"].str.lower()).mean()
    )
    return set(share.index[share >= 0.5]), set(share.index)


def _general(systems: Systems, artifacts: set[str], nouns: set[str]) -> Rows:
    synsets = systems.space.taxonomy.artifact
    found = {
        "WOLF, any artifact sense": systems.in_wolf(synsets),
        "translations": systems.translated(synsets),
    }
    for threshold in range(2, 9):
        own = ", its own" if threshold == SUPERVISED_THRESHOLD else ""
        found[f"paper, supervised (threshold {threshold}{own})"] = systems.supervised(threshold)
    found[OURS] = systems.lemmas(systems.general >= systems.threshold)
    for system, lemmas in found.items():
        yield {"system": system, **_scored(lemmas, artifacts, nouns)}


def _cross_check(systems: Systems, senses: pd.DataFrame) -> Rows:
    for name, given in shipped_classes().items():
        seeds = systems.numbers(list(given.seeds))
        if name in RLFR_LABELS and len(seeds):
            scored = set(senses["lemma"]) - set(given.seeds)
            targets = set(senses.loc[senses["label"] == RLFR_LABELS[name], "lemma"]) & scored
            figures = _scored(systems.ours(seeds), targets, scored)
            yield {"class": name, "label": RLFR_LABELS[name], **figures}
