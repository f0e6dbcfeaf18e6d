"""Each file's counts, kept on disk so that adding a file costs only that file."""

import shutil
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from treille.corpus.counts import EXAMPLES, Counts
from treille.corpus.summary import Summary

SPARE = 1 << 30  # bytes kept of files that the last build did not use
_SENTENCES = pa.schema({"rank": pa.int64(), "text": pa.large_string()})
_PARTS = ("summary.json", "words.parquet", "counts.parquet", "sentences.parquet")
_OPTIONS = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}


@dataclass(frozen=True)
class FileResult:
    """A folder that appears whole or not at all."""

    folder: Path

    def exists(self) -> bool:
        return all((self.folder / part).is_file() for part in _PARTS)

    def write(self, mine: Callable[[Callable[[pa.Table], None]], Counts], summary: Summary) -> None:
        """`mine` is handed a way to write sentences out as it goes: memory never holds them."""
        draft = self.folder.with_name(f".{self.folder.name}")
        draft.mkdir(parents=True, exist_ok=True)
        with pq.ParquetWriter(draft / "sentences.parquet", _SENTENCES, **_OPTIONS) as sentences:
            counts = mine(sentences.write_table)
        columns = [counts.keys, counts.count, counts.flagged, *counts.examples]
        names = ["key", "count", "flagged", *(f"example{place}" for place in range(EXAMPLES))]
        pq.write_table(pa.table(columns, names), draft / "counts.parquet", **_OPTIONS)
        pq.write_table(pa.table({"word": counts.words}), draft / "words.parquet", **_OPTIONS)
        (draft / "summary.json").write_bytes(msgspec.json.encode(summary))
        shutil.rmtree(self.folder, ignore_errors=True)
        draft.rename(self.folder)

    def summary(self) -> Summary:
        return msgspec.json.decode((self.folder / "summary.json").read_bytes(), type=Summary)

    def counts(self) -> Counts:
        words, table = (pq.ParquetFile(self.folder / part).read() for part in _PARTS[1:3])
        keys, count, flagged, *examples = (column.to_numpy() for column in table.columns)
        return Counts(words["word"].combine_chunks(), keys, count, flagged, np.stack(examples))

    def sentences(self) -> Iterator[pa.RecordBatch]:
        with pq.ParquetFile(self.folder / "sentences.parquet", pre_buffer=False) as file:
            yield from file.iter_batches()


def prune(cache: Path, code: str, used: Collection[FileResult]) -> None:
    """Delete what other code made, what was cut short, and the least recently used of the rest."""
    for result in used:
        result.folder.touch()
    spare = set(cache.glob("*")) - {result.folder for result in used}
    room = SPARE
    for folder in sorted(spare, key=lambda folder: -folder.stat().st_mtime_ns):
        if folder.name.startswith(code):
            room -= sum(part.stat().st_size for part in folder.iterdir())
        if room < 0 or not folder.name.startswith(code):
            shutil.rmtree(folder, ignore_errors=True)
