"""Word senses, scored against Khodak et al.'s judgements, hidden synsets and read samples."""

from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.tally import Tally
from treille.evaluation.harness import Section, Setup
from treille.evaluation.metrics import interval, scores
from treille.learning.folds import folds
from treille.methods.word_senses import SenseSettings
from treille.methods.word_senses.derivation import weigh_paths
from treille.methods.word_senses.doubts import DOUBTFUL
from treille.methods.word_senses.french import WORD
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.labels import read_labels
from treille.methods.word_senses.model import SenseModel
from treille.sources.khodak import read_judgements

SAMPLES = Path(__file__).parent / "data" / "senses-audit.tsv"
FOLDS = 5
BETA = 0.5
THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
MOST_DOUBTED = 1000
PAIR = [*WORD, "synset"]
PARTS = {"v": "verbs", "n": "nouns", "a": "adjectives", "r": "adverbs"}
PATHS, RULE, CLASSIFIER = (
    f"Gábor et al., {name}"
    for name in ("every path", "single empty synset", "classifier's top quarter")
)
OURS, DERIVED = "Treille", "Treille, through derivation"
STRICT = "Treille, WOLF held to the threshold too"


def evaluate(setup: Setup) -> list[Section]:
    inputs, gold = setup.inputs, _own_gold(setup)
    threshold = inputs.settings(SenseSettings).threshold
    wolf, judged = inputs["wolf"], inputs["khodak"]
    with setup.progress.task("Gathering candidates"):
        model = SenseModel(Knowledge(inputs, wolf), judged)
    held_out = held_out_scores(setup, model)
    paper, accepted = _paper(model.knowledge), _accepted(held_out, threshold)
    systems = {
        "WOLF": wolf,
        "WOLF + Gábor et al.": pd.concat([wolf, paper[RULE], paper[CLASSIFIER]]),
        OURS: accepted,
        STRICT: held_out[held_out["score"] >= threshold],
    }
    built = inputs.table("senses", [*PAIR, "accepted"]).query("accepted")
    sections = [
        against_judgements("khodak", "Khodak et al.'s judgements", systems, judged),
        _additions(paper, built, accepted, wolf, judged),
        _thresholds(held_out, judged),
        _hidden(setup, wolf, threshold),
        _samples(held_out, accepted, paper[PATHS]),
    ]
    if gold is not None:
        sections.append(against_judgements("gold", "your judgements", systems, gold))
    return sections


def held_out_scores(setup: Setup, model: SenseModel) -> pd.DataFrame:
    """Each word's pairs, scored by a model that had no label of that word."""
    fold = folds(model.table["lemma"], FOLDS)
    columns = [*model.table, "score", "frequency"]
    parts = []
    with setup.progress.task("Refitting by folds of words") as advance:
        for k in range(FOLDS):
            scored, _ = model.score(held_out=fold == k)
            parts.append(scored.loc[fold[scored.index] == k, columns])
            advance((k + 1) / FOLDS)
    return pd.concat(parts).sort_index()


def against_judgements(
    name: str, title: str, systems: dict[str, pd.DataFrame], judged: pd.DataFrame
) -> Section:
    rows = []
    for pos, part in PARTS.items():
        own = judged[judged["pos"] == pos]
        for system, senses in systems.items() if len(own) else ():
            found = _among(own, senses)
            counts = pd.DataFrame(
                {"right": found & own["right"], "found": found, "gold": own["right"]}
            )
            right, given, gold = counts.groupby(own["lemma"]).sum().to_numpy().T
            measured = scores(right.sum(), given.sum(), gold.sum(), BETA)
            measured |= interval(right, given, gold, BETA)
            rows.append({"words": part, "system": system, **measured})
    note = (
        "F is F0.5 over the judged pairs, five-fold by word. Treille counts the new senses at or "
        "over the threshold, and those of WOLF that it does not doubt."
    )
    return Section(
        name,
        f"Senses against {title}",
        pd.DataFrame(rows),
        note if rows else "This build has no judgements.",
    )


def _own_gold(setup: Setup) -> pd.DataFrame | None:
    """The user's judgements. A folder may hold gold for the other evaluations only."""
    path = setup.gold
    if path and path.is_dir():
        path = next(
            (
                file
                for name in ("*senses*.[tc]sv", "fr_matches.txt")
                for file in sorted(path.glob(name))
            ),
            None,
        )
    if path and path.name.endswith("matches.txt"):
        return read_judgements(path, setup.inputs["english_senses"], Tally())
    return read_labels(path).drop_duplicates(PAIR) if path else None


def _accepted(scored: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """What the graph holds, less the senses of WOLF that it marks as doubtful."""
    return scored[scored["score"] >= np.where(scored["wolf"], DOUBTFUL, threshold)]


def _among(pairs: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    found = pairs[PAIR].merge(others[PAIR].drop_duplicates(), how="left", indicator=True)
    return pd.Series((found["_merge"] == "both").to_numpy(), pairs.index)


def _paper(knowledge: Knowledge) -> dict[str, pd.DataFrame]:
    """The paper's proposals. Its classifier ranks those of the words with several empty synsets."""
    paths = weigh_paths(knowledge.paths, knowledge.french, knowledge.princeton, knowledge.wolf)
    ambiguous = paths[paths.groupby(WORD)["empty"].transform("sum") > 1]
    ranks = ambiguous.groupby("pos")["weight"].rank(method="first", ascending=False, pct=True)
    return {PATHS: paths, RULE: paths[paths["single_empty"]], CLASSIFIER: ambiguous[ranks <= 0.25]}


def _percent(flags: pd.Series) -> float:
    return 100 * float(flags.mean()) if len(flags) else np.nan


def _additions(
    paper: dict[str, pd.DataFrame],
    built: pd.DataFrame,
    held_out: pd.DataFrame,
    wolf: pd.DataFrame,
    judged: pd.DataFrame,
) -> Section:
    systems = {name: (senses, senses) for name, senses in paper.items()}
    systems[DERIVED] = (
        built[_among(built, paper[PATHS])],
        held_out[_among(held_out, paper[PATHS])],
    )
    systems[OURS] = (built, held_out)
    unstated, filled = judged[~_among(judged, wolf)], set(wolf["synset"])
    rows = []
    for name, (senses, scored) in systems.items():
        new, checked = senses[~_among(senses, wolf)], unstated[_among(unstated, scored)]
        empty = set(new["synset"]) - filled
        rows.append(
            {
                "system": name,
                "new_senses": len(new),
                "empty_synsets_filled": len(empty),
                "verb_synsets_filled": sum(synset.endswith("v") for synset in empty),
                "judged": len(checked),
                "precision": _percent(checked["right"]),
            }
        )
    note = (
        "Counts are the build's. Precision is over the new senses that Khodak et al. judged, "
        "five-fold by word. The paper's method runs both ways, on the build's nominalizations."
    )
    return Section("additions", "What is added to WOLF", pd.DataFrame(rows), note)


def _thresholds(held_out: pd.DataFrame, judged: pd.DataFrame) -> Section:
    rows = []
    for threshold in THRESHOLDS:
        senses = _accepted(held_out, threshold)
        new = senses[~senses["wolf"]]
        precision = _percent(judged["right"][_among(judged, new)])
        row = {"threshold": threshold, "new_senses": len(new), "precision": precision}
        for pos, own in judged.groupby("pos"):
            found = own["right"][_among(own, senses)]
            row[PARTS[pos]] = scores(found.sum(), len(found), own["right"].sum(), BETA)["f"]
        rows.append(row)
    table = pd.DataFrame(rows)
    note = "Five-fold scores. Precision is over the judged new senses; the other columns are F0.5."
    return Section("thresholds", "Other thresholds", table, note)


def _hidden(setup: Setup, wolf: pd.DataFrame, threshold: float) -> Section:
    """Empty a fifth of WOLF's synsets, and see which of their words come back."""
    is_hidden = folds(wolf["synset"], FOLDS, salt="hidden") == 0
    hidden = wolf[is_hidden]
    with setup.progress.task("Refilling hidden synsets"):
        model = SenseModel(Knowledge(setup.inputs, wolf[~is_hidden]), setup.inputs["khodak"])
        scored, _ = model.score(held_out=(folds(model.table["synset"], FOLDS, salt="hidden") == 0))
    systems, accepted = _paper(model.knowledge), _accepted(scored, threshold)
    systems |= {DERIVED: accepted[_among(accepted, systems[PATHS])], OURS: accepted}
    rows = []
    for pos in "vn":
        synsets = hidden.loc[hidden["pos"] == pos, "synset"].unique()
        for name, senses in systems.items():
            found = senses[senses["synset"].isin(synsets)]
            right = _among(found, hidden)
            rows.append(
                {
                    "synsets": PARTS[pos],
                    "hidden": len(synsets),
                    "system": name,
                    "proposed": len(found),
                    "in_wolf": _percent(right),
                    "recovered": found.loc[right, "synset"].nunique(),
                }
            )
    note = (
        "`in_wolf` is the percentage of proposals that WOLF had. It understates precision, since "
        "WOLF lacks many right words. `recovered` counts the synsets that got one of theirs back. "
        "The nominalizations and verb classes are the build's, which saw all of WOLF."
    )
    return Section("hidden", "Refilling a fifth of WOLF's synsets", pd.DataFrame(rows), note)


def populations(
    held_out: pd.DataFrame, accepted: pd.DataFrame, paths: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """The sets of senses that the read samples stand for."""
    stated, new = held_out[held_out["wolf"]], accepted[~accepted["wolf"]]
    worst = stated.sort_values("score", kind="stable")
    return {
        "new senses": new,
        "new, of words in the corpus": new[new["frequency"] > 0],
        "new, of words that the corpus lacks": new[new["frequency"] == 0],
        "new, of compounds": new[new["lemma"].str.contains("[ -]")],
        "empty synsets filled through derivation": new[_among(new, paths[paths["empty"]])],
        "most doubted of WOLF": worst.head(MOST_DOUBTED),
        "most doubted, but for non-verbs in verb synsets": worst[~worst["misfiled"]].head(
            MOST_DOUBTED
        ),
    }


def _samples(held_out: pd.DataFrame, accepted: pd.DataFrame, paths: pd.DataFrame) -> Section:
    labels, rows = read_labels(SAMPLES), []
    for name, senses in populations(held_out, accepted, paths).items():
        right = senses[PAIR].merge(labels[labels["sample"] == name])["right"]
        rows.append((name, len(senses), len(right), _percent(right)))
    table = pd.DataFrame(rows, columns=["senses", "size", "read", "right"])
    note = (
        "Random samples, model-labelled, that no model learns from. A sampled sense counts while "
        "its five-fold score keeps it in the set that it was drawn from."
    )
    return Section("samples", "Model-labelled samples", table, note)
