"""Two graphs, of which one is ten times the other: nine more copies of each node and edge."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from harness import Bench

from treille.core.progress import QUIET
from treille.graph.schema import EDGES, LINKS, NODES
from treille.home import Build, Home
from treille.pipeline.cache import write_tables
from treille.pipeline.publish import publish

THINNED = ("Synset", "Concept", "Noun")  # the largest labels
ONE_IN = 4  # of their nodes stays, unless the run is large: the whole, tenfold, takes over 10 GB
ENDS = ("id", "from_id", "to_id")


def homes(bench: Bench) -> tuple[Path, Path]:
    """The homes of the two graphs, made if need be."""
    base = bench.real()
    if not bench.large:
        base = _derived(base, bench.work / "part", _thinning(Home(base).current()))
    return base, _derived(base, bench.work / f"{base.name}-tenfold", _tenfold)


def _derived(source: Path, folder: Path, change: Callable[[pa.Table], pa.Table]) -> Path:
    """A home whose graph is another's, with a change to each table."""
    build, home = Home(source).current(), Home(folder)
    if home.pointer.exists() and home.stored().manifest["copy_of"] == build.id:
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    names = {kind.table for kind in (NODES | EDGES).values()}
    # The explorer and the review desk read scored links in the stages' tables.
    names |= {name for kind in EDGES.values() if kind.scored for name in kind.tables}
    names |= {f"candidates.{type}" for type in LINKS}
    files, digests = dict(build.tables), dict(build.manifest["tables"])
    with tempfile.TemporaryDirectory() as scratch:
        for name in names & files.keys():
            digests |= write_tables({name: change(build.table(name))}, Path(scratch))
            files[name] = Path(scratch, f"{name}.parquet")
        publish(home, build.manifest | {"tables": digests, "copy_of": build.id}, files, QUIET)
    return folder


def _thinning(build: Build) -> Callable[[pa.Table], pa.Table]:
    ids = (build.table(NODES[label].table, ["id"])["id"].to_pylist() for label in THINNED)
    dropped = pa.array([name for own in ids for place, name in enumerate(own) if place % ONE_IN])

    def thinned(table: pa.Table) -> pa.Table:
        for name in {*ENDS} & {*table.column_names}:
            table = table.filter(pc.invert(pc.is_in(table[name], dropped)))
        return table

    return thinned


def _tenfold(table: pa.Table) -> pa.Table:
    if not len(table):
        return table
    copies = pa.concat_tables([table, *(_renamed(table, mark) for mark in "bcdfghjkl")])
    return copies.sort_by([(name, "ascending") for name in ENDS if name in table.column_names])


def _renamed(table: pa.Table, mark: str) -> pa.Table:
    for name in {*ENDS, "lemma", "key", "name"} & {*table.column_names}:
        # A synset's id still ends in its part of speech, and any other still starts with its label.
        column = pc.binary_join_element_wise(table[name].cast(pa.string()), f"q{mark}", "")
        column = pc.replace_substring_regex(column, r"^(\d{8}-.)(q.)$", r"\2\1")
        place = table.column_names.index(name)
        table = table.set_column(place, table.field(name), column.cast(table[name].type))
    return table
