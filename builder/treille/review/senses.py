"""Naming one sense of a verb in a decision."""

from treille.core.ids import node_id
from treille.core.spelling import fold
from treille.errors import TreilleError
from treille.graph.links import Key
from treille.graph.schema import SENSE_LINKS
from treille.review.keys import sense_name
from treille.review.lookups import Lookups, Record, tie_key


def with_sense(key: Key, name: str, index: Lookups) -> tuple[Key, str]:
    """The id of the sense that has this rank, label, entry or anchor, after its verb's link.

    The link of a pronominal sense is pronominal, even if its verb was typed without se.
    """
    if not (name := str(name).strip()):
        return key, ""
    sense = _named(sense_name(name, key), key, index)
    if sense["pronominal"] and not index.link(tie_key(key, sense["id"])):
        key = key._replace(pronominal=True)
    return key, sense["id"]


def verb_link(tie: Key, index: Lookups) -> Key:
    """The key of the verb's link that a sense's link implies."""
    types = {kind.name: type for type, kind in SENSE_LINKS.items()}
    for edge in index.edges("HAS_VERB_SENSE", "to_id", tie.from_id):
        return tie._replace(type=types[tie.type], from_id=edge["from_id"])
    raise TreilleError(f"There is no {tie.from_id[:80]} in this build. Reload the page.")


def _named(name: str, key: Key, index: Lookups) -> Record:
    ids = index.senses(key.from_id)
    senses = [node for sense in ids for node in index.edges("VerbSense", "id", sense)]
    senses.sort(key=lambda sense: sense["rank"])
    entries = index.edges("GROUPS_ENTRY", "to_id", node_id("Entry", name.removeprefix("entry:")))
    anchored = {edge["from_id"] for edge in entries}
    anchored.add(index.sense_named(node_id("VerbSense", name.removeprefix("sense:")), key.from_id))
    found = [sense for sense in senses if sense["id"] in anchored or name == str(sense["rank"])]
    found = found or [sense for sense in senses if fold(name) == fold(sense["label"])]
    if len(found) == 1:
        return found[0]
    if not senses:
        raise TreilleError(f"{key.word} has no senses in this build. Decide on the verb's link.")
    listed = "; ".join(f"{sense['rank']} ({sense['label']})" for sense in found or senses)
    raise TreilleError(f"{name[:80]!r} is not one sense of {key.word}. Give its rank: {listed}.")
