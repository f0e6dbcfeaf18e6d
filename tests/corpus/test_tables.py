import shutil
from functools import partial
from random import Random

import pytest

from support.corpus import SAMPLE_CORPUS, rows, tree, triples
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.corpus import counts, mining, quoting, results, tables
from treille.corpus.mining import Miner
from treille.errors import InputError
from treille.pipeline.cache import write_tables

SENTENCES = [s + "\n\n" for s in SAMPLE_CORPUS.read_text(encoding="utf-8").split("\n\n")[:-1]]


@pytest.fixture(scope="module")
def whole(mined):
    return rows(mined(SAMPLE_CORPUS))


@pytest.fixture
def read(monkeypatch):
    """The names of the files that get mined."""
    names, mine_block = [], Miner.mine_block

    def spy(miner, treebank, block):
        names.append(block.path.name)
        return mine_block(miner, treebank, block)

    monkeypatch.setattr(Miner, "mine_block", spy)
    return names


@pytest.mark.parametrize(("cut", "block_size"), [(1, 30_000), (60, 4096), (150, 777)])
def test_no_order_or_split_changes_a_table(mined, whole, monkeypatch, cut, block_size):
    shuffled = Random(cut).sample(SENTENCES, len(SENTENCES))
    monkeypatch.setattr(tables, "Miner", partial(Miner, block_size=block_size))
    monkeypatch.setattr(counts, "_FIRST_MERGE", 100)
    assert rows(mined("".join(shuffled[:cut]), "".join(shuffled[cut:]))) == whole


@pytest.mark.parametrize("most_threads", [2, 1], ids=["threads", "processes"])
def test_workers_share_one_file_and_report_its_lines(mined, whole, monkeypatch, most_threads):
    monkeypatch.setattr(mining, "_MOST_THREADS", most_threads)
    monkeypatch.setattr(tables, "Miner", partial(Miner, block_size=3000))
    content, tally, shares = "".join(SENTENCES), Tally(), []
    assert rows(mined(content + "?\n", workers=2, tally=tally, progress=shares.append)) == whole
    assert f"line {len(content.splitlines()) + 1}:" in tally.warnings[0]
    assert len(shares) > 10
    assert shares[-1] == 1


def test_a_failed_run_resumes_and_a_new_file_costs_only_itself(mined, whole, tmp_path, read):
    first, second, cache = tmp_path / "first.conllu", tmp_path / "second.conllu", tmp_path / "cache"
    first.write_bytes("".join(SENTENCES[:80]).encode())
    second.write_bytes(b"not parsed\n")
    with pytest.raises(InputError):
        mined(first, second, cache=cache)
    second.write_bytes("".join(SENTENCES[80:]).encode())
    assert rows(mined(first, second, cache=cache)) == whole
    assert rows(mined(shutil.copy(first, tmp_path / "moved.conllu"), second, cache=cache)) == whole
    assert read == ["first.conllu", "second.conllu", "second.conllu"]
    assert len(list(cache.iterdir())) == 2


def test_the_cache_is_never_stale_and_is_pruned(mined, tmp_path, read, monkeypatch):
    mined(SENTENCES[0], cache=tmp_path)
    mined(SENTENCES[1], cache=tmp_path)
    mined(SENTENCES[0], cache=tmp_path)
    assert len(read) == len(list(tmp_path.iterdir())) == 2
    monkeypatch.setattr(results, "SPARE", 0)
    mined(SENTENCES[0], cache=tmp_path)
    (old,) = tmp_path.iterdir()
    monkeypatch.setattr(tables, "code_digest", lambda module: "another code")
    mined(SENTENCES[0], cache=tmp_path)
    assert len(read) == 3
    assert not old.exists()


def test_it_works_without_lexicons_and_without_text(mined, whole, small_lexicons, tmp_path):
    empty = {name: Inputs(small_lexicons)[name][:0] for name in small_lexicons}
    none = {name: tmp_path / f"{name}.parquet" for name in write_tables(empty, tmp_path)}
    full = mined(SAMPLE_CORPUS, tables=none, source="ud-gsd")
    assert {"remplir obj bouteille", "vider obj boîte à outils"} <= triples(full)
    for name, table in mined(tables=none).items():
        assert name == "packed_lexicon" or table.empty or table.to_dict("list") == {"tokens": [0]}
        assert table.dtypes.to_dict() == full[name].dtypes.to_dict(), name


def test_examples_are_the_cleanest_distinct_sentences(mined):
    words = tree("Il/PRON/2/nsubj vide=vider/VERB/0/root le/DET/4/det seau/NOUN/2/obj")
    clean = ["Elle vide le seau.", "Il vide le seau.", "On vide le seau."]
    texts = ["il vide le seau", "Il vide (3) le seau.", "Il vide" + " le seau" * 50, *clean, *clean]
    found = mined("".join(f"# text = {text}\n{words}" for text in texts))
    (examples,) = found["cooccurrences"].query("slot == 'obj'")["examples"]
    assert sorted(found["sentences"].set_index("id")["text"][examples]) == clean


def test_examples_follow_the_vocabulary_not_the_triples(mined, monkeypatch):
    monkeypatch.setattr(quoting, "ILLUSTRATED", 1)
    pairs = [f"pa{v}er/VERB/0/root pa{n}/NOUN/1/obj" for v in "bcdfghjk" for n in "lmnpqrst"]
    found = mined(tree(*pairs))
    quoted = found["cooccurrences"][found["cooccurrences"]["examples"].map(len) > 0]
    assert len(found["sentences"]) == len(quoted) <= 16
    assert quoted["head"].nunique() == quoted["dependent"].nunique() == 8


def test_the_real_treebanks(real_tables):
    found = {"cooccurrences": real_tables["cooccurrences"]}
    assert len(found["cooccurrences"]) > 35_000
    assert {"lancer obj débat", "taux de intérêt", "se dérouler subj élection"} <= triples(found)
    frames = real_tables["observed_frames"].groupby(["verb", "pattern"])["count"].sum()
    assert frames["donner"].nlargest(2).index.isin(["SUJ:NP,OBJ:NP,AOBJ:PP"]).any()
    assert frames["agir"].idxmax() == "SUJ:IL,DUMMY:REFL,DEOBJ:PP"
