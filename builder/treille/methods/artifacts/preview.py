"""A class as the next build will give it, in a moment: for someone who is shaping it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from treille.core.stage import Inputs
from treille.errors import TreilleError
from treille.methods.artifacts import ArtifactSettings
from treille.methods.artifacts.candidates import SeedExpansion
from treille.methods.artifacts.evidence import ClassEvidence, appropriateness
from treille.methods.artifacts.feedback import by_noun, learnt_scores, to_judge
from treille.methods.artifacts.model import fit_classes
from treille.methods.artifacts.nouns import Nouns
from treille.methods.artifacts.seeds import SeedSpeller
from treille.methods.artifacts.stage import class_scores

MOST_MEMBERS = 200


@dataclass(frozen=True)
class Preview:
    """Its tables have a `noun`, its `score` and its `evidence`. None has a decided noun."""

    seeds: list[str]  # as the graph spells them
    unknown: dict[str, list[str]]  # the seeds that are no known noun, each with some near ones
    to_judge: pd.DataFrame
    members: pd.DataFrame  # the likeliest
    size: int  # of the class, with its seeds and its accepted nouns


class Previewer:
    def __init__(self, inputs: Inputs) -> None:
        self._nouns = nouns = Nouns(inputs)
        self._threshold = inputs.settings(ArtifactSettings).threshold
        self._expansion = SeedExpansion(nouns, inputs["artifact_scores"]["score"].to_numpy())
        self._scorer = fit_classes(inputs["artifact_training"])
        self._speller = SeedSpeller(nouns)
        self._evidence = ClassEvidence(nouns, inputs["sentences"])

    def preview(self, typed: Sequence[str], decided: pd.DataFrame) -> Preview:
        """`decided` says whether each `lemma` is `right`."""
        nouns, found = self._nouns, {seed: self._speller.find(seed) for seed in typed}
        unknown = {seed: self._speller.near(seed) for seed in typed if found[seed] is None}
        seeds = np.unique([noun for noun in found.values() if noun is not None]).astype(int)
        if not len(seeds):
            near = ", ".join(lemma for own in unknown.values() for lemma in own[:2])
            raise TreilleError(f"No seed is a known noun. {f'Try {near}.' if near else ''}".strip())
        verdicts = by_noun(decided, nouns)
        scores, candidates = learnt_scores(self._expansion, seeds, verdicts, self._scorer)
        links = class_scores(seeds, scores, self._scorer.method)
        links.loc[verdicts.index, "score"] = verdicts.astype(float)
        links = links.assign(
            accepted=links["score"] >= self._threshold, noun=nouns.lemmas[links.index]
        )
        undecided = scores.drop(verdicts.index, errors="ignore")
        asked = to_judge(nouns, undecided, self._threshold)
        members = undecided[undecided >= self._threshold].nlargest(MOST_MEMBERS).index
        belief = links["score"][links["accepted"]].reindex(range(nouns.size), fill_value=0)
        links = self._evidence.explain(
            links[links["accepted"] | links.index.isin(asked)],
            candidates.suitability,
            appropriateness(nouns, belief.to_numpy()),
        )
        size = int(links["accepted"].sum())
        return Preview(
            nouns.lemmas[seeds].tolist(), unknown, links.loc[asked], links.loc[members], size
        )
