"""The classes of similar verbs: kernel ridge regression over the labelled ones."""

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from treille.core.matrices import Matrix, incidence, profiles, unit
from treille.methods.verb_classes.arrays import Dense, below_best
from treille.methods.verb_classes.signals.meaning import COGNATE, Meaning
from treille.methods.verb_classes.signals.syntax import Syntax

RIDGE = 0.6
# The weights, beside that of being alike in both meaning and syntax, of being alike in either,
# of sharing a prefix or a suffix, and of having the same base verb.
EITHER, AFFIX, FAMILY = 0.6, 0.15, 0.2


class Neighbours:
    """Holds the similarity of every verb to the `known` ones, which alone may have labels."""

    def __init__(self, meaning: Meaning, syntax: Syntax, known: pd.Series) -> None:
        verbs, english = meaning.readings.verbs, meaning.english
        self.known = np.flatnonzero(verbs.isin(known.tolist()))
        synsets = meaning.synsets + meaning.synsets @ english.ancestry
        votes = sparse.csr_array(meaning.votes + COGNATE * meaning.cognate_votes)
        sense = self._cosines(
            (2 / 7, profiles((meaning.words + meaning.cognates).sqrt())),
            (2 / 7, profiles((synsets + COGNATE * meaning.cognates @ english.priors).sqrt())),
            (2 / 7, unit(votes.sqrt())),
            (1 / 7, meaning.definitions),
        )
        form = self._cosines((1, syntax.frames)) ** 2 / 3
        form += self._cosines((1 / 3, syntax.tables), (1 / 3, syntax.properties))
        # A class is a meaning and a syntax together: the product asks for both.
        self.similarity = form * (sense + self._cosines((AFFIX, _affixes(verbs))))
        self.similarity += EITHER * (sense + form)
        family = unit(sparse.eye_array(len(verbs), dtype=np.float32) + meaning.bases)
        self.similarity += self._cosines((FAMILY, family))

    def _cosines(self, *spaces: tuple[float, Matrix]) -> Dense:
        """A weighted sum of the cosines in several spaces of unit vectors."""
        vectors = sparse.hstack([weight**0.5 * own for weight, own in spaces], "csr", np.float32)
        # Common columns would make a sparse product dense and slow, so BLAS takes those.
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
