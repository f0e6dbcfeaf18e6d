"""The verb lexicon: the entries of each valency lexicon, their frames and their features."""

from typing import ClassVar

from treille.core.stage import Number, Settings, Share, Stage


class LexiconSettings(Settings, frozen=True):
    """What the treebanks must show of a frame that no lexicon gives the verb."""

    section: ClassVar[str] = "lexicon"
    min_count: Number = 3
    min_share: Share = 0.1  # of the verb's occurrences


SECTIONS = (LexiconSettings,)
STAGES = (
    Stage("entries", "treille.lexicon.entries:read", "Reading the valency lexicons"),
    Stage("frames", "treille.lexicon.merge:merge", "Merging the verbs' frames"),
)
