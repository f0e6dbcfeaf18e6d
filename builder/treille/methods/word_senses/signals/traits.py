"""Signals from the French wordnets, and from what word and synset are like in themselves."""

import numpy as np
import pandas as pd

from treille.core.matrices import binary, shares
from treille.knowledge.french import as_words
from treille.methods.word_senses.pairs import Columns, Pairs
from treille.methods.word_senses.resources import Resources

# WordNet's sentence frames with no direct object: "Something ----s", "Somebody ----s PP"...
INTRANSITIVE = frozenset({1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27})


def derivations(resources: Resources, pairs: Pairs) -> Columns:
    """The paths of Gábor et al."""
    paths, derived = resources.paths, resources.derived
    return {
        "paths": pairs.at(derived),
        "event_paths": pairs.at(resources.senses(paths[paths["event"]])),
        "path_share": pairs.at(shares(derived)),
    }


def wordnets(resources: Resources, pairs: Pairs) -> Columns:
    """Whether WOLF and Wiktionary have the pair, and what else they give its word and synset."""
    columns = {}
    members = resources.english.members
    for name, senses in (("wolf", resources.wolf), ("wiktionary", resources.wiktionary)):
        has = columns[f"in_{name}"] = pairs.at(senses)
        columns[f"{name}_senses"] = senses.sum(axis=1)[pairs.words] - has
        columns[f"{name}_words"] = senses.sum(axis=0)[pairs.synsets] - has
        columns[f"{name}_english"] = pairs.total(senses @ members, shares(members)) - has
    # Wiktionary gives the word to another sense of the same English word, and not to this one.
    given = binary(resources.wiktionary @ members).multiply(resources.translations.known).tocsr()
    return columns | {
        "wolf_other_case": pairs.at(resources.french.cases @ resources.wolf),
        "wiktionary_elsewhere": pairs.total(given, members) * (1 - columns["in_wiktionary"]),
    }


def word_traits(resources: Resources, pairs: Pairs) -> Columns:
    words = resources.french.words
    listed = words["listed"]
    spelling = pd.factorize(words["lemma"].str.lower())[0]
    columns = {
        "wikdict": words["wikdict"],
        "verb": words["pos"] == "v",
        "noun": words["pos"] == "n",
        "adverb": words["pos"] == "r",
        "reflexive": words["pronominal"],
        "lefff": words["lefff"],
        "listed": listed,
        "dictionary": words["dictionary"],
        "letters": words["lemma"].str.len(),
        "synonyms": resources.translations.synonyms.sum(axis=1),
        "inflected": words["inflected"],
        "listed_otherwise": listed.groupby(spelling).transform("sum") > listed,
        "capital": words["capital"],
        "compound": words["lemma"].str.count(" "),
        "frequency": np.log1p(resources.frequency),
    }
    return {name: np.asarray(values)[pairs.words] for name, values in columns.items()}


def synset_traits(resources: Resources, pairs: Pairs) -> Columns:
    english = resources.english
    senses, lexnames = english.senses, english.synsets["lexname"]
    size = english.members.sum(axis=1)
    columns = {
        "size": size,
        "tags": english.membership(senses["tag_count"]).sum(axis=1),
        "salience": english.membership(senses["prior"]).sum(axis=1) / size,
        "least_polysemy": english.membership(1 / senses["polysemy"]).max(axis=1).toarray(),
        "first_sense": english.membership(1 / senses["rank"]).max(axis=1).toarray(),
        "named": english.membership(senses["capital"] & ~senses["acronym"]).sum(axis=1) / size,
        "instance": english.related("INSTANCE_HYPERNYM").sum(axis=1),
        "hyponyms": english.related("HYPERNYM").sum(axis=0),
        "marked": english.related("DOMAIN_USAGE", "DOMAIN_REGION").sum(axis=1),
        "technical": english.related("DOMAIN_TOPIC").sum(axis=1),
        "living": lexnames.isin(["noun.animal", "noun.plant"]),
        "event": lexnames.isin(["noun.act", "noun.event", "noun.process"]),
        "artifact": lexnames == "noun.artifact",
        "examples": english.synsets["gloss"].str.count('"'),
        "definition": english.synsets["definition"].str.len(),
        "person": lexnames == "noun.person",
        "relational": lexnames == "adj.pert",
    }
    return {name: np.asarray(values)[pairs.synsets] for name, values in columns.items()}


def syntax(resources: Resources, pairs: Pairs) -> Columns:
    """For verbs: whether word and synset agree in transitivity, and in VerbNet class."""
    french, english, inputs = resources.french, resources.english, resources.inputs
    frames = inputs.table("entry_frames", ["entry", "pattern", "base"]).query("base")
    frames = frames.merge(
        inputs.table("entries", ["id", "verb", "pronominal"]), left_on="entry", right_on="id"
    )
    verbs = as_words(frames["verb"], "v", frames["pronominal"])
    with np.errstate(invalid="ignore"):
        objects = french.values(verbs, frames["pattern"].str.contains(",OBJ:")) / french.values(
            verbs, 1
        )
    uses = english.synsets["frames"].explode().dropna()
    transitive = (
        (~uses.isin(INTRANSITIVE)).groupby(level=0).mean().reindex(pairs.synsets).to_numpy()
    )
    by_verb, by_synset = resources.verb_classes, resources.synset_classes
    classed = by_synset.sum(axis=1)[pairs.synsets] > 0
    return {
        "transitive": transitive,
        "reflexive_fit": np.where(
            french.words["pronominal"].to_numpy()[pairs.words], 1 - transitive, np.nan
        ),
        "transitivity_gap": np.abs(objects[pairs.words] - transitive),
        "verb_class": np.where(classed, pairs.best(by_verb, by_synset), np.nan),
    }
