"""Reviewing in a spreadsheet: links go out with a blank `decision` column, and come back."""

from codecs import getwriter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from treille.core.files import format_suffix
from treille.core.output import check_output, output_file, source_inputs
from treille.core.tabular import NoHeader, read_table, write_table
from treille.errors import InputError, TreilleError
from treille.graph.links import Key, Link, public_evidence
from treille.review.captions import captions, evidence_line
from treille.review.decisions import SHOWN, Decision, decision_rows, key_cells
from treille.review.desk import Desk
from treille.review.spelling import KnownWords

# What a reader needs comes first, and the key last.
HEADER = ("decision", "note", *SHOWN, "type", "from", "to", "pronominal")


class Imported(NamedTuple):
    recorded: list[Decision]
    unchanged: int  # rows that repeat a decision
    blank: int  # rows left undecided
    orphans: list[Decision]  # kept, though their target is not in the build


def sheet_rows(desk: Desk, links: Sequence[Link]) -> list[list[object]]:
    """A row of HEADER for each link."""
    named = captions((link.key.to_id for link in links), desk.index)
    return [
        [
            *("", "", link.key.word, *named[link.key.to_id]),
            *(link.score, link.origin, evidence_line(link.evidence), *key_cells(link.key)),
        ]
        for link in links
    ]


def export_sheet(
    desk: Desk, links: Sequence[Link], path: Path | str, corpus_sentences: bool = False
) -> None:
    """Write links as CSV, or as TSV if the name ends in .tsv. A filled sheet is never replaced.

    Sentences quoted from the builder's own corpus are left out, unless `corpus_sentences` is set.
    """
    if not corpus_sentences:
        links = [replace(link, evidence=public_evidence(link.evidence)) for link in links]
    path = Path(path)
    if format_suffix(path) not in (".csv", ".tsv"):
        raise TreilleError(f"A sheet is CSV or TSV. End the name {path} in .csv or .tsv.")
    check_output(path, source_inputs(desk.home))
    if path.resolve().is_file() and _may_be_filled(path.resolve()):
        raise TreilleError(f"{path} exists, and may hold decisions. Choose another name.")
    separator = "\t" if format_suffix(path) == ".tsv" else ","
    # Without a byte-order mark, Excel does not read the file as UTF-8.
    with output_file(path) as stream:
        write_table(getwriter("utf-8-sig")(stream), HEADER, sheet_rows(desk, links), separator)


def _may_be_filled(path: Path) -> bool:
    try:
        return any(any(row.cells.values()) for row in read_table(path, ["decision"], ["note"]))
    except InputError as error:
        return not isinstance(error, NoHeader)


def import_sheet(desk: Desk, path: Path | str) -> Imported:
    """Record a sheet's decisions as one step: all of them, or none if a row is faulty."""
    rows = list(decision_rows(Path(path)))
    filled = [(line, decision) for line, decision in rows if decision]
    latest: dict[Key, tuple[int, Decision]] = {}
    words = KnownWords(desk.index, desk.outcome().words.added)
    for line, typed in sorted(filled, key=lambda row: row[1].time):  # only a log has times
        try:
            decision = typed._replace(key=words.spelt(typed.key, literal=bool(typed.time)))
        except TreilleError as error:
            raise InputError(path, str(error), line) from error
        if decision.verdict == "accept":
            words.add(decision.key)
        earlier, held = latest.get(decision.key, (line, decision))
        if held.verdict != decision.verdict and held.time == decision.time:
            problem = f"line {earlier} decides otherwise on {decision.key}. Keep one."
            raise InputError(path, problem, line)
        latest[decision.key] = line, decision
    recorded = desk.log.append(decision for _, decision in latest.values())
    orphans = [decision for decision in desk.outcome().orphans if decision.key in latest]
    return Imported(recorded, len(filled) - len(recorded), len(rows) - len(filled), orphans)
