"""The English side: from a verb to its VerbNet classes, directly or through its synsets."""

from dataclasses import dataclass

import pandas as pd

from treille.core.matrices import Matrix, binary, incidence, names_of, profiles, shares
from treille.core.stage import Inputs


@dataclass(frozen=True)
class English:
    verbs: pd.Index
    synsets: pd.Index
    classes: pd.Index
    members: Matrix  # verbs by classes
    senses: Matrix  # verbs by synsets: the share of the verb's uses that have that sense
    keyed: Matrix  # synsets by classes, as VerbNet's sense keys state
    near: Matrix  # synsets by the classes of their neighbours, for the many with no key
    ancestry: Matrix  # synsets by those above and beside them
    fields: Matrix  # synsets by lexicographer files (verb.motion)
    vocabulary: pd.Index
    glosses: Matrix  # synsets by the vocabulary of their definitions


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
    described = inputs["synsets"].query("pos == 'v'").set_index("id")
    words = words_of(
        described["definition"] + " " + described["english"].map(" ".join).astype("str")
    )
    vocabulary = names_of(words)
    return English(
        verbs,
        synsets,
        classes,
        members=binary(incidence(verbs, members["english"], classes, members["vn_class"])),
        senses=shares(incidence(verbs, senses["english"], synsets, senses["synset"], frequency)),
        keyed=keyed,
        near=shares((up + 0.3 * up @ up + beside) @ shares(keyed) + below + 0.5 * up @ below),
        ancestry=0.7 * up + 0.5 * up @ up + 0.3 * up @ up @ up + 0.5 * beside,
        fields=incidence(synsets, described.index, None, described["lexname"]),
        vocabulary=vocabulary,
        glosses=profiles(binary(incidence(synsets, words.index, vocabulary, words))),
    )


def words_of(texts: pd.Series) -> pd.Series:
    """The words of each English text, under that text's index."""
    return texts.str.lower().str.findall("[a-z]{3,}").explode().dropna().astype("str")
