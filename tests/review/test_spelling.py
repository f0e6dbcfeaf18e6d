"""A word as people and spreadsheets type it is the known word, never a twin of it."""

import pytest

from support.small_graph import CAR, GIVE, WAKE
from treille.errors import InputError, TreilleError
from treille.pipeline.refresh import refresh
from treille.review import Desk, import_sheet, link_key

HEADER = "decision\ttype\tfrom\tto\tpronominal\n"
TYPED = [
    ("Donner", "verb:donner", False),
    ("verb:DONNER", "verb:donner", False),
    ("preter", "verb:prêter", False),
    ("Oeuvrer", "verb:œuvrer", False),
    ("réveiller se", "verb:réveiller", True),
    ("Reveiller (se)", "verb:réveiller", True),
    ("asseoir s’", "verb:asseoir", True),
    ("Texter", "verb:texter", False),
]


@pytest.fixture
def desk(small_home):
    return Desk(small_home)


@pytest.mark.parametrize("way", ["add", "import", "edit"])
def test_a_typed_word_is_the_known_one(desk, tmp_path, way):
    rows = HEADER + "".join(f"accept\tclass\t{typed}\tgive-13.1\t\n" for typed, *_ in TYPED)
    if way == "add":
        for typed, *_ in TYPED:
            desk.add("class", typed.removeprefix("verb:"), "give-13.1")
    elif way == "import":
        (tmp_path / "sheet.tsv").write_text(rows, encoding="utf-8")
        import_sheet(desk, tmp_path / "sheet.tsv")
    else:
        desk.home.decisions.write_text(rows, encoding="utf-8")
    members = refresh(desk.home).table("edges.MEMBER_OF").to_pylist()
    added = {(row["from_id"], row["pronominal"]) for row in members if row["origin"] == "reviewed"}
    assert added == {(word, pronominal) for _, word, pronominal in TYPED}
    assert desk.undo(link_key("class", "prêter", GIVE))


def test_targets_and_added_words_have_no_twins_either(desk):
    assert desk.add("nominalization", "casser", "Don").to_id == "noun:don"
    assert desk.reject("sense", "Voiture", CAR).from_id == "noun:voiture"
    assert desk.add("sense", "bagnole", CAR) == desk.add("sense", "Bagnole", CAR)


def test_other_accents_get_an_offer_and_an_id_insists(desk, tmp_path):
    with pytest.raises(TreilleError, match="Did you mean prêter"):
        desk.add("class", "préter", GIVE)
    (tmp_path / "sheet.tsv").write_text(f"{HEADER}a\tclass\tpréter\t{GIVE}\t\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"line 2: .*Did you mean prêter"):
        import_sheet(desk, tmp_path / "sheet.tsv")
    desk.add("class", "verb:préter", GIVE)
    desk.add("sense", "noun:Voiture", CAR)
    assert {key.from_id for key in Desk(desk.home).outcome().links} == {
        "verb:préter",
        "noun:Voiture",
    }
    with pytest.raises(TreilleError, match="could be préter or prêter"):
        desk.add("sense", "preter", WAKE)


def test_a_misspelt_row_of_the_log_is_kept_and_reported(desk):
    desk.home.decisions.write_text(f"{HEADER}a\tclass\tpréter\t{GIVE}\t\n", encoding="utf-8")
    build = refresh(desk.home)
    assert "Did you mean prêter" in build.manifest["warnings"][-1]["text"]
    assert build.manifest["sizes"] == desk.build.manifest["sizes"]


def test_a_twin_that_an_earlier_treille_recorded_joins_its_verb(desk):
    row = f"accept\tclass\tverb:Donner\t{GIVE}\tno\t2027-01-02T09:14:03.120Z\n"
    desk.home.decisions.write_text(HEADER.replace("\n", "\ttime\n") + row, encoding="utf-8")
    assert desk.link(link_key("class", "donner", GIVE)).status == "accepted"
