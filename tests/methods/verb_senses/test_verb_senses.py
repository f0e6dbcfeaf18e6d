import shutil

import pandas as pd
import pytest

import treille
from treille.core.links import KEY, read_evidence
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.methods.verb_senses.stage import find_senses
from treille.sources.catalogue import CATALOGUE

LEVELS = {
    "sense_synsets": "senses",
    "sense_classes": "memberships",
    "sense_nouns": "nominalizations",
    "sense_constructions": "licences",
}
CORE = """\
verb	label	definition	class	synsets	nouns	entries	frames	example
voler	fly	Se déplacer dans l'air	escape-51.1	01926311-v 01960911-v	envol	dicovalence:380
voler	steal	Prendre					SUJ:NP,OBJ:NP	Il vole un sac.
casser	modal	Un emploi sans classe				dicovalence:60 dicovalence:80
"""


@pytest.fixture(params=["sample_tables", "real_tables"])
def tables(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def rebuilt(sample_home, tmp_path_factory):
    def build(**options):
        home = shutil.copytree(sample_home, tmp_path_factory.mktemp("core") / "home")
        return Inputs(treille.build(home, sample=True, **options).tables)

    return build


@pytest.fixture(scope="module")
def own_core(rebuilt, tmp_path_factory):
    file = tmp_path_factory.mktemp("tables") / "mine.tsv"
    file.write_text(CORE, encoding="utf-8")
    return rebuilt(sources={"core": file})


def senses_of(tables, lemma):
    """The verb's senses by rank, each with the set of its accepted links and entries."""
    parts = [tables[name].query("accepted") for name in LEVELS] + [tables["sense_entries"]]
    ends = pd.concat(parts).groupby("from_id")["to_id"].agg(set)
    senses = tables["verb_senses"].query("lemma == @lemma").sort_values("rank")
    return senses.assign(has=[ends.get(name, set()) for name in senses["id"]]).to_dict("records")


def links_of(tables, name, lemma):
    return tables[name].query("from_id == 'verb:' + @lemma").set_index("to_id")


def test_every_entry_with_a_frame_is_in_one_sense_of_its_verb_and_voice(tables):
    grouped = tables["sense_entries"].set_index("to_id")["from_id"]
    assert grouped.index.is_unique and tables["entry_frames"]["entry"].isin(grouped.index).all()
    entries = tables["entries"].set_index("id").loc[grouped.index, ["verb", "pronominal"]]
    senses = tables["verb_senses"].set_index("id").loc[grouped, ["lemma", "pronominal"]]
    assert (entries.to_numpy() == senses.to_numpy()).all()


def test_senses_have_distinct_names_and_ranks(tables):
    senses, anchors = tables["verb_senses"], tables["sense_anchors"].set_index("anchor")["sense"]
    assert anchors.index.is_unique and not anchors.index.str.contains(r"[\s,|]").any()
    assert (senses["id"].map(anchors) == senses["id"]).all()
    assert (senses["rank"] == senses.groupby("lemma").cumcount() + 1).all()
    listed = tables["sense_entries"].query("to_id.str.match('entry:(?:dicovalence|ladl)')")
    assert (listed["to_id"].str.replace("entry", "sense").map(anchors) == listed["from_id"]).all()


@pytest.mark.parametrize("name", LEVELS)
def test_a_senses_link_implies_its_words(tables, name):
    links, of_words = tables[name], tables[LEVELS[name]]
    assert len(links) and not links.duplicated(KEY).any() and not of_words.duplicated(KEY).any()
    assert links["score"].between(0, 1).all() and (links["evidence"] != "[]").all()
    verbs = links["from_id"].map(tables["verb_senses"].set_index("id")["from_id"])
    both = links.assign(from_id=verbs).merge(of_words, on=KEY, suffixes=("", "_word"))
    assert len(both) == len(links)
    assert both.query("accepted")["accepted_word"].all()


def test_an_entry_has_only_the_classes_of_its_sense(tables):
    classes = tables["sense_classes"].query("accepted").groupby("from_id")["to_id"].agg(set)
    rows = tables["entry_constructions"].merge(
        tables["sense_entries"], left_on="entry", right_on="to_id"
    )
    rows = rows[rows["from_id"].isin(classes.index)]
    pairs = zip(rows["vn_class"], rows["from_id"], strict=True)
    assert len(rows) and all(f"class:{name}" in classes[sense] for name, sense in pairs)


def test_every_event_noun_has_a_mapping(tables):
    assert tables["nominalizations"]["mapping"].str.startswith("SUJ=").all()


def test_stealing_and_flying_are_two_senses(sample_tables):
    steal, fly = senses_of(sample_tables, "voler")
    assert {"entry:dicovalence:360", "02321757-v", "class:steal-10.5", "noun:vol"} <= steal["has"]
    assert {"entry:dicovalence:380", "01940403-v", "class:run-51.3.2"} <= fly["has"]
    assert steal["has"] & fly["has"] == {"noun:vol"}
    assert (fly["id"], fly["label"]) == ("sense:dicovalence:380", "fly")
    assert (fly["definition"], fly["example"]) == (
        "Se déplacer dans les airs",
        "l'oiseau vole vers son nid",
    )


def test_a_pronominal_sense_is_its_own_and_shares_the_plain_verbs_noun(sample_tables):
    plain, with_se = senses_of(sample_tables, "mélanger")
    assert with_se["pronominal"] and "noun:mélange" in plain["has"] & with_se["has"]
    nouns = links_of(sample_tables, "nominalizations", "mélanger").loc["noun:mélange"]
    assert nouns.query("pronominal")["mapping"].item().startswith("SUJ=de")


def test_a_multiword_verb_has_a_frame_a_class_and_a_construction(sample_tables):
    (sense,) = senses_of(sample_tables, "mettre en pièces")
    construction = "construction:break-45.1:SUJ:NP,OBJ:NP:Agent,Patient"
    assert {"class:break-45.1", "01573515-v", construction} <= sense["has"]
    assert "frame:SUJ:NP,OBJ:NP" in links_of(sample_tables, "verb_frames", sense["lemma"]).index
    for name in LEVELS.values():
        for text in links_of(sample_tables, name, sense["lemma"])["evidence"]:
            assert any("model-labelled" in reason.text for reason in read_evidence(text))


def test_a_glossed_sense_has_its_links_inferred_and_says_from_what(sample_tables):
    walk, work = senses_of(sample_tables, "marcher")
    assert (walk["label"], work["definition"]) == ("walk", "Être en état de fonctionner")
    assert "class:run-51.3.2" in walk["has"] - work["has"]
    links = sample_tables["sense_classes"].query("accepted and from_id == @walk['id']")
    for link in links.to_dict("records"):
        assert "core" in link["sources"] and not link["method"].startswith("core")
        assert any("model-labelled" in reason.text for reason in read_evidence(link["evidence"]))


def test_core_orders_and_defines_its_verbs_synsets(own_core):
    fly, steal, *_ = senses_of(own_core, "voler")
    assert (fly["label"], steal["example"]) == ("fly", "Il vole un sac.")
    synsets = links_of(own_core, "edges.HAS_SENSE", "voler").sort_values("rank")
    assert synsets.index.tolist() == ["01926311-v", "01960911-v"]
    assert synsets["definition"].tolist() == ["Se déplacer dans l'air", ""]
    assert set(synsets["example"]) == {fly["example"]}


def test_a_noun_that_core_does_not_list_stays_at_the_word_if_it_is_of_its_family(own_core):
    scores = links_of(own_core, "nominalizations", "voler").query("accepted")["score"]
    assert scores["noun:envol"] > scores["noun:vol"]
    assert not any("noun:vol" in sense["has"] for sense in senses_of(own_core, "voler"))


def test_core_is_complete_but_verbenets_classes_stay_at_the_word(own_core):
    assert "02321757-v" in links_of(own_core, "edges.DOUBTED_SENSE", "voler").index
    assert links_of(own_core, "edges.MEMBER_OF", "voler")["origin"]["class:steal-10.5"] == "source"
    assert set(links_of(own_core, "licences", "voler")["vn_class"]) == {"escape-51.1"}


def test_a_sense_of_core_with_no_class_has_no_construction(own_core):
    first, *_ = senses_of(own_core, "casser")
    assert all(name.startswith("entry:") for name in first["has"])
    assert links_of(own_core, "licences", "casser").empty


def test_no_model_of_words_sees_cores_verbs(own_core, rebuilt):
    bare = rebuilt(without=["core"])
    for name in ("memberships", "entry_classes", "nominalizations", "entries", "verb_frames"):
        pd.testing.assert_frame_equal(own_core.unrevised()[name], bare.unrevised()[name])
    pd.testing.assert_frame_equal(own_core.unrevised()["senses"], bare.unrevised()["senses"])
    others = "verb not in ('voler', 'casser')"
    pd.testing.assert_frame_equal(
        *(t["licences"].query(others).reset_index(drop=True) for t in (own_core, bare))
    )
    assert not senses_of(bare, "mettre en pièces") and len(senses_of(bare, "démolir")) == 1


def test_common_verbs_in_the_real_build(real_tables):
    assert links_of(real_tables, "edges.MEMBER_OF", "pouvoir").empty
    assert "noun:connaissance" in senses_of(real_tables, "connaître")[0]["has"]
    assert any(name.endswith("-v") for name in senses_of(real_tables, "emparer")[0]["has"])
    senses = real_tables["verb_senses"]
    multiword = senses[senses["lemma"].str.contains(" ")]
    construed = multiword["id"].isin(
        real_tables["sense_constructions"].query("accepted")["from_id"]
    )
    assert multiword["lemma"][construed].nunique() >= 300


def test_a_sense_gives_its_word_a_synset_that_it_lacks(sample_tables, changed):
    senses = sample_tables.unrevised()["senses"]
    lacking = {"first.senses": senses[senses["to_id"] != "01940403-v"]}
    for threshold, expected in ((0.05, ["sense:dicovalence:380"]), (1, [])):
        sections = {"verb_senses": {"synset_threshold": threshold}}
        tables = find_senses(changed(sections, **lacking), Tally())
        own, words = (tables[n].query("to_id == '01940403-v'") for n in ("sense_synsets", "senses"))
        assert own["from_id"].tolist() == expected
        assert words["accepted"].tolist() == [True] * len(expected)


def test_your_entry_joins_a_sense_of_core_without_renaming_it(rebuilt, tmp_path):
    lexicon = tmp_path / "lexicon.tsv"
    lexicon.write_text("verb,frame,example\ndémolir,SUJ:NP OBJ:NP,on démolit le mur", "utf-8")
    first, _ = senses_of(rebuilt(sources={"lexicon": lexicon}), "démolir")
    assert first["id"] == "sense:dicovalence:290" and "entry:lexicon:démolir" in first["has"]


def test_core_and_a_lexicon_are_enough(rebuilt, tmp_path):
    lexicon = tmp_path / "lexicon.tsv"
    lexicon.write_text("verb,frame\nzapper,SUJ:NP", "utf-8")
    others = [n for n, source in CATALOGUE.items() if source.role == "default" and n != "core"]
    tables = rebuilt(without=others, sources={"lexicon": lexicon})
    assert "class:break-45.1" in senses_of(tables, "mettre en pièces")[0]["has"]
    assert senses_of(tables, "zapper")[0]["has"] == {"entry:lexicon:zapper"}
