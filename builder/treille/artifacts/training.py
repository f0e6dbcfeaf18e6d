"""The second stage: the general class, and the signals that the class model learns from."""

import pandas as pd

from treille.artifacts.general import fit_general, general_signals, labelled_nouns
from treille.artifacts.space import NounSpace
from treille.stage import Inputs, Tables
from treille.tally import Tally


def prepare(inputs: Inputs, tally: Tally) -> Tables:
    space = NounSpace(inputs)
    signals = general_signals(space)
    scorer = fit_general(signals, labelled_nouns(space))
    return {"artifact_scores": pd.DataFrame({"score": scorer(signals), "method": scorer.method})}
