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
    home = bench.real()
    plain = bench.scratch / "assemblee.conllu"
    with lzma.open(bench.shared / "corpus" / f"{plain.name}.xz") as text, plain.open("wb") as out:
        shutil.copyfileobj(text, out)
    peer = _conllu_rate(plain)
    _mined(home, [bench.shared / "data/ud-pud/fr_pud-ud-test.conllu"])  # compiles, the first time
    seconds = _extracting(home, plain, result := FileResult(bench.scratch / "counts"))
    tokens, note = result.summary().tokens, f"the peer's time is scaled from {PEER_SHARE >> 20} MB"
    yield Timing("Read and extract", f"{tokens:,} tokens", seconds, PEER, tokens / peer, note)
    yield _at_scale(bench, 1, peer)
    if bench.large:
        yield _at_scale(bench, 10, peer)
        yield _parsing(bench)


def _mined(
    home: Path,
    paths: list[Path],
    workers: int = 1,
    source: str = USER_CORPUS,
) -> Tables:
    """The whole corpus stage, with an empty cache. A file named twice is mined twice."""
    files = [CorpusFile(path, source, digest(number)) for number, path in enumerate(paths)]
    inputs = Inputs(Home(home).current().tables, workshop=Workshop(workers=workers))
    return mine(replace(inputs, corpus_files=files), Tally())


def _extracting(home: Path, path: Path, result: FileResult) -> float:
    """From the file to its cached counts, with no form looked up beforehand."""
    inputs = Inputs(Home(home).current().tables)
    miner = Miner(pack(inputs["lefff"], listed_compounds(inputs)), DEFAULT_MODEL)
    unpack.cache_clear()
    unpack(miner.lexicon)
    job = CorpusFile(path, USER_CORPUS, ""), result
    return best_of(1, lambda: miner.mine_files([job], Workshop(workers=CORES)))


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

    home, gold = bench.real(), bench.shared / "data/ud-gsd/fr_gsd-ud-test.conllu"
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
    usage = python(__file__, bench.real(), folder, copies)
    job = f"The corpus stage on the shared corpus × {copies}"
    note = f"{usage}; the peer's time is scaled"
    return Timing(job, f"{tokens:,} tokens, xz", usage.seconds, PEER, tokens / peer, note)


if __name__ == "__main__":
    _mined(Path(sys.argv[1]), survey(Path(sys.argv[2])).files * int(sys.argv[3]), CORES)
