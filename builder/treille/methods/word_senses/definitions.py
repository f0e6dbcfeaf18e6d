"""Which of a word's French definitions, in WikDict, belongs to which of its synsets."""

import numpy as np
import pandas as pd

from treille.core.matrices import (
    Codes,
    Matrix,
    cells_at,
    greatest_by,
    matrix,
    products,
    ratio,
    scaled,
    shares,
    unit,
)
from treille.knowledge.definitions import definitions
from treille.knowledge.english import DERIVED, UP
from treille.learning.labels import labelled
from treille.learning.model import Model, boosted_trees
from treille.methods.word_senses.labels import DATA, PAIR, definition_key, read_senses
from treille.methods.word_senses.model import LINEAR
from treille.methods.word_senses.pairs import Columns, Pairs, as_signals
from treille.methods.word_senses.resources import Resources
from treille.methods.word_senses.signals.languages import reading_signals, readings_of

LABELS = DATA / "model-labelled-definitions.tsv"
THRESHOLD = 0.77  # from this chance, about nine definitions in ten are right
HOPELESS = 0.2  # a match that the first pass believes less is not looked at again
MOST_SHARED = 3  # a text that heads senses of more words, such as "Oiseau", defines none of them
OF_THE_SENSE = (
    *("score", "languages", "language_share", "votes", "forwards_of_best", "verb", "noun"),
    *("named", "capital", "tags", "compound", "in_wiktionary", "least_polysemy"),
    *("word_rivals", "word_gap"),
)
# Also given as a share of the best that the definition reaches, and of the best for the sense.
COMPARED = (
    *("sense_weight", "sense_agreement", "definition_in_gloss", "text_similarity", "support"),
    *("opening_fit", "senses_similarity"),
)
WEIGHTS = {"support_for_definition": 2.5, "support_for_sense": 2.5, "sense_agreement": 2}
BIAS = -4.5
FIRST = Model("definition model", WEIGHTS, BIAS, LINEAR, recalibrate=False)
LAST = Model(
    FIRST.name,
    WEIGHTS,
    BIAS,
    boosted_trees(
        max_iter=150, learning_rate=0.05, max_leaf_nodes=12, min_samples_leaf=20, max_features=0.3
    ),
    recalibrate=False,
)


def define(resources: Resources, pairs: Pairs, senses: pd.DataFrame) -> pd.Series:
    """The definition of each sense, or "". `senses` has the pairs' signals, in their order."""
    found, signals = matches(resources, pairs, senses)
    labels = labelled(found, read_senses(LABELS), [*PAIR, "key"])

    def chances(model: Model, rows: pd.DataFrame, chosen: pd.Series | slice) -> pd.Series:
        scorer = model.fit(rows.loc[labels.index], labels["right"], labels["lemma"])
        return pd.Series(scorer(rows[chosen]), rows.index[chosen])

    # A second pass sees the rivals: other synsets for the definition, and the reverse.
    belief = chances(FIRST, signals, slice(None))
    rivals = {"belief": belief}
    for side, keys in (("definition", found["reading"]), ("sense", found["place"])):
        rivals[f"{side}_gap"] = belief.groupby(keys).transform("max") - belief
        rivals[f"{side}_rivals"] = belief.groupby(keys).transform("sum") - belief
    found["chance"] = chances(LAST, signals.join(pd.DataFrame(rivals)), belief >= HOPELESS)
    found = found[found["chance"] >= THRESHOLD]
    best = found.sort_values("chance", ascending=False, kind="stable").drop_duplicates("place")
    texts = best.set_index("place")["definition"].reindex(range(len(pairs)), fill_value="")
    return texts.set_axis(senses.index)


def matches(
    resources: Resources, pairs: Pairs, senses: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each sense, by its `place`, with each `definition` of its word; and their signals."""
    readings = resources.languages.readings
    texts = definitions(readings)
    shared = readings.groupby(texts)["lemma"].transform("nunique").to_numpy()
    usable = ((texts != "") & (shared <= MOST_SHARED)).to_numpy()
    places, own = readings_of(resources, pairs)
    places, own = places[usable[own]], own[usable[own]]
    columns = reading_signals(resources, own, pairs.synsets[places])
    columns |= _defining_words(resources, pairs, senses["score"].to_numpy(), places, own)
    columns |= {name: senses[name].to_numpy()[places] for name in OF_THE_SENSE}
    columns["support"] = columns["score"] * (
        0.2 + columns["sense_weight"] + 3 * columns["text_similarity"] + columns["head_in_synset"]
    )
    likely = columns["support"] ** 2
    likely = ratio(likely, np.bincount(own, likely, 1)[own])
    fields = resources.english.fields[pairs.synsets[places]]
    columns["opening_fit"] = _opening_fits(texts.take(own), fields, likely)
    for name in COMPARED:
        for side, keys in (("definition", own), ("sense", places)):
            values = columns[name]
            columns[f"{name}_for_{side}"] = ratio(values, greatest_by(keys, values))
            columns[f"{name}_share_{side}"] = ratio(values, np.bincount(keys, values, 1)[keys])
    columns |= {
        "senses": np.bincount(own, minlength=1)[own],
        "definitions": np.bincount(places, minlength=1)[places],
        "readings": senses["readings"].to_numpy()[places],
        "shared": shared[own],
        "words": texts.str.count("[ ']").to_numpy()[own],
        "marked": (readings["labels"] != "").to_numpy()[own],
        "translated_in": resources.languages.translated_in.sum(axis=1)[own],
    }
    found = senses[PAIR].iloc[places].reset_index(drop=True)
    found = found.assign(place=places, reading=own, definition=texts.take(own).array)
    return found.assign(key=definition_key(texts).take(own).array), as_signals(columns)


def _defining_words(
    resources: Resources, pairs: Pairs, scores: np.ndarray, places: Codes, own: Codes
) -> Columns:
    """The definition's words against the synset: by their own senses, and by their translations."""
    english, glosses, translations = resources.english, resources.glosses, resources.translations
    every, heads = resources.languages.defining, resources.languages.heads
    beliefs, synsets = pairs.matrix(scores), pairs.synsets[places]
    headed, up = heads @ beliefs, english.related(*UP, "SIMILAR_TO")
    above = up + up @ up / 2
    stems = unit(every @ unit((translations.weights + translations.cognates) @ glosses.of_lemmas))
    return {
        "head_in_synset": cells_at(headed, own, synsets),
        "head_in_hypernym": products(headed, above, own, synsets),
        "head_in_ancestor": products(headed, above @ up @ above, own, synsets),
        "head_in_sister": products(headed @ up, up, own, synsets),
        "head_in_field": np.where(
            headed.sum(axis=1)[own] > 0,
            products(shares(headed @ english.fields), english.fields, own, synsets),
            np.nan,
        ),
        "words_in_derived": products(
            every @ beliefs, english.related(*DERIVED, both_ways=True), own, synsets
        ),
        "text_similarity": products(stems, glosses.texts, own, synsets),
        "gloss_similarity": products(stems, unit(glosses.definitions), own, synsets),
        "senses_similarity": products(
            unit(every @ shares(beliefs) @ glosses.texts),
            glosses.texts,
            own,
            synsets,
        ),
    }


def _opening_fits(texts: pd.Series, fields: Matrix, weights: np.ndarray) -> np.ndarray:
    """How often the other definitions that open alike go with each row's field.

    "Celui qui" goes with persons, and "Action de" with acts.
    """
    openings, distinct = pd.factorize(texts.str.extract(r"^(\w+)", expand=False).fillna(""))
    opens = matrix(np.arange(len(texts)), openings, (len(texts), len(distinct)))
    seen = opens.T @ scaled(fields, weights)
    alike = (opens @ seen).multiply(fields).sum(axis=1) - weights
    return ratio(alike + 0.1, seen.sum(axis=1)[openings] - weights + 1)
