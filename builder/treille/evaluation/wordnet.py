"""Word senses, scored against Khodak et al.'s judgements, hidden synsets and read samples."""

import msgspec
import pandas as pd

from treille.evaluation.common_words import coverage, first_senses
from treille.evaluation.harness import OURS, Section, Setup, percent, score_systems, shipped
from treille.evaluation.sense_gold import own_judgements
from treille.evaluation.sense_samples import samples
from treille.knowledge.french import WORD
from treille.learning.core import overruled
from treille.learning.folds import FOLDS, folds, splits
from treille.learning.labels import among
from treille.methods.word_senses import SenseSettings
from treille.methods.word_senses.labels import PAIR
from treille.methods.word_senses.model import SenseModel
from treille.methods.word_senses.paper import weigh_paths
from treille.methods.word_senses.resources import Resources
from treille.methods.word_senses.stage import DECISIVE, core_verdicts, decided, joined

BETA = 0.5
THRESHOLDS = [(new, 0.5) for new in (0.5, 0.6, 0.7, 0.8, 0.9)] + [
    (0.7, cut) for cut in (0, 0.3, 0.4, 0.6)
]
PARTS = {"v": "verbs", "n": "nouns", "a": "adjectives", "r": "adverbs"}
PATHS, RULE, CLASSIFIER = (
    f"Gábor et al., {name}"
    for name in ("every path", "single empty synset", "classifier's top quarter")
)
MODEL, DERIVED = f"{OURS}, without core", f"{OURS}, through derivation"


def evaluate(setup: Setup) -> list[Section]:
    inputs = setup.inputs
    settings, gold = inputs.settings(SenseSettings), own_judgements(setup.gold, inputs)
    wolf, judged, built = inputs["wolf"], inputs["khodak"], setup.built["senses"]
    with setup.progress.task("Gathering candidates"):
        model = SenseModel(Resources(inputs, wolf), judged)
    scored = held_out_scores(setup, model)
    held_out, paper = decided(scored, settings), _paper(model.resources)
    with_core = joined(
        held_out[[*PAIR, "validated", "score", "accepted"]].assign(commonness=0.0),
        inputs["core_synsets"],
    )
    systems = {
        "WOLF": wolf,
        "WOLF + Gábor et al.": pd.concat([wolf, paper[RULE], paper[CLASSIFIER]]),
        MODEL: held_out,
        OURS: _revised(
            overruled(with_core, core_verdicts(with_core, inputs["core_synsets"])), setup
        ),
    }
    sections = [
        against_judgements("khodak", "Khodak et al.'s judgements", systems, judged),
        _additions(paper, shipped(built), systems, judged),
        _thresholds(scored, settings, judged),
        _hidden(setup, wolf, settings),
        samples(built, paper[PATHS], inputs),
        coverage(setup.built),
        first_senses(setup, held_out),
    ]
    if gold is not None:
        sections.append(against_judgements("gold", "your judgements", systems, gold))
    return sections


def _revised(senses: pd.DataFrame, setup: Setup) -> pd.DataFrame:
    """With the build's synsets for the verbs of core, and those that a verb's sense promotes."""
    built, core = shipped(setup.built["senses"]), setup.inputs["core_senses"]["lemma"]
    promoted = ~among(built, shipped(setup.inputs["senses"]), PAIR)
    replaced, given = ((rows["pos"] == "v") & rows["lemma"].isin(core) for rows in (senses, built))
    return pd.concat([senses[~replaced], built.loc[given | promoted, [*PAIR, "score", "accepted"]]])


def held_out_scores(setup: Setup, model: SenseModel) -> pd.DataFrame:
    """Each word's pairs, scored by a model that had no label of that word."""
    lemmas = model.table["lemma"]
    return setup.held_out_links(
        lambda words: model.score(held_out=lemmas.isin(words.tolist()).to_numpy())[0],
        splits(lemmas),
        "lemma",
    ).sort_index()


def against_judgements(
    name: str, title: str, systems: dict[str, pd.DataFrame], judged: pd.DataFrame
) -> Section:
    parts = [
        score_systems(systems, own[own["right"]], PAIR, own[PAIR], BETA).assign(words=part)
        for pos, part in PARTS.items()
        if len(own := judged[judged["pos"] == pos])
    ]
    title = f"Senses against {title}"
    if not parts:
        return Section(name, title, pd.DataFrame(), "This build has no judgements.")
    note = "F is F0.5 over the judged pairs, five-fold by word, of the senses that ship."
    return Section(name, title, pd.concat(parts).set_index("words").reset_index(), note)


def _paper(resources: Resources) -> dict[str, pd.DataFrame]:
    """The paper's proposals. Its classifier ranks those of the words with several empty synsets."""
    paths = weigh_paths(resources)
    ambiguous = paths[paths.groupby(WORD)["empty"].transform("sum") > 1]
    ranks = ambiguous.groupby("pos")["weight"].rank(method="first", ascending=False, pct=True)
    return {PATHS: paths, RULE: paths[paths["single_empty"]], CLASSIFIER: ambiguous[ranks <= 0.25]}


def _additions(
    paper: dict[str, pd.DataFrame],
    built: pd.DataFrame,
    held_out: dict[str, pd.DataFrame],
    judged: pd.DataFrame,
) -> Section:
    wolf, alone = held_out["WOLF"], shipped(held_out[MODEL])
    derived = alone[among(alone, paper[PATHS], PAIR)]
    counted = paper | {DERIVED: derived, MODEL: alone, OURS: built}
    checked = counted | {OURS: shipped(held_out[OURS])}
    unstated, filled = judged[~among(judged, wolf, PAIR)], set(wolf["synset"])
    rows = []
    for name, senses in counted.items():
        new, right = (
            senses[~among(senses, wolf, PAIR)],
            unstated[among(unstated, checked[name], PAIR)]["right"],
        )
        empty = set(new["synset"]) - filled
        rows.append(
            {
                "system": name,
                "new_senses": len(new),
                "empty_synsets_filled": len(empty),
                "verb_synsets_filled": sum(synset.endswith("v") for synset in empty),
                "judged": len(right),
                "precision": percent(right),
            }
        )
    note = (
        "Precision is over the new senses that Khodak et al. judged, five-fold by word. The "
        "paper's method runs both ways, on the build's nominalizations."
    )
    return Section("additions", "What is added to WOLF", pd.DataFrame(rows), note)


def _thresholds(scored: pd.DataFrame, settings: SenseSettings, judged: pd.DataFrame) -> Section:
    rows = []
    for threshold, cut in THRESHOLDS:
        senses = decided(
            scored[DECISIVE],
            msgspec.structs.replace(settings, threshold=threshold, doubt_threshold=cut),
        )
        new = senses.query("accepted and not wolf")
        row = {"threshold": threshold, "doubt_threshold": cut, "new_senses": len(new)}
        row["precision"] = percent(judged["right"][among(judged, new, PAIR)])
        row["doubted"] = len(senses.query("wolf and not accepted"))
        for pos, own in judged.groupby("pos"):
            row[PARTS[pos]] = score_systems(
                {MODEL: senses}, own[own["right"]], PAIR, own[PAIR], BETA
            )["f"][0]
        rows.append(row)
    note = "Without core. Precision is over the judged new senses; the last columns are F0.5."
    return Section("thresholds", "Other thresholds", pd.DataFrame(rows), note)


def _hidden(setup: Setup, wolf: pd.DataFrame, settings: SenseSettings) -> Section:
    """Empty a fifth of WOLF's synsets, and see which of their words come back."""
    is_hidden = folds(wolf["synset"], FOLDS, salt="hidden") == 0
    hidden = wolf[is_hidden]
    with setup.progress.task("Refilling hidden synsets"):
        model = SenseModel(Resources(setup.inputs, wolf[~is_hidden]), setup.inputs["khodak"])
        scored, _ = model.score(held_out=(folds(model.table["synset"], FOLDS, salt="hidden") == 0))
    systems, accepted = _paper(model.resources), shipped(decided(scored, settings))
    systems |= {DERIVED: accepted[among(accepted, systems[PATHS], PAIR)], OURS: accepted}
    rows = []
    for pos in "vn":
        synsets = hidden.loc[hidden["pos"] == pos, "synset"].unique()
        for name, senses in systems.items():
            found = senses[senses["synset"].isin(synsets)]
            right = among(found, hidden, PAIR)
            rows.append(
                {
                    "synsets": PARTS[pos],
                    "hidden": len(synsets),
                    "system": name,
                    "proposed": len(found),
                    "in_wolf": percent(right),
                    "recovered": found.loc[right, "synset"].nunique(),
                }
            )
    note = (
        "`in_wolf` is the percentage of proposals that WOLF had. It understates precision, since "
        "WOLF lacks many right words. `recovered` counts the synsets that got one of theirs back. "
        "The nominalizations and verb classes are the build's, which saw all of WOLF."
    )
    return Section("hidden", "Refilling a fifth of WOLF's synsets", pd.DataFrame(rows), note)
