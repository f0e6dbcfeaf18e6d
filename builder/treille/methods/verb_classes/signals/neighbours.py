"""The classes of similar verbs: kernel ridge regression over the labelled ones."""

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from treille.core.matrices import Matrix, incidence, profiles, unit
from treille.methods.verb_classes.arrays import Dense, below_best
from treille.methods.verb_classes.signals.meaning import Meaning
from treille.methods.verb_classes.signals.syntax import Syntax

RIDGE = 0.6


class Neighbours:
    """Holds the similarity of every verb to the `known` ones, which alone may have labels."""

    def __init__(self, meaning: Meaning, syntax: Syntax, known: pd.Series) -> None:
        verbs, english = meaning.readings.verbs, meaning.english
        self.known = np.flatnonzero(verbs.isin(known.tolist()))
        synsets = meaning.synsets + meaning.synsets @ english.ancestry
        votes = sparse.csr_array(meaning.votes + 0.3 * meaning.cognate_votes)
        sense = self._cosines(profiles((meaning.words + meaning.cognates).sqrt()))
        sense += self._cosines(profiles((synsets + 0.3 * meaning.cognates @ english.priors).sqrt()))
        sense += self._cosines(unit(votes.sqrt()))
        sense += self._cosines(meaning.definitions) / 2
        sense /= 3.5
        form = self._cosines(syntax.frames) ** 2
        form += self._cosines(syntax.tables)
        form += self._cosines(syntax.properties)
        form /= 3
        # A class is a meaning and a syntax together: the product asks for both.
        self.similarity = form * (sense + 0.15 * self._cosines(_affixes(verbs)))
        self.similarity += 0.6 * (sense + form)
        family = unit(sparse.eye_array(len(verbs), dtype=np.float32) + meaning.bases)
        self.similarity += 0.2 * self._cosines(family)

    def _cosines(self, vectors: Matrix) -> Dense:
        # Common columns would make a sparse product dense and slow, so BLAS takes those.
        vectors = sparse.csr_array(vectors, dtype=np.float32)
        is_common = (vectors > 0).sum(axis=0) > vectors.shape[0] / 25
        common, rare = vectors[:, is_common].toarray(), vectors[:, ~is_common]
        cosines = (rare @ rare[self.known].T).toarray()
        cosines += common @ common[self.known].T
        return cosines

    def signals(self, labels: Dense, family: str) -> dict[str, Dense]:
        """A labelled verb gets exactly what it would if it were left out of the regression."""
        columns = np.flatnonzero(labels[self.known].any(axis=1))
        rows, similarity = self.known[columns], self.similarity[:, columns]
        ridge = RIDGE * np.eye(len(rows), dtype=np.float32)
        inverse = linalg.inv(similarity[rows] + ridge, assume_a="pos")
        weights = inverse @ labels[rows]
        predicted = similarity @ weights
        # Rifkin and Lippert 2007, Notes on regularized least squares.
        predicted[rows] = labels[rows] - weights / np.diag(inverse)[:, None]
        return {f"{family}.ridge": predicted, f"{family}.lag": below_best(predicted)}


def _affixes(verbs: pd.Index) -> Matrix:
    parts = [verbs.str[:n] + "-" for n in (2, 3)] + ["-" + verbs.str[-n:] for n in (4, 5, 6)]
    affixes = pd.concat([pd.Series(part, verbs) for part in parts])
    return profiles(incidence(verbs, affixes.index, None, affixes))
