"""Lefff, MorphyNet and VerbAction."""

import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources import lefff, morphynet
from treille.sources.verbaction import read_verbaction

FORMS = (
    "vendeur\tnc\tvendeur\tms\nvendeuse\tnc\tvendeur\tfs\ntour\tnc\ttour\ts\n"
    "oeuvres\tnc\toeuvre\tfp\nassis\tadj\tasseoir\tKms\nassise\tadj\tasseoir\tKfs\n"
    'nan\tadv\tnan\t\n"\tponctw\t"\t\n_NUMBER\tnc\t_NUMBER\t\n'
)
COUPLE = "<couple><verb><lemma>{}</lemma></verb><noun><lemma>{}</lemma></noun></couple>"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("lexicon") / "lexicon.txt"

    def read(reader, text, tally=None):
        file.write_bytes(text.encode())
        return reader.read(Inputs({}, {reader.SOURCE: file}), tally or Tally())

    return read


@pytest.mark.parametrize("text", [FORMS, "\ufeff" + FORMS.replace("\n", "\r\n\t\t\t\r\n")])
def test_lefff_gives_lemmas_and_genders(read, text):
    tables = read(lefff, text)
    assert len(tables["lefff"]) == 8
    assert dict(tables["lemmas"].to_numpy()) == {
        "assis": "a", "nan": "r", "tour": "n", "vendeur": "n", "œuvre": "n",
    }  # fmt: skip
    genders = dict(tables["genders"].to_numpy())
    assert genders == {"tour": ["m", "f"], "vendeur": ["m"], "œuvre": ["f"]}


def test_a_malformed_line_is_counted_with_its_place(read):
    tally = Tally()
    text = "laver\tlavage\tV\tN\tage\tsuffix\nlaver\nvite\tvitesse\tR\tN\tesse\tsuffix\n"
    assert read(morphynet, text, tally)["morphynet"]["base_pos"].tolist() == ["v", "r"]
    assert tally.counts[0].examples == ["lexicon.txt, line 2"]


def test_morphynet_with_its_columns_in_another_order_is_refused(read):
    with pytest.raises(InputError, match="no line is a derivation"):
        read(morphynet, "suffix\tage\tN\tV\tlavage\tlaver\n")


@pytest.mark.parametrize("reader", [lefff, morphynet])
def test_a_source_left_out_gives_the_same_columns(reader, sample_tables):
    for name, table in reader.read(Inputs({}), Tally()).items():
        assert table.empty
        assert table.dtypes.equals(sample_tables[name].dtypes)


@given(st.text('aV_\t\n\r"é', max_size=40))
def test_any_text_is_read_or_refused(read, text):
    try:
        forms = read(lefff, text)["lefff"]
    except InputError as error:
        assert "4 fields" in str(error)
    else:
        assert not forms["form"].str.contains("[\t\n]").any()


def test_verbaction_is_read_as_latin_1_without_fetching_its_dtd(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        (tmp_path / "Verbaction.xml").write_text(
            '<?xml version="1.0" encoding="ISO-8859-1"?>'
            f'<!DOCTYPE lexicon SYSTEM "http://127.0.0.1:{server.getsockname()[1]}/v.dtd">'
            f"<lexicon>{COUPLE.format('démolir', 'démolition')}</lexicon>",
            encoding="latin-1",
        )
        assert read_verbaction(tmp_path).to_numpy().tolist() == [["démolir", "démolition"]]
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("body", "message"), [("", "no <couple>"), ("\n" + COUPLE.format("laver", ""), "line 2")]
)
def test_faulty_verbaction(tmp_path, body, message):
    (tmp_path / "v.xml").write_text(f"<lexicon>{body}</lexicon>", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_verbaction(tmp_path / "v.xml")


def test_real_counts(shared, real_tables):
    assert len(read_verbaction(shared / "data" / "verbaction")) == 9393
    assert len(real_tables.table("lefff", ["tags"])) == 549_142
    assert len(real_tables["morphynet"]) == 72_864
