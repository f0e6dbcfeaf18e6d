import shutil
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError, TreilleError
from treille.pipeline.inputs import SAMPLE
from treille.sources import khodak, wordnet

DICT = SAMPLE / "wordnet" / "dict"


def read(source, tally=None, **others):
    return wordnet.read(Inputs({}, {"wordnet": source, **others}), tally or Tally())


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(DICT, tmp_path / "dict")


def append(path, line):
    path.write_text(path.read_text(encoding="utf-8") + line + "\n", encoding="utf-8")


def test_a_synset_has_its_words_gloss_and_ili(sample_tables):
    car = sample_tables["synsets"].set_index("id").loc["02958343-n"]
    assert list(car["english"]) == ["car", "auto", "automobile", "machine", "motorcar"]
    assert (car["pos"], car["lexname"], car["ili"]) == ("n", "noun.artifact", "i51496")


def test_the_archive_gives_what_its_folder_gives(tmp_path):
    with tarfile.open(tmp_path / "WNdb-3.0.tar.gz", "w:gz") as archive:
        archive.add(DICT, "dict")
    packed, unpacked = read(tmp_path), read(DICT)
    assert all(packed[name].equals(table) for name, table in unpacked.items())
    assert set(packed["synsets"]["ili"]) == {""}
    assert packed["morphosemantic"].empty


def test_a_cut_archive_is_refused(tmp_path):
    path = tmp_path / "WNdb-3.0.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        archive.add(DICT, "dict")
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="not a whole archive"):
        read(path)


def test_a_satellite_is_an_adjective_and_a_dangling_pointer_is_counted(copy):
    pointers = "002 & 00976508 a 0000 ! 99999999 a 0101"
    append(copy / "data.adj", f'00000007 00 s 01 well_off(p) 0 {pointers} | rich; "a tycoon"')
    tables = read(copy, tally := Tally())
    added = tables["synsets"].set_index("id").loc["00000007-a"]
    assert (added["english"], added["definition"]) == (["well off"], "rich")
    links = tables["synset_relations"].query("'00000007-a' in from_id or '00000007-a' in to_id")
    assert links["type"].tolist() == ["SIMILAR_TO", "SIMILAR_TO"]
    assert [count.examples for count in tally.counts if count.set_aside] == [["99999999-a"]]


def test_derivations_join_the_two_words_named(sample_tables):
    links = sample_tables["english_derivations"].query("synset == '01654628-v'")
    pairs = set(zip(links["english"], links["related_english"], strict=True))
    assert {("construct", "construction"), ("build", "building")} <= pairs
    assert ("build", "construction") not in pairs
    roles = sample_tables["morphosemantic"].query("verb == 'sell'").set_index("noun")["relation"]
    assert roles["seller"] == "agent"


def test_a_bad_line_is_named(copy):
    append(copy / "data.adv", "00000007 02 r 05 soon 0 | cut short")
    with pytest.raises(InputError, match=r"data\.adv, line 5"):
        read(copy)


def judge(path, text, tables, tally=None):
    path.write_bytes(text.encode())
    return khodak.read_judgements(path, tables["english_senses"], tally or Tally())


def test_judgements_number_heads_and_satellites_together(tmp_path, sample_tables):
    text = "\ufeff#\ta\r\n1:\trapide\r\n1\tfast.a.01\tx\r\n0\tfast.s.06\tx\r\n0\tfast.s.99\tx\r\n"
    judged = judge(tmp_path / "j.txt", text, sample_tables, tally := Tally())
    assert judged[["synset", "right"]].values.tolist() == [
        ["00976508-a", True],
        ["01549568-a", False],
    ]
    assert [count.examples for count in tally.counts if count.set_aside] == [["fast.s.99"]]


@given(st.lists(st.sampled_from(["1:\tlent", "1\tslow.a.01", "0 x.y.1", "#", "", "2:", "\t", "é"])))
def test_any_judgements_are_read_or_refused(tmp_path_factory, sample_tables, lines):
    try:
        judged = judge(tmp_path_factory.getbasetemp() / "fuzz.txt", "\n".join(lines), sample_tables)
    except TreilleError as error:
        assert "line" in str(error)
    else:
        assert judged["synset"].tolist() == ["00980527-a"] * ("1\tslow.a.01" in lines)


def test_the_real_counts(real_tables):
    synsets = real_tables["synsets"]
    assert synsets["pos"].value_counts().to_dict() == {
        "n": 82115,
        "a": 18156,
        "v": 13767,
        "r": 3621,
    }
    assert synsets["ili"].nunique() == 117659
    assert len(real_tables["english_senses"]) == 206941
    assert len(real_tables["morphosemantic"]) == 17739
    judged = real_tables["khodak"]
    assert len(judged) == 12403
    first = synsets.set_index("id").loc[judged["synset"][0]]
    assert first["definition"].startswith("marked by sudden changes")  # abrupt.s.01
