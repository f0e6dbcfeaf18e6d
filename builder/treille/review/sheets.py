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
from treille.review.decisions import SHOWN, Decision, key_cells, log_format, read_rows, table_rows
from treille.review.desk import Desk
from treille.review.senses import with_sense
from treille.review.spelling import KnownWords

# What a reader needs comes first, and the key last.
HEADER = ("decision", "note", *SHOWN, "type", "from", "to", "pronominal", "seen")
UNDECIDED = "none"  # in `seen`, which otherwise holds the id of the link's latest decision


class Imported(NamedTuple):
    recorded: list[Decision]
    unchanged: int  # rows that repeat a decision
    blank: int  # rows left undecided
    orphans: list[Decision]  # kept, though their target is not in the build


def sheet_rows(desk: Desk, links: Sequence[Link]) -> list[list[object]]:
    """A row of HEADER for each link."""
    named = captions((link.key.to_id for link in links), desk.index)
    latest = desk.outcome().latest
    return [
        [
            *("", "", link.key.word, *named[link.key.to_id]),
            *(link.score, link.origin, evidence_line(link.evidence), *key_cells(link.key)),
            latest[link.key].id if link.key in latest else UNDECIDED,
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


def import_sheet(desk: Desk, path: Path | str, overrule: bool = False) -> Imported:
    """Record a sheet's decisions as one step: all of them, or none if a row is faulty.

    A row that goes against a decision taken since the export is a fault, unless you `overrule`.
    Another log is merged: its rows keep their times, so an old one overrules nothing.
    """
    path = Path(path)
    is_log, rows = log_format(path), list(table_rows(path))
    filled = [(line, decision, seen) for line, decision, seen in rows if decision]
    if is_log or any(decision.time or decision.id for _, decision, _ in filled):
        recorded = desk.log.merge(read_rows(path))
    else:
        recorded = desk.log.append(lambda _: _new_decisions(desk, path, filled, overrule))
    new = set(recorded)
    orphans = [decision for decision in desk.outcome().orphans if decision in new]
    return Imported(recorded, len(filled) - len(recorded), len(rows) - len(filled), orphans)


def _new_decisions(
    desk: Desk, path: Path, rows: list[tuple[int, Decision, str]], overrule: bool
) -> list[Decision]:
    outcome = desk.outcome()
    words = KnownWords(desk.index, outcome.words.added)
    first: dict[tuple[Key, str], tuple[int, Decision]] = {}
    new: dict[tuple[Key, str], Decision] = {}
    stale = []
    for line, typed, seen in rows:
        try:
            link = key, sense = with_sense(words.spelt(typed.key), typed.sense, desk.index)
        except TreilleError as error:
            raise InputError(path, str(error), line) from error
        decision = typed._replace(key=key, sense=sense, author=typed.author or desk.author)
        if decision.verdict == "accept":
            words.add(key)
        earlier, other = first.setdefault(link, (line, decision))
        if other.verdict != decision.verdict:
            problem = f"line {earlier} decides otherwise on {decision.link}. Keep one."
            raise InputError(path, problem, line)
        held = desk.held(decision, outcome)
        if not (held and desk.repeats(decision, held)):
            new[link] = decision
            if held and seen and seen != held.id and held.verdict != decision.verdict:
                stale.append(f"\n  line {line}: {held}")
    if stale and not overrule:
        raise InputError(
            path,
            "nothing is recorded, since these links were decided otherwise after the export. "
            f"Blank their rows, or import with --overrule.{''.join(stale)}",
        )
    return list(new.values())
