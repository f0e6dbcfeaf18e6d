"""Enriching and auditing WOLF: one model scores its senses and those that we propose."""

from typing import ClassVar

from treille.core.stage import Settings, Share, Stage


class SenseSettings(Settings, frozen=True):
    section: ClassVar[str] = "senses"

    threshold: Share = 0.7  # from this score, a sense that WOLF lacks is added
    doubt_threshold: Share = 0.5  # under this one, a sense of WOLF is doubted


SECTIONS = (SenseSettings,)
INDEXING = Stage(
    "sense_matrices", "treille.methods.word_senses.indexing:index_lexicons", "Indexing the lexicons"
)
STAGES = (
    INDEXING,
    Stage("word_senses", "treille.methods.word_senses.stage:link_senses", "Scoring word senses"),
)
