import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import edit_distance

from treille.core.data import packaged_table
from treille.methods.nominalizations.morphology import DATA, alike, derivations, within

FORMS = pd.DataFrame(
    [("prise", "v", "prendre", "Kfs"), ("croissant", "v", "croître", "G")],
    columns=["form", "category", "lemma", "tags"],
)


@pytest.mark.parametrize(
    ("verb", "noun", "rule"),
    [
        ("remplir", "remplissage", ("plain", "age", "event", True)),
        ("croître", "croissance", ("plain", "ance", "event", True)),
        ("détruire", "destruction", ("learned", "ion", "event", True)),
        ("regretter", "regret", ("plain", "", "event", True)),
        ("prendre", "prise", ("participle", "", "event", True)),
        ("lever", "lever", ("infinitive", "", "event", True)),
        ("arroser", "arrosoir", ("plain", "oir", "participant", True)),
        ("pécher", "pêche", ("plain", "e", "event", False)),
    ],
)
def test_the_plainest_rule_comes_first(verb, noun, rule):
    found = derivations([verb], [noun, "maison"], FORMS)
    assert set(found["noun"]) == {noun}
    assert tuple(found.loc[0, ["stem_kind", "suffix", "names", "exact"]]) == rule


def test_every_learned_stem_derives_its_example():
    written = packaged_table(DATA / "stems.tsv")["example"]
    examples = {tuple(example.removeprefix("s'").split("/")) for example in written}
    found = derivations(*(sorted(set(words)) for words in zip(*examples, strict=True)), FORMS)
    assert examples <= set(zip(found["verb"], found["noun"], strict=True))


def test_the_papers_likeness():
    assert alike("protéger", "protection")
    assert alike("nommer", "nomination")
    assert alike("tuer", "tu")  # too short for any edit, but only the infinitive's ending differs
    assert not alike("tuer", "mue")
    assert not alike("redouter", "crainte")


@given(st.text("abc", max_size=6), st.text("abc", max_size=6), st.integers(-1, 3))
def test_within_agrees_with_the_edit_distance(first, second, edits):
    assert within(first, second, edits) == (edit_distance(first, second) <= edits)
