"""Lefff's morphological lexicon: a line is a form, its category, its lemma and its tags."""

import pandas as pd

from treille.core.files import find
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.sources.delimited import normalized, read_fields

SOURCE = "lefff"
POS = {"v": "v", "nc": "n", "adj": "a", "adv": "r"}


def read(inputs: Inputs, tally: Tally) -> Tables:
    path = inputs.source(SOURCE)
    files = find(path, "*.mlex") if path else []
    forms = read_fields(files, ["form", "category", "lemma", "tags"], "\t", SOURCE, tally)
    # Lefff also lists its parser's placeholders: _NUMBER, _error, uw ("unknown word").
    words = ~forms["form"].str.match("_.|$") & ~forms["lemma"].str.match("_.|uw(Se)?$|$")
    tally.set_aside(SOURCE, "placeholders", int((~words).sum()), forms["form"][~words])
    forms = forms[words].reset_index(drop=True)
    forms = forms.assign(form=normalized(forms["form"]), lemma=normalized(forms["lemma"]))
    tally.count(SOURCE, "forms", len(forms))
    return {"lefff": forms, "lemmas": _lemmas(forms), "genders": _genders(forms)}


def _lemmas(forms: pd.DataFrame) -> pd.DataFrame:
    forms = forms[forms["category"].isin(list(POS))]
    # A participle used as an adjective is filed under its verb; its own lemma is the masculine.
    participle = (forms["category"] == "adj") & forms["tags"].str.startswith("K")
    forms = forms.assign(lemma=forms["lemma"].mask(participle, forms["form"]))
    lemmas = forms[~participle | forms["tags"].isin(["K", "Km", "Kms"])][["lemma", "category"]]
    lemmas = lemmas.drop_duplicates()
    lemmas["pos"] = lemmas.pop("category").map(POS).astype("str")
    return lemmas.sort_values(["lemma", "pos"], ignore_index=True)


def _genders(forms: pd.DataFrame) -> pd.DataFrame:
    """A noun's genders are those of its citation form: *vendeur* is not feminine by *vendeuse*."""
    nouns = forms[forms["category"] == "nc"]
    cited = nouns["form"] == nouns["lemma"]
    nouns = nouns[cited | ~cited.groupby(nouns["lemma"]).transform("any")]
    # Tags that give no gender stand for both (*un tour*, *une tour*).
    allows = pd.DataFrame({g: ~nouns["tags"].str.contains(other) for g, other in ("mf", "fm")})
    allows = allows.groupby(nouns["lemma"]).any()
    genders = [["m"] * m + ["f"] * f for m, f in allows.to_numpy().tolist()]
    return pd.DataFrame({"lemma": allows.index, "genders": pd.Series(genders, dtype=object)})
