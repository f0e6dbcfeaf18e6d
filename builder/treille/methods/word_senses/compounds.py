"""Compounds translated piece by piece: *boîte à outils* is a *box* of *tools*, a *tool box*."""

import pandas as pd

from treille.core.matrices import Matrix, binary, matrix
from treille.methods.word_senses.french import French, as_words

# A head, perhaps a preposition and an article, and a modifier.
_FRENCH = r"^([^ ']+) (?:(?:de|du|des|à|au|aux|en|pour|par|sur) |d')?(?:l[ae] |l')?([^ ']+)$"
_ENGLISH = r"^(\S+)[ -](\S+)$"
CATEGORIES = {"nc": "n", "adj": "a"}


def forms_of(french: French) -> pd.DataFrame:
    """Each `form` of a noun or adjective, with the row of its `word`."""
    forms = french.inputs["lefff"]
    forms = forms[forms["category"].isin(CATEGORIES)]
    words = french.find(as_words(forms["lemma"], forms["category"].map(CATEGORIES)))
    lemmas = french.words.loc[french.words["pos"] != "v", "lemma"]
    tables = [{"form": forms["form"], "word": words}, {"form": lemmas, "word": lemmas.index}]
    return pd.concat(map(pd.DataFrame, tables)).query("word >= 0").drop_duplicates()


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
