"""Verb senses: one node for one meaning, which ties its entries, class, synsets and event nouns."""

from treille.core.stage import Settings, Share, Stage


class VerbSenseSettings(Settings, frozen=True):
    """From these scores, a sense gives its word its best synset, and its best class."""

    section = "verb_senses"

    synset_threshold: Share = 0.4
    class_threshold: Share = 0.45


SECTIONS = (VerbSenseSettings,)
STAGES = (
    Stage("core_verbs", "treille.lexicon.core:read", "Reading the senses of common verbs"),
    Stage("verb_senses", "treille.methods.verb_senses.stage:find_senses", "Finding verbs' senses"),
)
# The constructions come from the senses' classes, and are then tied to the senses.
LAST_STAGE = Stage(
    "sense_constructions",
    "treille.methods.verb_senses.constructions:tie_constructions",
    "Giving senses their constructions",
)
