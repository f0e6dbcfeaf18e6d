import numpy as np
import pandas as pd
import pytest

from treille.errors import InputError
from treille.evaluation.nominalizations import AUDIT, read_irregular
from treille.evaluation.run import evaluate
from treille.learning.labels import read_labels
from treille.methods.nominalizations.model import LABELS, Linker


def ours(section):
    return section.rows.set_index("system").loc["Treille"]


def test_a_folder_gives_both_gold_sets(sample_home, tmp_path):
    pairs = [("laver", "lavage"), ("laver", "lavement"), ("zapper", "zappage")]
    couple = "<couple><verb><lemma>{}</lemma></verb><noun><lemma>{}</lemma></noun></couple>"
    xml = "".join(couple.format(*pair) for pair in pairs)
    (tmp_path / "Verbaction.xml").write_text(f"<lexicon>{xml}</lexicon>", encoding="utf-8")
    table = "verb\tnouns\nbâtir\térection, construction\nmanger\trepas\n"
    (tmp_path / "irregular.tsv").write_text(table, encoding="utf-8")
    sections = evaluate("nominalizations", sample_home, gold=tmp_path)
    assert ours(sections["verbaction"])[["precision", "recall"]].tolist() == [100, 50]
    assert ours(sections["irregular"])["recall"] == 50


def test_without_gold_only_the_shipped_list_is_scored(sample_home):
    sections = evaluate("nominalizations", sample_home)
    assert sections["verbaction"].rows.empty
    assert "No gold" in sections["verbaction"].note
    assert sections["irregular"].note == "45 verbs."
    assert ours(sections["coverage"])["verbs"] > 15


def test_the_irregular_list_as_a_spreadsheet_saves_it(tmp_path):
    file = tmp_path / "list.csv"
    file.write_bytes("\ufeffMy list\r\nNoms;Verbe\r\nErreur, faute;se tromper\r\n;\r\n".encode())
    assert read_irregular(file).to_numpy().tolist() == [["tromper", "erreur"], ["tromper", "faute"]]
    file.write_bytes(b"verb,nouns\nlaver,\n")
    with pytest.raises(InputError, match="line 2"):
        read_irregular(file)


def test_the_audited_links_are_not_training_labels():
    audit = read_labels(AUDIT)
    assert len(audit) == 100
    assert audit.merge(read_labels(LABELS), on=["verb", "noun"]).empty


def test_no_label_of_a_held_out_verb_reaches_any_model(real_tables):
    linker = Linker(real_tables)
    held_out = linker.signals.words.verbs.index[::2]
    before = linker.score(held_out)
    for labels, column in ((linker.labels, "right"), (linker.signals.eventhood.labels, "event")):
        labels[column] ^= labels["verb"].isin(list(held_out))
    after = linker.score(held_out)
    pd.testing.assert_series_equal(before["score"], after["score"])
    assert not before["method"].str.contains("uncalibrated").any()
    assert np.isfinite(before["eventhood"]).any()
