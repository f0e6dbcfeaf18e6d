import pytest

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources import omw, wikdict


@pytest.mark.parametrize(
    ("text", "labels", "definition"),
    [
        ("4|(Cyclisme) Assemblage de tubes", "cyclisme", "Assemblage de tubes"),
        ("(Figuré) (Familier) tromper. (2)", "figuré, familier", "Tromper"),
        ("[[chien]] de chasse", "", "Chien de chasse"),
    ],
)
def test_a_heading_loses_its_numbers_labels_and_markup(text, labels, definition):
    assert wikdict.split_labels(text) == (labels, definition)


def test_a_definition_in_two_languages_is_one_sense(sample_tables):
    senses = sample_tables["french_senses"].query("lemma == 'voler'")
    translations = sample_tables["foreign_translations"].join(senses, on="sense", how="inner")
    words = translations.groupby("definition")["word"].agg(set)
    assert words["Prendre ce qui appartient à autrui"] == {"rubare", "robar"}
    assert sample_tables["french_senses"].query("lemma == 'asseoir'")["pronominal"].all()


def test_a_file_of_another_kind_is_refused(tmp_path):
    (tmp_path / "fra-ita.tei").write_text("<html/>", encoding="utf-8")
    with pytest.raises(InputError, match="no TEI <entry>"):
        wikdict.read(Inputs({}, {"wikdict": tmp_path}), Tally())


def test_gaps_and_unknown_synsets_are_counted_out(sample_tables, tmp_path):
    rows = ["# Title", "02909870-n\tita:lemma\tsecchio", "04452615-n\tita:lemma\tPSEUDOGAP!"]
    rows += ["99999999-n\tita:lemma\tnulla"]
    (tmp_path / "wn-data-ita.tab").write_text("\r\n".join(rows), encoding="utf-8-sig")
    tally = Tally()
    senses = omw.read(Inputs(sample_tables.tables, {"omw-others": tmp_path}), tally)[
        "foreign_senses"
    ]
    assert senses["word"].tolist() == ["secchio"]
    assert [count.number for count in tally.counts] == [1, 1, 1, 1]
