"""Repairs of single words, whose form rules out their tag or their function."""

import numpy as np

from treille.corpus.grammar import SUBJECT_CONTROL
from treille.corpus.repairs.edits import CLITICS, PERSONS, relabel, retag
from treille.corpus.subjects import WORDS
from treille.corpus.tokens import Tokens


def mend_tags(tokens: Tokens) -> None:
    """What a word's form rules out: "il est fier" has no verb, nor "est-ce que" an object."""
    head, previous = tokens.head, tokens.previous
    verbs = np.flatnonzero(tokens.tag.among("VERB") & tokens.has(tokens.relation.among("cop")))
    bare = tokens.inflection.among("infinitive", "finite")[verbs]
    bare &= ~tokens.has(tokens.relation.among("mark", "case", "obj"))[verbs]
    retag(tokens, verbs[bare], "ADJ")
    # "vit" is from vivre, unless there is something to see.
    sees = tokens.has(tokens.relation.among("obj", "ccomp", "xcomp") | tokens.plain.among("se"))
    lives = tokens.spelling.among("vit", "vis") & tokens.lemma.among("voir") & ~sees
    tokens.lemma.codes[lives] = tokens.lemma.numbers.number("vivre")

    hyphens = np.flatnonzero(tokens.spelling.among("-") & tokens.glued & tokens.glued[previous])
    first, second = previous[hyphens], tokens.next[hyphens]
    joined = (head[first] != second) & ~tokens.tag.among("PRON", "VERB")[second]
    relabel(tokens, hyphens, "punct")
    relabel(tokens, second[joined & (second != tokens.nobody)], "compound")

    que = np.flatnonzero(tokens.plain.among("que") & tokens.spelling.among("ce")[previous])
    est = previous[previous[que]]
    asks = tokens.spelling.among("est")[est] & tokens.glued[est]
    relabel(tokens, que[asks & ~tokens.plain.among("que")[previous[est]]], "discourse")
    conjunction = tokens.plain.among("que") & tokens.tag.among("SCONJ")
    conjunction &= tokens.relation.among("obj")
    relabel(tokens, conjunction & tokens.relation.among("ccomp")[head], "mark")
    subject = tokens.relation.among("nsubj")
    relabel(tokens, subject & tokens.plain.among("me", "te"), "iobj")
    elided = tokens.spelling.among("l'") & ~tokens.spelling.among("on")[tokens.next]
    relabel(tokens, subject & elided, "obj")
    relabel(tokens, tokens.spelling.among("t") & tokens.tag.among("VERB", "AUX")[previous], "dep")


def mend_pronouns(tokens: Tokens) -> None:
    """A pronoun just before its verb is an argument, unless it is the il of "il suffit de"."""
    head, relation, plain = tokens.head, tokens.relation, tokens.plain
    of_verb = tokens.tag.among("VERB")[head] & (tokens.index < head)
    clitic, pronoun = of_verb & (tokens.next == head), tokens.tag.among("PRON")
    article = pronoun & plain.among("le", "la", "les") & relation.among("det")
    relative = pronoun & plain.among("que") & relation.among("dep") & relation.among("acl")[head]
    relabel(tokens, (clitic & article) | (of_verb & relative), "obj")
    en = plain.among("en") & relation.among("mark", "case") & plain.among("se")[tokens.previous]
    relabel(tokens, clitic & en, "iobj")
    retag(tokens, clitic & en, "PRON")

    subject = of_verb & relation.among("nsubj")
    second = subject & plain.among("nous", "vous") & (tokens.child(subject)[head] < tokens.index)
    second &= ~tokens.spelling.among(",", "nous", "vous", "moi", "toi")[tokens.previous]
    second &= ~tokens.tag.among("ADP")[tokens.previous]
    relabel(tokens, second, "iobj")  # "Marie nous a vus"
    empty = tokens.lemma.among(*WORDS["evaluating"]) & tokens.has(relation.among("xcomp", "ccomp"))
    relabel(tokens, subject & plain.among("il") & empty[head], "expl:subj")


def mend_false_objects(tokens: Tokens) -> None:
    """Neither "ensemble", "quelque part" nor the "monsieur" of "oui, monsieur" is an object."""
    previous, spelling = tokens.previous, tokens.spelling
    direct = tokens.relation.among("obj")
    adverb = spelling.among("ensemble") & ~tokens.has(tokens.relation.among("det"))
    adverb |= spelling.among("part") & spelling.among("quelque", "nulle")[previous]
    relabel(tokens, direct & adverb, "advmod")
    called = spelling.among("monsieur", "madame", "mademoiselle", "messieurs", "mesdames")
    relabel(tokens, direct & called & spelling.among(",")[previous], "vocative")


def mend_auxiliaries(tokens: Tokens) -> None:
    """An auxiliary is no predicate, and its dependents are its verb's."""
    head, relation = tokens.head, tokens.relation
    helps = relation.among("aux") | (relation.among("dep") & tokens.spelling.among("faire"))
    helps &= tokens.lemma.among("avoir", "être", "faire") | tokens.tag.among("AUX")
    helps &= tokens.tag.among("VERB")[head]
    retag(tokens, helps, "AUX")
    words = np.flatnonzero(helps[head] & relation.among("nsubj", "obj", "iobj", "obl", "expl"))
    head[words] = head[head[words]]


def mend_clitics(tokens: Tokens) -> None:
    """A clitic's form tells its function, and its agreement whether it is reflexive."""
    head = tokens.head
    enclitic = tokens.relation.among("dep") & (head == tokens.previous) & tokens.glued[head]
    relabel(tokens, enclitic & tokens.plain.among("moi", "lui", "leur"), "iobj")  # "dis-moi"
    asks = tokens.has(tokens.spelling.among("?")) & ~tokens.has(tokens.relation.among("nsubj"))
    relabel(tokens, enclitic & tokens.plain.among("nous", "vous") & asks[head], "nsubj")
    relabel(tokens, enclitic & tokens.plain.among("le", "la", "les"), "obj")
    words = np.flatnonzero(
        tokens.plain.among(*CLITICS[2:-2]) & tokens.relation.among("obj", "iobj", "expl")
    )
    words = words[(words < head[words]) & tokens.tag.among("VERB")[head[words]]]
    words = words[~tokens.has(tokens.relation.among("case"))[words]]
    verbs = head[words]
    retag(tokens, words, "PRON")
    relabel(tokens, words[tokens.plain.among("lui", "leur")[words]], "iobj")
    direct = tokens.plain.among("le", "la", "les")[words] & tokens.relation.among("iobj")[words]
    relabel(tokens, words[direct], "obj")

    subject = tokens.child(tokens.relation.among("nsubj") | tokens.label.among("expl:subj"))
    governed = tokens.relation.among("xcomp")[verbs]
    governed &= tokens.lemma.among(*SUBJECT_CONTROL)[head[verbs]]
    own = subject[np.where(governed, head[verbs], verbs)]
    person = tokens.plain.translate({name: n for n, name in enumerate(PERSONS, 1)})[words]
    agrees = tokens.plain.translate({name: n for n, name in enumerate(PERSONS.values(), 1)})[own]
    dummy = tokens.label.among("expl:comp")[words]
    order = tokens.plain.among("vous")[words] & tokens.inflection.among("vous")[verbs]
    reflexive = (person == agrees) | order | (dummy & (own == tokens.nobody))
    relabel(tokens, words[(person > 0) & dummy], "iobj")
    relabel(tokens, words[(person > 0) & reflexive], "expl:pv")
