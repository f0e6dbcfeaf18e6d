"""Verbs and their event nouns, after Gábor, Apidianaki, Sagot and Villemonte de la Clergerie."""

from typing import ClassVar

from treille.core.stage import Number, Settings, Share, Stage


class NominalizationSettings(Settings, frozen=True):
    section: ClassVar[str] = "nominalizations"

    threshold: Share = 0.5
    # A noun of another family must reach this too: below it, one in three names a nearby event.
    unrelated_threshold: Share = 0.75
    # The rest tunes the paper's method.
    min_occurrences: Number = 50
    min_pmi: float = 0.0
    min_dice: Share = 0.1


SECTIONS = (NominalizationSettings,)
STAGES = (
    Stage(
        "nominalizations",
        "treille.methods.nominalizations.stage:link_event_nouns",
        "Linking verbs to event nouns",
    ),
)
LAST_STAGE = Stage(
    "noun_mappings",
    "treille.methods.nominalizations.additions:describe_additions",
    "Mapping the senses' event nouns",
)
