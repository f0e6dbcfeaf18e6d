"""Everything that the graph knows of one word, gathered from the library's look-ups."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec.structs import replace

from treille.core.ids import node_id, split_id
from treille.core.links import read_evidence
from treille.core.spelling import fold, with_clitic
from treille.graph.layers import needed_by
from treille.graph.library import find_query
from treille.graph.links import (
    ArtifactLink,
    ConstructionLink,
    Link,
    MembershipLink,
    NominalizationLink,
    SenseLink,
    read_link,
)
from treille.graph.rows import Store
from treille.graph.schema import EDGES, SENSE_LINKS, Kind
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
# Each list of links in a verb sense: its look-up, and the profile's list of the verb's own.
_SENSE_LINKS = {
    "classes": ("sense_classes", "classes"),
    "constructions": ("sense_constructions", "constructions"),
    "synsets": ("sense_synsets", "senses"),
    "nouns": ("sense_nouns", "nominalizations"),
}

_Ask: TypeAlias = Callable[[str], list[dict[str, Any]]]  # a look-up's rows for the word
L = TypeVar("L", bound=Link)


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


class VerbSense(msgspec.Struct):
    """One meaning of a verb. Its links have their own scores and evidence."""

    id: str
    rank: int
    lemma: str
    pronominal: bool
    label: str
    definition: str
    example: str
    entries: list[str]  # the ids of some of the profile's
    classes: list[MembershipLink] = []
    constructions: list[ConstructionLink] = []
    synsets: list[SenseLink] = []
    nouns: list[NominalizationLink] = []

    @property
    def word(self) -> str:
        """The verb as a dictionary writes it in this sense, with its se."""
        return with_clitic(self.lemma) if self.pronominal else self.lemma

    def has(self, link: Link) -> bool:
        """Whether one of the verb's links holds in this sense."""
        own = (own for field in _SENSE_LINKS for own in getattr(self, field))
        return _end(link) in map(_end, own)

    def is_called(self, name: str) -> bool:
        """By its rank, its id, its label or one of the label's comma-separated parts."""
        names = (str(self.rank), self.id, split_id(self.id)[1], self.label, *self.label.split(","))
        return fold(name) in map(fold, names)


class Profile(msgspec.Struct):
    """What does not apply to the word's part of speech is empty.

    `senses` are the word's synsets, and `verb_senses` group a verb's links by meaning. Both come
    commonest first, classes by their dominance, and other links surest first.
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
    verb_senses: list[VerbSense] = []
    multiword_verbs: list[str] = []  # those that start with this verb, with their se

    def untied(self, links: list[L]) -> list[L]:
        """Those of the word's links that none of its verb senses has."""
        return [link for link in links if not any(sense.has(link) for sense in self.verb_senses)]


def read_profile(store: Store, word: Word) -> Profile:
    def ask(name: str) -> list[dict[str, Any]]:
        query = find_query(name)
        if any(kind.layer in store.missing_layers for kind in needed_by(query.cypher)):
            return []
        parameter, about = next(iter(query.parameters.items()))
        return query.run(
            store, {parameter: [word.id] if about.type == "Word" else word.id}
        ).records()

    profile = Profile(word, frequency=sum(row["frequency"] for row in ask("word_frequency")))
    for field, (query, type, far, column) in _LINKS.items():
        kind = EDGES[type]
        if word.label in (kind.starts if far == "to_id" else kind.ends):
            keyed = (_with_key(row, word, kind, far, row[column]) for row in ask(query))
            setattr(profile, field, [read_link(kind.doubts or type, row) for row in keyed])
    if word.label != "Adverb":
        profile.appropriate_to = msgspec.convert(ask("appropriate_classes"), list[Predication])
    if word.label == "Verb":
        profile.entries = _entries(ask("verb_entries"))
        profile.frames = msgspec.convert(ask("verb_frames"), list[Frame])
        profile.features = msgspec.convert(ask("verb_features"), list[Feature])
        profile.verb_senses = _verb_senses(profile, ask)
        rows = ask("multiword_verbs")
        spelt = (with_clitic(row["verb"]) if row["pronominal"] else row["verb"] for row in rows)
        profile.multiword_verbs = list(dict.fromkeys(spelt))
    if word.label == "Noun":
        profile.genders = [row["gender"] for row in ask("noun_genders")]
        named = ask("noun_verb_senses") if profile.base_verbs else []
        for link in profile.base_verbs:
            own = (r for r in named if (r["verb"], r["pronominal"]) == (link.verb, link.pronominal))
            link.meanings = [row["label"] for row in own if row["label"]]
    return profile


def _verb_senses(profile: Profile, ask: _Ask) -> list[VerbSense]:
    """A sense's link takes from the verb's all that it does not say itself."""
    rows = ask("verb_senses")
    own = {"lemma": profile.word.lemma, "classes": []}
    senses = {
        row["sense"]: msgspec.convert(row | own | {"id": row["sense"]}, VerbSense) for row in rows
    }
    for field, (query, of_verb) in _SENSE_LINKS.items() if senses else ():
        _, type, _, column = _LINKS[of_verb]
        kind, implied = SENSE_LINKS[type], {_end(link): link for link in getattr(profile, of_verb)}
        for row in ask(query):
            link = implied.get((_id(kind.ends[0], row[column]), row["pronominal"]))
            if link:
                stated = {name: row[name] for name in ("origin", "score", "method", "sources")}
                stated |= {"evidence": read_evidence(row["evidence"])}
                stated |= {"status": "accepted" if row["origin"] == "reviewed" else "asserted"}
                link = replace(link, type=kind.name, from_id=row["sense"], **stated)
                getattr(senses[row["sense"]], field).append(link)
    return list(senses.values())


def _end(link: Link) -> tuple[str, bool]:
    """What a sense's link shares with its verb's."""
    return link.to_id, link.pronominal


def _id(label: str, name: str) -> str:
    return name if split_id(name)[0] == label else node_id(label, name)


def _with_key(row: dict[str, Any], word: Word, kind: Kind, far: str, name: str) -> dict[str, Any]:
    """A look-up's row, which names only the far end of its link, with the ids of both."""
    label = (kind.ends if far == "to_id" else kind.starts)[0]
    ends = dict.fromkeys(kind.keys, word.id)
    ends[far] = _id(label, name)
    names = {word.label.lower(): word.lemma, "vn_class": row.get("class", "")}
    return row | ends | names | {"accepted": not kind.doubts}


def _entries(rows: list[dict[str, Any]]) -> list[Entry]:
    entries: dict[str, dict[str, Any]] = {}
    for row in rows:
        entry = entries.setdefault(row["entry"], row | {"frames": []})
        if row["frame"]:
            entry["frames"].append(row)
    return msgspec.convert(list(entries.values()), list[Entry])
