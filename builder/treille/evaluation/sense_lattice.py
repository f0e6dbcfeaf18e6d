"""Falk and Gardent's lattice with senses as its objects, so that no object mixes two meanings."""

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, incidence
from treille.core.stage import Inputs
from treille.fca.context import Context
from treille.fca.lattice import Lattice
from treille.methods.verb_classes import LatticeSettings
from treille.methods.verb_classes.lattice import select
from treille.methods.verb_senses.grouping import group_entries
from treille.methods.verb_senses.inference import core_senses, read_core
from treille.methods.verb_senses.resources import Resources


def sense_extents(inputs: Inputs, verbs: pd.Index) -> Matrix:
    """The selected concepts, as sets of verbs: those that have a sense in the extent.

    The entries are grouped without core and without their classes, which owe much to Verbenet.
    """
    resources = Resources(inputs)
    resources.entry_classes = resources.entry_classes[:0]
    senses = group_entries(resources, core_senses(resources, read_core(inputs)[:0]))
    readings = senses["readings"].explode().astype(int)
    rows = resources.readings.table[["id", "lemma"]].take(readings.to_numpy())
    rows = rows.assign(sense=readings.index.astype("str")).rename(columns={"id": "entry"})
    crosses = rows.merge(inputs.table("entry_frames", ["entry", "pattern"]))
    crosses = crosses.drop_duplicates(["sense", "pattern"])
    # As in the paper, an object has several frames, and a frame has several objects.
    crosses = crosses[crosses.duplicated("sense", keep=False)]
    crosses = crosses[crosses.duplicated("pattern", keep=False)]
    context = Context.from_pairs(list(zip(crosses["sense"], crosses["pattern"], strict=True)))
    lattice = Lattice(context)
    extents = lattice.extents(select(lattice, inputs.settings(LatticeSettings)))
    objects = pd.Index(context.objects, dtype="str")
    owners = incidence(objects, crosses["sense"], verbs, crosses["lemma"])
    return binary(extents.astype(np.float32) @ owners)
