"""Builds of the sample: what is redone, and what survives a fault."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import treille
from treille.core.progress import Progress
from treille.errors import InputError
from treille.graph.embedded import write_store
from treille.home import Build, Home
from treille.pipeline.inputs import SAMPLE
from treille.pipeline.refresh import refresh
from treille.pipeline.stages import STAGES
from treille.sources.catalogue import CATALOGUE

LEXICON = "verb\tframe\ntwitter\tSUJ:NP\ntwitter\tSUJ:NP,OBJ:NP\n"


class Diary(Progress):
    def __init__(self):
        self.activities = []

    def task(self, activity):
        self.activities.append(activity)
        return super().task(activity)


@pytest.fixture
def home(sample_home, tmp_path):
    return shutil.copytree(sample_home, tmp_path / "home")


@pytest.fixture
def lexicon(tmp_path):
    (tmp_path / "mine.tsv").write_text(LEXICON, encoding="utf-8")
    return tmp_path / "mine.tsv"


def redone(home, **options):
    treille.build(home, sample=True, progress=(diary := Diary()), **options)
    return [stage.name for stage in STAGES if stage.activity in diary.activities]


def frames(home, verb):
    with treille.open(home) as graph:
        return list(
            graph.cypher(f"MATCH (:Verb {{lemma: '{verb}'}})-[:HAS_FRAME]->(f) RETURN f.id").iloc[
                :, 0
            ]
        )


def stored(build):
    """Every node and edge of a build's store."""
    queries = ["MATCH (n) RETURN n", "MATCH (a)-[r]->(b) RETURN a.id, label(r), r, b.id"]
    with treille.Graph(build=build) as graph:
        return sorted(repr(row) for query in queries for row in graph.cypher_rows(query).rows)


def test_the_sample_has_every_kind_of_link_and_no_dangling_edge(sample_home):
    manifest = Home(sample_home).current().manifest
    wanted = ["MEMBER_OF", "LICENSES", "ALTERNATES_WITH", "IMPLIES", "ALIGNED_WITH", "HAS_SENSE"]
    wanted += ["NOMINALIZED_AS", "IN_ARTIFACT_CLASS", "APPROPRIATE_TO", "SUBCONCEPT_OF"]
    assert [name for name in wanted if not manifest["sizes"][name]] == []
    assert [count for count in manifest["report"] if "graph" in count["stage"]] == []
    assert manifest["warnings"] == []


def test_a_rebuild_with_nothing_changed_runs_nothing_and_imports_nothing_heavy(home):
    program = (
        "import sys, treille; print(treille.build(sys.argv[1], sample=True).id, "
        "{'numpy', 'pandas', 'numba', 'sklearn', 'ladybug'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program, home], text=True)
    assert output.split() == [Home(home).current().id, "set()"]


def test_only_what_a_change_reaches_is_redone(home, lexicon, tmp_path):
    stages = redone(home, sources={"lexicon": lexicon})
    assert "entries" in stages
    assert not {"wordnet", "corpus", "verbnet"} & set(stages)
    assert len(frames(home, "twitter")) == 2
    write_store((anew := Build(tmp_path)).store, Home(home).current().table)
    assert stored(Home(home).current()) == stored(anew)
    assert redone(home, reset=True) == []  # the earlier results were kept
    assert frames(home, "twitter") == []


def test_an_edited_source_is_never_stale_and_old_builds_do_not_pile_up(home, lexicon):
    for verb in ("liker", "poker", "biper"):  # the same size each time, within one second
        lexicon.write_text(LEXICON.replace("twitter", verb), encoding="utf-8")
        redone(home, sources={"lexicon": lexicon})
        assert len(frames(home, verb)) == 2
    assert len(list(Home(home).builds.iterdir())) == 2


def test_a_damaged_cache_is_made_again(home):
    build = Home(home).current().id
    next((home / "cache").rglob("synsets.parquet")).write_bytes(b"damaged")
    assert redone(home) == ["wordnet"]
    assert Home(home).current().id == build


def test_the_same_inputs_give_the_same_build(cli, sample_home, tmp_path):
    odd = {"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli("build", "--sample", "--workers", 2, "--home", tmp_path, env=odd)
    assert done.returncode == 0, done.stderr
    assert "set aside" in done.stdout
    ours, theirs = Home(tmp_path).current(), Home(sample_home).current()
    assert ours.manifest["tables"] == theirs.manifest["tables"]
    assert ours.id == theirs.id
    assert stored(ours) == stored(theirs)  # though two workers write it in two parts


def test_a_build_needs_no_optional_source(tmp_path, lexicon):
    optional = [name for name, source in CATALOGUE.items() if source.role == "default"]
    treille.build(tmp_path / "home", sample=True, without=optional, sources={"lexicon": lexicon})
    assert len(frames(tmp_path / "home", "twitter")) == 2


@pytest.mark.parametrize(
    "name", sorted(p.name for p in SAMPLE.iterdir() if CATALOGUE[p.name].role == "default")
)
def test_each_default_source_can_be_left_out(home, name):
    manifest = treille.build(home, sample=True, without=[name]).manifest
    assert name not in [source["name"] for source in manifest["sources"]]
    assert manifest["sizes"]["HAS_FRAME"]
    assert [count for count in manifest["report"] if "graph" in count["stage"]] == []


# Dies as if killed at the nth rename or file copy, which is where a build changes what is on disk.
DYING = """
import itertools, os, sys, treille
steps = itertools.count(1)
def die(event, arguments):
    if event in ("os.rename", "shutil.copyfile") and sys.argv[1] in str(arguments[0]):
        if next(steps) == int(sys.argv[3]):
            os._exit(9)
sys.addaudithook(die)
treille.build(sys.argv[1], sample=True, sources={"lexicon": sys.argv[2]})
"""


def test_a_killed_build_leaves_the_last_one_and_the_next_run_recovers(home, lexicon):
    before = Home(home).current().id
    for step in (2, 3, 30):
        killed = subprocess.run([sys.executable, "-c", DYING, home, lexicon, str(step)])
        assert (killed.returncode, Home(home).current().id) == (9, before)
        assert frames(home, "donner")
    redone(home, sources={"lexicon": lexicon})
    assert frames(home, "twitter")
    assert [path for path in home.rglob(".*") if path.name.endswith((".draft", ".part"))] == []


def test_the_draft_of_a_killed_build_goes_even_if_there_is_nothing_to_do(home):
    (draft := Home(home).builds / ".draft" / "tables").mkdir(parents=True)
    assert redone(home) == []
    assert not draft.parent.exists()


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("room", [2_000, 300_000])  # too little for a table, then for the store
def test_a_full_disk_gives_one_message_and_keeps_the_last_build(cli, home, lexicon, room):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    before = Home(home).current().id
    arguments = ["build", "--sample", "--source", f"lexicon={lexicon}", "--home", home]
    # Under the limit Python would save cut bytecode, and break every later run.
    done = cli(*arguments, preexec_fn=fill_the_disk, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (done.returncode, Home(home).current().id) == (1, before)
    assert "Traceback" not in done.stderr
    assert "room" in done.stderr.splitlines()[-1]
    redone(home, sources={"lexicon": lexicon})
    assert frames(home, "twitter")


def test_two_builds_at_once_take_turns(home, lexicon):
    command = [sys.executable, "-m", "treille", "build", "--sample", "--home", home]
    with contextlib.ExitStack() as running:
        builds = [
            running.enter_context(subprocess.Popen([*command, *more], stdout=subprocess.DEVNULL))
            for more in (["--source", f"lexicon={lexicon}"], ["--without", "morphynet"])
        ]
    assert [build.returncode for build in builds] == [0, 0]
    assert frames(home, "donner")


def test_a_build_of_another_format_is_refused_then_rebuilt(cli, home):
    manifest = Home(home).current().path / "manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b'"format": 2', b'"format": 0'))
    done = cli("show", "donner", "--home", home)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "format 0" in done.stderr
    redone(home)
    assert frames(home, "donner")


def test_diff_shows_what_a_source_changed(cli, sample_home, home, lexicon):
    assert treille.diff(sample_home, home).empty
    redone(home, sources={"lexicon": lexicon})
    changes = treille.diff(sample_home, home, types=["has_frame"])
    assert changes[["change", "from_id"]].to_numpy().tolist() == [["added", "verb:twitter"]] * 2
    done = cli("diff", home, sample_home, "--type", "HAS_FRAME", "--format", "csv")
    assert "HAS_FRAME,removed,verb:twitter,frame:SUJ:NP," in done.stdout
    assert "verb:twitter" in cli("diff", home, sample_home).stdout
    counts = cli("diff", home, sample_home, "--limit", 0)
    assert ("HAS_FRAME" in counts.stdout, counts.stderr) == (True, "")


def test_a_decision_taken_during_a_refresh_then_undone_leaves_no_trace(home):
    desk = treille.Desk(home)
    desk.add("nominalization", "ranger", "tri")

    class Hasty(Diary):
        def task(self, activity):
            if not self.activities:
                desk.add("nominalization", "ranger", "fouillis")
            return super().task(activity)

    refresh(home, Hasty())
    desk.undo()
    nouns = refresh(home).table("edges.NOMINALIZED_AS")["to_id"].to_pylist()
    assert "noun:tri" in nouns
    assert "noun:fouillis" not in nouns


def test_a_faulty_decision_is_reported_in_the_users_file(home):
    Home(home).decisions.write_text("decision,type,from,to,pronominal\nmaybe,,,,\n", "utf-8")
    with pytest.raises(InputError) as raised:
        refresh(home)
    assert (raised.value.path, raised.value.line) == (Home(home).decisions, 2)


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: os.truncate(file, 100)])
def test_a_home_copied_in_part_is_refused_then_rebuilt(sample_home, home, damage):
    table = Home(sample_home).current().tables["edges.HAS_SENSE"]
    damage(home / table.relative_to(sample_home))
    with pytest.raises(InputError, match="Run `treille build` again"):
        treille.Exporter(home)
    assert redone(home) == []
    assert treille.diff(sample_home, home).empty


def test_the_users_own_folder_of_builds_is_left_alone(home, lexicon):
    (home / "builds" / "thesis").mkdir()
    redone(home, sources={"lexicon": lexicon})
    assert (home / "builds" / "thesis").is_dir()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_corpus_file_whose_name_is_not_utf_8_is_reported(home, tmp_path):
    (tmp_path / "texts").mkdir()
    for name in (b"caf\xe9.conllu", b"th\xe9.pdf"):
        (tmp_path / "texts" / os.fsdecode(name)).touch()
    manifest = treille.build(home, sample=True, corpus=[tmp_path / "texts"]).manifest
    assert "caf" in manifest["warnings"][0]["text"]
    assert manifest["report"][0]["examples"] == ["th\\udce9.pdf"]


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ({"wolf": ""}, "has no path"),
        ({"ud-*": "empty"}, "replaces one source"),
        ({"wolf": "."}, "both a.tab and b.tab"),
        ({"cili": "empty"}, "the file is empty"),
        ({"khodak": "empty"}, "holds a judgement"),
    ],
)
def test_a_source_that_would_be_misread_is_refused(home, tmp_path, monkeypatch, sources, message):
    (tmp_path / "mine").mkdir()
    monkeypatch.chdir(tmp_path / "mine")
    for name in ("empty", "a.tab", "b.tab"):
        Path(name).touch()
    with pytest.raises(treille.TreilleError, match=message):
        redone(home, sources=sources)


def test_a_home_that_is_a_file_is_refused(lexicon):
    with pytest.raises(InputError, match="a home is a folder"):
        redone(lexicon)
