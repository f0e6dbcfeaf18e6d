"""Everything that the graph knows of one word, gathered from the library's look-ups."""

from typing import Any, TypeVar

import msgspec

from treille.core.ids import node_id
from treille.core.links import Evidence, read_evidence
from treille.graph.library import find_query
from treille.graph.rows import Store
from treille.graph.spelling import Word

Item = TypeVar("Item")


class Link(msgspec.Struct, kw_only=True):
    """A scored link. Its first four fields are the key that a review decision points to."""

    type: str
    from_id: str
    to_id: str
    pronominal: bool = False
    origin: str
    score: float
    method: str
    evidence: list[Evidence]
    sources: list[str]


class Membership(Link):
    vn_class: str
    subclass: str
    dominance: float
    roles: list[str]
    entries: list[str]


class Licence(Link):
    frame: str
    linking: str
    grid: str
    vn_class: str
    entries: list[str]


class Nominalization(Link):
    verb: str
    noun: str
    morphological: bool
    mapping: str


class Sense(Link):
    synset: str
    english: list[str]
    gloss: str
    validated: bool


class ArtifactMembership(Link):
    artifact_class: str


class Predication(msgspec.Struct):
    artifact_class: str
    slot: str
    pronominal: bool
    weight: float


class Frame(msgspec.Struct):
    frame: str
    sources: list[str]
    example: str


class Feature(msgspec.Struct):
    feature: str
    kind: str
    sources: list[str]
    example: str


class EntryFrame(msgspec.Struct):
    frame: str
    prepositions: list[str]
    restrictions: list[str]


class Entry(msgspec.Struct):
    entry: str
    source: str
    pronominal: bool
    example: str
    translations: list[str]
    frames: list[EntryFrame]


class Profile(msgspec.Struct):
    """What does not apply to the word's part of speech is empty. Links come surest first."""

    word: Word
    genders: list[str] = []
    entries: list[Entry] = []
    frames: list[Frame] = []
    features: list[Feature] = []
    classes: list[Membership] = []
    constructions: list[Licence] = []
    nominalizations: list[Nominalization] = []
    base_verbs: list[Nominalization] = []
    senses: list[Sense] = []
    artifact_classes: list[ArtifactMembership] = []
    appropriate_to: list[Predication] = []


def read_profile(store: Store, word: Word) -> Profile:
    def ask(name: str) -> list[dict[str, Any]]:
        query = find_query(name)
        ((parameter, about),) = query.parameters.items()
        return query.run(
            store, {parameter: [word.id] if about.type == "Word" else word.id}
        ).records()

    def links(name: str, shape: type[Item], edge: str, label: str, column: str) -> list[Item]:
        found = []
        for row in ask(name):
            ends = [word.id, node_id(label, row[column].removeprefix(node_id(label, "")))]
            from_id, to_id = ends[::-1] if label == "Verb" else ends
            row |= {"type": edge, "from_id": from_id, "to_id": to_id, "vn_class": row.get("class")}
            row |= {word.label.lower(): word.lemma, "evidence": read_evidence(row["evidence"])}
            found.append(msgspec.convert(row, shape))
        return found

    profile = Profile(word, senses=links("word_synsets", Sense, "HAS_SENSE", "Synset", "synset"))
    if word.label != "Adverb":
        profile.appropriate_to = msgspec.convert(ask("appropriate_classes"), list[Predication])
    if word.label == "Verb":
        profile.entries = _entries(ask("verb_entries"))
        profile.frames = msgspec.convert(ask("verb_frames"), list[Frame])
        profile.features = msgspec.convert(ask("verb_features"), list[Feature])
        profile.classes = links("verb_classes", Membership, "MEMBER_OF", "VerbnetClass", "class")
        profile.constructions = links(
            "verb_frame_grids", Licence, "LICENSES", "Construction", "construction"
        )
        profile.nominalizations = links(
            "nominalizations", Nominalization, "NOMINALIZED_AS", "Noun", "noun"
        )
    if word.label == "Noun":
        profile.genders = [row["gender"] for row in ask("noun_genders")]
        profile.base_verbs = links("base_verbs", Nominalization, "NOMINALIZED_AS", "Verb", "verb")
        profile.artifact_classes = links(
            "noun_artifact_classes",
            ArtifactMembership,
            "IN_ARTIFACT_CLASS",
            "ArtifactClass",
            "artifact_class",
        )
    return profile


def _entries(rows: list[dict[str, Any]]) -> list[Entry]:
    entries: dict[str, dict[str, Any]] = {}
    for row in rows:
        entry = entries.setdefault(row["entry"], row | {"frames": []})
        if row["frame"]:
            entry["frames"].append(row)
    return msgspec.convert(list(entries.values()), list[Entry])
