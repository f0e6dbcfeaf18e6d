import pandas as pd
import pytest

from treille.core.spelling import fold
from treille.knowledge.cognates import cognates, stems
from treille.knowledge.triangulation import agreements


def matched(french, foreign, family):
    """Words are written with the letter of their part of speech before them."""
    ours = pd.DataFrame({"key": [fold(w[1:]) for w in french], "pos": [w[0] for w in french]})
    pairs = cognates(ours.astype("str"), pd.Series(foreign, dtype="str"), family)
    return sorted((french[word][1:], foreign[target][1:]) for word, target in pairs.to_numpy())


def test_cognates_follow_the_endings_of_their_part_of_speech():
    french = ["aarchéologique", "rrapidement", "ncar", "nrapide"]
    english = ["aarchaeological", "rrapidly", "ncar", "arapid"]
    assert matched(french, english, "english") == [
        ("archéologique", "archaeological"),
        ("rapidement", "rapidly"),
    ]


def test_romance_cognates_and_stems_ignore_regular_differences():
    assert matched(["nphilosophie", "nchien"], ["nfilosofia", "ncane"], "romance") == [
        ("philosophie", "filosofia")
    ]
    assert stems(pd.Series(["théorique", "teoricamente", "terrore"])).duplicated().tolist() == [
        False,
        True,
        False,
    ]


def test_the_priors_of_an_english_word_sum_to_one(sample_tables):
    totals = sample_tables["english_priors"].groupby("word")["prior"].sum()
    assert totals.tolist() == pytest.approx([1] * len(sample_tables["english_words"]))


def test_triangulation_goes_sense_by_sense(sample_tables):
    rows = sample_tables["triangulations"].join(sample_tables["french_senses"], on="sense")
    found = rows.query("lemma == 'avocat'").groupby("synset")["definition"].unique()
    assert [[text.split()[0] for text in own] for own in found] == [["Fruit"], ["Personne"]]


def test_an_entry_reaches_the_synset_of_its_own_translation(sample_tables):
    rows = sample_tables["reading_synsets"].merge(
        sample_tables["entries"], left_on="reading", right_on="id"
    )
    best = (
        rows.query("verb == 'voler'").sort_values("share").drop_duplicates("reading", keep="last")
    )
    english = sample_tables["synsets"].set_index("id")["english"]
    assert len(set(best["synset"])) == 2
    assert all(set(english[row.synset]) & set(row.translations) for row in best.itertuples())


def test_agreements_name_one_word_a_language_and_count_the_rest():
    languages = ["ita", "ita", "spa", "por", "deu", "swe", "fin", "pol", "spa"]
    rows = pd.DataFrame({"language": languages, "foreign": list("abcdefghi")}, [0] * 8 + [1])
    assert dict(agreements(rows)) == {
        0: "Italian a, Spanish c, Portuguese d, German e "
        "and words of 3 more languages are in this synset",
        1: "Spanish i is in this synset",
    }
