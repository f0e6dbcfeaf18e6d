"""The first stages: all that is known of each noun, in tables that no class or seed changes."""

import numpy as np
import pandas as pd

from treille.core.matrices import Codes, Matrix, cells_at, codes, incidence, shares
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.contexts import noun_contexts
from treille.knowledge.english import English
from treille.methods.artifacts.definitions import defining_words, wikdict_features
from treille.methods.artifacts.taxonomy import read_taxonomy
from treille.sources.statistics import SOURCE as STATISTICS

FEWEST_OCCURRENCES = 3  # of a noun that no lexicon lists
LEAST_WEIGHT = 0.03  # of a synset that a noun may have
_COMMON_NOUN = r"(?:\p{Ll}\pL|\p{Ll}[-']|\p{Lu}{2}|\p{Lu}-)[\pL\d '-]*"


def profile_nouns(inputs: Inputs, tally: Tally) -> Tables:
    """The tables that `Nouns` reads, but for the one that waits for the word senses."""
    english, table = English(inputs), _list_nouns(inputs, tally)
    lemmas = pd.Index(table["lemma"])
    contexts, uses = noun_contexts(inputs, lemmas)
    features, genera = wikdict_features(inputs, lemmas)
    synsets = read_taxonomy(english.synsets, english.related("HYPERNYM"))
    synsets["noun_synsets"]["empty"] = codes(english.synsets["id"], inputs["wolf"]["synset"]) < 0
    tally.count("artifacts", "nouns profiled", len(table))
    return {
        "noun_profiles": table.assign(
            head=_heads(lemmas), base=_bases(lemmas, inputs), genus=genera
        ),
        "noun_glosses": defining_words(inputs, lemmas, english),
        "noun_features": features,
        "noun_contexts": contexts,
        "noun_uses": uses,
        **synsets,
    }


def _of_nouns(inputs: Inputs, name: str, *columns: str) -> pd.DataFrame:
    return inputs.table(name, ["pos", *columns]).query("pos == 'n'").drop(columns="pos")


def _list_nouns(inputs: Inputs, tally: Tally) -> pd.DataFrame:
    """The common nouns, with their counts and a column for each source that may have them."""
    lexicons = {"wolf": "wolf", "lemmas": "lefff", "french_senses": "wikdict"}
    listings = pd.concat(
        [_of_nouns(inputs, name, "lemma", "source") for name in ("translations", "definitions")]
        + [_of_nouns(inputs, name, "lemma").assign(source=of) for name, of in lexicons.items()]
    )
    counts = _of_nouns(inputs, "frequencies", "lemma", "count")
    attested = counts.loc[counts["count"] >= FEWEST_OCCURRENCES, "lemma"]
    lemmas = pd.concat([listings["lemma"], attested]).drop_duplicates().sort_values()
    common = lemmas.str.fullmatch(_COMMON_NOUN)
    tally.set_aside("artifacts", "proper nouns and symbols", (~common).sum(), lemmas[~common])
    table = pd.DataFrame({"lemma": lemmas[common]}).merge(counts, how="left")
    table["count"] = table["count"].fillna(0).astype(int)
    for source, listed in listings.groupby("source")["lemma"]:
        table[f"in {source}"] = codes(table["lemma"], listed) >= 0
    return table.assign(**{STATISTICS: (table["count"] > 0) & bool(inputs.source(STATISTICS))})


def list_meanings(inputs: Inputs, tally: Tally) -> Tables:
    """`noun_meanings`: a row for each noun and synset that it may have.

    `sense` is the score of that sense. `translation` is the chance that the noun's English
    translations have the synset, and `languages` counts the others that agree on it. `share`
    estimates how much of the noun's use it takes, from the lexicons' prior and the score.
    """
    lemmas = inputs.table("noun_profiles", ["lemma"])["lemma"]
    ids = inputs.table("noun_synsets", ["id"])["id"]

    def cells(table: pd.DataFrame, column: str) -> Matrix:
        return incidence(lemmas, table["lemma"], ids, table["synset"], table[column])

    sense = cells(_of_nouns(inputs, "senses", "lemma", "synset", "score"), "score")
    known = _of_nouns(inputs, "word_synsets", "lemma", "synset", "share", "translated", "languages")
    prior, sure = cells(known, "share"), sense.power(3)
    columns = {
        "sense": sense,
        "translation": cells(known, "translated"),
        "languages": cells(known, "languages"),
        "share": shares(0.15 * sure + sure * prior + 0.25 * prior, 0.15),
    }
    nouns, synsets = (sense.maximum(prior) >= LEAST_WEIGHT).nonzero()
    values = {name: cells_at(column, nouns, synsets) for name, column in columns.items()}
    return {"noun_meanings": pd.DataFrame({"noun": nouns, "synset": synsets, **values})}


def _heads(lemmas: pd.Index) -> Codes:
    """The first noun of each compound, or -1: boîte à outils, camion-citerne."""
    first = lemmas.str.replace(r"[ -].*", "", regex=True)
    return np.where(first == lemmas, -1, codes(first, lemmas))


def _bases(lemmas: pd.Index, inputs: Inputs) -> Codes:
    """The noun that each one derives from, or -1: camionnette, minibus."""
    pairs = inputs["morphynet"].query("base_pos == 'n' and derived_pos == 'n'")
    return np.append(codes(pairs["base"], lemmas), -1)[codes(lemmas, pairs["derived"])]
