"""Enriching and auditing WOLF: one model scores its senses and those that we propose."""

from typing import Annotated, ClassVar

from msgspec import Meta

from treille.stage import Settings, Stage


class SenseSettings(Settings, frozen=True):
    section: ClassVar[str] = "senses"

    threshold: Annotated[float, Meta(ge=0, le=1)] = 0.67


SECTIONS = (SenseSettings,)
STAGES = (Stage("senses", "treille.wordnet.senses:score_senses", "Scoring word senses"),)
