"""The first stage: the lexicons' words and texts as matrices. It waits for no model."""

from treille.core.matrices import packed
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.english import English
from treille.knowledge.french import French
from treille.methods.word_senses.compounds import forms_of
from treille.methods.word_senses.defining_words import defining_words
from treille.methods.word_senses.glosses import gloss_matrices
from treille.methods.word_senses.languages import foreign_matrices, read_readings
from treille.methods.word_senses.translations import translation_matrices


def index_lexicons(inputs: Inputs, tally: Tally) -> Tables:
    """`sense_matrices`, from which `Resources` starts."""
    english, french = English(inputs), French(inputs["french_words"])
    forms, readings = forms_of(inputs, french), read_readings(inputs, french)
    matrices = (
        gloss_matrices(english)
        | defining_words(readings, french, forms)
        | foreign_matrices(inputs, readings, french, english)
        | translation_matrices(inputs, french, english, forms)
    )
    return {"sense_matrices": packed(matrices)}
