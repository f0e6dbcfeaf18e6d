"""The rule for outputs, on its own and through each function that writes."""

import bz2
import gzip
import lzma
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import treille
from support.corpus import tree
from treille import fca
from treille.cli import application
from treille.core.output import SEAL, check_sealed, output_file, sealed_file
from treille.errors import InputError, TreilleError
from treille.evaluation.concept_selection import MEASURES, WEIGHTS, plot
from treille.review import export_sheet, import_sheet

SHEET = "decision\ttype\tfrom\tto\tpronominal\n"


def write(path, inputs=()):
    with output_file(Path(path), inputs) as stream:
        stream.write(b"new")


@pytest.fixture
def home(sample_home, tmp_path):
    home = shutil.copytree(sample_home, tmp_path / "home")
    (home / "decisions.tsv").write_bytes(SHEET.encode())
    return home


def test_an_input_is_refused_under_any_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    (source := tmp_path / "in/a.txt").write_bytes(b"mine")
    Path("soft").symlink_to(source)
    Path("folder").symlink_to("in")
    Path("hard").hardlink_to(source)
    for name in (
        "in/a.txt",
        "in/../in/a.txt",
        "absent/../in/a.txt",
        "soft",
        "folder/a.txt",
        "hard",
    ):
        with pytest.raises(InputError, match="would replace the input"):
            write(name, [source])
    with pytest.raises(InputError, match="would replace the input"):
        write("soft", [Path("in")])
    assert source.read_bytes() == b"mine"


@pytest.mark.parametrize(
    "name", ["decisions.tsv", "treille.toml", "current", "builds/a.ttl", "cache/../current"]
)
def test_the_files_of_any_home_are_refused(home, tmp_path, name):
    (tmp_path / "link").symlink_to(home / name)
    (tmp_path / "folder").symlink_to(home)
    for path in (home / name, tmp_path / "link", tmp_path / "folder" / name):
        with pytest.raises(InputError, match="keeps its own data"):
            write(path)


def test_any_other_file_is_replaced_even_in_a_home(home):
    (home / "notes.txt").write_bytes(b"old")
    write(home / "notes.txt")
    assert (home / "notes.txt").read_bytes() == b"new"


@pytest.mark.parametrize(("suffix", "module"), [("GZ", gzip), ("xz", lzma), ("bz2", bz2)])
def test_a_compressed_name_gets_compressed_content(tmp_path, suffix, module):
    write(path := tmp_path / f"a.{suffix}")
    assert module.decompress(path.read_bytes()) == b"new"


def test_a_compression_that_is_not_written_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"does not write \.zip"):
        write(tmp_path / "a.zip")


@given(st.binary(max_size=30), st.integers(0, 80), st.integers(1, 255))
def test_any_edit_breaks_the_seal(tmp_path_factory, body, place, change):
    with sealed_file(path := tmp_path_factory.mktemp("sealed") / "a") as stream:
        stream.write(b"# " + SEAL + body)
    check_sealed(path)
    content = bytearray(path.read_bytes())
    content[place % len(content)] ^= change
    path.write_bytes(content)
    with pytest.raises(InputError, match="would be replaced"):
        check_sealed(path)


def test_annotate(home, tmp_path):
    def annotate(out):
        arguments = ["annotate", str(text), "--out", str(out), "--home", str(home)]
        CliRunner().invoke(application(), arguments, catch_exceptions=False)

    (text := tmp_path / "a.conllu").write_bytes(content := tree("Oui/INTJ/0/root").encode())
    for out in (text, home / "decisions.tsv"):
        with pytest.raises(InputError):
            annotate(out)
    annotate(tmp_path / "b.conllu.gz")
    assert gzip.decompress((tmp_path / "b.conllu.gz").read_bytes()) == text.read_bytes() == content


def test_exports_and_sheets_spare_what_the_home_reads(home, tmp_path):
    (lexicon := tmp_path / "mine.tsv").write_bytes(b"verb\tframe\ntexter\tSUJ\n")
    (corpus := tmp_path / "a.conllu").write_bytes(tree("Oui/INTJ/0/root").encode())
    (home / "decisions.tsv").rename(log := tmp_path / "team.tsv")
    (home / "decisions.tsv").symlink_to(log)
    treille.build(home, sample=True, sources={"lexicon": lexicon}, corpus=[corpus])
    exporter, desk = treille.Exporter(home), treille.Desk(home)
    for path in (lexicon, log, home / "decisions.tsv"):
        with pytest.raises(InputError, match="Choose another"):
            exporter.wolf(path)
        with pytest.raises(InputError, match="Choose another"):
            export_sheet(desk, [], path)
    for writer, path in ((exporter.lmf, corpus), (exporter.csv, home / "builds")):
        with pytest.raises(InputError, match="Choose another"):
            writer(path)
    assert log.read_bytes() == SHEET.encode()


def test_an_exported_folder_is_replaced_until_it_is_edited(home, tmp_path):
    exporter = treille.Exporter(home)
    exporter.verbnet(folder := tmp_path / "classes")
    exporter.verbnet(folder)
    (edited := min(folder.glob("*.xml"))).write_bytes(b"<mine/>")
    with pytest.raises(InputError, match="would be replaced"):
        exporter.verbnet(folder)
    assert edited.read_bytes() == b"<mine/>"


def test_a_sheet_is_replaced_until_it_is_filled(home, tmp_path):
    desk, sheet = treille.Desk(home), tmp_path / "sheet.tsv.gz"
    sheet.write_bytes(gzip.compress(b"anything"))
    for _ in range(2):
        export_sheet(desk, desk.queue("class", limit=2).links, sheet)
    assert import_sheet(desk, sheet).blank == 2
    sheet.write_bytes(gzip.compress(gzip.decompress(sheet.read_bytes()).replace(b"\n\t", b"\na\t")))
    with pytest.raises(TreilleError, match="may hold decisions"):
        export_sheet(desk, [], sheet)


def test_a_lattice_never_replaces_its_context(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(b",a,b\no,X,X\np,,X\n")
    lattice = fca.Lattice(context := fca.read_context(path))
    for writer, what in (
        (fca.write_concepts, lattice),
        (fca.write_covers, lattice),
        (fca.write_rules, fca.implications(context)),
        (fca.write_rules, fca.association_rules(context)),
    ):
        with pytest.raises(InputError, match="would replace the input"):
            writer(what, path)
    fca.write_concepts(lattice, tmp_path / "concepts.csv.xz")
    assert len(pd.read_csv(tmp_path / "concepts.csv.xz")) == 2


def test_a_plot_is_replaced_until_it_is_edited(tmp_path):
    rows = pd.DataFrame([dict.fromkeys([*MEASURES, *WEIGHTS, "selection", "selected"], 1)])
    for _ in range(2):
        plot(tmp_path, rows, rows, rows)
    with (tmp_path / "selection-indices.svg").open("ab") as stream:
        stream.write(b"<!-- retouched -->")
    with pytest.raises(InputError, match="would be replaced"):
        plot(tmp_path, rows, rows, rows)
