"""Dicovalence 2.0: one record of `KEY$ value` lines for each use of a verb."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from treille.core.data import packaged_toml
from treille.core.files import find, read_text
from treille.core.spelling import normalize, split_pronominal
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.valency import (
    EN,
    IMPERSONAL,
    REFLEXIVE,
    Choices,
    Entry,
    Realisation,
    Slot,
    complement,
    expand,
    glosses,
    numbered,
)

SOURCE = "dicovalence"
MOST_ARGUMENTS = 8  # each multiplies the entry's frames
MAPPING = packaged_toml(Path(__file__).parent / "data" / "dicovalence.toml")
_PSEUDO = {
    "pseudo_se": REFLEXIVE,
    "pseudo_en": EN,
    "pseudo_il": IMPERSONAL,
    "pseudo_ça": IMPERSONAL,
}
_COMMA = re.compile(r",(?![^\[<]*[\]>])")  # outside [hum,nhum] and <à,avec>
_ARGUMENT = re.compile(r"(\?)?(\w+)(?:<(.*)>)?(?::([\w|]+))?(?::\[(.*)\])?")
# These are not uses of the verb in the active voice, so their arguments make no frame.
_FRAMELESS = {
    "être_PPE": "resultative entries (être abaissé), kept with no frame",
    "auxiliary": "auxiliaries and set phrases, kept with no frame",
    "dispositive": "auxiliaries and set phrases, kept with no frame",
    "intro": "auxiliaries and set phrases, kept with no frame",
    "adjunct_verb:p": "auxiliaries and set phrases, kept with no frame",
}


class Record(NamedTuple):
    line: int
    fields: dict[str, list[str]]

    def first(self, key: str) -> str:
        return self.fields.get(key, [""])[0]


def read_entries(path: Path, tally: Tally) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for file in find(path, "dicovalence*utf8*.txt", "[dD]icovalence*.txt"):
        for record in _records(file):
            try:
                entry = _entry(record, tally)
                if entries.setdefault(entry.key, entry) is not entry:
                    raise ValueError(f"NUM$ {entry.key} is used twice")
            except ValueError as error:
                raise InputError(file, f"{error}. Mend this entry.", record.line) from error
    if not entries:
        raise InputError(path, "no entry starts with VAL$. Give Dicovalence's text file.")
    return list(entries.values())


def _records(file: Path) -> Iterator[Record]:
    record = None
    for number, line in enumerate(read_text(file).split("\n"), 1):
        key, dollar, value = line.strip().partition("$")
        key = key.upper()
        if key == "VAL":
            if record:
                yield record
            record = Record(number, {})
        if record and dollar and not key.startswith("#"):
            record.fields.setdefault(key, []).append(value.strip())
    if record:
        yield record


def _entry(record: Record, tally: Tally) -> Entry:
    verb = normalize(record.first("VERB").rpartition("/")[2])
    key, head = record.first("NUM"), record.first("VAL").partition(":")[0]
    if not verb or not key or "FRAME" not in record.fields:
        raise ValueError("an entry needs VERB$, NUM$ and FRAME$")
    kinds = tuple(record.first("VTYPE").split())
    pronominal = split_pronominal(head)[1] or "pseudo_se" in kinds
    realisations: tuple[Realisation, ...] = ()
    if reason := next((_FRAMELESS[kind] for kind in kinds if kind in _FRAMELESS), None):
        tally.set_aside(SOURCE, reason, examples=[head])
    else:
        goal = verb not in MAPPING["infinitives"]["never_goal"]
        realisations = _realisations(
            record.first("FRAME"), kinds, pronominal, record.first("PL_PR"), goal
        )
    links = (re.match(r"(\d+)-(\d+)", link) for link in _links(record))
    return Entry(
        SOURCE,
        key,
        verb,
        pronominal,
        realisations,
        example=record.first("EG"),
        translations=glosses(", ".join(record.fields.get("TR_EN", []))),
        properties=_properties(record),
        related=tuple(n for link in links if link for n in link.groups() if n != key),
    )


def _links(record: Record) -> list[str]:
    return record.fields.get("LC", []) + record.fields.get("LCCOMP", [])


def _properties(record: Record) -> tuple[str, ...]:
    """The passives that are not marked as doubtful, the auxiliary, and a reciprocal variant."""
    passives = re.findall(
        r"(?<![?(])\b(?:passif être|se passif|se faire passif)", record.first("RP")
    )
    reciprocal = ["LCCOMP"] if "LCCOMP" in record.fields else []
    return (*passives, *reciprocal, *(["Aux =: être"] if "être" in record.first("AUX") else []))


@cache
def _realisations(
    frame: str, kinds: tuple[str, ...], pronominal: bool, places: str, goal: bool
) -> tuple[Realisation, ...]:
    parts = list(filter(None, map(str.strip, _COMMA.split(frame))))
    if len(parts) > MOST_ARGUMENTS:
        raise ValueError(f"FRAME$ has more than {MOST_ARGUMENTS} arguments")
    arguments = [_argument(part, places) for part in parts if part != "pseudo_se"]
    if "pseudo_se_opt" in kinds:
        arguments.append([REFLEXIVE, None])
    elif pronominal or "pseudo_se" in parts:
        arguments.append([REFLEXIVE])
    functions = {slot.function for choices in arguments for slot in choices if slot}
    if "SUJ" not in functions:
        arguments.append([Slot("SUJ", "NP", "subj")])
    return tuple(dict.fromkeys(expand(numbered(arguments + _implied(kinds, functions, goal)))))


def _implied(kinds: tuple[str, ...], functions: set[str], goal: bool) -> list[Choices]:
    """The attribute of a copula, or the infinitive of a semi-auxiliary: FRAME gives neither."""
    kind = kinds[0] if kinds else ""
    if kind != "copula" and not kind.startswith("adjunct_verb"):
        return []
    marks = [k.partition(":")[2] for k in kinds if k.startswith("adjunct_prep:")]
    infinitives = MAPPING["infinitives"]
    if kind == "copula":
        implied = [Slot("ATB", "XP", "attr")]
    elif not marks and goal and kind in infinitives["goal"]:
        implied = [Slot("POBJ", "VPinf", "inf", (), ("destination",))]
    else:
        implied = complement("inf", [mark.strip("()") for mark in marks], ["VPinf"], [])
    # "Augmenting" verbs add a participant: je te croyais parti, j'amène les enfants danser.
    if "augmenting" in kinds and not functions & {"OBJ", "AOBJ"}:
        return [implied, [Slot("OBJ", "NP", "obj")]]
    return [implied]


@cache
def _argument(text: str, places: str) -> Choices:
    if text in _PSEUDO:
        return [_PSEUDO[text]]
    match = _ARGUMENT.fullmatch(text)
    if not match:
        raise ValueError(f"FRAME$ has the malformed argument '{text}'")
    optional, name, marks, forms, features = match.groups("")
    try:
        categories = [MAPPING["categories"][form] for form in (forms or "n").split("|")]
    except KeyError as error:
        raise ValueError(f"FRAME$ has the unknown category {error}") from error
    restrictions = [
        r for f in features.split(",") for r in MAPPING["restrictions"].get(f.strip(), [])
    ]
    prepositions = _prepositions(marks or (places if name == "loc" else ""))
    slots = _slots(name, prepositions, list(dict.fromkeys(categories)), restrictions)
    return [*slots, None] if optional or not slots else slots


def _slots(
    name: str, prepositions: list[str], categories: list[str], restrictions: list[str]
) -> list[Slot]:
    if name == "subj":
        return [Slot("SUJ", category, name, (), tuple(restrictions)) for category in categories]
    if name in ("attr_subj", "attr_obj") or (name == "px" and not prepositions):
        return [Slot("ATB", "XP", "attr", tuple(prepositions))]
    if name not in MAPPING["complements"]:
        raise ValueError(f"FRAME$ has the unknown function '{name}'")
    kind = MAPPING["complements"][name]
    if not prepositions and kind.get("adverbial"):
        return []
    if "restriction" in kind:
        restrictions = [*restrictions, kind["restriction"]]
    return complement(name, prepositions or [kind.get("preposition", "")], categories, restrictions)


def _prepositions(marks: str) -> list[str]:
    """Read "sur, dans, ..." or "contre/face à"."""
    marks = marks.replace("(jusqu')à", "à,jusqu'à").replace("jusque", "jusqu'à")
    return [mark for mark in (part.strip(" .") for part in re.split("[,/]", marks)) if mark]
