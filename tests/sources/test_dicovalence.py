import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.frames import arguments_of, pattern_of
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.dicovalence import read_entries
from treille.sources.valency import glosses, pattern

SUBJECT = "subj:pron|n:[hum]"


def record(frame, kind="predicator simple", head="jouer", more=""):
    return (
        f"VAL$\t{head}: P0\nVTYPE$\t{kind}\nVERB$\tJOUER/jouer\nNUM$\t10\nFRAME$\t{frame}\n{more}"
    )


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("dicovalence") / "dicovalence.txt"

    def read(text, tally=None):
        file.write_bytes(text.encode())
        return read_entries(file, tally or Tally())

    return read


@pytest.mark.parametrize(
    ("frame", "kind", "patterns"),
    [
        (
            "subj:pron|n:[hum,nhum,?abs], obj:pron|n:[nhum,?abs], ?objà:pron|n:[hum]",
            "predicator simple",
            ["SUJ:NP,OBJ:NP,AOBJ:PP", "SUJ:NP,OBJ:NP"],
        ),
        (
            f"{SUBJECT}, obj:pron|n|compl|si_compl|de_inf:[abs,mood:subj]",
            "predicator simple",
            ["SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:Ssub", "SUJ:NP,OBJ:VPinf"],
        ),
        (
            f"{SUBJECT}, objp<à,avec>:pron|n:[hum]",
            "predicator simple",
            ["SUJ:NP,AOBJ:PP", "SUJ:NP,POBJ:PP"],
        ),
        (f"{SUBJECT}, loc<à>:pron|n:[]", "predicator simple", ["SUJ:NP,POBJ:PP"]),
        (f"{SUBJECT}, man:pron|n|adv:[]", "predicator simple", ["SUJ:NP"]),
        (f"{SUBJECT}, obj:n:[hum], attr_obj<comme>", "predicator simple", ["SUJ:NP,OBJ:NP,ATB:XP"]),
        (f"pseudo_se, {SUBJECT}, pseudo_en", "pseudo_se", ["SUJ:NP,DUMMY:REFL,DUMMY:EN"]),
        (f"pseudo_se, {SUBJECT}", "pseudo_se_opt", ["SUJ:NP,DUMMY:REFL", "SUJ:NP"]),
        ("pseudo_il", "predicator simple pseudo_il", ["SUJ:IL"]),
        ("", "adjunct_verb:2 adjunct_prep:de", ["SUJ:NP,DEOBJ:VPinf"]),
        ("", "adjunct_verb:1", ["SUJ:NP,POBJ:VPinf"]),
        (SUBJECT, "copula augmenting", ["SUJ:NP,OBJ:NP,ATB:XP"]),
    ],
)
def test_frames(read, frame, kind, patterns):
    (entry,) = read(record(frame, kind))
    assert list(map(pattern, entry.realisations)) == patterns


@pytest.mark.parametrize("kind", ["être_PPE", "auxiliary"])
def test_resultatives_and_auxiliaries_are_entries_with_no_frame(read, kind):
    tally = Tally()
    (entry,) = read(record(SUBJECT, kind, "être joué"), tally)
    assert (entry.verb, entry.realisations) == ("jouer", ())
    assert [(count.set_aside, count.number) for count in tally.counts] == [(True, 1)]


def test_repeated_keys_in_a_file_from_windows(read):
    more = "EG$\til joue\nEG$\telle joue\nTR_EN$\tplay\nTR_EN$\tact\nRP$\tpassif être, ?se passif\n"
    (entry,) = read("\ufeff" + record(SUBJECT, more=more).replace("\n", "\r\n"))
    assert (entry.example, entry.translations) == ("il joue", ("play", "act"))
    assert entry.properties == ("passif être",)


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("run/go down, slope down", ("run down", "go down", "slope down")),
        ("humble o.s. (before)\xa0; smooth out/down", ("humble", "smooth out", "smooth down")),
        ("get lost/end up (in)", ("get lost", "end up")),
        ("to hand over", ("hand over",)),
        ("?", ()),
    ],
)
def test_glosses(text, verbs):
    assert glosses(text) == verbs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a note\n" + record("objet:n:[]"), "line 2: FRAME. has the unknown function 'objet'"),
        (record("obj:nom:[]"), "unknown category 'nom'"),
        (record(SUBJECT) * 2, "line 6: NUM. 10 is used twice"),
        (record("?obj:n|inf|compl:[], " * 30), "more than 8 arguments"),
        ("VAL$\tjouer: P0\n", "needs VERB"),
        ("jouer\tSUJ:NP\n", "no entry starts with VAL"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


PIECES = [
    "subj",
    "obj",
    "loc",
    "?",
    ":n",
    "|inf",
    ":[hum]",
    "<à>",
    "<",
    "[",
    ",",
    "pseudo_se",
    "\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_frame_is_read_or_refused(read, frame):
    try:
        (entry,) = read(record(frame))
    except InputError:
        return
    for found in map(pattern, entry.realisations):
        assert found.startswith("SUJ:")
        assert pattern_of(arguments_of(found)) == found
