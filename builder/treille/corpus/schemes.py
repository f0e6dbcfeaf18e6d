"""Telling Universal Dependencies from the other schemes in which French trees are written."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from treille.core.data import packaged_toml
from treille.corpus.tokens import Tokens
from treille.errors import InputError

_SCHEMES = packaged_toml(Path(__file__).parent / "data" / "schemes.toml")
_UNIVERSAL = frozenset(_SCHEMES["universal"])
# Labels a word past which a file is refused: those of one known scheme, and any that are not UD's.
MOST_OF_A_SCHEME = 0.02
MOST_UNKNOWN = 0.3
_LABELS_KEPT = 100  # of a block; a shifted column would give thousands


def other_labels(tokens: Tokens) -> dict[str, int]:
    """How often each tag or relation that is not UD's occurs."""
    found: Counter[str] = Counter()
    for column in (tokens.relation, tokens.tag):
        counts = np.bincount(column.codes[: tokens.nobody])
        for code in np.flatnonzero(counts).tolist():
            if (label := column.names[code].partition("@")[0]) not in _UNIVERSAL:
                found[label or "_"] += int(counts[code])
    return dict(found.most_common(_LABELS_KEPT))


def check_scheme(path: Path, labels: Mapping[str, int], words: int) -> None:
    """Refuse trees in which the clause analysis would quietly find little or nothing."""
    schemes = (
        (name, Counter({label: labels[label] for label in marks if label in labels}))
        for name, marks in _SCHEMES["others"].items()
    )
    name, found = max(schemes, key=lambda scheme: scheme[1].total())
    if found.total() <= MOST_OF_A_SCHEME * words:
        name, found = "an unknown scheme", Counter(labels)
        if found.total() <= MOST_UNKNOWN * words:
            return
    shown = ", ".join(repr(label[:20]) for label, _ in found.most_common(4))
    raise InputError(
        path,
        f"these trees follow {name}, with labels such as {shown}. Treille reads Universal "
        "Dependencies 2. Give a UD version of the file, or its plain text as *.txt.",
    )
