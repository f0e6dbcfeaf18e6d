"""Constructions: which argument of which frame plays which role, for each verb of each class."""

from treille.core.stage import Settings, Share, Stage


class ConstructionSettings(Settings, frozen=True):
    section = "constructions"

    threshold: Share = 0.35


SECTIONS = (ConstructionSettings,)
STAGES = (
    Stage(
        "constructions", "treille.methods.constructions.stage:link_constructions", "Linking roles"
    ),
)
