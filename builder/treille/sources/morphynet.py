"""MorphyNet's derivations: a base, a word derived from it, and the affix."""

from treille.core.files import find
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.delimited import normalized, read_fields

SOURCE = "morphynet"
COLUMNS = ["base", "derived", "base_pos", "derived_pos", "affix", "kind"]
POS = {"V": "v", "N": "n", "J": "a", "R": "r"}


def read(inputs: Inputs, tally: Tally) -> Tables:
    path = inputs.source(SOURCE)
    files = find(path, "*derivational*.tsv", "*.tsv") if path else []
    rows = read_fields(files, COLUMNS, "\t", SOURCE, tally)
    for side in ("base", "derived"):
        rows[side] = normalized(rows[side])
        rows[f"{side}_pos"] = rows[f"{side}_pos"].str.upper().map(POS).astype("str")
    rows["kind"] = rows["kind"].str.lower()
    known = rows.notna().all(axis=1) & (rows["base"] != "") & (rows["derived"] != "")
    known &= rows["kind"].isin(["prefix", "suffix"])
    if path and not known.any():
        example = "laver, lavage, V, N, age, suffix"
        raise InputError(path, f"no line is a derivation. Write them unquoted, as in: {example}.")
    reason = "derivations that lack a word, its part of speech or their kind"
    tally.set_aside(SOURCE, reason, int((~known).sum()), rows["derived"][~known])
    tally.count(SOURCE, "derivations", int(known.sum()))
    return {"morphynet": rows[known].reset_index(drop=True)}
