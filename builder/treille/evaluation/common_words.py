"""The commonest words: whether they have a sense, and whether their usual one comes first."""

from pathlib import Path

import pandas as pd

from treille.core.data import packaged_toml
from treille.core.stage import Inputs
from treille.evaluation.harness import OURS, Section, Setup, percent, shipped
from treille.learning.folds import cross_predict, splits
from treille.learning.labels import among
from treille.methods.word_senses.labels import PAIR
from treille.methods.word_senses.ranking import commonness, simple_prior
from treille.methods.word_senses.stage import WORTH_REVIEW
from treille.sources.frsemcor import read_frsemcor

COMMONEST = {"n": ("nouns", 3000), "a": ("adjectives", 1000), "v": ("verbs", 1000)}
SUPERSENSES = Path(__file__).parent / "data" / "supersenses.toml"


def coverage(inputs: Inputs) -> Section:
    words = inputs["frequencies"].merge(inputs["french_words"].query("lefff and not pronominal"))
    words = words.sort_values("count", ascending=False, kind="stable")
    systems = {"WOLF": inputs["wolf"], OURS: shipped(inputs["senses"])}
    rows = []
    for pos, (part, number) in COMMONEST.items():
        own = words[words["pos"] == pos].head(number)
        found = {
            name: percent(among(own, senses, ["lemma", "pos"])) for name, senses in systems.items()
        }
        rows.append({"words": part, "commonest": len(own), **found})
    note = "Percentages of the commonest words that Lefff knows."
    return Section("coverage", "Common words that have a sense", pd.DataFrame(rows), note)


def first_senses(setup: Setup, held_out: pd.DataFrame) -> Section:
    """`held_out` has the five-fold scores of the senses, and their signals."""
    labels = setup.inputs["core_synsets"]
    nouns = held_out[(held_out["pos"] == "n") & (held_out["score"] >= WORTH_REVIEW)]
    ranked = cross_predict(
        lambda words: nouns.assign(
            commonness=commonness(nouns, labels[~labels["lemma"].isin(words.tolist())])
        ),
        splits(nouns["lemma"]),
        "lemma",
    )
    orders = {
        "by score": nouns.assign(commonness=nouns["score"]),
        "by score and English counts": nouns.assign(commonness=simple_prior(nouns)),
        "by the model": ranked,
        OURS: setup.built["senses"].query("pos == 'n'"),
    }
    wanted, tokens = labels.query("rank == 1 and pos == 'n'"), _tagged_nouns(setup)
    lexnames = setup.inputs.table("synsets", ["id", "lexname"]).set_index("id")["lexname"]
    rows = []
    for name, senses in orders.items():
        senses = shipped(senses)[[*PAIR, "commonness"]].join(lexnames, on="synset")
        first = senses.sort_values("commonness", ascending=False, kind="stable").drop_duplicates(
            "lemma"
        )
        row: dict[str, object] = {"order": name}
        for column, found in (("present", senses), ("first", first)):
            # The build holds core's own answers.
            row[f"core_{column}"] = None if name == OURS else percent(among(wanted, found, PAIR))
            matches = among(tokens, found, ["lemma", "lexname"]).groupby(tokens["token"]).any()
            row[f"frsemcor_{column}"] = percent(matches)
        rows.append(row)
    note = (
        "`core`: the commonest sense of each noun of core, which is model-labelled, five-fold by "
        "word. `frsemcor`: a sense of the supersense that people gave each noun of Sequoia."
    )
    return Section("first_senses", "The usual sense of a noun", pd.DataFrame(rows), note)


def _tagged_nouns(setup: Setup) -> pd.DataFrame:
    """Each `token` of FrSemCor, with its `lemma` and each `lexname` that fits its supersense."""
    path = setup.fetch("frsemcor")
    tokens = (
        read_frsemcor(path) if path else pd.DataFrame(columns=["lemma", "supersense"], dtype="str")
    )
    fitting = packaged_toml(SUPERSENSES)
    names = tokens["supersense"].str.findall("|".join(fitting)).explode().map(fitting).explode()
    return tokens.join(
        "noun." + names.dropna().astype("str").rename("lexname"), how="inner"
    ).reset_index(names="token")
