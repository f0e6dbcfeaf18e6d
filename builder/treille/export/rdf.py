"""The whole graph as Turtle, N-Triples or JSON-LD."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import pyoxigraph as ox

from treille.core.files import format_suffix
from treille.core.output import output_file
from treille.errors import InputError, TreilleError
from treille.export.terms import PREFIXES
from treille.export.triples import Triples
from treille.export.view import View

if TYPE_CHECKING:
    import rdflib

DEFAULT_BASE = "https://treille.example/id/"
FORMATS = {
    ".ttl": ox.RdfFormat.TURTLE,
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".jsonld": ox.RdfFormat.JSON_LD,
}


def write(view: View, path: Path, base: str = DEFAULT_BASE) -> None:
    syntax = FORMATS.get(format_suffix(path))
    if syntax is None:
        raise InputError(path, f"end the name in {', '.join(FORMATS)}, then .gz if you wish.")
    triples = Triples(view, _checked(base))
    with output_file(path) as stream:
        if syntax == ox.RdfFormat.N_TRIPLES:
            stream.writelines(triples)
        else:
            # The base has no prefix: rdflib misreads a prefixed name that ends in a full stop.
            prefixes = PREFIXES if syntax == ox.RdfFormat.TURTLE else None
            ox.serialize(_parsed(triples), stream, syntax, prefixes=prefixes)


def as_rdflib(view: View, base: str = DEFAULT_BASE) -> rdflib.Graph:
    import rdflib

    graph = rdflib.Graph()
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for piece in Triples(view, _checked(base)):
        graph.parse(data=bytes(piece), format="nt")
    return graph


def _parsed(triples: Triples) -> Iterator[ox.Quad]:
    return chain.from_iterable(
        ox.parse(bytes(piece), ox.RdfFormat.N_TRIPLES, lenient=True) for piece in triples
    )


def _checked(base: str) -> str:
    try:
        ox.NamedNode(f"{base}verb:donner")
    except ValueError as error:
        raise TreilleError(
            f"'{base}' cannot start an IRI ({error}). Give a base such as {DEFAULT_BASE}"
        ) from error
    if not base.endswith(("/", "#", ":")):
        raise TreilleError(f"End the base with '/' or '#', as in {base}/")
    return base
