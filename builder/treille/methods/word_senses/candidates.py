"""Where senses are proposed from. The net is wide: the model does the choosing."""

import numpy as np
from numpy.typing import NDArray

from treille.core.matrices import Matrix, binary, scaled, strongest
from treille.methods.word_senses.bags import without
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.princeton import ALIKE, UP

FAINTEST = 0.08  # a weaker guess at a translation proposes nothing
PEOPLE = "noun.person"  # WordNet derives the agent too, which an event noun does not name
AFFIX_OR_LIST = "^-|-$|,"
GUESSES = 12  # synsets for one word, from each kind of guess


def proposals(knowledge: Knowledge) -> dict[str, Matrix]:
    """Words by synsets, for each way of finding a sense."""
    translations, princeton = knowledge.translations, knowledge.princeton
    synsets = princeton.members.T.tocsr()
    chances = princeton.membership(princeton.senses["chance"]).T.tocsr()
    translated, paraphrased = translations.known @ synsets, translations.paraphrases @ chances
    classmates = (knowledge.verb_classes > 0.5) @ knowledge.synset_classes.T
    sure = translated.multiply(knowledge.wolf + knowledge.wiktionary)
    return {
        "dictionary": translated,
        "wiktionary": knowledge.wiktionary,
        "derivation": knowledge.derived,
        "cognate": translations.cognates @ synsets,
        "compound": translations.composed @ synsets,
        "family": strongest(translations.derived @ chances, GUESSES) > FAINTEST,
        "synonym": strongest(paraphrased, GUESSES) > FAINTEST,
        "class": classmates.multiply(paraphrased),
        "neighbour": (sure @ princeton.related(*UP, *ALIKE, both_ways=True)).multiply(paraphrased),
    }


def candidates(knowledge: Knowledge) -> Pairs:
    """WOLF's senses, and every proposal for a word fit to head an entry."""
    words = knowledge.french.words
    real = words["listed"] | words["attested"] | (knowledge.wiktionary.sum(axis=1) > 0)
    unfit = words.eval("misfiled or needs_se or (inflected and pos == 'a')")
    unfit |= words["misspelt"] & (words["count"] == 0)
    fit = real & ~unfit & ~words["lemma"].str.contains(AFFIX_OR_LIST)
    found = proposals(knowledge)
    people = knowledge.princeton.synsets["lexname"].eq(PEOPLE).to_numpy()
    agents = without(knowledge.derived.multiply(people).tocsr(), found["dictionary"])
    every = without(sum(map(binary, found.values())), agents)
    proposed = Pairs.of(scaled(every, fit))
    return Pairs.of(knowledge.wolf + proposed.matrix(_same_case(knowledge, proposed)))


def _same_case(knowledge: Knowledge, pairs: Pairs) -> NDArray[np.bool_]:
    """The town of *Valence* is no valence, and the dog called *shikoku* no island."""
    princeton, lemmas = knowledge.princeton, knowledge.french.words["lemma"]
    capitals = princeton.membership(princeton.senses["capital"]).sum(axis=1)[pairs.synsets]
    instance = princeton.related("INSTANCE_HYPERNYM").sum(axis=1)[pairs.synsets] > 0
    all_named = instance & (capitals == princeton.members.sum(axis=1)[pairs.synsets])
    name = (lemmas.str[0].str.isupper() & lemmas.str[1:2].str.islower()).to_numpy()[pairs.words]
    common = (lemmas.str.islower() & ~lemmas.str.contains(" ")).to_numpy()[pairs.words]
    return ~(name & (capitals == 0)) & ~(common & all_named)
