"""Constructions: which argument of which frame plays which role, for each verb of each class."""

from typing import Annotated, ClassVar

from msgspec import Meta

from treille.stage import Settings, Stage


class ConstructionSettings(Settings, frozen=True):
    section: ClassVar[str] = "constructions"
    threshold: Annotated[float, Meta(ge=0, le=1)] = 0.35


SECTIONS = (ConstructionSettings,)
STAGES = (Stage("constructions", "treille.constructions.licences:license_verbs", "Linking roles"),)
