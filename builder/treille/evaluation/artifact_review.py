"""The curve of a class under review: the gold answers for the nouns that the page would ask."""

from collections.abc import Set

import pandas as pd

from treille.evaluation.artifact_gold import GoldClass
from treille.evaluation.artifact_systems import Systems
from treille.evaluation.metrics import compare
from treille.methods.artifacts.feedback import to_judge

ROUNDS = 2


def review_curve(systems: Systems, kind: GoldClass) -> pd.DataFrame:
    """A row for each round, with F on the whole class, and on the nouns that no round decides."""
    seeds, lemmas = systems.numbers(kind.seeds), systems.nouns.lemmas.str.lower()
    verdicts, rounds = pd.Series(dtype=bool), []
    for number in range(ROUNDS + 1):
        scores = systems.reviewed(seeds, verdicts).drop(verdicts.index, errors="ignore")
        found = scores.index[scores.round(4) >= systems.threshold].union(verdicts.index[verdicts])
        rounds.append(
            (len(verdicts), set(lemmas[found]) & kind.scored, set(lemmas[verdicts.index]))
        )
        if number < ROUNDS:
            answerable = scores[lemmas[scores.index].isin(kind.scored)]
            asked = to_judge(systems.nouns, answerable, systems.threshold)
            verdicts = pd.concat([verdicts, pd.Series(lemmas[asked].isin(kind.targets), asked)])
    ever = rounds[-1][2]

    def f(found: Set[str], left_out: Set[str] = frozenset()) -> float:
        return compare(found - left_out, kind.targets - left_out)["f"]

    return pd.DataFrame(
        {
            "decisions": size,
            "f": f(found),
            "f_undecided": f(found, decided),
            "f_never_decided": f(found, ever),
        }
        for size, found, decided in rounds
    )
