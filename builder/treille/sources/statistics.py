"""Statistics of a large corpus, which ship in the package: counts, vectors and nouns' contexts.

`scripts/make_statistics.py` writes such a folder from any corpus.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.errors import InputError

SOURCE = "statistics"
STEP = 0.6  # of the quantiser, in standard deviations: about three bits a dimension
VECTORS_A_FILE = 10_500
USES_A_FILE = 275_000
CONTEXT = ["slot", "is_head", "lemma", "pos", "pronominal"]


def write_counts(folder: Path, counts: pd.DataFrame, tokens: int) -> None:
    """`counts` has a `lemma`, a `pos` and a `count`; `tokens` is the size of their corpus."""
    _write(counts.assign(tokens=tokens), folder / "counts.parquet")


def read_counts(folder: Path) -> tuple[pd.DataFrame, int]:
    counts = _read(folder, "counts.parquet", ["lemma", "pos", "count", "tokens"])
    return counts, int(counts.pop("tokens").to_numpy().max(initial=0))


def write_vectors(folder: Path, words: pd.DataFrame, vectors: NDArray) -> None:
    """A unit vector for each `lemma` and `pos`, as a byte a dimension, in files of bounded size."""
    levels = np.rint(vectors * np.sqrt(vectors.shape[1]) / STEP).astype(np.int8)
    rows = words[["lemma", "pos"]].assign(vector=[row.tobytes() for row in levels])
    for number, start in enumerate(range(0, len(rows), VECTORS_A_FILE), 1):
        _write(rows[start : start + VECTORS_A_FILE], folder / f"vectors-{number}.parquet")


def read_vectors(folder: Path) -> tuple[pd.DataFrame, NDArray[np.float32]]:
    """The words, and their vectors, whose length means nothing."""
    words = _read(folder, "vectors-*.parquet", ["lemma", "pos", "vector"])
    levels = np.frombuffer(b"".join(words.pop("vector")), np.int8)
    return words, levels.reshape(len(words), -1).astype(np.float32)


def write_noun_contexts(folder: Path, contexts: pd.DataFrame, uses: pd.DataFrame) -> None:
    """`uses` has a noun's `lemma`, a `context` (a row number of `contexts`) and their `count`.

    The commonest contexts get the lowest numbers, and each is stored as its `step` from the noun's
    previous one, so that most take a byte.
    """
    order = uses["context"].value_counts().index
    _write(contexts[CONTEXT].take(order), folder / "contexts.parquet")
    uses = uses.assign(context=order.get_indexer(uses["context"])).sort_values(["lemma", "context"])
    steps = uses.groupby("lemma")["context"].diff().fillna(uses["context"]).astype(np.int32)
    rows = uses[["lemma", "count"]].assign(step=steps)
    encoding = {"use_dictionary": ["lemma", "count"], "use_byte_stream_split": ["step"]}
    for number, start in enumerate(range(0, len(rows), USES_A_FILE), 1):
        _write(rows[start : start + USES_A_FILE], folder / f"uses-{number}.parquet", **encoding)


def read_noun_contexts(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    uses = _read(folder, "uses-*.parquet", ["lemma", "count", "step"])
    uses["context"] = uses.pop("step").groupby(uses["lemma"], sort=False).cumsum()
    return _read(folder, "contexts.parquet", CONTEXT), uses


def _write(table: pd.DataFrame, path: Path, **encoding: Any) -> None:
    table.to_parquet(path, index=False, compression="brotli", compression_level=11, **encoding)


def _read(folder: Path, pattern: str, columns: list[str]) -> pd.DataFrame:
    try:
        files = sorted(folder.glob(pattern))
        return pd.concat([pd.read_parquet(f, columns=columns) for f in files], ignore_index=True)
    except (OSError, ValueError) as error:
        problem = f"no readable {pattern} is here. Make the folder with scripts/make_statistics.py."
        raise InputError(folder, problem) from error
