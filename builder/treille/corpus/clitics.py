"""Sentences that open with a verb and its clitics, which a parser trained on the press misreads.

"Donne-t-il la clé ?" is parsed as "Il donne la clé ?", and "Rends-la-moi." as "Tu rends.". The
stand-in subject then gives way to the clitics as written.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from treille.corpus.words import Word

_SUBJECTS = ("je", "tu", "il", "elle", "on", "ils", "elles")
_DIRECT = ("le", "la", "les")
_LEMMAS = {"la": "le", "les": "le", "elle": "lui", "elles": "lui", "ils": "il"}
_CLITIC = rf"-(?:t-)?(?:{'|'.join((*_SUBJECTS, *_DIRECT))}|nous|vous|moi|toi|lui|leur|y|en)\b"
_OPENING = re.compile(
    r"(?:^|(?<=[.!?…:«—–-] )|(?<=[«\"“]))(?!Rendez-vous|Chez-)"
    rf"([A-ZÀ-Ý][a-zà-ÿœ]*)((?:{_CLITIC})+)(?![-'])(?=[^.!?]*(\?)?)"
)


class Opening(NamedTuple):
    verb: str  # as written
    clitics: list[str]  # "-t-il"
    inverted: bool  # the first is the subject


def straightened(passage: str) -> tuple[str, dict[int, Opening]]:
    """The text to parse, and what stood at the offset of each stand-in subject."""
    text, openings, end = "", {}, 0
    for found in _OPENING.finditer(passage):
        verb, clitics = found[1], re.findall(_CLITIC, found[2])
        first = clitics[0].rpartition("-")[2]
        inverted = first in _SUBJECTS or (first in ("nous", "vous") and bool(found[3]))
        subject = (
            "Vous" if verb.endswith(("ez", "tes")) else "Nous" if verb.endswith("ons") else "Tu"
        )
        text += passage[end : found.start()]
        openings[len(text)] = Opening(verb, clitics, inverted)
        text, end = f"{text}{first.title() if inverted else subject} {verb.lower()}", found.end()
    return text + passage[end:], openings


def restored(words: list[Word], openings: dict[int, Opening]) -> list[Word]:
    """The words of a sentence as written. A word goes by its offset, a clitic by its stand-in's."""
    for place in reversed(range(len(words) - 1)):
        stand_in, verb = words[place : place + 2]
        if opening := openings.get(int(stand_in.key)):
            words[place : place + 2] = _opened(stand_in, verb, opening)
            if stand_in.head == stand_in.key:  # the parser failed even so
                words[place].head, words[place].relation = verb.key, "root"
            for word in words:
                word.head = verb.key if word.head == stand_in.key else word.head
    return words


def _opened(stand_in: Word, verb: Word, opening: Opening) -> list[Word]:
    forms = [clitic.rpartition("-")[2] for clitic in opening.clitics]
    helps = verb.relation.startswith(("aux", "cop"))
    head, tag = (verb.head, verb.tag) if helps else (verb.key, "VERB")
    words = [replace(verb, form=opening.verb, tag=tag, spaced=False)]
    for number, (clitic, form) in enumerate(zip(opening.clitics, forms, strict=True), 1):
        personal = form in ("moi", "toi", "nous", "vous")
        if opening.inverted and number == 1:
            relation = stand_in.relation if "subj" in stand_in.relation else "nsubj"
        elif personal and form == {"Tu": "toi"}.get(stand_in.form, stand_in.form.lower()):
            relation = "expl:pv"
        else:
            relation = "obj" if form in _DIRECT or (personal and len(forms) == 1) else "iobj"
        key, lemma = stand_in.key + number / (len(forms) + 1), _LEMMAS.get(form, form)
        words.append(Word(key, clitic, lemma, "PRON", "", head, relation, False))
    words[-1].spaced = verb.spaced
    return words
