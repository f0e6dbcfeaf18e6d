"""The key of a link, from ids or from what a person would type."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from treille.core.ids import PREFIXES, WORD_LABELS, node_id, split_id
from treille.core.spelling import fold, normalize, split_pronominal
from treille.errors import TreilleError
from treille.graph.links import Key
from treille.graph.schema import EDGES, LINKS, SENSE_LINKS

LONGEST_NAME = 300
TYPES = {
    "class": "MEMBER_OF",
    "construction": "LICENSES",
    "nominalization": "NOMINALIZED_AS",
    "sense": "HAS_SENSE",
    "artifact": "IN_ARTIFACT_CLASS",
}
_SYNSET = re.compile(r"(?:eng-30-)?(\d{8})-([nvarsb])", re.IGNORECASE)
_LAST_CLITIC = re.compile(r"(.+?)(?:,? (?:se|s')| ?\((?:se|s')\))", re.IGNORECASE)  # réveiller se
_FIRST_LETTERS = re.compile("^[a-z0-9]{0,20}")
_POS = {"s": "a", "b": "r"}  # satellites, and WOLF's letter for adverbs


@lru_cache
def link_type(name: str) -> str:
    """An edge type, from its own name or its short one, in any case."""
    found = TYPES.get(fold(name), name.strip().upper())
    if found in EDGES:  # a decision on a doubted sense is one on the sense
        found = EDGES[found].doubts or found
    if found not in LINKS:
        known = ", ".join(f"{short} ({full})" for short, full in TYPES.items())
        raise TreilleError(f"{name[:40]!r} is not a type of link. Write one of: {known}.")
    return found


def link_key(type: str, word: str, target: str, pronominal: bool = False) -> Key:
    """A key from ids or plain names: `link_key("class", "se casser", "break-45.1")`."""
    kind = LINKS[link_type(type)]
    to_id = _id(target, kind.ends[0])
    usual = WORD_LABELS[to_id[-1]] if kind.name == "HAS_SENSE" else kind.starts[0]
    from_id = _id(word, usual, kind.starts)
    label, lemma = split_id(from_id)
    if label == "Verb":
        last = _LAST_CLITIC.fullmatch(lemma)
        lemma, clitic = (last[1], True) if last else split_pronominal(lemma)
        pronominal = pronominal or clitic
    elif pronominal:
        raise TreilleError(f"Only a verb can be pronominal, and {from_id} is not one.")
    return Key(kind.name, node_id(label, lemma), to_id, pronominal)


def sense_name(text: str, key: Key) -> str:
    """The anchor of a sense, as a log holds it. A sheet may give its rank or its label instead."""
    if text and (key.type not in SENSE_LINKS or split_id(key.from_id)[0] != "Verb"):
        raise TreilleError(f"Only a verb has senses, and {key.from_id} is not one.")
    if len(text) > LONGEST_NAME or not text.isprintable():
        raise TreilleError(f"{text[:80]!r} cannot name a sense. Write its id.")
    return text


def words_of(key: Key) -> Iterator[str]:
    return (end for end in (key.from_id, key.to_id) if split_id(end)[0] in WORD_LABELS.values())


@lru_cache(1 << 17)
def word_key(word: str) -> str:
    """A word's id with no case, accent or ligature."""
    label, lemma = split_id(word)
    return node_id(label, fold(lemma))


def spelling_pattern(key: str) -> str:
    """A regular expression, on text or on UTF-8, for the start of the ids with this `word_key`.

    It is a first sieve: it spells out a few letters, then lets anything follow one beyond ASCII.
    """
    label, lemma = split_id(key)
    pattern = ""
    for letter in reversed(_FIRST_LETTERS.findall(lemma)[0]):
        pattern = rf"(?:[{letter}{letter.upper()}]{pattern}|[^\x00-\x7f])"
    return PREFIXES[label] + pattern


@lru_cache(1 << 17)
def _id(text: str, label: str, allowed: tuple[str, ...] = ()) -> str:
    """The id of a node, which has this label unless the text gives another that is allowed."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    prefix, colon, rest = name.partition(":")
    if colon and prefix.lower() + colon in PREFIXES.values():
        stated, name = split_id(f"{prefix.lower()}:{rest.strip()}")
        if stated not in (label, *allowed):
            raise TreilleError(f"{text[:80]!r} is a {stated}, and this link needs a {label} there.")
        label = stated
    if label in WORD_LABELS.values():
        name = normalize(name)
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise TreilleError(
            f"{text[:80]!r} cannot name a {label}. Write 1 to {LONGEST_NAME} printable characters."
        )
    return _synset(name) if label == "Synset" else node_id(label, name)


def _synset(name: str) -> str:
    if not (found := _SYNSET.fullmatch(name)):
        raise TreilleError(f"{name[:80]!r} is not a synset. Write its id, such as 02199590-v.")
    pos = found[2].lower()
    return f"{found[1]}-{_POS.get(pos, pos)}"
