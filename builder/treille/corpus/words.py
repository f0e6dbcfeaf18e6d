"""The words of a sentence that spaCy has parsed, and their CoNLL-U."""

from dataclasses import dataclass
from typing import Any


@dataclass
class Word:
    key: float  # tells it from the others of its text
    form: str
    lemma: str
    tag: str
    features: str
    head: float  # a key: its own, if it is the root
    relation: str
    spaced: bool


def word_of(token: Any, form: str, verbs: frozenset[str] = frozenset()) -> Word:
    """spaCy's French rules lack the one from -e to -er, and leave *monte* as it is."""
    lemma = token.lemma_
    if token.pos_ == "VERB" and lemma not in verbs and f"{lemma}r" in verbs:
        lemma += "r"
    spaced = bool(token.whitespace_) or token.i + 1 == len(token.doc)
    return Word(
        token.idx, form, lemma, token.pos_, str(token.morph), token.head.idx, token.dep_, spaced
    )


def sentence_of(words: list[Word]) -> str:
    numbers = {word.key: number for number, word in enumerate(words, 1)}
    text = "".join(word.form + " " * word.spaced for word in words).rstrip()
    lines = [f"# text = {text}"]
    for number, word in enumerate(words, 1):
        root = word.head == word.key
        columns = (
            *(str(number), word.form, word.lemma, word.tag, "", word.features),
            *(str(0 if root else numbers[word.head]), "root" if root else word.relation),
            *("", "" if word.spaced else "SpaceAfter=No"),
        )
        lines.append("\t".join(column or "_" for column in columns))
    return "\n".join(lines) + "\n\n"
