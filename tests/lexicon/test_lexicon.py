import pandas as pd
import pytest

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.lexicon import LexiconSettings
from treille.lexicon.agreement import comparison
from treille.lexicon.entries import read
from treille.lexicon.examples import shown
from treille.lexicon.merge import induce
from treille.sources.valency import Entry, Slot

TRANSITIVE, DATIVE = "SUJ:NP,OBJ:NP", "SUJ:NP,OBJ:NP,AOBJ:PP"


def values(table, verb, column):
    return set(table.loc[table["verb"] == verb, column])


def test_real_counts(real_tables):
    entries = real_tables["entries"]
    assert entries["id"].is_unique
    entries = entries.query("source != 'core'")
    assert entries["source"].value_counts().to_dict() == {"ladl": 13872, "dicovalence": 8334}
    assert entries.query("source == 'dicovalence'")["verb"].nunique() == 3729
    assert entries.query("source == 'ladl'")["ladl_table"].nunique() == 67
    assert entries["verb"].str.fullmatch("[a-zà-ÿœ'-]+").all()
    simple = real_tables["verb_frames"]["verb"].loc[lambda verbs: ~verbs.str.contains(" ")]
    assert 6000 < simple.nunique() < 6300
    assert 200 < len(real_tables["frames"]) < 400


def test_ladl_gives_most_of_dicovalences_frames(real_tables):
    pairs = comparison(real_tables["entry_frames"])
    assert pairs["verb"].nunique() > 3500
    assert pairs.query("dicovalence")["ladl"].mean() > 0.75
    assert pairs.query("ladl")["dicovalence"].mean() > 0.35


@pytest.mark.parametrize("build", ["sample_tables", "real_tables"])
def test_frames_and_features_of_known_verbs(build, request):
    tables = request.getfixturevalue(build)
    frames, features = tables["verb_frames"], tables["verb_features"]
    assert DATIVE in values(frames, "donner", "pattern")
    assert "SUJ:NP" in values(frames, "dormir", "pattern")
    assert "SUJ:IL" in values(frames, "pleuvoir", "pattern")
    assert all("DUMMY:REFL" in pattern for pattern in values(frames, "évanouir", "pattern"))
    for verb, expected in {
        "mélanger": {"symmetric", "plural"},
        "vendre": {"asset", "four_arguments", "se_passive"},
        "manger": {"optional_object", "concrete_object"},
        "dire": {"sentential"},
        "mettre": {"location"},
    }.items():
        assert expected <= values(features, verb, "feature")
    assert not {"symmetric", "asset", "predicate"} & values(features, "dormir", "feature")


def test_entries_keep_prepositions_apart(sample_tables):
    uses = sample_tables["entry_frames"].query("verb == 'compter' and pattern == 'SUJ:NP,POBJ:PP'")
    assert sorted(map(list, uses["prepositions"])) == [["avec"], ["sur"]]
    assert all("SUJ:human" in restrictions for restrictions in uses["restrictions"])


@pytest.mark.parametrize(
    ("verb", "pattern", "example"),
    [
        ("dire", "SUJ:NP,OBJ:Ssub,AOBJ:PP", "elle dit à son frère qu'elle part"),
        ("dire", "SUJ:NP,OBJ:VPinf,AOBJ:PP", ""),
        ("donner", DATIVE, "elle donne un livre à son frère"),
    ],
)
def test_an_example_goes_with_the_frame_that_it_shows(sample_tables, verb, pattern, example):
    examples = sample_tables["verb_frames"].set_index(["verb", "pattern"])["example"]
    assert examples[verb, pattern] == example


@pytest.mark.parametrize(
    ("example", "active"),
    [("la plaie est gravement infectée", False), ("ce clou est sale et infecte la plaie", True)],
)
def test_a_passive_example_shows_no_frame(example, active):
    frame = (Slot("SUJ", "NP", "subj"), Slot("OBJ", "NP", "obj"))
    assert (shown(Entry("own", "1", "infecter", False, (frame,), example)) == frame) == active


def test_the_users_lexicon_alone_is_enough(sample_tables, tmp_path):
    file = tmp_path / "mine.tsv"
    file.write_text(f"verb\tframe\ntexter\t{DATIVE}\ntexter\tSUJ:NP\n", encoding="utf-8")
    tables = read(Inputs(sample_tables.tables, {"lexicon": file}), Tally())
    assert tables["entries"]["id"].tolist() == ["entry:lexicon:texter"]
    assert tables["entry_frames"]["pattern"].tolist() == [DATIVE, "SUJ:NP"]
    assert tables["verb_features"]["feature"].tolist() == ["optional_object"]


def test_treebank_frames_pass_a_frequency_filter():
    listed = pd.DataFrame(
        [("poser", TRANSITIVE), ("donner", DATIVE), ("dormir", "SUJ:NP"), ("voir", TRANSITIVE)],
        columns=["verb", "pattern"],
    )
    observed = pd.DataFrame(
        [
            ("donner", DATIVE, 1),  # confirms a lexicon
            ("poser", DATIVE, 9),
            ("métaboliser", TRANSITIVE, 3),
            ("voir", TRANSITIVE, 90),
            ("voir", DATIVE, 4),  # too small a share
            ("dormir", TRANSITIVE, 2),  # too few
            ("poser", "SUJ:NP", 5),
            ("poser", "SUJ:IL,ATB:XP", 5),
            ("voilà", "SUJ:NP", 9),
        ],
        columns=["verb", "pattern", "count"],
    )
    tally = Tally()
    kept = induce(observed, listed, pd.Series(["métaboliser", "voilà"]), LexiconSettings(), tally)
    assert sorted(kept.index) == [0, 1, 2, 3]
    assert sum(count.number for count in tally.counts if count.set_aside) == 5
