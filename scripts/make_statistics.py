"""Make the `statistics` source (counts, vectors, contexts) from a folder of CoNLL-U files.

    python scripts/make_statistics.py CORPUS builder/treille/sources/packaged/statistics

It takes the lexicons from a real build (--home). No sentence of the corpus is written.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from treille.core.digests import file_digest
from treille.core.matrices import codes
from treille.core.stage import USER_CORPUS, CorpusFile, Inputs, Workshop
from treille.core.tally import Tally
from treille.corpus.discovery import survey
from treille.corpus.tables import mine
from treille.home import Home
from treille.knowledge.contexts import context_vectors, weigh_contexts
from treille.knowledge.frequencies import word_keys
from treille.knowledge.vectors import PARTS_OF_SPEECH, reduce, shared_contexts
from treille.pipeline.cache import write_tables
from treille.sources.statistics import write_counts, write_noun_contexts, write_vectors

FEWEST_UNLISTED = 5  # occurrences of a word that no lexicon lists
FEWEST_CONTEXTS = {"n": 5, "v": 8, "a": 8}  # of a word that gets a vector
SVD_ITERATIONS = 7
FEWEST_USES = 5  # occurrences of a noun whose contexts are kept, and nouns that such a context has
BEST_CONTEXTS = 60  # of a noun, kept even if seen once


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--cache", type=Path, help="a folder that keeps each file's counts")
    options = parser.parse_args()
    files = [CorpusFile(f, USER_CORPUS, file_digest(f)) for f in survey(options.corpus).files]
    tables = dict(Home(options.home).current().tables)
    inputs = Inputs(tables, corpus_files=files, workshop=Workshop(options.cache))
    with TemporaryDirectory() as scratch:
        for stage in (mine, weigh_contexts):
            written = write_tables(stage(inputs, Tally()), Path(scratch))
            tables |= {name: Path(scratch, f"{name}.parquet") for name in written}
        options.output.mkdir(parents=True, exist_ok=True)
        words = real_words(inputs)
        write_counts(options.output, words, inputs["corpus_size"]["tokens"].sum())
        embedded, vectors = zip(*(embed(inputs, words, p) for p in PARTS_OF_SPEECH), strict=True)
        write_vectors(options.output, pd.concat(embedded), np.vstack(vectors))
        write_noun_contexts(options.output, inputs["contexts"], telling_uses(inputs, words))


def real_words(inputs: Inputs) -> pd.DataFrame:
    """The counts, less the parser's noise.

    A word that no lexicon lists must recur, and be no known form, name or word of another part of
    speech. An unlisted adverb is noise, and so is an unlisted compound whose head is.
    """
    counts = inputs.table("word_counts", ["lemma", "pos", "count"])
    lexicon = pd.concat(inputs.table(name, ["lemma", "pos"]) for name in ("lemmas", "translations"))
    lefff = inputs["lefff"]
    # Lefff files présidente under président, but the corpus engine counts it apart.
    feminine = lefff.loc[(lefff["category"] == "nc") & (lefff["tags"] == "fs"), "form"]
    feminine = set(feminine) - set(lefff.loc[lefff["category"] == "adj", "form"])
    known = set(word_keys(lexicon["lemma"], lexicon["pos"]).str.lower())
    listed = word_keys(counts["lemma"], counts["pos"]).str.lower().isin(known)
    listed |= counts["lemma"].isin(feminine) & (counts["pos"] == "n")
    forms = pd.concat([lefff["form"], lexicon["lemma"]]).str.lower()
    new = ~counts["lemma"].isin(set(forms)) & (counts["lemma"].str.len() > 3)
    kept = counts[listed | (new & (counts["count"] >= FEWEST_UNLISTED) & (counts["pos"] != "r"))]
    compounds = inputs["compounds"].query("not listed")
    headless = compounds["lemma"][~compounds["head"].isin(set(kept.query("pos == 'n'")["lemma"]))]
    return kept[~kept["lemma"].isin(set(headless))]


def telling_uses(inputs: Inputs, words: pd.DataFrame) -> pd.DataFrame:
    """The nouns' uses that recur, or that are among their most telling."""
    nouns = words.query("pos == 'n' and count >= @FEWEST_USES")["lemma"]
    uses = inputs["word_contexts"].query("pos == 'n'")
    uses = uses[codes(uses["lemma"], nouns) >= 0]
    uses = uses[np.bincount(uses["context"])[uses["context"]] >= FEWEST_USES]
    rank = uses.groupby("lemma")["weight"].rank(ascending=False, method="first")
    uses = uses[(uses["count"] > 1) | (rank <= BEST_CONTEXTS)]
    return uses[np.bincount(uses["context"])[uses["context"]] > 1]


def embed(inputs: Inputs, words: pd.DataFrame, pos: str) -> tuple[pd.DataFrame, np.ndarray]:
    words = words[words["pos"] == pos]
    contexts = shared_contexts(context_vectors(inputs, words["lemma"], pos))
    kept = np.diff(contexts.indptr) >= FEWEST_CONTEXTS[pos]
    return words[kept], reduce(contexts, SVD_ITERATIONS)[kept]


if __name__ == "__main__":
    main()
