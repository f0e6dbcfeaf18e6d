"""The spellings under which a word occurs in text, or is typed."""

from collections.abc import Collection

import pyarrow as pa

from treille.core.ids import word_id
from treille.home import Build
from treille.sources.lefff import POS


def without_ligatures(form: str) -> str:
    return form.replace("œ", "oe").replace("æ", "ae").replace("Œ", "Oe").replace("Æ", "Ae")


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
    forms: dict[str, list[str]] = {}
    for category, pos in POS.items():
        own = pa.Table.from_pandas(lefff[lefff["category"] == category].dropna()).sort_by("form")
        listed = own.group_by("lemma", use_threads=False).aggregate([("form", "list")]).to_pydict()
        ids = (word_id(pos, lemma) for lemma in listed["lemma"])
        forms |= dict(zip(ids, listed["form_list"], strict=True))
    return {word: forms[word] for word in words if word in forms}
