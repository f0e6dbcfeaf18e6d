import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.links import read_evidence
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.methods.nominalizations.model import EVEN_ODDS, IN_USE, by_usage, with_labels
from treille.methods.nominalizations.stage import link_event_nouns

OPTIONAL = {
    "lefff": ["lefff", "lemmas", "genders"],
    "dictionaries": ["translations", "definitions", "english_translations"],
    "wikdict": ["french_senses", "foreign_translations"],
    "corpus": ["cooccurrences", "word_counts", "slot_frames", "sentences"],
    "statistics": ["frequencies", "word_contexts", "word_vectors"],
    "others": ["morphynet", "wolf", "omw_wiktionary", "morphosemantic", "verbenet_members"],
}
OPTIONAL["all"] = [name for names in OPTIONAL.values() for name in names]


def accepted(tables):
    return tables["nominalizations"].query("accepted").set_index(["verb", "noun"])


def test_the_sample_links_events_and_not_agents_or_look_alikes(sample_tables):
    links = accepted(sample_tables)
    assert links.loc[("détruire", "destruction"), "morphological"]
    assert not links.loc[("bâtir", "construction"), "morphological"]
    assert links.loc[("construire", "construction"), "mapping"] == "SUJ=par,OBJ=de"
    assert links.loc[("arriver", "arrivée"), "mapping"].startswith("SUJ=de")
    assert links.loc[("laver", "lavage"), "suffix"] == "age"
    assert links.loc[("bâtir", "construction"), "suffix"] == ""
    assert not {"vendeur", "constructeur", "portion"} & set(links.index.get_level_values("noun"))
    assert ("pécher", "pêche") not in links.index
    assert links["method"].str.contains("uncalibrated|core").all()


@pytest.mark.parametrize("left_out", OPTIONAL)
def test_any_optional_source_may_be_left_out(sample_tables, tmp_path, left_out):
    tables = dict(sample_tables.tables)
    for name in OPTIONAL[left_out]:
        tables[name] = tmp_path / f"{name}.parquet"
        sample_tables[name].head(0).to_parquet(tables[name])
    links = link_event_nouns(Inputs(tables), Tally())["nominalizations"]
    assert links.dtypes.equals(sample_tables["nominalizations"].dtypes)
    assert ("lavage" in set(links["noun"][links["accepted"]])) == (left_out != "all")


def test_each_threshold_holds(sample_tables):
    sections = {"nominalizations": {"threshold": 0.9, "unrelated_threshold": 1}}
    links = link_event_nouns(Inputs(sample_tables.tables, sections=sections), Tally())[
        "nominalizations"
    ]
    assert links["accepted"].equals((links["score"] >= 0.9) & links["morphological"])
    assert 0 < links["accepted"].sum() < len(accepted(sample_tables))


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 100), st.booleans()), min_size=1))
def test_rarity_lowers_scores_but_takes_none_across_even_odds(rows):
    nouns = pd.DataFrame(rows, columns=["score", "noun_count", "morphological"])
    scores = by_usage(nouns.assign(v=0, verb_count=500))
    assert (scores <= nouns["score"] + 1e-12).all()
    assert (scores >= EVEN_ODDS).equals(nouns["score"] >= EVEN_ODDS)
    in_use = nouns["noun_count"] >= IN_USE
    assert scores[in_use].tolist() == pytest.approx(nouns["score"][in_use].tolist())


def test_a_label_overturns_a_doubtful_model_but_not_a_sure_one():
    candidates = pd.DataFrame({"score": [0.3, 0.7, 0.01, 0.99, 0.4]})
    weighed = with_labels(candidates, pd.Series([True, False, True, False]))
    assert (weighed["score"] >= EVEN_ODDS).tolist() == [True, False, False, True, False]
    assert weighed["score"][4] == pytest.approx(0.4)


def test_real_rare_nouns_stay_beside_cores_but_look_alikes_and_unused_ones_go(real_tables):
    scores = accepted(real_tables)["score"]
    assert scores["porter", "port"] > scores["porter", "portement"]
    errors = {("connaître", "connaissement"), ("fermer", "fermage"), ("biner", "binement")}
    assert not errors & set(scores.index)


def test_real_usual_nouns_come_first(real_tables):
    scores = accepted(real_tables.unrevised())["score"]  # the model's own, which core overrules
    assert scores["baisser", "baisse"] > scores["baisser", "baissement"]
    assert scores["connaître", "connaissance"] > scores.get(("connaître", "connaissement"), 0)


def test_real_states_and_feelings_have_their_own_prepositions(real_tables):
    mappings = accepted(real_tables).query("not pronominal")["mapping"]
    assert mappings["obéir", "obéissance"] == "SUJ=de,AOBJ=à"
    assert mappings["aimer", "amour"] == "SUJ=de,OBJ=pour"
    assert mappings["étonner", "étonnement"] == "SUJ=devant,OBJ=de"


def test_real_links(real_tables):
    links = accepted(real_tables)
    assert links.index.get_level_values("verb").nunique() > 4500
    assert {("construire", "construction"), ("vendre", "vente")} <= set(links.index)
    errors = [("porter", "portion"), ("fermer", "ouverture"), ("acheter", "vente")]
    assert not {*errors, ("arroser", "arrosoir"), ("vendre", "vendeur")} & set(links.index)
    assert links.loc[("évanouir", "évanouissement"), "pronominal"]


def test_real_evidence_quotes_the_corpus_and_credits_it(real_tables):
    links = accepted(real_tables)
    reasons = pd.Series(links["evidence"].map(read_evidence))
    assert reasons.map(len).min() > 0
    assert links["sources"].map(len).min() > 0
    sentences = set(real_tables["sentences"]["text"])
    quoted = [
        (reason, sources)
        for found, sources in zip(reasons, links["sources"], strict=True)
        for reason in found
        if reason.kind == "sentence"
    ]
    assert len(quoted) > 100
    assert all(reason.text in sentences and reason.source in names for reason, names in quoted)
