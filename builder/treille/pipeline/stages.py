"""The stages of a build, in order. None reads a later one."""

from treille import artifacts, constructions, corpus, lexicon, nominals, verbs, wordnet
from treille.stage import Settings, Stage

READERS = (
    Stage("wordnet", "treille.sources.wordnet:read", "Reading WordNet"),
    Stage("wolf", "treille.sources.wolf:read", "Reading WOLF"),
    Stage("khodak", "treille.sources.khodak:read", "Reading the sense judgements"),
    Stage("dictionaries", "treille.sources.dictionaries:read", "Reading the dictionaries"),
    Stage("lefff", "treille.sources.lefff:read", "Reading Lefff"),
    Stage("morphynet", "treille.sources.morphynet:read", "Reading MorphyNet"),
    Stage("verbnet", "treille.sources.verbnet:read", "Reading VerbNet"),
    Stage("verbenet", "treille.sources.verbenet:read", "Reading Verbenet"),
)
STAGES = (
    *READERS,
    *corpus.STAGES,
    *lexicon.STAGES,
    *verbs.STAGES,
    *constructions.STAGES,
    *nominals.STAGES,
    *wordnet.STAGES,
    *artifacts.STAGES,
)
GRAPH = Stage("graph", "treille.pipeline.assemble:assemble", "Assembling the graph")
SECTIONS: list[type[Settings]] = [
    section
    for method in (corpus, lexicon, verbs, constructions, nominals, wordnet, artifacts)
    for section in method.SECTIONS
]
