import numpy as np
import pandas as pd
import pytest

from treille.methods.sense_choice import model
from treille.methods.sense_choice.cues import Nouns
from treille.methods.sense_choice.signals import Signal


def test_the_logit_finds_the_weights_that_made_its_data():
    random = np.random.default_rng(0)
    values = pd.DataFrame(random.normal(size=(9000, 2)), columns=["a", "b"])
    logits = (values @ [1.5, -0.5] + random.gumbel(size=9000)).to_numpy().reshape(-1, 3)
    right = logits == logits.max(axis=1, keepdims=True)
    pairs = pd.DataFrame({"use": np.arange(9000) // 3, "right": right.ravel()})
    assert model.fit(pairs, values) == pytest.approx({"a": 1.5, "b": -0.5}, abs=0.1)


def test_a_profile_gives_the_logit_of_its_signals_and_no_use_remembers_itself():
    random, nouns = np.random.default_rng(0), Nouns([], np.zeros(0), np.zeros((0, 2), np.float32))
    senses = pd.DataFrame({"lemma": ["voler", "voler"]})
    labels = pd.DataFrame({"sent_id": ["s1"], "lemma": ["voler"], "sense": [1]})
    uses = random.random((1, nouns.width), np.float32)
    signals = [Signal.on("a", ["obj", "se"], random.random((2, 2))), Signal.on("a", ["se"], [1, 2])]
    _, values = model.training_rows(senses, labels, uses, signals, nouns)
    profiles = model.profiles(signals, {"a": 3}, (2, nouns.width))
    assert profiles @ uses[0] == pytest.approx(3 * values.pop("a"))
    assert not values.to_numpy().any()
