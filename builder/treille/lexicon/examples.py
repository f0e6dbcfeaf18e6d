"""Which of an entry's frames its example shows. The lexicons do not say, but the words do."""

import re
from functools import cache

from treille.sources.valency import Entry, Realisation, Slot

_WORDS = {
    "à": "à|aux?|lui|leur|y|[mt][e']",
    "de": "d[eu']|des|dont|en",
    "jusqu'à": "jusqu'",
    "": "à|aux?|dans|sur|sous|vers|contre|chez|en|par|pour|devant|derrière|autour|jusqu'|y|là",
}
_CLAUSE = "qu[e']|si|s'il|comment|combien|pourquoi"
_INFINITIVE = (  # by its ending, but not after a determiner
    r"(?<!\bl[ea] )(?<!\bl')(?<!\bun )(?<!\bune )(?<!\bsa )(?<!\bson )"
    r"(?![nv]otre|autre|contre|entre|quatre|avoir)\w+(?:er|ir|[dti]re)"
)
_AFTER_BE = re.compile(  # the word that follows a form of être, and its adverb
    r"\b(?:est|sont|été|être|étai(?:t|ent)|fut|furent|ser(?:a|ont)) (?:(?:\w+ment|pas|bien) )?(\w+)"
)
_STEM = 4  # letters that a verb shares with its participle


def shown(entry: Entry) -> Realisation | None:
    """The form of the base frame with the most marks (prepositions, que) that the example has."""
    example, best, most = entry.example.lower().replace("’", "'"), None, -1
    if _is_passive(entry, example):
        return None
    for frame, marks in _candidates(entry.realisations):
        if len(marks) > most and all(mark.search(example) for mark in marks):
            best, most = frame, len(marks)
    return best


def _is_passive(entry: Entry, example: str) -> bool:
    """*La route est obstruée* and *Max s'est froissé un muscle* show no frame of a plain verb."""
    stem = entry.verb[:-2][:_STEM]
    has_object = any(slot.function == "OBJ" for frame in entry.realisations[:1] for slot in frame)
    participles = _AFTER_BE.findall(example) if has_object and not entry.pronominal else []
    return any(word.startswith(stem) for word in participles)


@cache
def _candidates(frames: tuple[Realisation, ...]) -> list[tuple[Realisation, list[re.Pattern[str]]]]:
    """The frames that keep the base's subject, object and clitics, each with its marks."""
    return [
        (frame, [mark for slot in frame for mark in _marks(slot)])
        for frame in frames
        if _core(frame) == _core(frames[0])
        and {slot.participant for slot in frame} <= {slot.participant for slot in frames[0]}
    ]


def _core(frame: Realisation) -> list[tuple[str, str]]:
    return [(s.function, s.participant) for s in frame if s.function in ("SUJ", "DUMMY", "OBJ")]


@cache
def _marks(slot: Slot) -> list[re.Pattern[str]]:
    marks = []
    if slot.function.endswith("OBJ") and (slot.prepositions or slot.category == "PP"):
        marks.append("|".join(_WORDS.get(p, re.escape(p)) for p in slot.prepositions or [""]))
    if slot.category in ("Ssub", "VPinf"):
        marks.append(_CLAUSE if slot.category == "Ssub" else _INFINITIVE)
    start = "^" if slot.function == "SUJ" else r"(?<=\W)"
    return [re.compile(rf"{start}(?:{mark})(?:\b|(?<='))") for mark in marks]
