"""The stage: WOLF's senses and those that we propose, each with its score and its evidence."""

import numpy as np
import pandas as pd

from treille.core.ids import WORD_LABELS, word_id
from treille.core.links import best_links
from treille.core.matrices import known_among
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.french import WORD
from treille.learning import decisions
from treille.learning.core import overruled, with_core
from treille.methods.word_senses import SenseSettings
from treille.methods.word_senses.definitions import define
from treille.methods.word_senses.evidence import explain
from treille.methods.word_senses.examples import examples
from treille.methods.word_senses.labels import PAIR
from treille.methods.word_senses.model import SenseModel
from treille.methods.word_senses.ranking import commonness
from treille.methods.word_senses.resources import Resources
from treille.sources.core import DENIED

WORTH_REVIEW = 0.5
FOR_REVIEW = 3  # candidates under the threshold, for one word
TITLE = 0.2  # the greatest score of a word that only repeats another of its synset, with a capital
DECISIVE = [*PAIR, "score", "wolf", "validated", "capital", "named"]  # all that `decided` reads


def link_senses(inputs: Inputs, tally: Tally) -> Tables:
    """`senses`. One of WOLF's that is not `accepted` is a doubted sense.

    A word's senses are ranked by `commonness`, the greatest first.
    """
    settings, core = inputs.settings(SenseSettings), inputs["core_synsets"]
    resources = Resources(inputs, inputs["wolf"])
    reviewed = decisions.verdicts(inputs, "HAS_SENSE", target="synset")
    reviewed["pos"] = reviewed["synset"].str[-1]
    model = SenseModel(resources, pd.concat([reviewed, inputs["khodak"]], ignore_index=True))
    inputs.workshop.progress(0.4)
    (scored, method), proposed = model.score(), model.pairs
    del model  # its signals are the largest thing in a build's memory
    inputs.workshop.progress(0.8)
    scored = decided(scored, settings)
    verdicts = core_verdicts(scored, core)
    scored = scored[_worth_keeping(scored) | verdicts.fillna(False)]
    pairs, final = proposed[scored.index.to_numpy()], overruled(scored, verdicts[scored.index])
    likely = (final["score"] >= WORTH_REVIEW).to_numpy() | final["accepted"].to_numpy()
    links = scored[[*PAIR, "validated", "score", "accepted"]].assign(
        origin=np.where(scored["wolf"], "source", "inferred"),
        method=np.where(scored["validated"], "manual validation", method),
        definition=define(resources, pairs[likely], final[likely]),
        commonness=commonness(scored[likely], core),
    )
    links = links.reset_index(drop=True).join(explain(resources, pairs, scored))
    links = _finished(with_core_senses(links, core), resources)
    tally.set_aside("senses", "unlikely proposals", len(proposed) - len(scored))
    tally.count("senses", "of WOLF's are not verbs, in verb synsets", scored["misfiled"].sum())
    _count(links, tally)
    return {"senses": links}


def decided(scored: pd.DataFrame, settings: SenseSettings) -> pd.DataFrame:
    """Set `accepted`. WOLF's senses need less than new ones: they are only to be doubted or not."""
    least = np.where(scored["wolf"], settings.doubt_threshold, settings.threshold)
    title = _titles(scored, scored["score"].round(4) >= least)
    score = scored["score"].mask(title, np.fmin(scored["score"], TITLE))
    return scored.assign(score=score, title=title, accepted=score.round(4) >= least)


def _titles(scored: pd.DataFrame, believed: pd.Series) -> pd.Series:
    """*Chien* beside *chien*: WOLF took it from the title of a Wikipedia page.

    Where English has a capital too, both spellings may be right: *Islam*, *un Marocain*.
    """
    capitals = scored[scored["capital"].gt(0) & scored["named"].eq(0) & ~scored["validated"]]
    lemmas = capitals["lemma"]
    small = lemmas.str[:1].str.lower() + lemmas.str[1:]
    twins = capitals[PAIR].assign(lemma=small)[small != lemmas].reset_index(names="row")
    found = twins.merge(scored.loc[believed, PAIR])["row"]
    return pd.Series(scored.index.isin(found), scored.index)


def core_verdicts(senses: pd.DataFrame, core: pd.DataFrame) -> pd.Series:
    """Whether core gives each sense, or NA. It does not overrule a manual validation."""
    ranks = senses[PAIR].join(core.set_index(PAIR)["rank"], on=PAIR)["rank"].astype("Float64")
    return (ranks != DENIED).mask(senses["validated"].eq(True))


def joined(senses: pd.DataFrame, core: pd.DataFrame) -> pd.DataFrame:
    """The senses and those that only core gives, which come first, in its order."""
    senses = senses.merge(core[core["rank"] != DENIED][[*PAIR, "rank"]], how="outer")
    return senses.assign(commonness=(1 + 1 / senses.pop("rank")).fillna(senses["commonness"]))


def with_core_senses(links: pd.DataFrame, core: pd.DataFrame) -> pd.DataFrame:
    links = joined(links, core)
    defined = core[core["definition"] != ""].set_index(PAIR)["definition"]
    links["definition"] = (
        links[PAIR].join(defined, on=PAIR)["definition"].fillna(links["definition"])
    )
    return with_core(links, core_verdicts(links, core))


def _worth_keeping(scored: pd.DataFrame) -> pd.Series:
    kept = scored["wolf"] | scored["accepted"]
    open_ = scored.loc[~kept & (scored["score"] >= WORTH_REVIEW), [*WORD, "score"]]
    ranks = open_.groupby(WORD)["score"].rank(method="first", ascending=False)
    return kept | (ranks.reindex(scored.index) <= FOR_REVIEW)


def _finished(links: pd.DataFrame, resources: Resources) -> pd.DataFrame:
    links = links[
        links["accepted"] | (links["origin"] == "source") | (links["score"] >= WORTH_REVIEW)
    ]
    links = links.fillna({"definition": "", "commonness": 0, "validated": False}).assign(
        from_id=word_id(links["pos"], links["lemma"]),
        to_id=links["synset"],
        example=examples(resources, links),
    )
    types = dict.fromkeys(["origin", "method", "evidence", "definition", "example"], "str")
    links = links.astype(types | {"validated": bool, "score": float})
    return best_links(links.round({"score": 4, "commonness": 4}))


def _count(links: pd.DataFrame, tally: Tally) -> None:
    links = links[["origin", "accepted", "pos", "synset", "definition"]]
    stated, believed = links.query("origin == 'source'"), links.query("accepted")
    new = believed.query("origin == 'inferred'")
    tally.count("senses", "of WOLF's are doubted", (~stated["accepted"]).sum())
    for pos, label in WORD_LABELS.items():
        tally.count("senses", f"new {label.lower()} senses", (new["pos"] == pos).sum())
    filled = new["synset"][~known_among(new["synset"], stated["synset"])]
    tally.count("senses", "empty synsets filled", filled.nunique())
    tally.count("senses", "with a French definition", (believed["definition"] != "").sum())
    tally.count("senses", "candidates for review", len(links) - len(stated) - len(new))
