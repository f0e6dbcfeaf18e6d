"""Streaming a corpus file, compressed or not."""

import lzma
import re
import zlib
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from treille.core.files import COMPRESSIONS
from treille.corpus.columns import DECLARATION, KEYWORD, STANDARD, declared
from treille.errors import InputError

BLOCK = 16 << 20  # bytes: about 300,000 tokens
LONGEST_SENTENCE = 32 << 20

_UP_TO_LAST_BLANK_LINE = re.compile(rb".*\n[ \t\r]*\n", re.DOTALL)


@dataclass(frozen=True)
class Block:
    """A part of a file that can be worked on alone."""

    path: Path
    line: int  # its first
    content: bytes
    stored: int = 0  # how many bytes of the file it took, for progress
    columns: tuple[str, ...] = STANDARD

    def check(self) -> None:
        """Refuse CoNLL-U that has no lines, or is not UTF-8."""
        if b"\n" not in self.content and b"\r" in self.content.rstrip():
            problem = "its lines end with a bare carriage return. Save it with LF or CRLF."
            raise InputError(self.path, problem, self.line)
        buffers = pa.py_buffer(array("q", [0, len(self.content)])), pa.py_buffer(self.content)
        try:  # Arrow tells several times faster than decoding does
            pa.LargeStringArray.from_buffers(1, *buffers).validate(full=True)
        except pa.ArrowInvalid:
            self.text()

    def text(self) -> str:
        try:
            return self.content.decode()
        except UnicodeDecodeError as error:
            line = self.line + self.content.count(b"\n", 0, error.start)
            raise InputError(self.path, "this is not UTF-8. Save it as UTF-8.", line) from error


def unpacked_size(path: Path) -> int:
    """A guess, good enough to tell how many workers a file is worth."""
    return path.stat().st_size * (8 if path.suffix.lower() in COMPRESSIONS else 1)


def read_blocks(path: Path, size: int, whole: re.Pattern[bytes]) -> Iterator[Block]:
    """A file in blocks of about `size` bytes, each cut where the pattern `whole` ends."""
    line, rest, position = 1, b"", 0
    try:
        with (
            path.open("rb") as stored,
            COMPRESSIONS.get(path.suffix.lower(), lambda plain: plain)(stored) as stream,
        ):
            while content := rest + (chunk := stream.read(size)):
                found = whole.match(content)
                cut = len(content) if len(chunk) < size else found.end() if found else 0
                if cut:
                    yield (block := Block(path, line, content[:cut], stored.tell() - position))
                    line, position = line + newlines(block.content), stored.tell()
                elif len(content) > LONGEST_SENTENCE:
                    problem = f"no sentence ends within {LONGEST_SENTENCE >> 20} MB of here."
                    raise InputError(path, f"{problem} Check the file's format.", line)
                rest = content[cut:]
    except EOFError as error:
        raise InputError(path, "the file is truncated. Copy or download it again.") from error
    except (OSError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(path, f"it cannot be read ({cause}). Check the file.") from error


def newlines(content: bytes | np.ndarray) -> int:
    """Several times faster than `bytes.count`, and other threads run meanwhile."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))


def conllu_blocks(path: Path, size: int = BLOCK) -> Iterator[Block]:
    """A CoNLL-U file in blocks of whole sentences. A change of columns starts a new one."""
    columns: tuple[str, ...] = STANDARD
    for block in read_blocks(path, size, _UP_TO_LAST_BLANK_LINE):
        content, start, line = block.content, 0, block.line
        seen, here = 0, block.line  # the last declaration's offset and line
        for found in DECLARATION.finditer(content) if KEYWORD in content else ():
            seen, here = found.start(), here + content.count(b"\n", seen, found.start())
            if (named := declared(found, path, here)) != columns:
                if seen > start:
                    yield Block(path, line, content[start:seen], 0, columns)
                start, line, columns = seen, here, named
        yield replace(block, line=line, content=content[start:], columns=columns)
