"""The signals that a class is that of a sense: from its words, its synsets and its entries."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from treille.core.matrices import (
    Matrix,
    Values,
    binary,
    cells_at,
    codes,
    scaled,
    shares,
)
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import best_by, cosines, of_best
from treille.methods.verb_senses.signals.analogy import class_votes
from treille.methods.verb_senses.signals.ties import (
    compared,
    of_link,
    sense_traits,
)


def class_evidence(resources: Resources, senses: Senses, tied: Matrix) -> dict[str, Values]:
    """Senses by classes, for each kind of evidence. `tied` is the belief in their synsets."""
    members = senses.words @ resources.members
    found = {
        "member": members,
        "only_member": shares(senses.words) @ shares(resources.members),
        "keyed": shares(tied, 1) @ resources.synset_classes,
        "named": senses.named @ resources.synset_classes,
    }
    votes = {f"like_{name}": own for name, own in class_votes(resources, senses, tied).items()}
    return {name: cells.toarray() for name, cells in found.items()} | votes


def class_signals(
    resources: Resources,
    senses: Senses,
    rows: pd.DataFrame,
    tied: Matrix,
    support: Mapping[str, Values],
) -> pd.DataFrame:
    """`support` is from `class_evidence`."""
    english, keyed = resources.english, resources.synset_classes
    own, classes = rows["sense"].to_numpy(), codes(rows["to_id"], resources.classes)
    columns = of_link(resources.links["classes"], rows, "dominance")
    chances = resources.class_chances
    entries = shares(scaled(senses.members, columns=senses.readings.table["framed"]))
    around = binary(resources.near @ keyed)
    evidence = {
        "chance": cells_at(entries @ chances, own, classes),
        "keyed": support["keyed"][own, classes],
        "translated": cells_at(senses.synsets @ around, own, classes),
    }
    columns |= {
        "chances": cells_at(senses.members @ chances, own, classes),
        "near": cells_at(shares(tied, 1) @ around, own, classes),
        "field": cosines(tied @ english.fields, resources.class_fields, own, classes),
    }
    columns |= {name: values[own, classes] for name, values in support.items()}
    total = sum(values[own, classes] for values in support.values())
    columns |= {"support": total, "support_for_sense": of_best(total, own)}
    columns["best_member"] = best_by(columns["member"], own)
    fit = evidence["chance"] + np.asarray(columns["near"]) + evidence["translated"] + 0.05
    return compared(sense_traits(senses), rows, columns, evidence, fit)
