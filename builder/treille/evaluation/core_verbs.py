"""A method's held-out links as a default build would ship them: core answers for its own verbs."""

import pandas as pd

from treille.core.stage import Inputs
from treille.evaluation.harness import OURS, shipped

WITH_CORE = f"{OURS}, with core"
_TARGETS = {"vn_class": "vn_class", "noun": "nouns"}


def with_core_verbs(links: pd.DataFrame, inputs: Inputs, target: str) -> pd.DataFrame:
    """`links` have a `verb` and a `target` column: `vn_class` or `noun`."""
    core = inputs["core_senses"].rename(columns={"lemma": "verb", _TARGETS[target]: target})
    given = core[["verb", "pronominal", target]].explode(target).dropna().astype({target: "str"})
    others = shipped(links[~links["verb"].isin(core["verb"])])
    return pd.concat([others, given[given[target] != ""]], ignore_index=True).assign(accepted=True)
