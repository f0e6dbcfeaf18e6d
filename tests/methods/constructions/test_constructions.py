import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.frames import roles_of
from treille.core.links import read_evidence
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.evaluation.roles import evaluate_roles, score
from treille.learning.folds import folds
from treille.methods.constructions.signals.alignment import Cue, Shape, alignments
from treille.methods.constructions.stage import link_constructions
from treille.methods.constructions.templates import Place, Template


@pytest.fixture(params=["sample_tables", "real_tables"])
def tables(request):
    return request.getfixturevalue(request.param)


def linkings(licences, verb, name):
    rows = licences[
        licences["accepted"] & (licences["verb"] == verb) & (licences["vn_class"] == name)
    ]
    return set(zip(rows["pattern"], rows["linking"], strict=True))


def check_known_verbs(licences):
    give = ("SUJ:NP,OBJ:NP,AOBJ:PP", "SUJ=Agent,OBJ=Theme,AOBJ=Recipient")
    assert give in linkings(licences, "donner", "give-13.1")
    casser, manger = (
        linkings(licences, "casser", "break-45.1"),
        linkings(licences, "manger", "eat-39.1"),
    )
    assert {linking for pattern, linking in casser if pattern == "SUJ:NP"} == {"SUJ=Patient"}
    assert {linking for pattern, linking in manger if pattern == "SUJ:NP"} == {"SUJ=Agent"}
    assert {
        ("SUJ:NP,OBJ:NP,POBJ:PP", "SUJ=Agent,OBJ=Theme,POBJ=Destination"),
        ("SUJ:NP,OBJ:NP,DEOBJ:PP", "SUJ=Agent,OBJ=Destination,DEOBJ=Theme"),
    } <= linkings(licences, "charger", "spray-9.7")


def without_rows(tables, folder, *names):
    emptied = {name: folder / f"{name}.parquet" for name in names}
    for name, file in emptied.items():
        tables[name].iloc[:0].to_parquet(file)
    return Inputs({**tables.tables, **emptied})


def test_known_verbs(tables):
    check_known_verbs(tables["licences"])


def test_senses_stay_apart(tables):
    licences = tables["licences"].query("verb == 'voler'")
    fly, steal = (licences[licences["vn_class"] == name] for name in ("run-51.3.2", "steal-10.5"))
    assert len(fly) and not fly["pattern"].str.contains(",OBJ").any()
    assert steal["pattern"].eq("SUJ:NP,OBJ:NP,AOBJ:PP").any()
    assert set(fly["entries"].explode().dropna()).isdisjoint(steal["entries"].explode())


def test_a_licence_rests_on_a_frame_and_a_class_of_the_verb(tables):
    licences = tables["licences"]
    assert len(licences.merge(tables["verb_frames"][["verb", "pattern"]])) == len(licences)
    best = tables["memberships"].groupby(["verb", "vn_class"])["score"].max().rename("ceiling")
    assert licences.join(best, on=["verb", "vn_class"]).eval("score <= ceiling").all()
    assert all(read_evidence(text)[0].kind == "class" for text in licences["evidence"])
    for pattern, linking in tables["constructions"][["pattern", "linking"]].to_numpy():
        roles = list(filter(None, roles_of(pattern, linking)))
        assert len(set(roles)) == len(roles) == linking.count("=")


def test_an_example_shows_the_very_frame_of_its_construction(tables):
    shown = tables["realisations"].query("shown").set_index("entry")["pattern"].to_dict()
    quoted = [
        (reason.ids[0], pattern)
        for pattern, evidence in tables["licences"][["pattern", "evidence"]].to_numpy()
        for reason in read_evidence(evidence)
        if reason.kind == "sentence" and reason.ids
    ]
    assert quoted and all(shown.get(entry) == pattern for entry, pattern in quoted)
    casser = tables["entry_constructions"].query("verb == 'casser' and pattern == 'SUJ:NP'")
    (example,) = set(casser.query("vn_class == 'break-45.1'")["example"]) - {""}
    assert example in ("la corde a cassé net", "le miroir a cassé brusquement")


def test_real_scores_are_calibrated_and_reach_classes_that_verbenet_leaves_empty(real_tables):
    licences = real_tables["licences"]
    assert licences["method"].unique().tolist() == ["constructions"]
    assert licences.query("accepted")["verb"].nunique() > 4500
    said = ("SUJ:NP,OBJ:Ssub,AOBJ:PP", "SUJ=Agent,OBJ=Topic,AOBJ=Recipient")
    assert said in linkings(licences, "dire", "say-37.7")


def test_real_places_keep_their_roles_and_clauses_do_not_act(real_tables):
    licences = real_tables["licences"]
    assert not licences["to_id"].str.contains(r":SUJ:(?:Ssub|VPinf)\b.*:Agent").any()
    assert {
        ("SUJ:NP,DEOBJ:PP", "SUJ=Theme,DEOBJ=Initial_Location"),
        ("SUJ:NP,POBJ:PP", "SUJ=Theme,POBJ=Destination"),
    } == {
        found
        for found in linkings(licences, "partir", "escape-51.1")
        if found[0] in ("SUJ:NP,DEOBJ:PP", "SUJ:NP,POBJ:PP")
    }


def test_english_frames_are_enough(sample_tables, tmp_path):
    inputs = without_rows(sample_tables, tmp_path, "verbenet_frames", "verbenet_members")
    licences = link_constructions(inputs, Tally())["licences"]
    check_known_verbs(licences)
    assert licences["method"].str.contains("uncalibrated").all()


def test_no_member_gives_empty_tables(sample_tables, tmp_path):
    found = link_constructions(without_rows(sample_tables, tmp_path, "memberships"), Tally())
    for name, table in found.items():
        assert table.empty and list(table) == list(sample_tables[name])


def test_queries_name_the_alternations(sample_graph):
    kinds = sample_graph.query("causative_or_object_drop")
    assert kinds[["verb", "kind"]].to_numpy().tolist() == [
        ["casser", "causative"],
        ["manger", "object drop"],
    ]
    assert "charger" in set(sample_graph.query("alternation_verbs", kind="locative")["verb"])
    assert set(sample_graph.query("alternation_verbs", kind="symmetric")["verb"]) == {
        "mélanger",
        "mêler",
    }


def test_scoring_counts_wrong_and_missing_arguments():
    gold = {"casser": [("Agent", "Patient"), ("Instrument", "Patient")], "dormir": [("Agent",)]}
    found = {"casser": [("Instrument", "Patient"), ("Agent", "Result")]}
    assert score(found, gold) == pytest.approx(
        {"arguments": 4, "accuracy": 75, "coverage": 50, "recall": 200 / 3}
    )


def test_evaluation_refits_for_verbs_and_for_classes(sample_tables):
    memberships = sample_tables["memberships"]
    held_out = memberships.assign(fold=folds(memberships["verb"]))
    section = evaluate_roles(sample_tables, held_out, sample_tables["entry_classes"])
    baseline, *ours = section.rows["accuracy"]
    assert baseline < min(ours)


@pytest.mark.scores
@pytest.mark.slow
def test_real_roles_are_right_with_their_class_held_out(real_tables):
    memberships = real_tables["memberships"].iloc[::40]
    section = evaluate_roles(real_tables, memberships.assign(fold=0), real_tables["entry_classes"])
    accuracy = section.rows.set_index("system")["accuracy"]
    assert accuracy["Treille, whole class held out"] > 85


POSITIONS = st.sampled_from(["subject", "direct", "oblique", "attribute"])
CATEGORIES = st.sampled_from(["NP", "VPinf", "Ssub"])
MARKS = st.lists(st.sampled_from(["à", "de", "sur"]), max_size=2).map(tuple)
PLACES = st.builds(
    Place, st.sampled_from(["Agent", "Theme", "Topic", "Goal"]), POSITIONS, CATEGORIES, MARKS
)


@given(st.lists(PLACES, max_size=4, unique_by=lambda place: place.role))
def test_a_template_fits_its_own_frame_and_gives_each_role_once(places):
    cues = tuple(Cue(p.position, p.category, p.prepositions) for p in places)
    found = dict(alignments(Shape(cues, False), Template(tuple(places), False)))
    assert tuple(place.role for place in places) in found
    assert all(len(set(roles)) == len(cues) and 0 < fit <= 1 for roles, fit in found.items())
