"""Where senses are proposed from. The net is wide: the model does the choosing."""

from treille.wordnet.knowledge import Knowledge
from treille.wordnet.matrices import Matrix, binary, scaled, strongest
from treille.wordnet.pairs import Pairs
from treille.wordnet.princeton import ALIKE, UP

FAINTEST = 0.08  # a weaker guess at a translation proposes nothing
GUESSES = 12  # synsets for one word, from each kind of guess


def proposals(knowledge: Knowledge) -> dict[str, Matrix]:
    """Words by synsets, for each way of finding a sense."""
    translations, princeton = knowledge.translations, knowledge.princeton
    synsets = princeton.members.T.tocsr()
    chances = princeton.membership(princeton.senses["chance"]).T.tocsr()
    translated, paraphrased = translations.known @ synsets, translations.paraphrases @ chances
    classmates = (knowledge.verb_classes > 0.5) @ knowledge.synset_classes.T
    return {
        "dictionary": translated,
        "wiktionary": knowledge.wiktionary,
        "derivation": knowledge.derived,
        "cognate": translations.cognates @ synsets,
        "compound": translations.composed @ synsets,
        "family": strongest(translations.derived @ chances, GUESSES) > FAINTEST,
        "synonym": strongest(paraphrased, GUESSES) > FAINTEST,
        "class": classmates.multiply(paraphrased),
        "neighbour": _neighbours(
            knowledge, translated.multiply(knowledge.wolf + knowledge.wiktionary), paraphrased
        ),
    }


def candidates(knowledge: Knowledge) -> Pairs:
    """WOLF's senses, and every proposal for a word fit to head an entry."""
    words = knowledge.french.words
    real = words["listed"] | words["attested"] | (knowledge.wiktionary.sum(axis=1) > 0)
    fit = real & ~words["misfiled"] & ~(words["inflected"] & (words["pos"] == "a"))
    proposed = sum(map(binary, proposals(knowledge).values()))
    return Pairs.of(knowledge.wolf + scaled(proposed, fit))


def _neighbours(knowledge: Knowledge, sure: Matrix, paraphrased: Matrix) -> Matrix:
    """Synsets next to a sure sense, if the word's synonyms lead there too, or if they are of the
    same cluster and are defined by its translation."""
    princeton = knowledge.princeton
    alike = Pairs.of(sure @ princeton.related(*ALIKE, both_ways=True))
    defined = alike.matrix(alike.total(knowledge.translations.stems, princeton.gloss_stems))
    return defined + (sure @ princeton.related(*UP, *ALIKE, both_ways=True)).multiply(paraphrased)
