"""The method from end to end: group the entries, tie synsets, add senses, tie classes and nouns.

The layers inform each other: entries' classes help to tie the synsets, which help to tie the rest.
"""

from typing import NamedTuple

import pandas as pd

from treille.core.matrices import codes
from treille.core.stage import Inputs
from treille.methods.verb_senses import VerbSenseSettings, dictionaries
from treille.methods.verb_senses.candidates import (
    Senses,
    candidates,
    supported_classes,
    translated_synsets,
)
from treille.methods.verb_senses.grouping import group_entries
from treille.methods.verb_senses.model import MOST_SENSES
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals.classes import class_evidence, class_signals
from treille.methods.verb_senses.signals.nouns import noun_signals
from treille.methods.verb_senses.signals.synsets import synset_signals
from treille.methods.verb_senses.ties import decided, scored
from treille.sources.core import SOURCE as CORE

SURE = 0.8  # the usual chance of a dictionary sense's synset


class Inference(NamedTuple):
    senses: Senses
    ties: dict[str, pd.DataFrame]  # by kind of link. Those of core's senses are only the model's.


def infer(resources: Resources, core: pd.DataFrame) -> Inference:
    """Every verb's senses. `core` is from `read_core`: its senses are given, and learnt from."""
    readings, links = resources.readings, resources.links
    settings = resources.inputs.settings(VerbSenseSettings)
    senses = Senses(group_entries(resources, core_senses(resources, core)), readings)
    rows = candidates(senses, links["synsets"], translated_synsets(senses, resources.stems))
    rows = scored(senses, "synsets", rows, synset_signals(resources, senses, rows))
    # A sense of core that has no lexicon's entry teaches how to tie those that dictionaries add.
    listed = senses.count(readings.table["framed"] & (readings.table["source"] != CORE))
    unlisted = ((listed == 0) & senses.table["core"]).to_numpy()[rows["sense"]]
    rows["chance"] = rows["chance"].mask(unlisted, SURE * rows["right"])
    synsets = decided(rows, "synsets", links["synsets"], settings)

    known, taken = len(senses.table), synsets[synsets["accepted"]]
    senses = dictionaries.with_dictionaries(resources, senses, senses.beliefs(taken))
    synsets = pd.concat(
        [synsets, dictionaries.synset_ties(resources, senses, known, taken)], ignore_index=True
    )

    ties, tied = {"synsets": synsets}, senses.beliefs(synsets[synsets["accepted"]])
    support = class_evidence(resources, senses, tied)
    rows = candidates(senses, links["classes"], supported_classes(support, resources.classes))
    rows = scored(senses, "classes", rows, class_signals(resources, senses, rows, tied, support))
    ties["classes"] = decided(rows, "classes", links["classes"], settings)
    rows = candidates(senses, links["nouns"], None)
    rows = scored(senses, "nouns", rows, noun_signals(resources, senses, rows, tied))
    ties["nouns"] = decided(rows, "nouns", links["nouns"], settings)
    return Inference(senses, ties)


def read_core(inputs: Inputs) -> pd.DataFrame:
    """Core's senses. `core` tells those that have their links from those that are only glossed."""
    linked, glossed = inputs["core_senses"], inputs["core_glosses"]
    return pd.concat([linked.assign(core=True), glossed.assign(core=False)], ignore_index=True)


def core_senses(resources: Resources, core: pd.DataFrame) -> pd.DataFrame:
    """Core's rows with their `readings`. Those that the models learn from are `examples`."""
    core = core.reset_index(drop=True)
    entries = core["entries"].explode().dropna().astype("str")
    readings: list[list[int]] = [[] for _ in core.index]
    numbers = codes(entries, resources.readings.ids).tolist()
    for sense, reading in zip(entries.index.tolist(), numbers, strict=True):
        readings[sense].append(reading)
    size = core.groupby("lemma")["lemma"].transform("size")
    return core.drop(columns="entries").assign(
        readings=pd.Series(readings, dtype=object),
        glossed=True,
        examples=core["core"] & (size <= MOST_SENSES) & ~core["lemma"].str.contains(" "),
    )
