"""Where senses are proposed from. The net is wide: the model does the choosing.

It takes every synset of every English translation, Wiktionary's own senses, triangulation,
cognates in English and five Romance wordnets, derivations, compounds, families and synonyms.
Synsets of a verb's class, or next to a sure sense, count if a synonym leads there too. Affixes,
inflected adjectives and likely misspellings (*aggression*) get no proposal.
"""

import numpy as np
from numpy.typing import NDArray

from treille.core.matrices import Matrix, binary, scaled, strongest, without
from treille.knowledge.english import ALIKE, UP
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.resources import Resources

FAINTEST = 0.08  # a weaker guess at a translation proposes nothing
PEOPLE = "noun.person"  # WordNet derives the agent too, which an event noun does not name
AFFIX_OR_LIST = "^-|-$|,"
GUESSES = 12  # synsets for one word, from each kind of guess


def proposals(resources: Resources) -> dict[str, Matrix]:
    """Words by synsets, for each way of finding a sense."""
    translations, english = resources.translations, resources.english
    synsets = english.members.T.tocsr()
    chances, languages = english.priors.T.tocsr(), resources.languages
    translated, paraphrased = translations.known @ synsets, translations.paraphrases @ chances
    classmates = resources.verb_classes @ resources.synset_classes.T
    sure = translated.multiply(resources.wolf + resources.wiktionary)
    return {
        "dictionary": translated,
        "wiktionary": resources.wiktionary,
        "triangulation": languages.agreeing,
        "romance": languages.votes(languages.cognates),
        "partial": _best(translations.partial @ chances),
        "definition": _best((languages.synonyms_given > 0.5) @ translations.reached),
        "foreign synonym": _best(translations.of_foreign_synonyms @ chances),
        "derivation": resources.derived,
        "cognate": translations.cognates @ synsets,
        "compound": translations.composed @ synsets,
        "family": _best(translations.derived @ chances),
        "synonym": _best(paraphrased),
        "class": classmates.multiply(paraphrased),
        "neighbour": (sure @ english.related(*UP, *ALIKE, both_ways=True)).multiply(paraphrased),
    }


def _best(guesses: Matrix) -> Matrix:
    return strongest(guesses.multiply(guesses > FAINTEST), GUESSES)


def candidates(resources: Resources) -> Pairs:
    """WOLF's senses, and every proposal for a word fit to head an entry."""
    words = resources.french.words
    real = words["listed"] | words["attested"] | (resources.wiktionary.sum(axis=1) > 0)
    unfit = words.eval("misfiled or needs_se or (inflected and pos == 'a')")
    unfit |= words["misspelt"] & (resources.frequency == 0)
    fit = real & ~unfit & ~words["lemma"].str.contains(AFFIX_OR_LIST)
    found = proposals(resources)
    people = resources.english.synsets["lexname"].eq(PEOPLE).to_numpy()
    agents = without(resources.derived.multiply(people).tocsr(), found["dictionary"])
    every = without(sum(map(binary, found.values())), agents)
    proposed = Pairs.of(scaled(every, fit))
    return Pairs.of(resources.wolf + proposed.matrix(_same_case(resources, proposed)))


def _same_case(resources: Resources, pairs: Pairs) -> NDArray[np.bool_]:
    """The town of *Valence* is no valence, and the dog called *shikoku* no island."""
    english, lemmas = resources.english, resources.french.words["lemma"]
    capitals = english.membership(english.senses["capital"]).sum(axis=1)[pairs.synsets]
    instance = english.related("INSTANCE_HYPERNYM").sum(axis=1)[pairs.synsets] > 0
    all_named = instance & (capitals == english.members.sum(axis=1)[pairs.synsets])
    name = (lemmas.str[0].str.isupper() & lemmas.str[1:2].str.islower()).to_numpy()[pairs.words]
    common = (lemmas.str.islower() & ~lemmas.str.contains(" ")).to_numpy()[pairs.words]
    return ~(name & (capitals == 0)) & ~(common & all_named)
