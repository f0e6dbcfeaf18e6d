"""The mapping and the suffix of the links that verb senses add, core's among them."""

import pandas as pd

from treille.core.links import KEY
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.evidence import rows_of
from treille.methods.nominalizations.mapping import complements_of, mapping, written
from treille.methods.nominalizations.morphology import RULES, derivations, verb_forms

FEELING_TABLES = ("4", "12")  # every verb of these LADL tables is one of feeling


def describe_additions(inputs: Inputs, tally: Tally) -> Tables:
    """`nominalizations`, in which every link has a `mapping`."""
    links = inputs["nominalizations"]
    added = links.loc[links["mapping"] == "", [*KEY, "verb", "noun"]]
    tally.count("nominalizations", "links added by verb senses", len(added))
    if added.empty:
        return {}
    derived = derivations(added["verb"].unique(), added["noun"].unique(), verb_forms(inputs))
    suffixes = derived.drop_duplicates(["verb", "noun"]).set_index(["verb", "noun"])["suffix"]
    suffixes = added.join(suffixes, on=["verb", "noun"])["suffix"]
    links.loc[added.index, "morphological"] = suffixes.notna()
    links.loc[added.index, "suffix"] = suffixes.fillna("").replace("e", "")
    links.loc[added.index, "mapping"] = _mappings(added, inputs)
    return {"nominalizations": links}


def _mappings(added: pd.DataFrame, inputs: Inputs) -> list[str]:
    """Each from the entries of the senses that have the noun."""
    ties = inputs.table("sense_nouns", [*KEY, "accepted"]).query("accepted")[KEY]
    verbs = inputs.table("verb_senses", ["id", "from_id"])
    entries = inputs["sense_entries"].set_axis(["id", "entry"], axis=1)
    rows = ties.rename(columns={"from_id": "id"}).merge(verbs).merge(entries)
    rows = added[KEY].reset_index(names="link").merge(rows)[["link", "entry"]]
    frames = rows.merge(inputs.table("entry_frames", ["entry", "pattern", "prepositions"]))
    complements = complements_of(frames.rename(columns={"link": "verb"}))
    tables = inputs.table("entries", ["id", "ladl_table"]).set_index("id")["ladl_table"]
    rows = rows.join(tables, on="entry")
    feelings = dict(
        rows.loc[rows["ladl_table"].isin(FEELING_TABLES), ["link", "ladl_table"]].values
    )
    return [
        written(RULES["feelings"][feelings[link]])
        if link in feelings
        else mapping(complements.get((link, pronominal), {}), {}, inherits=True)
        for link, pronominal in rows_of(added, "pronominal")
    ]
