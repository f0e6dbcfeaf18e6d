"""A Hasse diagram as SVG, or as DOT for Graphviz."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from pathlib import Path
from unicodedata import east_asian_width

import numpy as np

from treille.core.files import format_suffix
from treille.core.output import output_file
from treille.errors import TreilleError
from treille.fca.diagram import Diagram, Node, hasse_diagram, lay_out
from treille.fca.lattice import Lattice, Selection

NAMES_SHOWN, LONGEST_NAME = 5, 40
LETTER, LINE, PADDING, BETWEEN_LAYERS, MARGIN = 7.3, 15, 5, 56, 12  # pixels
STYLE = """
svg { background: white; font: 12px ui-monospace, Menlo, Consolas, monospace; text-anchor: middle }
path { fill: none; stroke: #8c96a3 }
rect { fill: #f4f7fb; stroke: #44546a }
.attribute { fill: #17457a; font-weight: bold }
.support { fill: #5c6672; font-size: 10px }
.object { fill: #222; font-style: italic }
"""


def write_diagram(lattice: Lattice, path: Path | str, concepts: Selection = None) -> None:
    """Draw these concepts, or the whole lattice, in the format that the file's suffix names."""
    path = Path(path)
    draw = {".svg": _svg, ".dot": _dot}.get(format_suffix(path))
    if draw is None:
        raise TreilleError(f"{path}: end the name of a diagram in .svg or .dot.")
    text = "\n".join(draw(hasse_diagram(lattice, concepts)))
    with output_file(path, lattice.context.files) as stream:
        stream.write(f"{text}\n".encode())


def _label(node: Node) -> list[tuple[str, str]]:
    """The lines of a node, each with its kind."""
    return [
        *(("attribute", name) for name in _abridged(node.attributes)),
        ("support", str(node.support)),
        *(("object", name) for name in _abridged(node.objects)),
    ]


def _abridged(names: list[str]) -> list[str]:
    if len(names) > NAMES_SHOWN:
        names = [*names[: NAMES_SHOWN - 1], f"+ {len(names) - NAMES_SHOWN + 1:,} more"]
    return [name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…" for name in names]


def _markup(text: str) -> str:
    """Text that stays text in XML, where control characters are illegal even when escaped."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))


def _dot(diagram: Diagram) -> Iterator[str]:
    tags = {"attribute": "<b>{} </b>", "support": "{}", "object": "<i>{} </i>"}
    yield "graph lattice {"
    yield '  node [shape=box, style=rounded, fontname="Helvetica", width=0, height=0]'
    for node in diagram.nodes:
        # Graphviz gives a meaning to backslashes, even in these labels.
        lines = [tags[kind].format(_markup(text)) for kind, text in _label(node)]
        label = "<br/>".join(lines).replace("\\", "\\\\").replace("&#x27;", "'")
        yield f"  {node.concept} [label=<{label}>]"
    for upper, lower in diagram.edges:
        yield f"  {diagram.nodes[upper].concept} -- {diagram.nodes[lower].concept}"
    yield "}"


def _svg(diagram: Diagram) -> Iterator[str]:
    labels = [_label(node) for node in diagram.nodes]
    widths = [max(_width(text) for _, text in label) + 3 * PADDING for label in labels]
    heights = [LINE * len(label) + PADDING for label in labels]
    layer, x, routes = lay_out(diagram.edges, widths)
    bands = np.zeros(max(layer, default=0) + 1)
    np.maximum.at(bands, layer[: len(heights)], heights)
    middles = np.cumsum(bands + BETWEEN_LAYERS) - BETWEEN_LAYERS - bands / 2 + MARGIN
    x, y, reach = x + MARGIN, middles[layer], bands[layer] / 2

    width = (x + np.pad(widths, (0, len(x) - len(widths))) / 2).max(initial=0) + MARGIN
    size = f"{width:.0f}", f"{middles[-1] + bands[-1] / 2 + MARGIN:.0f}"
    yield '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"'.format(*size)
    yield f' viewBox="0 0 {" ".join(size)}"><style>{STYLE}</style>'
    for route in routes:
        # An edge runs straight down through a layer and bends between two, so it meets no box.
        bends = [
            f"V{y[a] + reach[a]:.0f}L{x[b]:.0f} {y[b] - reach[b]:.0f}" for a, b in pairwise(route)
        ]
        yield f'<path d="M{x[route[0]]:.0f} {y[route[0]]:.0f}{"".join(bends)}V{y[route[-1]]:.0f}"/>'
    for i, node in enumerate(diagram.nodes):
        yield f'<g transform="translate({x[i]:.0f} {y[i] - heights[i] / 2:.0f})">'
        yield from _box(node, widths[i], heights[i])
        yield "</g>"
    yield "</svg>"


def _box(node: Node, width: float, height: float) -> Iterator[str]:
    names = (_markup("; ".join(names)) for names in (node.attributes, node.objects))
    yield "<title>concept {}\nattributes: {}\nobjects: {}</title>".format(node.concept, *names)
    yield f'<rect x="{-width / 2:.0f}" width="{width:.0f}" height="{height}" rx="8"/>'
    for line, (kind, text) in enumerate(_label(node), 1):
        yield f'<text class="{kind}" y="{LINE * line - 1}">{_markup(text)}</text>'


def _width(text: str) -> float:
    return LETTER * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
