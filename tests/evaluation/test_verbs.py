"""`treille evaluate verbs`: its gold files, its counting and its tables."""

import json

import pandas as pd
import pytest

from treille.errors import InputError
from treille.evaluation.verb_gold import Gold, read_gold

GOLD = "class\tgrid\tverb\ngive-13.1\tA\tvendre\ngive-13.1\tA\tdonner\neat-39.1\tB\tboire\n"


def pairs(*rows):
    return pd.DataFrame(rows, columns=["verb", "vn_class", "grid"][: len(rows[0])])


def saved(folder, text):
    (folder / "sun2010.tsv").write_text(text, encoding="utf-8")
    return folder / "sun2010.tsv"


@pytest.mark.parametrize(("by_grid", "precision", "recall"), [(True, 50, 33.33), (False, 0, 0)])
def test_counting_keeps_to_the_gold_s_verbs_and_classes(by_grid, precision, recall):
    gold = Gold(pairs(("a", "put", "G"), ("b", "say", "G"), ("c", "run", "H")), by_grid)
    found = pairs(("a", "say"), ("a", "say"), ("b", "run"), ("b", "other"), ("z", "put"))
    rows = gold.score({"some": found, "none": found.iloc[:0], "all": gold.pairs})
    some, none, perfect = rows.to_dict("records")
    assert [some["precision"], some["recall"]] == pytest.approx([precision, recall], abs=0.01)
    assert some["coverage"] == pytest.approx(200 / 3)
    assert (none["f"], none["coverage"], perfect["f"], perfect["f_low"]) == (0, 0, 100, 100)


def test_the_packaged_gold_is_sun_s(sample_tables, shared):
    gold = read_gold(None, sample_tables)
    assert (len(gold.verbs), len(gold.classes), gold.pairs["grid"].nunique()) == (162, 16, 11)
    assert gold.pairs.equals(read_gold(shared / "gold", sample_tables).pairs)


def test_a_gold_file_needs_no_grid_and_may_name_subclasses(tmp_path, sample_tables):
    gold = read_gold(saved(tmp_path, "Verbe;Classe\r\nSe donner;give-13.1-1\r\n"), sample_tables)
    assert gold.pairs.to_numpy().tolist() == [["donner", "give-13.1", "AgExp-End-Extent-Theme"]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (GOLD + "eat-39.1\tB\t\n", "line 5: this row lacks its verb"),
        (GOLD + "eat-39.1\tC\tmanger\n", "line 5: eat-39.1 already has the grid B"),
        ("class\tverb\n13.1\tdonner\n", "no row names a class"),
        ("word\tlabel\n", "no header"),
    ],
)
def test_a_faulty_gold_file_is_refused(tmp_path, sample_tables, text, problem):
    with pytest.raises(InputError, match=problem):
        read_gold(saved(tmp_path, text), sample_tables)


def test_the_command_scores_every_system_and_draws(cli, sample_home, tmp_path):
    saved(tmp_path, GOLD)
    options = ["--home", sample_home, "--gold", tmp_path, "--plot", tmp_path / "plots", "--json"]
    done = cli("evaluate", "verbs", *options)
    assert done.returncode == 0, done.stderr
    sections = json.loads(done.stdout)
    for name in ("sun_asserted", "verbenet"):
        rows = {row["system"]: row for row in sections[name]["rows"]}
        assert {"k-means", "translation votes, best class", "Treille without LADL"} <= set(rows)
        assert sum(system.startswith("paper's FCA") for system in rows) == 5
        assert rows["Treille"]["f_low"] <= rows["Treille"]["f"] <= rows["Treille"]["f_high"]
        assert min(rows["Treille"]["f"], rows["Treille, with core"]["f"]) > 80
    assert sections["sun_forced"]["rows"][1]["f"] == 100
    tasks = {row["task"]: row["f"] for row in sections["sample"]["rows"]}
    assert tasks["main class, by dominance"] > 50
    assert len(sections["ablation"]["rows"]) == 11
    assert sections["selection_indices"]["rows"][-1]["coverage"] == 100
    assert len(list((tmp_path / "plots").glob("*.svg"))) == 3
