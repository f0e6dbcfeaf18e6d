"""The last stage, and the only one that a change of seeds runs again."""

import numpy as np
import pandas as pd
from scipy.special import expit

from treille.artifacts import GENERAL, ArtifactSettings
from treille.artifacts.evidence import Witness, appropriateness
from treille.artifacts.seeds import find_seeds
from treille.artifacts.signals import Comparer
from treille.artifacts.space import NounSpace
from treille.ids import node_id
from treille.stage import Inputs, Tables
from treille.tally import Tally


def fill_classes(inputs: Inputs, tally: Tally) -> Tables:
    settings, space = inputs.settings(ArtifactSettings), NounSpace(inputs)
    classes = find_seeds(space, settings.classes, tally)
    general = inputs["artifact_scores"].assign(origin="inferred")
    comparer, witness = (
        Comparer(space, general["score"].to_numpy()),
        Witness(space, inputs["sentences"]),
    )
    scored = {GENERAL: (general, space.taxonomy.artifact.astype(float))}
    for name, seeds in classes.items():
        if len(seeds):
            found = comparer.candidates(seeds)
            inferred = pd.DataFrame(
                {
                    "score": expit(found.signals["first"]),
                    "origin": "inferred",
                    "method": "class model (fixed weights, uncalibrated)",
                }
            )
            given = pd.DataFrame({"score": 1.0, "origin": "source", "method": "seed"}, seeds)
            scored[name] = pd.concat([given, inferred]), found.fit
    members, predicates = [], []
    for name, (links, fit) in scored.items():
        belief = np.zeros(space.size)
        belief[links.index] = links["score"] * (links["score"] >= settings.threshold)
        weights = appropriateness(space, belief)
        members.append(witness.members(name, links, fit, weights, settings.threshold))
        predicates.append(witness.predicates(name, weights))
    seed_names = {GENERAL: []} | {name: space.lemmas[s].tolist() for name, s in classes.items()}
    names = pd.Series(list(seed_names))
    return {
        "artifact_classes": pd.DataFrame(
            {"id": node_id("ArtifactClass", names), "name": names, "seeds": seed_names.values()}
        ),
        "artifact_members": pd.concat(members, ignore_index=True),
        "appropriate_predicates": pd.concat(predicates, ignore_index=True),
    }
