"""From a build's options to the files that its stages read."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from treille.core.digests import Digests
from treille.core.output import source_inputs
from treille.core.progress import Progress
from treille.core.stage import USER_CORPUS, CorpusFile
from treille.core.tally import Tally
from treille.corpus.discovery import survey
from treille.errors import InputError
from treille.home import Home
from treille.pipeline.choice import Choice
from treille.sources.catalogue import CATALOGUE, OWN_LEXICON, choose
from treille.sources.download import locate

SAMPLE = Path(__file__).parents[1] / "sample"
CREDITED = ("name", "title", "version", "licence", "credit", "homepage")


def source_paths(
    choice: Choice, sample: bool, mirror: Path | None, digests: Digests, progress: Progress
) -> dict[str, Path]:
    """Where each source of the build lies, after any download."""
    own = choice.sources
    names = choose(own, choice.without, choice.with_)
    if sample:
        paths = {name: own.get(name, SAMPLE / name) for name in names}
        return {name: path for name, path in paths.items() if path.exists()}
    return {
        name: own.get(name) or locate(CATALOGUE[name], mirror, digests.file, progress)
        for name in names
    }


def corpus_files(
    sources: Mapping[str, Path], corpus: Iterable[Path], digests: Digests, tally: Tally
) -> list[CorpusFile]:
    """The treebanks' files, then the user's. A text named twice, or copied, counts once."""
    places = [(path, name) for name, path in sources.items() if name.startswith("ud-")]
    found: dict[str, CorpusFile] = {}
    for place, source in places + [(path, USER_CORPUS) for path in corpus]:
        files, passed_over = survey(place)
        for file in files:
            if digests.file(file) in found:
                tally.set_aside(source, "copies of another file", examples=[file.name])
            found.setdefault(digests.file(file), CorpusFile(file, source, digests.file(file)))
        if source == USER_CORPUS:
            for reason, others in passed_over.items():
                tally.set_aside(source, reason, len(others), (file.name for file in others))
    return list(found.values())


def credit(name: str, sample: bool, own: bool) -> dict[str, str]:
    """A source's terms, as the manifest and the exports state them."""
    if name in (OWN_LEXICON, USER_CORPUS):
        terms = (name, f"The builder's own {name}", "", "as its owner sets", "", "")
    elif sample and not own:
        terms = (name, f"Sample in the format of {CATALOGUE[name].title}", "", "MIT", "Treille", "")
    else:
        terms = tuple(getattr(CATALOGUE[name], field) for field in CREDITED)
    return dict(zip(CREDITED, terms, strict=True)) | ({"version": "own copy"} if own else {})


def home_inputs(home: Home) -> Iterator[Path]:
    """The files and folders that a home's graph is made from, which no output may replace."""
    yield from source_inputs(home)
    for path in Choice.of(home.current()).corpus:
        with suppress(InputError):  # it has gone
            yield from survey(path).files
