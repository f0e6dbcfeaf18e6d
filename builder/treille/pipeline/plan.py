"""Which stages wait for which. Those that do not wait for each other run side by side.

A stage sees the tables of the stages that it comes `after`, and of those that they come after in
turn. If it reads another's, the build fails and says so, whatever the number of workers.
"""

from functools import cache
from typing import NamedTuple


class Step(NamedTuple):
    seconds: float  # roughly, in a default build. It decides only which stage starts first.
    after: str = ""


PLAN = {
    "decisions": Step(0),
    "wordnet": Step(3),
    "wolf": Step(1, "wordnet"),
    "khodak": Step(0, "wordnet"),
    "dictionaries": Step(2),
    "wikdict": Step(4),
    "omw": Step(1, "wordnet"),
    "core": Step(0, "wordnet"),
    "lefff": Step(1),
    "morphynet": Step(0),
    "verbnet": Step(0.5, "wordnet"),
    "verbenet": Step(0, "verbnet"),
    "corpus": Step(2, "dictionaries lefff"),
    "entries": Step(1, "lefff"),
    "frames": Step(0.5, "corpus entries"),
    "english": Step(0.5, "wordnet"),
    "french": Step(1, "corpus entries wikdict wolf"),
    "translations": Step(1, "english french"),
    "cognates": Step(1, "english french omw"),
    "triangulation": Step(0.5, "french omw"),
    "synsets": Step(0.5, "cognates translations triangulation"),
    "frequencies": Step(0, "corpus"),
    "contexts": Step(0, "corpus"),
    "vectors": Step(1, "contexts"),
    "lattice": Step(1, "frames"),
    "grids": Step(0, "verbenet"),
    "verb_classes": Step(10, "decisions frequencies grids lattice synsets vectors"),
    "nominalizations": Step(7, "decisions frequencies morphynet synsets vectors verbenet"),
    "sense_matrices": Step(4, "cognates translations"),
    "word_senses": Step(16, "core khodak nominalizations sense_matrices"),
    "noun_profiles": Step(2, "contexts frequencies morphynet synsets"),
    "noun_meanings": Step(0.5, "noun_profiles word_senses"),
    "artifacts": Step(5, "noun_meanings"),
    "artifact_classes": Step(2, "artifacts"),
    "core_verbs": Step(0.5, "frames verbenet"),
    "verb_senses": Step(7, "core_verbs verb_classes word_senses"),
    "constructions": Step(4, "verb_senses"),
    "sense_constructions": Step(0.5, "constructions"),
    "sense_choice": Step(4, "verb_senses"),
    "noun_mappings": Step(0, "verb_senses"),
    "graph_base": Step(2, "core_verbs verb_classes"),
    "store_base": Step(4, "graph_base"),
    "graph": Step(2, "artifact_classes graph_base noun_mappings sense_constructions"),
    "store_rest": Step(4, "graph store_base"),
}


@cache
def awaited(stage: str) -> frozenset[str]:
    """Every stage that must end before this one starts."""
    direct = PLAN[stage].after.split()
    return frozenset(direct).union(*map(awaited, direct))


@cache
def urgency(stage: str) -> float:
    """The seconds that the longest chain of stages takes, from the start of this one."""
    followers = [name for name, step in PLAN.items() if stage in step.after.split()]
    return PLAN[stage].seconds + max(map(urgency, followers), default=0)
