"""Saying what is wrong with a Cypher query, where a store's own message leaves one guessing."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from treille.core.data import packaged_toml
from treille.graph.guard import LONGEST, TOKEN
from treille.graph.marks import EDGE_MARK, NODE_MARK, STATE_LABEL
from treille.graph.rows import QueryError
from treille.graph.schema import EDGES, NODES

_CYPHER = packaged_toml(Path(__file__).parent / "data" / "cypher.toml")
_KINDS = NODES | EDGES
_PROPERTIES = ["id", EDGE_MARK, *(name for kind in _KINDS.values() for name in kind.properties)]
_CURLY = "‘’“”«»"


class _Token(NamedTuple):
    kind: str
    text: str
    line: int
    start: int


_NOTHING = _Token("", "", 0, -1)


@contextmanager
def explaining(cypher: str, embedded: bool) -> Iterator[None]:
    """Put the likely cause of a QueryError above its message."""
    try:
        yield
    except QueryError as error:
        message, text = str(error), cypher[:LONGEST]
        causes = [*_quotes(text)][:1] or [*_keywords(text), *unknown_names(text)][:3]
        if embedded and " exception: " in message:
            causes += _differences(text)
            # ladybug counts lines from the first that is not blank.
            skipped = re.match(r"(?:\s|//.*|(?s:/\*.*?\*/))*", text)
            above = skipped[0].count("\n") if skipped else 0
            message = re.sub(r"(?<=\(line: )\d+", lambda n: str(int(n[0]) + above), message)
        raise QueryError("\n".join([*causes, *[""] * bool(causes), message])) from error


def unknown_names(cypher: str) -> Iterator[str]:
    """Labels and properties that the schema lacks. On Neo4j they only match nothing."""
    tokens, brackets = _tokens(cypher), [""]
    variables = set()
    for before, token, after in zip(
        [_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False
    ):
        if token.text in ("(", "[", "{"):
            brackets.append(token.text)
        elif token.text in (")", "]", "}") and brackets[-1]:
            brackets.pop()
        elif token.kind != "word":
            continue
        elif before.text in ("(", "[") and after.text == ":":
            variables.add(token.text)
        elif before.text == ":" and brackets[-1] in ("(", "["):
            known = EDGES if brackets[-1] == "[" else NODES
            if token.text not in (*_KINDS, NODE_MARK, STATE_LABEL):
                called = "edge type" if known is EDGES else "label"
                yield _lacks(called, token, known)
    for owner, dot, token in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if owner.text in variables and dot.text == "." and token.text not in _PROPERTIES:
            yield _lacks("property", token, _PROPERTIES)


def _lacks(called: str, token: _Token, known: Collection[str]) -> str:
    close = _nearest(token.text, known, 3)
    offer = f" Did you mean {close}?" if close else ""
    return f"Line {token.line}: Treille's graph has no {called} {token.text}.{offer}"


def _quotes(cypher: str) -> Iterator[str]:
    tokens = _tokens(cypher)
    for token, after in zip(tokens, [*tokens[1:], _NOTHING], strict=False):
        touching = after.start == token.start + len(token.text) and after.kind in ("word", "text")
        if token.text in _CURLY:
            yield f"Line {token.line}: Cypher takes straight quotes, ' or \", and not {token.text}."
        elif token.kind == "text" and token.text[0] == "'" and touching:
            yield (
                f"Line {token.line}: an apostrophe ends the text {token.text}. Put a text that "
                "holds one between double quotes, as in \"jusqu'à\", or write \\'."
            )


def _keywords(cypher: str) -> Iterator[str]:
    tokens, keywords = _tokens(cypher), _CYPHER["keywords"]
    pairs = list(zip([_NOTHING, *tokens], tokens, strict=False))
    names = {t.text for before, t in pairs if before.text.upper() in (*"([{.:$|", "AS")}
    for _, token in pairs:
        word = token.text.upper()
        if token.kind == "word" and len(word) > 2 and word not in keywords:
            close = _nearest(word, keywords, 1 + (len(word) > 5))
            if close and token.text not in names:
                yield f"Line {token.line}: {token.text} is not a keyword. Did you mean {close}?"


def _differences(cypher: str) -> Iterator[str]:
    code = " ".join("''" if token.kind == "text" else token.text for token in _tokens(cypher))
    for pattern, advice in _CYPHER["differences"].items():
        if re.search(pattern, code[:2000], re.IGNORECASE):
            yield f"The embedded store differs from Neo4j: {advice}."


def _nearest(word: str, known: Collection[str], slips: int) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extractOne(
        word, list(known), scorer=OSA.distance, processor=str.upper, score_cutoff=slips
    )
    return found[0] if found else ""


def _tokens(cypher: str) -> list[_Token]:
    tokens, line = [], 1
    for match in TOKEN.finditer(cypher):
        if match.lastgroup != "blank":
            tokens.append(_Token(match.lastgroup or "", match[0], line, match.start()))
        line += match[0].count("\n")
    return tokens
