"""Which verbs are predicates: no auxiliary is, and a multiword verb is one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treille.core.data import packaged_toml
from treille.corpus.arguments import SHAPE, Arguments, Predications
from treille.corpus.grammar import PLACES, PREPOSITIONS
from treille.corpus.subjects import POSSESSIVES
from treille.corpus.tokens import Column
from treille.methods.sense_choice.chooser import Chooser

VERBS = packaged_toml(Path(__file__).parent / "data" / "verbs.toml")
REACH = 8  # how many words after its verb a multiword verb may end
_WORD = re.compile(r"[^ ']+'?")
_SPELT_OUT = {"au": "à le", "aux": "à les", "du": "de le", "des": "de les", "d'": "de"}
_SPELT_OUT |= {"l'": "le", "la": "le"} | dict.fromkeys(POSSESSIVES, "son")
_DETERMINERS = frozenset(("le", "les", "un", "une", "son"))
_STRAYING = (*PLACES, "avec", "contre", "comme", "auprès de", "à l'aide de")
_NO_ENDS = frozenset((*PREPOSITIONS, *_DETERMINERS, "la", "que", "ça", "pas", "y", "plus", "bien"))


class Verbs(NamedTuple):
    tokens: np.ndarray
    lemma: Column  # of every token, with a multiword verb's in full
    arguments: Arguments
    absorbed: np.ndarray  # which tokens are part of a multiword verb


class VerbFinder:
    def __init__(self, chooser: Chooser) -> None:
        self._chooser = chooser
        # By verb and last word: the lemma and its words after the verb, the longest first.
        self._multiword: dict[tuple[str, str], list[tuple[str, list[str]]]] = defaultdict(list)
        for lemma in sorted(
            (name for name in chooser.senses if " " in name), key=len, reverse=True
        ):
            verb, *rest = _WORD.findall(lemma)
            if rest[-1] not in _NO_ENDS or (len(rest) > 1 and rest[-1] == "bien"):
                for last in {rest[-1], rest[-1].replace("œ", "oe")}:
                    words = _spelt_out([*rest[:-1], last])
                    self._multiword[verb, last].append((lemma, words))
        self._firsts, self._lasts = ({key[n] for key in self._multiword} for n in (0, 1))

    def find(self, predications: Predications) -> Verbs:
        tokens = predications.tokens
        lemma = tokens.lemma._replace(codes=tokens.lemma.codes.copy())
        owner = self._join(predications, lemma)
        absorbed = owner != tokens.index
        arguments = Arguments.joined(
            *self._own_arguments(predications, owner), self._causatives(predications, lemma)
        )
        kept = predications.verb & ~absorbed & ~_auxiliaries(predications, arguments, lemma)
        return Verbs(np.flatnonzero(kept), lemma, arguments, absorbed)

    def _join(self, predications: Predications, lemma: Column) -> np.ndarray:
        """Rename the multiword verbs, and return the verb that each token is part of, or itself."""
        tokens = predications.tokens
        owner = tokens.index.copy()
        for verb, ends in groupby(self._ends(predications), itemgetter(0)):
            found = [
                (-len(words), name, span)
                for _, last in ends
                for name, words in self._multiword[lemma.at(verb), tokens.spelling.at(last)]
                if (span := self._span(predications, verb, last, name, words))
            ]
            if found and owner[verb] == verb:
                _, name, span = min(found, key=itemgetter(0))
                lemma.codes[verb], owner[span.start : span.stop] = lemma.numbers.number(name), verb
        return owner

    def _ends(self, predications: Predications) -> list[list[int]]:
        """Each verb, with each word within its reach that may end a multiword verb."""
        tokens = predications.tokens
        lemmas, spellings = tokens.lemma, tokens.spelling
        known = [
            lemmas.numbers[verb] << 32 | spellings.numbers[last]
            for verb, last in self._multiword
            if verb in lemmas.numbers and last in spellings.numbers
        ]
        verbs = np.flatnonzero(predications.verb & lemmas.among(*self._firsts))
        after = np.minimum(verbs[:, None] + np.arange(1, REACH + 1), tokens.nobody)
        rows, columns = spellings.among(*self._lasts)[after].nonzero()
        verbs, lasts = verbs[rows], after[rows, columns]
        found = np.isin(lemmas.codes[verbs] << 32 | spellings.codes[lasts], known)
        return np.stack([verbs, lasts], axis=1)[found].tolist()

    def _span(
        self,
        predications: Predications,
        verb: int,
        last: int,
        lemma: str,
        words: list[str],
    ) -> range | None:
        """The tokens that spell these words, if they end at `last` and hang on the verb."""
        tokens, chooser, first = predications.tokens, self._chooser, last
        spelt = _spelt_out([tokens.spelling.at(last)])
        while first > verb + 1 and len(spelt) < len(words):
            first -= 1
            spelt = _spelt_out([tokens.spelling.at(first)]) + spelt
        span = range(first, last + 1)
        if spelt != words or tokens.sentence[last] != tokens.sentence[verb]:
            return None
        if first > verb + 1 and verb not in tokens.head[first : last + 1]:
            return None
        if len(words) == 1 and (
            predications.clauses.determined[last]
            or predications.clauses.marker[last] != tokens.nobody
        ):
            return None  # "prendre sa place" is not "prendre place"
        needs_se = all(chooser.pronominal[sense] for sense in chooser.senses[lemma])
        return None if needs_se and not predications.reflexive[verb] else span

    def _own_arguments(self, predications: Predications, owner: np.ndarray) -> list[Arguments]:
        """A multiword verb loses its own words as arguments, and gains their complements."""
        tokens, arguments, stated = predications.tokens, predications.arguments, predications.stated
        absorbed = owner != tokens.index
        gained = stated.where(absorbed[stated.head])
        of_noun = ~predications.clauses.verb[gained.head]
        gained = gained._replace(head=owner[gained.head], adjunct=gained.adjunct & ~of_noun)
        # Parsers often hang a place or a recipient on the noun before: "poser le sac sur le lit".
        direct = np.isin(arguments.shape, (SHAPE["obj"], SHAPE["subj"]))
        objects = arguments.where(direct & (arguments.word > arguments.head))
        verb_of = np.full(len(owner), -1)
        verb_of[objects.word] = objects.head
        on_object = (
            (verb_of[stated.head] >= 0)
            & ~absorbed[stated.head]
            & ~predications.clauses.verb[stated.head]
        )
        plural = tokens.inflection.among("plural")[stated.word]
        strayed = on_object & np.isin(stated.shape, [SHAPE[name] for name in _STRAYING])
        strayed &= (
            predications.clauses.determined[stated.word] | ~tokens.tag.among("NOUN")[stated.word]
        )
        strayed |= on_object & (stated.shape == SHAPE["en"]) & plural  # "couper le pain en dés"
        lent = stated.where(strayed)
        lent = lent._replace(head=verb_of[lent.head], adjunct=np.ones(len(lent.head), bool))
        # The subject of "faire attention à voir" is not attention.
        controls = absorbed[arguments.word] & (arguments.shape == SHAPE["subj"])
        controls &= owner[arguments.word] != arguments.head
        subject = predications.subjects.token[owner[arguments.word]]
        arguments = arguments._replace(word=np.where(controls, subject, arguments.word))
        arguments = arguments.where(arguments.word != tokens.nobody)
        parts = arguments.where(~absorbed[arguments.head]), gained, lent
        return [part.where(owner[part.word] != part.head) for part in parts]

    def _causatives(self, predications: Predications, lemma: Column) -> Arguments:
        """Rename "faire savoir", where the tree makes faire an auxiliary, and give its subject."""
        found = []
        for verb in np.flatnonzero(predications.clauses.causative & predications.verb).tolist():
            if (name := f"faire {lemma.at(verb)}") in self._chooser.senses:
                lemma.codes[verb] = lemma.numbers.number(name)
                found.append(verb)
        verbs = np.array(found, np.intp)
        subjects = predications.subjects.token[verbs]
        kept = (subjects != predications.tokens.nobody) & ~predications.reflexive[verbs]
        return Arguments.of(verbs, SHAPE["subj"], subjects).where(kept)


def _auxiliaries(predications: Predications, arguments: Arguments, lemma: Column) -> np.ndarray:
    tokens = predications.tokens

    def has(shape: str) -> np.ndarray:
        found = np.zeros(len(tokens.index), bool)
        found[arguments.head[arguments.shape == SHAPE[shape]]] = True
        return found

    found = tokens.spelling.among(*VERBS["future"]["forms"]) & has("inf")
    found |= tokens.lemma.among("pouvoir", "être")
    for shape, verbs in VERBS["auxiliaries"].items():
        found |= tokens.lemma.among(*verbs) & has(shape) & ~(has("obj") & (shape != "inf"))
    return found & (lemma.codes == tokens.lemma.codes)  # "faire savoir" is a predicate


def _spelt_out(spellings: Iterable[str]) -> list[str]:
    return " ".join(_SPELT_OUT.get(word, word) for word in spellings).split()
