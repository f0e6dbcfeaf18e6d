"""Mending the errors that parsers make most often, before a text is labelled.

Each rule looks for something that French grammar rules out, so it seldom touches a sound tree. A
word only moves to an ancestor, or to a sister that stays in place, so the heads still form a tree.
"""

import numpy as np

from treille.corpus.grammar import QUANTIFIERS, SUBJECT_CONTROL
from treille.corpus.subjects import INVERTED, WORDS
from treille.corpus.tokens import Tokens

_PERSONS = {"me": "je", "te": "tu", "nous": "nous", "vous": "vous"}  # each clitic's subject
_DEPTH = 4  # how many nouns a word may climb past
_GENDERS = dict.fromkeys(("le", "un", "du", "au", "ce", "cet"), 1)
_GENDERS |= dict.fromkeys(("la", "une", "cette", "sa", "ma"), 2)
_CLITICS = ("ne", "n'", *_PERSONS, "se", "le", "la", "les", "lui", "leur", "y", "en")


def repair(tokens: Tokens) -> None:
    _tags(tokens)
    _auxiliaries(tokens)
    _upturned(tokens)
    _speakers(tokens)
    _participles(tokens)
    _adverbials(tokens)
    _agreement(tokens)
    _lost_subjects(tokens)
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
    """What a word's form rules out: "il est fier" has no verb, nor "est-ce que" an object."""
    head, previous = tokens.head, tokens.previous
    verbs = np.flatnonzero(tokens.tag.among("VERB") & tokens.has(tokens.relation.among("cop")))
    bare = tokens.inflection.among("infinitive", "finite")[verbs]
    bare &= ~tokens.has(tokens.relation.among("mark", "case", "obj"))[verbs]
    _retag(tokens, verbs[bare], "ADJ")
    # "vit" is from vivre, unless there is something to see.
    sees = tokens.has(tokens.relation.among("obj", "ccomp", "xcomp") | tokens.plain.among("se"))
    lives = tokens.spelling.among("vit", "vis") & tokens.lemma.among("voir") & ~sees
    tokens.lemma.codes[lives] = tokens.lemma.numbers.number("vivre")

    hyphens = np.flatnonzero(tokens.spelling.among("-") & tokens.glued & tokens.glued[previous])
    first, second = previous[hyphens], tokens.next[hyphens]
    joined = (head[first] != second) & ~tokens.tag.among("PRON", "VERB")[second]
    _relabel(tokens, hyphens, "punct")
    _relabel(tokens, second[joined & (second != tokens.nobody)], "compound")

    que = np.flatnonzero(tokens.plain.among("que") & tokens.spelling.among("ce")[previous])
    est = previous[previous[que]]
    asks = tokens.spelling.among("est")[est] & tokens.glued[est]
    _relabel(tokens, que[asks & ~tokens.plain.among("que")[previous[est]]], "discourse")
    conjunction = tokens.plain.among("que") & tokens.tag.among("SCONJ")
    conjunction &= tokens.relation.among("obj")
    _relabel(tokens, conjunction & tokens.relation.among("ccomp")[head], "mark")
    subject = tokens.relation.among("nsubj")
    _relabel(tokens, subject & tokens.plain.among("me", "te"), "iobj")
    elided = tokens.spelling.among("l'") & ~tokens.spelling.among("on")[tokens.next]
    _relabel(tokens, subject & elided, "obj")
    _relabel(tokens, tokens.spelling.among("t") & tokens.tag.among("VERB", "AUX")[previous], "dep")


def _auxiliaries(tokens: Tokens) -> None:
    """An auxiliary is no predicate, and its dependents are its verb's."""
    head, relation = tokens.head, tokens.relation
    helps = relation.among("aux") | (relation.among("dep") & tokens.spelling.among("faire"))
    helps &= tokens.lemma.among("avoir", "être", "faire") | tokens.tag.among("AUX")
    helps &= tokens.tag.among("VERB")[head]
    _retag(tokens, helps, "AUX")
    words = np.flatnonzero(helps[head] & relation.among("nsubj", "obj", "iobj", "obl", "expl"))
    head[words] = head[head[words]]


def _upturned(tokens: Tokens) -> None:
    """Parsers make "Marie charge le camion" one noun phrase, with the verb inside it."""
    head, relation = tokens.head, tokens.relation
    verb = tokens.inflection.among("finite") & relation.among("flat", "amod")
    verb &= relation.among("root")[head] & (head == tokens.previous)
    _relabel(tokens, verb, "acl")  # whose subject is its noun
    own = tokens.child(verb)[head]
    words = np.flatnonzero((tokens.index > own) & relation.among("nmod", "obj", "obl", "appos"))
    introduced = tokens.has(relation.among("case"))[words]
    head[words] = own[words]
    _relabel(tokens, words[introduced], "obl:arg")
    _relabel(tokens, words[~introduced], "obj")


def _speakers(tokens: Tokens) -> None:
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
    helping = tokens.plain.among(*_CLITICS) | tokens.tag.among("AUX")
    for _ in range(2):
        before = np.where(helping[before], tokens.previous[before], before)
    tag = tokens.lemma.among(*WORDS["quoting"])[verbs] & tokens.spelling.among(",", "»")[before]
    tag &= ~tokens.spelling.among("dit", "dits")[verbs] | ~tokens.tag.among("PROPN")[head[verbs]]
    relative = tokens.plain.among("que", "comme", "où", "dont", "quand", "lorsque")[before]
    relative &= (~tokens.inflection.among("participle") | tokens.has(relation.among("aux")))[verbs]
    _relabel(tokens, speaker[verbs[tag | relative]], "nsubj")
    tokens.inflection.codes[verbs[tag]] = tokens.inflection.numbers.number("finite")


def _participles(tokens: Tokens) -> None:
    """With no auxiliary, a past participle modifies its noun, has no object, and is no clause."""
    head, relation = tokens.head, tokens.relation
    bare = tokens.inflection.among("participle")
    bare &= ~tokens.has(relation.among("aux", "cop", "mark", "nsubj", "det", "case"))
    _relabel(tokens, bare & relation.among("ccomp"), "advcl")
    modifies = bare & tokens.tag.among("NOUN", "PROPN")[head] & (tokens.index > head)
    _relabel(tokens, modifies & relation.among("nmod", "parataxis"), "acl")
    present = tokens.inflection.among("gerund") & ~tokens.has(relation.among("det", "case"))
    _relabel(tokens, present & relation.among("nmod") & (head == tokens.previous), "acl")
    objects = (modifies & tokens.label.among("acl"))[head] & relation.among("obj")
    de = tokens.plain.among("de") & (tokens.previous == head[head]) & objects[head]
    _relabel(tokens, objects & (tokens.index > head), "xcomp")  # "une ville appelée Rome"
    _relabel(tokens, de, "case")
    _relabel(tokens, head[de], "obl:arg")


def _adverbials(tokens: Tokens) -> None:
    """As in "en partant" and "pour partir": they modify a verb, and are no complement."""
    head, gerund = tokens.head, tokens.inflection.among("gerund")
    en = tokens.plain.among("en") & gerund[head] & (tokens.index < head)
    _relabel(tokens, en, "mark")
    found = np.flatnonzero(tokens.has(en) & tokens.relation.among("obl", "obj", "acl", "nmod"))
    purpose = tokens.has(tokens.plain.among("pour", "sans") & tokens.relation.among("mark"))
    purpose &= tokens.inflection.among("infinitive") & tokens.relation.among("acl")
    found = np.append(found, np.flatnonzero(purpose))
    _relabel(tokens, found, "advcl")
    nominal = tokens.tag.among("NOUN", "PROPN", "NUM") & ~tokens.has(tokens.relation.among("cop"))
    for _ in range(_DEPTH):
        found = found[nominal[head[found]] & (head[head[found]] != tokens.nobody)]
        head[found] = head[head[found]]


def _agreement(tokens: Tokens) -> None:
    """In "l'ouverture des frontières, longtemps réclamée", only the first noun agrees."""
    head, relation = tokens.head, tokens.relation
    participle = tokens.inflection.among("participle") & tokens.label.among("acl")
    qui = tokens.has(tokens.spelling.among("qui") & relation.among("nsubj"))
    words = np.flatnonzero(
        (participle | (qui & tokens.label.among("acl:relcl"))) & (head < tokens.index)
    )
    finite = np.minimum(tokens.child(relation.among("aux", "cop"))[words], words)
    forms, index = np.unique(tokens.spelling.codes[finite], return_inverse=True)
    endings = np.array([_agrees(tokens.spelling.names[form]) for form in forms.tolist()], int)
    number, gender, verb_number = endings.reshape(-1, 3)[index].T
    bare = participle[words] & (finite == words)
    number, gender = np.where(bare, number, verb_number * qui[words]), gender * bare

    common = (
        tokens.tag.among("NOUN") & ~tokens.has(relation.among("conj")) & ~relation.among("conj")
    )
    own_number = np.where(tokens.inflection.among("plural"), 2, 1) * common
    articles = tokens.spelling.translate(_GENDERS)
    own_gender = articles[tokens.child((articles > 0) & relation.among("det", "case"))] * common

    def clashes(nouns: np.ndarray) -> np.ndarray:
        return np.array((own_number[nouns] * number == 2) | (own_gender[nouns] * gender == 2))

    nouns, climbs = head[words], relation.among("nmod", "appos")
    lost = clashes(nouns)
    for _ in range(_DEPTH):
        lost &= climbs[nouns]
        nouns = head[nouns]
        found = lost & ~clashes(nouns) & tokens.tag.among("NOUN", "PROPN", "PRON")[nouns]
        head[words[found]], lost = nouns[found], lost & ~found


def _agrees(form: str) -> tuple[int, int, int]:
    """As a participle, its number and gender; as a finite verb, its number. 0 if it hides them."""
    number = 0 if form.endswith("is") else 1 + form.endswith("s")
    plural = form.endswith(("ent", "ont")) and not form.endswith(("vient", "tient", "sent"))
    verb_number = 0 if form.endswith(("s", "z", "sent")) else 1 + plural
    return number, 1 + form.removesuffix("s").endswith("e"), verb_number


def _lost_subjects(tokens: Tokens) -> None:
    """A finite verb that has no subject takes the last bare noun before it."""
    head, relation = tokens.head, tokens.relation
    finite = tokens.inflection.among("finite") | tokens.has(relation.among("aux"))
    finite &= tokens.tag.among("VERB") & ~tokens.inflection.among("infinitive", "vous", "gerund")
    dummy = relation.among("expl") & tokens.plain.among("il")
    lacking = finite & ~tokens.has(relation.among("nsubj", "csubj") | dummy)
    bare = tokens.tag.among("NOUN", "PROPN") & ~tokens.has(relation.among("case"))
    bare &= relation.among("obl", "obj", "dep", "nmod", "appos", "advcl", "xcomp")
    bare &= ~tokens.lemma.among(*WORDS["circumstances"])
    _relabel(tokens, bare & lacking[head] & (tokens.index < head), "nsubj")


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
    second = tokens.child(tokens.relation.among("nsubj"))[verbs] < words
    wrong |= second & tokens.has(tokens.relation.among("case"))[words]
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
    enclitic = tokens.relation.among("dep") & (head == tokens.previous) & tokens.glued[head]
    _relabel(tokens, enclitic & tokens.plain.among("moi", "lui", "leur"), "iobj")  # "dis-moi"
    asks = tokens.has(tokens.spelling.among("?")) & ~tokens.has(tokens.relation.among("nsubj"))
    _relabel(tokens, enclitic & tokens.plain.among("nous", "vous") & asks[head], "nsubj")
    _relabel(tokens, enclitic & tokens.plain.among("le", "la", "les"), "obj")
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
    bare, watching = infinitive & ~tokens.has(case), tokens.lemma.among(*WORDS["watching"])
    governing = modal | watching | tokens.lemma.among(*WORDS["bare"])
    listed = bare & relation.among("xcomp")
    listed &= tokens.spelling.among(",")[tokens.previous] | ~governing[head]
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
    urging |= bare[words] & watching[verbs]
    moved = free & (telling | (urging & relation.among("obj")[nouns]))
    head[words[moved]] = verbs[moved]
    _relabel(tokens, words[moved], "xcomp")

    # The que of "ce qu'il faut faire", and the place in "laisser cuire au four"
    completing = tokens.child(infinitive & relation.among("xcomp"))
    que = relation.among("obj") & tokens.plain.among("que") & modal[head]
    after = relation.among("obl") & (tokens.index > completing[head]) & ~infinitive
    words = np.flatnonzero(que | (after & (modal | watching)[head]))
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
    caused = (
        tokens.has(tokens.label.among("aux:caus")) | tokens.lemma.among(*WORDS["watching"])[head]
    )
    active = ~tokens.inflection.among("participle") | tokens.has(tokens.plain.among("se"))
    _relabel(tokens, tokens.label.among("obl:agent") & (verb & active & ~caused)[head], "obl:arg")

    # Neither "quand il part" nor a second finite verb completes a verb.
    marks = tokens.plain.among("quand", "lorsque", "lorsqu'", "puisque", "puisqu'", "car", "mais")
    _relabel(tokens, relation.among("ccomp") & tokens.has(marks & (index < head)), "advcl")
    tensed = verb & tokens.inflection.among("finite", "gerund")
    _relabel(
        tokens, relation.among("xcomp") & tensed & ~tokens.has(relation.among("case")), "advcl"
    )

    # An argument that has no preposition is an object, and so is "beaucoup de neige".
    amount = relation.among("advmod") & tokens.lemma.among(*QUANTIFIERS, "davantage")
    amount &= tokens.has(noun & tokens.plain.among("de")[case])
    bare = tokens.label.among("obl:arg") | (relation.among("nmod") & determined)
    bare = ((bare & noun) | amount) & (case == tokens.nobody) & (index > head)
    bare &= ~tokens.has(tokens.spelling.among("au", "aux", "du", "des") | relation.among("mark"))
    bare &= ~tokens.lemma.among(*WORDS["circumstances"]) & (index <= head + 4)
    _relabel(tokens, bare & (verb & ~tokens.has(relation.among("obj")))[head], "obj")
