"""The English side: from a verb to its VerbNet classes, directly or through its synsets."""

from dataclasses import dataclass

import pandas as pd

from treille.stage import Inputs
from treille.verbs.matrices import Sparse, binary, incidence, names_of, shares


@dataclass(frozen=True)
class English:
    verbs: pd.Index
    synsets: pd.Index
    classes: pd.Index
    members: Sparse  # verbs by classes
    senses: Sparse  # verbs by synsets: the share of the verb's uses that have that sense
    keyed: Sparse  # synsets by classes, as VerbNet's sense keys state
    near: Sparse  # synsets by the classes of their neighbours, for the many with no key
    ancestry: Sparse  # synsets by those above and beside them
    fields: Sparse  # synsets by lexicographer files (verb.motion)


def read_english(inputs: Inputs) -> English:
    senses = inputs["english_senses"].query("pos == 'v'")
    members = inputs["verbnet_members"]
    verbs, synsets = names_of(senses["english"], members["english"]), names_of(senses["synset"])
    classes = pd.Index(inputs["verbnet_classes"]["name"])
    keys = members.explode("sense_keys").dropna(subset="sense_keys").astype({"sense_keys": "str"})
    keys = keys.merge(senses[["sense_key", "synset"]], left_on="sense_keys", right_on="sense_key")
    keyed = binary(incidence(synsets, keys["synset"], classes, keys["vn_class"]))
    relations = inputs["synset_relations"]
    up, beside = (
        incidence(synsets, related["from_id"], synsets, related["to_id"])
        for related in (relations[relations["type"] == kind] for kind in ("HYPERNYM", "VERB_GROUP"))
    )
    below = shares(up.T @ keyed)
    # Most senses have no count in SemCor, but WordNet still lists the commoner ones first.
    frequency = (senses["tag_count"] + 3 / senses["rank"]) ** 0.7
    files = inputs.table("synsets", ["id", "pos", "lexname"]).query("pos == 'v'")
    return English(
        verbs,
        synsets,
        classes,
        members=binary(incidence(verbs, members["english"], classes, members["vn_class"])),
        senses=shares(incidence(verbs, senses["english"], synsets, senses["synset"], frequency)),
        keyed=keyed,
        near=shares((up + 0.3 * up @ up + beside) @ shares(keyed) + below + 0.5 * up @ below),
        ancestry=0.7 * up + 0.5 * up @ up + 0.3 * up @ up @ up + 0.5 * beside,
        fields=incidence(synsets, files["id"], None, files["lexname"]),
    )
