"""A sense's constructions: those of its class, in the frames of its own entries."""

from collections.abc import Iterator

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import COLUMNS, KEY, Evidence
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.core import METHOD, REASONS
from treille.learning.decisions import verdicts
from treille.learning.evidence import Reason, explained, rows_of


def tie_constructions(inputs: Inputs, tally: Tally) -> Tables:
    """`sense_constructions`, where `example` shows that very frame and sense, or is empty."""
    classes = inputs.table("sense_classes", ["from_id", "to_id", "score", "method", "accepted"])
    classes = classes[classes.pop("accepted")].set_axis(["from_id", "id", "tie", "tied_by"], axis=1)
    classes = pd.concat([classes, _accepted_classes(inputs)]).drop_duplicates(["from_id", "id"])
    entries = inputs["sense_entries"].rename(columns={"to_id": "entry"})
    rows = inputs["entry_constructions"].merge(entries)
    rows = rows.assign(id=node_id("VerbnetClass", rows["vn_class"])).merge(classes)
    rows = rows.sort_values("score", ascending=False, kind="stable")
    key, columns = ["from_id", "to_id"], ["verb", "to_id", "pronominal", "origin", "method"]
    shown = rows[rows["example"] != ""].drop_duplicates(key)[[*key, "example", "entry"]]
    links = rows.drop_duplicates(key).drop(columns=["example", "entry"]).merge(shown, how="left")
    links = links.merge(inputs.table("licences", [*columns, "sources", "accepted"]))
    links = links.assign(
        score=links[["score", "tie"]].min(axis=1), example=links["example"].fillna("")
    )
    lexicons = dict(inputs.table("entries", ["id", "source"]).to_numpy().tolist())
    links = explained(links, _reasons(links, lexicons))
    tally.count("verb senses", "links to constructions", links["accepted"].sum())
    return {"sense_constructions": links[[*COLUMNS, "example"]].sort_values(KEY)}


def _accepted_classes(inputs: Inputs) -> pd.DataFrame:
    """The classes that reviewers have given to senses."""
    accepted = verdicts(inputs, "IN_CLASS", sense="anchor").query("right")
    rows = accepted.merge(inputs["sense_anchors"], on="anchor")
    ends = {"from_id": rows["sense"], "id": node_id("VerbnetClass", rows["target"])}
    return pd.DataFrame(ends).assign(tie=1.0, tied_by="review")


def _reasons(links: pd.DataFrame, lexicons: dict[str, str]) -> Iterator[Reason]:
    columns = "vn_class", "id", "sources", "example", "entry", "tied_by"
    for link, name, node, sources, example, entry, method in rows_of(links, *columns):
        yield Reason(link, Evidence("class", name, (node,)), sources)
        if method == METHOD:
            yield Reason(link, REASONS[True])
        if example:
            yield Reason(link, Evidence("sentence", example, (entry,), lexicons[entry]))
