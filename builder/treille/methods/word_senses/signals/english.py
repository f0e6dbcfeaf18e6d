"""Signals that come through English: translations, guesses at them, and glosses."""

import numpy as np
import pandas as pd

from treille.core.matrices import binary, matrix, products, shares, unit, without
from treille.knowledge.english import ALIKE, UP
from treille.methods.word_senses.glosses import bags
from treille.methods.word_senses.pairs import Columns, Pairs
from treille.methods.word_senses.resources import Resources


def votes(resources: Resources, pairs: Pairs) -> Columns:
    """The synset's English words that translate the word, and how surely each points here."""
    translations, english = resources.translations, resources.english
    senses, members, rows = english.senses, english.members, translations.rows
    known, weights = translations.known, translations.weights
    chances = english.priors
    uses = shares(english.membership((1 + senses["tag_count"]) / (1 + senses["place"])))
    above = english.related(*UP, "SIMILAR_TO")
    backwards = shares(weights.T.tocsr()).T.tocsr()
    capitals = translations.among(rows["english"] != rows["english"].str.lower())
    small = translations.among(rows["english"] == rows["english"].str.lower())
    by_source = {
        "votes_english": pairs.total(
            translations.among(rows["source"] == "wiktionary-en"), members
        ),
        "votes_french": pairs.total(translations.among(rows["source"] == "wiktionary-fr"), members),
        "votes_valency": pairs.total(translations.among(rows["entry"]), members),
    }
    given = pairs.total(known, members)
    weight, best_weight, _ = pairs.meet(weights, members)
    chance, best_chance, _ = pairs.meet(known, chances)
    return by_source | {
        "votes": given,
        "dictionaries": sum(column > 0 for column in by_source.values()),
        "vote_share": given / members.sum(axis=1)[pairs.synsets],
        "weight": weight,
        "best_weight": best_weight,
        "chance": chance,
        "best_chance": best_chance,
        "word_share": pairs.total(shares(weights), members),
        "synset_share": pairs.total(known, uses),
        "forwards": pairs.at(translations.reached),
        "backwards": pairs.total(backwards, uses),
        "best_backwards": pairs.best(backwards, members),
        "monosemy": pairs.best(known, english.membership(1 / senses["polysemy"])),
        "sense_rank": pairs.best(known, english.membership(1 / senses["rank"])),
        "sense_tags": pairs.total(known, english.membership(senses["tag_count"])),
        "place": pairs.best(known, english.membership(1 / (1 + senses["place"]))),
        "other_case": given
        - pairs.total(capitals, english.membership(senses["capital"]))
        - pairs.total(small, english.membership(~senses["capital"])),
        "english_tags": pairs.best(
            known, english.membership(senses.groupby("word")["tag_count"].transform("sum") + 0.1)
        ),
        "best_word": pairs.at(shares(members @ weights.T).T.tocsr()),
        "translates_hypernym": pairs.total(known, shares(above @ members)),
        "translates_hyponym": pairs.total(known, binary(above.T @ members)),
        "translations": known.sum(axis=1)[pairs.words],
        "translated": (members @ binary(known).max(axis=0).toarray())[pairs.synsets],
    }


def readings(resources: Resources, pairs: Pairs) -> Columns:
    """The best match between the synset and one sense of the word in one dictionary."""
    english, rows = resources.english, resources.translations.rows
    rows = rows[rows["sense"] > 0]
    readings, distinct = pd.factorize(rows["reading"])
    words = binary(matrix(readings, rows["target"], (len(distinct), len(english.words))))
    texts = matrix(readings, np.arange(len(rows)), (len(distinct), len(rows)))
    glosses = binary(texts @ bags(rows["gloss"]))
    stems = binary(glosses + texts @ bags(rows["english"]))
    owners = rows["word"].groupby(readings).first().to_numpy()
    met = (words @ english.members.T).tocsr().tocoo()
    around = resources.glosses.definitions + resources.glosses.neighbours / 2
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
    best = matches.groupby(owners[met.row] * english.size + met.col).max()
    found = best.reindex(pairs.words * english.size + pairs.synsets)
    return {name: found[name].to_numpy() for name in found}


def guesses(resources: Resources, pairs: Pairs) -> Columns:
    """Translations that no dictionary gives: by spelling, family, synonyms or the other voice."""
    translations, english = resources.translations, resources.english
    chances = english.priors
    guessed_by = {
        "partial": translations.partial,
        "foreign_paraphrase": translations.of_foreign_synonyms,
        "defining": translations.of_defining,
        "cognate": translations.cognates,
        "derived": translations.derived,
        "composed": translations.composed,
        "paraphrase": translations.paraphrases,
        "case": resources.french.cases @ translations.weights,
        "voice": resources.french.voices @ translations.weights,
    }
    columns, members = {}, shares(english.members)
    for name, guessed in guessed_by.items():
        columns[f"{name}_share"] = pairs.total(guessed, members)
        columns[f"{name}_chance"] = pairs.total(guessed, chances)
    # WOLF took Dracula, Racine and Wichita from pages that merely mention the synset's word.
    words = resources.french.words
    spelt_in_english = translations.cognates.sum(axis=1) > 0
    names = spelt_in_english & words["capital"] & (resources.french.cases.sum(axis=1) == 0)
    parts = binary(translations.of_parts @ resources.glosses.of_lemmas + translations.spelling)
    return columns | {
        "other_name": names.to_numpy()[pairs.words] & (columns["cognate_share"] == 0),
        "parts_in_words": pairs.total(parts, shares(resources.glosses.words)),
        "parts_in_gloss": pairs.total(parts, resources.glosses.definitions),
    }


def neighbours(resources: Resources, pairs: Pairs) -> Columns:
    """How surely the word's translations point to the synsets next to this one."""
    english, reached = resources.english, resources.translations.reached
    up, alike = english.related(*UP), english.related(*ALIKE, both_ways=True)
    return {
        "reaches_hypernym": pairs.total(reached, up),
        "reaches_alike": pairs.total(reached, alike),
        "alike": alike.sum(axis=1)[pairs.synsets],
        "sisters": (up @ up.sum(axis=0))[pairs.synsets],
    }


def glosses(resources: Resources, pairs: Pairs) -> Columns:
    """The word's English stems against the synset's words, its gloss and its neighbours."""
    translations, languages = resources.translations, resources.languages
    own = translations.stems
    defining = binary(languages.owners @ languages.defining) @ shares(translations.weights)
    defining = without(defining @ resources.glosses.of_lemmas, own)
    family = without(shares(resources.families) @ own, own)
    synonyms = without(translations.synonyms @ own, own)
    origins = {"stems": own, "family": family, "synonyms": synonyms, "defining": defining}
    targets = {
        "words": shares(resources.glosses.words),
        "gloss": resources.glosses.definitions,
        "neighbours": unit(resources.glosses.neighbours),
    }
    return {
        f"{name}_in_{target}": pairs.total(stems, cells)
        for name, stems in origins.items()
        for target, cells in targets.items()
    } | {
        "stems": own.sum(axis=1)[pairs.words],
        "gloss_stems": resources.glosses.definitions.sum(axis=1)[pairs.synsets],
        "gloss_covered": pairs.total(own, shares(resources.glosses.definitions)),
    }
