"""The frame in which each verb occurs, in the notation of the lexicons.

Causatives, middles, bare participles, direct speech and clauses with an unqualified `obl` are left
out.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from treille.core.frames import pattern_of
from treille.corpus.clauses import Clauses
from treille.corpus.grammar import DE_INFINITIVE_VERBS, LOCATIVE_VERBS, PLACES, SLOTS

_FUNCTIONS = {"subj": "SUJ", "obj": "OBJ", "ccomp": "OBJ", "atb": "ATB", "à": "AOBJ", "de": "DEOBJ"}


class Filler(NamedTuple):
    """A complement of a verb in a sentence."""

    function: str
    category: str
    preposition: str = ""
    token: int | None = None  # None if it is understood, like the agent of "le pont est détruit"
    adjunct: bool = False  # as far as the labels tell


@dataclass
class Use:
    """One occurrence of a verb."""

    token: int
    lemma: str
    pronominal: bool
    fillers: list[Filler] = field(default_factory=list)

    @property
    def arguments(self) -> list[Filler]:
        """The first filler of each function that is no adjunct."""
        found: dict[str, Filler] = {}
        for filler in self.fillers:
            if not filler.adjunct:
                found.setdefault(filler.function, filler)
        return list(found.values())

    @property
    def pattern(self) -> str:
        return pattern_of((filler.function, filler.category) for filler in self.arguments)


def uses(clauses: Clauses, wanted: np.ndarray) -> Iterator[Use]:
    """The wanted verbs, each with its complements in the active voice."""
    tokens = clauses.tokens
    verbs = wanted & clauses.verb & ~clauses.locutions.inside & ~tokens.lemma.among("")
    stated: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for head, slot, dependent in zip(*(c.tolist() for c in clauses.complements), strict=True):
        stated[head].append((SLOTS[slot], dependent))
    dummy_en = tokens.has(tokens.relation.among("expl") & tokens.plain.among("en"))
    for verb in np.flatnonzero(verbs).tolist():
        slots = stated[verb]
        filled, passive = dict(slots), bool(clauses.passive[verb])
        use = Use(verb, tokens.lemma.at(verb), bool(clauses.pronominal[verb]))
        has_object = use.pronominal or passive or "obj" in filled
        use.fillers += [_filler(clauses, use, slot, token, has_object) for slot, token in slots]
        # Parsers often hang the place on the object: "poser le livre sur la table".
        use.fillers += [
            _filler(clauses, use, slot, token, has_object)._replace(adjunct=True)
            for slot, token in stated.get(filled.get("obj", -1), ())
            if slot in PLACES and token > verb and clauses.determined[token]
        ]
        if "subj" not in filled:
            use.fillers.append(Filler("SUJ", "IL" if _is_impersonal(clauses, verb) else "NP"))
        if passive and filled.keys().isdisjoint(("obj", "ccomp")):
            use.fillers.append(Filler("OBJ", "NP"))
        if use.pronominal or dummy_en[verb]:
            use.fillers.append(Filler("DUMMY", "REFL" if use.pronominal else "EN"))
        yield use


def shows_frame(clauses: Clauses) -> np.ndarray:
    """The verbs whose frame a treebank shows whole and without doubt."""
    tokens = clauses.tokens
    undecided = tokens.has(tokens.label.among("obl"))  # argument or adjunct: the label does not say
    adjectival = tokens.inflection.among("participle") & ~clauses.auxiliary
    gapped = clauses.infinitive & tokens.plain.among("à")[clauses.marker]  # "facile à lire"
    gapped &= ~clauses.verb[tokens.head]
    aside = tokens.relation.among("reparandum", "parataxis")  # a false start; "dit-il"
    quoting = tokens.has(tokens.relation.among("ccomp") & (clauses.marker == tokens.nobody))
    light = tokens.has(tokens.label.among("obj:lvc"))  # "avoir besoin de" is not a frame of avoir
    recast = clauses.causative | clauses.middle | (clauses.impersonal & clauses.passive)
    return ~(undecided | adjectival | gapped | aside | quoting | light | recast)


def _is_impersonal(clauses: Clauses, verb: int) -> bool:
    return bool(clauses.impersonal[verb] and not clauses.passive[verb])


def _filler(clauses: Clauses, use: Use, slot: str, token: int, has_object: bool) -> Filler:
    tokens = clauses.tokens
    if slot == "xcomp":
        marker = tokens.plain.at(clauses.marker[token])
        if marker == "de" and not has_object and use.lemma not in DE_INFINITIVE_VERBS:
            return Filler("OBJ", "VPinf", marker, token)  # "refuser de partir": le refuser
        return Filler(_FUNCTIONS.get(marker, "POBJ") if marker else "OBJ", "VPinf", marker, token)
    if slot == "atb":
        return Filler("ATB", "XP", "", token)
    if slot in ("subj", "obj", "ccomp"):
        clause = slot == "ccomp" or tokens.relation.at(token) == "csubj"
        category = "NP" if not clause else "VPinf" if clauses.nonfinite[token] else "Ssub"
        return Filler(_FUNCTIONS[slot], category, "", token)
    place = slot == "à" and use.lemma in LOCATIVE_VERBS and tokens.plain.at(token) != "lui"
    label = tokens.label.at(clauses.locutions.label_of[token])
    adjunct = label not in ("obl:arg", "iobj", "obj")
    function = "POBJ" if place else _FUNCTIONS.get(slot, "POBJ")
    return Filler(function, "PP", "" if slot == "où" else slot, token, adjunct)
