"""The signals that a synset belongs to a sense: its words, definition, frames and classes."""

import numpy as np
import pandas as pd

from treille.core.matrices import (
    Codes,
    binary,
    cells_at,
    products,
    ratio,
    shares,
)
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import cosines, of_best
from treille.methods.verb_senses.signals.ties import (
    Columns,
    compared,
    of_link,
    sense_traits,
    standing,
)


def synset_signals(resources: Resources, senses: Senses, rows: pd.DataFrame) -> pd.DataFrame:
    english, readings, near = resources.english, resources.readings, resources.near
    own, synsets = rows["sense"].to_numpy(), english.find(rows["to_id"])
    classes = shares(senses.members @ resources.class_scores)
    columns = of_link(resources.links["synsets"], rows, "commonness")
    columns |= {f"word_{name}": values for name, values in resources.of_words(rows).items()}
    stems = resources.stems
    evidence = {
        "gloss": cosines(senses.stems(stems), stems.synsets, own, synsets),
        "example": cosines(senses.members @ stems.examples, stems.synsets, own, synsets),
        "named": cells_at(senses.named, own, synsets),
        "translated": cells_at(senses.translated, own, synsets),
        "near": products(senses.synsets @ near, near, own, synsets),
        "keyed": products(classes, binary(near @ resources.synset_classes), own, synsets),
    }
    traits = sense_traits(senses).join(standing(senses))
    frames = resources.synset_syntax
    gaps = {
        name: traits[name].to_numpy()[own] - frames[name].to_numpy()[synsets] for name in frames
    }
    columns |= {f"{name}_gap": gap for name, gap in gaps.items()}
    columns |= {
        "dictionaries": of_best(cells_at(senses.of_dictionaries, own, synsets), own),
        "words": products(senses.members @ readings.english_words, english.members, own, synsets),
        "field": cosines(senses.synsets @ english.fields, english.fields, own, synsets),
        "class_field": cosines(classes @ resources.class_fields, english.fields, own, synsets),
    }
    columns |= _of_label(resources, senses, own, synsets)
    columns |= _of_definition(resources, senses, own, synsets, np.asarray(columns["label"]) > 0)
    fit = evidence["near"] + evidence["keyed"] / 2 + np.nan_to_num(columns["class_field"]) / 5
    fit += np.nan_to_num(evidence["gloss"]) / 2 + 2 * np.nan_to_num(evidence["example"])
    fit = (fit + 0.05) * (1.2 - np.abs(np.nan_to_num(gaps["object"])))
    return compared(traits, rows, columns, evidence, fit)


def _of_label(resources: Resources, senses: Senses, own: Codes, synsets: Codes) -> Columns:
    """How each sense's English words match a synset. Each helps to tell the others' meaning."""
    english, words, fields = resources.english, senses.words, resources.english.fields
    shared = products(words, english.members, own, synsets)
    around = binary(resources.near @ english.members)
    word_fields = (english.priors.T.tocsr() @ fields).sqrt()
    return {
        "label": shared,
        "of_label": ratio(shared, words.sum(axis=1)[own]),
        "label_for_sense": of_best(shared, own),
        "label_words": products(binary(words), english.members, own, synsets),
        "label_around": products(words, around, own, synsets) - shared,
        "label_field": products(shares(words) @ word_fields, fields, own, synsets),
        "of_synset": ratio(shared, english.members.sum(axis=1)[synsets]),
        "prior": products(words, english.priors, own, synsets),
        "named_for_sense": of_best(cells_at(senses.named, own, synsets), own),
    }


def _of_definition(
    resources: Resources, senses: Senses, own: Codes, synsets: Codes, labelled: np.ndarray
) -> Columns:
    """How its French definition does, and how well among the synsets that are `labelled`."""
    stems, fields, size = resources.stems, resources.english.fields, len(senses.table)
    defined = stems.of_french(senses.defining, size, "v", "n", "a")
    matches, columns = {"definition": cosines(defined, stems.synsets, own, synsets)}, {}
    above = resources.near + resources.ancestors
    for name, words in (("genus", senses.genus), ("defining", senses.defining)):
        evoked = resources.evoked(words, size)
        matches[name] = products(evoked @ resources.near, above, own, synsets)
        columns[f"{name}_field"] = cosines(evoked @ fields, fields, own, synsets)
    for name, values in matches.items():
        columns |= {name: values, f"{name}_for_sense": of_best(values * labelled, own)}
    return columns
