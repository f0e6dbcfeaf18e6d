"""A home remembers its corpus and sources."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import treille
from support.corpus import tree
from treille.cli import application
from treille.errors import InputError, TreilleError
from treille.home import Home
from treille.pipeline.choice import Choice
from treille.pipeline.remember import choose_inputs, remembering
from treille.pipeline.settings import read_choice


@pytest.fixture
def home(sample_home, tmp_path, monkeypatch):
    """A built home, in a current folder that holds a corpus and a lexicon."""
    monkeypatch.chdir(tmp_path)
    Path("a.conllu").write_bytes(tree("vider/VERB/0/root seau/NOUN/1/obj").encode())
    Path("mine.tsv").write_bytes(b"verb\tframe\ntexter\tSUJ\nreveiller se\tSUJ\n")
    return Home(shutil.copytree(sample_home, tmp_path / "home"))


def chosen(home, corpus=(), sources=None, without=(), with_=(), reset=False):
    """What a build would use and remember, without its stages."""
    remembered = read_choice(home)
    options = Choice.from_options(corpus, sources or {}, without, with_)
    choice = choose_inputs(home, remembered, options, reset)
    with remembering(home, remembered, choice):
        return [option.replace(f"{Path.cwd()}/", "") for option in choice.as_options()]


def test_a_bare_build_keeps_what_the_last_was_given_and_says_so(home, monkeypatch):
    first = treille.build(home, sample=True, corpus=["a.conllu"], sources={"lexicon": "mine.tsv"})
    entries = first.table("entries").to_pandas().query("source == 'lexicon'")
    assert entries["verb"].tolist() == ["texter", "réveiller"]
    monkeypatch.chdir(home.path)
    done = CliRunner().invoke(application(), ["build", "--sample", "--home", "."])
    assert home.current().id == first.id
    assert f"--corpus {home.path.parent / 'a.conllu'}" in done.stdout and "--reset" in done.stdout
    assert "sample" not in home.settings.read_text(encoding="utf-8")
    sources = treille.build(home, sample=True, reset=True).manifest["sources"]
    assert not {"corpus", "lexicon"} & {source["name"] for source in sources}


def test_an_option_changes_only_the_source_that_it_names(home):
    chosen(home, ["a.conllu"], {"lexicon": "mine.tsv"}, ["ladl"], ["freedict"])
    kept = ["--source lexicon=mine.tsv", "--without ladl", "--with freedict"]
    assert chosen(home) == ["--corpus a.conllu", *kept]
    assert chosen(home, without=["corpus"]) == kept
    assert chosen(home, without=["freedict"], with_=["ladl"]) == kept[:1]
    assert chosen(home, reset=True) == chosen(home) == []


@pytest.mark.parametrize(
    "text",
    [
        "# mes réglages\nformat = 1\n\n[verbs]\nthreshold = 0.6  # plus sûr",
        "\ufeff[Build] # à moi\r\nWithout = ['ladl'] # trop gros\r\n\r\n[verbs]\r\n",
        "verbs.threshold = 0.6 # plus sûr\nbuild.without = 'ladl'\n",
    ],
)
def test_the_users_lines_are_kept(home, text):
    home.settings.write_bytes(text.encode())
    before = chosen(home)
    assert home.settings.read_bytes() == text.encode()
    chosen(home, ["a.conllu"], {"lexicon": "mine.tsv"})
    assert chosen(home) == ["--corpus a.conllu", "--source lexicon=mine.tsv", *before]
    after = home.settings.read_bytes().decode()
    assert all(line in after for line in text.splitlines(keepends=True))


def test_typed_paths_start_from_the_home_and_a_lost_one_is_an_error(home):
    home.settings.write_bytes(b'[build]\ncorpus = "../a.conllu"\n')
    assert chosen(home) == ["--corpus a.conllu"]
    Path("a.conllu").unlink()
    with pytest.raises(InputError, match=r"remembers .*a\.conllu.*--without corpus"):
        chosen(home)
    assert chosen(home, without=["corpus"]) == []


def test_a_failed_build_is_not_remembered(home):
    Path("mine.tsv").write_bytes(b"no table")
    with pytest.raises(InputError, match="no header"):
        treille.build(home, sample=True, sources={"lexicon": "mine.tsv"})
    assert not home.settings.exists()


def test_a_build_of_the_first_release_never_loses_its_inputs_quietly(home):
    """Its manifest names the sources used, and no path."""
    file = home.current().path / "manifest.json"
    manifest = json.loads(file.read_bytes())
    del manifest["choice"]
    manifest["sources"] = [source for source in manifest["sources"] if source["name"] != "ladl"]
    manifest["sources"] += [{"name": name, "version": "own copy"} for name in ("corpus", "lexicon")]
    file.write_text(json.dumps(manifest), encoding="utf-8")
    with pytest.raises(TreilleError, match="made with --corpus PATH and --source lexicon=PATH"):
        treille.build(home, sample=True)
    assert chosen(home, ["a.conllu"], without=["lexicon"]) == [
        "--corpus a.conllu",
        "--without ladl",
    ]
