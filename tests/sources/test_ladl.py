import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources.ladl import read_entries
from treille.sources.ladl_frames import PROPERTIES, TABLES
from treille.sources.valency import pattern


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ladl")

    def read(table, columns, *rows, end=""):
        lines = [f"<ID>;<ENT>Ppv;<ENT>V;{columns}", *rows]
        file = folder / f"V_{table}.lgt.csv"
        file.write_bytes(("\n".join(lines) + "\n" + end).encode())
        return read_entries(file, Tally())

    return read


def patterns(entry):
    return sorted(set(map(pattern, entry.realisations)))


@pytest.mark.parametrize(
    ("table", "columns", "cells", "expected"),
    [
        ("31H", "N0 V vers N", "-", ["SUJ:NP"]),
        ("32C", "N1 V;N1 se V (neutre)", "+;+", ["SUJ:NP", "SUJ:NP,DUMMY:REFL", "SUJ:NP,OBJ:NP"]),
        ("36DT", "Prép2 =: à", "+", ["SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:NP,AOBJ:PP"]),
        (
            "36DT",
            "Prép2 =: à;N0 V N1 de N2 source",
            "-;+",
            ["SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:NP,DEOBJ:PP"],
        ),
        ("35R", "Prép1;N0 V", "de+sur;-", ["SUJ:NP,DEOBJ:PP", "SUJ:NP,POBJ:PP"]),
        ("1", "Prép1", "<E>", ["SUJ:NP,OBJ:VPinf"]),
        ("39", "N0 V N1", "-", ["SUJ:NP,OBJ:NP,ATB:XP"]),
        ("38LS", "N1 V", "~", ["SUJ:NP,OBJ:NP,DEOBJ:PP"]),
    ],
)
def test_frames_come_from_the_base_and_the_columns(read, table, columns, cells, expected):
    (entry,) = read(table, columns, f"1;<E>;jouer;{cells}")
    assert patterns(entry) == expected


def test_not_coded_is_neither_minus_nor_plus(read):
    refused, uncoded = read("6", "N1 =: Nhum;N0 V", "1;<E>;croire;-;-", "2;<E>;penser;~;~")
    assert patterns(refused) == ["SUJ:NP,OBJ:Ssub"]
    assert patterns(uncoded) == ["SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:Ssub"]
    assert "N0 V" not in uncoded.properties


def test_a_participant_keeps_its_name_when_it_changes_function(read):
    (entry,) = read("38LD", "N0 V N2 (E+de N1);Loc N2 =: sur N2 destination", "1;<E>;charger;+;+")
    found = [
        [(s.function, s.participant, s.prepositions) for s in r[1:]] for r in entry.realisations
    ]
    assert [("OBJ", "N1", ()), ("POBJ", "N2", ("sur",))] in found
    assert [("OBJ", "N2", ()), ("DEOBJ", "N1", ("de",))] in found


def test_form_feed_repeated_column_and_repeated_number(read):
    entries = read("36SL", "N0 V N1;N0 V N1", "1;<E>;coller;+;-", "1;<E>;lier;-;+", end="\f\n")
    assert [entry.key for entry in entries] == ["36SL:1", "36SL:1-2"]
    assert [entry.properties.count("N0 V N1") for entry in entries] == [1, 1]


def test_examples_are_written_out(read):
    (entry,) = read("31H", "<OPT>", "1;s';agiter;(Max+Luc)s' agite(E+sur place+ici)")
    assert entry.example == "Max s'agite sur place"


def test_the_verb_is_told_from_what_goes_with_it(read):
    rows = ["1;<E>;parler Advm;a", "2;s'en;aller;b", "3;<E>;devenir Adj;c", "4;<E>;être sorti;d"]
    assert [(e.verb, e.pronominal, patterns(e)) for e in read("31H", "<OPT>", *rows)] == [
        ("parler", False, ["SUJ:NP"]),
        ("aller", True, ["SUJ:NP,DUMMY:REFL,DUMMY:EN"]),
        ("devenir", False, ["SUJ:NP,ATB:XP"]),
        ("être", False, []),
    ]


@pytest.mark.parametrize(
    ("table", "row", "message"),
    [
        ("99", "1;<E>;jouer;+", "'99' is not a verb table"),
        ("4", "1;<E>;jouer", "line 2: this row has 3 cells for 4 columns"),
        ("4", "1;<E>;;+", "line 2: this row has no verb"),
        ("4", '1;<E>;"jouer;+', "Mend the table"),
    ],
)
def test_faults_are_named(read, table, row, message):
    with pytest.raises(InputError, match=message):
        read(table, "N0 V", row)


@given(
    st.sampled_from(sorted(TABLES)),
    st.dictionaries(
        st.sampled_from(sorted(PROPERTIES["constructions"])), st.sampled_from("+-~"), min_size=1
    ),
)
def test_any_coding_gives_frames_with_one_subject_and_distinct_participants(read, table, cells):
    (entry,) = read(table, ";".join(cells), "1;se;jouer;" + ";".join(cells.values()))
    for frame in entry.realisations:
        assert [slot.function for slot in frame].count("SUJ") == 1
        assert [slot.category for slot in frame].count("REFL") == 1
        participants = [slot.participant for slot in frame if slot.participant]
        assert len(set(participants)) == len(participants)


def test_real_prepositions_are_prepositions(real_tables):
    found = set(real_tables["entry_frames"]["prepositions"].explode())
    assert "aux dépens de" in found and not found & {"de sa", "sur ses", "et", "au dépens de"}
