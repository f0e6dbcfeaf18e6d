"""Sheets and logs whose columns and rows a reviewer has rearranged."""

from treille.review.decisions import read_decisions

ROW = "accept,class,offrir,give-13.1,no"


def test_a_first_column_of_notes_is_read_even_after_a_hash(tmp_path, caplog):
    text = f"Notes,decision,type,from,to,pronominal,gloss,avis\n#1 bon,{ROW},give,sûr\n"
    (path := tmp_path / "sheet.csv").write_bytes(text.encode())
    assert [decision.note for decision in read_decisions(path)] == ["#1 bon"]
    assert "'avis'" in caplog.text and "gloss" not in caplog.text


def test_a_decision_that_is_commented_out_stays_so_and_is_counted(tmp_path, caplog):
    text = f"decision,type,from,to,pronominal\n# {ROW}\n"
    (path := tmp_path / "decisions.tsv").write_bytes(text.encode())
    assert read_decisions(path) == []
    assert "line 2: rows that a # turns off: 1" in caplog.text
