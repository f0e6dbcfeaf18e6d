import pytest

from support.corpus import tree
from treille.errors import InputError
from treille.evaluation import text
from treille.evaluation.harness import OURS, Setup
from treille.learning.folds import folds
from treille.learning.labels import read_labels
from treille.methods.sense_choice.uses import DATA

SENTENCE = tree("Il/PRON/2/nsubj veut=vouloir/VERB/0/root manger/VERB/2/xcomp tout/PRON/3/obj")


def test_no_scored_sentence_is_a_labelled_use():
    assert (folds(read_labels(DATA / "uses.tsv")["sent_id"], text.PARTS) != 0).all()


def test_a_third_is_scored_beside_the_baseline(sample_tables, tmp_path):
    ids = [f"s{n}" for n in range(30)]
    treebank = "".join(f"# sent_id = {name}\n{SENTENCE}" for name in ids)
    (tmp_path / "a.conllu").write_text(treebank, "utf-8")
    rows = "".join(f"{name}\t3\tmanger\tsuj=1,obj=9/4\r\n" for name in ids)
    gold = tmp_path / "verb-arguments.tsv"
    gold.write_text(f"sent_id\ttoken\tlemma\targuments\n{rows}", "utf-8-sig")
    arguments, *others, audit = text.evaluate(Setup(sample_tables, lambda name: tmp_path, tmp_path))
    scores = arguments.rows.set_index("system")
    assert scores["recall"].tolist() == [50, 100]
    assert scores.loc[OURS, "arguments"] == 2 * (folds(ids, text.PARTS) == 0).sum()
    assert audit.rows["number"][0] == 200
    assert all("--gold" in section.note for section in others)

    gold.write_text("sent_id\ttoken\tlemma\targuments\ns1\t3\tmanger\tsuj=x\n", "utf-8")
    with pytest.raises(InputError, match="line 2"):
        text.evaluate(Setup(sample_tables, lambda name: tmp_path, gold))


@pytest.mark.slow
def test_the_real_scores(french_model, real_tables, shared):
    setup = Setup(real_tables, lambda name: shared / "data" / name, shared / "gold")
    arguments, nouns, _, senses = (s.rows.set_index("system") for s in text.evaluate(setup)[:4])
    assert arguments.loc[OURS, "f"] > 92
    assert nouns.loc[OURS, "f"] > 50
    assert senses.loc[OURS, "agreement_on_all"] > 20
