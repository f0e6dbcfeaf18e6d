"""The class model, and the classes that it learns from.

Subtrees of WordNet, filled by WOLF, are played as classes with a few seeds. Their labels come
from the very tree that the signals read, so alone they would teach the model to trust nothing
else. Model-labelled classes show it where French usage parts from the tree.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.matrices import codes, matrix
from treille.core.tabular import read_table
from treille.learning.model import Model, Scorer, boosted_trees
from treille.methods.artifacts.seeds import shipped_classes
from treille.methods.artifacts.signals import FIRST_BIAS, FIRST_WEIGHTS, Candidates
from treille.methods.artifacts.space import NounSpace

LABELS = Path(__file__).parent / "data" / "labelled-classes.tsv"
DISTANT_CLASSES = 8
DISTANT_SIZES = (30, 200)  # nouns
THINNING = 4  # of the less telling rows, one in so many is kept
REMOTE = -4.0  # as a logit of the first pass
SEEDS = 6
FEWEST_SEEDS = 3
LARGE = 70  # members
# Users' classes often span several subtrees, so some labelled ones are also played together.
UNIONS = (
    ("furniture", "bedding"),
    ("fastener", "cordage"),
    ("boat", "aircraft"),
    ("dwelling", "worship"),
    ("hand_tool", "weapon"),
    ("optics", "gauge"),
    ("hand_tool", "cleaning", "writing"),
)
MODEL = Model(
    "class model",
    FIRST_WEIGHTS,
    FIRST_BIAS,
    boosted_trees(
        max_iter=100,
        learning_rate=0.1,
        max_depth=4,
        max_features=0.12,
        max_bins=32,
        min_samples_leaf=40,
        l2_regularization=5,
    ),
)


@dataclass(frozen=True)
class Lesson:
    name: str
    seeds: NDArray
    members: NDArray
    unsure: NDArray
    distant: bool


def all_lessons(space: NounSpace, wolf: pd.DataFrame) -> list[Lesson]:
    """No lesson is one of the shipped classes, which are there to be scored."""
    shipped = space.find([seed for given in shipped_classes().values() for seed in given.seeds])
    return [*labelled_lessons(space), *distant_lessons(space, wolf, shipped)]


def labelled_lessons(space: NounSpace) -> Iterator[Lesson]:
    """Each labelled class, then their unions, with the commonest seeds of each part."""
    labels = pd.DataFrame([row.cells for row in read_table(LABELS, ["class", "noun", "role"])])

    def nouns(names: tuple[str, ...], *roles: str) -> NDArray:
        rows = labels[labels["class"].isin(names) & labels["role"].isin(roles)]
        return np.unique(space.find(rows["noun"].tolist()))

    for parts in [*((name,) for name in labels["class"].unique()), *UNIONS]:
        each = (SEEDS + 1) // len(parts)
        seeds = np.unique([n for p in parts for n in _commonest(space, nouns((p,), "seed"), each)])
        members = nouns(parts, "seed", "member")
        unsure = np.setdiff1d(nouns(parts, "unsure"), members)
        if len(seeds) >= FEWEST_SEEDS:
            for given in (seeds, _other_seeds(space, seeds, members)):
                yield Lesson("+".join(parts), given, members, unsure, distant=False)


def _other_seeds(space: NounSpace, seeds: NDArray, members: NDArray) -> NDArray:
    """What another user might give: many seeds for a large class, different ones for a small."""
    others = np.setdiff1d(members, seeds)
    others = others[space.shares[others] @ space.taxonomy.artifact > 0.4]
    if len(members) >= LARGE:
        return np.union1d(seeds, _commonest(space, others, 10))
    return np.union1d(seeds[::2], _commonest(space, others, 4))


def distant_lessons(space: NounSpace, wolf: pd.DataFrame, avoided: NDArray) -> Iterator[Lesson]:
    """Disjoint subtrees of artifacts, in none of which WOLF puts an avoided noun."""
    taxonomy, ids = space.taxonomy, pd.Index(space.taxonomy.synsets["id"])
    nouns, synsets = codes(wolf["lemma"], space.lemmas), codes(wolf["synset"], ids)
    senses = matrix(synsets, nouns, (len(ids), space.size))
    under = taxonomy.descendants @ senses
    sizes = np.diff(under.indptr)
    fitting = taxonomy.artifact & (sizes >= DISTANT_SIZES[0]) & (sizes <= DISTANT_SIZES[1])
    taken, number = np.zeros(len(ids)), 0
    for root in sorted(np.flatnonzero(fitting), key=lambda root: zlib.crc32(ids[root].encode())):
        members, subtree = under[[root]].indices, taxonomy.below(np.array([root]))
        typical = members[space.shares[members] @ subtree > 0.5]
        apart = not (taken @ subtree or np.isin(members, avoided).any())
        if apart and len(typical) > SEEDS and number < DISTANT_CLASSES:
            taken, number = taken + subtree, number + 1
            unsure = np.setdiff1d(np.arange(space.size), senses.indices)  # WOLF lacks them
            yield Lesson(ids[root], _commonest(space, typical), members, unsure, distant=True)


def _commonest(space: NounSpace, nouns: NDArray, number: int = SEEDS) -> NDArray:
    return space.nouns["count"].iloc[np.sort(nouns)].nlargest(number).index.to_numpy()


def play(lessons: list[Lesson], found: list[Candidates]) -> pd.DataFrame:
    """The signals and the label of each candidate of each lesson."""
    played = []
    for lesson, candidates in zip(lessons, found, strict=True):
        signals = candidates.signals.drop(lesson.unsure, errors="ignore")
        # Distant labels must not outweigh the better ones, and remote candidates teach little.
        telling = (signals["first"] > REMOTE) & (not lesson.distant)
        signals = signals[telling | (np.arange(len(signals)) % THINNING == 0)]
        labels = {"class": lesson.name, "member": signals.index.isin(lesson.members)}
        played.append(signals.assign(distant=float(lesson.distant), noun=signals.index, **labels))
    empty = pd.DataFrame({"class": [], "noun": [], "member": [], "distant": []})
    return pd.concat(played or [empty], ignore_index=True)


def fit_classes(played: pd.DataFrame) -> Scorer:
    """A flag absorbs the bias of the distant labels. It is off for the classes of a build."""
    signals = played.drop(columns=["class", "noun", "member"])
    scorer = MODEL.fit(signals, played["member"], played["class"])
    return Scorer(scorer.method, scorer.calibrated, lambda rows: scorer(rows.assign(distant=0.0)))
