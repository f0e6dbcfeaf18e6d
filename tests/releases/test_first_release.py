"""A home that Treille 0.1.0 made opens whole. make-0.1.0.sh says what it holds."""

import json
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import treille
from treille.home import BUILD_FORMAT, Home
from treille.review import Desk, link_key
from treille.review.decisions import read_decisions

ARCHIVE = Path(__file__).with_name("home-0.1.0.tar.xz")


@pytest.fixture
def home(tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    home = Home(tmp_path / "treille-home")
    decisions, settings = home.decisions.read_bytes(), home.settings.read_bytes()
    yield home
    assert decisions in [file.read_bytes() for file in home.path.glob("decisions.tsv*")]
    assert home.settings.read_bytes() == settings


def check_decisions_and_settings(home):
    with treille.open(home.path) as graph:
        assert "céder" in set(graph.query("class_members", vn_class="give-13.1")["verb"])
        classes = graph.query("verb_classes", verb="casser")
        assert "break-45.1" not in set(classes["class"][~classes["pronominal"].astype(bool)])
        assert "cabas" in set(graph.query("artifact_members", artifact_class="container")["noun"])
        assert "lit" in set(graph.query("artifact_members", artifact_class="furniture")["noun"])
        nouns = graph.profile(*graph.lookup("ranger")).nominalizations
    (added,) = [link for link in nouns if link.noun == "mise en ordre"]
    assert added.origin == "reviewed" and "=a compound; new" in added.evidence[0].text


def test_it_is_shown_queried_and_exported(cli, home, tmp_path):
    def run(*arguments):
        done = cli(*arguments, "--home", home.path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "arroser le jardin d'eau" in run("show", "arroser")
    rows = json.loads(run("query", "word_synsets", "-p", "word=voiture", "--format", "json"))
    assert "02958343-n" in [row["synset"] for row in rows]
    check_decisions_and_settings(home)
    exporter = treille.Exporter(home.path)
    for kind, name in [("rdf", "a.nt"), ("lmf", "a.xml"), ("wolf", "a.tab")]:
        getattr(exporter, kind)(tmp_path / name)
        assert "se briser" in (tmp_path / name).read_text(encoding="utf-8")
    for kind, name in [("verbnet", "give-13.1.xml"), ("csv", "edges.MEMBER_OF.csv")]:
        getattr(exporter, kind)(tmp_path / kind)
        assert "céder" in (tmp_path / kind / name).read_text(encoding="utf-8")


def test_the_migration_loses_nothing(home):
    old = home.stored()
    before = {name: pq.read_table(file) for name, file in old.tables.items()}
    new = home.current()
    assert (old.manifest["format"], new.manifest["format"]) == (1, BUILD_FORMAT)
    assert home.current() == new
    assert new.manifest["sources"] == old.manifest["sources"]
    assert {name for name, digest in old.proposed.items() if new.proposed[name] != digest} == {
        "senses"
    }
    (doubted,) = new.table("edges.DOUBTED_SENSE").to_pylist()
    assert doubted["from_id"] == "noun:Dracula"
    for name, table in before.items():
        if name.startswith(("nodes.", "edges.", "candidates.")):
            now = new.table(name, table.column_names).to_pylist()
            lost = [row for row in table.to_pylist() if row not in now]
            assert lost == [doubted] * (name == "edges.HAS_SENSE"), name


def test_a_build_outlives_an_addition_to_the_schema(home):
    build = home.current()
    manifest = build.manifest | {"schema": "an earlier one"}
    del manifest["tables"]["edges.DOUBTED_SENSE"], manifest["tables"]["alternations"]
    (build.path / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    sizes = home.current().manifest["sizes"]
    assert (sizes["DOUBTED_SENSE"], sizes["ALTERNATES_WITH"]) == (1, 0)


def test_its_models_are_not_taken_for_ours(home):
    with pytest.raises(treille.TreilleError, match="Run `treille build` first"):
        treille.evaluate("wordnet", home.path)


def test_its_review_goes_on(home):
    desk = Desk(home.path)
    notes = [decision.note for decision in desk.log.read()]
    assert (len(notes), notes[1]) == (10, 'a "trial", with its constructions')
    assert desk.link(link_key("sense", "voiture", "01930874-v")).status == "rejected"
    assert desk.queue("sense", "doubtful").links[0].key.word == "Dracula"
    before = desk.log.read()
    desk.reject("nominalization", "construire", "construction")
    assert home.decisions.read_text(encoding="utf-8").startswith("# treille decisions format 2")
    assert tuple(read_decisions(home.decisions)[:-1]) == before
    with treille.Graph(home.path) as graph:
        assert graph.lookup("construire")
    with treille.open(home.path) as graph:
        assert "construction" not in set(graph.query("nominalizations", verb="construire")["noun"])


def test_it_is_served(explorer, home):
    client = explorer(home.path)
    assert "céder qqch à qqn" in client.get("/api/node", params={"id": "verb:céder"}).text
    assert client.get("/api/decisions").json()["total"] == 10
    asked = client.post("/api/queries/verb_frames", json={"parameters": {"verb": "donner"}})
    assert asked.json()["rows"]


def test_it_annotates_text(home, tmp_path):
    text = tmp_path / "a.conllu"
    words = ["Max Max PROPN 2 nsubj", "mange manger VERB 0 root", "tout tout PRON 2 obj"]
    line = "{}\t{}\t{}\t{}\t_\t_\t{}\t{}\t_\t_\n".format
    text.write_text("".join(line(n, *w.split()) for n, w in enumerate(words, 1)), encoding="utf-8")
    assert "VerbnetClass=eat-39.1" in "".join(treille.annotate(text, home=home.path))


def test_it_is_built_again(home):
    treille.build(home.path, sample=True)
    check_decisions_and_settings(home)
