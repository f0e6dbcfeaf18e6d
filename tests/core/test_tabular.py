import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.tabular import read_table, write_table
from treille.errors import InputError

CLEAN = [{"verb": "donner", "frame": "SUJ:NP,OBJ:NP"}, {"verb": "rêver", "frame": "SUJ:NP"}]


def read(folder, content):
    path = folder / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [row.cells for row in read_table(path, ["verb", "frame"], aliases={"verbe": "verb"})]


@pytest.mark.parametrize(
    "text",
    [
        "verb\tframe\ndonner\tSUJ:NP,OBJ:NP\nrêver\tSUJ:NP\n",
        '\ufeffverb,frame\r\ndonner,"SUJ:NP,OBJ:NP"\r\nrêver,SUJ:NP',
        "My verbs;;\n;;\n Frame ;VERBE;\nSUJ:NP,OBJ:NP;donner;\n;;\nSUJ:NP; rêver ;\n",
        'sep=;\r"verb";"frame"\r"donner";"SUJ:NP,OBJ:NP"\r"verb";"frame"\r"rêver";"SUJ:NP"\r',
        "note|verb|frame\n# to check\nx|donner|SUJ:NP,OBJ:NP\n|rêver|SUJ:NP\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("verb,frame\n\ndonner,SUJ:NP,OBJ:NP\n", "line 3: more cells than columns"),
        ('verb,frame\ndonner,"SUJ:NP\nrêver,SUJ:NP\n', "line 2: .*quotes"),
        ('verb\tframe\n"donner\tSUJ:NP\nrêver\tSUJ:NP\n', "line 2: .*quote"),
        ("verb,frame\nrêver,SUJ:NP\n".encode("cp1252"), "line 2: this is not UTF-8"),
        ("word,frame\n", "no header names the columns verb, frame"),
        ("verb,verbe,frame\n", "named twice"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


cells = st.text("=+-@'\",;é a\n", min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells), max_size=4), st.sampled_from(",;\t"))
def test_written_text_is_never_a_formula_and_reads_back(tmp_path_factory, rows, separator):
    import csv

    write_table(stream := io.StringIO(newline=""), ["verb", "frame"], rows, separator)
    seen = csv.reader(io.StringIO(stream.getvalue()), delimiter=separator)
    assert not [cell for row in seen for cell in row if cell[0] in "=+-@"]
    back = read(tmp_path_factory.getbasetemp(), stream.getvalue())
    assert [(row["verb"], row["frame"]) for row in back] == rows


@given(st.binary(max_size=60) | st.text('verb,fram\t"\n\r\0', max_size=60).map(str.encode))
def test_any_bytes_give_rows_or_a_clear_error(tmp_path_factory, content):
    try:
        rows = read(tmp_path_factory.getbasetemp(), b"verb,frame\n" + content)
    except InputError as error:
        assert error.line
    else:
        assert all(set(row) == {"verb", "frame"} for row in rows)


def test_a_row_that_starts_with_a_hash_is_read(tmp_path):
    text = "note,verb,frame\n# a comment\n#1 bon,rêver,SUJ:NP\n"
    assert read(tmp_path, text) == CLEAN[1:]


@pytest.mark.parametrize(
    ("header", "note", "named"), [("Notes,x", "a", "'x'"), ("notes,note", "b", "'notes'")]
)
def test_a_column_is_read_or_named(tmp_path, header, note, named):
    (path := tmp_path / "a.csv").write_bytes(f"verb,{header},score,empty\nrire,a,b,1,\n".encode())
    warnings = []
    (row,) = read_table(path, ["verb"], ["note"], unread=["score"], warn=warnings.append)
    assert row.cells["note"] == note
    assert [re.findall(r"'\w+'", warning) for warning in warnings] == [[named]]
