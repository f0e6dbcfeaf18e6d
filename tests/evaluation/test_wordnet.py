import pandas as pd
import pytest

from treille.errors import InputError
from treille.evaluation.run import evaluate
from treille.evaluation.sense_gold import read_table_of_judgements
from treille.evaluation.sense_samples import SAMPLES
from treille.evaluation.wordnet import PAIR, against_judgements
from treille.methods.word_senses import definitions
from treille.methods.word_senses.labels import read_senses
from treille.methods.word_senses.model import LABELS


def test_only_judged_pairs_count():
    rows = [("a", "n", False, str(number), number < 2) for number in range(4)]
    judged = pd.DataFrame(rows, columns=[*PAIR, "right"])
    found = pd.concat([judged[1:], judged.assign(lemma="unjudged")])
    row = against_judgements("x", "x", {"system": found}, judged).rows.iloc[0]
    assert row[["precision", "recall", "f"]].tolist() == pytest.approx([100 / 3, 50, 125 / 3.5])


def test_the_sample_is_scored_against_the_users_gold_too(sample_home, tmp_path):
    gold = "word\tsynset\tright\nseau\t02909870-n\t1\nDracula\t09761403-n\t0\n"
    (tmp_path / "my-senses.tsv").write_text(gold, encoding="utf-8")
    (tmp_path / "a-verb-senses.tsv").write_text(
        "lemma\tsentence\nvoler\tIl vole.\n", encoding="utf-8"
    )
    sections = evaluate("wordnet", sample_home, gold=tmp_path)
    assert list(sections) == [
        "khodak",
        "additions",
        "thresholds",
        "hidden",
        "samples",
        "coverage",
        "first_senses",
        "gold",
    ]
    own = sections["gold"].rows.set_index("system")["f"]
    assert (own["WOLF"], own["Treille"]) == (0, 100)
    assert sections["hidden"].rows.query("system == 'Treille'")["recovered"].min() > 0


def test_the_read_samples_are_not_learnt_from():
    read = read_senses(SAMPLES)
    assert len(read) > 500
    assert read.query("key == ''")[PAIR].merge(read_senses(LABELS)).empty
    assert read[[*PAIR, "key"]].merge(read_senses(definitions.LABELS)).empty


def test_wolf_scores_as_published(real_tables):
    rows = against_judgements("x", "x", {"WOLF": real_tables["wolf"]}, real_tables["khodak"]).rows
    assert rows["f"].tolist() == pytest.approx([55.7, 65.6, 59.3], abs=0.3)


def test_judgements_are_read_as_typed_or_refused(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("Word;Synset;Right\nse laver;eng-30-00025034-V;oui\n", encoding="utf-8")
    assert read_table_of_judgements(path).values.tolist() == [
        ["laver", "v", True, "00025034-v", True]
    ]
    path.write_text("word,synset,right\nlaver,00025034-v,maybe\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 2"):
        read_table_of_judgements(path)
