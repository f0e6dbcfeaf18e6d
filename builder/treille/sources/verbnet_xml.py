"""The XML that VerbNet and Verbenet share: nested classes with members, roles and frames."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from treille.core.files import find, read_xml
from treille.core.ids import node_id
from treille.core.predicates import Predicate, read_predicates
from treille.core.tally import Tally
from treille.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

TEXT, TEXTS = pa.string(), pa.list_(pa.string())
CLASSES = pa.schema(
    {"id": TEXT, "name": TEXT, "roles": TEXTS, "english": TEXTS, "semantics": TEXTS}
)
FRAMES = pa.schema(
    dict.fromkeys(("vn_class", "subclass", "declared_in", "description", "example"), TEXT)
    | {"pronominal": pa.bool_()}
    | dict.fromkeys(("categories", "roles", "prepositions", "restrictions", "selections"), TEXTS)
    | {"semantics": TEXTS}
)
_ROLE = re.compile(r"[A-Za-z][\w-]*")
# Verbenet's markup leaves these two roles out; its one-line description has them.
_DESCRIBED_ROLE = {"LUI": re.compile(r"LUI<\+(\w+)>"), "ADJ": re.compile(r"(\w+)<\+Adj>")}


@dataclass(frozen=True)
class VerbClass:
    """A class or subclass, with the roles and frames that it inherits as well as its own."""

    top: str = ""
    name: str = ""
    members: list[Element] = field(default_factory=list)
    roles: Mapping[str, str] = field(default_factory=dict)  # each with its selectional restrictions
    frames: list[tuple[str, Element]] = field(default_factory=list)  # with the class declaring it


def read_classes(
    source: str, path: Path, tally: Tally, renamed: Mapping[str, str] | None = None
) -> list[VerbClass]:
    """Every class and subclass of a file or folder, each before its subclasses."""
    trees: dict[str, list[VerbClass]] = {}
    for file in find(path, "*.xml"):
        root = read_xml(file)
        if root.tag != "VNCLASS":
            tally.set_aside(source, "XML files that hold no VNCLASS", examples=[file.name])
            continue
        old = _name(file, root)
        new = (renamed or {}).get(old, old)
        if new in trees:
            raise InputError(file, f"another file already defines {new}. Keep one of the two.")
        trees[new] = list(_descend(file, root, VerbClass(top=new), old))
    if not trees:
        raise InputError(path, f"no VNCLASS is defined here. Check --source {source}=PATH.")
    tally.count(source, "classes", len(trees))
    return [verb_class for name in sorted(trees) for verb_class in trees[name]]


def _name(file: Path, element: Element) -> str:
    if name := element.get("ID", "").strip():
        return name
    raise InputError(file, f"this {element.tag} has no ID. Give it one.", element.sourceline)


def _descend(file: Path, element: Element, parent: VerbClass, old: str) -> Iterator[VerbClass]:
    name = _name(file, element).replace(old, parent.top, 1)
    roles = dict(parent.roles)
    for declared in element.xpath("THEMROLES/THEMROLE | THEMROLE"):
        if role := _role(declared.get("type", "")):
            # `Beneficiary[+human]` has its restriction in its name.
            in_name = re.findall(r"\[([+-]\w+)\]", declared.get("type"))
            roles[role] = " ".join(_signed(declared, "SELRESTR") + in_name) or roles.get(role, "")
    frames = parent.frames + [(name, frame) for frame in element.iterfind("FRAMES/FRAME")]
    verb_class = VerbClass(parent.top, name, element.findall("MEMBERS/MEMBER"), roles, frames)
    yield verb_class
    for child in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _descend(file, child, verb_class, old)


def _role(text: str) -> str:
    return match.group() if (match := _ROLE.search(text)) else ""


def _signed(element: Element, tag: str) -> list[str]:
    return [found.get("Value", "") + found.get("type", "") for found in element.iter(tag)]


def top_classes(classes: Iterable[VerbClass]) -> dict[str, dict[str, Any]]:
    """A row of CLASSES for each top-level class, with the roles that only a subclass adds."""
    tops: dict[str, dict[str, Any]] = {}
    for verb_class in classes:
        name = verb_class.top
        blank: dict[str, Any] = {"roles": [], "english": [], "semantics": []}
        top = tops.setdefault(name, {"id": node_id("VerbnetClass", name), "name": name} | blank)
        top["roles"] += [role for role in verb_class.roles if role not in top["roles"]]
        stated = (_semantics(frame) for _, frame in verb_class.frames)
        top["semantics"] = top["semantics"] or next(filter(None, stated), [])
    return tops


def frame_table(classes: Iterable[VerbClass]) -> pd.DataFrame:
    """A row for each frame of each class. Its lists run in step, one item a constituent."""
    rows = [
        {"vn_class": verb_class.top, "subclass": verb_class.name, "declared_in": declared_in}
        | _frame(frame, verb_class.roles)
        for verb_class in classes
        for declared_in, frame in verb_class.frames
    ]
    return typed_table(rows, FRAMES)


def _frame(frame: Element, selections: Mapping[str, str]) -> dict[str, Any]:
    description = frame.xpath("string(DESCRIPTION/@syntax)") or frame.xpath(
        "string(DESCRIPTION/@primary)"
    )
    columns: dict[str, list[str]] = {
        name: [] for name in ("categories", "roles", "prepositions", "restrictions")
    }
    prepositions: list[str] = []
    for element in frame.iterfind("SYNTAX/*"):
        if element.tag == "PREP":
            prepositions = _prepositions(element)
            continue
        columns["categories"].append(element.tag)
        columns["roles"].append(_role_of(element, description))
        columns["prepositions"].append("|".join(prepositions))
        columns["restrictions"].append(" ".join(_restrictions(element)))
        prepositions = []
    return columns | {
        "selections": [selections.get(role, "") for role in columns["roles"]],
        "pronominal": frame.find("SYNTAX/VERB[@pronominal='true']") is not None,
        "description": " ".join(description.split()),
        "example": " ".join(frame.findtext("EXAMPLES/EXAMPLE", "").split()),
        "semantics": _semantics(frame),
    }


def _semantics(frame: Element) -> list[str]:
    """VerbNet marks its predicates up, and Verbenet writes them out."""
    texts = [frame.findtext("SEMANTICS") or ""]
    for predicate in frame.iterfind("SEMANTICS/PRED"):
        arguments = tuple(argument.get("value", "") for argument in predicate.iterfind("ARGS/ARG"))
        name = "_".join(predicate.get("value", "").split())
        texts.append(str(Predicate(name, arguments, predicate.get("bool") == "!")))
    return [str(predicate) for predicate in read_predicates(" ".join(texts))]


def _role_of(element: Element, description: str) -> str:
    if element.tag in _DESCRIBED_ROLE and (
        match := _DESCRIBED_ROLE[element.tag].search(description)
    ):
        return match.group(1)
    return "" if element.tag == "LEX" else _role(element.get("value", ""))


def _prepositions(element: Element) -> list[str]:
    """Words (`à`, `out of`) and kinds (`+loc`), which each version separates in its own way."""
    words = re.findall(r"[\w']+", element.get("value", ""))
    words += [word for found in _signed(element, "SELRESTR") for word in found.split(";")]
    return [
        "+dest" if word == "Loc-Dest" else word if word[0] in "+-" else word.replace("_", " ")
        for found in words
        if (word := found.strip("{} "))
    ]


def _restrictions(element: Element) -> list[str]:
    marks = _signed(element, "SYNRESTR") + _signed(element, "SELRESTR")
    if modifier := element.get("modifier"):
        marks.append(modifier.replace(" (", "(").replace(" ", "_"))
    if element.tag == "LEX":
        marks.append(element.get("value", ""))
    named = {"restr": "voice", "introduced_by": "marker", "emptysubjectrole": "controller"}
    return marks + [f"{name}={element.get(key)}" for key, name in named.items() if element.get(key)]


def typed_table(rows: list[dict[str, Any]], schema: pa.Schema) -> pd.DataFrame:
    """A table that keeps its column types even with no rows."""
    return pa.Table.from_pylist(rows, schema).to_pandas(types_mapper=pd.ArrowDtype)
