import pytest

from treille.errors import InputError
from treille.evaluation.artifact_gold import read_gold
from treille.evaluation.artifact_systems import Systems
from treille.evaluation.harness import Setup
from treille.evaluation.run import evaluate
from treille.methods.artifacts.seeds import shipped_classes
from treille.sources.frsemcor import read_frsemcor
from treille.sources.rlfr import read_rlfr

ROWS = "seed:voiture seed:camion seed:bus target:automobile target:fiacre unscored:véhicule"


@pytest.fixture
def gold(tmp_path):
    rows = ["\t".join(["cars", *reversed(row.split(":"))]) for row in ROWS.split()]
    text = "\n".join(["class\tnoun\trole", *rows, ""])
    (tmp_path / "artifact-nouns.tsv").write_text(text, encoding="utf-8")
    nouns = "voiture\nautomobile\nfiacre\nvéhicule\npain\n"
    (tmp_path / "frequent-nouns.txt").write_text(nouns, encoding="utf-8")
    return tmp_path


def test_seeds_and_unscored_nouns_are_left_out(sample_home, gold):
    rows = evaluate("artifacts", sample_home, gold=gold)["classes"].rows.set_index("system")
    assert rows.loc["Treille", ["found", "gold", "precision", "recall"]].tolist() == [1, 2, 100, 50]


def test_the_shipped_gold_needs_no_option(sample_home):
    sections = evaluate("artifacts", sample_home)
    ours = sections["classes"].rows.query("system == 'Treille'")
    assert set(ours["class"]) == {"container", "cooker", "road_transport", "clothing"}
    assert sections["mean"].rows["f"].iloc[-1] == pytest.approx(ours["f"].mean())
    assert sections["rlfr"].rows.empty
    assert sections["rlfr"].note.startswith("Not scored")


def test_the_links_scored_are_those_of_the_build(sample_tables):
    """The sample has too few labels to learn from, so holding some out changes nothing."""
    systems = Systems(Setup(sample_tables, lambda name: None))
    seeds = systems.numbers(list(shipped_classes()["container"].seeds))
    built = sample_tables["artifact_members"].query("artifact_class == 'container'")
    scored, columns = systems.ours("container", seeds), ["noun", "score", "accepted"]
    assert sorted(scored[columns].to_numpy().tolist()) == sorted(built[columns].to_numpy().tolist())
    assert (built["origin"] == "inferred").any()


def test_the_shipped_gold_is_the_published_one(shared):
    assert read_gold(None) == read_gold(shared / "gold")


@pytest.mark.parametrize("row", ["cars\tvélo\tmaybe", "cars\tbus\ttarget", "cars\t\tseed"])
def test_a_bad_gold_row_is_named(gold, row):
    with (gold / "artifact-nouns.tsv").open("a", encoding="utf-8") as file:
        file.write(row)
    with pytest.raises(InputError, match="line 8"):
        read_gold(gold / "artifact-nouns.tsv")


def test_frsemcor_leaves_out_expressions(tmp_path):
    tags = {"pont": "Artifact", "pomme": "1:Food", "terre": "1", "lit": "2;Artifact"}
    lines = [f"1\t{noun}\t{noun}\tNC\t_\t{tag}\n" for noun, tag in tags.items()]
    file = tmp_path / "a.frsemcor"
    file.write_text("".join(["# text\n", *lines]), encoding="utf-8")
    assert read_frsemcor(tmp_path)["lemma"].tolist() == ["pont", "lit"]
    file.write_text("1\tpont\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 1"):
        read_frsemcor(tmp_path)


def test_rlfr_labels_are_inherited_but_not_by_parts(shared):
    senses = read_rlfr(shared / "data" / "rl-fr")
    vehicles = set(senses.loc[senses["label"] == "véhicule", "lemma"])
    assert "voiture" in vehicles
    assert "volant" not in vehicles
