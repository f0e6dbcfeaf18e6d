"""Text as XML. The exporters write their own tags, several times faster than through a tree."""

import re
from functools import cache

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    space: f"&#{ord(space)};" for space in "\t\n\r"
}
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_NOT_IN_NAMES = re.compile("[^A-Za-z0-9À-ÖØ-öø-ÿŒœ-]")


def escaped(text: str) -> str:
    """Text for an element or a double-quoted attribute. XML has no way to write control codes."""
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\ufffd"), text)


def comment(text: str) -> str:
    return f"<!-- {re.sub('-(?=-)', '- ', text)} -->\n"


def name_part(text: str) -> str:
    """Text as part of an XML id. Different texts give different parts."""
    return _NOT_IN_NAMES.sub(lambda found: _code(found[0]), text)


@cache
def _code(character: str) -> str:
    return "_" if character == " " else f".{ord(character):x}."
