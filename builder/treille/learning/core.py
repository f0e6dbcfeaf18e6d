"""Where the `core` source speaks of a link, it overrules the method's model."""

import numpy as np
import pandas as pd

from treille.core.links import Evidence, read_evidence, write_evidence
from treille.sources.core import SOURCE

METHOD = "core (model-labelled)"
STATED = 0.9  # the least score of a link that core gives
DENIED = 0.1  # the greatest score of one that it denies
UNLISTED = 0.8  # and of one that may be right, but is not usual enough for core to list
MINOR = Evidence("frequency", "core, which is model-labelled, does not list it as usual")
REASONS = {
    True: Evidence("source", "in core, which is model-labelled"),
    False: Evidence("doubt", "core, which is model-labelled, does not give the word this link"),
}


def overruled(links: pd.DataFrame, verdicts: pd.Series) -> pd.DataFrame:
    """Set `score` and `accepted` where core has a verdict: True, False, or NA if it has none."""
    stated, denied = (verdicts.eq(answer).fillna(False).astype(bool) for answer in (True, False))
    score = links["score"].mask(stated, np.fmax(links["score"], STATED))
    accepted = links["accepted"].fillna(False).astype(bool)
    return links.assign(
        score=score.mask(denied, np.fmin(score, DENIED)), accepted=(accepted | stated) & ~denied
    )


def below_core(links: pd.DataFrame, unlisted: pd.Series) -> pd.DataFrame:
    """Rank the links that stand without core's word below those that it gives, and say why."""
    minor = links[unlisted]
    links.loc[unlisted, "score"] = minor["score"].clip(upper=UNLISTED)
    links.loc[unlisted, "evidence"] = [
        write_evidence([*read_evidence(text), MINOR]) for text in minor["evidence"].tolist()
    ]
    return links


def with_core(links: pd.DataFrame, verdicts: pd.Series) -> pd.DataFrame:
    """The same, said in each link's `method`, `evidence` and `sources`.

    A link that only core gives may come with none of these, and with no `origin` or `score`.
    """
    links = overruled(links, verdicts).fillna({"origin": "inferred", "evidence": "[]"})
    judged = links[verdicts.notna()]
    evidence = [
        write_evidence(
            [REASONS[right], *(r for r in read_evidence(text) if not right or r.kind != "doubt")]
        )
        for right, text in zip(
            verdicts[judged.index].tolist(), judged["evidence"].tolist(), strict=True
        )
    ]
    sources = [
        sorted({SOURCE, *own}) if np.iterable(own) else [SOURCE] for own in judged["sources"]
    ]
    links.loc[judged.index, "evidence"] = evidence
    links.loc[judged.index, "sources"] = pd.Series(sources, judged.index, dtype=object)
    links.loc[judged.index, "method"] = METHOD
    return links
