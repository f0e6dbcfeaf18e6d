"""The stage's tables at work. It imports no pandas, so that annotation starts quickly."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from treille.corpus.arguments import SHAPES
from treille.methods.sense_choice.cues import Nouns

_COLUMNS = ("id", "lemma", "pronominal", "stative", "takes", "human_object", "profile")
_COLUMNS += ("in_core", "kind", "vector", "eventive")


class Chooser:
    """The senses, by their rows in `sense_profiles`, and their chances in a use."""

    def __init__(self, profiles: pa.Table | None = None, nouns: pa.Table | None = None) -> None:
        """A build of format 1 has neither table, and so no senses."""
        if profiles is None or nouns is None:
            profiles = nouns = pa.table({name: [] for name in _COLUMNS})
        self.ids, self.lemmas = (profiles[name].to_pylist() for name in ("id", "lemma"))
        self.pronominal, self.stative = (profiles[n].to_pylist() for n in ("pronominal", "stative"))
        self.takes = _matrix(profiles["takes"])  # by shape: 1 if one of its fullest frames has it
        self.in_core = profiles["in_core"].to_pylist()
        self.human_object = profiles["human_object"].to_pylist()
        self.senses: dict[str, list[int]] = defaultdict(list)  # by lemma, the commonest first
        for row, lemma in enumerate(self.lemmas):
            self.senses[lemma].append(row)
        self._profiles = _matrix(profiles["profile"])
        kinds = np.array(nouns["kind"].to_pylist(), np.intp)
        self.nouns = Nouns(nouns["lemma"].to_pylist(), kinds, _matrix(nouns["vector"]))
        self.eventive = nouns["eventive"].to_pylist()  # by row of `nouns`

    def chances(self, senses: Sequence[int], uses: np.ndarray) -> np.ndarray:
        """The chance of each of these senses (columns) in each use (rows)."""
        logits = uses @ self._profiles[senses].astype(np.float32).T
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


def _matrix(cells: pa.ChunkedArray) -> np.ndarray:
    """Cells of equal length that hold float16s, as rows."""
    if not len(cells):
        return np.zeros((0, len(SHAPES)), np.float16)
    column = cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()
    numbers = np.frombuffer(column.buffers()[2], np.float16, column.total_values_length // 2)
    return numbers.reshape(len(column), -1)
