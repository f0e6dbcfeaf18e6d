"""`annotate` on CoNLL-U, beside `conllu` merely reading it. Times are CPU times."""

import lzma
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import conllu
from harness import Bench, Timing, command

PEER = "conllu, reading only"
RUNS = 5  # on one sentence, of which the shortest counts


def run(bench: Bench) -> Iterator[Timing]:
    home = bench.real()
    for name in ("wikinews", "assemblee") if bench.large else ("wikinews",):
        plain = bench.scratch / f"{name}.conllu"
        with (
            lzma.open(bench.shared / "corpus" / f"{plain.name}.xz") as text,
            plain.open("wb") as out,
        ):
            shutil.copyfileobj(text, out)
        with plain.open(encoding="utf-8") as stream:
            start, tokens = time.process_time(), sum(map(len, conllu.parse_incr(stream)))
        peer = time.process_time() - start
        seconds, memory = _annotating(plain, home)
        yield Timing("treille annotate", f"{tokens:,} tokens", seconds, PEER, peer, memory)
    with plain.open(encoding="utf-8") as stream:
        sentence = next(conllu.parse_incr(stream)).serialize()
    (short := bench.scratch / "sentence.conllu").write_text(sentence, encoding="utf-8")
    seconds, memory = min(_annotating(short, home) for _ in range(RUNS))
    yield Timing("treille annotate", "one sentence", seconds, note=memory)


def _annotating(path: Path, home: Path) -> tuple[float, str]:
    usage = command("annotate", path, "--home", home)
    return usage.cpu, f"{usage.peak / 1e9:.1f} GB"
