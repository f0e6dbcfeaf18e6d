"""Reading Princeton WordNet, beside NLTK."""

import tarfile
import warnings
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Timing, best_of

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.sources import wordnet


def run(bench: Bench) -> Iterator[Timing]:
    folder = _unpacked(bench)
    ours = best_of(2, lambda: wordnet.read(Inputs({}, {"wordnet": folder}), Tally()))
    theirs = best_of(1, lambda: _read_with_nltk(folder))
    yield Timing("Read synsets, relations and sense keys", "WordNet 3.0", ours, "NLTK", theirs)


def _unpacked(bench: Bench) -> Path:
    """The dict folder, with the files that NLTK asks for and the archive lacks."""
    with tarfile.open(bench.shared / "data" / "wordnet" / "WNdb-3.0.tar.gz") as archive:
        archive.extractall(bench.scratch, filter="data")
    folder = bench.scratch / "dict"
    names = wordnet.LEXNAMES.read_text(encoding="utf-8").split()
    lines = "".join(f"{number:02} {name} 0\n" for number, name in enumerate(names))
    (folder / "lexnames").write_text(lines, encoding="utf-8")
    for pos in ("noun", "verb", "adj", "adv"):
        (folder / f"{pos}.exc").touch()
    return folder


def _read_with_nltk(folder: Path) -> list[tuple]:
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """NLTK would map this WordNet to its own copy, which is no part of the job."""

    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):  # that it has no other language
        synsets = Reader(str(folder), None).all_synsets()
    return [(s.definition(), [lemma.key() for lemma in s.lemmas()]) for s in synsets]
