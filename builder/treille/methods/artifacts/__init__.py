"""Artifact nouns and their classes, after Hu and Buvet, for any class that seeds can name."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

import msgspec
from msgspec import Meta

from treille.core.stage import Settings, Share, Stage

GENERAL = "artifact"  # the class of all artifacts, which needs no seeds
MOST_SEEDS = 500
MOST_CLASSES = 200

Seed = Annotated[str, Meta(max_length=100, pattern=r"\S")]


class SeededClass(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seeds: Annotated[tuple[Seed, ...], Meta(min_length=1, max_length=MOST_SEEDS)]


class ArtifactSettings(Settings, frozen=True):
    section: ClassVar[str] = "artifacts"

    threshold: Share = 0.35
    sense_threshold: Share = 0.7
    classes: dict[str, SeededClass] = msgspec.field(default_factory=dict)  # the sub-sections

    @classmethod
    def parse(cls, section: Mapping[str, Any]) -> Self:
        if not isinstance(section, Mapping):
            raise msgspec.ValidationError("Expected a section")
        own = {k: v for k, v in section.items() if k.endswith("threshold")}
        classes = {k: _seeded_class(k, v) for k, v in section.items() if k not in own}
        if len(classes) > MOST_CLASSES:
            raise msgspec.ValidationError(f"Expected at most {MOST_CLASSES} classes")
        return msgspec.structs.replace(super().parse(own), classes=classes)


def _seeded_class(name: str, section: Any) -> SeededClass:
    if not isinstance(section, Mapping):
        raise msgspec.ValidationError(
            f"`{name}` is neither a setting nor a class. A class is a section such as "
            '[artifacts.furniture], with a line such as seeds = ["table", "lit"]'
        )
    if not re.fullmatch(r"\w[\w '’-]{0,59}", name):
        raise msgspec.ValidationError(
            f"Name the class {name!r} with at most 60 letters, digits, spaces, - and _"
        )
    try:
        return msgspec.convert(section, SeededClass)
    except msgspec.ValidationError as error:
        raise msgspec.ValidationError(
            f'the class {name} needs a line such as seeds = ["table", "lit"] ({error})'
        ) from error


SECTIONS = (ArtifactSettings,)
STAGES = (
    Stage("noun_profiles", "treille.methods.artifacts.profiles:profile_nouns", "Profiling nouns"),
    Stage("noun_meanings", "treille.methods.artifacts.profiles:list_meanings", "Listing meanings"),
    Stage("artifacts", "treille.methods.artifacts.stage:train", "Finding artifact nouns"),
    Stage("artifact_classes", "treille.methods.artifacts.stage:fill_classes", "Filling classes"),
)
