"""Mining and parsing, beside the `conllu` package and plain spaCy."""

import json
import lzma
import re
import shutil
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from os import cpu_count
from pathlib import Path
from tempfile import mkdtemp

import conllu
from harness import Bench, Timing, best_of, python

from treille.core.digests import digest
from treille.core.stage import USER_CORPUS, CorpusFile, Inputs, Tables, Workshop
from treille.core.tally import Tally
from treille.corpus import DEFAULT_MODEL
from treille.corpus.discovery import survey
from treille.corpus.lexicon import unpack
from treille.corpus.mining import Miner
from treille.corpus.packing import listed_compounds, pack
from treille.corpus.parsing import parse
from treille.corpus.results import FileResult
from treille.corpus.tables import mine
from treille.home import Home

CORES = cpu_count() or 1
PEER = "conllu, reading only"
PEER_SHARE = 20 << 20  # bytes that `conllu` reads; its time for a whole file is scaled from them


def run(bench: Bench) -> Iterator[Timing]:
    home = bench.homes["real"]
    plain = bench.scratch / "assemblee.conllu"
    with lzma.open(bench.shared / "corpus" / f"{plain.name}.xz") as text, plain.open("wb") as out:
        shutil.copyfileobj(text, out)
    peer = _conllu_rate(plain)
    _mined(home, [bench.shared / "data/ud-pud/fr_pud-ud-test.conllu"])  # compiles, the first time
    tally = Tally()
    stage = best_of(1, lambda: _mined(home, [plain], CORES, tally))
    tokens, note = _tokens(tally), f"the peer's time is scaled from the first {PEER_SHARE >> 20} MB"
    jobs = {"The corpus stage on one file: lexicon, extraction and tables": stage}
    for workers in sorted({1, CORES}):
        jobs[f"Read and extract, {workers} of {CORES} cores"] = _extracting(bench, plain, workers)
    for job, seconds in jobs.items():
        yield Timing(job, f"{tokens:,} tokens", seconds, PEER, tokens / peer, note)
    if bench.large:
        yield _parsing(bench)
        for copies in (1, 10):
            yield _at_scale(bench, copies, peer)


def _mined(
    home: Path,
    paths: list[Path],
    workers: int = 1,
    tally: Tally | None = None,
    source: str = USER_CORPUS,
) -> Tables:
    """The whole corpus stage, with an empty cache. A file named twice is mined twice."""
    files = [CorpusFile(path, source, digest(number)) for number, path in enumerate(paths)]
    inputs = Inputs(Home(home).current().tables, workshop=Workshop(workers=workers))
    return mine(replace(inputs, corpus_files=files), tally or Tally())


def _extracting(bench: Bench, path: Path, workers: int) -> float:
    """From the file to its cached counts, with no form looked up beforehand."""
    inputs = Inputs(Home(bench.homes["real"]).current().tables)
    miner = Miner(pack(inputs["lefff"], listed_compounds(inputs)), DEFAULT_MODEL)
    unpack.cache_clear()
    unpack(miner.lexicon)
    job = CorpusFile(path, USER_CORPUS, ""), FileResult(bench.scratch / "counts")
    return best_of(1, lambda: miner.mine_files([job], Workshop(workers=workers)))


def _tokens(tally: Tally) -> int:
    return sum(count.number for count in tally.counts if count.what == "tokens")


def _conllu_rate(path: Path) -> float:
    with path.open(encoding="utf-8") as stream:
        start, tokens = time.perf_counter(), 0
        for sentence in conllu.parse_incr(stream):
            tokens += len(sentence)
            if stream.buffer.tell() > PEER_SHARE:
                break
    return tokens / (time.perf_counter() - start)


def _parsing(bench: Bench) -> Timing:
    """Also tells how far the triples of parsed text agree with those of the gold trees."""
    import spacy

    home, gold = bench.homes["real"], bench.shared / "data/ud-gsd/fr_gsd-ud-test.conllu"
    texts = re.findall("^# text = (.*)", gold.read_text(encoding="utf-8"), re.MULTILINE)
    (path := bench.scratch / "gsd.txt").write_text("\n\n".join(texts), encoding="utf-8")
    found, right = (
        {row[1:] for row in table[table["dependent_pos"] != ""].iloc[:, :6].itertuples()}
        for table in (
            _mined(home, parse([path], bench.scratch))["cooccurrences"],
            _mined(home, [gold], source="ud-gsd")["cooccurrences"],
        )
    )
    shared = len(found & right)
    note = (
        f"on UD GSD test, triples have P {shared / len(found):.1%} and R {shared / len(right):.1%}"
    )

    raw = bench.shared / "corpus/raw/wikinews.txt.xz"
    lines = lzma.decompress(raw.read_bytes()).decode().splitlines()
    seconds = best_of(1, lambda: parse([raw], mkdtemp(dir=bench.scratch)))
    peer = best_of(1, lambda: sum(map(len, spacy.load(DEFAULT_MODEL, exclude=["ner"]).pipe(lines))))
    return Timing("parse()", raw.name, seconds, "spaCy's pipe, one process", peer, note)


def _at_scale(bench: Bench, copies: int, peer: float) -> Timing:
    """The stage alone, in a process of its own. Copies add tokens but no vocabulary."""
    folder = bench.shared / "corpus"
    parts = json.loads((folder / "SOURCES.json").read_bytes()).values()
    tokens = copies * sum(part["tokens"] for part in parts)
    seconds, memory = python(__file__, bench.homes["real"], folder, copies)
    job = f"The corpus stage on the shared corpus × {copies}"
    note = f"{memory} in all processes; the peer's time is scaled"
    return Timing(job, f"{tokens:,} tokens, xz", seconds, PEER, tokens / peer, note)


if __name__ == "__main__":
    _mined(Path(sys.argv[1]), survey(Path(sys.argv[2])).files * int(sys.argv[3]), CORES)
