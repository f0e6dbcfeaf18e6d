"""Which Cypher an untrusted caller may run: one statement that does nothing but read the graph.

A read-only store is not enough. Ladybug's still reads and writes files and loads extensions, and
Neo4j's still fetches URLs and runs plugins.
"""

import re
from collections.abc import Collection
from itertools import pairwise

from treille.graph.rows import QueryError

LONGEST = 20_000
_OPENINGS = ("MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN")
# The clauses that may follow an opening one and do more than read. Any other statement (INSTALL,
# ATTACH, DROP, SHOW...) must come first, or after a semicolon.
_CLAUSES = {"CALL", "LOAD", "COPY", "USE", "NEXT", "SHOW", "TERMINATE"}
_CLAUSES |= {"CREATE", "INSERT", "MERGE", "SET", "REMOVE", "DELETE", "FOREACH"}
TOKEN = re.compile(
    r"""(?P<blank>\s+|//[^\n\r]*|/\*.*?\*/)
      | (?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")
      | (?P<quoted>`[^`\\]*`)
      | (?P<number>\d+(?:[eE][-+]?\d+)?(?!\w))
      | (?P<word>[^\W\d]\w*)
      | (?P<sign>\.\.|(?!/\*)[-+*/%^=<>~!&|$.,:;()\[\]{}])
      | (?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)


def checked(cypher: str) -> str:
    """The query to run, or a refusal. Comments are taken out: the stores end them differently."""
    if len(cypher) > LONGEST:
        raise QueryError(f"A console query has at most {LONGEST:,} characters.")
    # Neo4j expands these before it parses, so that one could spell a quote or a keyword.
    if re.search(r"\\[uU]|\x00", cypher):
        raise QueryError(
            "The console takes no \\u escape or null character. Type the letter itself."
        )
    found = [(match.lastgroup, match[0]) for match in TOKEN.finditer(cypher)]
    while found and (found[-1][0] == "blank" or found[-1][1] == ";"):
        found.pop()
    tokens = [(kind, text) for kind, text in found if kind != "blank"]
    if not tokens or tokens[0][1].upper() not in _OPENINGS:
        raise QueryError(f"The console only reads the graph. Start with {', '.join(_OPENINGS)}.")
    texts = ["", *(text for _, text in tokens), ""]
    for (kind, text), before, after in zip(tokens, texts, texts[2:], strict=False):
        if kind == "stray":
            raise QueryError(
                f"The query cannot be read at {text!r}. Check its quotes and comments."
            )
        if text == ";":
            raise QueryError("Give one statement at a time.")
        if kind == "word" and text.upper() in _CLAUSES:
            raise QueryError(
                f"The console only reads the graph, so it refuses {text.upper()}. "
                f"If that is a name, write `{text}`."
            )
        if after == "(" and (kind == "quoted" or (kind == "word" and before == ".")):
            raise QueryError(f"The console runs only plain built-in functions, and not {text}.")
    return "".join(
        ("\n" * text.count("\n") or " ") if kind == "blank" and text[0] == "/" else text
        for kind, text in found
    )


def require_values(cypher: str, names: Collection[str]) -> None:
    """Refuse a `$name` with no value, which ladybug would take for null."""
    texts = [match[0] for match in TOKEN.finditer(cypher)]
    for sign, name in pairwise(texts):
        if sign == "$" and name.strip("`") not in names:
            raise QueryError(f"The query uses ${name}, which was given no value.")
