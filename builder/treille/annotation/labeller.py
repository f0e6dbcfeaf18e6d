"""Semantic role labelling of a block: its predicates, then their senses, then their roles."""

from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from treille.annotation.events import HAPPENING, EventFinder, Events
from treille.annotation.fillers import FILLER, shared_out, with_se
from treille.annotation.graph import Tables
from treille.annotation.predicates import Predicates
from treille.annotation.readings import NO_SENSE, Reading, Readings
from treille.annotation.roles import FILLERS, Frame
from treille.annotation.valency import Valency
from treille.annotation.verbs import VerbFinder, Verbs
from treille.corpus.arguments import Arguments, Predications
from treille.corpus.readings import Numbering
from treille.corpus.tokens import Column
from treille.methods.sense_choice.chooser import Chooser
from treille.methods.sense_choice.cues import Cues

# The product of the chances errs low, for a second sense's class often fits too. This power of the
# remaining doubt was fitted on model-labelled predicates.
CALIBRATION = 1.6
_BITS, _MOST = 7, 9  # a frame is packed in a number: the bits of a filler, and how many fit


class Uses(NamedTuple):
    """A row for each predicate, in the order of the text."""

    token: np.ndarray
    word: np.ndarray  # an index into the next two
    lemmas: list[str]
    senses: list[tuple[int, ...]]  # that it may have
    link: np.ndarray  # the score of a noun's link to its verb, or 1
    happening: np.ndarray  # the chance that it names an event, even with no argument


class Labeller:
    def __init__(self, tables: Tables, chooser: Chooser) -> None:
        self.chooser, self._readings = chooser, Readings(tables, chooser)
        self._verbs, self._events = VerbFinder(chooser), EventFinder(tables, chooser)
        self._valency, self._roles = Valency(chooser), Numbering()
        self._labels = cache(self._senses_and_classes)
        self._read = lru_cache(maxsize=1 << 17)(self._reading)

    def label(self, predications: Predications) -> Predicates:
        verbs = self._verbs.find(predications)
        verbs = verbs._replace(arguments=self._valency.by_verb(predications, verbs))
        events = self._events.find(predications, verbs)
        uses = self._uses(verbs, events)
        place = np.full(len(predications.verb), -1)
        place[uses.token] = np.arange(len(uses.token))
        arguments = Arguments.joined(verbs.arguments, events.arguments)
        arguments = arguments._replace(word=predications.referent[arguments.word])
        arguments = arguments.where(place[arguments.head] >= 0)
        cues = Cues(predications, self.chooser.nouns)
        senses, chance = self._choose(uses, arguments, cues)
        reflexive = predications.reflexive[uses.token]
        pronominal = np.where(senses == NO_SENSE, reflexive, self._valency.pronominal[senses])
        arguments = self._settled(predications, arguments, place, senses, pronominal, cues)

        # The first of each filler counts.
        owner, filler = place[arguments.head], FILLER[arguments.shape, cues.kind[arguments.word]]
        rows = np.sort(np.unique(owner << _BITS | filler, return_index=True)[1])
        slot = np.arange(len(rows)) - owner[rows].searchsorted(owner[rows])
        rows, slot = rows[slot < _MOST], slot[slot < _MOST]
        owner, frames = owner[rows], np.zeros(len(senses), np.int64)
        np.add.at(frames, owner, filler[rows] + 1 << _BITS * slot)
        reading, readings, roles = self._read_all(uses, senses, pronominal, frames)

        chance *= uses.link * np.where(frames > 0, 1, uses.happening)
        chance *= np.array([one.score for one in readings])[reading]
        score = 1 - (1 - chance.clip(max=1)) ** CALIBRATION
        kept = np.array([bool(one.pattern) for one in readings], bool)[reading]
        kept &= (frames > 0) | (uses.happening >= HAPPENING)
        role, lemmas = roles[reading[owner], slot], Numbering()
        named = kept[owner] & (role > 0)
        return Predicates(
            uses.token[kept],
            Column(lemmas, lemmas.encode(uses.lemmas)[uses.word[kept]]),
            reading[kept],
            readings,
            score[kept],
            (np.cumsum(kept) - 1)[owner[named]],
            Column(self._roles, role[named]),
            arguments.word[rows[named]],
        )

    def _uses(self, verbs: Verbs, events: Events) -> Uses:
        heads = verbs.tokens[~np.isin(verbs.tokens, events.supports)]
        codes, word = np.unique(verbs.lemma.codes[heads], return_inverse=True)
        lemmas = [verbs.lemma.names[code] for code in codes.tolist()]
        senses = [tuple(self.chooser.senses.get(lemma, ())) for lemma in lemmas]
        sure, nouns = [1.0] * len(lemmas), events.distinct
        token = np.concatenate([heads, events.tokens])
        order = np.argsort(token)
        word = np.concatenate([word, events.place + len(lemmas)])[order]
        return Uses(
            token[order],
            word,
            lemmas + [noun.verb for noun in nouns],
            senses + [noun.senses for noun in nouns],
            np.array(sure + [noun.score for noun in nouns])[word],
            np.array(sure + [noun.happening for noun in nouns])[word],
        )

    def _choose(
        self, uses: Uses, arguments: Arguments, cues: Cues
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each use's likeliest sense, and the chance of the senses that have the same class."""
        firsts = [senses[0] if senses else NO_SENSE for senses in uses.senses]
        chosen, sure = np.array(firsts, np.intp)[uses.word], np.ones(len(uses.word))
        sizes = np.array([*map(len, uses.senses)], np.intp)[uses.word]
        # The uses of one word are side by side, and have a column for each of its senses.
        order = np.argsort(uses.word, kind="stable")
        order = order[sizes[order] > 1]
        rows, word = cues.rows(uses.token[order], arguments), uses.word[order]
        logits = np.full((len(order), sizes.max(initial=1)), -np.inf, np.float32)
        labels = np.zeros((len(uses.senses), 2, logits.shape[1]), np.int32)
        for start, end in pairwise(np.flatnonzero(np.diff(word, prepend=-1, append=-1)).tolist()):
            senses = uses.senses[word[start]]
            logits[start:end, : len(senses)] = self.chooser.logits(senses, rows[start:end])
            labels[word[start], :, : len(senses)] = self._labels(senses)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chosen[order], best = labels[word, :, odds.argmax(axis=1)].T
        sure[order] = (odds * (labels[word, 1] == best[:, None])).sum(axis=1) / odds.sum(axis=1)
        return chosen, sure

    def _senses_and_classes(self, senses: tuple[int, ...]) -> np.ndarray:
        """The senses and, under them, a number that those of one class share."""
        names = [self._readings.main_class(sense) or sense for sense in senses]
        return np.array([senses, [names.index(name) for name in names]], np.int32)

    def _settled(
        self,
        predications: Predications,
        arguments: Arguments,
        place: np.ndarray,
        senses: np.ndarray,
        pronominal: np.ndarray,
        cues: Cues,
    ) -> Arguments:
        """The arguments of the chosen senses. `place` has each token's row among the uses."""
        valency, tokens = self._valency, predications.tokens
        arguments = valency.by_sense(predications, arguments, senses[place[arguments.head]])
        of_verb = predications.verb[arguments.head]
        head, _, word, _ = of_nouns = arguments.where(~of_verb)
        speaks = valency.speaks[senses[place[head]]]
        owns = predications.subjects.possessive[tokens.head[word]] == word
        acts = speaks | ~valency.human_object[senses[place[head]]]
        of_nouns = shared_out(of_nouns, cues.kind[word], owns, acts, speaks)
        head, _, word, _ = of_verbs = arguments.where(of_verb)
        reflexive = predications.reflexive[head] & ~pronominal[place[head]]
        parts = with_se(of_verbs, cues.kind[word], reflexive, predications.clauses.middle[head])
        return Arguments.joined(of_nouns, *parts)

    def _read_all(
        self, uses: Uses, senses: np.ndarray, pronominal: np.ndarray, frames: np.ndarray
    ) -> tuple[np.ndarray, list[Reading], np.ndarray]:
        """Each use's place among the distinct readings; those; and their roles, as numbers."""
        key = np.unique(frames, return_inverse=True)[1] * len(uses.lemmas) + uses.word
        key = (key * (len(self.chooser.ids) + 1) + senses + 1) * 2 + pronominal
        _, first, index = np.unique(key, return_index=True, return_inverse=True)
        lemmas = map(uses.lemmas.__getitem__, uses.word[first].tolist())
        columns = (column[first].tolist() for column in (senses, pronominal, frames))
        found = list(map(self._read, lemmas, *columns))
        roles = np.fromiter(chain.from_iterable(own for _, own in found), np.intp)
        return index, [reading for reading, _ in found], roles.reshape(-1, _MOST)

    def _reading(
        self, lemma: str, sense: int, pronominal: bool, frame: int
    ) -> tuple[Reading, list[int]]:
        reading = self._readings.read(sense, lemma, pronominal, _unpacked(frame))
        known = self._roles
        roles = [known[role] if role in known else known.number(role) for role in reading.roles]
        return reading, roles + [0] * (_MOST - len(roles))


@lru_cache(maxsize=1 << 14)
def _unpacked(frame: int) -> Frame:
    return (FILLERS[frame % (1 << _BITS) - 1], *_unpacked(frame >> _BITS)) if frame else ()
