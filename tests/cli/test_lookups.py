"""`treille show` and `treille query`."""

import csv
import io
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from support.stores import edge, publish_graph
from treille.cli import application
from treille.errors import TreilleError
from treille.graph.library import library
from treille.review import Desk

GLOSS = "=1+1 'a' \"b\";\nnext \x1b[2Jline"


def run(*arguments, home):
    app = application(("show", "query"))
    result = CliRunner().invoke(app, [*arguments, "--home", str(home)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def odd_home(tmp_path_factory):
    return publish_graph(
        tmp_path_factory.mktemp("odd"),
        Synset=[{"id": "00000000-n", "gloss": GLOSS, "english": ["a, b", "c"]}],
        HAS_SENSE=[edge("noun:boîte à outils", f"{n:08}-n", score=0.9) for n in range(20)],
    )


def test_show_gives_frames_roles_and_evidence(small_home):
    page = run("show", "DONNER", home=small_home.path)
    for text in ("SUJ:NP,OBJ:NP,AOBJ:PP", "il va le lui donner", "0.90  give-13.1", "translation:"):
        assert text in page
    assert "translation:" not in run("show", "donner", "--brief", home=small_home.path)
    assert "s'asseoir" in run("show", "s’asseoir", home=small_home.path)


def test_show_gives_artifact_classes_and_their_predicates(sample_home):
    assert "Artifact classes\n  1.00  container" in run("show", "bouteille", home=sample_home)
    assert "Typically said of\n  container  as obj" in run("show", "remplir", home=sample_home)


@pytest.mark.parametrize(
    ("name", "value", "row"),
    [
        ("appropriate_classes", "word=remplir", {"artifact_class": "container", "slot": "obj"}),
        ("artifact_members", "artifact_class=container", {"noun": "récipient"}),
        ("artifact_predicates", "artifact_class=container", {"id": "verb:verser", "slot": "dans"}),
        ("noun_artifact_classes", "noun=camion", {"artifact_class": "road_transport"}),
    ],
)
def test_the_artifact_lookups(sample_home, name, value, row):
    found = json.loads(run("query", name, "-p", value, "--format", "json", home=sample_home))
    assert row in [{column: other[column] for column in row} for other in found]


def test_show_keeps_homographs_apart(sample_home):
    profiles = json.loads(run("show", "pecher", "--json", "--pos", "v", home=sample_home))
    assert [profile["word"]["lemma"] for profile in profiles] == ["pécher", "pêcher"]


def test_show_says_what_it_leaves_out(odd_home):
    page = run("show", "boite", "a", "outils", home=odd_home)
    assert "and 16 more" in page
    assert "\x1b" not in page
    assert "00000019-n" in run("show", "boîte à outils", "--all", home=odd_home)


def test_show_offers_close_spellings(sample_home):
    with pytest.raises(TreilleError, match="Did you mean: donner"):
        run("show", "donnre", home=sample_home)


def test_the_latest_decision_holds(small_home):
    Desk(small_home).reject("nominalization", "donner", "don")
    asked = ("query", "nominalizations", "-p", "verb=donner", "--format", "json")
    assert json.loads(run(*asked, home=small_home.path)) == []


def test_every_format_keeps_text_as_text(odd_home):
    asked = ("query", "--cypher", "MATCH (s:Synset {id: $id}) RETURN s.gloss AS g, s.english AS e")
    asked += ("--param", "id=00000000-n", "--format")
    assert json.loads(run(*asked, "json", home=odd_home)) == [{"g": GLOSS, "e": ["a, b", "c"]}]
    rows = list(csv.reader(io.StringIO(run(*asked, "csv", home=odd_home))))
    assert rows == [["g", "e"], [f"'{GLOSS}", '["a, b","c"]']]
    assert run(*asked, "table", home=odd_home).splitlines()[1].endswith("[2Jline  a, b; c")


def test_the_library_is_listed_without_a_build(tmp_path):
    assert "similar_verbs  verb=donner [limit=20]" in run("query", home=tmp_path)
    listed = json.loads(run("query", "--format", "json", home=tmp_path))
    assert [query["name"] for query in listed] == list(library())
    assert "HAS_FRAME" in run("query", "verb_frames", "--source", home=tmp_path)


def test_faulty_cypher_gets_a_message_and_no_traceback(cli, sample_home):
    failed = cli("query", "--cypher", "MATCH (v:Verbe) RETURN v", "--home", sample_home)
    assert failed.returncode == 1
    assert failed.stderr.startswith("Error: ") and "Verbe" in failed.stderr


def test_show_imports_nothing_heavy(sample_home):
    command = [sys.executable, "-X", "importtime", "-m", "treille", "show", "donner"]
    done = subprocess.run([*command, "--home", sample_home], capture_output=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "ladybug" in imported
    assert not imported & {"pandas", "numpy", "pyarrow", "neo4j", "rich", "sklearn", "numba"}


def test_the_help_admits_that_cypher_can_write_files(sample_home, tmp_path):
    file = tmp_path / "verbs.csv"
    copy = f"COPY (MATCH (v:Verb) RETURN v.lemma) TO '{file.as_posix()}'"
    run("query", "--cypher", copy, home=sample_home)
    assert "donner" in file.read_text(encoding="utf-8")
    assert "write files" in " ".join(
        run("query", "--help", home=sample_home).replace("│", "").split()
    )
