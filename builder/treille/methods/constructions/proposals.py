"""Every frame that a member of a class may have in that sense, with its roles and its chance."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from treille.core.tabular import read_table
from treille.learning.model import Model, Scorer
from treille.methods.constructions.linker import Linker
from treille.methods.constructions.linking import Fit, Linked, link
from treille.methods.constructions.senses import Sense, Senses
from treille.methods.constructions.uses import Use
from treille.sources.valency import pattern

JUDGED = Path(__file__).parent / "data" / "judged.tsv"
KEY = ["verb", "vn_class", "entry", "pattern", "roles"]
MODEL = Model(
    "constructions",
    weights={
        "entry_chance": 3,
        "leading": 0.5,
        "rivals": -0.2,
        "typical": 0.25,
        "chance": 1.5,
        "frame_fit": 1.75,
        "telling": 0.5,
        "clash": -1,
        "objectless": -1.5,
    },
    bias=-3,
    learner=LogisticRegression(max_iter=500),
)


class Proposal(NamedTuple):
    membership: int  # its position in the table
    verb: str
    vn_class: str
    use: Use
    sense: Sense
    linked: Linked

    def key(self) -> tuple[str, ...]:
        frame, roles = pattern(self.linked.realisation), ",".join(self.linked.roles)
        return self.verb, self.vn_class, self.use.entry, frame, roles


def propose(memberships: pd.DataFrame, senses: Senses, linker: Linker) -> list[Proposal]:
    rows = memberships[["verb", "vn_class", "possible_entries", "entry_chances", "pronominal"]]
    candidates = [
        (number, verb, name, use, sense)
        for number, (verb, name, entries, chances, pronominal) in enumerate(rows.to_numpy())
        if name in linker.grammars.roles
        for use, sense in senses.candidates(
            verb, name, dict(zip(entries, chances, strict=True)), pronominal
        )
    ]
    linked = link(((name, use.realisations) for _, _, name, use, _ in candidates), linker)
    return [
        Proposal(number, verb, name, use, sense, found)
        for number, verb, name, use, sense in candidates
        for found in linked[name, use.realisations]
    ]


def signals(proposals: Sequence[Proposal]) -> pd.DataFrame:
    columns = [*Sense._fields, *Fit._fields]
    rows = np.array([proposal.sense + proposal.linked.fit for proposal in proposals], dtype=float)
    return pd.DataFrame(rows.reshape(-1, len(columns)), columns=columns)


def judgements() -> dict[tuple[str, ...], bool]:
    """Model-labelled proposals: whether the entry has this frame and these roles in the class."""
    rows = (row.cells for row in read_table(JUDGED, [*KEY, "right"]))
    return {tuple(cells[name] for name in KEY): cells["right"] == "1" for cells in rows}


def fit(proposals: Sequence[Proposal]) -> Scorer:
    """Learn the chance of a proposal, given its class, from those that were judged."""
    labels = judgements()
    verbs = {key[0] for key in labels}
    judged = {p.key(): p for p in proposals if p.verb in verbs and p.key() in labels}
    found = list(judged.values())
    return MODEL.fit(signals(found), [labels[key] for key in judged], [p.verb for p in found])
