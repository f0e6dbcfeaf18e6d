"""The reasons given for each link: its derivation, its path through English, its contexts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treille.core.ids import word_id
from treille.core.links import Evidence
from treille.core.matrices import strongest
from treille.core.stage import USER_CORPUS
from treille.methods.nominalizations.contexts import Contexts
from treille.methods.nominalizations.english import Bridge
from treille.methods.nominalizations.vocabulary import Vocabulary

CONTEXTS = 20  # kept for each link, to choose its mapping and its sentences
SHOWN = 5
RELATIONS = {"subj": "subject", "obj": "object"}
STEMS = {"plain": "", "learned": " (learned stem)"}

# A link's number, a reason, and the sources behind it.
Reason = tuple[int, Evidence, tuple[str, ...]]


def by_morphology(links: pd.DataFrame) -> Iterator[Reason]:
    columns = ["noun", "stem", "stem_kind", "suffix", "listed", "denominal"]
    for link, noun, stem, kind, suffix, listed, denominal in _rows(
        links[links["morphological"]], columns
    ):
        if kind == "participle":
            text = "conversion of the past participle"
        elif kind == "irregular":
            text = f"{noun} is close to the stem {stem}-, by no regular rule"
        elif suffix in ("", "e"):
            text = f"conversion of {stem}-{STEMS[kind]}"
        else:
            text = f"{stem}-{STEMS[kind]} + -{suffix}"
        yield link, Evidence("morphology", text), ()
        if listed or denominal:
            order = "the noun from the verb" if listed else "the verb from the noun"
            yield link, Evidence("source", f"MorphyNet derives {order}"), ("morphynet",)


def by_attestation(
    links: pd.DataFrame, words: Vocabulary, corpora: tuple[str, ...]
) -> Iterator[Reason]:
    """The first source to have the noun; the corpus counts only when no lexicon has it."""
    attested = words.attested[sorted(words.attested, key=lambda name: name == USER_CORPUS)]
    for link, cells in zip(links.index, attested.to_numpy()[links["n"]], strict=True):
        source = attested.columns[cells.argmax()]
        names = corpora if source == USER_CORPUS else (source,)
        yield link, Evidence("source", f"the noun is attested in {source}"), names


def english_paths(links: pd.DataFrame, bridge: Bridge) -> pd.DataFrame:
    """For each link that has some, its translations that are a verb and its event noun."""
    paths = _paths(links, bridge.verbs.words, bridge.events, bridge.nouns.words)
    for name, side, step in (("verb", bridge.verbs, "first"), ("noun", bridge.nouns, "second")):
        paths[f"english_{name}"] = side.english[paths[step]]
        known = side.translations[["lemma", "english", "source", "pronominal"]]
        names = [name, f"english_{name}", f"{name}_source", f"{name}_pronominal"]
        paths = paths.merge(known.set_axis(names, axis=1), on=names[:2])
    return paths


def by_translation(paths: pd.DataFrame) -> Iterator[Reason]:
    columns = ["english_verb", "english_noun", "verb_source", "noun_source"]
    best = paths.drop_duplicates(["link", *columns[:2]]).groupby("link").head(2).set_index("link")
    for link, verb, noun, *sources in _rows(best, columns):
        yield link, Evidence("translation", f"to {verb} → {noun}"), (*sources, "wordnet")


def by_synset(links: pd.DataFrame, bridge: Bridge) -> Iterator[Reason]:
    paths = _paths(links, bridge.verbs.synsets, bridge.derivations, bridge.nouns.synsets)
    ids, english = bridge.synsets.index.to_numpy(), bridge.synsets["english"].to_numpy()
    best = paths.drop_duplicates("link").set_index("link")
    for link, verb, noun in _rows(best, ["first", "second"]):
        base, derived = (", ".join(english[synset][:3]) for synset in (verb, noun))
        text = f"WordNet relates {{{base}}} to {{{derived}}}"
        yield link, Evidence("synset", text, (ids[verb], ids[noun])), ("wordnet",)


def by_synonym(links: pd.DataFrame, words: Vocabulary, bridge: Bridge) -> Iterator[Reason]:
    dictionaries: dict[str, tuple[str, ...]] = {}
    for _, verb, source in _rows(
        bridge.verbs.translations.drop_duplicates(["lemma", "source"]), ["lemma", "source"]
    ):
        dictionaries[verb] = (*dictionaries.get(verb, ()), source)
    verbs = words.verbs.index.tolist()
    for link, number in links["w"].dropna().astype(int).items():
        text = f"the event noun of {verbs[number]}, which translates alike"
        yield (
            link,
            Evidence("synonym", text, (word_id("v", verbs[number]),)),
            dictionaries.get(verbs[number], ()),
        )


def shared_contexts(links: pd.DataFrame, contexts: Contexts) -> pd.DataFrame:
    """The most telling complements that each link's verb and noun both take, best first."""
    verbs, nouns = (
        contexts.verb_pmi[links["v"].to_numpy()],
        contexts.noun_pmi[links["n"].to_numpy()],
    )
    cells = strongest(verbs.multiply(nouns), CONTEXTS).tocoo()
    shared = _ends(links, cells.row).assign(context=cells.col, weight=cells.data)
    of_verbs = _commonest(contexts.verb_rows).rename(
        columns={"word": "v", "examples": "verb_examples"}
    )
    of_nouns = _commonest(contexts.noun_rows).rename(
        columns={"word": "n", "examples": "noun_examples"}
    )
    shared = shared.merge(of_verbs[["v", "context", "relation", "dependent", "verb_examples"]])
    shared = shared.merge(of_nouns[["n", "context", "slot", "noun_examples"]])
    return shared.sort_values(["link", "weight"], ascending=[True, False], kind="stable")


def by_context(
    shared: pd.DataFrame, sentences: pd.DataFrame, corpora: tuple[str, ...]
) -> Iterator[Reason]:
    """The contexts, then a sentence for each of the two words, in one context if possible."""
    groups: dict[tuple[int, str, str, str, str], list[str]] = {}
    columns = ["link", "verb", "relation", "noun", "slot", "dependent"]
    for *key, lemma in shared.groupby("link").head(SHOWN)[columns].to_numpy().tolist():
        groups.setdefault(tuple(key), []).append(lemma)
    for (link, verb, relation, noun, slot), lemmas in groups.items():
        use = f"{RELATIONS[relation]} of {verb}" if relation in RELATIONS else f"{verb} {relation}"
        yield link, Evidence("context", f"{use}, {noun} {slot}: {', '.join(lemmas)}"), corpora
    sides = ["verb_examples", "noun_examples"]
    quoted = shared[sides].map(len) > 0
    order = np.argsort(~quoted.all(axis=1).to_numpy(), kind="stable")
    for side in sides:
        first = shared.iloc[order][quoted[side].to_numpy()[order]].drop_duplicates("link")
        chosen = sentences.set_index("id").loc[[ids[0] for ids in first[side]]]
        for link, text, source in _rows(chosen.set_axis(first["link"]), ["text", "source"]):
            yield link, Evidence("sentence", text, source=source), (source,)


def _commonest(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.sort_values("count", ascending=False, kind="stable")
    return rows.drop_duplicates(["word", "context"])


def _rows(table: pd.DataFrame, columns: list[str]) -> Iterator[tuple]:
    return zip(table.index.tolist(), *(table[column].tolist() for column in columns), strict=True)


def _ends(links: pd.DataFrame, places: np.ndarray) -> pd.DataFrame:
    return links[["v", "n", "verb", "noun"]].iloc[places].reset_index(names="link")


def _paths(
    links: pd.DataFrame, verbs: csr_array, middle: csr_array, nouns: csr_array
) -> pd.DataFrame:
    """Each way from a link's verb to its noun, by a `first` and a `second` step, best first."""
    starts = verbs[links["v"].to_numpy()]
    ends = nouns[links["n"].to_numpy()].multiply(starts @ middle).tocoo()
    steps = middle.T.tocsr()[ends.col].multiply(starts[ends.row]).tocoo()
    paths = _ends(links, ends.row[steps.row]).assign(
        first=steps.col, second=ends.col[steps.row], weight=steps.data * ends.data[steps.row]
    )
    return paths[paths["weight"] > 0].sort_values(
        ["link", "weight", "first"], ascending=[True, False, True]
    )
