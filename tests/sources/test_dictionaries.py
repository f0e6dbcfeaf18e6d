import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError, TreilleError
from treille.pipeline.inputs import SAMPLE
from treille.sources.dictionaries import english_lemmas, read


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    file = tmp_path_factory.mktemp("dictionary") / "words.txt"

    def parse(source, text, tally=None):
        file.write_bytes(text.encode())
        return read(Inputs({}, {source: file}), tally or Tally())

    return parse


@pytest.mark.parametrize(
    ("definition", "pos", "lemmas", "gloss"),
    [
        (
            "To revive, to wake (bring back, somehow)",
            "v",
            ["revive", "wake"],
            "bring back, somehow",
        ),
        ("to bore; to drill [a hole]", "v", ["bore", "drill"], "a hole"),
        ("to toss|gloss=to throw", "v", ["toss"], "to throw"),
        ("a lid", "n", ["lid"], ""),
        ("carny/carnie", "n", ["carny", "carnie"], ""),
        ("someone from Tours", "n", [], "someone from Tours"),
        ("<!--capital-->Gaulish", "a", ["Gaulish"], ""),
        ("<translation wanted>", "n", [], ""),
    ],
)
def test_a_definition_gives_bare_lemmas_and_a_gloss(definition, pos, lemmas, gloss):
    assert english_lemmas(definition, pos) == (lemmas, gloss)


def test_senses_keep_their_order_labels_and_clitic(parse):
    tally = Tally()
    text = (
        "\ufeff# top\r\nlever {vt} :: to raise, to lift\r\nlever {vr} [informal] :: to get up\r\n"
        "boite {f} :: alternative spelling of boîte\r\nà {prep} :: at\r\nstray line"
    )
    rows = parse("wiktionary-en", text, tally)["translations"]
    assert rows[["english", "sense", "rank", "pronominal", "labels"]].to_numpy().tolist() == [
        ["raise", 1, 1, False, ["transitive"]],
        ["lift", 1, 2, False, ["transitive"]],
        ["get up", 2, 3, True, ["informal"]],
    ]
    assert sum(count.number for count in tally.counts if count.set_aside) == 3


def test_french_wiktionary_words_are_spelt_as_in_the_graph(parse):
    text = "s’asseoir;V;TR-FR-EN;to sit;V;\noeuvre;S;TR-FR-EN;work;S;\n"
    rows = parse("wiktionary-fr", text)["translations"]
    assert rows[["lemma", "pos", "pronominal", "english"]].to_numpy().tolist() == [
        ["asseoir", "v", True, "sit"],
        ["œuvre", "n", False, "work"],
    ]


def test_freedict_reads_its_english_half_backwards(tmp_path):
    (tmp_path / "fra-eng.tei").write_bytes((SAMPLE / "freedict/fra-eng/fra-eng.tei").read_bytes())
    (tmp_path / "eng-fra.tei").write_bytes(
        b'<TEI xmlns="http://www.tei-c.org/ns/1.0"><entry><form><orth>bathe</orth></form><sense>'
        b'<cit type="trans"><quote>se laver</quote></cit></sense></entry></TEI>'
    )
    rows = read(Inputs({}, {"freedict": tmp_path}), Tally())["translations"]
    washing = rows.loc[rows["lemma"] == "laver", ["english", "pos", "pronominal"]]
    assert washing.to_numpy().tolist() == [["wash", "v", False], ["bathe", "v", True]]


@pytest.mark.parametrize("source", ["wiktionary-en", "wiktionary-fr", "freedict"])
def test_a_file_of_another_format_is_refused(parse, source):
    with pytest.raises(InputError, match=r"words\.txt"):
        parse(source, "<words>laver, wash</words>\n")


@given(st.text("aZ é{}[]():;,/|<>v\n"))
def test_no_markup_survives(parse, text):
    try:
        rows = parse("wiktionary-en", f"mot {{v}} :: {text}")["translations"]
    except TreilleError:
        return
    assert not rows["english"].str.contains(r"[][{}()<>|;,]|^to |^ | $|^$").any()


def test_real_dictionaries(real_tables):
    rows = real_tables["translations"]
    assert rows.groupby("source").size().between(60_000, 90_000).all()
    assert {"fly", "steal"} <= set(rows["english"][rows["lemma"] == "voler"])
