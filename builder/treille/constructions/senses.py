"""Which of a verb's uses may have the sense of a class, and the signals that they do."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import pandas as pd

from treille.constructions.uses import Use

SMOOTHING = 2  # members, spread over the kinds of entry as in the whole lexicon


class Sense(NamedTuple):
    named: bool  # the membership names the entry
    passed_over: bool  # it names others of the same lexicon
    akin: bool  # the lexicon relates the entry to a named one, or translates the two alike
    vague: float  # the log of one more than the number of entries that the membership names
    leading: bool  # Dicovalence gives a verb's main sense first
    translated: int  # 1 if the class holds a translation of the entry, -1 if none, 0 if it has none
    rivals: float  # the log of the number of the verb's entries in this lexicon
    typical: float  # the log of how much commoner this kind of entry is in the class than elsewhere


class Senses:
    def __init__(
        self,
        uses: Mapping[str, Sequence[Use]],
        memberships: pd.DataFrame,
        english_members: pd.DataFrame,
    ) -> None:
        self.uses = uses
        self._english = {*zip(english_members["vn_class"], english_members["english"], strict=True)}
        kinds = {verb: {use.kind: None for use in own} for verb, own in uses.items()}
        everywhere = Counter(kind for own in kinds.values() for kind in own)
        self._share = {kind: count / len(kinds) for kind, count in everywhere.items()}
        pairs = memberships[["verb", "vn_class"]].drop_duplicates().to_numpy()
        self._sizes = Counter(name for _, name in pairs)
        self._kinds = Counter((name, kind) for verb, name in pairs for kind in kinds.get(verb, ()))

    def candidates(
        self, verb: str, name: str, entries: Collection[str], pronominal: bool
    ) -> Iterator[tuple[Use, Sense]]:
        """Leaves out an entry when its lexicon has better ones and nothing speaks for it."""
        uses = self.uses.get(verb, [])
        named = [use for use in uses if use.entry in entries]
        hits = [u for u in uses if any((name, word) in self._english for word in u.translations)]
        related = {entry for use in named + hits for entry in use.related}
        english = {word for use in named for word in use.translations}
        told = {use.sources for use in named}
        rivals = Counter(use.sources for use in uses)
        for use in uses:
            if pronominal and not use.pronominal and use.entry not in entries:
                continue
            chosen, hit = use.entry in entries, any(use is other for other in hits)
            akin = not chosen and (use.entry in related or not english.isdisjoint(use.translations))
            passed_over = not chosen and use.sources in told
            if akin or hit or not passed_over:
                translated = 1 if hit else -bool(use.translations)
                count = log(rivals[use.sources] if use.entry else len(uses))
                leading = use is uses[0] and use.sources != ("ladl",)
                vague, typical = log(1 + len(entries)), self._typical(name, use)
                yield (
                    use,
                    Sense(chosen, passed_over, akin, vague, leading, translated, count, typical),
                )

    def _typical(self, name: str, use: Use) -> float:
        share = self._share[use.kind]
        others = max(self._kinds[name, use.kind] - 1, 0)  # the verb is no witness for itself
        return log((others + SMOOTHING * share) / (self._sizes[name] + SMOOTHING) / share + 0.1)
