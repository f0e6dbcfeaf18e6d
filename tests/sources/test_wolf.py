import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError, TreilleError
from treille.sources.literals import words_in
from treille.sources.wolf import read

EXPECTED = [
    ["asseoir", "v", True, "01984902-v", False],
    ["prompt", "a", False, "00979366-a", False],
    ["vite", "r", False, "00085811-r", False],
    ["voiture", "n", False, "02958343-n", True],
]
TAB = """# Mine\tfra\t\tMIT
01984902-v\tfra:lemma\ts’asseoir
00979366-s\tfra:lemma\tprompt
00085811-b\tfra:lemma\tvite
02958343-n\tfra:lemma\tvoiture
02958343-n\tfra:validated\tvoiture
"""
NATIVE = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE WN SYSTEM "debvisdic-strict.dtd">
<WN>
<SYNSET><ID>eng-30-01984902-v</ID><SYNONYM><LITERAL>s'asseoir</LITERAL></SYNONYM>
<POS>v </POS></SYNSET>
<SYNSET><ID>eng-30-00979366-a</ID>
<SYNONYM><LITERAL lnote="ManVal2012AN">prompt</LITERAL></SYNONYM></SYNSET>
<SYNSET><ID>eng-30-00085811-b</ID><SYNONYM><LITERAL>vite</LITERAL></SYNONYM></SYNSET>
<SYNSET><ID>eng-30-00001930-n</ID><SYNONYM><LITERAL>_EMPTY_</LITERAL></SYNONYM></SYNSET>
<SYNSET><ID>ENG20-02853224-n</ID>
<SYNONYM><LITERAL lnote="x;ManVal2008OK">voiture</LITERAL></SYNONYM></SYNSET>
</WN>"""
LMF = """<LexicalResource><Lexicon id="mine" language="fr">
<LexicalEntry><Lemma writtenForm="s'asseoir"/><Sense synset="mine-01984902-v"/></LexicalEntry>
<LexicalEntry><Lemma writtenForm="prompt"/><Sense synset="mine-00979366-s"/></LexicalEntry>
<LexicalEntry><Lemma writtenForm="vite"/><Sense synset="mine-00085811-r"/></LexicalEntry>
<LexicalEntry><Lemma writtenForm="voiture"/><Sense synset="s1" note="ManValOK"/></LexicalEntry>
<Synset id="s1" ili="i51496"/><Synset id="mine-00085811-r" ili="in"/>
</Lexicon><Lexicon id="other" language="en">
<LexicalEntry><Lemma writtenForm="car"/><Sense synset="s1"/></LexicalEntry>
</Lexicon></LexicalResource>"""


@pytest.fixture(scope="module")
def parse(sample_tables, tmp_path_factory):
    file = tmp_path_factory.mktemp("wolf") / "wordnet.txt"

    def parse(text, tally=None):
        file.write_bytes(text.encode())
        return read(Inputs(sample_tables.tables, {"wolf": file}), tally or Tally())["wolf"]

    return parse


@pytest.mark.parametrize(
    "text",
    [
        TAB,
        NATIVE,
        LMF,
        "\ufeff" + TAB.replace("\n", "\t\r\n"),
        "My wordnet\n" + TAB.replace("\t", ";"),
    ],
    ids=["tab", "native", "lmf", "windows", "spreadsheet"],
)
def test_every_format_gives_the_same_senses(parse, text):
    assert parse(text).values.tolist() == EXPECTED


@pytest.mark.parametrize(
    ("literal", "words"),
    [
        ("Moteur#Moteur_thermique", []),
        ("veuf|veuve", ["veuf", "veuve"]),
        ("&nbsp;", []),
        ("« guerre sale »", ["guerre sale"]),
        ("fr&amp;eacute;n&amp;eacute;sie", ["frénésie"]),
        ("vitamine B&lt;sub&gt;6&lt;/sub&gt;", ["vitamine B6"]),
        ("Guide d%27onde", ["Guide d'onde"]),
        ("fossa (animal)|fr: fossa", ["fossa"]),
        ("nèfle|lt=šliandra", ["nèfle"]),
        ("man\x9cuvre", ["manœuvre"]),
        ("Portail:Lingerie", []),
        ("mettre à jour", ["mettre à jour"]),
        ("a:b", ["a:b"]),
    ],
)
def test_markup_is_cleaned_or_set_aside(literal, words):
    assert words_in(literal) == words


@given(
    st.lists(st.sampled_from([*"aé œ|#;()«»&%<>'/:", "&amp;", "fr:", "%27", "lt;", "''"])).map(
        "".join
    )
)
def test_a_clean_word_reads_back_as_itself(literal):
    for word in words_in(literal):
        assert not set(word) & set("#|<>«»")
        assert words_in(word) == [word]


def test_what_is_set_aside_is_counted(parse):
    extra = "99999999-n\tfra:lemma\tx\nENG17-02958343-n\tfra:lemma\tx\n02958343-n\tfra:lemma\ta#b\n"
    extra += "02958343-n\tfra:def\t0\tun véhicule\n02958343-n\tita:lemma\tauto\n"
    assert parse(TAB + extra, tally := Tally()).values.tolist() == EXPECTED
    assert {count.what: count.number for count in tally.counts if count.set_aside} == {
        "rows whose synset is not in WordNet 3.0": 2,
        "literals that are markup, not words": 1,
        "rows that give no word (definitions, examples)": 1,
        "words of another language": 1,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row looks like"),
        (TAB + "02958343-n\tauto\n", "line 7: expected three cells"),
        ("<html/>", "neither WOLF's XML nor WN-LMF"),
        (NATIVE[:200], "bad XML"),
        (TAB.replace("fra:", "ita:"), "no French word"),
    ],
)
def test_a_bad_file_is_refused(parse, text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@given(
    st.sampled_from([TAB, NATIVE, LMF]), st.integers(0, 600), st.text('\t\n"<>/-0é\x00', max_size=4)
)
def test_a_damaged_file_is_read_or_refused(parse, sample_tables, text, place, noise):
    try:
        senses = parse(text[:place] + noise + text[place + 2 :])
    except TreilleError as error:
        assert "wordnet.txt" in str(error)
    else:
        assert senses["synset"].isin(sample_tables["synsets"]["id"]).all()


def test_the_real_files(real_tables, shared):
    wolf = real_tables["wolf"]
    assert 102_400 < len(wolf) <= 102_647
    assert 59_050 < wolf["synset"].nunique() <= 59_091
    assert not wolf["lemma"].str.contains("[#|<>«]|&.*;").any()
    excerpt = Inputs(real_tables.tables, {"wolf": shared / "data" / "wolf-xml-excerpt"})
    native = read(excerpt, Tally())["wolf"].set_index(["lemma", "synset"])["validated"]
    assert native["entité", "00001740-n"]
    assert not native["respirer", "00001740-v"]
    assert native.sum() == 12


def test_a_lexical_gap_is_counted_and_is_no_word(parse):
    gaps = "02958343-n\tfra:lemma\tGAP!\n00085811-r\tfra:lemma\tPSEUDOGAP!\n"
    assert parse(TAB + gaps, tally := Tally()).equals(parse(TAB))
    assert [count.number for count in tally.counts if count.what == "lexical gaps"] == [2]
