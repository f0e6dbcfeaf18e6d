"""Rules that every message of the package follows."""

import ast
import re
from pathlib import Path

import treille

_DESTROY = re.compile(r"(^|\. |, |or )([Dd]elete|[Rr]emove|[Ee]rase|[Dd]rop) (it|th\w+|your)\b")
# A store that ladybug calls damaged, or the very row of a file that could not be read.
_KNOWN_FAULTY = re.compile(r"is damaged|\brow\b|if a note")


def messages():
    """The strings of the source, but for docstrings."""
    for file in Path(treille.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in docstrings:
                yield str(node.value)


def test_no_message_advises_deleting_what_is_not_known_to_be_faulty():
    advice = list(filter(_DESTROY.search, messages()))
    assert advice
    assert [text for text in advice if not _KNOWN_FAULTY.search(text)] == []
