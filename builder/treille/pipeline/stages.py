"""The stages of a build, in order. None reads a later one, and each has a line in `plan`."""

from treille import corpus, knowledge, lexicon
from treille.core.stage import Settings, Stage
from treille.methods import (
    artifacts,
    constructions,
    nominalizations,
    sense_choice,
    verb_classes,
    verb_senses,
    word_senses,
)

READERS = (
    Stage("wordnet", "treille.sources.wordnet:read", "Reading WordNet"),
    Stage("wolf", "treille.sources.wolf:read", "Reading WOLF"),
    Stage("khodak", "treille.sources.khodak:read", "Reading the sense judgements"),
    Stage("dictionaries", "treille.sources.dictionaries:read", "Reading the dictionaries"),
    Stage("wikdict", "treille.sources.wikdict:read", "Reading WikDict"),
    Stage("omw", "treille.sources.omw:read", "Reading the wordnets of other languages"),
    Stage("core", "treille.sources.core:read", "Reading the senses of common words"),
    Stage("lefff", "treille.sources.lefff:read", "Reading Lefff"),
    Stage("morphynet", "treille.sources.morphynet:read", "Reading MorphyNet"),
    Stage("verbnet", "treille.sources.verbnet:read", "Reading VerbNet"),
    Stage("verbenet", "treille.sources.verbenet:read", "Reading Verbenet"),
)
METHODS = (verb_classes, nominalizations, word_senses, artifacts, verb_senses, constructions)
PACKAGES = (corpus, lexicon, knowledge, *METHODS)
STAGES = (
    *READERS,
    *(stage for package in PACKAGES for stage in package.STAGES),
    verb_senses.LAST_STAGE,
    sense_choice.STAGE,
    nominalizations.LAST_STAGE,
)
DECISIONS = Stage("decisions", "treille.review.verdicts:read_verdicts", "Reading the decisions")
GRAPH_BASE = Stage("graph_base", "treille.pipeline.assemble:assemble_base", "Assembling the base")
GRAPH = Stage("graph", "treille.pipeline.assemble:assemble", "Assembling the graph")
# Where a store has to be written from nothing, these write it while stages run. They are no stages:
# they take its path and the tables' files, and are never cached.
STORING = (
    Stage("store_base", "treille.pipeline.store:store_base", "Storing the base"),
    Stage("store_rest", "treille.pipeline.store:store_rest", "Storing the rest of the graph"),
)
SECTIONS: list[type[Settings]] = [section for package in PACKAGES for section in package.SECTIONS]
