"""Every frame that a member of a class may have in that sense, with its roles and its chance."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from treille.constructions.linker import Linker
from treille.constructions.linking import Fit, Linked, link
from treille.constructions.senses import Sense, Senses
from treille.constructions.uses import Use
from treille.scoring import Model, Scorer
from treille.sources.valency import pattern
from treille.tabular import read_table

JUDGED = Path(__file__).parent / "data" / "judged.tsv"
KEY = ["verb", "vn_class", "entry", "pattern", "roles"]
LISTED = 0.8  # the chance that the lexicons have the use for which a verb is in a class
CEILING = 0.95  # the judgements are too few to vouch for more
MODEL = Model(
    "constructions",
    weights={
        "named": 1,
        "passed_over": 0.5,
        "vague": -0.5,
        "leading": 0.5,
        "translated": 0.5,
        "rivals": -0.5,
        "typical": 0.5,
        "chance": 1,
        "frame_fit": 1,
        "base_fit": 0.5,
        "telling": 0.5,
        "clash": -1.5,
    },
    bias=-1.25,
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
    rows = memberships[["verb", "vn_class", "entries", "pronominal"]].to_numpy()
    candidates = [
        (number, verb, name, use, sense)
        for number, (verb, name, entries, pronominal) in enumerate(rows)
        if name in linker.grammars.roles
        for use, sense in senses.candidates(verb, name, {*entries}, pronominal)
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


def chances(proposals: Sequence[Proposal], scorer: Scorer) -> NDArray[np.float64]:
    """Score the proposals, knowing that a member has the class's sense in some use or other."""
    alone = pd.Series(scorer(signals(proposals)))
    members = pd.Series([proposal.membership for proposal in proposals], dtype=int)
    by_use = alone.groupby(
        [members, pd.Series([p.use.entry for p in proposals], dtype="str")]
    ).max()
    none = (1 - by_use).groupby(level=0).prod().reindex(members).to_numpy()
    return np.minimum(alone.to_numpy() / (1 - LISTED * none), CEILING)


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
