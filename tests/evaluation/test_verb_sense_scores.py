import pandas as pd
import pytest

from treille.evaluation.core_verbs import with_senses
from treille.evaluation.verb_senses import against_core, audits, coverage


def test_held_out_classes_are_revised_by_cores_links_and_glosses(sample_tables):
    first, verbs = sample_tables.unrevised(), pd.Index(["démolir", "marcher", "voler"], dtype="str")
    links = first["memberships"].query("verb in @verbs").drop_duplicates("verb")
    links = links.assign(vn_class="fill-9.8", origin="inferred", score=0.5, accepted=True)
    entries = first["entry_classes"][:0].drop(columns="score")
    answers = with_senses(sample_tables, verbs, links, entries).groupby("verb")["vn_class"].agg(set)
    assert answers["démolir"] == {"destroy-44"} and answers["mettre en pièces"] == {"break-45.1"}
    assert "fill-9.8" in answers["voler"] and "fill-9.8" not in answers.get("marcher", ())


def test_coverage_parts_add_up(sample_tables):
    rows = coverage(sample_tables).rows.set_index("senses")
    assert rows.loc["linked by core", ["number", "definition"]].tolist() == [3, 100]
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
