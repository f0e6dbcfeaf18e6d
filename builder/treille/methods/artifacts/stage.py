"""Training, then filling the classes: the only stage that seeds or decisions run again."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from treille.core.ids import node_id, word_id
from treille.core.links import decided, link_table
from treille.core.matrices import Codes
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning import decisions
from treille.methods.artifacts import GENERAL, ArtifactSettings
from treille.methods.artifacts.candidates import SeedExpansion
from treille.methods.artifacts.evidence import ClassEvidence, appropriateness
from treille.methods.artifacts.feedback import by_noun, corrected, learnt_scores
from treille.methods.artifacts.model import (
    LEAST_SCORE,
    fit_classes,
    fit_general,
    labelled_nouns,
)
from treille.methods.artifacts.nouns import Nouns
from treille.methods.artifacts.seeds import find_seeds
from treille.methods.artifacts.senses import label_proposals, propose, sense_links
from treille.methods.artifacts.signals.general import general_signals
from treille.methods.artifacts.training import training_classes, training_rows


def train(inputs: Inputs, tally: Tally) -> Tables:
    """Each noun's score as an artifact, and the rows that the other two models learn from."""
    nouns = Nouns(inputs)
    signals = general_signals(nouns)
    general = fit_general(signals, labelled_nouns(nouns.lemmas))
    scores = general(signals)
    expansion, classes = SeedExpansion(nouns, scores), training_classes(nouns, inputs["wolf"])
    found = [expansion.candidates(known.seeds) for known in classes]
    labelled = {k.name: (k, c) for k, c in zip(classes, found, strict=True) if not k.distant}
    proposals = [propose(nouns, known.members, own.suitability) for known, own in labelled.values()]
    nothing = propose(nouns, np.array([], int), nouns.taxonomy.artifact)
    return {
        "artifact_scores": pd.DataFrame({"score": scores, "method": general.method}),
        "artifact_training": training_rows(classes, found),
        "artifact_sense_training": label_proposals(pd.concat(proposals or [nothing])),
    }


def fill_classes(inputs: Inputs, tally: Tally) -> Tables:
    settings, nouns = inputs.settings(ArtifactSettings), Nouns(inputs)
    classes, general = find_seeds(nouns, settings.classes, tally), inputs["artifact_scores"]
    expansion = SeedExpansion(nouns, general["score"].to_numpy())
    scorer = fit_classes(inputs["artifact_training"])
    reviewed = decisions.verdicts(inputs, "IN_ARTIFACT_CLASS")
    verdicts = {n: by_noun(reviewed[reviewed["target"] == n], nouns) for n in (GENERAL, *classes)}
    general["score"] = corrected(nouns, general["score"], verdicts[GENERAL])
    scored = {GENERAL: (general.assign(origin="inferred"), nouns.taxonomy.artifact.astype(float))}
    for name, seeds in classes.items():
        if len(seeds):
            learnt, found = learnt_scores(expansion, seeds, verdicts[name], scorer)
            scored[name] = class_scores(seeds, learnt, scorer.method), found.suitability

    evidence = ClassEvidence(nouns, inputs["sentences"])
    members, predicates, proposals = [], [], []
    for name, (scores, suitability) in scored.items():
        links = member_links(nouns, name, scores, settings.threshold, verdicts[name].index)
        accepted = links.loc[links["accepted"], "score"]
        accepted = verdicts[name].astype(float).combine_first(accepted).loc[lambda own: own > 0]
        belief = accepted.reindex(range(nouns.size), fill_value=0).to_numpy()
        weights = appropriateness(nouns, belief)
        members.append(evidence.explain(links, suitability, weights))
        predicates.append(evidence.predicates(name, weights))
        # Being an artifact says too little to choose among a noun's artifact synsets.
        proposed = propose(nouns, np.flatnonzero(belief * (name in classes)), suitability)
        proposals.append(proposed.assign(artifact_class=name, membership=belief[proposed["noun"]]))
        tally.count("artifacts", f"nouns in {name}", len(accepted))

    proposed, judged = pd.concat(proposals, ignore_index=True), inputs["artifact_sense_training"]
    senses = sense_links(nouns, proposed, judged, settings.sense_threshold)
    tally.count("artifacts", "senses for empty synsets", senses["accepted"].sum())
    given: dict[str, list[str]] = {GENERAL: []}
    given |= {name: nouns.lemmas[seeds].tolist() for name, seeds in classes.items()}
    names = pd.Series(list(given))
    return {
        "artifact_classes": pd.DataFrame(
            {"id": node_id("ArtifactClass", names), "name": names, "seeds": list(given.values())}
        ),
        "artifact_members": link_table(pd.concat(members, ignore_index=True), settings.threshold),
        "appropriate_predicates": pd.concat(predicates, ignore_index=True),
        "artifact_senses": senses,
    }


def class_scores(seeds: Codes, scores: pd.Series, method: str) -> pd.DataFrame:
    """The `score`, `origin` and `method` of a class's seeds and candidates, indexed by noun."""
    given = pd.DataFrame({"score": 1.0, "origin": "source", "method": "seed"}, seeds)
    return pd.concat([given, scores.to_frame("score").assign(origin="inferred", method=method)])


def member_links(
    nouns: Nouns, name: str, scores: pd.DataFrame, threshold: float, reviewed: Collection[int] = ()
) -> pd.DataFrame:
    """The links, candidates and `reviewed` nouns of a class, indexed by noun, not yet explained."""
    # A rejected noun with neither synset nor context leaves a reviewer nothing to judge.
    least = np.where(nouns.described[scores.index], min(LEAST_SCORE, threshold), threshold)
    links = decided(scores[(scores["score"] >= least) | scores.index.isin(reviewed)], threshold)
    return links.assign(
        from_id=word_id("n", nouns.lemmas[links.index]),
        to_id=node_id("ArtifactClass", name),
        pronominal=False,
        noun=nouns.lemmas[links.index],
        artifact_class=name,
    )
