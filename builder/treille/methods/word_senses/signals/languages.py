"""Signals from the wordnets of other languages: triangulation, and Romance cognates."""

import numpy as np
import pandas as pd

from treille.core.matrices import Codes, binary, cells_at, greatest, products, ratio, shares
from treille.knowledge.cognates import ROMANCE
from treille.knowledge.english import ALIKE, DERIVED, UP
from treille.methods.word_senses.pairs import Columns, Pairs
from treille.methods.word_senses.resources import Resources


def votes(resources: Resources, pairs: Pairs) -> Columns:
    """The languages in which a translation of the word is in the synset, or next to it."""
    english, languages = resources.english, resources.languages
    rows, weights = languages.triangulations, languages.weights
    agreeing, weight = pairs.at(languages.agreeing), pairs.at(weights)
    comparable = pairs.total(
        binary(languages.owners @ languages.translated_in), languages.filled_in
    )
    translations = binary(languages.owners @ languages.translations)
    up = english.related(*UP)
    return {
        "languages": agreeing,
        "romance_languages": pairs.at(languages.votes(rows[rows["language"].isin(ROMANCE)])),
        "language_weight": weight,
        "language_share": pairs.at(shares(weights)),
        "dissenting": comparable - agreeing,
        "agreement": np.where(comparable > 0, ratio(agreeing, comparable), np.nan),
        "foreign_covered": pairs.total(translations, shares(languages.members)),
        "foreign_translations": translations.sum(axis=1)[pairs.words],
        "most_languages": greatest(languages.agreeing)[pairs.words],
        "rival_languages": greatest(languages.agreeing.T.tocsr())[pairs.synsets] - agreeing,
        "filled_languages": languages.filled_in.sum(axis=1)[pairs.synsets],
        "foreign_words": languages.members.sum(axis=1)[pairs.synsets],
        "languages_hypernym": pairs.best(weights, up),
        "languages_alike": pairs.best(weights, english.related(*ALIKE, both_ways=True)),
        "languages_parallel": pairs.total(weights @ english.members, shares(english.members))
        - weight,
        "languages_family": pairs.best(
            resources.families @ weights, english.related(*DERIVED, both_ways=True)
        ),
        "languages_voice": pairs.at(resources.french.voices @ weights),
    }


def readings(resources: Resources, pairs: Pairs) -> Columns:
    """The best match between the synset and one sense of the word in WikDict."""
    languages = resources.languages
    places, own = readings_of(resources, pairs)
    matches = pd.DataFrame(reading_signals(resources, own, pairs.synsets[places]))
    best = matches.groupby(places).max().reindex(range(len(pairs)))
    return {name: best[name].to_numpy() for name in best} | {
        "readings": languages.owners.sum(axis=1)[pairs.words]
    }


def readings_of(resources: Resources, pairs: Pairs) -> tuple[Codes, Codes]:
    """Each pair's place, once for each WikDict reading of its word, and that reading."""
    places, own = resources.languages.owners[pairs.words].nonzero()
    return places.astype(np.int64), own.astype(np.int64)


def reading_signals(resources: Resources, own: Codes, synsets: Codes) -> Columns:
    """How well each reading, by its translations and its definition, matches its synset."""
    languages, glosses = resources.languages, resources.glosses
    agreeing, weights = languages.reading_votes
    agree, weight = cells_at(agreeing, own, synsets), cells_at(weights, own, synsets)
    comparable = products(languages.translated_in, languages.filled_in, own, synsets)
    stems = languages.defining @ binary(resources.translations.known @ glosses.of_lemmas)
    stems = binary(stems)
    length = np.sqrt(stems.sum(axis=1)[own] + 5)
    return {
        "sense_languages": agree,
        "sense_weight": weight,
        "sense_lead": ratio(weight, greatest(weights)[own]),
        "sense_agreement": (agree + 0.25) / (comparable + 1),
        "definition_in_gloss": products(stems, glosses.definitions, own, synsets) / length,
        "definition_covers": products(stems, shares(glosses.definitions), own, synsets),
    }


def cognates(resources: Resources, pairs: Pairs) -> Columns:
    """The synset's Romance words that are spelt like the word, or like one of its translations."""
    languages = resources.languages
    found = languages.votes(languages.cognates)
    own, translated, theirs = languages.romance_stems
    romance = theirs.sum(axis=1)[pairs.synsets]
    return {
        "romance_cognates": pairs.at(found),
        "romance_share": pairs.at(shares(found)),
        "romance_words": romance,
        "romance_hypernym": pairs.best(found, resources.english.related(*UP, *ALIKE)),
        "stem_languages": pairs.total(own, theirs),
        "stem_share": np.where(romance > 0, pairs.total(own, shares(theirs)), np.nan),
        "translated_stem_share": pairs.total(translated, shares(theirs)),
        "family_stem_share": pairs.total(
            binary(resources.translations.synonyms @ own), shares(theirs)
        ),
    }
