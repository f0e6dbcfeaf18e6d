"""A method's held-out links as a default build would ship them, once core's verbs have spoken."""

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import KEY
from treille.core.stage import Inputs
from treille.evaluation.harness import OURS, shipped
from treille.learning.evidence import explained
from treille.learning.labels import among
from treille.methods.verb_classes.stage import WORTH_REVIEW
from treille.methods.verb_senses.inference import infer, read_core
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.stage import sense_links, word_links

WITH_CORE = f"{OURS}, with core"


def with_core_nouns(links: pd.DataFrame, inputs: Inputs) -> pd.DataFrame:
    """Core answers for the verbs whose links it gives. `links` have a `verb` and a `noun`."""
    core = inputs["core_senses"].rename(columns={"lemma": "verb", "nouns": "noun"})
    given = core[["verb", "pronominal", "noun"]].explode("noun").dropna().astype({"noun": "str"})
    others = shipped(links[~links["verb"].isin(core["verb"])])
    return pd.concat([others, given], ignore_index=True).assign(accepted=True)


def with_senses(
    inputs: Inputs, verbs: pd.Index, links: pd.DataFrame, entries: pd.DataFrame
) -> pd.DataFrame:
    """The classes that the senses give, when these verbs have only these `links`, and the
    `entries` that go with them. Those of a verb's commonest sense are `first`."""
    resources = Resources(inputs)
    links = explained(links.assign(lemma=links["verb"])[links["score"] >= WORTH_REVIEW], ())
    entries = entries.merge(links[["verb", "vn_class", "score"]])
    entries["score"] *= entries["chance"]

    def replaced(built: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
        own = own.assign(
            from_id=node_id("Verb", own["verb"]), to_id=node_id("VerbnetClass", own["vn_class"])
        )
        return pd.concat([built[~built["verb"].isin(verbs)], own], ignore_index=True)

    resources.links["classes"] = replaced(resources.links["classes"], links)
    resources.entry_classes = replaced(resources.entry_classes, entries)
    inference = infer(resources, read_core(inputs))
    ties = shipped(sense_links(resources, inference, "classes"))
    found = shipped(word_links(resources, inference.senses, "classes", ties))
    names = found["to_id"].str.removeprefix(node_id("VerbnetClass", ""))
    first = ties[~inference.senses.table["lemma"].duplicated().to_numpy()[ties["sense"]]]
    return pd.DataFrame(
        {"verb": found["lemma"], "vn_class": names, "first": among(found, first, KEY)}
    )
