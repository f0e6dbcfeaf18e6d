"""Who does what in each clause: the complements of every word, with the active voice restored."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from treille.corpus.grammar import (
    CLAUSE_NOUNS,
    COPULAR_VERBS,
    ETRE_VERBS,
    IMPERSONAL_VERBS,
    QUANTIFIERS,
    SLOT,
    SUBJECT_CONTROL,
)
from treille.corpus.lexicon import Lexicon
from treille.corpus.locutions import Locutions
from treille.corpus.tokens import Tokens

_RELATIVES = ("qui", "que", "dont", "où", "lequel", "laquelle", "lesquels", "lesquelles")
_CLITIC_SLOTS = {"y": "à", "lui": "à", "leur": "à", "en": "de", "dont": "de", "où": "où"}
_PERSONS = (("je", "me"), ("tu", "te"), ("nous", "nous"), ("vous", "vous"))
_DEPTH = 3  # how many coordinations or infinitives a subject or an antecedent is carried through


class Complements(NamedTuple):
    """Parallel arrays: the token `dependent` fills `slot` of the token `head`."""

    head: np.ndarray
    slot: np.ndarray
    dependent: np.ndarray

    def where(self, kept: np.ndarray) -> "Complements":
        return Complements(*(column[kept] for column in self))


def joined(*parts: Complements) -> Complements:
    return Complements(*map(np.concatenate, zip(*parts, strict=True)))


def complements(head: np.ndarray, slot: str, dependent: np.ndarray) -> Complements:
    return Complements(head, np.full(len(head), SLOT[slot]), dependent)


class Clauses:
    """The analysis of a block. Its attributes are columns, like those of its tokens."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self.tokens = tokens
        self.locutions = Locutions(tokens, lexicon)
        self.verb = tokens.tag.among("VERB")
        self.infinitive = tokens.inflection.among("infinitive")
        self.pronoun = tokens.tag.among("PRON")
        self.nominal = self.pronoun | tokens.tag.among("NOUN", "PROPN", "NUM", "SYM", "X")
        self.determined = tokens.has(
            tokens.relation.among("det", "nummod") | tokens.spelling.among("au", "aux", "du", "des")
        )
        self.conjunct = tokens.relation.among("conj")
        self.marker = tokens.child(tokens.relation.among("mark", "case"))  # de, à, que
        auxiliary = tokens.relation.among("aux", "cop")
        self.auxiliary = tokens.has(auxiliary)
        self.nonfinite = self.infinitive | tokens.has(
            auxiliary & tokens.plain.among("être", "avoir")
        )
        self.subject = tokens.child(tokens.relation.among("nsubj", "csubj"))
        self.impersonal = tokens.has(tokens.relation.among("expl") & tokens.plain.among("il"))
        self.impersonal |= tokens.lemma.among(*IMPERSONAL_VERBS)
        self.clitic = self._reflexive_clitics()
        self.middle = tokens.has(tokens.label.among("expl:pass"))  # "ce livre se vend"
        self.pronominal = self.verb & tokens.has(self.clitic) & ~self.middle
        self.passive = self.verb & ~self.pronominal & (self.middle | self._passives())
        self.causative = tokens.has(tokens.label.among("aux:caus"))
        self._misread = self._misread_relatives()
        self._relative = tokens.label.among("acl:relcl") | tokens.has(self._misread)
        self.antecedent = self._antecedents()
        self.referent = self._quantified()[self.antecedent]
        self._ordered = self._objects_of_orders()
        self.slot = self._slots()
        self.shared_objects = self._shared_objects(self.slot == SLOT["obj"])

    def _reflexive_clitics(self) -> np.ndarray:
        tokens = self.tokens
        reflexive = tokens.plain.among("se") | tokens.label.among("expl:pv")
        subject = self.subject[tokens.head]
        clitics = np.flatnonzero(self.pronoun & tokens.relation.among("obj", "iobj", "expl"))
        for person, clitic in _PERSONS:
            agrees = tokens.plain.among(person)[subject[clitics]]
            reflexive[clitics[agrees & tokens.plain.among(clitic)[clitics]]] = True
        return reflexive & self.pronoun

    def _passives(self) -> np.ndarray:
        tokens = self.tokens
        participle = tokens.inflection.among("participle")
        marked = tokens.has(tokens.label.among("aux:pass", "cop")) & ~self.infinitive
        alone = participle & ~self.auxiliary  # "un pont construit en 1900"
        passive = marked | (alone & ~self.conjunct & ~tokens.has(tokens.relation.among("obj")))
        passive |= alone & self.conjunct & (passive | ~self.verb)[tokens.head]
        return passive & ~tokens.lemma.among(*ETRE_VERBS)

    def _misread_relatives(self) -> np.ndarray:
        """The que of "le pont que tu as bâti", where the parser takes it for a conjunction."""
        tokens = self.tokens
        full = tokens.has(tokens.relation.among("obj", "ccomp", "xcomp", "expl")) | self.passive
        gapped = self.verb & tokens.relation.among("acl") & ~full & ~tokens.lemma.among(*ETRE_VERBS)
        antecedent = tokens.tag.among("NOUN") & ~tokens.lemma.among(*CLAUSE_NOUNS)
        que = tokens.plain.among("que") & tokens.relation.among("mark") & ~self.locutions.inside
        return que & (gapped & antecedent[tokens.head])[tokens.head]

    def _antecedents(self) -> np.ndarray:
        """Each token itself, but a relative pronoun's antecedent."""
        tokens, referent = self.tokens, self.tokens.index.copy()
        pronouns = np.flatnonzero(tokens.plain.among(*_RELATIVES))
        clause, relative = tokens.head[pronouns], self._relative
        for _ in range(_DEPTH):
            clause = np.where(relative[clause], clause, tokens.head[clause])
        found = relative[clause] & (tokens.head[clause] < pronouns)
        referent[pronouns[found]] = tokens.head[clause[found]]
        return referent

    def _quantified(self) -> np.ndarray:
        """Each token itself, but a quantifier's noun."""
        tokens = self.tokens
        quantified = tokens.child((self.locutions.preposition == SLOT["de"]) & ~self.conjunct)
        quantifies = tokens.lemma.among(*QUANTIFIERS) & tokens.tag.among("NOUN")[quantified]
        return np.where(quantifies, quantified, tokens.index)

    @cached_property
    def complements(self) -> Complements:
        slot = self.slot
        dependents = np.flatnonzero(slot)
        stated = Complements(self.locutions.head[dependents], slot[dependents], dependents)
        found = joined(stated, self._subjects(), self.shared_objects)
        return found.where(found.head != self.tokens.nobody)

    def _slots(self) -> np.ndarray:
        """The slot that each token fills under its head, subjects apart, or 0."""
        tokens, locutions = self.tokens, self.locutions

        def bears(*relations: str) -> np.ndarray:
            return tokens.relation.among(*relations)[locutions.label_of]

        preposition, under_verb = locutions.preposition, self.verb[locutions.head]
        oblique = (bears("obl", "nmod", "iobj", "obj") | locutions.reattached) & ~self.verb
        manner = tokens.tag.among("NOUN") & ~self.determined  # "envoyé par courrier"
        by = ((preposition == SLOT["par"]) | tokens.label.among("obl:agent")) & ~manner
        agent = oblique & by & (self.passive & ~self.middle | self.causative)[locutions.head]
        # Parsers take the partitive of "verser du lait" for a preposition.
        direct = ~locutions.introduced | (preposition == SLOT["de"])
        direct &= under_verb & bears("obj") & ~tokens.plain.among("y")
        direct &= ~(tokens.plain.among("en") & self.pronominal[tokens.head])  # "il s'en souvient"
        clitic = tokens.plain.translate({form: SLOT[s] for form, s in _CLITIC_SLOTS.items()})
        clausal = bears("ccomp", "xcomp") | (bears("acl", "obl") & self._completes())
        rules = [
            (self.clitic | locutions.inside, 0),
            (agent | tokens.label.among("obj:agent"), SLOT["subj"]),
            (self._datives(), SLOT["à"]),
            (direct & tokens.lemma.among(*COPULAR_VERBS)[tokens.head], SLOT["atb"]),
            (direct & (self.nominal | tokens.lemma.among(*QUANTIFIERS)), SLOT["obj"]),
            (self._ordered | self._misread, SLOT["obj"]),
            (oblique & locutions.introduced, preposition),
            (oblique & self.pronoun & (clitic > 0), clitic),
            (bears("iobj") & self.pronoun, SLOT["à"]),
            (clausal & self.nonfinite, SLOT["xcomp"]),
            (bears("xcomp") & under_verb, SLOT["atb"]),
            (clausal, SLOT["ccomp"]),
        ]
        slot = np.zeros(len(tokens.index), np.intp)
        for applies, value in reversed(rules):  # the first rule that applies wins
            np.copyto(slot, value, where=applies)
        return slot

    def _datives(self) -> np.ndarray:
        """In "on m'a volé mon vélo" there is an object, so the clitic is dative."""
        tokens = self.tokens
        is_object = tokens.relation.among("obj")
        clitic = tokens.plain.among("me", "te") | (tokens.plain.among("nous", "vous") & is_object)
        return clitic & tokens.has(is_object & ~clitic)[tokens.head]

    def _completes(self) -> np.ndarray:
        """The clauses that complete a word: "le droit de voter", "le fait qu'il parte"."""
        tokens = self.tokens
        infinitive = self.nonfinite & tokens.plain.among("de", "à")[self.marker]
        finite = self.verb & tokens.plain.among("que")[self.marker]
        return (infinitive | finite) & ~self._relative & ~tokens.label.among("obl:mod")

    def _objects_of_orders(self) -> np.ndarray:
        """Parsers trained on the press misread "Versez le lait": the noun is no subject."""
        tokens = self.tokens
        order = tokens.inflection.among("vous", "infinitive")
        order &= ~tokens.has(tokens.relation.among("obj"))
        stray = tokens.relation.among("nsubj", "nmod", "appos", "dep") & tokens.tag.among("NOUN")
        follows = (tokens.head < tokens.index) & (tokens.index <= tokens.head + 3)
        return stray & follows & ~self.locutions.introduced & order[tokens.head]

    def _subjects(self) -> Complements:
        """Each verb's subject, stated or understood. A passive's fills the object's slot."""
        tokens, head = self.tokens, self.tokens.head
        subject = np.where(self._ordered[self.subject], tokens.nobody, self.subject)
        subject[self.impersonal & tokens.plain.among("il")[subject]] = tokens.nobody
        lacking = self.verb & (subject == tokens.nobody) & ~self.impersonal
        participle = tokens.inflection.among("participle", "gerund")
        reduced = (participle & tokens.label.among("acl")) | tokens.label.among("amod")
        reduced &= lacking & self.nominal[head]
        subject[reduced] = head[reduced]
        controlled = tokens.relation.among("xcomp") & tokens.lemma.among(*SUBJECT_CONTROL)[head]
        heirs = np.flatnonzero(lacking & (self.conjunct | controlled))
        for _ in range(_DEPTH):
            subject[heirs] = subject[head[heirs]]
        verbs = np.flatnonzero(self.verb & (subject != tokens.nobody) & ~self.causative)
        as_object = (self.passive | self.impersonal)[verbs]
        return Complements(verbs, np.where(as_object, SLOT["obj"], SLOT["subj"]), subject[verbs])

    def _shared_objects(self, is_object: np.ndarray) -> Complements:
        """In "laver et ranger les bols", the parser gives the object to one verb only."""
        tokens = self.tokens
        second = np.flatnonzero(self.verb & self.conjunct & (tokens.head == tokens.index - 2))
        first = tokens.head[second]
        after = tokens.child(is_object & (tokens.index > tokens.head))
        of_first, of_second = after[first], after[second]
        lacking = np.where(of_first == tokens.nobody, first, second)
        shared = self.verb[first] & ((of_first == tokens.nobody) != (of_second == tokens.nobody))
        shared &= ~self.pronominal[lacking]
        return complements(lacking, "obj", np.minimum(of_first, of_second)).where(shared)
