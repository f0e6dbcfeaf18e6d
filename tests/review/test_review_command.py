import json

import pytest
from typer.testing import CliRunner

from treille.cli import application
from treille.review import Desk


@pytest.fixture
def review(small_home):
    def run(*arguments, keys=None):
        words = ["review", *map(str, arguments), "--home", str(small_home.path)]
        result = CliRunner().invoke(application(("review",)), words, keys, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def decided(home):
    return [(d.verdict, d.key.word, d.note) for d in Desk(home).log.read()]


def test_listing(review):
    assert ["class", "MEMBER_OF", "3", "1"] in [line.split() for line in review().splitlines()]
    assert "se réveiller HAS_SENSE 00018813-v  0.30, source" in review("list", "--doubtful")
    listed = json.loads(review("list", "class", "--limit", 2, "--format", "json"))
    assert [(row["word"], row["score"]) for row in listed] == [("offrir", 0.4), ("œuvrer", 0.3)]


def test_recording_and_undoing(review, small_home):
    review("accept", "class", "offrir", "give-13.1", "--note", "dative")
    review("reject", "sense", "se réveiller", "00018813-v")
    review("add", "artifact", "cabas", "container")
    review("undo", "sense", "se réveiller", "00018813-v")
    assert decided(small_home) == [("accept", "offrir", "dative"), ("accept", "cabas", "")]
    assert "accept  cabas IN_ARTIFACT_CLASS container" in review("log")


def test_the_desk_from_the_keyboard(review, small_home):
    keys = ["r", "u", "n", "sure", "a", "s", "+", "céder", "give-13.1", "+", "x", "no-1", "r", "q"]
    review("desk", "class", keys="\n".join(keys))
    assert decided(small_home) == [
        *(("accept", "offrir", "sure"), ("accept", "céder", ""), ("reject", "casser", ""))
    ]


def test_the_spreadsheet_round_trip(review, small_home, tmp_path):
    sheet = tmp_path / "sheet.tsv"
    review("export", sheet, "class")
    text = sheet.read_text(encoding="utf-8").replace("\n\t", "\naccept\t", 1)
    sheet.write_text(text, encoding="utf-8")
    assert review("import", sheet) == "1 accepted, 0 rejected, 0 already recorded, 2 left blank\n"
    assert decided(small_home) == [("accept", "offrir", "")]


def test_an_error_has_no_traceback(cli, small_home):
    failed = cli("review", "--home", small_home.path, "accept", "class", "doner", "give-13.1")
    assert failed.returncode == 1
    assert failed.stderr.startswith("Error: There is no link doner MEMBER_OF give-13.1.")


def test_filters_and_their_counts(review):
    lines = [line.split() for line in review("--target", "give-13.1").splitlines()]
    assert ["class", "MEMBER_OF", "2", "1"] in lines and ["sense", "HAS_SENSE", "0", "0"] in lines
    listed = json.loads(review("list", "--target", "break-45.1", "--format", "json"))
    assert [row["word"] for row in listed] == ["œuvrer"]


def test_undo_by_id_then_redo(review, small_home):
    review("reject", "sense", "réveiller", "00018813-v", "--sense", "wake", "--author", "Ada")
    (decision,) = Desk(small_home).log.read()
    assert f"(in sense:réveiller.1) [{decision.id} Ada]" in review("log")
    review("undo", decision.id)
    assert review("log") == "" and "undo" in review("log", "--all")
    review("redo")
    assert Desk(small_home).log.read() == (decision,)
