"""Which verbs are predicates: no auxiliary is, and a multiword verb is one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from treille.core.data import packaged_toml
from treille.corpus.arguments import SHAPE, Arguments, Predications
from treille.corpus.grammar import PLACES, PREPOSITIONS
from treille.corpus.subjects import POSSESSIVES
from treille.methods.sense_choice.chooser import Chooser

VERBS = packaged_toml(Path(__file__).parent / "data" / "verbs.toml")
REACH = 8  # how many words after its verb a multiword verb may end
_WORD = re.compile(r"[^ ']+'?")
_SPELT_OUT = {"au": "à le", "aux": "à les", "du": "de le", "des": "de les", "d'": "de"}
_SPELT_OUT |= {"l'": "le", "la": "le"} | dict.fromkeys(POSSESSIVES, "son")
_DETERMINERS = frozenset(("le", "les", "un", "une", "son"))
_NO_ENDS = frozenset((*PREPOSITIONS, *_DETERMINERS, "la", "que", "ça", "pas", "y", "plus", "bien"))


class Verbs(NamedTuple):
    tokens: np.ndarray
    lemmas: list[str]
    arguments: Arguments
    absorbed: np.ndarray  # which tokens are part of a multiword verb


class VerbFinder:
    def __init__(self, chooser: Chooser) -> None:
        self._chooser = chooser
        # By verb, then by last word: the lemma and its words after the verb, the longest first.
        self._multiword: dict[str, dict[str, list[tuple[str, list[str]]]]] = defaultdict(dict)
        for lemma in sorted(
            (name for name in chooser.senses if " " in name), key=len, reverse=True
        ):
            verb, *rest = _WORD.findall(lemma)
            if rest[-1] not in _NO_ENDS or (len(rest) > 1 and rest[-1] == "bien"):
                for last in {rest[-1], rest[-1].replace("œ", "oe")}:
                    words = _spelt_out([*rest[:-1], last])
                    self._multiword[verb].setdefault(last, []).append((lemma, words))

    def find(self, predications: Predications) -> Verbs:
        tokens = predications.tokens
        heads = np.flatnonzero(predications.verb)
        names = tokens.lemma.names
        lemmas = dict(
            zip(heads.tolist(), [names[n] for n in tokens.lemma.codes[heads].tolist()], strict=True)
        )
        owner = self._join(predications, lemmas)
        absorbed = owner != tokens.index
        arguments = Arguments.joined(
            self._own_arguments(predications, owner), self._causatives(predications, lemmas)
        )
        kept = ~absorbed & ~_auxiliaries(predications, arguments, lemmas)
        heads = heads[kept[heads]]
        return Verbs(heads, [lemmas[head] for head in heads.tolist()], arguments, absorbed)

    def _join(self, predications: Predications, lemmas: dict[int, str]) -> np.ndarray:
        """Rename the multiword verbs, and return the verb that each token is part of, or itself."""
        tokens = predications.tokens
        owner, names = tokens.index.copy(), tokens.spelling.names
        spellings = np.array(names, object)[tokens.spelling.codes].tolist()
        for verb, lemma in lemmas.items():
            ends = self._multiword.get(lemma)
            if not ends or ends.keys().isdisjoint(after := spellings[verb + 1 : verb + 1 + REACH]):
                continue
            found = [
                (-len(words), name, span)
                for last, spelling in enumerate(after, verb + 1)
                for name, words in ends.get(spelling, ())
                if (span := self._span(predications, spellings, verb, last, name, words))
            ]
            if found and owner[verb] == verb:
                _, lemmas[verb], span = min(found, key=lambda match: match[0])
                owner[span.start : span.stop] = verb
        return owner

    def _span(
        self,
        predications: Predications,
        spellings: list[str],
        verb: int,
        last: int,
        lemma: str,
        words: list[str],
    ) -> range | None:
        """The tokens that spell these words, if they end at `last` and hang on the verb."""
        tokens, chooser, first = predications.tokens, self._chooser, last
        while first > verb + 1 and len(_spelt_out(spellings[first : last + 1])) < len(words):
            first -= 1
        span = range(first, last + 1)
        if (
            _spelt_out(spellings[first : last + 1]) != words
            or tokens.sentence[last] != tokens.sentence[verb]
        ):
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

    def _own_arguments(self, predications: Predications, owner: np.ndarray) -> Arguments:
        """A multiword verb loses its own words as arguments, and gains their complements."""
        tokens, arguments, stated = predications.tokens, predications.arguments, predications.stated
        absorbed = owner != tokens.index
        gained = stated.where(absorbed[stated.head])
        of_noun = ~predications.clauses.verb[gained.head]
        gained = gained._replace(head=owner[gained.head], adjunct=gained.adjunct & ~of_noun)
        # Parsers often hang a place or a recipient on the object: "poser le livre sur la table".
        objects = arguments.where(
            (arguments.shape == SHAPE["obj"]) & (arguments.word > arguments.head)
        )
        verb_of = np.full(len(owner), -1)
        verb_of[objects.word] = objects.head
        strayed = (
            (verb_of[stated.head] >= 0)
            & ~absorbed[stated.head]
            & ~predications.clauses.verb[stated.head]
        )
        strayed &= np.isin(stated.shape, [SHAPE[name] for name in PLACES])
        strayed &= (
            predications.clauses.determined[stated.word] | ~tokens.tag.among("NOUN")[stated.word]
        )
        lent = stated.where(strayed)
        lent = lent._replace(head=verb_of[lent.head], adjunct=np.ones(len(lent.head), bool))
        found = Arguments.joined(arguments.where(~absorbed[arguments.head]), gained, lent)
        return found.where(owner[found.word] != found.head)

    def _causatives(self, predications: Predications, lemmas: dict[int, str]) -> Arguments:
        """Rename "faire savoir", where the tree makes faire an auxiliary, and give its subject."""
        found = []
        for verb in np.flatnonzero(predications.clauses.causative & predications.verb).tolist():
            if f"faire {lemmas[verb]}" in self._chooser.senses:
                lemmas[verb] = f"faire {lemmas[verb]}"
                found.append(verb)
        verbs = np.array(found, np.intp)
        subjects = predications.subjects.token[verbs]
        kept = (subjects != predications.tokens.nobody) & ~predications.reflexive[verbs]
        return Arguments.of(verbs, SHAPE["subj"], subjects).where(kept)


def _auxiliaries(
    predications: Predications, arguments: Arguments, lemmas: dict[int, str]
) -> np.ndarray:
    tokens = predications.tokens

    def has(shape: str) -> np.ndarray:
        found = np.zeros(len(tokens.index), bool)
        found[arguments.head[arguments.shape == SHAPE[shape]]] = True
        return found

    found = tokens.spelling.among(*VERBS["future"]["forms"]) & has("inf")
    found |= tokens.lemma.among("pouvoir")
    for shape, verbs in VERBS["auxiliaries"].items():
        found |= tokens.lemma.among(*verbs) & has(shape) & ~(has("obj") & (shape != "inf"))
    found[[verb for verb in np.flatnonzero(found).tolist() if " " in lemmas.get(verb, "")]] = False
    return found


def _spelt_out(spellings: Iterable[str]) -> list[str]:
    return " ".join(_SPELT_OUT.get(word, word) for word in spellings).split()
