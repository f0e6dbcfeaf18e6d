from pathlib import Path

import pytest

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.lexicon.core import read
from treille.sources import core

HEADER = "verb\tlabel\tclass\tsynsets\tnouns\tentries\tframes\texample\n"


@pytest.fixture
def inputs(sample_tables, tmp_path):
    def write(text, name="verbs.tsv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return Inputs(sample_tables.tables, {"core": tmp_path}).unrevised()

    return write


def test_a_row_as_a_spreadsheet_saves_it(inputs):
    text = (
        "\ufeffMy verbs\r\nLabel;Verbe;Class;Synsets;Nouns;Entries;Frames\r\n"
        'break;Casser (se);Break-45.1;00334186-V;"cassure; mise en pièces";Dicovalence:70;'
        '"suj:np; SUJ:NP,POBJ:PP[en]"\r\n'
    )
    tables = read(inputs(text, "Mine.CSV"), Tally())
    (sense,) = tables["core_senses"].to_dict("records")
    assert (sense["lemma"], sense["pronominal"], sense["vn_class"]) == (
        "casser",
        True,
        "break-45.1",
    )
    assert [*sense["synsets"], *sense["nouns"]] == ["00334186-v", "cassure", "mise en pièces"]
    assert [*sense["entries"]] == ["entry:dicovalence:70", "entry:core:se casser:break"]
    assert tables["entry_frames"].query("source == 'core'")["pattern"].tolist() == [
        "SUJ:NP,DUMMY:REFL",
        "SUJ:NP,DUMMY:REFL,POBJ:PP",
    ]
    pairs = tables["verb_frames"].query("verb == 'casser'").set_index("pattern")
    assert {"core", "dicovalence"} <= {*pairs["sources"]["SUJ:NP,DUMMY:REFL"]}


def test_unknown_names_are_counted_with_their_line(inputs):
    row = "casser\tbreak\tbrake-1\t99999999-v 00334186-v\t\tdicovalence:60 dicovalence:70 ladl:0:0"
    tally = Tally()
    (sense,) = read(inputs(HEADER + row), tally)["core_senses"].to_dict("records")
    assert [sense["vn_class"], *sense["synsets"], *sense["entries"]] == [
        "",
        "00334186-v",
        "entry:dicovalence:60",
    ]
    assert [example for count in tally.counts for example in count.examples] == [
        f"{name} (verbs.tsv, line 2)"
        for name in ("brake-1", "99999999-v", "dicovalence:70", "ladl:0:0")
    ]
    assert "brake-1" in tally.warnings[0]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("casser\t", "line 2.*no label"),
        ("\tbreak", "line 2.*not a verb"),
        ("casser\tbreak\tbreak-45.1 fill-9.8", "line 2.*not one class"),
        ("casser\tbreak\t\t334186", "line 2.*no synset"),
        ("casser\tbreak\t\t\t\t\tOBJ:NP", "line 2.*needs one subject"),
        ("casser\tbreak\ncasser\tBreak", "line 3.*also on line 2"),
        ("casser\ta\t\t\t\tladl:4:1\ncasser\tb\t\t\t\tLADL:4:1", "line 3.*'ladl:4:1' is also"),
    ],
)
def test_a_slip_names_its_line(inputs, rows, problem):
    with pytest.raises(InputError, match=problem):
        read(inputs(HEADER + rows), Tally())


def test_a_table_of_glosses_gives_no_links_and_says_so(inputs):
    tally = Tally()
    text = "Verbe;Gloss;Entries;Class\r\nse casser;break, snap;dicovalence:70;break-45.1\r\n"
    tables = read(inputs(text, "mine.csv"), tally)
    (sense,) = tables["core_glosses"].to_dict("records")
    assert (sense["key"], sense["vn_class"]) == ("se casser:break, snap", "")
    assert tables["core_senses"].empty and "nothing is read from column 4" in tally.warnings[0]


def test_a_verb_is_linked_or_glossed_but_not_both(inputs):
    inputs(HEADER + "casser\tbreak")
    with pytest.raises(InputError, match=r"more.tsv, line 2.*links on line 2 of verbs.tsv"):
        read(inputs("verb\tgloss\nse casser\tsnap", "more.tsv"), Tally())


def test_a_folder_may_hold_one_kind_of_table(inputs):
    words = inputs("word\tsynsets\navocat\t10249950-n\n", "nouns.tsv")
    assert read(words, Tally())["core_senses"].empty
    both = inputs(HEADER + "casser\tbreak\t\t00334186-v")
    assert len(read(both, Tally())["core_senses"]) == len(core.read(both, Tally())["core_synsets"])


def test_a_table_of_no_known_kind_is_refused(inputs):
    with pytest.raises(InputError, match="verb and label, verb and gloss, or word and synsets"):
        read(inputs("verb\tclass\ncasser\tbreak-45.1\n"), Tally())


def test_the_packaged_tables_name_nothing_unknown(real_tables):
    tally, packaged = Tally(), Path(core.__file__).parent / "packaged" / "core"
    read(Inputs(real_tables.tables, {"core": packaged}).unrevised(), tally)
    assert [count for count in tally.counts if count.set_aside] == []
