import pandas as pd
import pytest

from treille.core.stage import Inputs
from treille.methods.nominalizations.morphology import verb_forms
from treille.methods.nominalizations.signals.definitions import read_definitions
from treille.methods.nominalizations.signals.translations import find_parallels
from treille.methods.nominalizations.vocabulary import Vocabulary

SENSES = [
    ("jet", "n", "Action de jeter"),
    ("arrêt", "n", "Action de s'arrêter ; fait d'être bloqué"),
    ("tension", "n", "État de ce qui est tendu"),
    ("ventilation", "n", "Action de renouveler l'air"),
    ("arrosoir", "n", "Récipient qui permet d'arroser"),
    ("bâtir", "v", ""),
    ("construction", "n", ""),
]
FOREIGN = [
    (5, "deu", "bauen"),
    (5, "ita", "costruire"),
    (5, "spa", "edificar"),
    (6, "deu", "bau"),
    (6, "ita", "costruzione"),
    (6, "por", "edificação"),
]
WORDS = Vocabulary(
    pd.DataFrame(index=["arroser", "arrêter", "bloquer", "bâtir", "jeter", "renouveler", "tendre"]),
    pd.DataFrame(index=[lemma for lemma, pos, _ in SENSES if pos == "n"]),
)


@pytest.fixture
def inputs(tmp_path):
    foreign = pd.DataFrame(FOREIGN, columns=["sense", "language", "key"])
    tables = {
        "french_senses": pd.DataFrame(SENSES, columns=["lemma", "pos", "definition"]),
        "foreign_translations": foreign.assign(word=foreign["key"]),
        "lefff": pd.DataFrame(
            {"form": ["tendu", "bloqué"], "lemma": ["tendre", "bloquer"], "tags": "Kms"}
        ).assign(category="v"),
    }
    for name, table in tables.items():
        table.to_parquet(tmp_path / name)
    return Inputs({name: tmp_path / name for name in tables})


def test_definitions_give_the_verb_of_an_event_or_a_state_but_not_of_an_instrument(inputs):
    defining = read_definitions(inputs, WORDS, verb_forms(inputs)).defining
    assert defining.set_index(["verb", "noun"])["bare"].to_dict() == {
        ("jeter", "jet"): True,
        ("arrêter", "arrêt"): True,
        ("bloquer", "arrêt"): True,
        ("tendre", "tension"): True,
        ("renouveler", "ventilation"): False,
    }


def test_a_parallel_needs_one_stem_in_one_language(inputs):
    found = find_parallels(inputs, WORDS)[["word_verb", "word_noun"]]
    assert found.to_numpy().tolist() == [["bauen", "bau"], ["costruire", "costruzione"]]
