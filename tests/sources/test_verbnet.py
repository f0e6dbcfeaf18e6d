"""The readers of VerbNet and Verbenet."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.pipeline.cache import write_tables
from treille.pipeline.inputs import SAMPLE
from treille.sources import verbenet, verbnet
from treille.sources.verbnet_xml import frame_table, read_classes, top_classes

LEND = """<VNCLASS ID="lend-1">
<MEMBERS><MEMBER name="?lend" wn="?lend%2:40:00 lend%2:99:99 lnd%2:40:00"/></MEMBERS>
<THEMROLES><THEMROLE type="Agent"><SELRESTR Value="+" type="animate"/></THEMROLE></THEMROLES>
<FRAMES><FRAME><SYNTAX><NP value="Agent"/><VERB/></SYNTAX></FRAME></FRAMES>
<SUBCLASSES><VNSUBCLASS ID="lend-1-1">
  <MEMBERS><MEMBER name="hand_over" wn=""/></MEMBERS>
  <THEMROLES><THEMROLE type="Beneficiary[+human]"/></THEMROLES>
  <FRAMES><FRAME><EXAMPLES><EXAMPLE> Go
    on. </EXAMPLE></EXAMPLES><SYNTAX>
    <NP value="Agent"/><VERB/><PREP value="to | out_of"/><NP value="?Beneficiary"/>
  </SYNTAX></FRAME></FRAMES>
</VNSUBCLASS></SUBCLASSES></VNCLASS>"""


def saved(folder, text, name="class.xml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder


def read_both(folder, senses_from, english, french=None):
    tally = Tally()
    sources = {"verbnet": english} | ({"verbenet": french} if french else {})
    tables = dict(senses_from.tables)
    for reader in (verbnet, verbenet):
        written = write_tables(reader.read(Inputs(tables, sources), tally), folder)
        tables |= {name: folder / f"{name}.parquet" for name in written}
    return Inputs(tables), {(count.subject, count.what): count.number for count in tally.counts}


def test_a_doubtful_member_is_kept_and_dead_keys_are_counted(tmp_path, sample_tables):
    tables, counts = read_both(tmp_path, sample_tables, saved(tmp_path / "en", LEND))
    members = tables["verbnet_members"]
    assert members["english"].tolist() == ["lend", "hand over"]
    assert members["sense_keys"].map(list).tolist() == [["lend%2:40:00::"], []]
    assert counts["verbnet", "sense keys that WordNet lacks"] == 2


def test_a_subclass_inherits_roles_and_frames(tmp_path):
    classes = read_classes("verbnet", saved(tmp_path, LEND), Tally())
    assert top_classes(classes)["lend-1"]["roles"] == ["Agent", "Beneficiary"]
    inherited, own = frame_table(classes).query("subclass == 'lend-1-1'").to_dict("records")
    assert inherited["declared_in"] == "lend-1"
    assert own["roles"] == ["Agent", "", "Beneficiary"]
    assert own["prepositions"] == ["", "", "to|out of"]
    assert own["selections"] == ["+animate", "", "+human"]
    assert own["example"] == "Go on."


@pytest.mark.parametrize(
    ("name", "verbs"),
    [
        ("enfuir s'", [("enfuir", True)]),
        ("s’enfuir", [("enfuir", True)]),
        ("se démerder", [("démerder", True)]),
        ("fêter fustiger", [("fêter", False), ("fustiger", False)]),
        ("laver se rincer", [("laver", True), ("rincer", False)]),
        ("petit-déjeuner", [("petit-déjeuner", False)]),
        ("mettre à jour", [("mettre à jour", False)]),
        (" ", []),
    ],
)
def test_verbenet_members_are_read_as_meant(name, verbs):
    assert verbenet.member_verbs(name) == verbs


def test_verbenet_class_without_roles_or_with_an_empty_member(tmp_path, sample_tables):
    xml = '<VNCLASS ID="bruiner-1" ladl="31I"><MEMBERS><MEMBER name=""/><MEMBER name="bruiner"/>'
    french = saved(tmp_path / "fr", xml + "</MEMBERS><THEMROLES/></VNCLASS>")
    tables, counts = read_both(tmp_path, sample_tables, SAMPLE / "verbnet", french)
    assert tables["verbenet_members"].to_numpy().tolist() == [
        ["bruiner-1", "bruiner-1", "bruiner", False]
    ]
    assert list(tables["verbnet_classes"].set_index("name").loc["bruiner-1", "roles"]) == []
    assert counts["verbenet", "empty members"] == 1


def test_verbenet_s_own_split_is_a_subclass_and_its_slips_are_mended(tmp_path, sample_tables):
    part = '<VNCLASS ID="lend-1.1"><MEMBERS><MEMBER name="acceuillir"/></MEMBERS></VNCLASS>'
    folders = saved(tmp_path / "en", LEND), saved(tmp_path / "fr", part)
    tables, _ = read_both(tmp_path, sample_tables, *folders)
    assert list(tables["verbnet_classes"]["name"]) == ["lend-1"]
    members = tables["verbenet_members"].to_numpy().tolist()
    assert members == [["lend-1", "lend-1.1", "accueillir", False]]


def test_without_verbenet_the_classes_are_verbnet_s(tmp_path, sample_tables):
    tables, _ = read_both(tmp_path, sample_tables, SAMPLE / "verbnet")
    assert tables["verbnet_classes"].equals(tables["english_classes"])
    assert tables["verbenet_members"].empty
    assert "prepositions" in tables["verbenet_frames"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [("<VNCLASS>\n", "bad XML"), ("<VNCLASS/>", "no ID"), ("<html/>", "no VNCLASS")],
)
def test_a_faulty_file_is_named(tmp_path, text, problem):
    with pytest.raises(InputError, match=problem):
        read_classes("verbnet", saved(tmp_path, text), Tally())


def test_a_class_defined_twice_is_refused(tmp_path):
    with pytest.raises(InputError, match="already defines lend-1"):
        read_classes("verbnet", saved(saved(tmp_path, LEND), LEND, "copy.xml"), Tally())


@given(st.integers(0, len(LEND)), st.integers(0, 12), st.text("\"'<>{}|;+ é?", max_size=3))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, start, length, text):
    folder = saved(tmp_path_factory.mktemp("fuzz"), LEND[:start] + text + LEND[start + length :])
    with contextlib.suppress(InputError):
        for frame in frame_table(read_classes("verbnet", folder, Tally())).itertuples():
            assert len(frame.categories) == len(frame.roles) == len(frame.prepositions)


def test_real_counts(real_tables):
    assert len(real_tables["english_classes"]) == 272
    assert len(real_tables["verbnet_members"]) == 6338
    members = real_tables["verbenet_members"]
    assert (len(members), members["vn_class"].nunique()) == (4173, 228)


def test_verbenet_follows_the_names_of_verbnet_3_4(tmp_path, shared, real_tables):
    data = shared / "data"
    tables, counts = read_both(tmp_path, real_tables, data / "verbnet-3.4", data / "verbenet")
    assert len(tables["english_classes"]) == 329
    assert counts["verbenet", "classes that VerbNet lacks"] == 3
    aider = tables["verbenet_members"].query("verb == 'aider'")
    assert "help-72.1" in set(aider["vn_class"])
