"""The spellings under which a word occurs in text, or is typed."""

from collections.abc import Collection

from treille.core.ids import word_id
from treille.home import Build
from treille.sources.lefff import POS

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "Œ": "Oe", "Æ": "Ae"})


def without_ligatures(form: str) -> str:
    return form.translate(_LIGATURES)


def inflected_forms(build: Build, words: Collection[str]) -> dict[str, list[str]]:
    """Lefff's forms of those of these words that it knows, by id."""
    if "lefff" not in build.tables:
        return {}
    lefff = build.table("lefff", ["form", "category", "lemma", "tags"]).to_pandas()
    lefff = lefff[lefff["category"].isin(list(POS))]
    # A participle used as an adjective is filed under its verb; its own lemma is the masculine.
    participles = lefff[(lefff["category"] == "adj") & lefff["tags"].str.startswith("K")]
    masculine = participles[participles["tags"].isin(["K", "Km", "Kms"])].groupby("lemma")["form"]
    lefff.loc[participles.index, "lemma"] = participles["lemma"].map(masculine.min())
    lefff = lefff.assign(word=word_id(lefff["category"].map(POS), lefff["lemma"]))
    lefff = lefff[lefff["word"].isin(words)].sort_values("form")
    forms: dict[str, list[str]] = {}
    for word, form in zip(lefff["word"].tolist(), lefff["form"].tolist(), strict=True):
        forms.setdefault(word, []).append(form)
    return forms
