"""What French verbs mean, in English verbs and synsets, and the classes that this votes for."""

import re
from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, incidence, profiles, scaled, shares, unit
from treille.core.spelling import fold
from treille.core.stage import Inputs
from treille.methods.verb_classes.arrays import Dense, below_best, best_of
from treille.methods.verb_classes.english import English, words_of
from treille.methods.verb_classes.knowledge import WORDS
from treille.methods.verb_classes.uses import Uses

WORDNETS = {"wolf": "wolf", "omw-wiktionary": "omw_wiktionary"}  # source: table
HEAD_WEIGHT = 0.4  # of "sweep" as a translation, when the gloss is "sweep clean"


class Meanings:
    """Everything here comes from dictionaries and wordnets: no French verb's class is known."""

    def __init__(self, inputs: Inputs, uses: Uses, english: English) -> None:
        self.uses, self.english = uses, english
        self.translations = rows = _known_translations(uses.translations, english.verbs)
        self.of_use = incidence(uses.ids, rows["id"], english.verbs, rows["head"], rows["weight"])
        self.of_verb = uses.of_verb @ self.of_use
        self.wordnets = {}
        for source, table in WORDNETS.items():
            senses = inputs[table].query("pos == 'v'")
            found = incidence(uses.verbs, senses["lemma"], english.synsets, senses["synset"])
            self.wordnets[source] = binary(found)
        defined = inputs.table("definitions", ["lemma", "pos", "definition"]).query("pos == 'v'")
        words = words_of(defined.set_index("lemma")["definition"])
        self.definitions = profiles(
            binary(incidence(uses.verbs, words.index, english.vocabulary, words))
        )
        self.cognates = _cognates(uses.verbs, english.verbs)
        self.bases = _bases(uses.verbs)

    @cached_property
    def use_synsets(self) -> Matrix:
        """A use's likely synsets: frequent ones, on which several translations agree."""
        senses, has = self.english.senses, binary(self.english.senses)
        wolf, wiktionary = self.wordnets.values()
        agreement = (binary(self.of_verb) @ has + wolf + 2 * wiktionary)[self.uses.owner]
        return shares((self.of_use @ senses) * (binary(self.of_use) @ has) * agreement)

    @cached_property
    def synsets(self) -> Matrix:
        """A verb's likely synsets."""
        weights = self.of_use.max(axis=1).toarray().ravel()
        translated = shares(self.uses.of_verb @ scaled(self.use_synsets, weights), 1)
        wolf, wiktionary = map(shares, self.wordnets.values())
        return shares(translated + 0.15 * wolf + 0.25 * wiktionary, 1)

    def _votes(self, words: Matrix, synsets: Matrix) -> Dense:
        english = self.english
        through_senses = synsets @ (0.5 * english.keyed + 0.2 * english.near)
        return (0.5 * shares(words, 1) @ english.members + through_senses).toarray()

    @cached_property
    def use_votes(self) -> Dense:
        """Uses by classes: each entry's own translations, which keep a verb's senses apart."""
        return self._votes(self.of_use, self.use_synsets)

    @cached_property
    def votes(self) -> Dense:
        """Verbs by classes, every path together."""
        return self._votes(self.of_verb, self.synsets)

    @cached_property
    def cognate_votes(self) -> Dense:
        return self._votes(self.cognates, self.cognates @ self.english.senses)

    def signals(self) -> dict[str, Dense]:
        english, uses, rows = self.english, self.uses, self.translations
        words, members = self.of_verb, english.members
        # A translation counts most when it is also the English verb's main French equivalent.
        mutual = (shares(words, 1) * shares(words.T, 1).T).sqrt()
        in_entry = rows["id"].isin(uses.table["id"][uses.table["entry"]])
        from_entries, from_dictionaries = (
            shares(
                incidence(uses.verbs, part["verb"], english.verbs, part["head"], part["weight"]), 1
            )
            for part in (rows[in_entry], rows[~in_entry])
        )
        class_fields = unit(english.keyed.T @ english.fields)
        found = {
            "translations.count": binary(words) @ members,
            "translations.sum": words @ shares(members),
            "translations.share": shares(words, 1) @ members,
            "translations.mutual": mutual @ members,
            "translations.entries": from_entries @ members,
            "translations.dictionaries": from_dictionaries @ members,
            "wordnet.keyed": self.synsets @ english.keyed,
            "wordnet.near": self.synsets @ english.near,
            "wordnet.field": unit(self.synsets @ english.fields) @ class_fields.T,
            **{f"wordnet.{name}": shares(s) @ english.keyed for name, s in self.wordnets.items()},
        }
        signals = {name: matrix.toarray() for name, matrix in found.items()}
        return (
            signals
            | self._resemblances()
            | {
                "translations.lag": below_best(signals["translations.mutual"]),
                "translations.best_use": best_of(self.use_votes, uses.owner, len(uses.verbs)),
                "translations.votes_lag": below_best(self.votes),
                "morphology.cognate": self.cognate_votes,
                "morphology.base": self.bases @ self.votes,
            }
        )

    def _resemblances(self) -> dict[str, Dense]:
        """Cosines with each class's English senses, for verbs whose translations VerbNet lacks."""
        english, members = self.english, self.english.keyed.T
        class_words = profiles((members @ english.glosses).sqrt()).T
        verb_line, class_line = (
            profiles((synsets + synsets @ english.ancestry).sqrt())
            for synsets in (self.synsets, members)
        )
        found = {
            "wordnet.glosses": (unit(self.synsets @ english.glosses) @ class_words).toarray(),
            "wordnet.definitions": (self.definitions @ class_words).toarray(),
            "wordnet.ancestry": (verb_line @ class_line.T).toarray(),
        }
        return found | {"wordnet.lag": below_best(np.sum(list(found.values()), axis=0))}


def _known_translations(translations: pd.DataFrame, known: pd.Index) -> pd.DataFrame:
    """Add `head`, the English verb that stands for each gloss, and drop glosses with none."""
    glosses = translations["english"]
    american = glosses.str.replace(r"ise$", "ize", regex=True)  # VerbNet's spelling
    glosses = american.where(american.isin(known), glosses)
    whole, first = glosses.isin(known), glosses.str.replace(r" .*", "", regex=True)
    return translations.assign(
        head=glosses.where(whole, first),
        weight=translations["weight"] * np.where(whole, 1, HEAD_WEIGHT),
    )[whole | (first.isin(known) & ~first.isin(WORDS["light_verbs"]))]


def _cognates(french: pd.Index, english: pd.Index) -> Matrix:
    def stems(words: pd.Index, endings: Mapping[str, str]) -> pd.DataFrame:
        ending = re.compile(f"({'|'.join(endings)})$")
        found = [ending.sub(lambda match: endings[match[1]], fold(word)) for word in words]
        return pd.DataFrame({"word": words, "stem": pd.array(found, "str")})

    endings = WORDS["endings"]
    pairs = stems(french, endings["french"]).merge(stems(english, endings["english"]), on="stem")
    return shares(incidence(french, pairs["word_x"], english, pairs["word_y"]))


def _bases(verbs: pd.Index) -> Matrix:
    """Verbs by the verbs that they are prefixed forms of."""
    pairs = pd.DataFrame(
        [
            (verb, verb[match.end() :])
            for verb in verbs
            for prefix in WORDS["prefixes"]
            if (match := re.match(prefix, verb))
        ],
        columns=["verb", "base"],
    )
    return shares(incidence(verbs, pairs["verb"], verbs, pairs["base"]))
