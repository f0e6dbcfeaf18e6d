"""The stage: score the candidates, then give each link its mapping and its evidence."""

from itertools import chain

import pandas as pd

from treille.core.ids import word_id
from treille.core.links import Evidence, link_table, write_evidence
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.methods.nominalizations import NominalSettings, evidence
from treille.methods.nominalizations.mapping import mappings
from treille.methods.nominalizations.model import Study, study

WORTH_REVIEW = 0.25  # the least score of a candidate that is kept
MOST_UNRELATED = 3  # links of one verb to nouns of other families
COLUMNS = ["verb", "noun", "pronominal", "morphological", "score", "method", "weight", "paper"]


def link(inputs: Inputs, tally: Tally) -> Tables:
    """`weight` is the paper's similarity, and `paper` whether its method proposes the pair."""
    settings = inputs.settings(NominalSettings)
    gathered = study(inputs)
    candidates = gathered.score()
    links = shortlist(candidates, min(settings.threshold, WORTH_REVIEW))
    table = link_table(_described(links, gathered, inputs), settings.threshold)
    table["accepted"] = is_accepted(table, settings)
    accepted = table[table["accepted"]]
    tally.count("nominalizations", "links", len(accepted))
    tally.count("nominalizations", "verbs with an event noun", accepted["verb"].nunique())
    tally.set_aside("nominalizations", "unlikely candidates", len(candidates) - len(links))
    return {"nominalizations": table}


def is_accepted(links: pd.DataFrame, settings: NominalSettings) -> pd.Series:
    score = links["score"].round(4)
    return (score >= settings.threshold) & (
        links["morphological"] | (score >= settings.unrelated_threshold)
    )


def shortlist(candidates: pd.DataFrame, lowest: float) -> pd.DataFrame:
    """The candidates of this score or more, with only the best few that are not morphological."""
    kept = candidates[candidates["score"].round(4) >= lowest]
    place = kept.groupby(["v", "morphological"])["score"].rank(method="first", ascending=False)
    return kept[kept["morphological"] | (place <= MOST_UNRELATED)].reset_index(drop=True).copy()


def _described(links: pd.DataFrame, gathered: Study, inputs: Inputs) -> pd.DataFrame:
    paths = evidence.english_paths(links, gathered.bridge)
    shared = evidence.shared_contexts(links, gathered.contexts)
    # *Utilisation* is the noun of *se servir* alone: only that use translates to *use*.
    marks = paths.groupby("link")["verb_pronominal"]
    reflexive = (marks.all() & (marks.size() > 2)).reindex(links.index, fill_value=False)
    proposed = pd.MultiIndex.from_frame(gathered.near.tickets[["v", "n"]])
    links = links.assign(
        pronominal=(links["reflexive"] == 1) | reflexive & ~links["morphological"],
        weight=links["dice"].astype(float).round(4),
        paper=pd.MultiIndex.from_frame(links[["v", "n"]]).isin(proposed),
    )
    sentences = inputs["sentences"]
    corpora = tuple(sentences["source"].unique())  # their counts are pooled, so all are credited
    reasons: list[list[Evidence]] = [[] for _ in links.index]
    sources: list[set[str]] = [set() for _ in links.index]
    for number, reason, names in chain(
        evidence.by_morphology(links),
        evidence.by_attestation(links, gathered.words, corpora),
        evidence.by_synonym(links, gathered.words, gathered.bridge),
        evidence.by_translation(paths),
        evidence.by_synset(links, gathered.bridge),
        evidence.by_context(shared, sentences, corpora),
    ):
        reasons[number].append(reason)
        sources[number].update(names)
    labels = inputs.table("translations", ["lemma", "pos", "labels"])
    return links[COLUMNS].assign(
        from_id=word_id("v", links["verb"]),
        to_id=word_id("n", links["noun"]),
        origin="inferred",
        mapping=pd.array(mappings(links, shared, inputs["entry_frames"], labels), dtype="str"),
        evidence=pd.array([write_evidence(found) for found in reasons], dtype="str"),
        sources=pd.Series([sorted(names) for names in sources], dtype=object),
    )
