"""Mending the errors that parsers make most often, before a text is labelled.

Each rule looks for something that French grammar rules out, so it leaves a sound tree alone. A word
only moves to an ancestor, or to a sister that stays in place, so the heads still form a tree.
"""

import numpy as np

from treille.corpus.grammar import SUBJECT_CONTROL
from treille.corpus.subjects import WORDS
from treille.corpus.tokens import Tokens

_PERSONS = {"me": "je", "te": "tu", "nous": "nous", "vous": "vous"}  # each clitic's subject
_CLITICS = ("ne", "n'", *_PERSONS, "se", "le", "la", "les", "lui", "leur", "y", "en")


def repair(tokens: Tokens) -> None:
    _tags(tokens)
    _gerunds(tokens)
    _subjects(tokens)
    _clitics(tokens)
    _infinitives(tokens)
    _complements(tokens)


def _relabel(tokens: Tokens, words: np.ndarray, label: str) -> None:
    tokens.label.codes[words] = tokens.label.numbers.number(label)
    tokens.relation.codes[words] = tokens.relation.numbers.number(label.partition(":")[0])


def _retag(tokens: Tokens, words: np.ndarray, tag: str) -> None:
    tokens.tag.codes[words] = tokens.tag.numbers.number(tag)


def _tags(tokens: Tokens) -> None:
    """No verb is in "il est fier", no two nouns in "bain-marie", no object in "est-ce que"."""
    head, previous = tokens.head, tokens.previous
    verbs = np.flatnonzero(tokens.tag.among("VERB") & tokens.has(tokens.relation.among("cop")))
    bare = tokens.inflection.among("infinitive", "finite")[verbs]
    bare &= ~tokens.has(tokens.relation.among("mark", "case", "obj"))[verbs]
    _retag(tokens, verbs[bare], "ADJ")

    hyphens = np.flatnonzero(tokens.spelling.among("-") & tokens.glued & tokens.glued[previous])
    first, second = previous[hyphens], tokens.next[hyphens]
    joined = (head[first] != second) & ~tokens.tag.among("PRON", "VERB")[second]
    _relabel(tokens, hyphens, "punct")
    _relabel(tokens, second[joined & (second != tokens.nobody)], "compound")

    que = np.flatnonzero(tokens.plain.among("que") & tokens.spelling.among("ce")[previous])
    est = previous[previous[que]]
    asks = tokens.spelling.among("est")[est] & tokens.glued[est]
    _relabel(tokens, que[asks & ~tokens.plain.among("que")[previous[est]]], "mark")


def _gerunds(tokens: Tokens) -> None:
    """With en, a present participle modifies a verb. It is no complement."""
    head, gerund = tokens.head, tokens.inflection.among("gerund")
    en = tokens.plain.among("en") & gerund[head] & (tokens.index < head)
    _relabel(tokens, en, "mark")
    found = np.flatnonzero(tokens.has(en) & tokens.relation.among("obl", "obj", "acl", "nmod"))
    _relabel(tokens, found, "advcl")
    nominal = tokens.tag.among("NOUN", "PROPN", "NUM")
    for _ in range(2):
        found = found[nominal[head[found]] & (head[head[found]] != tokens.nobody)]
        head[found] = head[head[found]]


def _subjects(tokens: Tokens) -> None:
    """A verb has one subject, which agrees with it and follows no preposition."""
    head, index = tokens.head, tokens.index
    lacking = ~tokens.has(tokens.relation.among("nsubj"))
    strays = np.flatnonzero(tokens.relation.among("dep") & tokens.spelling.among("qui", "dont"))
    qui = tokens.spelling.among("qui")[strays]
    _relabel(tokens, strays[qui & lacking[head[strays]]], "nsubj")
    _relabel(tokens, strays[~qui], "iobj")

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
    _relabel(tokens, words[wrong], "dislocated")

    twice = tokens.spelling.among("nous", "vous")
    twice &= tokens.spelling.codes == tokens.spelling.codes[tokens.previous]
    _relabel(tokens, twice & (index < head), "expl:pv")  # "vous vous trompez"
    words = words[~wrong & (words < verbs) & ~twice[words]]
    nearest = np.zeros_like(head)
    np.maximum.at(nearest, head[words], words)
    _relabel(tokens, words[nearest[head[words]] != words], "dislocated")


def _clitics(tokens: Tokens) -> None:
    """A clitic's form tells its function, and its agreement whether it is reflexive."""
    head = tokens.head
    words = np.flatnonzero(
        tokens.plain.among(*_CLITICS[2:-2]) & tokens.relation.among("obj", "iobj", "expl")
    )
    words = words[(words < head[words]) & tokens.tag.among("VERB")[head[words]]]
    words = words[~tokens.has(tokens.relation.among("case"))[words]]
    verbs = head[words]
    _retag(tokens, words, "PRON")
    _relabel(tokens, words[tokens.plain.among("lui", "leur")[words]], "iobj")
    direct = tokens.plain.among("le", "la", "les")[words] & tokens.relation.among("iobj")[words]
    _relabel(tokens, words[direct], "obj")

    subject = tokens.child(tokens.relation.among("nsubj"))
    governed = tokens.relation.among("xcomp")[verbs]
    governed &= tokens.lemma.among(*SUBJECT_CONTROL)[head[verbs]]
    own = subject[np.where(governed, head[verbs], verbs)]
    person = tokens.plain.translate({name: n for n, name in enumerate(_PERSONS, 1)})[words]
    agrees = tokens.plain.translate({name: n for n, name in enumerate(_PERSONS.values(), 1)})[own]
    dummy = tokens.label.among("expl:comp")[words]
    order = tokens.plain.among("vous")[words] & tokens.inflection.among("vous")[verbs]
    reflexive = (person == agrees) | order | (dummy & (own == tokens.nobody))
    _relabel(tokens, words[(person > 0) & dummy], "iobj")
    _relabel(tokens, words[(person > 0) & reflexive], "expl:pv")


def _infinitives(tokens: Tokens) -> None:
    """Which verb an infinitive completes, and which complements are the infinitive's."""
    head, relation = tokens.head, tokens.relation
    infinitive, case = tokens.inflection.among("infinitive"), relation.among("case", "mark")
    modal = tokens.lemma.among(*SUBJECT_CONTROL, "falloir")
    listed = infinitive & relation.among("xcomp") & tokens.spelling.among(",")[tokens.previous]
    listed &= (tokens.inflection.among("infinitive", "vous") & ~modal)[head]
    _relabel(tokens, listed, "conj")  # "saler, poivrer, ajouter le vinaigre"

    # "promettre aux habitants de partir" and "empêcher l'eau de passer", hung on the noun
    words = np.flatnonzero(infinitive & relation.among("acl"))
    nouns, marker = head[words], tokens.child(case)
    verbs, de = head[nouns], tokens.plain.among("de")[marker[words]]
    free = ~tokens.has(relation.among("xcomp", "ccomp", "csubj"))[verbs]
    telling = tokens.lemma.among(*WORDS["promising"], *WORDS["ordering"], *WORDS["asking"])[verbs]
    telling &= ~tokens.has(relation.among("obj") | tokens.label.among("aux:pass"))[verbs]
    telling &= de & relation.among("obl")[nouns] & tokens.plain.among("à")[marker[nouns]]
    urging = de & tokens.lemma.among(*WORDS["urging"]["de"])[verbs]
    urging |= (
        tokens.plain.among("à")[marker[words]] & tokens.lemma.among(*WORDS["urging"]["à"])[verbs]
    )
    moved = free & (telling | (urging & relation.among("obj")[nouns]))
    head[words[moved]] = verbs[moved]
    _relabel(tokens, words[moved], "xcomp")

    # The que of "ce qu'il faut faire"
    completing = tokens.child(infinitive & relation.among("xcomp"))
    words = np.flatnonzero(relation.among("obj") & tokens.plain.among("que") & modal[head])
    words = words[completing[head[words]] != tokens.nobody]
    head[words] = completing[head[words]]


def _complements(tokens: Tokens) -> None:
    head, relation, index = tokens.head, tokens.relation, tokens.index
    verb, noun = tokens.tag.among("VERB"), tokens.tag.among("NOUN", "PROPN")
    case, determined = tokens.child(relation.among("case")), tokens.has(relation.among("det"))

    # What follows a participle is its own: "le montant perçu par l'huissier".
    words = np.flatnonzero(relation.among("nmod") & ~verb & (head < case) & (case < index))
    before = tokens.previous[case[words]]
    moved = verb[before] & (head[before] == head[words]) & ~tokens.plain.among("de")[case[words]]
    head[words[moved]] = before[moved]
    _relabel(tokens, words[moved], "obl")

    # "notifiée par lettre" has no agent.
    means = tokens.label.among("obl:agent") & tokens.tag.among("NOUN") & ~determined
    means &= tokens.plain.among("par")[case] & (case == tokens.previous)
    _relabel(tokens, means, "obl:mod")

    # An argument that has no preposition is an object.
    bare = tokens.label.among("obl:arg") & noun & (case == tokens.nobody) & (index > head)
    bare &= ~tokens.has(tokens.spelling.among("au", "aux", "du", "des") | relation.among("mark"))
    bare &= ~tokens.lemma.among(*WORDS["circumstances"]) & (index <= head + 4)
    _relabel(tokens, bare & (verb & ~tokens.has(relation.among("obj")))[head], "obj")

    # A clause that completes a verb has a tense.
    untensed = relation.among("ccomp") & tokens.inflection.among("participle", "gerund")
    untensed &= ~tokens.has(relation.among("aux", "cop", "mark", "nsubj"))
    _relabel(tokens, untensed, "advcl")
