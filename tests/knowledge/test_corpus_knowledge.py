import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.knowledge.contexts import context_vectors, noun_contexts, ppmi
from treille.knowledge.frequencies import count_words, frequencies_of
from treille.knowledge.vectors import embed_words, unit_rows, word_vectors
from treille.pipeline.cache import write_tables
from treille.sources.catalogue import PACKAGED
from treille.sources.statistics import (
    CONTEXT,
    read_counts,
    read_noun_contexts,
    read_vectors,
    write_counts,
    write_noun_contexts,
    write_vectors,
)

SHIPPED = PACKAGED / "statistics"


def words(*lemmas):
    return pd.Series(lemmas, dtype="str")


def after(stage, inputs, statistics, folder):
    """The inputs of the next stage, once this one has run on some statistics."""
    tables = stage(Inputs(inputs.tables, {"statistics": statistics}), Tally())
    written = {name: folder / f"{name}.parquet" for name in write_tables(tables, folder)}
    return Inputs({**inputs.tables, **written})


def test_own_text_is_added_to_the_shipped_counts(sample_tables, tmp_path):
    shipped = pd.DataFrame({"lemma": ["voiture", "zèbre"], "pos": "n", "count": [100, 7]})
    write_counts(tmp_path, shipped, tokens=1000)
    own = sample_tables["word_counts"].set_index(["lemma", "pos"])["count"]["voiture", "n"]
    tokens = 1000 + sample_tables["corpus_size"]["tokens"].item()
    inputs = after(count_words, sample_tables, tmp_path, tmp_path)
    found = frequencies_of(inputs, words("voiture", "zèbre", "zzz"), "n")
    assert found == pytest.approx(np.array([100 + own, 7, 0]) * 1e6 / tokens)


def test_shipped_counts_have_compounds_and_no_negation_among_common_nouns():
    counts, tokens = read_counts(SHIPPED)
    nouns = counts.query("pos == 'n'").set_index("lemma")["count"]
    assert tokens > 20e6
    assert nouns["jour"] > nouns["pas"] > nouns["pomme de terre"] > 100
    assert max(file.stat().st_size for file in SHIPPED.iterdir()) < 600_000


def test_a_folder_without_statistics_is_refused(tmp_path):
    with pytest.raises(InputError, match="make_statistics"):
        read_counts(tmp_path)


def test_quantised_vectors_keep_their_direction(tmp_path):
    vectors = unit_rows(np.random.default_rng(0).normal(size=(3, 128)))
    write_vectors(tmp_path, pd.DataFrame({"lemma": ["a", "b", "c"], "pos": "n"}), vectors)
    assert (unit_rows(read_vectors(tmp_path)[1]) * vectors).sum(axis=1).min() > 0.97


@given(arrays(np.float32, (5, 4), elements=st.integers(0, 9)))
def test_ppmi_rows_are_unit_and_only_where_counted(counts):
    weights = ppmi(csr_array(counts)).toarray()
    assert weights.min() >= 0
    assert not weights[counts == 0].any()
    assert set(np.linalg.norm(weights, axis=1).round(4)) <= {0, 1}


@given(st.dictionaries(st.tuples(st.sampled_from("abc"), st.integers(0, 5)), st.integers(1, 999)))
def test_noun_contexts_are_read_as_they_were_written(tmp_path_factory, cells):
    rows = [(*key, count) for key, count in (cells | {("a", 0): 1}).items()]
    uses = pd.DataFrame(rows, columns=["lemma", "context", "count"])
    contexts = pd.DataFrame([("obj", True, k, "v", False) for k in "012345"], columns=CONTEXT)
    write_noun_contexts(folder := tmp_path_factory.mktemp("statistics"), contexts, uses)
    contexts, uses = read_noun_contexts(folder)
    numbers = contexts["lemma"].astype(int)[uses["context"]]
    assert sorted(zip(uses["lemma"], numbers, uses["count"], strict=True)) == sorted(rows)


def test_own_contexts_are_added_to_the_shipped_ones(sample_tables, tmp_path):
    def parked(sources):
        inputs = Inputs(sample_tables.tables, sources)
        contexts, uses = noun_contexts(inputs, words("voiture", "zèbre"))
        uses = uses.join(contexts, on="context").query("lemma == 'garer' and slot == 'obj'")
        return uses[["noun", "count", "example"]].to_numpy().tolist()

    [[_, own, example]] = parked({})
    contexts = pd.DataFrame([("obj", True, "garer", "v", False)], columns=CONTEXT)
    uses = pd.DataFrame({"lemma": ["voiture", "zèbre"], "context": 0, "count": [40, 2]})
    write_noun_contexts(tmp_path, contexts, uses)
    assert example >= 0
    assert parked({"statistics": tmp_path}) == [[0, own + 40, example], [1, 2, -1]]


def test_words_used_alike_have_like_contexts(sample_tables):
    vectors = context_vectors(sample_tables, words("voiture", "camion", "bouteille", "zzz"), "n")
    itself, lorry, bottle, unknown = (vectors @ vectors.T).toarray()[0]
    assert itself == pytest.approx(1)
    assert lorry > bottle >= unknown == 0


def test_a_word_of_ones_own_is_placed_among_the_shipped_ones(sample_tables, tmp_path):
    shipped, vectors = read_vectors(SHIPPED)
    kept = shipped["lemma"] != "camion"
    write_vectors(tmp_path, shipped[kept], unit_rows(vectors[kept]))
    (tmp_path / "counts.parquet").write_bytes((SHIPPED / "counts.parquet").read_bytes())
    inputs = after(embed_words, sample_tables, tmp_path, tmp_path)
    lorry, van, vase, unknown = word_vectors(
        inputs, words("camion", "camionnette", "vase", "zzz"), "n"
    )
    assert lorry @ van > lorry @ vase + 0.1
    assert not unknown.any()
