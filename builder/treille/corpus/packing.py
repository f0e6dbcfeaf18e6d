"""Packing what the lexicons know of word forms, for `lexicon` to read."""

import msgspec
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.stage import Inputs
from treille.corpus.lexicon import TAGS, Contents

PAGE = 32  # forms
_LOCUTIONS = ["adv", "prep", "csu"]


def compound_keys(compounds: pd.Series) -> pd.Series:
    """The `compound_key` of each."""
    return compounds.str.replace(r"[sx]([ -]|$)", r"\1", regex=True)  # Arrow cannot look ahead


def listed_compounds(inputs: Inputs) -> list[str]:
    """The compound nouns of Lefff and the dictionaries."""
    words = pd.concat(inputs.table(name, ["lemma", "pos"]) for name in ("lemmas", "translations"))
    nouns = words.loc[words["pos"] == "n", "lemma"]
    return sorted(nouns[nouns.str.contains("[ -]")].drop_duplicates().tolist())


def pack(lefff: pd.DataFrame, compounds: list[str]) -> bytes:
    """A lexicon as bytes, small enough to travel with every block."""
    forms = lefff.assign(kind=lefff["category"].map(TAGS).astype("str"))
    # Lefff files the adjective "assise" under the verb: its lemma is the masculine participle.
    participle = (forms["kind"] == "ADJ") & forms["tags"].str.startswith("K")
    forms.loc[participle, "lemma"] = forms.loc[participle, "form"].str.replace(
        r"(?:es?|([éu])s)$", r"\1", regex=True
    )
    forms["form"] = forms["form"].mask(forms["kind"] == "PROPN", forms["form"].str.lower())
    locutions = lefff.loc[lefff["category"].isin(_LOCUTIONS), "form"]
    locutions = locutions[locutions.str.contains("[ ']") & ~locutions.str.endswith(" prep")]
    firsts, pages = _pages(forms.dropna()[["kind", "form", "lemma"]])
    keys = compound_keys(pd.Series(compounds, dtype="str")).tolist()
    words = (key.replace("'", " ").split(" ") for key in keys)
    ends = sorted({f"{own[0]} {own[-1]}" for own in words})
    listed = dict(zip(keys, compounds, strict=True))
    contents = Contents(firsts, pages, locutions.drop_duplicates().tolist(), listed, ends)
    return pa.compress(msgspec.msgpack.encode(contents), "zstd", asbytes=True)


def _pages(forms: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The first form of each page, and the pages."""
    order = forms["kind"].map({tag: n for n, tag in enumerate(dict.fromkeys(TAGS.values()))})
    table = pa.table({name: pa.array(forms[name], pa.string()) for name in forms})
    table = table.take(order.to_numpy().argsort(kind="stable"))
    tags = table.group_by(["form", "kind"], use_threads=False).aggregate([("lemma", "distinct")])
    cells = pc.binary_join_element_wise(
        tags["kind"], pc.binary_join(tags["lemma_distinct"], "|"), "\t"
    )
    words = tags.append_column("cell", cells).group_by("form", use_threads=False)
    words = words.aggregate([("cell", "list")]).sort_by("form")
    lines = pc.binary_join_element_wise(
        words["form"], pc.binary_join(words["cell_list"], "\t"), "\t"
    )
    text = lines.to_numpy().tolist()
    pages = ["\n" + "\n".join(text[n : n + PAGE]) + "\n" for n in range(0, len(text), PAGE)]
    return [line.partition("\t")[0] for line in text[::PAGE]], pages
