"""Each file's counts, kept on disk so that adding a file costs only that file."""

import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from treille.core.tally import Tally
from treille.corpus.counts import EXAMPLES, Counts
from treille.corpus.schemes import check_scheme, other_labels
from treille.corpus.tokens import Fault, Tokens
from treille.errors import InputError

FAULTS_KEPT = 5
SPARE = 1 << 30  # bytes kept of files that the last build did not use
_SENTENCES = pa.schema({"rank": pa.int64(), "text": pa.large_string()})
_PARTS = ("summary.json", "words.parquet", "counts.parquet", "sentences.parquet")
_OPTIONS = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}


@dataclass
class Summary:
    """What was read of a file, and what was skipped."""

    sentences: int = 0
    tokens: int = 0
    malformed: int = 0
    faults: list[Fault] = field(default_factory=list)  # the first few
    other_labels: dict[str, int] = field(default_factory=dict)  # tags and relations outside UD

    @classmethod
    def of(cls, tokens: Tokens) -> "Summary":
        faults, labels = tokens.faults, other_labels(tokens)
        return cls(tokens.sentence_count, tokens.nobody, len(faults), faults[:FAULTS_KEPT], labels)

    def add(self, later: "Summary") -> None:
        self.sentences += later.sentences
        self.tokens += later.tokens
        self.malformed += later.malformed
        self.faults = (self.faults + later.faults)[:FAULTS_KEPT]
        self.other_labels = dict(Counter(self.other_labels) + Counter(later.other_labels))

    def report(self, path: Path, subject: str, tally: Tally) -> None:
        tally.count(subject, "sentences", self.sentences)
        tally.count(subject, "tokens", self.tokens)
        faults = [f"{path}, line {line}: {problem}" for line, problem in self.faults]
        tally.set_aside(subject, "malformed sentences", self.malformed, faults)
        labels = self.other_labels
        tally.set_aside(subject, "labels that are not UD's", sum(labels.values()), sorted(labels))
        if faults:
            tally.warn(f"{faults[0]}. Malformed sentences skipped in the file: {self.malformed:,}.")

    def check(self, path: Path) -> None:
        if self.malformed > self.sentences:
            raise InputError(
                path,
                f"{self.faults[0].problem}, and {self.malformed:,} of its "
                f"{self.malformed + self.sentences:,} sentences are malformed. Give parsed "
                "CoNLL-U, or name the file *.txt if it is plain text.",
                self.faults[0].line,
            )
        check_scheme(path, self.other_labels, self.tokens)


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
