"""The stages of a build, in order. None reads a later one."""

from importlib import import_module
from importlib.util import find_spec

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
METHODS = [
    import_module(f"treille.{name}")
    for name in ("corpus", "lexicon", "verbs", "constructions", "nominals", "wordnet", "artifacts")
    if find_spec(f"treille.{name}")
]
STAGES: tuple[Stage, ...] = (
    *(stage for stage in READERS if find_spec(stage.function.partition(":")[0])),
    *(stage for method in METHODS for stage in getattr(method, "STAGES", ())),
)
GRAPH = Stage("graph", "treille.pipeline.assemble:assemble", "Assembling the graph")
SECTIONS: tuple[type[Settings], ...] = tuple(
    section for method in METHODS for section in getattr(method, "SECTIONS", ())
)
