"""Everything that the graph knows of one word, gathered from the library's look-ups."""

from typing import Any

import msgspec

from treille.core.ids import node_id, split_id
from treille.graph.library import find_query
from treille.graph.links import (
    ArtifactLink,
    ConstructionLink,
    MembershipLink,
    NominalizationLink,
    SenseLink,
    read_link,
)
from treille.graph.rows import Store
from treille.graph.schema import EDGES, Kind
from treille.graph.spelling import Word

# Each list of links in a profile: its look-up, its edge type, and the column of the far end.
_LINKS = {
    "classes": ("verb_classes", "MEMBER_OF", "to_id", "class"),
    "constructions": ("verb_frame_grids", "LICENSES", "to_id", "construction"),
    "nominalizations": ("nominalizations", "NOMINALIZED_AS", "to_id", "noun"),
    "base_verbs": ("base_verbs", "NOMINALIZED_AS", "from_id", "verb"),
    "senses": ("word_synsets", "HAS_SENSE", "to_id", "synset"),
    "doubted_senses": ("doubted_synsets", "DOUBTED_SENSE", "to_id", "synset"),
    "artifact_classes": ("noun_artifact_classes", "IN_ARTIFACT_CLASS", "to_id", "artifact_class"),
}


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
    """What does not apply to the word's part of speech is empty.

    Senses come commonest first, classes by their dominance, and other links surest first.
    """

    word: Word
    genders: list[str] = []
    entries: list[Entry] = []
    frames: list[Frame] = []
    features: list[Feature] = []
    classes: list[MembershipLink] = []
    constructions: list[ConstructionLink] = []
    nominalizations: list[NominalizationLink] = []
    base_verbs: list[NominalizationLink] = []
    senses: list[SenseLink] = []
    artifact_classes: list[ArtifactLink] = []
    appropriate_to: list[Predication] = []
    doubted_senses: list[SenseLink] = []
    frequency: float = 0.0  # per million words


def read_profile(store: Store, word: Word) -> Profile:
    def ask(name: str) -> list[dict[str, Any]]:
        query = find_query(name)
        ((parameter, about),) = query.parameters.items()
        return query.run(
            store, {parameter: [word.id] if about.type == "Word" else word.id}
        ).records()

    profile = Profile(word, frequency=sum(row["frequency"] for row in ask("word_frequency")))
    for field, (query, type, far, column) in _LINKS.items():
        kind = EDGES[type]
        if word.label in (kind.starts if far == "to_id" else kind.ends):
            rows = (_with_key(row, word, kind, far, row[column]) for row in ask(query))
            setattr(profile, field, [read_link(kind.doubts or type, row) for row in rows])
    if word.label != "Adverb":
        profile.appropriate_to = msgspec.convert(ask("appropriate_classes"), list[Predication])
    if word.label == "Verb":
        profile.entries = _entries(ask("verb_entries"))
        profile.frames = msgspec.convert(ask("verb_frames"), list[Frame])
        profile.features = msgspec.convert(ask("verb_features"), list[Feature])
    if word.label == "Noun":
        profile.genders = [row["gender"] for row in ask("noun_genders")]
    return profile


def _with_key(row: dict[str, Any], word: Word, kind: Kind, far: str, name: str) -> dict[str, Any]:
    """A look-up's row, which names only the far end of its link, with the ids of both."""
    label = (kind.ends if far == "to_id" else kind.starts)[0]
    ends = dict.fromkeys(kind.keys, word.id)
    ends[far] = name if split_id(name)[0] == label else node_id(label, name)
    names = {word.label.lower(): word.lemma, "vn_class": row.get("class", "")}
    return row | ends | names | {"accepted": not kind.doubts}


def _entries(rows: list[dict[str, Any]]) -> list[Entry]:
    entries: dict[str, dict[str, Any]] = {}
    for row in rows:
        entry = entries.setdefault(row["entry"], row | {"frames": []})
        if row["frame"]:
            entry["frames"].append(row)
    return msgspec.convert(list(entries.values()), list[Entry])
