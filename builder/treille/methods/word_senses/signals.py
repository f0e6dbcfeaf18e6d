"""What the lexicons say of a pair, before any other pair has a score."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from treille.core.matrices import binary, matrix, products, shares, unit
from treille.methods.word_senses.bags import bags, without
from treille.methods.word_senses.derivation import weigh_paths
from treille.methods.word_senses.french import as_words
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.princeton import ALIKE, UP
from treille.methods.word_senses.translations import VALENCY

Columns: TypeAlias = dict[str, np.ndarray]

# WordNet's sentence frames with no direct object: "Something ----s", "Somebody ----s PP"...
INTRANSITIVE = frozenset({1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27})
# Also given as a share of the best value that the word reaches in any synset.
COMPARED = ("chance", "forwards", "weight", "backwards", "reading_fit")


def lexical_signals(knowledge: Knowledge, pairs: Pairs) -> pd.DataFrame:
    groups = (
        _votes,
        _readings,
        _guesses,
        _around,
        _derivations,
        _glosses,
        _wordnets,
        _words,
        _synsets,
        _syntax,
    )
    columns = {name: values for group in groups for name, values in group(knowledge, pairs).items()}
    for name in COMPARED:
        best = pd.Series(columns[name]).groupby(pairs.words).transform("max").to_numpy()
        columns[f"{name}_of_best"] = columns[name] / (best + 1e-6)
    return as_signals(columns)


def as_signals(columns: Columns) -> pd.DataFrame:
    """A table held in one block, whose rows are quick to pick."""
    block = np.array(list(columns.values()), np.float32).T
    return pd.DataFrame(block, columns=list(columns), copy=False)


def _votes(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """The synset's English words that translate the word, and how surely each points here."""
    translations, princeton = knowledge.translations, knowledge.princeton
    senses, members, rows = princeton.senses, princeton.members, translations.rows
    known, weights = translations.known, translations.weights
    chances = princeton.membership(senses["chance"])
    uses = shares(princeton.membership((1 + senses["tag_count"]) / (1 + senses["place"])))
    above = princeton.related(*UP, "SIMILAR_TO")
    backwards = shares(weights.T.tocsr()).T.tocsr()
    capitals = translations.among(rows["english"] != rows["english"].str.lower())
    small = translations.among(rows["english"] == rows["english"].str.lower())
    by_source = {
        "votes_english": pairs.total(
            translations.among(rows["source"] == "wiktionary-en"), members
        ),
        "votes_french": pairs.total(translations.among(rows["source"] == "wiktionary-fr"), members),
        "votes_valency": pairs.total(translations.among(rows["source"].isin(VALENCY)), members),
    }
    votes = pairs.total(known, members)
    weight, best_weight, _ = pairs.meet(weights, members)
    chance, best_chance, _ = pairs.meet(known, chances)
    return by_source | {
        "votes": votes,
        "dictionaries": sum(column > 0 for column in by_source.values()),
        "vote_share": votes / members.sum(axis=1)[pairs.synsets],
        "weight": weight,
        "best_weight": best_weight,
        "chance": chance,
        "best_chance": best_chance,
        "word_share": pairs.total(shares(weights), members),
        "synset_share": pairs.total(known, uses),
        "forwards": pairs.at(translations.reached),
        "backwards": pairs.total(backwards, uses),
        "best_backwards": pairs.best(backwards, members),
        "monosemy": pairs.best(known, princeton.membership(1 / senses["polysemy"])),
        "sense_rank": pairs.best(known, princeton.membership(1 / senses["rank"])),
        "sense_tags": pairs.total(known, princeton.membership(senses["tag_count"])),
        "place": pairs.best(known, princeton.membership(1 / (1 + senses["place"]))),
        "other_case": votes
        - pairs.total(capitals, princeton.membership(senses["capital"]))
        - pairs.total(small, princeton.membership(~senses["capital"])),
        "english_tags": pairs.best(
            known, princeton.membership(senses.groupby("word")["tag_count"].transform("sum") + 0.1)
        ),
        "cognate_votes": pairs.total(known.multiply(translations.cognates).tocsr(), members),
        "best_word": pairs.at(shares(members @ weights.T).T.tocsr()),
        "translates_hypernym": pairs.total(known, shares(above @ members)),
        "translates_hyponym": pairs.total(known, binary(above.T @ members)),
        "translations": known.sum(axis=1)[pairs.words],
        "translated": (members @ binary(known).max(axis=0).toarray())[pairs.synsets],
    }


def _readings(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """The best match between the synset and one sense of the word in one dictionary."""
    princeton, rows = knowledge.princeton, knowledge.translations.rows
    rows = rows[rows["sense"] > 0]
    readings, distinct = pd.factorize(rows["reading"])
    words = binary(matrix(readings, rows["target"], (len(distinct), len(princeton.english))))
    texts = matrix(readings, np.arange(len(rows)), (len(distinct), len(rows)))
    glosses = binary(texts @ bags(rows["gloss"]))
    stems = binary(glosses + texts @ bags(rows["english"]))
    owners = rows["word"].groupby(readings).first().to_numpy()
    met = (words @ princeton.members.T).tocsr().tocoo()
    around = princeton.gloss_stems + princeton.neighbour_stems / 2
    fit = products(stems, around, met.row, met.col)
    matches = pd.DataFrame(
        {
            "reading_votes": met.data,
            "reading_share": met.data / words.sum(axis=1)[met.row],
            "reading_fit": fit,
            "reading_lead": fit
            + met.data
            - pd.Series(fit + met.data).groupby(met.row).transform("max"),
            "reading_plain": 1 / (1 + glosses.sum(axis=1)[met.row]),
        }
    )
    best = matches.groupby(owners[met.row] * princeton.size + met.col).max()
    found = best.reindex(pairs.words * princeton.size + pairs.synsets)
    return {name: found[name].to_numpy() for name in found}


def _guesses(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """Translations that no dictionary gives: by spelling, family, synonyms or the other voice."""
    translations, princeton = knowledge.translations, knowledge.princeton
    chances = princeton.membership(princeton.senses["chance"])
    guesses = {
        "cognate": translations.cognates,
        "derived": translations.derived,
        "composed": translations.composed,
        "paraphrase": translations.paraphrases,
        "case": knowledge.french.cases @ translations.weights,
        "voice": knowledge.french.voices @ translations.weights,
    }
    columns = {}
    for name, guessed in guesses.items():
        columns[f"{name}_share"] = pairs.total(guessed, shares(princeton.members))
        columns[f"{name}_chance"] = pairs.total(guessed, chances)
    # WOLF took Dracula, Racine and Wichita from pages that merely mention the synset's word.
    words = knowledge.french.words
    spelt_in_english = translations.cognates.sum(axis=1) > 0
    names = spelt_in_english & words["capital"] & (knowledge.french.cases.sum(axis=1) == 0)
    return columns | {
        "other_name": names.to_numpy()[pairs.words] & (columns["cognate_share"] == 0),
        "parts_in_words": pairs.total(translations.part_stems, shares(princeton.word_stems)),
        "parts_in_gloss": pairs.total(translations.part_stems, princeton.gloss_stems),
    }


def _around(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """How surely the word's translations point to the synsets next to this one."""
    princeton, reached = knowledge.princeton, knowledge.translations.reached
    up, alike = princeton.related(*UP), princeton.related(*ALIKE, both_ways=True)
    return {
        "reaches_hypernym": pairs.total(reached, up),
        "reaches_hyponym": pairs.total(reached, up.T.tocsr()),
        "reaches_alike": pairs.total(reached, alike),
        "alike": alike.sum(axis=1)[pairs.synsets],
        "sisters": (up @ up.sum(axis=0))[pairs.synsets],
    }


def _derivations(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """The paths of Gábor et al., and what their rule and their classifier make of them."""
    paths, derived = knowledge.paths, knowledge.derived
    weighed = weigh_paths(paths, knowledge.french, knowledge.princeton, knowledge.wolf)
    return {
        "paths": pairs.at(derived),
        "event_paths": pairs.at(knowledge.senses(paths[paths["event"]])),
        "path_share": pairs.at(shares(derived)),
        "single_empty": pairs.at(knowledge.senses(weighed, weighed["single_empty"])),
        "path_weight": pairs.at(knowledge.senses(weighed, weighed["weight"])),
    }


def _glosses(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """The word's English stems against the synset's words, its gloss and its neighbours."""
    translations, princeton = knowledge.translations, knowledge.princeton
    own = translations.stems
    family = without(shares(knowledge.french.families) @ own, own)
    synonyms = without(translations.synonyms @ own, own)
    targets = {
        "words": shares(princeton.word_stems),
        "gloss": princeton.gloss_stems,
        "neighbours": unit(princeton.neighbour_stems),
    }
    return {
        f"{name}_in_{target}": pairs.total(stems, cells)
        for name, stems in (("stems", own), ("family", family), ("synonyms", synonyms))
        for target, cells in targets.items()
    } | {
        "stems": own.sum(axis=1)[pairs.words],
        "gloss_stems": princeton.gloss_stems.sum(axis=1)[pairs.synsets],
        "gloss_covered": pairs.total(own, shares(princeton.gloss_stems)),
    }


def _wordnets(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """Whether WOLF and Wiktionary have the pair, and what else they give its word and synset."""
    columns = {}
    members = knowledge.princeton.members
    for name, senses in (("wolf", knowledge.wolf), ("wiktionary", knowledge.wiktionary)):
        has = columns[name] = pairs.at(senses)
        columns[f"{name}_senses"] = senses.sum(axis=1)[pairs.words] - has
        columns[f"{name}_words"] = senses.sum(axis=0)[pairs.synsets] - has
        columns[f"{name}_english"] = pairs.total(senses @ members, shares(members)) - has
    # Wiktionary gives the word to another sense of the same English word, and not to this one.
    given = binary(knowledge.wiktionary @ members).multiply(knowledge.translations.known).tocsr()
    return columns | {
        "wolf_other_case": pairs.at(knowledge.french.cases @ knowledge.wolf),
        "wiktionary_elsewhere": pairs.total(given, members) * (1 - columns["wiktionary"]),
    }


def _words(knowledge: Knowledge, pairs: Pairs) -> Columns:
    words = knowledge.french.words
    listed = words["listed"]
    spelling = pd.factorize(words["lemma"].str.lower())[0]
    columns = {
        "verb": words["pos"] == "v",
        "noun": words["pos"] == "n",
        "adverb": words["pos"] == "r",
        "reflexive": words["pronominal"],
        "lefff": words["lefff"],
        "listed": listed,
        "dictionary": words["dictionary"],
        "letters": words["lemma"].str.len(),
        "synonyms": knowledge.translations.synonyms.sum(axis=1),
        "inflected": words["inflected"],
        "listed_otherwise": listed.groupby(spelling).transform("sum") > listed,
        "capital": words["capital"],
        "compound": words["lemma"].str.count(" "),
        "frequency": np.log1p(1e6 * words["count"] / max(words["count"].sum(), 1)),
    }
    return {name: np.asarray(values)[pairs.words] for name, values in columns.items()}


def _synsets(knowledge: Knowledge, pairs: Pairs) -> Columns:
    princeton = knowledge.princeton
    senses, lexnames = princeton.senses, princeton.synsets["lexname"]
    size = princeton.members.sum(axis=1)
    columns = {
        "size": size,
        "tags": princeton.membership(senses["tag_count"]).sum(axis=1),
        "salience": princeton.membership(senses["chance"]).sum(axis=1) / size,
        "least_polysemy": princeton.membership(1 / senses["polysemy"]).max(axis=1).toarray(),
        "first_sense": princeton.membership(1 / senses["rank"]).max(axis=1).toarray(),
        "named": princeton.membership(senses["capital"] & ~senses["acronym"]).sum(axis=1) / size,
        "instance": princeton.related("INSTANCE_HYPERNYM").sum(axis=1),
        "hyponyms": princeton.related("HYPERNYM").sum(axis=0),
        "marked": princeton.related("DOMAIN_USAGE", "DOMAIN_REGION").sum(axis=1),
        "technical": princeton.related("DOMAIN_TOPIC").sum(axis=1),
        "living": lexnames.isin(["noun.animal", "noun.plant"]),
        "event": lexnames.isin(["noun.act", "noun.event", "noun.process"]),
        "artifact": lexnames == "noun.artifact",
        "examples": princeton.synsets["gloss"].str.count('"'),
        "definition": princeton.synsets["definition"].str.len(),
        "person": lexnames == "noun.person",
        "relational": lexnames == "adj.pert",
    }
    return {name: np.asarray(values)[pairs.synsets] for name, values in columns.items()}


def _syntax(knowledge: Knowledge, pairs: Pairs) -> Columns:
    """For verbs: whether word and synset agree in transitivity, and in VerbNet class."""
    french, princeton, inputs = knowledge.french, knowledge.princeton, knowledge.inputs
    frames = inputs.table("entry_frames", ["entry", "pattern", "base"]).query("base")
    frames = frames.merge(french.entries, left_on="entry", right_on="id")
    verbs = as_words(frames["verb"], "v", frames["pronominal"])
    with np.errstate(invalid="ignore"):
        objects = french.values(verbs, frames["pattern"].str.contains(",OBJ:")) / french.values(
            verbs, 1
        )
    uses = princeton.synsets["frames"].explode().dropna()
    transitive = (
        (~uses.isin(INTRANSITIVE)).groupby(level=0).mean().reindex(pairs.synsets).to_numpy()
    )
    by_verb, by_synset = knowledge.verb_classes, knowledge.synset_classes
    classed = by_synset.sum(axis=1)[pairs.synsets] > 0
    return {
        "transitive": transitive,
        "reflexive_fit": np.where(
            french.words["pronominal"].to_numpy()[pairs.words], 1 - transitive, np.nan
        ),
        "transitivity_gap": np.abs(objects[pairs.words] - transitive),
        "verb_class": np.where(classed, pairs.best(by_verb, by_synset), np.nan),
    }
