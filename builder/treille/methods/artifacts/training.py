"""The classes that the class model learns from.

Subtrees of WordNet, filled by WOLF, stand for classes with a few seeds. Their labels come from the
very tree that the signals read, so alone they would teach the model to trust nothing else.
Model-labelled classes show it where French usage parts from the tree.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.matrices import Codes, codes, matrix
from treille.learning.labels import read_labels
from treille.methods.artifacts.candidates import Candidates
from treille.methods.artifacts.nouns import Nouns
from treille.methods.artifacts.seeds import shipped_classes

LABELS = Path(__file__).parent / "data" / "labelled-classes.tsv"
DISTANT_CLASSES = 8
DISTANT_SIZES = (30, 200)  # nouns
THINNING = 4  # of the less telling rows, one in so many is kept
REMOTE = -4.0  # as a logit of the first pass
SEEDS = 6
FEWEST_SEEDS = 3
LARGE = 70  # members
# Users' classes often span several subtrees, so some labelled ones are also taken together.
UNIONS = (
    ("furniture", "bedding"),
    ("fastener", "cordage"),
    ("boat", "aircraft"),
    ("dwelling", "worship"),
    ("hand_tool", "weapon"),
    ("optics", "gauge"),
    ("hand_tool", "cleaning", "writing"),
)


@dataclass(frozen=True)
class TrainingClass:
    name: str
    seeds: Codes
    members: Codes
    unsure: Codes
    distant: bool


def training_classes(nouns: Nouns, wolf: pd.DataFrame) -> list[TrainingClass]:
    """None is one of the shipped classes, which are there to be scored."""
    shipped = nouns.find([seed for given in shipped_classes().values() for seed in given.seeds])
    return [*labelled_classes(nouns), *distant_classes(nouns, wolf, shipped)]


def labelled_classes(nouns: Nouns) -> Iterator[TrainingClass]:
    """Each labelled class, then their unions, each with two sets of seeds."""
    labels = read_labels(LABELS)
    labels = labels.assign(noun=codes(labels["noun"], nouns.lemmas)).query("noun >= 0")

    def having(names: tuple[str, ...], *roles: str) -> Codes:
        return np.unique(labels["noun"][labels["class"].isin(names) & labels["role"].isin(roles)])

    for parts in [*((name,) for name in labels["class"].unique()), *UNIONS]:
        each = (SEEDS + 1) // len(parts)
        seeds = np.unique([n for p in parts for n in _commonest(nouns, having((p,), "seed"), each)])
        members = having(parts, "seed", "member")
        unsure = np.setdiff1d(having(parts, "unsure"), members)
        if len(seeds) >= FEWEST_SEEDS:
            for given in (seeds, _other_seeds(nouns, seeds, members)):
                yield TrainingClass("+".join(parts), given, members, unsure, distant=False)


def _other_seeds(nouns: Nouns, seeds: Codes, members: Codes) -> Codes:
    """What another user might give: many seeds for a large class, different ones for a small."""
    others = np.setdiff1d(members, seeds)
    others = others[nouns.shares[others] @ nouns.taxonomy.artifact > 0.4]
    if len(members) >= LARGE:
        return np.union1d(seeds, _commonest(nouns, others, 10))
    return np.union1d(seeds[::2], _commonest(nouns, others, 4))


def distant_classes(nouns: Nouns, wolf: pd.DataFrame, avoided: Codes) -> Iterator[TrainingClass]:
    """Disjoint subtrees of artifacts, in none of which WOLF puts an avoided noun."""
    taxonomy, ids = nouns.taxonomy, pd.Index(nouns.taxonomy.synsets["id"])
    places = codes(wolf["synset"], ids), codes(wolf["lemma"], nouns.lemmas)
    senses = matrix(*places, (len(ids), nouns.size))
    under = taxonomy.descendants @ senses
    sizes = np.diff(under.indptr)
    roots = taxonomy.artifact & (sizes >= DISTANT_SIZES[0]) & (sizes <= DISTANT_SIZES[1])
    unsure = np.setdiff1d(np.arange(nouns.size), senses.indices)  # WOLF lacks them
    taken, number = np.zeros(len(ids)), 0
    for root in sorted(np.flatnonzero(roots), key=lambda root: zlib.crc32(ids[root].encode())):
        members, subtree = under[[root]].indices, taxonomy.below(np.array([root]))
        typical = members[nouns.shares[members] @ subtree > 0.5]
        apart = not (taken @ subtree or np.isin(members, avoided).any())
        if apart and len(typical) > SEEDS and number < DISTANT_CLASSES:
            taken, number = taken + subtree, number + 1
            yield TrainingClass(ids[root], _commonest(nouns, typical), members, unsure, True)


def _commonest(nouns: Nouns, among: Codes, number: int = SEEDS) -> Codes:
    return nouns.table["count"].iloc[np.sort(among)].nlargest(number).index.to_numpy()


def training_rows(classes: list[TrainingClass], found: list[Candidates]) -> pd.DataFrame:
    """The signals and the label of each candidate of each class."""
    parts = []
    for known, candidates in zip(classes, found, strict=True):
        signals = candidates.signals.drop(known.unsure, errors="ignore")
        # Distant labels must not outweigh the better ones, and remote candidates teach little.
        telling = (signals["first"] > REMOTE) & (not known.distant)
        signals = signals[telling | (np.arange(len(signals)) % THINNING == 0)]
        labels = {"class": known.name, "member": signals.index.isin(known.members)}
        parts.append(signals.assign(distant=float(known.distant), noun=signals.index, **labels))
    empty = pd.DataFrame({"class": [], "noun": [], "member": [], "distant": []})
    return pd.concat(parts or [empty], ignore_index=True)
