"""RDF terms and statements as N-Triples, a column at a time."""

import re
import tomllib
from importlib.resources import files
from typing import Any, TypeAlias
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

MAPPING: dict[str, Any] = tomllib.loads(
    (files("treille.schema") / "rdf.toml").read_text(encoding="utf-8")
)
PREFIXES: dict[str, str] = MAPPING["prefixes"]

Column: TypeAlias = pa.Array | str  # a term for each row (null for none), or one for them all

# A slash is escaped too: it sets apart the resources that hang on a node, as in <verb:voler/form>.
_NOT_IN_IRIS = "[^A-Za-z0-9À-ÖØ-öø-ÿŒœ_.,:-]"
_IN_STRINGS = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}
_DATATYPES = {pa.int64(): "xsd:integer", pa.float64(): "xsd:double", pa.bool_(): "xsd:boolean"}


def joined(*parts: Column) -> pa.Array:
    """The parts end to end, row by row; null where any of them is."""
    return pc.binary_join_element_wise(*parts, "")


def term(name: str) -> str:
    """The IRI that a prefixed name stands for."""
    prefix, local = name.split(":")
    return f"<{PREFIXES[prefix]}{local}>"


def paths(ids: pa.Array) -> pa.Array:
    """Ids as they stand in IRIs. Different ids stay different."""
    unsafe = pc.match_substring_regex(ids, _NOT_IN_IRIS)
    escaped = [
        re.sub(_NOT_IN_IRIS, lambda found: quote(found[0], safe=""), text)
        for text in ids.filter(unsafe).to_pylist()
    ]
    return pc.replace_with_mask(ids, unsafe, pa.array(escaped, pa.string()))


def literals(values: pa.Array, language: str = "", datatype: str = "") -> pa.Array:
    datatype = datatype or _DATATYPES.get(values.type, "")
    texts = values.cast(pa.string())
    if values.type == pa.string():
        for character, escape in _IN_STRINGS.items():
            texts = pc.replace_substring(texts, character, escape)
    tag = f"@{language}" if language else datatype and f"^^{term(datatype)}"
    return joined('"', texts, f'"{tag}')


def statements(subjects: Column, predicate: str, objects: Column) -> pa.Array:
    """A line for each row, or several where `objects` holds lists."""
    start = joined(subjects, f" {term(predicate)} ")
    if not isinstance(objects, str) and pa.types.is_list(objects.type):
        lines = joined(start.take(pc.list_parent_indices(objects)), objects.flatten(), " .\n")
        return pc.binary_join(pa.ListArray.from_arrays(objects.offsets, lines.fill_null("")), "")
    return joined(start, objects, " .\n")


def document(*columns: pa.Array) -> bytes:
    """All the lines, a row's together, so that Turtle can write each subject once."""
    rows = joined(*(column.fill_null("") for column in columns))
    return pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "")[0].as_buffer()
