import pandas as pd
import pytest

from treille.evaluation.run import evaluate
from treille.evaluation.wordnet import PAIR, SAMPLES, against_judgements
from treille.methods.word_senses.labels import read_labels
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
    sections = evaluate("wordnet", sample_home, gold=tmp_path)
    assert list(sections) == ["khodak", "additions", "thresholds", "hidden", "samples", "gold"]
    own = sections["gold"].rows.set_index("system")["f"]
    assert (own["WOLF"], own["Treille"]) == (0, 100)
    assert sections["hidden"].rows.query("system == 'Treille'")["recovered"].min() > 0


def test_the_read_samples_are_not_learnt_from():
    read = read_labels(SAMPLES)
    assert len(read) > 500
    assert read[PAIR].merge(read_labels(LABELS)).empty


def test_wolf_scores_as_published(real_tables):
    rows = against_judgements("x", "x", {"WOLF": real_tables["wolf"]}, real_tables["khodak"]).rows
    assert rows["f"].tolist() == pytest.approx([55.7, 65.6, 59.3], abs=0.3)
