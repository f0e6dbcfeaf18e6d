"""How French words are spelt in the graph, and how typed words are matched to them."""

from __future__ import annotations

import re
import unicodedata
from itertools import filterfalse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_SPELLING = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "_": " ", "‑": "-", "‐": "-"})
_MISSPELT = re.compile(f"[{''.join(map(chr, _SPELLING))}]")
_CLITIC = re.compile(r"^(?:se |s' ?)(?=\S)", re.IGNORECASE)
# Before u and il French always writes the ligature; in coexister or moelle it never does.
_OE = re.compile(r"oe(?=u|il)")
# Se loses its e before a vowel or a mute h. These are the verbs' stems whose h is mute.
_ELIDES = re.compile(
    "[aeiouy]|h(?:abi|alluc|amec|armon|eberg|ebet|ebra|el[il]|erb|erit|ero|esit|ibern|iver|omo|onor"
    "|orr|ospit|uil|umani|umect|umi|y)"
)


def normalize(text: str) -> str:
    """Spell a lemma as the graph does: NFC, straight apostrophe, single spaces, œu and œil."""
    lemma = unicodedata.normalize("NFC", text)
    if _MISSPELT.search(lemma):  # far quicker than translating every text
        lemma = lemma.translate(_SPELLING)
    lemma = " ".join(lemma.split())
    return _OE.sub("œ", lemma) if "oe" in lemma else lemma


def split_pronominal(verb: str) -> tuple[str, bool]:
    """Take *se* off a verb: "s'évanouir" gives ("évanouir", True)."""
    lemma, clitics = _CLITIC.subn("", normalize(verb))
    return lemma, bool(clitics)


def with_clitic(verb: str) -> str:
    """A verb's pronominal form: s'évanouir, s'habiller, se hâter."""
    return f"s'{verb}" if _ELIDES.match(fold(verb)) else f"se {verb}"


def fold(text: str) -> str:
    """A search key that ignores case, accents and ligatures."""
    if text.isascii():
        return " ".join(text.lower().replace("_", " ").split())
    plain = normalize(text).casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFD", plain)))


def foreign_key(words: pd.Series) -> pd.Series:
    """Words of another language, as two sources can be matched on: no case, no stress marks."""
    keys = words.str.lower().str.replace("\u0301", "").str.replace("ё", "е")
    return keys.str.replace("_", " ").str.replace("’", "'").str.strip()
