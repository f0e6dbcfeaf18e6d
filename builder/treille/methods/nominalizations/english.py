"""The path through English: a verb's translation, its event noun in WordNet, and back to French."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treille.core.matrices import cells_at, incidence, products, shares, unit
from treille.core.stage import Inputs
from treille.methods.nominalizations.morphology import rules
from treille.methods.nominalizations.vocabulary import Vocabulary

OTHER_DERIVATION = 0.5  # the weight of a derivation that no morphosemantic link calls an event
WOLF_WEIGHT = 0.3  # of a WOLF sense, against a translation that has a single sense


@dataclass(frozen=True)
class Side:
    """The verbs, or the nouns, as English words and as synsets. Rows have length one."""

    translations: pd.DataFrame  # lemma, pronominal, english, source, weight
    english: pd.Index
    words: csr_array
    synsets: csr_array
    wolf: csr_array  # 1 for each sense that WOLF lists
    wiktionary: csr_array  # and that Wiktionary does
    meanings: csr_array  # English words by synsets: the share of the word's uses


@dataclass(frozen=True)
class Bridge:
    verbs: Side
    nouns: Side
    synsets: pd.DataFrame  # `lexname` and `english`, indexed by id
    events: csr_array  # English verbs by English nouns
    derivations: csr_array  # verb synsets by noun synsets
    paths: dict[str, csr_array]  # French verbs by French nouns, for each way across
    opposites: csr_array  # verbs by the synsets opposite to theirs

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        verbs, nouns = pairs["v"].to_numpy(), pairs["n"].to_numpy()
        signals = {name: cells_at(cells, verbs, nouns) for name, cells in self.paths.items()}
        signals["antonym"] = products(self.opposites, self.nouns.synsets, verbs, nouns)
        signals["verb_translations"] = np.diff(self.verbs.words.indptr)[verbs]
        signals["noun_translations"] = np.diff(self.nouns.words.indptr)[nouns]
        signals["verb_synsets"] = np.diff(self.verbs.synsets.indptr)[verbs]
        signals["noun_synsets"] = np.diff(self.nouns.synsets.indptr)[nouns]
        return pd.DataFrame(signals, index=pairs.index)

    def noun_kinds(self) -> pd.DataFrame:
        """How each noun's senses divide among WordNet's lexicographer files, grouped by kind."""
        kind_of = {rule[0]: rule[1] for rule in rules("kinds", "lexname", "kind")}
        kinds = self.synsets["lexname"].map(kind_of)
        names = pd.Index(sorted(set(kind_of.values())))
        cells = shares(self.nouns.synsets) @ incidence(kinds.index, kinds.index, names, kinds)
        table = pd.DataFrame(cells.toarray(), columns=names).add_prefix("means_")
        return table.mask(table.sum(axis=1) == 0)


def read_bridge(inputs: Inputs, words: Vocabulary) -> Bridge:
    synsets = inputs.table("synsets", ["id", "lexname", "english"]).set_index("id")
    senses = inputs.table("english_senses", ["english", "pos", "synset", "rank", "tag_count"])
    translations = _translations(inputs)
    translations = pd.concat([translations, *_cognates(words, translations, senses)])
    wolf = inputs.table("wolf", ["lemma", "pos", "synset"])
    wiktionary = inputs.table("omw_wiktionary", ["lemma", "pos", "synset"])
    verbs, nouns = (
        _side(
            side.index,
            synsets.index,
            *(table[table["pos"] == pos] for table in (translations, senses, wolf, wiktionary)),
        )
        for pos, side in (("v", words.verbs), ("n", words.nouns))
    )
    links = _derivations(inputs, synsets["lexname"])
    stated = inputs["morphosemantic"]
    events = _by_word(verbs, nouns, links)
    derived = _by_synset(synsets.index, links)
    main_senses = (verbs.meanings @ derived @ nouns.meanings.T).multiply(events).sqrt()
    participants = stated[~stated["relation"].isin(["event", "state", "result"])].assign(weight=1)
    paths = {
        "by_word": verbs.words @ events @ nouns.words.T,
        "english_pairs": verbs.words.sign() @ events.sign() @ nouns.words.sign().T,
        "of_verb": shares(verbs.words) @ events @ nouns.words.sign().T,
        "of_noun": verbs.words.sign() @ events @ shares(nouns.words).T,
        "by_synset": verbs.synsets @ derived @ nouns.synsets.T,
        "by_wolf": verbs.wolf @ derived @ nouns.wolf.T,
        "by_wiktionary": verbs.wiktionary @ derived @ nouns.wiktionary.T,
        # *To break* and *a break* meet in few of their senses, *destroy* and *destruction* in most.
        "by_main_senses": verbs.words @ main_senses @ nouns.words.T,
        "as_participant": verbs.synsets @ _by_synset(synsets.index, participants) @ nouns.synsets.T,
    }
    antonyms = inputs["synset_relations"].query("type == 'ANTONYM'")
    opposite = incidence(synsets.index, antonyms["from_id"], synsets.index, antonyms["to_id"])
    paths = {name: csr_array(cells) for name, cells in paths.items()}
    return Bridge(verbs, nouns, synsets, events, derived, paths, verbs.synsets @ opposite @ derived)


def _translations(inputs: Inputs) -> pd.DataFrame:
    """Each source's translations, which weigh less the later their sense comes."""
    columns = ["lemma", "pos", "pronominal", "english", "source"]
    entries = inputs.table("entries", ["verb", "pronominal", "source", "translations"])
    entries = entries.explode("translations").dropna().astype({"translations": "str"})
    entries = entries.rename(columns={"verb": "lemma", "translations": "english"})
    table = pd.concat(
        [inputs.table("translations", [*columns, "sense"]), entries.assign(pos="v", sense=0)]
    )
    table["english"] = table["english"].str.lower()
    table["weight"] = table.pop("sense").clip(lower=1) ** -0.3
    return table.drop_duplicates(columns, ignore_index=True)


def _cognates(
    words: Vocabulary, translations: pd.DataFrame, senses: pd.DataFrame
) -> Iterator[pd.DataFrame]:
    """The dictionaries lack words as common as *fabrication*; WordNet has their look-alikes."""
    for pos, side in (("v", words.verbs), ("n", words.nouns)):
        translated = pd.Index(translations["lemma"][translations["pos"] == pos].unique())
        known = pd.Index(senses["english"][senses["pos"] == pos].unique())
        lemmas = side.index[translated.get_indexer(side.index) < 0]
        for kind, french, english in rules("cognates", "pos", "french", "english"):
            if kind == pos:
                found = lemmas[lemmas.str.endswith(french)]
                spelt = (
                    found.str.removesuffix(french).str.replace("[éè]", "e", regex=True) + english
                )
                table = pd.DataFrame({"lemma": found, "english": spelt, "weight": 1.0})
                table = table[known.get_indexer(spelt) >= 0]
                yield table.assign(pos=pos, pronominal=False, source="wordnet")


def _side(
    lemmas: pd.Index,
    synsets: pd.Index,
    translations: pd.DataFrame,
    senses: pd.DataFrame,
    wolf: pd.DataFrame,
    wiktionary: pd.DataFrame,
) -> Side:
    english = pd.Index(translations["english"].unique())
    words = incidence(
        lemmas, translations["lemma"], english, translations["english"], translations["weight"]
    )
    usual = np.sqrt(senses["tag_count"] + 1 / senses["rank"])
    meanings = shares(incidence(english, senses["english"], synsets, senses["synset"], usual))
    listed, aligned = (
        incidence(lemmas, t["lemma"], synsets, t["synset"]).sign() for t in (wolf, wiktionary)
    )
    # A synset that several translations share is far likelier than its votes' sum suggests.
    votes = (words @ meanings).multiply(words.sign() @ meanings.sign())
    votes = votes + aligned + WOLF_WEIGHT * shares(listed).sqrt()
    return Side(translations, english, unit(words), unit(votes), listed, aligned, meanings)


def _derivations(inputs: Inputs, lexnames: pd.Series) -> pd.DataFrame:
    """WordNet's links from a verb to a noun that may name its event, with a `weight`."""
    key = ["verb", "verb_synset", "noun", "noun_synset"]
    derived = inputs["english_derivations"][
        ["english", "synset", "related_english", "related_synset"]
    ]
    derived = derived.set_axis(key, axis=1)
    kinds = rules("kinds", "lexname", "kind")
    abstract = [lexname for lexname, kind in kinds if kind in ("event", "state", "content")]
    derived = derived[
        derived["verb_synset"].str.endswith("v")
        & lexnames.isin(abstract).reindex(derived["noun_synset"], fill_value=False).to_numpy()
    ]
    stated = inputs["morphosemantic"]
    weight = stated["relation"].map({"event": 1, "state": 0.5, "result": 0.25}).astype(float)
    links = pd.concat([stated[key].assign(weight=weight), derived.assign(weight=OTHER_DERIVATION)])
    return links.drop_duplicates(key).dropna()


def _by_word(verbs: Side, nouns: Side, links: pd.DataFrame) -> csr_array:
    """WordNet's pairs of words, and the gerunds that dictionaries coin freely."""
    english = verbs.english.to_series()
    stems = [english, english.str.removesuffix("e"), english + english.str[-1:]]
    gerunds = (pd.DataFrame({"verb": english, "noun": s + "ing", "weight": 1.0}) for s in stems)
    pairs = (
        pd.concat([links, *gerunds])
        .sort_values("weight")
        .drop_duplicates(["verb", "noun"], keep="last")
    )
    return incidence(verbs.english, pairs["verb"], nouns.english, pairs["noun"], pairs["weight"])


def _by_synset(synsets: pd.Index, links: pd.DataFrame) -> csr_array:
    links = links.sort_values("weight").drop_duplicates(["verb_synset", "noun_synset"], keep="last")
    return incidence(synsets, links["verb_synset"], synsets, links["noun_synset"], links["weight"])
