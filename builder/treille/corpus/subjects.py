"""The subject of every verb, where the tree states it and where it leaves it understood."""

from pathlib import Path

import numpy as np

from treille.core.data import packaged_toml
from treille.corpus.clauses import Clauses
from treille.corpus.grammar import IMPERSONAL_VERBS, SLOT

WORDS = packaged_toml(Path(__file__).parent / "data" / "arguments.toml")
POSSESSIVES = (
    *("mon", "ton", "son", "ma", "ta", "sa", "mes", "tes", "ses"),
    *("notre", "votre", "leur", "nos", "vos", "leurs"),
)
INVERTED = ("je", "tu", "il", "elle", "on", "ils", "elles")
_DEPTH = 4  # how many clauses a subject is carried through


class Subjects:
    """Columns of a block. `token` is the surface subject: that of a passive is its object."""

    def __init__(self, clauses: Clauses) -> None:
        self._clauses, self._tokens = clauses, clauses.tokens
        tokens = clauses.tokens
        self.possessive = tokens.child(
            tokens.spelling.among(*POSSESSIVES) & tokens.relation.among("det", "nmod")
        )
        self.token, self.impersonal = self._stated()
        self.gapped = np.zeros(len(tokens.index), bool)  # it is the object: "un travail à faire"
        self._lacking = (self.token == tokens.nobody) & ~self.impersonal
        self._source = np.full(len(tokens.index), tokens.nobody)  # whose subject each one shares
        self._modifiers()
        self._controlled()
        self._complements_of_nouns()
        self._adverbials()
        heirs = np.flatnonzero(self._source != tokens.nobody)
        for _ in range(_DEPTH):
            self.token[heirs] = self.token[self._source[heirs]]
        raised = (
            tokens.relation.among("xcomp") & tokens.lemma.among("pouvoir", "devoir")[tokens.head]
        )
        self.impersonal |= raised & self.impersonal[tokens.head]  # "il peut s'agir"

    def _stated(self) -> tuple[np.ndarray, np.ndarray]:
        clauses, tokens = self._clauses, self._tokens
        subject = clauses.subject.copy()
        subject[clauses.slot[subject] == SLOT["obj"]] = tokens.nobody  # "Versez le lait"
        inner = tokens.child(tokens.relation.among("nsubj") & ~tokens.label.among("nsubj:outer"))
        subject = np.where(tokens.label.among("nsubj:outer")[subject], inner, subject)
        subject = np.minimum(subject, self._swallowed_names(subject == tokens.nobody))
        # Parsers are lost before "viendra-t-il", whose pronoun is a subject, or repeats one.
        inverted = tokens.glued[tokens.previous] & tokens.spelling.among(*INVERTED)
        inverted &= (
            tokens.tag.among("VERB", "AUX")[tokens.previous]
            | (tokens.spelling.among("t")[tokens.previous])
        )
        always = tokens.lemma.among(*IMPERSONAL_VERBS)
        always |= tokens.lemma.among("avoir") & tokens.has(tokens.plain.among("y"))
        always |= tokens.lemma.among("agir") & clauses.pronominal
        dummy = tokens.child(tokens.relation.among("expl") & tokens.plain.among("il"))
        completed = tokens.has(tokens.relation.among("ccomp", "xcomp", "obj"))
        oblique = tokens.has(tokens.label.among("obl:arg")) & ~clauses.middle  # "il est procédé à"
        plausible = ~clauses.verb | (clauses.passive & (completed | oblique))
        plausible |= (subject > tokens.index) & (subject < tokens.nobody)
        plausible |= tokens.lemma.among(*WORDS["presenting"], "aller", "avérer", "faire", "valoir")
        # A modal is impersonal if its infinitive is: "il peut y avoir", "il doit être dit".
        infinitive = tokens.child(tokens.relation.among("xcomp"))
        raises = always | ~clauses.verb | tokens.lemma.among(*WORDS["presenting"], "agir")
        raises |= clauses.passive & completed
        raises = np.where(infinitive == tokens.nobody, clauses.pronominal, raises[infinitive])
        plausible |= tokens.lemma.among("pouvoir", "devoir") & ~inverted[dummy] & raises
        impersonal = always | ((dummy != tokens.nobody) & plausible & (subject > tokens.index))
        pronoun = np.minimum(dummy, tokens.child(inverted))
        pronoun = np.where(pronoun == tokens.nobody, self._pronouns_before(), pronoun)
        subject = np.where((subject == tokens.nobody) & ~impersonal, pronoun, subject)
        subject[impersonal & tokens.plain.among("il")[subject]] = tokens.nobody
        return subject, impersonal

    def _pronouns_before(self) -> np.ndarray:
        """The pronoun that opens "tu ne te souviens pas", whatever the parser made of it."""
        tokens = self._tokens
        clitic = tokens.plain.among(
            "ne", "n'", "me", "te", "se", "le", "la", "les", "lui", "y", "en"
        )
        before = tokens.previous
        for _ in range(_DEPTH):
            before = np.where(clitic[before], tokens.previous[before], before)
        finite = tokens.inflection.among("finite", "vous") & self._clauses.verb
        found = finite & tokens.plain.among("je", "tu", "il", "ils", "on")[before]
        return np.where(found & ~tokens.glued[tokens.previous[before]], before, tokens.nobody)

    def _swallowed_names(self, lacking: np.ndarray) -> np.ndarray:
        """In "À midi Paul part", the parser may hang the name on the adjunct before it."""
        tokens = self._tokens
        name = tokens.tag.among("PROPN") & ~self._clauses.locutions.introduced
        name &= tokens.lemma.among(*WORDS["circumstances"])[tokens.head]
        name &= tokens.relation.among("obl")[tokens.head]
        names = np.flatnonzero(name)
        verbs, found = tokens.head[tokens.head[names]], np.full(len(lacking), tokens.nobody)
        wanted = lacking[verbs] & (names < verbs) & ~self._clauses.nonfinite[verbs]
        found[verbs[wanted]] = names[wanted]
        return found

    def _give(self, wanted: np.ndarray, subject: np.ndarray) -> None:
        """The first rule that applies to a word wins."""
        found = np.flatnonzero(wanted & self._lacking)
        self.token[found], self._lacking[found] = subject[found], False

    def _share(self, wanted: np.ndarray, source: np.ndarray) -> None:
        found = np.flatnonzero(wanted & self._lacking)
        self._source[found], self._lacking[found] = source[found], False

    def _modifiers(self) -> None:
        """Participles and adjectives take their noun, and a conjunct the subject of the first."""
        clauses, tokens = self._clauses, self._tokens
        reduced = tokens.relation.among("acl", "amod", "appos") & clauses.nominal[tokens.head]
        participle = tokens.inflection.among("participle", "gerund") | tokens.tag.among("ADJ")
        self._give(reduced & participle & (clauses.marker == tokens.nobody), tokens.head)
        # Where the parser makes a subject the head of its verb
        finite = tokens.inflection.among("finite") | (clauses.auxiliary & ~clauses.nonfinite)
        upturned = (
            tokens.relation.among("acl", "dep", "parataxis", "appos", "nmod", "conj") & finite
        )
        heading = tokens.tag.among("NOUN", "PROPN") & tokens.relation.among("root")
        heading &= ~clauses.auxiliary & (clauses.marker == tokens.nobody)
        self._give(upturned & heading[tokens.head] & (tokens.head < tokens.index), tokens.head)
        self._share(clauses.conjunct & (clauses.verb | participle), tokens.head)

    def _controlled(self) -> None:
        """An infinitive or an attribute takes its verb's object if there is one, or its subject."""
        clauses, tokens, head = self._clauses, self._tokens, self._tokens.head
        completes = (clauses.slot == SLOT["xcomp"]) | tokens.relation.among("xcomp")
        completes |= tokens.relation.among("csubj") & clauses.nonfinite
        infinitive_of_a = clauses.infinitive & tokens.plain.among("à")[clauses.marker]
        self.gapped |= completes & infinitive_of_a & tokens.lemma.among(*WORDS["tough"])[head]
        clausal_subject = tokens.relation.among("csubj")
        self._share(completes & ~clausal_subject & tokens.tag.among("ADJ")[head], head)

        completes &= clauses.verb[head]
        direct = tokens.child(clauses.slot == SLOT["obj"])[head]
        is_dative = (clauses.slot == SLOT["à"]) & tokens.label.among(
            "iobj", "obl:arg", "obj", "obl"
        )
        dative = tokens.child(is_dative & ~tokens.plain.among("y"))[head]
        ordering = tokens.lemma.among(*WORDS["ordering"])[head]
        marked = tokens.plain.among("de", "à")[clauses.marker]
        free = completes & ~tokens.lemma.among(*WORDS["promising"])[head]
        supports = tokens.lemma.among(*WORDS["supporting"])[head]  # "il a besoin de partir"
        self._give(free & ~supports & (direct != tokens.nobody), direct)
        self._give(free & (dative != tokens.nobody) & (marked | ordering), dative)
        active = ~(clauses.passive | clauses.pronominal)[head]
        intends = tokens.lemma.among("entendre")[head] & ~tokens.lemma.among("dire", "parler")
        anyone = ordering & active & ~intends | clausal_subject
        self._give(completes & anyone, np.full_like(head, tokens.nobody))
        self._share(completes, head)

    def _complements_of_nouns(self) -> None:
        """As in "son refus de partir", "il a le droit de voter" and "un travail à faire"."""
        clauses, tokens, head = self._clauses, self._tokens, self._tokens.head
        completes = (
            clauses.nonfinite & tokens.relation.among("acl", "xcomp") & clauses.nominal[head]
        )
        with_a = completes & tokens.plain.among("à")[clauses.marker]
        ranks = tokens.lemma.among(*WORDS["ranking"])
        self._give(with_a & (ranks | tokens.has(ranks))[head], head)
        owned = self.possessive[head] != tokens.nobody
        full = tokens.has(tokens.relation.among("obj", "ccomp", "xcomp")) | clauses.pronominal
        gapped = with_a & ~full & ~owned & ~clauses.passive & self._lacking
        self.gapped |= gapped
        self._give(gapped, head)
        self._give(completes & owned, self.possessive[head])
        supported = (clauses.slot == SLOT["obj"]) & tokens.lemma.among(*WORDS["supporting"])[head]
        dative = tokens.child(tokens.relation.among("iobj"))[head[head]]
        self._give(completes & supported[head] & (dative != tokens.nobody), dative)
        self._share(completes & supported[head], head[head])
        self._share(completes & tokens.spelling.among("train", "point", "mesure")[head], head)

    def _adverbials(self) -> None:
        """As in "il part sans payer", "en partant" and "arrivé à Lyon, il dort"."""
        clauses, tokens = self._clauses, self._tokens
        nonfinite = clauses.nonfinite | tokens.inflection.among("participle", "gerund")
        head = tokens.head
        linked = (tokens.tag.among("ADV") | clauses.locutions.inside) & ~clauses.verb  # "afin de"
        linked = linked[head] & tokens.relation.among("ccomp", "acl", "xcomp", "obl")
        governor = np.where(linked, head[head], head)
        adverbial = (tokens.relation.among("advcl") | linked) & nonfinite
        adverbial &= ~clauses.infinitive | (clauses.marker != tokens.nobody)  # not an instruction
        # The purpose of "elle est utilisée pour laver" is its agent's, whoever that is.
        acts = (
            ~clauses.passive
            & tokens.plain.among("pour", "afin", "de", "en", "avant")[clauses.marker]
        )
        agent = tokens.child(clauses.slot == SLOT["subj"])[governor]
        acts &= (agent != tokens.nobody) | ~tokens.inflection.among("gerund")
        self._give(adverbial & acts & clauses.passive[governor], agent)
        self._share(adverbial, governor)
        cleft = tokens.label.among("advcl:cleft") & tokens.plain.among("qui")[self.token]
        self.token[cleft] = head[cleft]  # "c'est Paul qui part"
