"""Rewrite the tables of queries.md and schema.md from the library and the schema.

Run `python docs/reference.py` after changing either. A test fails until you do.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from treille.core.ids import WORD_LABELS
from treille.core.links import COLUMNS
from treille.graph.library import library
from treille.graph.schema import EDGES, NODES, Kind

DOCS = Path(__file__).parent
MARK = "<!-- The rest of this page is written by docs/reference.py. -->\n"
WORDS = tuple(WORD_LABELS.values())
GROUPS = {"lookup": "Look-ups", "enrichment": "Enrichment", "evaluation": "Evaluation"}


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|").replace("\n", " ") for cell in cells) + " |"


def _table(*header: str) -> list[str]:
    return ["", _row(*header), "|---" * len(header) + "|"]


def queries() -> Iterator[str]:
    for group, members in groupby(library().values(), lambda query: query.group):
        links = (f"[`{query.name}`](../queries/{group}/{query.file.name})" for query in members)
        yield from ("", f"**{GROUPS[group]}:**", ",\n".join(links))


def schema() -> Iterator[str]:
    yield from ("", "## Nodes", *_table("label", "meaning", "own properties"))
    for name, kind in NODES.items():
        yield _row(f"`{name}`", kind.doc, _properties(kind))
    yield from ("", "## Edges", *_table("type", "from → to", "meaning", "own properties"))
    for name, kind in EDGES.items():
        if kind.starts != ("Synset",):
            starts = "word" if kind.starts == WORDS else ", ".join(kind.starts)
            title = f"**`{name}`**" if kind.scored else f"`{name}`"
            yield _row(title, f"{starts} → {', '.join(kind.ends)}", kind.doc, _properties(kind))
    relations = [f"`{name}`" for name, kind in EDGES.items() if kind.starts == ("Synset",)]
    yield from ("", "Types in bold are scored. WordNet's relations join two synsets:")
    yield ", ".join(relations) + "."


def _properties(kind: Kind) -> str:
    """Those beyond what all words, or all scored links, have."""
    common = NODES["Adverb"].properties if kind.word else COLUMNS if kind.scored else ()
    return ", ".join(f"`{name}`" for name in kind.properties if name not in common)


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
