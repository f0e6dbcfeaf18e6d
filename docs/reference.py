"""Rewrite the tables of queries.md and schema.md from the library and the schema.

Run `python docs/reference.py` after changing either. A test fails until you do.
"""

from collections.abc import Iterator
from itertools import groupby, product
from pathlib import Path

from treille.graph.library import library
from treille.graph.schema import EDGES, LINKS, NODES, Kind

DOCS = Path(__file__).parent
MARK = "<!-- The rest of this page is written by docs/reference.py. -->\n"
GROUPS = {"lookup": "Look-ups", "enrichment": "Enrichment", "evaluation": "Evaluation"}


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|").replace("\n", " ") for cell in cells) + " |"


def _table(*header: str) -> list[str]:
    return ["", _row(*header), "|---" * len(header) + "|"]


def queries() -> Iterator[str]:
    for group, members in groupby(library().values(), lambda query: query.group):
        yield from ("", f"### {GROUPS[group]}", *_table("query", "parameters", "gives"))
        for query in members:
            name = f"[`{query.name}`](../queries/{group}/{query.file.name})"
            name += " (report)" * query.report + " (staged)" * query.staged
            yield _row(name, query.usage and f"`{query.usage}`", query.doc)


def schema() -> Iterator[str]:
    yield from ("", "## Diagram", "", "```mermaid", "flowchart LR")
    for name, kind in EDGES.items():
        if kind.starts != ("Synset",):
            for start, end in product(kind.starts, kind.ends):
                yield f"    {start} {'==>' if kind.scored else '-->'}|{name}| {end}"
    yield from ("    Synset -->|HYPERNYM and others| Synset", "```")
    yield from ("", "Thick arrows are scored links.")
    yield from ("", "## Nodes", *_table("label", "meaning", "properties beside `id`"))
    for name, kind in NODES.items():
        yield _row(f"`{name}`", kind.doc, _properties(kind))
    yield from ("", "## Edges", *_table("type", "from → to", "meaning", "properties"))
    for name, kind in EDGES.items():
        ends = f"{', '.join(kind.starts)} → {', '.join(kind.ends)}"
        yield _row(f"`{name}`", ends, kind.doc, _properties(kind))


def _properties(kind: Kind) -> str:
    common = [p for p in kind.properties if all(p in link.properties for link in LINKS.values())]
    own = [
        f"`{name}`" + f" ({type_})" * (type_ != "string")
        for name, type_ in kind.properties.items()
        if not (kind.scored and name in common)
    ]
    return ", ".join(["those of a scored link"] * kind.scored + own)


def pages() -> dict[Path, str]:
    """What each page should hold."""
    written = {}
    for name, lines in (("queries.md", queries()), ("schema.md", schema())):
        head = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
        written[DOCS / name] = head + MARK + "\n".join(lines) + "\n"
    return written


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
