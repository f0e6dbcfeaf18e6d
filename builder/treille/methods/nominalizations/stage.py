"""The stage: score the candidates, then give each link its mapping and its evidence."""

import pandas as pd

from treille.core.ids import word_id
from treille.core.links import link_table
from treille.core.matrices import cells_at
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.learning.evidence import explained
from treille.methods.nominalizations import evidence
from treille.methods.nominalizations.mapping import mappings
from treille.methods.nominalizations.model import Linker

COLUMNS = ["verb", "noun", "pronominal", "morphological", "score", "method"]
FEWEST_PATHS = 3  # through English, all from the verb's pronominal use, for the link to be its own


def link_event_nouns(inputs: Inputs, tally: Tally) -> Tables:
    """`weight` is the paper's similarity, and `paper` whether its method proposes the pair."""
    linker = Linker(inputs)
    signals, candidates = linker.signals, linker.score()
    links = linker.select(candidates)
    paths = evidence.english_paths(links, signals.translations)
    shared = evidence.shared_contexts(links, signals.contexts)
    # *Utilisation* is the noun of *se servir* alone: only that use translates to *use*.
    marks = paths.groupby("link")["verb_pronominal"]
    reflexive = (marks.all() & (marks.size() >= FEWEST_PATHS)).reindex(
        links.index, fill_value=False
    )
    links["pronominal"] = (links["reflexive"] == 1) | reflexive & ~links["morphological"]
    table = links[COLUMNS].assign(
        from_id=word_id("v", links["verb"]),
        to_id=word_id("n", links["noun"]),
        origin="inferred",
        suffix=links["suffix"].replace("e", ""),  # *marche* is a conversion, as *vol* is
        weight=links["dice"].astype(float).round(4),
        paper=cells_at(signals.words.cells(signals.paper), links["v"], links["n"]) > 0,
        mapping=pd.array(mappings(links, shared, inputs), dtype="str"),
    )
    table = explained(table, evidence.reasons(links, paths, shared, signals, inputs))
    table = link_table(table, links["threshold"])
    accepted = table[table["accepted"]]
    tally.count("nominalizations", "links", len(accepted))
    tally.count("nominalizations", "verbs with an event noun", accepted["verb"].nunique())
    tally.set_aside("nominalizations", "unlikely candidates", len(candidates) - len(links))
    return {"nominalizations": table}
