"""Mending the errors that parsers make most often, before a text is labelled.

Each rule looks for something that French grammar rules out, so it seldom touches a sound tree. A
word only moves to an ancestor or a sister, or changes places with the root, so the heads still form
a tree.
"""

from treille.corpus.repairs import attachments, subjects, words
from treille.corpus.tokens import Tokens


def repair(tokens: Tokens) -> None:
    words.mend_tags(tokens)
    words.mend_pronouns(tokens)
    words.mend_false_objects(tokens)
    words.mend_auxiliaries(tokens)
    subjects.mend_upturned(tokens)
    attachments.mend_fronted(tokens)
    subjects.mend_speakers(tokens)
    attachments.mend_participles(tokens)
    attachments.mend_adverbials(tokens)
    attachments.mend_agreement(tokens)
    subjects.mend_lost_subjects(tokens)
    subjects.mend_subjects(tokens)
    words.mend_clitics(tokens)
    attachments.mend_infinitives(tokens)
    attachments.mend_complements(tokens)
