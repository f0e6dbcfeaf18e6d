"""The signals that a synset, a class or an event noun belongs to one sense of its verb.

The layers inform each other. Entries' classes help to tie the synsets, through VerbNet's sense
keys; the synsets then help to tie classes, and event nouns through WordNet's derivations.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.ids import node_id
from treille.core.matrices import (
    Codes,
    Matrix,
    Values,
    binary,
    cells_at,
    codes,
    names_of,
    products,
    ratio,
    scaled,
    shares,
    unit,
)
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.readings import RULES, VERB
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import as_signals, best_by, cosines, of_best, of_total
from treille.methods.verb_senses.signals.analogy import class_votes
from treille.sources.dicovalence import SOURCE as DICOVALENCE

Columns = Mapping[str, ArrayLike]


def sense_traits(senses: Senses) -> pd.DataFrame:
    """What each sense is, whatever the link."""
    table, readings = senses.table, senses.readings.table
    curated, entries = readings["source"] == DICOVALENCE, senses.count(readings["framed"])
    verbs = table.groupby(VERB).ngroup().to_numpy()
    columns = {
        "entries": entries,
        "of_entries": of_total(entries, verbs),
        "curated": senses.count(curated),
        "leading": senses.count(curated & ~readings["lemma"].duplicated()),
        "residual": ratio(senses.count(readings["ladl_table"].str.contains(r"R\d?$")), entries),
        "has_translation": np.diff(senses.synsets.indptr) > 0,
        "senses": np.bincount(verbs, entries > 0, 1)[verbs],
        "pronominal": table["pronominal"],
    }
    syntax = senses.readings.syntax
    for name in syntax:
        columns[name] = np.where(entries > 0, ratio(senses.count(syntax[name]), entries), np.nan)
    return as_signals(columns)


def _standing(senses: Senses) -> Columns:
    """Where core puts each sense among its verb's, and whether it marks it as informal or dated."""
    table = senses.table
    marked = senses.defining.isin(RULES["registers"]).groupby(level=0).any()
    return {
        "place": table.groupby("lemma").cumcount().where(table["glossed"], 1),
        "place_in_voice": table.groupby(VERB).cumcount().where(table["glossed"], 1),
        "marked": marked.reindex(table.index, fill_value=False),
    }


def synset_signals(resources: Resources, senses: Senses, rows: pd.DataFrame) -> pd.DataFrame:
    english, readings, near = resources.english, resources.readings, resources.near
    own, synsets = rows["sense"].to_numpy(), english.find(rows["to_id"])
    classes = shares(senses.members @ resources.class_scores)
    columns = _of_link(resources.links["synsets"], rows, "commonness")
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
    traits = sense_traits(senses).join(as_signals(_standing(senses)))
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
    fit = evidence["near"] + evidence["keyed"] / 2 + np.nan_to_num(columns["class_field"]) / 5
    fit += np.nan_to_num(evidence["gloss"]) / 2 + 2 * np.nan_to_num(evidence["example"])
    fit = (fit + 0.05) * (1.2 - np.abs(np.nan_to_num(gaps["object"])))
    return _compared(traits, rows, columns, evidence, fit)


def _of_label(resources: Resources, senses: Senses, own: Codes, synsets: Codes) -> Columns:
    """How each sense's English words and French definition match a synset."""
    english, stems, words = resources.english, resources.stems, senses.words
    shared = products(words, english.members, own, synsets)
    defined = stems.of_french(senses.defining, len(senses.table), "v", "n", "a")
    definition = cosines(defined, stems.synsets, own, synsets)
    around = binary(resources.near @ english.members)
    return {
        "label": shared,
        "of_label": ratio(shared, words.sum(axis=1)[own]),
        "label_for_sense": of_best(shared, own),
        "label_words": products(binary(words), english.members, own, synsets),
        "label_around": products(words, around, own, synsets) - shared,
        "of_synset": ratio(shared, english.members.sum(axis=1)[synsets]),
        "prior": products(words, english.priors, own, synsets),
        "named_for_sense": of_best(cells_at(senses.named, own, synsets), own),
        "definition": definition,
        "definition_for_sense": of_best(definition * (shared > 0), own),
    }


def class_evidence(resources: Resources, senses: Senses, tied: Matrix) -> dict[str, Values]:
    """Senses by classes, for each kind of evidence. `tied` is the belief in their synsets."""
    members = senses.words @ resources.members
    found = {
        "member": members,
        "only_member": shares(senses.words) @ shares(resources.members),
        "keyed": shares(tied, 1) @ resources.synset_classes,
        "named": senses.named @ resources.synset_classes,
    }
    votes = {f"like_{name}": own for name, own in class_votes(resources, senses, tied).items()}
    return {name: cells.toarray() for name, cells in found.items()} | votes


def class_signals(
    resources: Resources,
    senses: Senses,
    rows: pd.DataFrame,
    tied: Matrix,
    support: Mapping[str, Values],
) -> pd.DataFrame:
    """`support` is from `class_evidence`."""
    english, keyed = resources.english, resources.synset_classes
    own, classes = rows["sense"].to_numpy(), codes(rows["to_id"], resources.classes)
    columns = _of_link(resources.links["classes"], rows, "dominance")
    chances = resources.class_chances
    entries = shares(scaled(senses.members, columns=senses.readings.table["framed"]))
    around = binary(resources.near @ keyed)
    evidence = {
        "chance": cells_at(entries @ chances, own, classes),
        "keyed": support["keyed"][own, classes],
        "translated": cells_at(senses.synsets @ around, own, classes),
    }
    columns |= {
        "chances": cells_at(senses.members @ chances, own, classes),
        "near": cells_at(shares(tied, 1) @ around, own, classes),
        "field": cosines(tied @ english.fields, resources.class_fields, own, classes),
    }
    columns |= {name: values[own, classes] for name, values in support.items()}
    total = sum(values[own, classes] for values in support.values())
    columns |= {"support": total, "support_for_sense": of_best(total, own)}
    columns["best_member"] = best_by(columns["member"], own)
    fit = evidence["chance"] + np.asarray(columns["near"]) + evidence["translated"] + 0.05
    return _compared(sense_traits(senses), rows, columns, evidence, fit)


def noun_signals(
    resources: Resources, senses: Senses, rows: pd.DataFrame, tied: Matrix
) -> pd.DataFrame:
    english, near, names = resources.english, resources.near, names_of(rows["to_id"])
    own, nouns = rows["sense"].to_numpy(), codes(rows["to_id"], names)
    derived, traits = resources.derived_from(names), sense_traits(senses)
    columns = _of_link(resources.links["nouns"], rows, "morphological")
    stems, meant = resources.stems, senses.stems(resources.stems)
    lemmas = pd.Series(names.str.removeprefix(node_id("Noun", "")))
    translated = stems.of_french(lemmas, len(names), "n")
    glossed = unit(shares(tied) @ stems.synsets)
    defined = stems.of_french(senses.defining, len(senses.table), "v", "n", "a")
    traits = traits.join(as_signals(_standing(senses)))
    evidence = {
        "stems": cosines(meant, translated, own, nouns),
        "glosses": cosines(unit(meant) + glossed + defined, derived @ stems.synsets, own, nouns),
        "derived": products(tied, derived, own, nouns),
        "near": products(shares(tied + senses.synsets) @ near, derived @ near, own, nouns),
    }
    columns |= {
        "field": cosines(tied @ english.fields, derived @ english.fields, own, nouns),
        "derivations": derived.sum(axis=1)[nouns],
        "synsets": tied.sum(axis=1)[own],
        "translated": np.diff(translated.indptr)[nouns] > 0,
        "frequency": np.log1p(resources.noun_counts(lemmas))[nouns],
        "first": (traits["place_in_voice"] == 0).to_numpy()[own],
        **{end: rows["to_id"].str.endswith(end) for end in ("age", "ment", "ion")},
    }
    fit = evidence["near"] + 0.3 * traits["of_entries"].to_numpy()[own] + 0.02
    return _compared(traits, rows, columns, evidence, fit)


def _of_link(links: pd.DataFrame, rows: pd.DataFrame, *more: str) -> dict[str, ArrayLike]:
    """What is known of the word's link, or else of its plain verb's."""
    links = links[["score", *more]].assign(stated=links["origin"] == "source").astype(float)
    labels = rows["link"].where(rows["link"] >= 0, rows["plain_link"])
    found = links.reindex(labels).fillna(0)
    return {name: found[name].to_numpy() for name in found} | {"own_link": rows["link"] >= 0}


def _compared(
    traits: pd.DataFrame, rows: pd.DataFrame, columns: Columns, evidence: Columns, fit: np.ndarray
) -> pd.DataFrame:
    """All the signals, the evidence also as a share of the best for the link and for the sense."""
    own, link = rows["sense"].to_numpy(), rows.groupby([*VERB, "to_id"]).ngroup().to_numpy()
    found = {**columns, **evidence}
    for name, values in evidence.items():
        found[f"{name}_for_link"] = of_best(values, link)
    backed = fit * (0.1 + np.asarray(columns["score"]))
    found |= {
        "near_for_sense": of_best(found["near"], own),
        "fit_for_sense": of_best(backed, own),
        "fit_share": of_total(fit, link),
        "best_fit": best_by(fit, link),
        "links": np.bincount(own, columns["score"], 1)[own],
    }
    return as_signals(found).join(traits.take(own).reset_index(drop=True))
