"""The arguments of every verb in the active voice, those that the tree leaves implicit included."""

from typing import NamedTuple

import numpy as np

from treille.corpus.clauses import Clauses
from treille.corpus.grammar import ETRE_VERBS, PREPOSITIONS, SLOT, SLOTS
from treille.corpus.subjects import WORDS, Subjects

OTHER = "(other)"  # any preposition that has no slot
CLAUSES = ("que", "inf", "de inf", "à inf")
# The ways in which a word takes an argument. A subject that is a clause is a "subj clause".
SHAPES = ("subj", "subj clause", "obj", *CLAUSES, "atb", *PREPOSITIONS, OTHER)
SHAPE = {name: number for number, name in enumerate(SHAPES)}
FIRST_PREPOSITION = SHAPE[PREPOSITIONS[0]]
_SHAPE_OF_SLOT = np.array([SHAPE.get({"ccomp": "que"}.get(slot, slot), -1) for slot in SLOTS])


class Arguments(NamedTuple):
    """Parallel arrays: the token `word` completes the token `head`."""

    head: np.ndarray
    shape: np.ndarray
    word: np.ndarray
    adjunct: np.ndarray  # as far as the tree's labels tell

    def where(self, kept: np.ndarray) -> "Arguments":
        return Arguments(*(column[kept] for column in self))

    def having(self, rows: np.ndarray) -> np.ndarray:
        """For each argument, whether its head has one of these."""
        found = np.zeros(self.head.max(initial=0) + 1, bool)
        found[self.head[rows]] = True
        return found[self.head]

    def repeated(self) -> np.ndarray:
        """Which ones have the head and the shape of the one before."""
        return np.diff(self.head * len(SHAPES) + self.shape, prepend=-1) == 0

    @classmethod
    def of(cls, head: np.ndarray, shape: np.ndarray | int, word: np.ndarray) -> "Arguments":
        return cls(head, np.broadcast_to(shape, head.shape), word, np.zeros(len(head), bool))

    @classmethod
    def joined(cls, *parts: "Arguments") -> "Arguments":
        """In the order of heads, then of shapes, with arguments before adjuncts."""
        found = cls(*map(np.concatenate, zip(*parts, strict=True)))
        order = (found.head * len(SHAPES) + found.shape) * 2 + found.adjunct
        return found.where(np.argsort(order * (found.word.max(initial=0) + 1) + found.word))


class Predications:
    """The verbs of a block with their voice, and the complements of its verbs and nouns."""

    def __init__(self, clauses: Clauses) -> None:
        self.clauses, self.tokens = clauses, clauses.tokens
        tokens = clauses.tokens
        self.subjects = Subjects(clauses)
        self._there_is = tokens.lemma.among("avoir") & tokens.has(tokens.plain.among("y"))
        there_is = self._there_is & tokens.has(tokens.relation.among("obj"))  # not "il y a un an"
        there_is &= ~tokens.has(
            tokens.lemma.among(*WORDS["circumstances"]) & tokens.relation.among("obj")
        )
        self.verb = clauses.verb & (~clauses.locutions.inside | there_is) & ~tokens.lemma.among("")
        self.reflexive = clauses.verb & tokens.has(clauses.clitic)  # any use with se
        self.passive = (clauses.passive | self.subjects.gapped) & ~self.reflexive
        self.passive &= ~tokens.lemma.among(*ETRE_VERBS)
        adverb = tokens.tag.among("ADV")  # "trop de ballons"
        self.referent = np.where(adverb[clauses.antecedent], clauses.referent, clauses.antecedent)
        self.shape = self._shapes()  # of each token under its head, or -1
        self.stated = self._stated()
        found = Arguments.joined(
            self.stated, self._subjects(), self._shared_objects(), self._quotations()
        )
        self.arguments = found.where(self.verb[found.head] & (found.word != tokens.nobody))

    def _shapes(self) -> np.ndarray:
        clauses, tokens, head = self.clauses, self.tokens, self.tokens.head
        shape = _SHAPE_OF_SLOT[clauses.slot]
        infinitives = {"de": SHAPE["de inf"], "à": SHAPE["à inf"], "par": SHAPE["par"]}
        marked = tokens.plain.translate(infinitives)[clauses.marker]
        np.copyto(
            shape, np.where(marked, marked, SHAPE["inf"]), where=clauses.slot == SLOT["xcomp"]
        )
        unlisted = (shape < 0) & ~clauses.clitic & clauses.verb[head]
        shape[unlisted & tokens.label.among("obl:arg") & ~clauses.locutions.inside] = SHAPE[OTHER]
        free = ~clauses.locutions.inside | clauses.determined | clauses.pronoun
        shape[unlisted & tokens.relation.among("obj") & free] = SHAPE["obj"]
        shape[tokens.label.among("obl:agent") & clauses.verb[head]] = SHAPE["subj"]
        shape[tokens.label.among("iobj:agent")] = SHAPE["subj"]
        presented = self.subjects.impersonal & tokens.lemma.among(*WORDS["presenting"])
        presented |= self._there_is
        shape[(presented & ~self.passive)[head] & (shape == SHAPE["obj"])] = SHAPE["subj"]
        shape[self._circumstances() & (shape >= FIRST_PREPOSITION)] = -1
        lasting = tokens.lemma.among(*WORDS["durations"]) & tokens.relation.among("obj")
        lasting &= ~tokens.has(tokens.plain.among("le", "la", "les", "un", "une"))
        shape[tokens.spelling.among("fois") & tokens.relation.among("obj")] = -1
        shape[lasting & ~tokens.lemma.among(*WORDS["timing"], *WORDS["dating"])[head]] = -1
        return shape

    def _circumstances(self) -> np.ndarray:
        tokens = self.tokens
        year = tokens.tag.among("NUM") & (self.clauses.slot == SLOT["en"])
        dated = tokens.tag.among("NUM") & ~tokens.label.among("obl:arg")
        found = tokens.lemma.among(*WORDS["circumstances"]) | tokens.spelling.among("fois")
        found = found[self.referent] | year | dated
        return found & ~tokens.lemma.among(*WORDS["dating"])[tokens.head]

    def _stated(self) -> Arguments:
        tokens, locutions = self.tokens, self.clauses.locutions
        words = np.flatnonzero(self.shape >= 0)
        shape = self.shape[words]
        sure = tokens.label.among("obl:arg", "iobj", "obj", "xcomp", "ccomp")
        adjunct = (shape >= FIRST_PREPOSITION) & ~sure[locutions.label_of[words]]
        return Arguments(locutions.head[words], shape, words, adjunct)

    def _subjects(self) -> Arguments:
        clauses, tokens = self.clauses, self.tokens
        verbs = np.flatnonzero(self.verb & ~clauses.causative)
        words = self.subjects.token[verbs]
        clausal = tokens.relation.among("csubj")[words]
        as_subject = np.where(clausal, SHAPE["subj clause"], SHAPE["subj"])
        as_object = np.where(clausal, SHAPE["que"], SHAPE["obj"])
        own = Arguments.of(verbs, np.where(self.passive[verbs], as_object, as_subject), words)
        undergone = np.flatnonzero(clauses.causative & self.reflexive)  # "il se fait opérer"
        return Arguments.joined(
            own, Arguments.of(undergone, SHAPE["obj"], self.subjects.token[undergone])
        )

    def _quotations(self) -> Arguments:
        """In "il pleut, dit-elle", the main clause is the object of the inserted one."""
        tokens = self.tokens
        inverted = (self.subjects.token > tokens.index) & tokens.has(tokens.relation.among("nsubj"))
        inserted = tokens.relation.among("parataxis") & inverted & ~self.passive
        verbs = np.flatnonzero(
            inserted & ~tokens.has(tokens.relation.among("obj", "ccomp", "xcomp"))
        )
        return Arguments.of(verbs, SHAPE["que"], tokens.head[verbs])

    def _shared_objects(self) -> Arguments:
        """In "laver et ranger les bols", the tree gives the object to one verb only."""
        found = self.clauses.shared_objects
        found = found.where(~self.passive[found.head])
        return Arguments.of(found.head, SHAPE["obj"], found.dependent)
