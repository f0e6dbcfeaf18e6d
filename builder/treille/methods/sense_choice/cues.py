"""What a use of a verb shows of its sense: its frame, its arguments and its topic."""

from collections.abc import Sequence

import numpy as np

from treille.corpus.arguments import (
    CLAUSES,
    FIRST_PREPOSITION,
    SHAPE,
    SHAPES,
    Arguments,
    Predications,
)

KINDS = ("", "human", "group", "concrete", "place", "abstract", "quantity", "name", "pronoun")
KIND = {name: number for number, name in enumerate(KINDS)}
# The subject of "se vendre" is that of a pronominal sense, or the object of another.
SLOTS = ("subj", "obj", "oblique", "se subj")
SUBJECT, OBJECT, OBLIQUE, SE_SUBJECT, CONTEXT = range(len(SLOTS) + 1)  # each has a vector
MOST_NOUNS = 20  # of a sentence, that make its context
DAMPING = 0.7  # the power of their number that divides their sum
PREPOSITIONS = SHAPES[FIRST_PREPOSITION:]
ADJUNCTS = tuple(f"adjunct {name}" for name in PREPOSITIONS)
TRAITS = (
    *("always", "se", "no se", "passive", "impersonal", "no object", "no preposition"),
    *("no attribute", "no clause"),
)
CUES = (*SHAPES, *ADJUNCTS, *TRAITS, *(f"{slot} {kind}" for slot in SLOTS for kind in KINDS))
CUE = {name: number for number, name in enumerate(CUES)}
_OWNERS = ("mon", "ma", "mes", "ton", "ta", "tes", "notre", "nos", "votre", "vos")
_PRONOUNS = {
    "human": "je tu nous vous on me te moi toi lui leur eux quelqu'un personne chacun quiconque",
    "place": "y où",
    "abstract": "ce c' cela ça ceci rien quoi",
}


class Nouns:
    """Each noun's kind and vector. The last row, which is blank, stands for any other word."""

    def __init__(self, lemmas: Sequence[str], kinds: np.ndarray, vectors: np.ndarray) -> None:
        self.rows = {lemma: row for row, lemma in enumerate(lemmas)}
        self.kinds = np.append(kinds, 0).astype(np.intp)
        self.vectors = np.vstack([vectors, np.zeros((1, vectors.shape[1]), vectors.dtype)])
        self.width = len(CUES) + (len(SLOTS) + 1) * vectors.shape[1]  # of a use's row

    def columns(self, slot: int) -> slice:
        """Where a use's row has the vector of this slot."""
        size = self.vectors.shape[1]
        return slice(len(CUES) + slot * size, len(CUES) + (slot + 1) * size)


class Cues:
    """Describes the uses of one block."""

    def __init__(self, predications: Predications, nouns: Nouns) -> None:
        self._predications, self._nouns = predications, nouns
        tokens, referent = predications.tokens, predications.clauses.referent
        is_noun, names = tokens.tag.among("NOUN"), tokens.lemma.names
        lemmas, index = np.unique(tokens.lemma.codes[is_noun], return_inverse=True)
        rows = np.full(len(is_noun), -1)
        rows[is_noun] = np.array([nouns.rows.get(names[n], -1) for n in lemmas.tolist()], int)[
            index
        ]
        kinds = nouns.kinds[rows]
        kinds[tokens.tag.among("PROPN")] = KIND["name"]
        kinds[tokens.tag.among("NUM", "SYM")] = KIND["quantity"]
        kinds[tokens.tag.among("PRON", "DET")] = KIND["pronoun"]
        for kind, forms in _PRONOUNS.items():
            kinds[tokens.tag.among("PRON") & tokens.plain.among(*forms.split())] = KIND[kind]
        kinds[tokens.spelling.among(*_OWNERS) & tokens.tag.among("DET")] = KIND["human"]
        self.noun, self.kind = rows[referent], kinds[referent]  # of each token

    def rows(self, heads: np.ndarray, arguments: Arguments) -> np.ndarray:
        """A row for each of these predicates, in the type and the unit of the vectors."""
        predications, nouns = self._predications, self._nouns
        place = np.full(len(self.kind), -1)
        place[heads] = np.arange(len(heads))
        head, shape, word, adjunct = arguments.where(place[arguments.head] >= 0)
        use, rows = place[head], np.zeros((len(heads), nouns.width), nouns.vectors.dtype)
        rows[use, shape + adjunct * len(ADJUNCTS)] = 1

        verb, reflexive = predications.verb[heads], predications.reflexive[heads]
        passive = predications.passive[heads]
        completed = rows[:, [SHAPE[name] for name in ("obj", "atb", *CLAUSES)]].any(axis=1)
        traits = (
            True,
            reflexive,
            verb & ~reflexive,
            passive,
            predications.subjects.impersonal[heads] & ~passive,
            verb & ~passive & ~completed,
            verb & ~rows[:, FIRST_PREPOSITION : CUE[TRAITS[0]]].any(axis=1),
            verb & (rows[:, SHAPE["atb"]] == 0),
            verb & ~rows[:, [SHAPE[name] for name in CLAUSES]].any(axis=1),
        )
        for name, values in zip(TRAITS, traits, strict=True):
            rows[:, CUE[name]] = values

        subject = np.where(reflexive[use], SE_SUBJECT, SUBJECT)
        slots = shape == SHAPE["subj"], shape == SHAPE["obj"], shape >= FIRST_PREPOSITION
        slot = np.select(slots, [subject, OBJECT, OBLIQUE], -1)
        typed = (slot >= 0) & ~adjunct
        rows[use[typed], CUE["subj "] + (slot * len(KINDS) + self.kind[word])[typed]] = 1
        for number in range(len(SLOTS)):
            # One word stands for a slot: an argument, sooner than an adjunct.
            found = np.flatnonzero((slot == number) & (self.noun[word] >= 0))
            found = found[np.argsort(adjunct[found], kind="stable")]
            found = found[np.unique(use[found], return_index=True)[1]]
            rows[use[found], nouns.columns(number)] = nouns.vectors[self.noun[word[found]]]
        rows[:, nouns.columns(CONTEXT)] = self._contexts()[predications.tokens.sentence[heads]]
        return rows

    def _contexts(self) -> np.ndarray:
        """The topic of each sentence: the sum of its nouns' vectors, damped by their number."""
        tokens, vectors = self._predications.tokens, self._nouns.vectors
        words = np.flatnonzero((self.noun >= 0) & tokens.tag.among("NOUN"))
        sentence = tokens.sentence[words]
        place = np.arange(len(words)) - sentence.searchsorted(sentence)
        sums = np.zeros((tokens.sentence[-1] + 1, vectors.shape[1]), np.float32)
        for n in range(MOST_NOUNS):
            sums[sentence[place == n]] += vectors[self.noun[words[place == n]]]
        sums /= np.bincount(sentence, minlength=len(sums)).clip(1, MOST_NOUNS)[:, None] ** DAMPING
        return sums.clip(-127, 127).round() if vectors.dtype == np.int8 else sums
