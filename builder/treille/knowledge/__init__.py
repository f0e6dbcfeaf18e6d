"""What several methods need, built once as stages. Nothing here is learnt from labels."""

from treille.core.stage import Settings, Stage

SECTIONS: tuple[type[Settings], ...] = ()
STAGES = (
    Stage("english", "treille.knowledge.english:weigh_senses", "Weighing English senses"),
    Stage("french", "treille.knowledge.french:list_words", "Listing French words"),
    Stage("translations", "treille.knowledge.translations:translate", "Merging translations"),
    Stage("cognates", "treille.knowledge.cognates:guess_cognates", "Guessing cognates"),
    Stage("triangulation", "treille.knowledge.triangulation:triangulate", "Triangulating senses"),
    Stage("synsets", "treille.knowledge.synsets:find_synsets", "Finding likely synsets"),
    Stage("frequencies", "treille.knowledge.frequencies:count_words", "Counting words"),
    Stage("contexts", "treille.knowledge.contexts:weigh_contexts", "Weighing contexts"),
    Stage("vectors", "treille.knowledge.vectors:embed_words", "Embedding words"),
)
