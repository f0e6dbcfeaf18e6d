"""The first stage: all that is known of each noun, in tables that no class or seed changes."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from treille.core.matrices import codes
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.methods.artifacts.contexts import embed, read_predicates, read_relations
from treille.methods.artifacts.meanings import gloss_words, read_meanings
from treille.methods.artifacts.taxonomy import read_taxonomy

FEWEST_OCCURRENCES = 3  # of a noun that no lexicon lists
_COMMON_NOUN = r"(?:\p{Ll}\pL|\p{Ll}[-']|\p{Lu}{2}|\p{Lu}-)[\pL\d '-]*"
_TRIPLE = ["head", "head_pos", "pronominal", "slot", "dependent", "dependent_pos", "count", "bare"]


def profile_nouns(inputs: Inputs, tally: Tally) -> Tables:
    def of_nouns(name: str, *columns: str) -> pd.DataFrame:
        table = inputs.table(name, ["pos", *columns])
        return table[table["pos"] == "n"].reset_index(drop=True)

    senses = of_nouns("senses", "lemma", "synset", "score", "origin")
    translations = of_nouns("translations", "lemma", "source", "sense", "english")
    definitions = of_nouns("definitions", "lemma", "source", "sense", "definition")
    english = of_nouns("english_senses", "english", "synset", "rank", "tag_count")
    synsets = of_nouns("synsets", "id", "english", "definition", "lexname")
    wolf = senses[senses["origin"] == "source"]
    lemmas = of_nouns("lemmas", "lemma")
    listings = pd.concat(
        [
            wolf[["lemma"]].assign(source="wolf"),
            translations[["lemma", "source"]],
            definitions[["lemma", "source"]],
            lemmas[["lemma"]].assign(source="lefff"),
        ]
    )
    nouns = _nouns(listings, of_nouns("word_counts", "lemma", "count"), tally)
    index, ids = pd.Index(nouns["lemma"]), pd.Index(synsets["id"])
    triples = inputs.table("cooccurrences", _TRIPLE).assign(example=_first_examples(inputs))
    predicates, uses = read_predicates(index, triples)
    tally.count("artifacts", "nouns profiled", len(nouns))
    return {
        "noun_profiles": nouns.assign(head=_heads(index), base=_bases(index, inputs["morphynet"])),
        "noun_meanings": read_meanings(
            index, ids, lemmas["lemma"], senses, translations, definitions, english
        ),
        "noun_glosses": gloss_words(index, synsets, definitions, translations),
        "noun_predicates": predicates,
        "noun_uses": uses,
        "noun_vectors": embed(len(index), predicates, uses),
        "noun_relations": read_relations(index, triples),
        **read_taxonomy(synsets, inputs["synset_relations"], wolf),
    }


def _nouns(listings: pd.DataFrame, counts: pd.DataFrame, tally: Tally) -> pd.DataFrame:
    """The common nouns, with their counts and a column for each lexicon that may list them."""
    attested = counts.loc[counts["count"] >= FEWEST_OCCURRENCES, "lemma"]
    lemmas = pd.concat([listings["lemma"], attested]).drop_duplicates().sort_values()
    common = pc.match_substring_regex(pa.array(lemmas, pa.string()), f"^{_COMMON_NOUN}$")
    common = common.to_numpy(zero_copy_only=False)
    tally.set_aside("artifacts", "proper nouns and symbols", (~common).sum(), lemmas[~common])
    nouns = pd.DataFrame({"lemma": lemmas[common]}).merge(counts[["lemma", "count"]], how="left")
    nouns["count"] = nouns["count"].fillna(0).astype(int)
    for source, listed in listings.groupby("source")["lemma"]:
        nouns[f"in {source}"] = codes(nouns["lemma"], pd.Index(listed.unique())) >= 0
    return nouns


def _first_examples(inputs: Inputs) -> np.ndarray:
    """The best sentence of each triple, or -1. Pandas would make an array for every row."""
    examples = pq.read_table(inputs.tables["cooccurrences"], columns=["examples"])["examples"]
    lengths = pc.list_value_length(examples.cast(pa.list_(pa.int64()))).to_numpy()
    flat = np.append(pc.list_flatten(examples).to_numpy(), -1).astype(np.int64)
    return flat[np.where(lengths > 0, np.cumsum(lengths) - lengths, -1)]


def _heads(nouns: pd.Index) -> np.ndarray:
    """The first noun of each compound, or -1: boîte à outils, camion-citerne."""
    first = pd.Series(nouns).str.replace(r"[ -].*", "", regex=True)
    return np.where(first == nouns, -1, codes(first, nouns))


def _bases(nouns: pd.Index, morphynet: pd.DataFrame) -> np.ndarray:
    """The noun that each one derives from, or -1: camionnette, minibus."""
    pairs = morphynet.query("base_pos == 'n' and derived_pos == 'n'").drop_duplicates("derived")
    bases = np.append(codes(pairs["base"], nouns), -1)
    return bases[codes(pd.Series(nouns), pd.Index(pairs["derived"]))]
