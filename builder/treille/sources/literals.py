"""The words in the literals of a wordnet, which often carry the markup of a wiki."""

import html
import re
from urllib.parse import unquote

from treille.core.spelling import normalize

LONGEST = 200  # characters; a longer literal is a text, not a word
GAPS = ("GAP!", "PSEUDOGAP!")  # stand for a word that the language lacks
# Windows-1252 read as Latin-1 left control characters for œ and ’; soft hyphens are invisible.
_MISREAD = str.maketrans({"\x9c": "œ", "\x8c": "Œ", "\x92": "'", "´": "'", "\xad": None})
_TAG = re.compile(r"<!--.*?-->|</?su[bp]>|''.*?''|\[\[|\]\]")
_GLOSS = re.compile(r"\([^()]*\)")
_QUOTED = re.compile(r'[«"“] ?([^«»"“”]*?) ?[»"”]')
_LANGUAGE = re.compile(r"^fr: ?")
_VARIANTS = re.compile(r"\|| ; | / ")
# A section of a page is another topic than the page; the rest are links and scraps of markup.
_MARKUP = re.compile(
    r"[#=<>{}\[\]()|«»\\\x00-\x1f\x7f-\x9f\ufffd-\uffff]|&#?\w+;|%[0-9A-Fa-f]{2}|://|''|:$"
    r"|^(?i:portail|wiktionnaire|catégorie|modèle|fr):"
)


def words_in(literal: str) -> list[str]:
    """The French words of a literal: both of `veuf|veuve`, none of `Moteur#Moteur_thermique`."""
    if literal.isalpha():
        return [normalize(literal)]
    if len(literal) > LONGEST:
        return []
    text = literal.translate(_MISREAD)
    if "&" in text or "%" in text:
        text = unquote(
            re.sub(r"&#?\w+;", lambda e: html.unescape(e[0]), text.replace("&amp;", "&"))
        )
    text = _QUOTED.sub(r"\1", _GLOSS.sub("", _TAG.sub("", normalize(text))))
    variants = [normalize(variant) for variant in _VARIANTS.split(text)]
    if len(variants) > 1:
        # The fields of a template: a language code, a gender, or the French name after a Latin one.
        variants = [v for v in variants if v not in ("fr", "m", "f")]
        variants = [v for v in variants if _LANGUAGE.match(v)] or variants
    words = (_LANGUAGE.sub("", variant) for variant in variants)
    return list(dict.fromkeys(word for word in words if _is_word(word)))


def _is_word(text: str) -> bool:
    return any(letter.isalnum() for letter in text) and not _MARKUP.search(text)
