"""What French verbs mean, in English verbs and synsets, and the classes that this votes for."""

import re
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treille.core.matrices import Matrix, binary, codes, incidence, matrix, profiles, shares, unit
from treille.core.stage import Inputs
from treille.methods.verb_classes.arrays import Dense, below_best, best_of
from treille.methods.verb_classes.candidates import MORPHOLOGY, Readings
from treille.methods.verb_classes.signals.english import EnglishClasses, words_of

# The columns of `word_synsets` that tell who puts a verb in a synset, and their sources.
LEXICONS = {
    "wolf": ("wolf",),
    "wiktionary": ("omw-wiktionary",),
    "languages": ("wikdict", "omw-others"),
    "cognates": ("omw-others",),
}
# A class's vote from an English member, from a synset that it keys, and from one near those.
BY_MEMBER, BY_KEY, BY_NEIGHBOUR = 0.5, 0.5, 0.2
COGNATE = 0.3  # the weight of a cognate or a base verb, where a translation weighs 1


class Meaning:
    """Everything here comes from dictionaries and wordnets: no French verb's class is known."""

    def __init__(self, inputs: Inputs, readings: Readings, english: EnglishClasses) -> None:
        self.readings, self.english = readings, english
        verbs, rows, synsets = readings.verbs, readings.translations, english.synsets
        # Readings and verbs, by English words and by synsets.
        self.reading_words = self._by_words(
            readings.ids, rows["id"], rows["target"], rows["weight"]
        )
        self.words = readings.of_verb @ self.reading_words
        rows = inputs["reading_synsets"]
        self.reading_synsets = incidence(
            readings.ids, rows["reading"], synsets, rows["synset"], rows["share"]
        )
        rows = inputs["word_synsets"].query("pos == 'v'")
        # Casser and se casser are two words there. Each counts as much as it has readings.
        forms = readings.table.groupby(["verb", "pronominal"]).size().rename("readings")
        weight = rows.join(forms, on=["lemma", "pronominal"])["readings"].fillna(0.5)
        self.synsets, *lexicons = (
            incidence(verbs, rows["lemma"], synsets, rows["synset"], values)
            for values in (rows["share"] * weight, *(rows[name] for name in LEXICONS))
        )
        self.synsets = shares(self.synsets, 1)
        self.lexicons = dict(zip(LEXICONS, lexicons, strict=True))
        rows = inputs.table("definitions", ["lemma", "pos", "definition"]).query("pos == 'v'")
        words = words_of(rows.set_index("lemma")["definition"])
        self.definitions = profiles(
            binary(incidence(verbs, words.index, english.vocabulary, words))
        )
        rows = inputs["english_cognates"].query("pos == 'v'")
        self.cognates = shares(binary(self._by_words(verbs, rows["lemma"], rows["target"])))
        self.bases = _bases(verbs)
        self.triangulations = _triangulations(inputs, verbs)

    def _by_words(
        self, names: pd.Index, name: pd.Series, word: pd.Series, weight: ArrayLike = 1
    ) -> Matrix:
        return matrix(codes(name, names), word, (len(names), len(self.english.words)), weight)

    @cached_property
    def synset_votes(self) -> Matrix:
        return BY_KEY * self.english.keyed + BY_NEIGHBOUR * self.english.near

    def _votes(self, words: Matrix, synsets: Matrix) -> Dense:
        by_members = BY_MEMBER * shares(words, 1) @ self.english.members
        return (by_members + synsets @ self.synset_votes).toarray()

    @cached_property
    def reading_votes(self) -> Dense:
        """Readings by classes: each one's own translations, which keep a verb's senses apart."""
        return self._votes(self.reading_words, self.reading_synsets)

    @cached_property
    def votes(self) -> Dense:
        """Verbs by classes, every path together."""
        return self._votes(self.words, self.synsets)

    @cached_property
    def leading_votes(self) -> Dense:
        """Only those that reach half of the verb's best."""
        return self.votes * (self.votes >= below_best(self.votes))

    @cached_property
    def cognate_votes(self) -> Dense:
        return self._votes(self.cognates, self.cognates @ self.english.priors)

    def signals(self) -> dict[str, Dense]:
        return {
            **self._translations(),
            **self._wordnet(),
            **self._languages(),
            "morphology.cognate": self.cognate_votes,
            "morphology.base": self.bases @ self.votes,
        }

    def _translations(self) -> dict[str, Dense]:
        readings, words, members = self.readings, self.words, self.english.members
        entries = readings.of_verb.multiply(readings.table["entry"].to_numpy()) @ self.reading_words
        found = {
            "count": binary(words) @ members,
            "sum": words @ shares(members),
            "share": shares(words, 1) @ members,
            # A translation counts most when it is also the English verb's main French equivalent.
            "mutual": (shares(words, 1) * shares(words.T, 1).T).sqrt() @ members,
            "entries": shares(entries, 1) @ members,
            "dictionaries": shares(words - entries, 1) @ members,
        }
        signals = {f"translations.{name}": cells.toarray() for name, cells in found.items()}
        return signals | {
            "translations.lag": below_best(signals["translations.mutual"]),
            "translations.best_reading": best_of(
                self.reading_votes, readings.owner, len(readings.verbs)
            ),
            "translations.votes_lag": below_best(self.votes),
        }

    def _wordnet(self) -> dict[str, Dense]:
        english, synsets, members = self.english, self.synsets, self.english.keyed.T
        class_words = profiles((members @ english.glosses).sqrt()).T
        verb_line, class_line = (
            profiles((own + own @ english.ancestry).sqrt()) for own in (synsets, members)
        )
        # Cosines with each class's English senses, for verbs whose translations VerbNet lacks.
        cosines = {
            "glosses": unit(synsets @ english.glosses) @ class_words,
            "definitions": self.definitions @ class_words,
            "ancestry": verb_line @ class_line.T,
        }
        found = cosines | {
            "keyed": synsets @ english.keyed,
            "near": synsets @ english.near,
            "field": english.same_field(synsets),
            **{
                name: shares(self.lexicons[name]) @ english.keyed for name in ("wolf", "wiktionary")
            },
        }
        signals = {f"wordnet.{name}": cells.toarray() for name, cells in found.items()}
        resemblance = np.sum([signals[f"wordnet.{name}"] for name in cosines], axis=0)
        return signals | {"wordnet.lag": below_best(resemblance)}

    def _languages(self) -> dict[str, Dense]:
        """Triangulation through VerbNet's sense keys, for each of a verb's senses in WikDict."""
        rows, verbs, synsets = self.triangulations, self.readings.verbs, self.english.synsets
        senses = rows.drop_duplicates("sense")
        weights = rows["polysemy"] ** -0.5
        found = incidence(senses["sense"], rows["sense"], synsets, rows["synset"], weights)
        # Squared, since two languages that agree say much more than twice what one does.
        votes = (shares(found.power(2), 1) @ self.synset_votes).toarray()
        best = best_of(votes, codes(senses["verb"], verbs), len(verbs))
        return {
            "languages.best_sense": best,
            "languages.lag": below_best(best),
            **{
                f"languages.{name}": (shares(self.lexicons[name]) @ self.synset_votes).toarray()
                for name in ("languages", "cognates")
            },
        }


def _triangulations(inputs: Inputs, verbs: pd.Index) -> pd.DataFrame:
    """The verbs' rows, sorted by verb, with one foreign word for each language."""
    rows = inputs["triangulations"].join(
        inputs["french_senses"]["lemma"].rename("verb"), on="sense"
    )
    rows = rows[rows["synset"].str.endswith("v") & (codes(rows["verb"], verbs) >= 0)]
    rows = rows.sort_values(["verb", "polysemy"], kind="stable")
    return rows.drop_duplicates(["sense", "synset", "language"])


def _bases(verbs: pd.Index) -> Matrix:
    """Verbs by the verbs that they are prefixed forms of."""
    prefixes = [re.compile(prefix) for prefix in MORPHOLOGY["prefixes"]]
    pairs = pd.DataFrame(
        [
            (verb, verb[match.end() :])
            for verb in verbs.tolist()
            for prefix in prefixes
            if (match := prefix.match(verb))
        ],
        columns=["verb", "base"],
    )
    return shares(incidence(verbs, pairs["verb"], verbs, pairs["base"]))
