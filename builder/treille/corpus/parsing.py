"""Plain French text to CoNLL-U, with spaCy."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from importlib.metadata import PackageNotFoundError, version
from itertools import count, pairwise, takewhile
from pathlib import Path
from typing import Any

from treille.core.digests import digest, file_digest
from treille.core.output import SEAL, check_sealed, sealed_file
from treille.core.progress import QUIET, Progress
from treille.core.stage import USER_CORPUS
from treille.core.tally import Tally
from treille.corpus import DEFAULT_MODEL
from treille.corpus.clitics import restored, straightened
from treille.corpus.columns import DECLARATION, declared
from treille.corpus.discovery import is_conllu, stem, survey
from treille.corpus.reading import Block, conllu_blocks, read_blocks, unpacked_size
from treille.corpus.words import sentence_of, word_of
from treille.corpus.workers import start_workers
from treille.errors import InputError, TreilleError, import_extra

TEXT_BLOCK = 1 << 17  # bytes: a few seconds of parsing
PASSAGE = 3000  # characters that spaCy sees at once, which bounds its memory
_STAMP_WITHIN = 4096  # bytes from the start of a parsed file

# A block ends at the last sentence end, or failing that line end, space or character.
_WHOLE = re.compile(rb".*[.!?]\s+(?=[A-Z])|.*\n|.*\s|.+(?=[^\x80-\xbf])", re.DOTALL)
_PASSAGE = re.compile(
    rf"(?:.{{1,{PASSAGE}}}$|.{{1,{PASSAGE}}}[.!?] |.{{1,{PASSAGE}}} |.{{{PASSAGE}}})"
)
_CONLLU_LINE = re.compile(r"^1\t(?:[^\t\n]*\t){5}\d+\t", re.MULTILINE)
_SENTENCE_ENDS = '.!?…:;»”")'
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b]")


def parse(
    paths: Iterable[Path | str],
    out: Path | str,
    *,
    model: str = DEFAULT_MODEL,
    workers: int | None = None,
    scheduler: str | None = None,
    tally: Tally | None = None,
    progress: Progress = QUIET,
) -> list[Path]:
    """Parse the .txt files under these paths into a folder, and return their CoNLL-U files.

    A file already parsed there from the same text and model is kept, with any corrections. One that
    is out of date is replaced, unless it was edited, which is an error. The other arguments are the
    options of `treille parse`. `tally` is told what is passed over.
    """
    tally = tally or Tally()
    targets = _targets(paths, Path(out).expanduser(), tally)
    parser = _identity(model)
    stamps = {target: _stamp(source, parser) for target, source in targets.items()}
    pending = {t: source for t, source in targets.items() if not _has_stamp(t, stamps[t])}
    for target in pending:
        check_sealed(target)
    if done := [str(source) for target, source in targets.items() if target not in pending]:
        tally.set_aside(USER_CORPUS, "files already parsed", len(done), done)
    blocks = sum(unpacked_size(source) for source in pending.values()) // TEXT_BLOCK
    with start_workers(min(workers or os.cpu_count() or 1, blocks), scheduler) as pool:
        # One stream of blocks keeps the workers busy from each small file to the next.
        jobs = (block for source in pending.values() for block in _closed(source))
        parsed = pool.map(partial(parse_block, model), jobs)
        for target, source in pending.items():
            with progress.task(f"Parsing {source}") as advance:
                own = takewhile(lambda block: block.line > 0, parsed)
                opening = b"%b\n# %b\n" % (stamps[target], SEAL)
                _write(_numbered(own, opening), target, source.stat().st_size, advance)
    return list(targets)


def parsed_blocks(path: Path, model: str) -> Iterator[Block]:
    """The CoNLL-U of any corpus file."""
    if is_conllu(path):
        return conllu_blocks(path)
    return _numbered(parse_block(model, block) for block in text_blocks(path))


def parsed_string(text: str, model: str) -> Iterator[Block]:
    """The CoNLL-U of a string, which may be CoNLL-U already."""
    block = Block(Path("text"), 1, text.encode(errors="replace"))
    if declaration := DECLARATION.search(block.content):
        return iter([replace(block, columns=declared(declaration, block.path, 1))])
    return iter([block]) if _CONLLU_LINE.search(text) else _numbered([parse_block(model, block)])


def _closed(source: Path) -> Iterator[Block]:
    """A file's blocks, then one at line 0 to mark its end."""
    yield from text_blocks(source)
    yield Block(source, 0, b"")


def _stamp(source: Path, parser: str) -> bytes:
    """The comment that opens a parsed file, and tells whether to parse it again."""
    return f"# parsed_from = {digest([file_digest(source), parser])[:20]}".encode()


def _identity(model: str) -> str:
    """What changes when a model is upgraded, or trained again into the same folder."""
    with suppress(PackageNotFoundError, ValueError):
        return f"{model} {version(model)}"
    is_model = Path(model, "meta.json").is_file()
    files = sorted(f for f in Path(model).rglob("*") if f.is_file()) if is_model else []
    return digest([model, *map(file_digest, files)])


def _has_stamp(path: Path, stamp: bytes) -> bool:
    """An editor may have put a byte-order mark, or other comments, before it."""
    with suppress(FileNotFoundError), path.open("rb") as stream:
        return stamp in stream.read(_STAMP_WITHIN)
    return False


def _numbered(blocks: Iterable[Block], opening: bytes = b"") -> Iterator[Block]:
    """Number the sentences, and put the opening comments before the first."""
    numbers = count(1)
    for block in blocks:
        sentences = block.content.split(b"\n\n")[:-1]
        lines = (
            b"%b# sent_id = %d\n%b\n\n" % (opening if number == 1 else b"", number, sentence)
            for sentence, number in zip(sentences, numbers, strict=False)
        )
        yield replace(block, content=b"".join(lines))


def _write(
    blocks: Iterable[Block], target: Path, size: int, advance: Callable[[float], None]
) -> None:
    done = 0
    with sealed_file(target) as stream:
        for block in blocks:
            stream.write(block.content)
            done += block.stored
            advance(done / max(size, 1))


def _targets(paths: Iterable[Path | str], out: Path, tally: Tally) -> dict[Path, Path]:
    """The text behind each file to write. A folder's layout is kept."""
    targets: dict[Path, Path] = {}
    seen: set[Path] = set()
    for path in (Path(path).expanduser() for path in paths):
        found = survey(path, parsed=False)
        for reason, files in found.passed_over.items():
            tally.set_aside(USER_CORPUS, reason, len(files), files)
        for source in found.files:
            if is_conllu(source):
                raise InputError(source, "this is already CoNLL-U. Give it to --corpus as it is.")
            folder = source.parent.relative_to(path) if path.is_dir() else ""
            target = out / folder / f"{stem(source)}.conllu"
            if source.resolve() not in seen and targets.setdefault(target, source) != source:
                raise InputError(source, f"{targets[target]} also gives {target}. Rename one.")
            seen.add(source.resolve())
    return targets


def text_blocks(path: Path) -> Iterator[Block]:
    return read_blocks(path, TEXT_BLOCK, _WHOLE)


def parse_block(model: str, block: Block) -> Block:
    """The CoNLL-U of a block of text."""
    text = block.text()
    if "\0" in text:
        raise InputError(block.path, "this is not UTF-8 text. Save it as UTF-8.", block.line)
    if _CONLLU_LINE.search(text):
        raise InputError(block.path, "this is CoNLL-U, not plain text. Name it *.conllu.")
    # The model was trained on straight apostrophes. The forms are taken from the text as written.
    pipeline = _pipeline(model)
    straight = (straightened(passage) for passage in passages(text))
    docs = ((_tokenized(pipeline, own[0].replace("’", "'")), own) for own in straight)
    verbs, sentences = _infinitives(model), []
    for doc, (passage, openings) in pipeline.pipe(docs, as_tuples=True, batch_size=32):
        for sentence in doc.sents:
            words = [word_of(t, passage[t.idx : t.idx + len(t)], verbs) for t in sentence]
            sentences.append(sentence_of(restored(words, openings)))
    return Block(block.path, block.line, "".join(sentences).encode(), block.stored)


def passages(text: str) -> Iterator[str]:
    """Paragraphs, cut short. A line break ends one, unless the sentence plainly runs on."""
    paragraphs: list[list[str]] = [[]]
    for line in _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).splitlines():
        words, before = line.split(), paragraphs[-1]
        if words and before and (words[0][0].islower() or before[-1].endswith(",")):
            before += words
        else:
            paragraphs.append(words)
    for words in paragraphs:
        yield from (passage.strip() for passage in _PASSAGE.findall(" ".join(words)))


def _tokenized(pipeline: Any, passage: str) -> Any:
    """Left free, the parser would end sentences anywhere, even inside "faites-les"."""
    doc = pipeline.make_doc(passage)
    for before, token in pairwise(doc):
        if not (before.whitespace_ and before.text[-1] in _SENTENCE_ENDS):
            token.is_sent_start = False
    return doc


def conllu_of(doc: Any) -> tuple[str, list[int]]:
    """The CoNLL-U of a document that the user has parsed, and the token behind each word."""
    sentences, tokens = [], []
    for sentence in doc.sents if len(doc) else ():
        kept = [token for token in sentence if not token.is_space]
        words = [word_of(token, " ".join(token.text.split())) for token in kept]
        for token, word in zip(kept, words, strict=True):
            above = (head for head in token.ancestors if not head.is_space)
            word.head, word.lemma = next(above, token).idx, " ".join(word.lemma.split())
        sentences += [sentence_of(words)] if words else []
        tokens += [token.i for token in kept]
    return "".join(sentences), tokens


@lru_cache(maxsize=1)
def _infinitives(model: str) -> frozenset[str]:
    """Those that the model's lemmatizer lists, if it works by rules."""
    lookups = getattr(dict(_pipeline(model).pipeline).get("lemmatizer"), "lookups", None)
    return frozenset(lookups.get_table("lemma_index", {}).get("verb", ()) if lookups else ())


@lru_cache(maxsize=1)
def _pipeline(model: str) -> Any:
    spacy = import_extra("spacy", "parse")
    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except (OSError, ValueError) as error:
        raise TreilleError(
            f"spaCy cannot load the model '{model}', which plain text needs. Run `python -m spacy "
            f"download {DEFAULT_MODEL}`, or name a model's folder with --model (for a build: "
            "`model` under [corpus] in treille.toml)."
        ) from error
    if pipeline.lang != "fr" or "parser" not in pipeline.pipe_names:
        raise TreilleError(f"The model '{model}' does not parse French. Try {DEFAULT_MODEL}.")
    return pipeline
