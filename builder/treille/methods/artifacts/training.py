"""The second stage: the class of all artifacts, and what the class model learns from."""

import numpy as np
import pandas as pd

from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.methods.artifacts.general import fit_general, general_signals, labelled_nouns
from treille.methods.artifacts.lessons import all_lessons, play
from treille.methods.artifacts.senses import label_proposals, propose
from treille.methods.artifacts.signals import Comparer
from treille.methods.artifacts.space import NounSpace


def prepare(inputs: Inputs, tally: Tally) -> Tables:
    space = NounSpace(inputs)
    signals = general_signals(space)
    general = fit_general(signals, labelled_nouns(space))
    scores = general(signals)
    comparer = Comparer(space, scores)
    lessons = all_lessons(space, inputs["wolf"])
    found = [comparer.candidates(lesson.seeds) for lesson in lessons]
    proposals = [
        propose(space, lesson.members, candidates.fit)
        for lesson, candidates in zip(lessons, found, strict=True)
        if not lesson.distant
    ]
    nothing = propose(space, np.array([], int), space.taxonomy.artifact)
    return {
        "artifact_scores": pd.DataFrame({"score": scores, "method": general.method}),
        "artifact_lessons": play(lessons, found),
        "artifact_sense_lessons": label_proposals(pd.concat(proposals or [nothing])),
    }
