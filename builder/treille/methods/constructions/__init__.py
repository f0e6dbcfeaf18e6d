"""Constructions: which argument of which frame plays which role, for each verb of each class."""

from typing import ClassVar

from treille.core.stage import Number as Number
from treille.core.stage import Settings, Share, Stage


class ConstructionSettings(Settings, frozen=True):
    section: ClassVar[str] = "constructions"
    threshold: Share = 0.35


SECTIONS = (ConstructionSettings,)
STAGES = (
    Stage("constructions", "treille.methods.constructions.stage:license_verbs", "Linking roles"),
)
