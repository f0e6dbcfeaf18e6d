"""Paths through other languages: a verb's translation, its event noun there, and back to French."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, cells_at, codes, matrix, products, shares, strongest, unit
from treille.core.stage import Inputs
from treille.knowledge.english import English
from treille.methods.nominalizations.morphology import RULES
from treille.methods.nominalizations.vocabulary import Vocabulary

# The weight of a WordNet derivation, by its morphosemantic relation. The others name participants.
RELATIONS = {"event": 1, "state": 1, "result": 0.25}
UNTYPED = 0.5  # that of a derivation with no such relation, to a noun of one of these kinds:
ABSTRACT = ("event", "state", "feeling", "content")
COGNATE = 0.3  # the weight of an English look-alike, against a word's first translation
LIKELY_SYNSETS = 20  # of each word
SHORTEST_STEM, LONGEST_SUFFIX = 3, 7  # letters, in the other languages
_KIND_OF = {f"noun.{name}": kind for kind, names in RULES["kinds"].items() for name in names}


@dataclass(frozen=True)
class Meanings:
    """The verbs, or the nouns, as English words and as synsets."""

    translations: pd.DataFrame  # lemma, pronominal, target, source, weight
    words: Matrix  # in rows of length one
    synsets: Matrix  # likewise
    triangulated: Matrix  # likewise: the synsets on which other languages agree


@dataclass(frozen=True)
class Translations:
    english: English
    verbs: Meanings
    nouns: Meanings
    events: Matrix  # English verbs by English nouns
    derivations: Matrix  # verb synsets by noun synsets
    parallels: pd.DataFrame  # v, n, and a verb and a noun that share a stem in another language
    paths: dict[str, Matrix]  # French verbs by French nouns, for each way across
    opposites: Matrix  # verbs by the event synsets of their antonyms

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        verbs, nouns = pairs["v"].to_numpy(), pairs["n"].to_numpy()
        signals = {name: cells_at(cells, verbs, nouns) for name, cells in self.paths.items()}
        signals["antonym"] = products(self.opposites, self.nouns.synsets, verbs, nouns)
        for name, side, rows in (("verb", self.verbs, verbs), ("noun", self.nouns, nouns)):
            signals[f"{name}_translations"] = np.diff(side.words.indptr)[rows]
            signals[f"{name}_synsets"] = np.diff(side.synsets.indptr)[rows]
            signals[f"{name}_triangulated"] = np.diff(side.triangulated.indptr)[rows]
        return pd.DataFrame(signals, index=pairs.index)

    def noun_kinds(self) -> pd.DataFrame:
        """How each noun's senses divide among events, states, things and so on."""
        names, size = pd.Index(list(RULES["kinds"]), dtype="str"), self.english.size
        kinds = codes(self.english.synsets["lexname"].map(_KIND_OF), names)
        cells = shares(self.nouns.synsets) @ matrix(np.arange(size), kinds, (size, len(names)))
        table = pd.DataFrame(cells.toarray(), columns=names).add_prefix("means_")
        return table.mask(table.sum(axis=1) == 0)


def read_translations(inputs: Inputs, words: Vocabulary) -> Translations:
    english = English(inputs)
    translations = _english_translations(inputs)
    senses = inputs.table("word_synsets", ["lemma", "pos", "synset", "share", "languages"])
    verbs = _meanings(translations, senses, english, words.verbs.index, "v")
    nouns = _meanings(translations, senses, english, words.nouns.index, "n")
    links = _english_derivations(inputs, english)
    events = _heaviest(pd.concat([links, _gerunds(english)]), "verb", "noun", len(english.words))
    derived = _heaviest(links, "verb_synset", "noun_synset", english.size)
    parallels = find_parallels(inputs, words)
    paths = {
        "by_word": verbs.words @ events @ nouns.words.T,
        "of_verb": shares(verbs.words) @ events @ nouns.words.sign().T,
        "by_synset": verbs.synsets @ derived @ nouns.synsets.T,
        "by_languages": verbs.triangulated @ derived @ nouns.triangulated.T,
        "parallels": words.cells(parallels),
    }
    paths = {name: cells.tocsr() for name, cells in paths.items()}
    opposites = verbs.synsets @ english.related("ANTONYM") @ derived
    return Translations(english, verbs, nouns, events, derived, parallels, paths, opposites)


def _english_translations(inputs: Inputs) -> pd.DataFrame:
    """The dictionaries' and the look-alikes, heaviest first."""
    key = ["lemma", "pos", "pronominal", "target"]
    cognates = inputs.table("english_cognates", key).assign(source="wordnet", weight=COGNATE)
    rows = pd.concat([inputs.table("english_translations", [*key, "source", "weight"]), cognates])
    rows = rows[rows["target"] >= 0].sort_values("weight", ascending=False, kind="stable")
    return rows.drop_duplicates([*key, "source"], ignore_index=True)


def _meanings(
    translations: pd.DataFrame, senses: pd.DataFrame, english: English, lemmas: pd.Index, pos: str
) -> Meanings:
    rows, senses = (table[table["pos"] == pos] for table in (translations, senses))
    shape = len(lemmas), len(english.words)
    words = matrix(codes(rows["lemma"], lemmas), rows["target"], shape, rows["weight"])
    cells = codes(senses["lemma"], lemmas), english.find(senses["synset"])
    share, languages = (
        matrix(*cells, (len(lemmas), english.size), senses[name]) for name in ("share", "languages")
    )
    return Meanings(rows, unit(words), unit(strongest(share, LIKELY_SYNSETS)), unit(languages))


def _english_derivations(inputs: Inputs, english: English) -> pd.DataFrame:
    """WordNet's links from a verb to a noun that may name its event, by number, with a `weight`."""
    key = ["verb", "verb_synset", "noun", "noun_synset"]
    untyped = inputs.table(
        "english_derivations", ["english", "synset", "related_english", "related_synset"]
    ).set_axis(key, axis=1)
    kinds = english.synsets["lexname"].map(_KIND_OF).array[english.find(untyped["noun_synset"])]
    untyped = untyped[untyped["verb_synset"].str.endswith("v") & kinds.isin(ABSTRACT)]
    typed = inputs["morphosemantic"]
    typed["weight"] = typed["relation"].map(RELATIONS).astype(float)
    links = pd.concat([typed, untyped.assign(weight=UNTYPED)]).drop_duplicates(key)
    links = links.dropna(subset="weight")
    return links[["weight"]].assign(
        **{end: english.find_words(links[end], end[0]) for end in ("verb", "noun")},
        **{end: english.find(links[end]) for end in ("verb_synset", "noun_synset")},
    )


def _gerunds(english: English) -> pd.DataFrame:
    """WordNet does not link every verb to its noun in *-ing*."""
    verbs = english.words.loc[english.words["pos"] == "v", "lemma"]
    stems = pd.concat([verbs, verbs.str.removesuffix("e"), verbs + verbs.str[-1:]])
    nouns = english.find_words(stems + "ing", "n")
    return pd.DataFrame({"verb": stems.index, "noun": nouns, "weight": 1.0})


def _heaviest(links: pd.DataFrame, start: str, end: str, size: int) -> Matrix:
    links = links.groupby([start, end], as_index=False)["weight"].max()
    return matrix(links[start], links[end], (size, size), links["weight"])


def find_parallels(inputs: Inputs, words: Vocabulary) -> pd.DataFrame:
    """A row for each language in which the two words translate with one stem.

    *Bâtir* and *construction* are *costruire* and *costruzione*, and *bauen* and *Bau*.
    """
    senses = inputs.table("french_senses", ["lemma", "pos"])
    rows = inputs["foreign_translations"]

    def translated(lemmas: pd.Index, pos: str) -> pd.DataFrame:
        numbers = np.where(senses["pos"] == pos, codes(senses["lemma"], lemmas), -1)[rows["sense"]]
        return rows.assign(**{pos: numbers})[numbers >= 0].drop(columns="sense")

    verbs, nouns = translated(words.verbs.index, "v"), translated(words.nouns.index, "n")
    verbs["stem"] = verbs["key"]
    for language, ending in RULES["infinitives"].items():
        own = verbs["language"] == language
        verbs.loc[own, "stem"] = verbs.loc[own, "key"].str.replace(f"{ending}$", "", regex=True)
    verbs = verbs[verbs["stem"].str.len() >= SHORTEST_STEM].drop(columns="key")
    stems = (nouns["key"].str[: -cut or None] for cut in range(LONGEST_SUFFIX + 1))
    nouns = pd.concat(nouns.assign(stem=stem)[codes(stem, verbs["stem"]) >= 0] for stem in stems)
    found = verbs.merge(nouns, on=["language", "stem"], suffixes=("_verb", "_noun"))
    return found.drop_duplicates(["v", "n", "language"]).drop(columns=["key", "stem"])
