"""Compounds translated piece by piece: *boîte à outils* is a *box* of *tools*, a *tool box*."""

import pandas as pd

from treille.core.matrices import Matrix, binary, matrix
from treille.core.stage import Inputs
from treille.knowledge.french import LEFFF_POS, French, as_words

# A head, perhaps a preposition and an article, and a modifier.
_FRENCH = r"^([^ ']+) (?:(?:de|du|des|à|au|aux|en|pour|par|sur) |d')?(?:l[ae] |l')?([^ ']+)$"
_ENGLISH = r"^(\S+)[ -](\S+)$"


def forms_of(inputs: Inputs, french: French) -> pd.DataFrame:
    """Each lemma, and each inflected noun or adjective, as a `form` with its `pos` and `word`."""
    forms = inputs["lefff"].query("category in @LEFFF_POS")
    inflected = as_words(forms["lemma"], forms["category"].map(LEFFF_POS))
    inflected = inflected.assign(form=forms["form"], word=french.find(inflected))
    lemmas = french.words.assign(form=french.words["lemma"], word=french.words.index)
    every = pd.concat([inflected.query("word >= 0"), lemmas.query("not pronominal")])
    return every[["form", "pos", "word"]].drop_duplicates()


def parts_of(french: French, forms: pd.DataFrame) -> Matrix:
    """Joins each expression to the words that it is made of."""
    lemmas = french.words["lemma"]
    pieces = lemmas[lemmas.str.contains("[ -]")].str.split("[ '-]", regex=True).explode()
    found = (
        pieces.astype("str").rename("form").reset_index().merge(forms[forms["form"].str.len() > 2])
    )
    return binary(matrix(found["index"], found["word"], (french.size, french.size)))


def compositions(
    french: French, forms: pd.DataFrame, english: pd.DataFrame, known: Matrix
) -> Matrix:
    """French by English nouns: 1 where head translates head, and modifier translates modifier."""
    words, targets = known.nonzero()
    simple = pd.DataFrame({"word": words, "piece": english["lemma"].take(targets).array})
    translated = forms.merge(simple)[["form", "piece"]].drop_duplicates()
    ours = _split(french.words, _FRENCH, ["head_form", "modifier_form"], "word")
    theirs = _split(english, _ENGLISH, ["modifier", "head"], "english")
    for part in ("head", "modifier"):
        ours = ours.merge(translated.set_axis([f"{part}_form", part], axis=1))
    found = ours.merge(theirs)
    return binary(matrix(found["word"], found["english"], known.shape))


def _split(words: pd.DataFrame, pattern: str, parts: list[str], name: str) -> pd.DataFrame:
    nouns = words.loc[(words["pos"] == "n") & words["lemma"].str.contains("[ -]"), "lemma"]
    return nouns.str.extract(pattern).dropna().set_axis(parts, axis=1).reset_index(names=name)
