"""The classes that core gives to senses like this one, of other verbs."""

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, Values, binary, codes, matrix, ratio, scaled, shares
from treille.learning.folds import folds
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.resources import Resources

UNSEEN = 1.5  # examples of no class that each trait starts with, so that a rare one says little


def class_votes(resources: Resources, senses: Senses, tied: Matrix) -> dict[str, Values]:
    """Senses by classes, for each way of being alike. `tied` is the belief in their synsets."""
    table, readings, english = senses.table, senses.readings, resources.english
    given = table["vn_class"].where(table["core"], "")
    known = codes(given, resources.inputs["verbnet_classes"]["name"])
    classes = matrix(table.index, known, (len(table), len(resources.classes)))
    traits = {
        "words": senses.words,
        "synsets": tied,
        "neighbours": (tied + senses.synsets) @ (resources.near + resources.ancestors),
        "genus": _by(senses.genus, len(table)),
        "definition": _by(senses.defining, len(table)),
        "tables": senses.members @ _by(readings.table["ladl_table"], len(readings.table)),
        "frames": senses.members @ _by(readings.base.sum(axis=1), len(readings.table)),
        "fields": (tied + senses.synsets) @ english.fields,
    }
    fold, examples = folds(table["lemma"]), table["core"].to_numpy()
    return {name: _votes(cells, classes, fold, examples) for name, cells in traits.items()}


def _by(values: pd.Series, rows: int) -> Matrix:
    values = values[values != ""]
    columns, names = pd.factorize(values)
    return binary(matrix(values.index, columns, (rows, len(names))))


def _votes(traits: Matrix, classes: Matrix, fold: np.ndarray, examples: np.ndarray) -> Values:
    """Each trait votes for the classes of the examples that have it, the more as they agree. A
    sense hears only the other folds, so that an example never hears its own verb."""
    votes = np.zeros(classes.shape, np.float32)
    for number in np.unique(fold):
        heard = scaled(traits, examples & (fold != number)).T.tocsr()
        chances = scaled(heard @ classes, ratio(1, heard.sum(axis=1) + UNSEEN))
        agreement = np.sqrt(chances.power(2).sum(axis=1))
        weights = shares(scaled(traits[fold == number], columns=agreement))
        votes[fold == number] = (weights @ chances).toarray()
    return votes
