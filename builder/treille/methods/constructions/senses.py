"""Which of a verb's uses may have the sense of a class, and the signals that they do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import pandas as pd

from treille.methods.constructions.uses import Use

SMOOTHING = 2  # members, spread over the kinds of entry as in the whole lexicon


class Sense(NamedTuple):
    entry_chance: float  # that the entry has the class's sense, as the membership gives it
    observed: bool  # the frame is a treebank's, and has no entry
    leading: bool  # Dicovalence gives a verb's main sense first
    rivals: float  # the log of the number of the verb's entries in this lexicon
    typical: float  # the log of how much commoner this kind of entry is in the class than elsewhere


class Senses:
    def __init__(self, uses: Mapping[str, Sequence[Use]], memberships: pd.DataFrame) -> None:
        self.uses = uses
        kinds = {verb: {use.kind: None for use in own} for verb, own in uses.items()}
        everywhere = Counter(kind for own in kinds.values() for kind in own)
        self._share = {kind: count / len(kinds) for kind, count in everywhere.items()}
        pairs = memberships[["verb", "vn_class"]].drop_duplicates().to_numpy()
        self._sizes = Counter(name for _, name in pairs)
        self._kinds = Counter((name, kind) for verb, name in pairs for kind in kinds.get(verb, ()))

    def candidates(
        self, verb: str, name: str, entries: Mapping[str, float], pronominal: bool
    ) -> Iterator[tuple[Use, Sense]]:
        """The entries that the membership finds possible, and the treebanks' frames."""
        uses = self.uses.get(verb, [])
        rivals = Counter(use.sources for use in uses)
        for use in uses:
            if use.entry in entries or (not use.entry and use.pronominal >= pronominal):
                yield (
                    use,
                    Sense(
                        entry_chance=entries.get(use.entry, 0),
                        observed=not use.entry,
                        leading=use is uses[0] and use.sources != ("ladl",),
                        rivals=log(rivals[use.sources] if use.entry else len(uses)),
                        typical=self._typical(name, use),
                    ),
                )

    def _typical(self, name: str, use: Use) -> float:
        share = self._share[use.kind]
        others = max(self._kinds[name, use.kind] - 1, 0)  # the verb is no witness for itself
        return log((others + SMOOTHING * share) / (self._sizes[name] + SMOOTHING) / share + 0.1)
