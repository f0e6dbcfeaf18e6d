import pytest

from treille.evaluation.core_verbs import with_core_verbs
from treille.evaluation.verb_senses import against_core, audits, coverage


def test_core_answers_for_its_verbs_and_for_no_other(sample_tables):
    links = sample_tables.unrevised()["memberships"].assign(vn_class="fill-9.8")
    answers = with_core_verbs(links, sample_tables, "vn_class").groupby("verb")["vn_class"].agg(set)
    assert answers[["démolir", "mettre en pièces", "voler"]].tolist() == [
        {"destroy-44"},
        {"break-45.1"},
        {"fill-9.8"},
    ]


def test_coverage_parts_add_up(sample_tables):
    rows = coverage(sample_tables).rows.set_index("senses")
    assert rows.loc["in core", ["number", "definition"]].tolist() == [3, 100]
    parts = rows.drop(["all", "with a Dicovalence entry"])
    assert parts["number"].sum() == rows.loc["all", "number"]


@pytest.mark.scores
@pytest.mark.slow
def test_real_senses_beat_the_baselines_on_held_out_verbs(real_tables):
    for _, rows in against_core(real_tables).rows.groupby("task"):
        f = rows.set_index("system")["f"]
        assert f["Treille"] > f[~f.index.str.startswith("Treille")].max() + 2


def test_real_samples_still_describe_the_build(real_tables):
    assert (audits(real_tables).rows["in_this_build"] > 50).all()
