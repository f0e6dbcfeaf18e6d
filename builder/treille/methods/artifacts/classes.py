"""The last stage, and the only one that a change of seeds runs again."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.ids import node_id
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.model import Scorer
from treille.methods.artifacts import GENERAL, ArtifactSettings
from treille.methods.artifacts.evidence import Witness, appropriateness
from treille.methods.artifacts.lessons import fit_classes
from treille.methods.artifacts.seeds import find_seeds
from treille.methods.artifacts.senses import propose, sense_links
from treille.methods.artifacts.signals import Comparer
from treille.methods.artifacts.space import NounSpace


def fill_classes(inputs: Inputs, tally: Tally) -> Tables:
    settings, space = inputs.settings(ArtifactSettings), NounSpace(inputs)
    classes = find_seeds(space, settings.classes, tally)
    general = inputs["artifact_scores"].assign(origin="inferred")
    comparer = Comparer(space, general["score"].to_numpy())
    scorer = fit_classes(inputs["artifact_lessons"])
    # A rejected noun with neither synset nor predicate leaves a reviewer nothing to judge.
    described = space.shares.sum(axis=1) + space.support > 0
    general = general[described | (general["score"] >= settings.threshold)]
    scored = {GENERAL: (general, space.taxonomy.artifact.astype(np.float32))}
    scored |= {
        name: _score(comparer, scorer, seeds) for name, seeds in classes.items() if len(seeds)
    }

    witness = Witness(space, inputs["sentences"])
    members, predicates, proposals = [], [], []
    for name, (links, fit) in scored.items():
        accepted = links.loc[links["score"] >= settings.threshold, "score"]
        belief = np.zeros(space.size)
        belief[accepted.index] = accepted
        weights = appropriateness(space, belief)
        members.append(witness.members(name, links, fit, weights, settings.threshold))
        predicates.append(witness.predicates(name, weights))
        # Being an artifact says too little to choose among a noun's artifact synsets.
        proposed = propose(space, np.flatnonzero(belief * (name in classes)), fit)
        proposals.append(proposed.assign(artifact_class=name, membership=belief[proposed["noun"]]))
        tally.count("artifacts", f"nouns in {name}", len(accepted))

    senses = sense_links(
        space,
        pd.concat(proposals, ignore_index=True),
        inputs["artifact_sense_lessons"],
        settings.sense_threshold,
    )
    tally.count("artifacts", "senses for empty synsets", senses["accepted"].sum())
    seeds: dict[str, list[str]] = {GENERAL: []}
    seeds |= {name: space.lemmas[nouns].tolist() for name, nouns in classes.items()}
    names = pd.Series(list(seeds))
    return {
        "artifact_classes": pd.DataFrame(
            {"id": node_id("ArtifactClass", names), "name": names, "seeds": list(seeds.values())}
        ),
        "artifact_members": pd.concat(members, ignore_index=True),
        "appropriate_predicates": pd.concat(predicates, ignore_index=True),
        "artifact_senses": senses,
    }


def _score(comparer: Comparer, scorer: Scorer, seeds: NDArray) -> tuple[pd.DataFrame, NDArray]:
    """A class's seeds and candidates, by noun, and how well each synset suits it."""
    found = comparer.candidates(seeds)
    given = pd.DataFrame({"score": 1.0, "origin": "source", "method": "seed"}, seeds)
    inferred = {"score": scorer(found.signals), "origin": "inferred", "method": scorer.method}
    return pd.concat([given, pd.DataFrame(inferred, found.signals.index)]), found.fit
