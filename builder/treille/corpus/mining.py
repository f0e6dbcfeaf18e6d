"""Mining corpus files block by block, on as many workers as the work is worth."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treille.core.stage import USER_CORPUS, CorpusFile, Workshop
from treille.corpus.clauses import Clauses
from treille.corpus.counts import Counts, key_of, merged, summed
from treille.corpus.discovery import is_conllu
from treille.corpus.examples import NO_EXAMPLE, ranks
from treille.corpus.lexicon import unpack
from treille.corpus.parsing import TEXT_BLOCK, parse_block, text_blocks
from treille.corpus.reading import BLOCK, Block, conllu_blocks, unpacked_size
from treille.corpus.results import FileResult
from treille.corpus.summary import Summary
from treille.corpus.tokens import Tokens
from treille.corpus.triples import extract
from treille.corpus.vocabulary import Vocabulary
from treille.corpus.workers import Workers, start_workers

_MOST_THREADS = 3  # the part of the work that holds Python's lock would keep more waiting
_BLOCKS_A_PROCESS = 8  # a process takes about as long to start as to mine these
_MOST_READERS = 8  # files decompressed at once


class Mined(NamedTuple):
    counts: Counts
    sentences: pa.Table  # rank and text of those that the counts give as examples
    summary: Summary
    stored: int


@dataclass(frozen=True)
class Miner:
    """All that a worker needs, besides a block."""

    lexicon: bytes
    model: str
    block_size: int = BLOCK

    def mine_files(self, jobs: Sequence[tuple[CorpusFile, FileResult]], workshop: Workshop) -> None:
        """Write the result of each file. Several are read at once, to keep the workers fed."""
        number, light = self._plan([file.path for file, _ in jobs], workshop.workers)
        meter = _Meter(sum(file.path.stat().st_size for file, _ in jobs), workshop.progress)
        with start_workers(number, workshop.scheduler, threads=light) as workers:
            readers = min(workers.number, len(jobs), _MOST_READERS)
            mine = partial(self._mine_file, workers.shared_by(readers), meter)
            with ThreadPoolExecutor(readers) as threads:
                try:
                    list(threads.map(mine, *zip(*jobs, strict=True)))
                finally:
                    meter.stopped = True

    def mine_block(self, treebank: bool, block: Block) -> Mined:
        lexicon = unpack(self.lexicon)
        parsed = block if is_conllu(block.path) else parse_block(self.model, block)
        tokens = Tokens(parsed, lexicon, gold=treebank)
        clauses = Clauses(tokens, lexicon)
        vocabulary = Vocabulary(clauses, lexicon)
        head, slot, dependent, flagged, token = extract(clauses, vocabulary, treebank)
        words, rank = pa.array(vocabulary.numbers.names, pa.large_string()), ranks(tokens, treebank)
        occurrences = Counts(
            words,
            key_of(head, slot, dependent),
            np.ones(len(head), np.int64),
            flagged.astype(np.int64),
            rank[None, tokens.sentence[token]],
        )
        counts = summed(words, [occurrences])
        sentences = pa.table({"rank": rank[:-1], "text": tokens.texts})
        quoted = pa.array(counts.examples[counts.examples != NO_EXAMPLE])
        sentences = sentences.filter(pc.is_in(sentences["rank"], quoted))
        return Mined(counts, sentences, Summary.of(tokens), block.stored)

    def _mine_file(
        self, workers: Workers, meter: "_Meter", file: CorpusFile, result: FileResult
    ) -> None:
        path, summary = file.path, Summary()
        blocks = conllu_blocks(path, self.block_size) if is_conllu(path) else text_blocks(path)

        def counted(keep_sentences: Callable[[pa.Table], None]) -> Iterator[Counts]:
            for mined in workers.map(partial(self.mine_block, file.source != USER_CORPUS), blocks):
                meter.advance(mined.stored)
                summary.add(mined.summary)
                keep_sentences(mined.sentences)
                yield mined.counts
            summary.check(path)

        result.write(lambda keep_sentences: merged(counted(keep_sentences)), summary)

    def _plan(self, paths: list[Path], cores: int) -> tuple[int, bool]:
        """How many workers, and whether threads will do: they start at once and share a lexicon."""
        text = sum(unpacked_size(path) for path in paths if not is_conllu(path)) // TEXT_BLOCK
        blocks = sum(unpacked_size(path) for path in paths if is_conllu(path)) // self.block_size
        processes = min(cores, text + blocks // _BLOCKS_A_PROCESS)
        if processes > _MOST_THREADS or (text and processes > 1):
            return processes, False
        return min(cores, blocks, _MOST_THREADS), True


class _Meter:
    """The progress of several readers, which also stops them all when one fails."""

    def __init__(self, total: int, report: Callable[[float], None]) -> None:
        self._total, self._report, self._done = total, report, 0
        self._lock = threading.Lock()
        self.stopped = False

    def advance(self, size: int) -> None:
        if self.stopped:
            raise CancelledError
        with self._lock:
            self._done += size
            self._report(self._done / self._total)
