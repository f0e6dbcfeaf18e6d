"""What the lexicons know of word forms and fixed expressions, in a shape that workers can use."""

import io
import re
from functools import lru_cache
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille.stage import Inputs
from treille.words import normalize

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
PLURAL_MARK = r"[sx]([ -]|$)"

_CATEGORIES = {"nc": "n", "v": "v", "adj": "a", "adv": "r", "np": "name"}
_LOCUTIONS = ["adv", "prep", "csu"]
_WORD = re.compile(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*")
_INFINITIVE = ("er", "ir", "re", "ïr")
_ELIDED = {"d'": "de", "l'": "le", "qu'": "que", "s'": "se", "m'": "me", "t'": "te", "j'": "je"}
_CONTRACTED = {"au": "à", "aux": "à", "du": "de", "des": "de"}


class Word(NamedTuple):
    """A form, as one analysis of it reads once repaired."""

    spelling: str  # in lower case
    plain: str  # without elision or contraction: "de" for d' and du
    lemma: str  # "" unless this is a noun, verb, adjective or adverb that is worth counting
    tag: str  # UPOS
    inflection: str  # infinitive, participle, gerund, finite, plural or ""


def compound_key(compound: str) -> str:
    """What the spellings of a compound share: "salle de bains" and "salle de bain"."""
    return re.sub(PLURAL_MARK, r"\1", compound)


def plain_form(spelling: str) -> str:
    return _ELIDED.get(spelling) or _CONTRACTED.get(spelling, spelling.replace("jusqu'", "jusque"))


def listed_compounds(inputs: Inputs) -> list[str]:
    """The compound nouns of Lefff and the dictionaries."""
    words = pd.concat(inputs.table(name, ["lemma", "pos"]) for name in ("lemmas", "translations"))
    nouns = words.loc[words["pos"] == "n", "lemma"]
    return sorted(nouns[nouns.str.contains("[ -]")].drop_duplicates().tolist())


def pack(lefff: pd.DataFrame, compounds: list[str]) -> bytes:
    """A lexicon as bytes, small enough to travel with every block."""
    forms = lefff.assign(kind=lefff["category"].map(_CATEGORIES).astype("str"))
    # Lefff files the adjective "assise" under the verb: its lemma is the masculine participle.
    participle = (forms["kind"] == "a") & forms["tags"].str.startswith("K")
    forms.loc[participle, "lemma"] = forms.loc[participle, "form"].str.replace(
        r"(?:es?|([éu])s)$", r"\1", regex=True
    )
    names = forms["kind"] == "name"
    forms.loc[names, "form"] = forms.loc[names, "form"].str.lower()
    locutions = lefff.loc[lefff["category"].isin(_LOCUTIONS), "form"]
    locutions = locutions[locutions.str.contains("[ ']") & ~locutions.str.endswith(" prep")]
    entries = pd.concat(
        [
            forms.dropna()[["kind", "form", "lemma"]],
            pd.DataFrame({"kind": "locution", "form": locutions, "lemma": ""}),
            pd.DataFrame({"kind": "compound", "form": compounds, "lemma": ""}, dtype="str"),
        ]
    )
    lemmas = (
        pa.table({name: pa.array(entries[name], pa.string()) for name in entries})
        .group_by(["kind", "form"], use_threads=False)
        .aggregate([("lemma", "list")])
    )
    stream = io.BytesIO()
    pq.write_table(lemmas, stream, compression="zstd", use_dictionary=False)
    return stream.getvalue()


@lru_cache(maxsize=1)
def unpack(packed: bytes) -> "Lexicon":
    return Lexicon(pq.read_table(io.BytesIO(packed)))


class Lexicon:
    """Repairs the parser's tags and lemmas. With no entries, it only cleans them."""

    def __init__(self, entries: pa.Table) -> None:
        def column(kind: str, values: pa.ChunkedArray) -> list[str]:
            return values.filter(pc.equal(entries["kind"], kind)).to_numpy().tolist()

        forms, lemmas = entries["form"], pc.binary_join(entries["lemma_list"], "\t")
        self._lemmas = {
            kind: dict(zip(column(kind, forms), column(kind, lemmas), strict=True))
            for kind in _CATEGORIES.values()
        }
        self.locutions = column("locution", forms)
        self.compounds = frozenset(map(compound_key, column("compound", forms)))
        self.word = lru_cache(maxsize=1 << 18)(self._word)

    def _word(self, columns: str) -> Word:
        """Read the columns FORM to FEATS of a line."""
        form, lemma, tag, _, features = columns.split("\t")
        spelling = normalize(form).lower()
        spelling = spelling.removeprefix("-t-").lstrip("-") or spelling  # "dit-il", "a-t-on"
        repaired = self._tag(spelling, tag)
        if repaired not in POS:
            return Word(spelling, plain_form(spelling), "", repaired, "")
        lemma = self._lemma(spelling, normalize(lemma).lower(), POS[repaired])
        inflection = _inflection(spelling, lemma, repaired, features)
        return Word(spelling, plain_form(spelling), lemma, repaired, inflection)

    def _tag(self, spelling: str, tag: str) -> str:
        """The parser's tag, unless the lexicon only knows the form as a verb, or as a noun."""
        if (tag not in POS and tag != "PROPN") or spelling in self._lemmas[POS.get(tag, "name")]:
            return tag
        kinds = [kind for kind, forms in self._lemmas.items() if spelling in forms]
        if kinds == ["v"] and spelling.endswith(("ez", *_INFINITIVE)):  # "Versez" opens a recipe
            return "VERB"
        return "NOUN" if kinds == ["n"] and tag != "PROPN" else tag

    def _lemma(self, spelling: str, proposed: str, pos: str) -> str:
        known = self._lemmas[pos].get(spelling)
        if known is None:
            lemma = proposed or spelling
            plausible = pos != "v" or lemma.endswith(_INFINITIVE)
        else:
            lemmas, plausible = known.split("\t"), True
            lemma = (
                proposed if proposed in lemmas else spelling if spelling in lemmas else lemmas[0]
            )
            singular = spelling.removesuffix("s")
            # A perceuse is no perceur, though Lefff gives them one lemma.
            if pos == "n" and singular[-1:] == "e" != lemma[-1:] and singular in self._lemmas["n"]:
                lemma = lemma if lemma == spelling else singular
        return lemma if plausible and len(lemma) > 1 and _WORD.fullmatch(lemma) else ""


def _inflection(spelling: str, lemma: str, tag: str, features: str) -> str:
    if tag != "VERB":
        return "plural" if "Number=Plur" in features else ""
    if spelling == lemma:
        return "infinitive"
    if "VerbForm=Part" in features and not spelling.endswith("ez"):
        return "gerund" if spelling.endswith("ant") else "participle"
    return "finite"
