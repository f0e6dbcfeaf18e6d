"""Repairs that give each verb its one subject."""

import numpy as np

from treille.corpus.repairs.edits import CLITICS, relabel
from treille.corpus.subjects import INVERTED, WORDS
from treille.corpus.tokens import Tokens


def mend_upturned(tokens: Tokens) -> None:
    """Parsers make "Marie charge le camion" one noun phrase, with the verb inside it."""
    head, relation = tokens.head, tokens.relation
    verb = tokens.inflection.among("finite") & relation.among("flat", "amod")
    verb &= relation.among("root")[head] & (head == tokens.previous)
    relabel(tokens, verb, "acl")  # whose subject is its noun
    own = tokens.child(verb)[head]
    words = np.flatnonzero((tokens.index > own) & relation.among("nmod", "obj", "obl", "appos"))
    introduced = tokens.has(relation.among("case"))[words]
    head[words] = own[words]
    relabel(tokens, words[introduced], "obl:arg")
    relabel(tokens, words[~introduced], "obj")


def mend_speakers(tokens: Tokens) -> None:
    """The subject follows the verb in "oui, dit Paul", and in "ce que dit Paul"."""
    head, relation = tokens.head, tokens.relation
    person = tokens.tag.among("NOUN") & tokens.has(relation.among("det"))
    person |= tokens.tag.among("PROPN")
    follows = relation.among("obj", "xcomp", "nsubj") & (tokens.index > head) & person
    speaker = tokens.child(follows & ~tokens.has(relation.among("case")))
    lacking = ~tokens.has(relation.among("nsubj", "csubj", "expl") & (tokens.index < head))
    lacking &= ~tokens.inflection.among("infinitive", "gerund", "vous") & ~relation.among("conj")
    pronoun = tokens.plain.among("nous", "vous") & (tokens.index > head)
    lacking &= ~tokens.has(pronoun | tokens.plain.among(*INVERTED))
    verbs = np.flatnonzero(tokens.tag.among("VERB") & (speaker != tokens.nobody) & lacking)
    before = tokens.previous[verbs]
    helping = tokens.plain.among(*CLITICS) | tokens.tag.among("AUX")
    for _ in range(2):
        before = np.where(helping[before], tokens.previous[before], before)
    tag = tokens.lemma.among(*WORDS["quoting"])[verbs] & tokens.spelling.among(",", "»")[before]
    tag &= ~tokens.spelling.among("dit", "dits")[verbs] | ~tokens.tag.among("PROPN")[head[verbs]]
    relative = tokens.plain.among("que", "comme", "où", "dont", "quand", "lorsque")[before]
    relative &= (~tokens.inflection.among("participle") | tokens.has(relation.among("aux")))[verbs]
    relabel(tokens, speaker[verbs[tag | relative]], "nsubj")
    tokens.inflection.codes[verbs[tag]] = tokens.inflection.numbers.number("finite")


def mend_lost_subjects(tokens: Tokens) -> None:
    """A finite verb that has no subject takes the last bare noun before it."""
    head, relation = tokens.head, tokens.relation
    finite = tokens.inflection.among("finite") | tokens.has(relation.among("aux"))
    finite &= tokens.tag.among("VERB") & ~tokens.inflection.among("infinitive", "vous", "gerund")
    dummy = relation.among("expl") & tokens.plain.among("il")
    lacking = finite & ~tokens.has(relation.among("nsubj", "csubj") | dummy)
    bare = tokens.tag.among("NOUN", "PROPN") & ~tokens.has(relation.among("case"))
    bare &= relation.among("obl", "obj", "dep", "nmod", "appos", "advcl", "xcomp")
    bare &= ~tokens.lemma.among(*WORDS["circumstances"])
    relabel(tokens, bare & lacking[head] & (tokens.index < head), "nsubj")


def mend_subjects(tokens: Tokens) -> None:
    """A verb has one subject, which agrees with it and follows no preposition."""
    head, index = tokens.head, tokens.index
    lacking = ~tokens.has(tokens.relation.among("nsubj"))
    strays = np.flatnonzero(tokens.relation.among("dep") & tokens.spelling.among("qui", "dont"))
    qui = tokens.spelling.among("qui")[strays]
    relabel(tokens, strays[qui & lacking[head[strays]]], "nsubj")
    relabel(tokens, strays[~qui], "iobj")

    words = np.flatnonzero(tokens.relation.among("nsubj") & ~tokens.label.among("nsubj:outer"))
    words = words[tokens.tag.among("VERB")[head[words]]]
    verbs, noun = head[words], tokens.tag.among("NOUN", "PROPN")[words]
    dummy = tokens.child(tokens.relation.among("expl") & tokens.plain.among("il"))[verbs]
    introduced = tokens.has(tokens.relation.among("case") & ~tokens.plain.among("de"))[words]
    unmarked = tokens.inflection.among("infinitive", "vous")[verbs]
    unmarked &= ~tokens.has(tokens.relation.among("aux", "cop"))[verbs]
    wrong = (introduced & ~tokens.tag.among("NUM")[words]) | tokens.tag.among("AUX")[words]
    wrong |= noun & (words < verbs) & (unmarked | ((words < dummy) & (dummy < verbs)))
    wrong |= noun & tokens.lemma.among("falloir")[verbs]
    second = tokens.child(tokens.relation.among("nsubj"))[verbs] < words
    wrong |= second & tokens.has(tokens.relation.among("case"))[words]
    relabel(tokens, words[wrong], "dislocated")

    twice = tokens.spelling.among("nous", "vous")
    twice &= tokens.spelling.codes == tokens.spelling.codes[tokens.previous]
    relabel(tokens, twice & (index < head), "expl:pv")  # "vous vous trompez"
    words = words[~wrong & (words < verbs) & ~twice[words]]
    nearest = np.zeros_like(head)
    np.maximum.at(nearest, head[words], words)
    relabel(tokens, words[nearest[head[words]] != words], "dislocated")
