"""The route of the Analyse page: a paragraph's predicates and roles."""

from dataclasses import dataclass
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Body

from treille.annotation import analyse as records_of
from treille.errors import TreilleError
from treille.web.live import Served

router = APIRouter(prefix="/api", tags=["annotate"])

LONGEST_TEXT = 5000  # characters: about a second of parsing
_PARSING = Lock()  # one text at a time, so that the parser is loaded once


@dataclass
class Analysis:
    predicates: list[dict[str, Any]]  # the records of `treille annotate --format json`
    senses: dict[str, dict[str, str]]  # the `label` and `definition` of those that they name


@router.post("/analyse")
def analyse(live: Served, text: Annotated[str, Body(embed=True)]) -> Analysis:
    """The predicates of a short French text, with their senses, classes and roles."""
    if len(text) > LONGEST_TEXT:
        raise TreilleError(
            f"This text has {len(text):,} characters, and the page takes {LONGEST_TEXT:,}. "
            "Shorten it, or run `treille annotate` on a file."
        )
    with _PARSING:
        predicates = records_of(text, live.home)
    named = {predicate["sense"] for predicate in predicates}
    senses = live.home.current().table("nodes.VerbSense", ["id", "label", "definition"])
    rows = (row for row in senses.to_pylist() if row["id"] in named)
    return Analysis(predicates, {row.pop("id"): row for row in rows})
