"""Running a stage, or finding that an earlier run of it still holds."""

from __future__ import annotations

import pkgutil
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from treille.core.digests import digest, file_digest
from treille.core.fingerprint import code_digest
from treille.core.stage import Inputs, Stage, Tables, rare_collections
from treille.core.tally import SET_ASIDE, Count, Tally
from treille.core.threads import one_learning_thread

ROWS_IN_A_GROUP = 8192  # of nodes and links, so that one word's are read without the others
DICTIONARY_BYTES = 1 << 14  # a column with more distinct values is smaller and quicker without one
RESULTS_KEPT = 2  # for each stage: enough to switch an option on and off at no cost


@dataclass(frozen=True)
class Result:
    """What a run read, by digest, and what it gave."""

    code: str
    read: dict[str, str | None]
    tables: dict[str, str]
    counts: list[Count]
    warnings: list[str]

    @property
    def key(self) -> str:
        return digest([self.code, self.read])[:16]


class StageCache:
    """The results of one stage, each in a folder that appears whole or not at all."""

    def __init__(self, root: Path, stage: Stage) -> None:
        self.stage = stage
        self.folder = root / stage.name
        self.code = code_digest(stage.function.partition(":")[0])

    def files(self, result: Result) -> dict[str, Path]:
        return {name: self.folder / result.key / f"{name}.parquet" for name in result.tables}

    def find(self, digests: Mapping[str, str]) -> Result | None:
        """A result of the same code, on inputs that have not changed since."""
        for record in self.folder.glob("[!.]*/result.json"):
            with suppress(msgspec.DecodeError):
                result = msgspec.json.decode(record.read_bytes(), type=Result)
                if (
                    result.code == self.code
                    and all(digests.get(name) == seen for name, seen in result.read.items())
                    and self._intact(result)
                ):
                    record.touch()
                    return result
        return None

    def run(
        self, inputs: Inputs, digests: Mapping[str, str], advance: Callable[[float], None]
    ) -> Result:
        workshop = replace(inputs.workshop, cache=self.folder / ".workshop", progress=advance)
        inputs, tally = replace(inputs, workshop=workshop, read=set()), Tally()
        function = pkgutil.resolve_name(self.stage.function)
        with rare_collections(), one_learning_thread():
            tables = function(inputs, tally)
        if len(tally.listed) > sum(len(count.examples) for count in tally.counts):
            import pyarrow as pa

            tables[SET_ASIDE + self.stage.name] = pa.Table.from_pylist(tally.listed)
        draft = self.folder / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        read = {name: digests.get(name) for name in sorted(inputs.read)}
        written = write_tables(tables, draft)
        result = Result(self.code, read, written, tally.counts, tally.warnings)
        (draft / "result.json").write_bytes(msgspec.json.encode(result))
        shutil.rmtree(self.folder / result.key, ignore_errors=True)
        draft.rename(self.folder / result.key)
        self._prune()
        return result

    def _intact(self, result: Result) -> bool:
        return all(
            file.is_file() and file_digest(file) == result.tables[name]
            for name, file in self.files(result).items()
        )

    def _prune(self) -> None:
        records = sorted(self.folder.glob("*/result.json"), key=lambda f: f.stat().st_mtime_ns)
        kept = {record.parent for record in records[-RESULTS_KEPT:]}
        for folder in set(self.folder.glob("[!.]*")) - kept:
            shutil.rmtree(folder, ignore_errors=True)


def write_tables(tables: Tables, folder: Path) -> dict[str, str]:
    """Write each table as Parquet, and return the files' digests."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    for name, table in tables.items():
        arrow = pa.table(table.reset_index(drop=True)) if hasattr(table, "index") else table
        plain = arrow.replace_schema_metadata().combine_chunks()
        looked_up = name.startswith("nodes.") or "evidence" in plain.column_names
        group = ROWS_IN_A_GROUP if looked_up else None
        pq.write_table(
            plain,
            folder / f"{name}.parquet",
            group,
            compression="zstd",
            dictionary_pagesize_limit=DICTIONARY_BYTES,
        )
    return {name: file_digest(folder / f"{name}.parquet") for name in tables}
