"""The model that gives each argument of a frame its chance of playing each role of a class.

It reads the fit to the templates, where the role stands in other classes, and animacy. It learns
with and without the class's French frames, so it also serves the classes that Verbenet leaves
empty.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from treille.learning.model import Model
from treille.methods.constructions.signals.alignment import Shape, alignments, shape_of
from treille.methods.constructions.signals.roles import SIGNALS, Grammars
from treille.methods.constructions.templates import ClassFrame, Template
from treille.methods.constructions.valencies import Valency
from treille.sources.valency import Realisation

MODEL = Model(
    "role linking",
    weights={
        "french": 3,
        "french_lead": 3,
        "english": 3,
        "english_lead": 2,
        "attested": 1,
        "usual": 1,
        "habit": 1,
        "habit_share": 2,
        "selection": 1,
    },
    bias=-3.5,
    learner=LogisticRegression(solver="newton-cholesky"),
    recalibrate=False,
)


Chances = list[list[float]]  # a row for each argument, a column for each role of the class


class Case(NamedTuple):
    """A frame to be linked to the roles of a class."""

    vn_class: str
    shape: Shape
    animacy: tuple[int, ...]  # of each argument: 1 a person, -1 a thing, 0 either or unknown


@cache
def _describe(realisation: Realisation) -> tuple[Shape, tuple[int, ...]]:
    kinds = (
        (slot.category in ("NP", "PP") and "human" in slot.restrictions)
        - (
            slot.category in ("VPinf", "Ssub")
            or bool({"concrete", "abstract"} & {*slot.restrictions})
        )
        for slot in realisation
        if slot.participant
    )
    return shape_of(realisation), tuple(kinds)


def case_of(vn_class: str, realisation: Realisation) -> Case:
    return Case(vn_class, *_describe(realisation))


class RoleModel:
    """Learns from the frames that Verbenet's members have, both in a lexicon and in Verbenet."""

    def __init__(
        self,
        french: Sequence[ClassFrame],
        english: Sequence[ClassFrame],
        animacy: Mapping[tuple[str, str], int],
        members: pd.DataFrame,
        valencies: Mapping[str, Sequence[Valency]],
    ) -> None:
        self.grammars, self._animacy = Grammars(french, english), animacy
        examples = _examples(french, members, valencies)
        cases = [case for case, _ in examples]
        labels, known, classes = [], [], []
        for case, linkings in examples:
            roles = self.grammars.roles[case.vn_class]
            for given in map(set, zip(*linkings, strict=True)):
                labels += [role in given for role in roles]
                # Verbenet's "Agent V Patient" and "Instrument V Patient" leave the subject open.
                known += [len(given) == 1] * len(roles)
                classes += [case.vn_class] * len(roles)
        # Each example is seen twice: with its class's French frames, and as if it had none.
        signals = pd.concat([self._signals(cases, seen) for seen in (True, False)])
        rows = np.array(known * 2, dtype=bool)
        self.scorer = MODEL.fit(
            signals[rows], np.array(labels * 2)[rows], np.array(classes * 2)[rows]
        )

    def chances(self, cases: Iterable[Case]) -> dict[Case, Chances]:
        distinct = list(dict.fromkeys(cases))
        scores, start, found = self.scorer(self._signals(distinct, french=True)), 0, {}
        for case in distinct:
            size = len(case.animacy), len(self.grammars.roles[case.vn_class])
            found[case] = scores[start : start + size[0] * size[1]].reshape(size).tolist()
            start += size[0] * size[1]
        return found

    def clash(self, case: Case, roles: Sequence[str]) -> bool:
        wanted = (self._animacy.get((case.vn_class, role), 0) for role in roles)
        return any(kind * want < 0 for kind, want in zip(case.animacy, wanted, strict=True))

    def _signals(self, cases: Sequence[Case], french: bool) -> pd.DataFrame:
        blocks: dict[tuple[str, Shape], NDArray[np.float64]] = {}
        selection = []
        for name, shape, kinds in cases:
            if (name, shape) not in blocks:
                rows = list(self.grammars.signals(name, shape, french))
                blocks[name, shape] = np.array(rows, dtype=float).reshape(-1, len(SIGNALS))
            wanted = [self._animacy.get((name, role), 0) for role in self.grammars.roles[name]]
            selection += [kind * want for kind in kinds for want in wanted]
        matrix = np.vstack([np.empty((0, len(SIGNALS))), *(blocks[case[:2]] for case in cases)])
        return pd.DataFrame(matrix, columns=SIGNALS).assign(selection=np.array(selection, float))


def _examples(
    french: Sequence[ClassFrame], members: pd.DataFrame, valencies: Mapping[str, Sequence[Valency]]
) -> list[tuple[Case, tuple[tuple[str, ...], ...]]]:
    """The members' frames that Verbenet states for their subclass, with the roles that it gives."""
    templates: dict[str, list[Template]] = {}
    for frame in french:
        templates.setdefault(frame.subclass, []).append(frame.template._replace(weight=1))

    @cache
    def stated(subclass: str, shape: Shape) -> tuple[tuple[str, ...], ...]:
        found = (a for template in templates.get(subclass, []) for a in alignments(shape, template))
        return tuple(roles for roles, quality in found if quality == 1)

    examples: dict[tuple[Case, tuple[tuple[str, ...], ...]], None] = {}
    for name, subclass, verb in members[["vn_class", "subclass", "verb"]].to_numpy():
        for realisation in (r for valency in valencies.get(verb, []) for r in valency.realisations):
            case = case_of(name, realisation)
            if linkings := stated(subclass, case.shape):
                examples[case, linkings] = None
    return list(examples)
