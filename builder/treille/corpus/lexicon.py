"""What the lexicons know of word forms and fixed expressions, in a shape that workers can use."""

import re
from bisect import bisect_right
from functools import lru_cache

import msgspec
import numpy as np
import pyarrow as pa

from treille.core.spelling import normalize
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
TAGS = {
    **dict.fromkeys(["cln", "cla", "cld", "clr", "pro"], "PRON"),
    **{"nc": "NOUN", "adj": "ADJ", "adv": "ADV", "advneg": "ADV", "np": "PROPN", "v": "VERB"},
}
_UNACCENTED, _ACCENTED = re.compile("^e|[iu]"), {"e": "é", "i": "î", "u": "û"}
_PLURAL_MARK = re.compile(r"[sx](?=[ -]|$)")
_WORD = re.compile(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*")


def compound_key(compound: str) -> str:
    """What the spellings of a compound share: "salle de bains" and "salle de bain"."""
    return _PLURAL_MARK.sub("", compound)


def plain_form(spelling: str) -> str:
    return PLAIN_FORMS.get(spelling, spelling.replace("jusqu'", "jusque"))


class Contents(msgspec.Struct):
    """A lexicon's forms are in sorted pages of text, so that opening it builds no index."""

    firsts: list[str]  # the first form of each page
    pages: list[str]  # a line has a form, then each tag and its "lemma|lemma", between tabs
    locutions: list[str]
    compounds: dict[str, str]  # by `compound_key`
    ends: list[str]  # the first and the last word of each of those keys


@lru_cache(maxsize=1)
def unpack(packed: bytes) -> "Lexicon":
    """Open what `packing.pack` made."""
    content = pa.CompressedInputStream(pa.BufferReader(packed), "zstd").read()
    return Lexicon(msgspec.msgpack.decode(content, type=Contents))


class Lexicon:
    """Repairs the parser's tags and lemmas. With no entries, it only cleans them."""

    def __init__(self, contents: Contents) -> None:
        self._firsts, self._pages = contents.firsts, ["", *contents.pages]
        self.locutions, self.compounds = contents.locutions, contents.compounds
        self._ends = set(contents.ends)
        self.readings = Readings(self.word)
        self.lemmas = lru_cache(maxsize=1 << 12)(self._look_up)

    def _look_up(self, spelling: str) -> dict[str, str]:
        """The tags that a form may have, each with its lemmas, between bars."""
        page = self._pages[bisect_right(self._firsts, spelling)]
        if (start := page.find(f"\n{spelling}\t")) < 0:
            return {}
        cells = page[start + len(spelling) + 2 : page.find("\n", start + 1)].split("\t")
        return dict(zip(cells[::2], cells[1::2], strict=False))

    def lists(self, heads: np.ndarray, lasts: np.ndarray) -> np.ndarray:
        """Whether a listed compound starts with each lemma and ends with each spelling."""
        spellings, _, lemmas, *_ = (field.names for field in self.readings.fields)
        distinct, index = np.unique(heads << 32 | lasts, return_inverse=True)
        pairs = (divmod(pair, 1 << 32) for pair in distinct.tolist())
        keys = compound_key("".join(f"{lemmas[head]} {spellings[last]} \n" for head, last in pairs))
        return np.array([key in self._ends for key in keys.split(" \n")[:-1]], bool)[index]

    def word(self, columns: str, hint: str = "") -> Word:
        """Read the columns FORM to FEATS of a line. The hint is GOLD, or a likelier tag."""
        form, lemma, tag, _, features = columns.split("\t")
        standard = spelling = form.lower()
        if tag not in self.lemmas(spelling) or hint in POS or spelling.startswith("-"):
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

    def _standard(self, spelling: str) -> str:
        """The lexicon's spelling of "boite" (since 1990) or of "Etape"."""
        if self.lemmas(spelling):
            return spelling
        variants = (
            spelling[: found.start()] + _ACCENTED[found[0]] + spelling[found.end() :]
            for found in _UNACCENTED.finditer(spelling)
        )
        return next(filter(self.lemmas, variants), spelling)

    def _tag(self, spelling: str, tag: str, hint: str) -> str:
        """The parser's tag, unless the lexicon rules it out or allows the hint."""
        if tag not in POS and tag != "PROPN":
            return tag
        possible = list(self.lemmas(spelling))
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
        known = self.lemmas(spelling).get(tag)
        if known is None:
            lemma = normalize(proposed) or spelling
            if tag == "VERB" and not (len(lemma) > 3 and lemma.endswith(INFINITIVE_ENDINGS)):
                return ""
        else:
            lemma = _likeliest(known.split("|"), proposed, spelling) if "|" in known else known
            singular = spelling.removesuffix("s")
            # A perceuse is no perceur, though Lefff gives them one lemma.
            feminine = lemma != spelling and singular.endswith("e") and not lemma.endswith("e")
            if tag == "NOUN" and feminine and tag in self.lemmas(singular):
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
