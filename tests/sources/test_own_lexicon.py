import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.own_lexicon import read_entries
from treille.sources.valency import pattern


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("own") / "verbs.tsv"

    def read(text):
        file.write_bytes(text.encode())
        return read_entries(file, Tally())

    return read


@pytest.mark.parametrize(
    "frame",
    [
        "SUJ:NP,OBJ:NP,AOBJ:PP",
        "a-obj : pp; suj:np; obj:np",
        "SUJ OBJ ÀOBJ",
        "SUBJ:NP, OBJ:NP, AOBB:PP",
    ],
)
def test_frames_are_read_in_any_spelling(read, frame):
    (entry,) = read(f"verb\tframe\nTexter\t{frame}\n")
    assert (entry.verb, list(map(pattern, entry.realisations))) == (
        "texter",
        ["SUJ:NP,OBJ:NP,AOBJ:PP"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "# my verbs\r\n\r\nLemma;Pattern\r\ntexter;SUJ:NP,OBJ:NP\r\n",
        '\ufeffMes verbes\nCadre,Verbe\n"SUJ:NP,OBJ:NP",texter\n,\n',
    ],
)
def test_tables_as_people_save_them(read, text):
    (entry,) = read(text)
    assert (entry.verb, list(map(pattern, entry.realisations))) == ("texter", ["SUJ:NP,OBJ:NP"])


def test_senses_pronominal_uses_and_prepositions(read):
    entries = read(
        "verb\tframe\tsense\texample\tenglish\n"
        "compter\tSUJ,POBJ[sur]\trely\tje compte sur toi\tto rely\n"
        "compter\tSUJ,POBJ[avec]\treckon\n"
        "s’enjailler\tSUJ:NP\n"
    )
    assert [entry.key for entry in entries] == ["compter:rely", "compter:reckon", "se enjailler"]
    assert [entry.realisations[0][1].prepositions for entry in entries[:2]] == [("sur",), ("avec",)]
    assert (entries[0].example, entries[0].translations) == ("je compte sur toi", ("rely",))
    assert pattern(entries[2].realisations[0]) == "SUJ:NP,DUMMY:REFL"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("texter\tSUJ:NP,COD:NP", "line 2: 'COD' is not a function. Use one of SUJ"),
        ("texter\tSUJ:NP,OBJ:PP", "line 2: OBJ cannot be 'PP'"),
        ("texter\tOBJ:NP", "line 2: .* needs one subject"),
        ("texter\t", "needs one subject"),
        ("texter\tSUJ:NP,???", "cannot read the frame"),
        ("<b>\tSUJ:NP", "is not a verb"),
        ("", "has no rows"),
    ],
)
def test_faults_are_named(read, row, message):
    with pytest.raises(InputError, match=message):
        read(f"verb\tframe\n{row}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("texter\tSUJ:NP\n", "line 1: no header names the columns verb, frame. Add one"),
        ("verb,frame,example\ntexter,SUJ:NP,OBJ:NP\n", "line 2: .*Quote the frame"),
    ],
)
def test_ambiguous_tables_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(
    st.lists(st.sampled_from(["SUJ", "obj", ":", "NP", "il", ",", " ", "[", "]", '"', "\t", "é"]))
)
def test_any_frame_is_read_or_refused(read, pieces):
    try:
        (entry,) = read("verb\tframe\ntexter\t" + "".join(pieces))
    except InputError:
        return
    assert pattern(entry.realisations[0]).startswith("SUJ:")


KNOWN = ["arroser", "céder", "réveiller", "pêcher", "pécher", "tacher", "tâcher"]


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *[("Arroser", "arroser"), ("ceder", "céder"), ("CEDER", "céder"), ("tacher", "tacher")],
        *[("réveiller se", "se réveiller"), ("Reveiller (se)", "se réveiller")],
        *[("enfuir s’", "se enfuir"), ("mettre en cause", "mettre en cause")],
    ],
)
def test_a_known_verb_never_gets_a_twin(tmp_path, typed, key):
    (tmp_path / "a.tsv").write_bytes(f"verb\tframe\n{typed}\tSUJ\n".encode())
    assert [entry.key for entry in read_entries(tmp_path, Tally(), KNOWN)] == [key]


@pytest.mark.parametrize(("typed", "offer"), [("pecher", "pécher or pêcher"), ("cèder", "céder")])
def test_a_doubtful_spelling_is_offered_the_known_verbs(tmp_path, typed, offer):
    (tmp_path / "a.tsv").write_bytes(f"verb\tframe\n{typed}\tSUJ\n".encode())
    with pytest.raises(InputError, match=f"line 2: .*Write {offer}"):
        read_entries(tmp_path, Tally(), KNOWN)


@pytest.mark.parametrize("header", ["verb,frame,notes", "verb,frame,"])
@pytest.mark.parametrize("rest", ["OBJ:NP", " p-obj[sur]"])
def test_an_unquoted_frame_never_loses_its_end(read, header, rest):
    with pytest.raises(InputError, match=r"line 2: .*it holds commas"):
        read(f"{header}\ntexter,SUJ:NP,{rest}\n")


def test_what_is_not_read_is_named(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"verb,frame,notes\n#rire,SUJ\ntexter,SUJ,familier\n")
    (entry,) = read_entries(tmp_path, tally := Tally())
    assert entry.key == "texter"
    assert "line 2: rows that a # turns off: 1" in tally.warnings[0]
    assert "column 3 ('notes')" in tally.warnings[1]
