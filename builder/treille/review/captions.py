"""Nodes and links in words, for someone who has to judge them."""

from collections.abc import Iterable
from typing import NamedTuple

from treille.core.ids import split_id
from treille.core.links import Evidence
from treille.core.spelling import with_clitic
from treille.review.index import GraphIndex
from treille.review.lookups import Record


class Caption(NamedTuple):
    title: str
    gloss: str = ""


def captions(ids: Iterable[str], index: GraphIndex) -> dict[str, Caption]:
    """A caption for each id. That of a node that is not in the build is its key."""
    wanted = list(dict.fromkeys(ids))
    nodes = index.nodes(name for name in wanted if split_id(name)[0] in _CAPTIONS)
    return {
        name: _CAPTIONS[split_id(name)[0]](nodes[name])
        if name in nodes
        else Caption(split_id(name)[1])
        for name in wanted
    }


def _synset(node: Record) -> Caption:
    return Caption(", ".join(node["english"][:4]), node["gloss"].partition('; "')[0])


def _construction(node: Record) -> Caption:
    verbnet_class = split_id(node["id"])[1].partition(":")[0]
    return Caption(
        f"{verbnet_class} · {node['linking']}", node["id"].split(":", 2)[2].rpartition(":")[0]
    )


def _verb_sense(node: Record) -> Caption:
    word = with_clitic(node["lemma"]) if node["pronominal"] else node["lemma"]
    gloss = " · ".join(filter(None, (node["label"], node["definition"])))
    return Caption(f"{word} {node['rank']}", gloss)


_CAPTIONS = {
    "VerbSense": _verb_sense,
    "Synset": _synset,
    "Construction": _construction,
    "VerbnetClass": lambda node: Caption(node["name"], ", ".join(node["roles"])),
    "ArtifactClass": lambda node: Caption(node["name"], ", ".join(node["seeds"][:6])),
    "Concept": lambda node: Caption(
        f"concept {split_id(node['id'])[1][:6]}", f"{node['support']:,} verbs"
    ),
    "Entry": lambda node: Caption(split_id(node["id"])[1].replace(":", " "), node["example"]),
}


def evidence_line(evidence: Iterable[Evidence]) -> str:
    return " · ".join(f"{reason.kind}: {reason.text}" for reason in evidence)
