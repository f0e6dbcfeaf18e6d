"""What the lexicons know of word forms and fixed expressions, in a shape that workers can use."""

import io
import re
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille.core.spelling import normalize
from treille.core.stage import Inputs
from treille.corpus.grammar import (
    CONJUGATED_ENDINGS,
    INFINITIVE_ENDINGS,
    PARTICIPLE_ENDINGS,
    PLAIN_FORMS,
    UNLIKELY_VERBS,
)
from treille.corpus.readings import Readings, Word

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

GOLD = "gold"  # the hint that a treebank's tags need no repair

# Lefff's categories, in the order in which their tags replace one that is impossible.
_TAGS = {
    **dict.fromkeys(["cln", "cla", "cld", "clr", "pro"], "PRON"),
    **{"nc": "NOUN", "adj": "ADJ", "adv": "ADV", "advneg": "ADV", "np": "PROPN", "v": "VERB"},
}
_UNACCENTED, _ACCENTED = re.compile("^e|[iu]"), {"e": "é", "i": "î", "u": "û"}
_LOCUTIONS = ["adv", "prep", "csu"]
_WORD = re.compile(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*")


def compound_keys(compounds: pd.Series) -> pd.Series:
    """What the spellings of a compound share: "salle de bains" and "salle de bain"."""
    return compounds.str.replace(r"[sx]([ -]|$)", r"\1", regex=True)


def plain_form(spelling: str) -> str:
    return PLAIN_FORMS.get(spelling, spelling.replace("jusqu'", "jusque"))


def listed_compounds(inputs: Inputs) -> list[str]:
    """The compound nouns of Lefff and the dictionaries."""
    words = pd.concat(inputs.table(name, ["lemma", "pos"]) for name in ("lemmas", "translations"))
    nouns = words.loc[words["pos"] == "n", "lemma"]
    return sorted(nouns[nouns.str.contains("[ -]")].drop_duplicates().tolist())


def pack(lefff: pd.DataFrame, compounds: list[str]) -> bytes:
    """A lexicon as bytes, small enough to travel with every block."""
    forms = lefff.assign(kind=lefff["category"].map(_TAGS).astype("str"))
    # Lefff files the adjective "assise" under the verb: its lemma is the masculine participle.
    participle = (forms["kind"] == "ADJ") & forms["tags"].str.startswith("K")
    forms.loc[participle, "lemma"] = forms.loc[participle, "form"].str.replace(
        r"(?:es?|([éu])s)$", r"\1", regex=True
    )
    forms["form"] = forms["form"].mask(forms["kind"] == "PROPN", forms["form"].str.lower())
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
        .aggregate([("lemma", "distinct")])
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

        forms, lemmas = entries["form"], pc.binary_join(entries["lemma_distinct"], "\t")
        self._lemmas = {
            tag: dict(zip(column(tag, forms), column(tag, lemmas), strict=True))
            for tag in dict.fromkeys(_TAGS.values())
        }
        self.locutions = column("locution", forms)
        self.readings = Readings(self.word)
        self._compounds = self._ends(column("compound", forms))

    def lists(self, heads: np.ndarray, lasts: np.ndarray) -> np.ndarray:
        """Whether a listed compound starts with each lemma and ends with each spelling."""
        keys = heads << 32 | lasts
        return self._compounds[np.searchsorted(self._compounds, keys)] == keys

    def _ends(self, compounds: list[str]) -> np.ndarray:
        singular = compound_keys(pd.Series(compounds, dtype="str")).tolist()
        stems = [compound.replace("'", " ").split(" ") for compound in singular]
        spelling, _, lemma, *_ = self.readings.fields
        heads = [lemma.encode([stem[0] + mark for stem in stems]) for mark in ("", "s", "x")]
        lasts = [spelling.encode([stem[-1] + mark for stem in stems]) for mark in ("", "s", "x")]
        keys = np.concatenate([head << 32 | last for head in heads for last in lasts])
        return np.append(np.sort(keys), np.iinfo(np.int64).max)

    def word(self, columns: str, hint: str = "") -> Word:
        """Read the columns FORM to FEATS of a line. The hint is GOLD, or a likelier tag."""
        form, lemma, tag, _, features = columns.split("\t")
        standard = spelling = form.lower()
        if spelling not in self._lemmas.get(tag, ()) or hint in POS:
            spelling = normalize(spelling)
            spelling = spelling.removeprefix("-t-").lstrip("-") or spelling  # "dit-il", "a-t-on"
            standard = self._standard(spelling) if tag in POS else spelling
            tag = tag if hint == GOLD else self._tag(standard, tag, hint)
        if tag not in POS:
            return Word(spelling, plain_form(spelling), "", tag, "")
        singular = tag == "NOUN" and "Number=Sing" in features  # spaCy cuts the x of "xbox"
        lemma = self._lemma(standard, standard if singular else lemma.lower(), tag)
        inflection = _inflection(standard, lemma, tag, features)
        return Word(spelling, plain_form(spelling), lemma, tag, inflection)

    def _tags(self, spelling: str) -> list[str]:
        return [tag for tag, forms in self._lemmas.items() if spelling in forms]

    def _standard(self, spelling: str) -> str:
        """The lexicon's spelling of "boite" (since 1990) or of "Etape"."""
        if self._tags(spelling):
            return spelling
        variants = (
            spelling[: found.start()] + _ACCENTED[found[0]] + spelling[found.end() :]
            for found in _UNACCENTED.finditer(spelling)
        )
        return next(filter(self._tags, variants), spelling)

    def _tag(self, spelling: str, tag: str, hint: str) -> str:
        """The parser's tag, unless the lexicon rules it out or allows the hint."""
        if tag not in POS and tag != "PROPN":
            return tag
        possible = self._tags(spelling)
        if hint in possible and "PRON" not in possible:
            return hint
        if (
            not possible
            or tag in possible
            or (tag == hint and not spelling.endswith(CONJUGATED_ENDINGS))
        ):
            return tag
        if possible == ["VERB"] and spelling.endswith(("ez", *INFINITIVE_ENDINGS)):
            return "VERB"  # parsers trained on the press do not expect "Versez" to open a sentence
        return tag if tag == "PROPN" else "X" if possible[0] == "VERB" else possible[0]

    def _lemma(self, spelling: str, proposed: str, tag: str) -> str:
        known = self._lemmas[tag].get(spelling)
        if known is None:
            lemma = normalize(proposed) or spelling
            if tag == "VERB" and not (len(lemma) > 3 and lemma.endswith(INFINITIVE_ENDINGS)):
                return ""
        else:
            lemma = _likeliest(known.split("\t"), proposed, spelling) if "\t" in known else known
            singular = spelling.removesuffix("s")
            # A perceuse is no perceur, though Lefff gives them one lemma.
            feminine = lemma != spelling and singular.endswith("e") and not lemma.endswith("e")
            if tag == "NOUN" and feminine and singular in self._lemmas[tag]:
                lemma = singular
        return lemma if len(lemma) > 1 and _WORD.fullmatch(lemma) else ""


def _likeliest(lemmas: list[str], proposed: str, spelling: str) -> str:
    lemmas = [lemma for lemma in lemmas if lemma not in UNLIKELY_VERBS] or lemmas
    return next((one for one in (normalize(proposed), spelling) if one in lemmas), min(lemmas))


def _inflection(spelling: str, lemma: str, tag: str, features: str) -> str:
    if tag != "VERB":
        return "plural" if "Number=Plur" in features else ""
    if spelling == lemma:
        return "infinitive"
    if spelling.endswith("ez"):
        return "vous"
    if "VerbForm=Part" in features or (
        "VerbForm" not in features and spelling.endswith(PARTICIPLE_ENDINGS)
    ):
        return "gerund" if spelling.endswith("ant") else "participle"
    return "finite"
