"""The signals of a noun of another family than its verb: *bâtir*, *construction*."""

import pandas as pd

from treille.core.matrices import Matrix, greatest, products, strongest, unit
from treille.methods.nominalizations.morphology import RULES
from treille.methods.nominalizations.signals import Signals

CLOSEST = 8  # synonyms


def with_meaning_signals(pairs: pd.DataFrame, own: Matrix, signals: Signals) -> pd.DataFrame:
    """`own` holds the scores of the likely nouns of each verb's own family."""
    v, n = pairs["v"].to_numpy(), pairs["n"].to_numpy()
    nouns, near = signals.translations.nouns, signals.synonyms.closeness
    verbs_of_nouns = unit((signals.words.cells(pairs, "strength") + own).T.tocsr())
    # Is the noun a synonym of the verb's own nouns, or is it near many of the verb's synonyms?
    meanings = {"words": nouns.words, "synsets": nouns.synsets, "vectors": signals.noun_vectors}
    pairs = pairs.assign(
        own_score=greatest(own)[v],
        **{f"like_own_{k}": products(unit(own @ m), m, v, n) for k, m in meanings.items()},
        of_synonyms=products(unit(near), verbs_of_nouns, v, n),
        like_synonyms=products(
            unit(strongest(near, CLOSEST) @ own @ nouns.words), nouns.words, v, n
        ),
        compound=pairs["noun"].str.contains(" "),
        **{f"ends_{end}": pairs["noun"].str.endswith(end) for end in RULES["suffixes"]["regular"]},
    )
    for side in ("v", "n"):
        rivals = pairs.groupby(side)["strength"]
        pairs[f"{side}_rank"] = rivals.rank(ascending=False)
        pairs[f"{side}_best"] = pairs["strength"] / rivals.transform("max")
        pairs[f"{side}_rivals"] = rivals.transform("sum") - pairs["strength"]
    return signals.added_to(pairs.join(signals.synonyms.signals(pairs)))
