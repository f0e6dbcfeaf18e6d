"""The stage's tables at work. It imports no pandas, so that annotation starts quickly."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from treille.corpus.arguments import SHAPES
from treille.methods.sense_choice.cues import CUES, Nouns

PROFILE_STEP, VECTOR_STEP = 1 / 12, 1 / 128  # each number is stored as a byte, in these units
_COLUMNS = (
    *("id", "lemma", "pronominal", "stative", "takes", "human_object", "profile"),
    *("in_core", "dative_alone", "label", "synsets", "kind", "vector", "eventive", "happening"),
)


class Chooser:
    """The senses, by their rows in `sense_profiles`, and their chances in a use."""

    def __init__(self, profiles: pa.Table | None = None, nouns: pa.Table | None = None) -> None:
        """A build of format 1 has neither table, and so no senses."""
        if profiles is None or nouns is None:
            profiles = nouns = pa.table({name: [] for name in _COLUMNS})
        self.ids, self.lemmas = (profiles[name].to_pylist() for name in ("id", "lemma"))
        self.pronominal, self.stative = (profiles[n].to_pylist() for n in ("pronominal", "stative"))
        self.takes = _matrix(profiles["takes"])  # by shape: 1 if one of its frames has it
        self.in_core = profiles["in_core"].to_pylist()
        self.human_object = profiles["human_object"].to_pylist()
        self.dative_alone = profiles["dative_alone"].to_pylist()
        self.labels = profiles["label"]
        self.synsets = profiles["synsets"]  # core's, in its order, between spaces
        self.senses: dict[str, list[int]] = defaultdict(list)  # by lemma, the commonest first
        for row, lemma in enumerate(self.lemmas):
            self.senses[lemma].append(row)
        self._profiles = _matrix(profiles["profile"])
        kinds = np.array(nouns["kind"].to_pylist(), np.intp)
        self.nouns = Nouns(nouns["lemma"].to_pylist(), kinds, _matrix(nouns["vector"]))
        self._units = np.full(self.nouns.width, PROFILE_STEP * VECTOR_STEP, np.float32)
        self._units[: len(CUES)] = PROFILE_STEP
        self.eventive = nouns["eventive"].to_pylist()  # by row of `nouns`
        self.happening = nouns["happening"].to_pylist()

    def logits(self, senses: Sequence[int], uses: np.ndarray) -> np.ndarray:
        """That of each of these senses (columns) in each use (rows)."""
        return uses.astype(np.float32) @ (self._profiles.take(senses, axis=0) * self._units).T


def _matrix(cells: pa.ChunkedArray) -> np.ndarray:
    """Cells of equal length that hold bytes, as rows."""
    if not len(cells):
        return np.zeros((0, len(SHAPES)), np.int8)
    column = cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()
    numbers = np.frombuffer(column.buffers()[2], np.int8, column.total_values_length)
    return numbers.reshape(len(column), -1)
