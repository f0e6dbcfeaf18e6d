"""Carrying a build of an earlier format over to this one.

A build keeps its stages' tables, and its graph is assembled from them again: what the schema has
gained since is then empty, blank or computed (graph/tables.py). So a format needs a step here only
if it changed what a stage's table means.
"""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from treille.home import BUILD_FORMAT, Build

FORMAT_1_DOUBT = 0.5  # the score under which 0.1.0 called a sense doubtful, misfiled nouns included


def _doubt_senses(senses: pa.Table) -> pa.Table:
    """Format 1 accepted every sense of WOLF."""
    low = pc.and_(pc.equal(senses["origin"], "source"), pc.less(senses["score"], FORMAT_1_DOUBT))
    column = senses.schema.get_field_index("accepted")
    return senses.set_column(column, "accepted", pc.and_not(senses["accepted"], low))


# From each format to the next: the tables to rewrite.
STEPS: dict[int, dict[str, Callable[[pa.Table], pa.Table]]] = {1: {"senses": _doubt_senses}}


def migrated_tables(build: Build) -> dict[str, pa.Table]:
    """Those of a build's tables that differ in the present format."""
    tables: dict[str, pa.Table] = {}
    for version in range(build.manifest["format"], BUILD_FORMAT):
        for name, step in STEPS.get(version, {}).items():
            if name in build.tables:
                tables[name] = step(tables[name] if name in tables else build.table(name))
    return tables
