"""Choosing a verb's sense in a sentence: a conditional logit, folded into one profile a sense.

A use is a row of `cues` and word vectors. A sense's profile is a row of the same width, and their
product is the sense's logit. The stage makes the profiles, and `chooser` applies them.
"""

from treille.core.stage import Stage

STAGE = Stage(
    "sense_choice",
    "treille.methods.sense_choice.stage:profile_senses",
    "Learning to choose senses in text",
)
