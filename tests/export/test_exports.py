"""What holds for every export, and the VerbNet one."""

import shutil

import pytest
from nltk.corpus.reader import VerbnetCorpusReader

from treille import Desk, Exporter, TreilleError
from treille.core.files import read_xml
from treille.export.triples import Triples
from treille.export.view import View
from treille.home import Home

TARGETS = [
    *[("rdf", "a.ttl"), ("rdf", "a.jsonld.gz"), ("lmf", "a.xml"), ("wolf", "a.tab")],
    *[("wolf", "a.xml"), ("verbnet", "classes"), ("csv", "files")],
]


def contents(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.mark.parametrize(("kind", "name"), TARGETS)
def test_the_same_build_gives_the_same_bytes(cli, exporter, sample_home, tmp_path, kind, name):
    for _ in range(2):  # the second replaces the first
        getattr(exporter, kind)(tmp_path / "one" / name)
    done = cli("export", kind, tmp_path / "two" / name, "--home", sample_home)
    assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "one") == contents(tmp_path / "two") != {}


def test_a_failed_export_leaves_the_old_file(exporter, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "g.nt").write_text("old", encoding="utf-8")
    monkeypatch.setattr(Triples, "_arguments", fail)
    with pytest.raises(OSError, match="No space"):
        exporter.rdf(tmp_path / "g.nt")
    assert list(contents(tmp_path).values()) == [b"old"]


def test_a_folder_with_the_users_files_is_never_replaced(exporter, tmp_path):
    exporter.verbnet(tmp_path)
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    with pytest.raises(TreilleError, match=r"notes\.txt: this file would be replaced"):
        exporter.verbnet(tmp_path)
    assert (tmp_path / "notes.txt").exists()


def test_credits_name_only_the_sources_in_the_file(sample_home, tmp_path):
    Exporter(sample_home).wolf(tmp_path / "a.tab")
    Exporter(sample_home).verbnet(tmp_path / "classes")
    wordnet = (tmp_path / "a.tab").read_text(encoding="utf-8")
    classes = (tmp_path / "classes" / "CREDITS.txt").read_text(encoding="utf-8")
    assert "WOLF" in wordnet
    assert "FreeDict" not in wordnet
    assert "Verbenet" in classes
    assert "MorphyNet" not in classes


def test_nltk_reads_the_verbnet_classes(exporter, tmp_path, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])  # NLTK reads only under its data path
    exporter.verbnet(tmp_path)
    verbnet = VerbnetCorpusReader(str(tmp_path), r".*\.xml")
    assert "give-13.1" in verbnet.classids("donner")
    assert {"Agent", "Recipient"} <= {role["type"] for role in verbnet.themroles("give-13.1")}
    frames = {frame["description"]["primary"]: frame for frame in verbnet.frames("give-13.1")}
    syntax = frames["SUJ:NP,OBJ:NP,AOBJ:PP"]["syntax"]
    assert [part["modifiers"]["value"] for part in syntax] == [
        "Agent",
        "",
        "Theme",
        "à",
        "Recipient",
    ]


def test_an_example_stands_only_under_the_frame_that_it_shows(exporter, tmp_path):
    exporter.verbnet(tmp_path)
    examples = {
        frame.find("DESCRIPTION").get("primary"): frame.findtext("EXAMPLES/EXAMPLE")
        for frame in read_xml(tmp_path / "give-13.1.xml").iter("FRAME")
    }
    assert " à " in examples["SUJ:NP,OBJ:NP,AOBJ:PP"]
    assert " à " not in examples["SUJ:NP,OBJ:NP"]


def test_a_pronominal_member_takes_only_frames_with_se(sample_home, tmp_path):
    home = shutil.copytree(sample_home, tmp_path / "home")
    Desk(home).add("class", "se casser", "break-45.1")
    Exporter(home).verbnet(tmp_path / "classes")
    root = read_xml(tmp_path / "classes" / "break-45.1.xml")
    patterns = {d.get("descriptionNumber"): d.get("primary") for d in root.iter("DESCRIPTION")}
    numbers = root.find("MEMBERS/MEMBER[@name='se_casser']").get("frames").split()
    assert [patterns[number] for number in numbers] == ["SUJ:NP,DUMMY:REFL"]


def test_a_filtered_export_has_a_version_of_its_own(sample_home):
    build = Home(sample_home).current()
    assert View(build, 0).version == View(build, 0.0).version
    assert len({View(build, score).version for score in (None, 0, 0.5)}) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rdf", "graph.rdf"], ".ttl, .nt, .jsonld"),
        (["lmf", "a.xml", "--origin", "guessed"], "source, inferred, reviewed"),
        (["lmf", "."], "this is a folder"),
        (["csv", "."], "other than the current"),
    ],
)
def test_a_wrong_request_gets_one_clear_message(cli, sample_home, tmp_path, arguments, message):
    done = cli("export", *arguments, "--home", sample_home, cwd=tmp_path)
    assert (done.returncode, contents(tmp_path)) == (1, {})
    assert message in done.stderr
