import shutil
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.core.links import read_evidence
from treille.core.matrices import incidence
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.home import Home
from treille.methods.artifacts import ArtifactSettings
from treille.methods.artifacts.candidates import SeedExpansion
from treille.methods.artifacts.definitions import wikdict_features
from treille.methods.artifacts.nouns import Nouns, top
from treille.methods.artifacts.paper import Intersection, given_predicates
from treille.methods.artifacts.profiles import list_meanings, profile_nouns
from treille.methods.artifacts.seeds import SeedSpeller
from treille.methods.artifacts.stage import fill_classes
from treille.methods.artifacts.taxonomy import Taxonomy, read_taxonomy
from treille.pipeline.build import build
from treille.pipeline.cache import write_tables
from treille.pipeline.settings import read_settings


@pytest.fixture(scope="module")
def nouns(sample_tables):
    return Nouns(sample_tables)


def fill(tables, **classes):
    tally = Tally()
    section = {name: {"seeds": seeds} for name, seeds in classes.items()}
    return fill_classes(Inputs(tables.tables, sections={"artifacts": section}), tally), tally


def members(tables, name):
    links = tables["artifact_members"]
    return links[links["accepted"] & (links["artifact_class"] == name)].set_index("noun")


def test_shipped_classes_reach_beyond_their_seeds(sample_tables):
    assert "automobile" in members(sample_tables, "road_transport").index
    assert "boîte à outils" in members(sample_tables, "container").index
    assert "four à micro-ondes" in members(sample_tables, "cooker").index
    assert "enfant" not in members(sample_tables, "artifact").index
    assert sample_tables["artifact_members"]["evidence"].map(read_evidence).map(len).min() > 0


def test_a_link_gives_predicates_and_sentences(sample_tables):
    link = members(sample_tables, "road_transport").loc["voiture"]
    evidence = {item.kind: item for item in read_evidence(link["evidence"])}
    assert (link["origin"], link["score"]) == ("source", 1)
    assert "garer + object" in evidence["predicate"].text
    assert evidence["sentence"].source == "ud-gsd"


def test_predicates_are_appropriate_to_their_own_class(sample_tables):
    rows = sample_tables["appropriate_predicates"]
    edges = set(zip(rows["from_id"], rows["slot"], rows["to_id"], strict=True))
    assert ("verb:remplir", "obj", "artifact:container") in edges
    assert ("verb:garer", "obj", "artifact:road_transport") in edges
    assert ("verb:garer", "obj", "artifact:container") not in edges


def test_senses_go_only_to_synsets_that_wolf_leaves_empty(sample_tables):
    synsets = set(sample_tables["artifact_senses"]["synset"])
    assert synsets
    assert not synsets & set(sample_tables["wolf"]["synset"])


def test_new_seeds_run_only_the_last_stage(sample_home, tmp_path):
    home = shutil.copytree(sample_home, tmp_path / "home")
    before = set(home.rglob("result.json"))
    settings = '[artifacts.furniture]\nseeds = ["Tables", "la chaise", "armoire", "lit"]\n'
    (home / "treille.toml").write_text(settings, encoding="utf-8")
    build(home, sample=True)
    ran = {record.parent.parent.name for record in set(home.rglob("result.json")) - before}
    assert ran - {"graph"} == {"artifact_classes"}
    furniture = set(members(Inputs(Home(home).current().tables), "furniture").index)
    assert {"table", "chaise", "canapé"} <= furniture
    assert "voiture" not in furniture


def test_a_class_of_the_same_name_replaces_a_shipped_one(sample_tables):
    tables, _ = fill(sample_tables, clothing=["robe"])
    assert tables["artifact_classes"].set_index("name").loc["clothing", "seeds"] == ["robe"]


def test_unknown_seeds_get_near_spellings(sample_tables):
    tables, tally = fill(sample_tables, furniture=["armiore", "lit"], nothing=["zzzz"])
    assert len(tally.warnings) == 2
    assert "'armiore'" in tally.warnings[0]
    assert "Did you mean armoire" in tally.warnings[0]
    assert "lit" in members(tables, "furniture").index
    assert members(tables, "nothing").empty


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        (" CHAISES ", "chaise"),
        ("l’armoire", "armoire"),
        ("des seaux", "seau"),
        ("bus", "bus"),
        ("canape", "canapé"),
        ("ve\u0301lo", "vélo"),
        ("Boîtes à outils", "boîte à outils"),
        ("four a micro ondes", "four à micro-ondes"),
    ],
)
def test_seeds_as_people_type_them(nouns, typed, lemma):
    assert nouns.lemmas[SeedSpeller(nouns).find(typed)] == lemma


@given(st.text(max_size=40))
def test_any_seed_is_a_noun_or_unknown(nouns, typed):
    speller = SeedSpeller(nouns)
    assert speller.find(typed) in (None, *range(nouns.size))
    assert set(speller.near(typed)) <= set(nouns.lemmas)


@pytest.mark.parametrize(
    "text",
    [
        '[artifacts.beds]\nseeds = "lit"',
        "[artifacts.beds]\nseeds = []",
        '[artifacts.beds]\nseed = ["lit"]',
        '[artifacts]\nseeds = ["lit"]',
        '[artifacts."a/b"]\nseeds = ["lit"]',
        "[artifacts]\nthreshold = 2",
    ],
)
def test_bad_settings_are_refused_with_their_line(tmp_path, text):
    (tmp_path / "treille.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"line [12]: in \[artifacts\]"):
        read_settings(tmp_path / "treille.toml")


def test_settings_hold_thresholds_beside_classes():
    settings = ArtifactSettings.parse({"threshold": 0.9, "beds": {"seeds": ["lit"]}})
    assert (settings.threshold, settings.classes["beds"].seeds) == (0.9, ("lit",))


def test_the_papers_methods_intersect_predicates(nouns):
    paper = Intersection(nouns)
    frequency = pd.Series(paper.frequency(given_predicates(nouns)), nouns.lemmas)
    assert frequency["voiture"] > frequency["enfant"]
    seeds = nouns.find(["voiture", "camion"])
    assert "garer" in set(nouns.predicates["lemma"].iloc[paper.learn(seeds)])
    found = set(nouns.lemmas[next(paper.bootstrap(seeds, 2))])
    assert found > {"voiture", "camion"}
    assert "bouteille" not in found


def test_seeds_in_two_subtrees_give_two_roots():
    parents = {"ovens": "all", "pans": "all", "rest": "all"}
    parents |= {f"{kind} {n}": kind for kind in ("ovens", "pans") for n in range(3)}
    ids = pd.Index(["all", *parents])
    synsets = pd.DataFrame({"id": ids, "lexname": "noun.artifact", "english": [[i] for i in ids]})
    hypernyms = incidence(ids, pd.Index(list(parents)), ids, pd.Index(list(parents.values())))
    tables = read_taxonomy(synsets, hypernyms)
    taxonomy = Taxonomy(*tables.values(), mass=np.where(ids == "rest", 1e4, 1))
    nodes, cover = taxonomy.cover(taxonomy.descendants[4:])
    assert sorted(ids[taxonomy.roots(nodes, cover, cost=5)]) == ["ovens", "pans"]


def test_real_classes_need_nothing_but_seeds(real_tables):
    tables, tally = fill(real_tables, shoes=["chaussure", "botte", "sandale", "pantoufle"])
    shoes = members(tables, "shoes")
    assert not tally.warnings
    assert {"soulier", "mocassin"} <= set(shoes.index)
    assert not {"pied", "pantalon"} & set(shoes.index)
    assert set(shoes["method"]) == {"seed", "class model"}


def test_a_noun_that_no_lexicon_lists_is_found_from_text(sample_tables, tmp_path):
    """Every lexicon forgets moto. The corpus still parks it and drives it."""
    tables = dict(sample_tables.tables)
    for name in ("senses", "word_synsets", "translations", "definitions", "lemmas"):
        tables[name] = tmp_path / name
        sample_tables[name].query("lemma != 'moto'").to_parquet(tables[name])
    for stage in (profile_nouns, list_meanings):
        for name, table in stage(Inputs(tables), Tally()).items():
            tables[name] = tmp_path / name
            table.to_parquet(tables[name], index=False)
    nouns = Nouns(Inputs(tables))
    expansion = SeedExpansion(nouns, np.ones(nouns.size))
    signals = expansion.candidates(nouns.find(["voiture", "camion", "bus"])).signals
    signals.index = nouns.lemmas[signals.index]
    assert signals.loc["moto", "unlisted"] == signals.loc["moto", "no_synset"] == 1
    assert signals.loc["moto", "first"] > signals["first"].quantile(0.75)


def test_french_definitions_and_foreign_compounds_join_nouns(tmp_path):
    definitions = {"luge": "Petit traîneau", "troïka": "Traîneau russe", "traîneau": "Traîneau"}
    senses = pd.DataFrame({"lemma": list(definitions), "definition": list(definitions.values())})
    keys = {"sense": [0, 2], "language": "deu", "key": ["rodelschlitten", "schlitten"]}
    tables = {
        "french_senses": senses.assign(pos="n", labels=""),
        "foreign_translations": pd.DataFrame(keys),
    }
    inputs = Inputs({name: tmp_path / f"{name}.parquet" for name in write_tables(tables, tmp_path)})
    features, genera = wikdict_features(inputs, pd.Index(list(definitions)))
    assert genera.tolist() == [2, 2, -1]
    heads = features.query("kind == 'foreign_heads'")
    assert (heads["noun"].tolist(), heads["feature"].nunique()) == ([0, 2], 1)


def test_real_guarded_bootstrapping_has_no_limit_of_size(real_tables):
    nouns = Nouns(real_tables)
    seeds = nouns.find(["barque", "bateau", "canot", "navire", "voilier"])
    found = list(islice(Intersection(nouns).guarded_bootstrap(seeds), 100))
    assert len({*found, *seeds}) == 100 + len(seeds)
    assert {"corvette", "croiseur"} & set(nouns.lemmas[found[:30]])


@given(st.lists(st.integers(0, 5), max_size=12), st.integers(1, 8))
def test_top_takes_only_values_greater_than_all_the_others(values, number):
    values = np.array(values)
    taken = top(values, number)
    assert len(taken) <= number
    assert values[taken].min(initial=9) > np.delete(values, taken).max(initial=-1)
    assert len(set(values)) < len(values) or len(taken) == min(number, len(values))
