"""The key of a link, from ids or from what a person would type."""

import re
import unicodedata

from treille.core.ids import PREFIXES, WORD_LABELS, node_id, split_id
from treille.core.spelling import fold, normalize, split_pronominal
from treille.errors import TreilleError
from treille.graph.links import Key
from treille.graph.schema import EDGES, LINKS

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
_POS = {"s": "a", "b": "r"}  # satellites, and WOLF's letter for adverbs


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
