"""The query library: the documented Cypher files under queries/.

A file starts with comment lines: its description, then its tags.

    // @param verb Verb example="donner" The verb.
    // @param limit int default=20 The most rows to give.
    // @report   it reads the whole graph
    // @staged   it is meant for a graph that a stage or an evaluation prepares

A parameter is a `string`, `strings`, `int`, `float` or `bool`; or a label, for which the query
receives a node's id; or a `Word`, for which it receives the ids of a lemma in each part of speech.
A text that is `among=` a label or a vocabulary of `names` is forgiven as that label's names are,
and the query receives the name.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import msgspec

from treille.core.ids import PREFIXES, WORD_LABELS, node_id, split_id
from treille.errors import InputError
from treille.graph.rows import QueryError, Rows, Store

_TYPES: dict[str, Any] = {
    "string": str,
    "strings": list[str],
    "int": Annotated[int, msgspec.Meta(ge=0, lt=2**31)],
    "float": float,
    "bool": bool,
    "Word": list[str],
    **dict.fromkeys(PREFIXES, str),
}
_WANTED = {
    "strings": "a list of texts",
    "int": "a whole number, from 0 to two billion",
    "float": "a number, such as 0.5",
    "bool": "true or false",
}
_VALUE = r"""("[^"]*"|\[[^\]]*\]|\S+)"""
_PARAMETER = re.compile(
    rf"@param (\w+) ({'|'.join(_TYPES)})"
    rf"(?: among=(\w+))?(?: default={_VALUE})?(?: example={_VALUE})? (.+)"
)
_COLLECTED = re.compile(r"\bcollect\((?:[^()]|\([^()]*\))*\) AS (\w+)")
_ANY_WORD = "(w:Verb|Noun|Adjective|Adverb)"


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    doc: str
    default: Any  # None if the parameter is required
    example: Any  # finds something in the sample
    kind: str = ""  # of thing that it names, if it names one

    def convert(self, value: Any) -> Any:
        """What the query receives for a value given in Python or as text."""
        if self.type == "Word" and isinstance(value, str):
            return [node_id(label, value) for label in WORD_LABELS.values()]
        if self.type == "strings" and isinstance(value, str):
            value = [item.strip() for item in value.split(",") if item.strip()]
        if self.type == "float" and isinstance(value, str):
            value = re.sub(r"^\.", "0.", value.replace(",", "."))
        try:
            value = msgspec.convert(value, _TYPES[self.type], strict=False)
        except msgspec.ValidationError as error:
            wanted = _WANTED.get(self.type, "a text")
            raise QueryError(f"{self.name} cannot be {value!r}. Give {wanted}.") from error
        if self.type in PREFIXES:
            return node_id(self.type, value.removeprefix(PREFIXES[self.type]))
        return value


@dataclass(frozen=True)
class Query:
    file: Path
    doc: str
    parameters: dict[str, Parameter]
    cypher: str
    report: bool
    staged: bool

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def group(self) -> str:
        """lookup, enrichment or evaluation."""
        return self.file.parent.name

    @property
    def usage(self) -> str:
        """Its parameters on a command line, with the optional ones in brackets."""
        return " ".join(
            f"{name}={_typed(p.example)}" if p.default is None else f"[{name}={_typed(p.default)}]"
            for name, p in self.parameters.items()
        )

    @property
    def summary(self) -> str:
        return self.doc.partition("\n")[0]

    @property
    def examples(self) -> dict[str, Any]:
        return {name: parameter.example for name, parameter in self.parameters.items()}

    def run(self, store: Store, values: Mapping[str, Any]) -> Rows:
        """The same rows from either store: what `collect` gathers is sorted, and never null."""
        cypher, bound = _narrowed(self.cypher, self.bind(values))
        answer = store.run(store.confine(cypher), bound)
        for name in _COLLECTED.findall(cypher):
            if name in answer.columns:
                column = answer.columns.index(name)
                for row in answer.rows:
                    row[column] = sorted(row[column] or ())
        return answer

    def bind(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The value of every parameter, checked and typed."""
        if unknown := [name for name in values if name not in self.parameters]:
            known = ", ".join(self.parameters) or "none"
            raise QueryError(f"{self.name} has no parameter '{unknown[0]}'. It takes: {known}.")
        bound = {}
        for name, parameter in self.parameters.items():
            value = values.get(name, parameter.default)
            if value is None:
                raise QueryError(
                    f"{self.name} needs the parameter {name}. For example: {self.usage}"
                )
            bound[name] = parameter.convert(value)
        return bound


def _typed(value: Any) -> str:
    return (
        ",".join(value)
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False).strip('"')
    )


def _narrowed(cypher: str, bound: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Ask for a lone word by its label and id: ladybug then uses its index in place of a scan."""
    ids = bound.get("word", ())
    usual = _ANY_WORD in cypher and cypher.count("w.id IN $word") == cypher.count("$word")
    if len(ids) != 1 or not usual:
        return cypher, bound
    cypher = cypher.replace(_ANY_WORD, f"(w:{split_id(ids[0])[0]})")
    return cypher.replace("w.id IN $word", "w.id = $word"), bound | {"word": ids[0]}


@cache
def library() -> dict[str, Query]:
    """Every query by name, look-ups first."""
    found = sorted(Path(str(files("treille.queries"))).glob("*/*.cypher"))
    found.sort(key=lambda file: file.parent.name != "lookup")
    return {file.stem: read_query(file) for file in found}


def find_query(name: str) -> Query:
    query = library().get(name.replace("-", "_"))
    if query is None:
        close = "".join(
            f" Did you mean {other}?" for other in get_close_matches(name, library(), 1)
        )
        raise QueryError(f"There is no query named '{name}'.{close} `treille query` lists them.")
    return query


def read_query(file: Path) -> Query:
    lines = file.read_text(encoding="utf-8").splitlines()
    doc, parameters, tags = [], {}, set()
    for number, line in enumerate(lines, 1):
        if not line.startswith("//"):
            break
        text = line.removeprefix("//").strip()
        if text in ("@report", "@staged"):
            tags.add(text)
        elif not text.startswith("@"):
            doc.append(text)
        elif match := _PARAMETER.fullmatch(text):
            name, type_, among, default, example, meaning = match.groups()
            default, example = (json.loads(v or "null") for v in (default, example or default))
            kind = among or (type_ if type_ in ("Word", *PREFIXES) else "")
            parameters[name] = Parameter(name, type_, meaning, default, example, kind)
        else:
            raise InputError(file, 'write `@param verb Verb example="donner" The verb.`', number)
    cypher = "\n".join(lines[number - 1 :]).strip()
    about = "\n".join(doc).strip()
    return Query(file, about, parameters, cypher, "@report" in tags, "@staged" in tags)
