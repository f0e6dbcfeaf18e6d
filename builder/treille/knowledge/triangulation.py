"""Triangulation: the synsets that a French sense's translations have in their own wordnets.

Italian *rubare* and Spanish *robar* translate one sense of *voler*, and share one synset. Words are
seldom ambiguous in the same way in two languages, so each one that agrees makes a sense much surer.
"""

from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.french import WORD, French


def triangulate(inputs: Inputs, tally: Tally) -> Tables:
    """`triangulations`: a `sense` of `french_senses`, a `synset`, and the word that joins them.

    `polysemy` is the number of synsets of that `foreign` word, in the French word's part of speech.
    `word` numbers the French word.
    """
    french = French(inputs["french_words"])
    senses = french.with_needed_se(inputs.table("french_senses", WORD).reset_index(names="sense"))
    senses = senses.assign(word=french.find(senses))[["sense", "word", "pos"]]
    key = ["language", "key", "pos"]
    wordnets = inputs.table("foreign_senses", ["synset", "language", "key"])
    wordnets["pos"] = wordnets["synset"].str[-1]
    wordnets["polysemy"] = wordnets.groupby(key)["synset"].transform("size")
    translations = inputs["foreign_translations"].rename(columns={"word": "foreign"})
    rows = translations.merge(senses).merge(wordnets, on=key)
    tally.count("knowledge", "senses triangulated", rows["sense"].nunique())
    return {"triangulations": rows.drop(columns=["key", "pos"])}
