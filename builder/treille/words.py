"""How French words are spelt in the graph, and how typed words are matched to them."""

import re
import unicodedata

_SPELLING = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "_": " ", "‑": "-", "‐": "-"})
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_CLITIC = re.compile(r"^(?:se |s' ?)(?=\S)", re.IGNORECASE)
# Before u and il French always writes the ligature; in coexister or moelle it never does.
_OE = re.compile(r"oe(?=u|il)")


def normalize(text: str) -> str:
    """Spell a lemma as the graph does: NFC, straight apostrophe, single spaces, œu and œil."""
    lemma = " ".join(unicodedata.normalize("NFC", text).translate(_SPELLING).split())
    return _OE.sub("œ", lemma) if "oe" in lemma else lemma


def split_pronominal(verb: str) -> tuple[str, bool]:
    """Take *se* off a verb: "s'évanouir" gives ("évanouir", True)."""
    lemma, clitics = _CLITIC.subn("", normalize(verb))
    return lemma, bool(clitics)


def fold(text: str) -> str:
    """A search key that ignores case, accents and ligatures."""
    letters = unicodedata.normalize("NFD", normalize(text).casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
