import json

import concepts
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from treille.errors import InputError, TreilleError
from treille.fca import Context, Lattice, read_context

CXT = "B\n\n3\n2\n\nété\nNA\nc\nhot\nwet\nX.\nXX\n..\n"
CSV = ",hot,wet\nété,X,\nNA,X,X\nc,,\n"
MATRIX = [[True, False], [True, True], [False, False]]


def read(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return read_context(folder / name)


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.cxt", CXT),
        ("A.CXT", "\ufeff" + CXT.replace("\n", " \r\n").rstrip()),
        ("a.cxt", CXT.replace("B\n", "B\nSeasons").replace("X", "x") + "\n\n"),
        ("a.cxt", CXT.replace("B\n", "B\n2024")),
        ("a.cxt", CXT.replace("B\n\n", "B\n")),
        ("a.cxt", CXT.replace("\n\nété", "\nété").replace("hot", "\nhot")),
        ("a.csv", CSV),
        ("a.csv", "Seasons\nhot,wet,\nété,1,0,\nNA,1,1,\nc,0,0,\n"),
        ("a.tsv", "name" + CSV.replace(",", "\t").replace("X", "x")),
        ("a.csv", "\ufeffSeasons, by weather\r\n\r\n" + CSV.replace(",", ";") + ";;\r\n"),
        ("a.csv", "Seasons,,\n,,\n" + CSV),
        ("a.csv", '"", "hot", "wet"\n"été", TRUE, FALSE\n"NA", 1, 1.0\n\n"c", 0, no\n'),
        ("a.csv", ",,hot,wet,\n,été,X,,\n,NA,X,X,\n,c,,,\n"),
    ],
)
def test_one_context_however_it_is_saved(tmp_path, name, text):
    context = read(tmp_path, name, text)
    assert (context.objects, context.attributes) == (("été", "NA", "c"), ("hot", "wet"))
    assert context.incidence.tolist() == MATRIX


def test_empty_and_shared_labels(tmp_path):
    context = read(tmp_path, "a.cxt", "B\n\n2\n2\n\n\nsame\nsame\n\nX.\n.X\n")
    assert (context.objects, context.attributes) == (("", "same"), ("same", ""))
    assert context.extent(["same"]) == ("",)


@pytest.mark.parametrize(
    "text, shape", [("0\n0\n", (0, 0)), ("0\n1\n\na\n", (0, 1)), ("2\n0\n\na\nb\n\n\n", (2, 0))]
)
def test_no_objects_or_no_attributes(tmp_path, text, shape):
    context = read(tmp_path, "a.cxt", f"B\n\n{text}")
    assert context.shape == shape and len(Lattice(context)) == 1


def test_a_table_without_names_of_objects(tmp_path):
    context = read(tmp_path, "a.csv", "hot,wet\n1,0\n1,1\n0,0\n")
    assert context.attributes == ("hot", "wet") and context.incidence.tolist() == MATRIX


def test_transactions(tmp_path):
    context = read(tmp_path, "a.dat", "# baskets\n10 2 2 \r\n\n9\t2\n\n")
    assert context.attributes == ("2", "9", "10")
    assert [context.intent([name]) for name in context.objects] == [("2", "10"), (), ("2", "9")]


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.cxt", "", "empty"),
        ("a.cxt", CSV, "line 1: a .cxt file starts"),
        ("a.cxt", CXT[:-3], "5 names and 3 rows"),
        ("a.cxt", CXT.replace("NA\n", ""), "5 names and 3 rows"),
        ("a.cxt", "B\n\n999999999999\n999999999999\n", "announces"),
        ("a.cxt", CXT.replace("XX", "X?"), r"line 12: expected 2 marks.*X\?"),
        ("a.csv", CSV.replace("X,X", "X,red"), "line 3: 'red', in column 'wet'"),
        ("a.csv", CSV.replace("X,X", "X,X,X"), "line 3: .* 3 cells"),
        ("a.csv", CSV + "Made in 2024\n", "line 5: .* a note"),
        ("a.csv", CSV.replace("NA", '"NA'), "quotes"),
        ("a.csv", "a,1,1\nb,0,1\n", "line 1: no header"),
        ("a.csv", "1 2 3\n2 3\n", "--format fimi"),
        ("a.csv", "hot,wet\nété,NA,0\nc,1,1\n", "line 2: 'NA', in column 'hot'"),
        ("a.csv", "hot,wet,\nété,1,0\nc,1,1\n", "line 1: .*corner cell"),
        ("a.xlsx", CSV, "unknown format"),
    ],
)
def test_faults_are_named(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)


@settings(max_examples=300)
@given(
    st.sampled_from([("a.cxt", CXT), ("a.csv", CSV), ("a.dat", "1 2\n3\n")]),
    st.integers(0, 40),
    st.integers(0, 40),
    st.text('BXx.01²,;\t"\n\0 é', max_size=8),
)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, sample, start, length, noise):
    name, text = sample
    try:
        context = read(
            tmp_path_factory.getbasetemp(), name, text[:start] + noise + text[start + length :]
        )
    except InputError as error:
        assert name in str(error)
    else:
        assert Lattice(context).support[0] == len(context.objects)


def test_arrays_sparse_matrices_and_frames_agree():
    values = np.array([[2, 0], [-1, 0.5], [np.nan, 0]])
    stored_zero = sparse.coo_array(([1, 1, 1, 1, 0], ([1, 1, 1, 0, 2], [1, 0, 0, 0, 1])))
    frame = pd.DataFrame({"hot": [True, True, None], "wet": [0, 1, 0]}).convert_dtypes()
    for matrix in (
        MATRIX,
        values,
        np.asfortranarray(values),
        sparse.csc_matrix(values),
        stored_zero,
    ):
        assert Context(matrix).incidence.tolist() == MATRIX
    assert Context.from_frame(frame).incidence.tolist() == MATRIX
    with pytest.raises(TreilleError, match="get_dummies"):
        Context.from_frame(frame.assign(name="a"))
    with pytest.raises(TreilleError, match="3 objects, and 1 names"):
        Context(MATRIX, ["a"])
    with pytest.raises(TreilleError, match="from_sets"):
        Context([[1, 2], [3]])


def test_published_concept_counts(shared):
    files = json.loads((shared / "contexts/SOURCE.json").read_text(encoding="utf-8"))["files"]
    expected = {name: facts["concepts"] for name, facts in files.items() if "concepts" in facts}
    found = {name: len(Lattice(read_context(shared / "contexts" / name))) for name in expected}
    assert found == expected and len(found) > 20


@pytest.mark.parametrize("name", ["driveconcepts_en", "animals_en", "tealady"])
def test_covers_equal_those_of_the_concepts_library(shared, name):
    path = shared / f"contexts/fcatools/{name}.cxt"
    lattice = Lattice(read_context(path))
    theirs = concepts.load_cxt(path, encoding="utf-8").lattice
    assert sorted((lattice.intent(a), lattice.intent(b)) for a, b in lattice.covers) == sorted(
        (concept.intent, upper.intent) for concept in theirs for upper in concept.upper_neighbors
    )


@pytest.mark.parametrize("separator", [",", "\t", ";", " "])
@pytest.mark.parametrize("marks", [("1", "0"), ("TRUE", "FALSE")])
def test_a_table_from_r_has_no_corner_cell(tmp_path, separator, marks):
    text = '"hot" "wet"\n"été" {0} {1}\n"NA" {0} {0}\n"c" {1} {1}\n'.format(*marks)
    context = read(tmp_path, "a.csv", text.replace(" ", separator))
    assert (context.objects, context.attributes) == (("été", "NA", "c"), ("hot", "wet"))
    assert context.incidence.tolist() == MATRIX


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize("names", [("", "", ""), ("", "b", "c")])
def test_a_table_from_r_may_have_empty_row_names(tmp_path, separator, names):
    text = '"hot" "wet"\n"{}" 1 0\n"{}" 1 1\n"{}" 0 0\n'.format(*names)
    context = read(tmp_path, "a.csv", text.replace(" ", separator))
    assert context.attributes == ("hot", "wet")
    assert context.incidence.tolist() == [[True, False], [True, True], [False, False]]


def test_a_row_of_marks_is_never_taken_for_the_header(tmp_path):
    context = read(tmp_path, "a.csv", "name,hot,wet\nété,1,0,\nNA,1,1,\nc,0,0,\n")
    assert context.attributes == ("hot", "wet") and context.incidence.tolist() == MATRIX
    with pytest.raises(InputError, match="line 1: the rows have 3 cells"):
        read(tmp_path, "a.csv", "Seasons\nété,1,0\nNA,1,1\n")


def test_a_huge_sparse_context_is_refused_before_it_fills_the_memory(tmp_path):
    with pytest.raises(TreilleError, match=r"too sparse.*200,000 objects"):
        Lattice(read(tmp_path, "a.dat", "\n".join(map(str, range(200_000)))))
