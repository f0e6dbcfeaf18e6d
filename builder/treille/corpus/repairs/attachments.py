"""Repairs that hang modifiers and complements on the right word."""

import numpy as np

from treille.corpus.grammar import QUANTIFIERS, SUBJECT_CONTROL
from treille.corpus.repairs.edits import DEPTH, relabel
from treille.corpus.subjects import WORDS
from treille.corpus.tokens import Tokens

_GENDERS = dict.fromkeys(("le", "un", "du", "au", "ce", "cet"), 1)
_GENDERS |= dict.fromkeys(("la", "une", "cette", "sa", "ma"), 2)


def mend_fronted(tokens: Tokens) -> None:
    """The verb heads "dans un bol, verser le lait", where the parser hangs it on the noun."""
    head, relation = tokens.head, tokens.relation
    fronted = relation.among("root") & tokens.tag.among("NOUN") & tokens.has(relation.among("case"))
    fronted &= ~tokens.has(relation.among("cop", "nsubj"))
    order = tokens.inflection.among("infinitive", "vous") & tokens.tag.among("VERB")
    order &= tokens.spelling.among(",")[tokens.previous] & (head < tokens.index)
    verb = tokens.child(order)
    nouns = np.flatnonzero(fronted & (verb != tokens.nobody))
    verbs = verb[nouns]
    head[verbs], head[nouns] = head[nouns], verbs
    relabel(tokens, verbs, "root")
    relabel(tokens, nouns, "obl:mod")


def mend_participles(tokens: Tokens) -> None:
    """With no auxiliary, a past participle modifies its noun, has no object, and is no clause."""
    head, relation = tokens.head, tokens.relation
    bare = tokens.inflection.among("participle")
    bare &= ~tokens.has(relation.among("aux", "cop", "mark", "nsubj", "det", "case"))
    relabel(tokens, bare & relation.among("ccomp"), "advcl")
    modifies = bare & tokens.tag.among("NOUN", "PROPN")[head] & (tokens.index > head)
    relabel(tokens, modifies & relation.among("nmod", "parataxis"), "acl")
    present = tokens.inflection.among("gerund") & ~tokens.has(relation.among("det", "case"))
    relabel(tokens, present & relation.among("nmod") & (head == tokens.previous), "acl")
    objects = (modifies & tokens.label.among("acl"))[head] & relation.among("obj")
    de = tokens.plain.among("de") & (tokens.previous == head[head]) & objects[head]
    relabel(tokens, objects & (tokens.index > head), "xcomp")  # "une ville appelée Rome"
    relabel(tokens, de, "case")
    relabel(tokens, head[de], "obl:arg")


def mend_adverbials(tokens: Tokens) -> None:
    """As in "en partant" and "pour partir": they modify a verb, and are no complement."""
    head, gerund = tokens.head, tokens.inflection.among("gerund")
    en = tokens.plain.among("en") & gerund[head] & (tokens.index < head)
    relabel(tokens, en, "mark")
    found = np.flatnonzero(tokens.has(en) & tokens.relation.among("obl", "obj", "acl", "nmod"))
    purpose = tokens.has(tokens.plain.among("pour", "sans") & tokens.relation.among("mark"))
    purpose &= tokens.inflection.among("infinitive") & tokens.relation.among("acl")
    found = np.append(found, np.flatnonzero(purpose))
    relabel(tokens, found, "advcl")
    nominal = tokens.tag.among("NOUN", "PROPN", "NUM") & ~tokens.has(tokens.relation.among("cop"))
    for _ in range(DEPTH):
        found = found[nominal[head[found]] & (head[head[found]] != tokens.nobody)]
        head[found] = head[head[found]]


def mend_agreement(tokens: Tokens) -> None:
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
    for _ in range(DEPTH):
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


def mend_infinitives(tokens: Tokens) -> None:
    """Which verb an infinitive completes, and which complements are the infinitive's."""
    head, relation = tokens.head, tokens.relation
    infinitive, case = tokens.inflection.among("infinitive"), relation.among("case", "mark")
    modal = tokens.lemma.among(*SUBJECT_CONTROL, "falloir")
    bare, watching = infinitive & ~tokens.has(case), tokens.lemma.among(*WORDS["watching"])
    governing = modal | watching | tokens.lemma.among(*WORDS["bare"])
    listed = bare & relation.among("xcomp")
    listed &= tokens.spelling.among(",")[tokens.previous] | ~governing[head]
    listed &= (tokens.inflection.among("infinitive", "vous") & ~modal)[head]
    relabel(tokens, listed, "conj")  # "saler, poivrer, ajouter le vinaigre"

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
    relabel(tokens, words[moved], "xcomp")

    # The que of "ce qu'il faut faire", and the place in "laisser cuire au four"
    completing = tokens.child(infinitive & relation.among("xcomp"))
    que = relation.among("obj") & tokens.plain.among("que") & modal[head]
    after = relation.among("obl") & (tokens.index > completing[head]) & ~infinitive
    words = np.flatnonzero(que | (after & (modal | watching)[head]))
    words = words[completing[head[words]] != tokens.nobody]
    head[words] = completing[head[words]]


def mend_complements(tokens: Tokens) -> None:
    head, relation, index = tokens.head, tokens.relation, tokens.index
    verb, noun = tokens.tag.among("VERB"), tokens.tag.among("NOUN", "PROPN")
    case, determined = tokens.child(relation.among("case")), tokens.has(relation.among("det"))

    # What follows a participle is its own: "le montant perçu par l'huissier".
    words = np.flatnonzero(relation.among("nmod") & ~verb & (head < case) & (case < index))
    before = tokens.previous[case[words]]
    moved = verb[before] & (head[before] == head[words]) & ~tokens.plain.among("de")[case[words]]
    head[words[moved]] = before[moved]
    relabel(tokens, words[moved], "obl")

    # "en effet" has no complement: the next one is its verb's.
    idiom = noun & ~determined & relation.among("obl") & verb[head] & (case == tokens.previous)
    idiom &= tokens.spelling.among(*WORDS["asides"]) & tokens.plain.among("en", "par")[case]
    words = np.flatnonzero(idiom[head] & relation.among("nmod") & (case != tokens.nobody))
    words = words[~tokens.plain.among("de")[case[words]]]
    head[words] = head[head[words]]
    relabel(tokens, words, "obl")

    # "notifiée par lettre" has no agent.
    means = tokens.label.among("obl:agent") & tokens.tag.among("NOUN") & ~determined
    means &= tokens.plain.among("par")[case] & (case == tokens.previous)
    relabel(tokens, means, "obl:mod")
    caused = (
        tokens.has(tokens.label.among("aux:caus")) | tokens.lemma.among(*WORDS["watching"])[head]
    )
    active = ~tokens.inflection.among("participle") | tokens.has(tokens.plain.among("se"))
    relabel(tokens, tokens.label.among("obl:agent") & (verb & active & ~caused)[head], "obl:arg")

    # Neither "quand il part" nor a second finite verb completes a verb.
    marks = tokens.plain.among("quand", "lorsque", "lorsqu'", "puisque", "puisqu'", "car", "mais")
    relabel(tokens, relation.among("ccomp") & tokens.has(marks & (index < head)), "advcl")
    tensed = verb & tokens.inflection.among("finite", "gerund")
    relabel(tokens, relation.among("xcomp") & tensed & ~tokens.has(relation.among("case")), "advcl")

    # An argument that has no preposition is an object, and so is "beaucoup de neige".
    amount = relation.among("advmod") & tokens.lemma.among(*QUANTIFIERS, "davantage")
    counted = noun & tokens.plain.among("de")[case]
    words = np.flatnonzero(counted & amount[tokens.previous[case]] & relation.among("obl", "obj"))
    words = words[head[words] == head[tokens.previous[case[words]]]]
    head[words] = tokens.previous[case[words]]
    relabel(tokens, words, "obl:arg")
    amount &= tokens.has(counted)
    bare = tokens.label.among("obl:arg") | (relation.among("nmod") & determined)
    bare = ((bare & noun) | amount) & (case == tokens.nobody) & (index > head)
    bare &= ~tokens.has(tokens.spelling.among("au", "aux", "du", "des") | relation.among("mark"))
    bare &= ~tokens.lemma.among(*WORDS["circumstances"]) & (index <= head + 4)
    relabel(tokens, bare & (verb & ~tokens.has(relation.among("obj")))[head], "obj")
