"""Alternations: two constructions of a class that the same verbs license, named by what changes."""

from collections.abc import Collection
from functools import cache
from itertools import permutations
from typing import NamedTuple

import pandas as pd

from treille.core.frames import REFLEXIVE, arguments_of, roles_of

EXAMPLES = 5
PLACES = ("Location", "Destination", "Initial_Location", "Source")
PERSONS = ("Recipient", "Beneficiary")
_CLAUSES = {"Ssub": "clause", "VPinf": "infinitive"}
_OBLIQUE = ("AOBJ", "DEOBJ", "POBJ")


class Form(NamedTuple):
    functions: dict[str, str]  # by role
    categories: dict[str, str]
    pronominal: bool
    subject: str  # its role; "" if the frame is impersonal
    object: str


def alternations(licences: pd.DataFrame, symmetric: Collection[str]) -> pd.DataFrame:
    """Each edge leads from the plainer construction (Luc casse le vase) to the derived one.

    `symmetric` holds the verbs whose two like arguments a lexicon lets one plural replace.
    """
    ranked = licences.sort_values(["score", "verb"], ascending=[False, True], kind="stable")
    licensed: dict[tuple[str, str], list[tuple[str, tuple[str, str], float]]] = {}
    columns = ["verb", "vn_class", "to_id", "pattern", "linking", "score"]
    for verb, name, identifier, pattern, linking, score in ranked[columns].to_numpy():
        licensed.setdefault((verb, name), []).append((identifier, (pattern, linking), score))
    verbs: dict[tuple[str, str, str], list[tuple[float, str]]] = {}
    for (verb, _), constructions in licensed.items():
        for (start, plain, first), (end, derived, second) in permutations(constructions, 2):
            if kind := kind_of(plain, derived, verb in symmetric):
                verbs.setdefault((start, end, kind), []).append((-min(first, second), verb))
    rows = [
        (*edge, len(found), [verb for _, verb in sorted(found)[:EXAMPLES]])
        for edge, found in sorted(verbs.items())
    ]
    table = pd.DataFrame(rows, columns=["from_id", "to_id", "kind", "support", "examples"])
    return table.astype({"from_id": "str", "to_id": "str", "kind": "str", "support": int})


@cache
def _form(pattern: str, linking: str) -> Form:
    pairs = [
        (r, a) for r, a in zip(roles_of(pattern, linking), arguments_of(pattern), strict=True) if r
    ]
    roles = {argument.function: role for role, argument in reversed(pairs)}
    return Form(
        {role: argument.function for role, argument in pairs},
        {role: argument.category for role, argument in pairs},
        REFLEXIVE in pattern,
        roles.get("SUJ", ""),
        roles.get("OBJ", ""),
    )


@cache
def kind_of(plain: tuple[str, str], derived: tuple[str, str], symmetric: bool) -> str:
    """The alternation between two (pattern, linking) pairs; "" unless one step leads there."""
    a, b = _form(*plain), _form(*derived)
    if b.functions.keys() - a.functions.keys() or a.pronominal > b.pronominal:
        return _instrument_subject(a, b)
    lost = [role for role in a.functions if role not in b.functions]
    moved = {role for role in b.functions if a.functions[role] != b.functions[role]}
    recast = [r for r in b.functions if r not in moved and a.categories[r] != b.categories[r]]
    if recast:
        alone = len(recast) == 1 and not lost and not moved and a.pronominal == b.pronominal
        nominal = a.categories[recast[0]] in ("NP", "PP")
        return _CLAUSES.get(b.categories[recast[0]], "") if alone and nominal else ""
    if not b.subject and moved == {a.subject} and a.pronominal == b.pronominal and not lost:
        return "impersonal"
    if any(form.categories[role] in _CLAUSES for role in moved for form in (a, b)):
        return ""  # the other changes of function are named on their nominal form
    if a.subject != b.subject:
        return _new_subject(a, b, lost, moved)
    if a.pronominal != b.pronominal:
        if moved or lost != [a.object]:
            return ""
        return "symmetric" if a.object.startswith("Co-") else "reflexive"
    if moved:
        return "" if lost else _new_object(a, b, moved)
    if len(lost) != 1:
        return ""
    if symmetric and lost[0].startswith("Co-"):  # mêler le sel au sucre, mêler les ingrédients
        return "symmetric"
    return "object drop" if lost[0] == a.object else "complement drop"


def _instrument_subject(a: Form, b: Form) -> str:
    """Le marteau casse le vase, beside Luc casse le vase: the plain frame leaves the tool out."""
    same = {**a.functions, a.subject: ""} | {b.subject: "SUJ"} == {**b.functions, a.subject: ""}
    nominal = not _CLAUSES.keys() & {*a.categories.values(), *b.categories.values()}
    plain = a.subject == "Agent" and a.pronominal == b.pronominal and nominal
    return "instrument subject" if plain and same and b.subject == "Instrument" else ""


def _new_subject(a: Form, b: Form, lost: list[str], moved: set[str]) -> str:
    promoted = b.subject == a.object and not a.pronominal and a.subject != "Instrument"
    # With se, the cause may stay: cela étonne Luc, Luc s'étonne de cela.
    if promoted and {*lost, *moved} == {a.subject, a.object} and (lost or b.pronominal):
        return "pronominal causative" if b.pronominal else "causative"
    if a.pronominal != b.pronominal or a.functions.get(b.subject) not in _OBLIQUE:
        return ""
    if lost == [a.subject] and moved == {b.subject} and b.object:
        return "instrument subject" if b.subject == "Instrument" else "oblique subject"
    swapped = not lost and moved == {a.subject, b.subject}
    return "locative subject" if swapped and b.subject in PLACES and not b.object else ""


def _new_object(a: Form, b: Form, moved: set[str]) -> str:
    if a.object and b.object and moved == {a.object, b.object}:
        if b.object in PLACES and a.object not in PLACES:
            return "locative"  # charger le foin sur le camion, charger le camion de foin
        return "dative" if b.object in PERSONS and a.object not in PERSONS else ""
    return "preposition drop" if not a.object and moved == {b.object} else ""
