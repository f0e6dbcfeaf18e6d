"""The reasons given for each link: its derivation, definitions, translations and contexts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from treille.core.ids import word_id
from treille.core.links import Evidence
from treille.core.matrices import Matrix, strongest
from treille.core.stage import Inputs
from treille.knowledge.triangulation import LANGUAGES
from treille.learning.evidence import Reason, grouped, listed, quotations, rows_of
from treille.methods.nominalizations.contexts import Contexts
from treille.methods.nominalizations.signals import Signals
from treille.methods.nominalizations.signals.translations import Translations
from treille.methods.nominalizations.vocabulary import NOUN_SOURCES
from treille.sources import statistics

CONTEXTS = 20  # kept for each link, to choose its mapping and its sentences
SHOWN_CONTEXTS = 5
SHOWN_PATHS = 2
RELATIONS = {"subj": "subject", "obj": "object"}
STEMS = {"plain": "", "learned": " (learned stem)"}
FORMS = {"participle": "past participle", "infinitive": "infinitive"}
LABELS = {
    True: Evidence("source", "a model-labelled sample takes the noun for the verb's event"),
    False: Evidence("doubt", "a model-labelled sample rejects the pair"),
}


def reasons(
    links: pd.DataFrame, paths: pd.DataFrame, shared: pd.DataFrame, signals: Signals, inputs: Inputs
) -> Iterator[Reason]:
    """`paths` and `shared` are those of `english_paths` and `shared_contexts`."""
    sentences = inputs["sentences"]
    corpora = tuple(sentences["source"].unique())  # their counts are pooled, so all are credited
    counted = (*corpora, statistics.SOURCE) if inputs.source(statistics.SOURCE) else corpora
    numbers = links[["v", "n"]].reset_index(names="link")
    yield from _by_morphology(links[links["morphological"]])
    defining = numbers.merge(signals.definitions.defining).drop_duplicates("link")
    for link, text in rows_of(defining.set_index("link"), "definition"):
        yield Reason(link, Evidence("definition", text, source="wikdict"), ("wikdict",))
    yield from _by_attestation(links, counted)
    yield from _by_synonym(links, signals)
    yield from _by_english(links, paths, signals.translations)
    parallels = numbers.merge(signals.translations.parallels).set_index("link")
    for link, rows in grouped(parallels, "language", "word_verb", "word_noun").items():
        text = listed(f"{LANGUAGES.get(code, code)} {verb} → {noun}" for code, verb, noun in rows)
        yield Reason(link, Evidence("translation", text), ("wikdict",))
    yield from _by_context(shared, sentences, corpora)
    for link, right in rows_of(links.dropna(subset="label"), "label"):
        yield Reason(link, LABELS[right])


def english_paths(links: pd.DataFrame, translations: Translations) -> pd.DataFrame:
    """For each link that has some, its translations that are a verb and its event noun."""
    verbs, nouns = translations.verbs, translations.nouns
    paths = _paths(links, verbs.words, translations.events, nouns.words)
    for name, side, step in (("verb", verbs, "first"), ("noun", nouns, "second")):
        known = side.translations[["lemma", "target", "source", "pronominal"]]
        names = [name, step, f"{name}_source", f"{name}_pronominal"]
        paths = paths.merge(known.set_axis(names, axis=1), on=names[:2])
    return paths


def shared_contexts(links: pd.DataFrame, contexts: Contexts) -> pd.DataFrame:
    """The most telling complements that each link's verb and noun both take, best first."""
    verbs, nouns = (
        contexts.verb_pmi[links["v"].to_numpy()],
        contexts.noun_pmi[links["n"].to_numpy()],
    )
    cells = strongest(verbs.multiply(nouns), CONTEXTS).tocoo()
    shared = _ends(links, cells.row).assign(context=cells.col, weight=cells.data)
    sides = (
        ("v", contexts.verb_rows, ["relation", "dependent"]),
        ("n", contexts.noun_rows, ["slot"]),
    )
    for end, rows, columns in sides:
        rows = rows.sort_values("count", ascending=False, kind="stable")
        rows = rows.drop_duplicates(["word", "context"])[["word", "context", "examples", *columns]]
        shared = shared.merge(rows.rename(columns={"word": end, "examples": f"{end}_examples"}))
    return shared.sort_values(["link", "weight"], ascending=[True, False], kind="stable")


def _by_morphology(links: pd.DataFrame) -> Iterator[Reason]:
    columns = "noun", "stem", "stem_kind", "suffix", "listed", "denominal"
    for link, noun, stem, kind, suffix, deverbal, denominal in rows_of(links, *columns):
        if kind in FORMS:
            text = f"conversion of the {FORMS[kind]}"
        elif kind == "irregular":
            text = f"{noun} is close to the stem {stem}-, by no regular rule"
        elif suffix in ("", "e"):
            text = f"conversion of {stem}-{STEMS[kind]}"
        else:
            text = f"{stem}-{STEMS[kind]} + -{suffix}"
        yield Reason(link, Evidence("morphology", text))
        if deverbal or denominal:
            order = "the noun from the verb" if deverbal else "the verb from the noun"
            yield Reason(link, Evidence("source", f"MorphyNet derives {order}"), ("morphynet",))


def _by_attestation(links: pd.DataFrame, counted: tuple[str, ...]) -> Iterator[Reason]:
    """The first lexicon to have the noun, or else the texts; and its rarity, if that cost it."""
    columns = [f"in_{source}" for source in NOUN_SOURCES]
    for link, count, rare, *flags in rows_of(links, "noun_count", "rare", *columns):
        if any(flags):
            source = NOUN_SOURCES[flags.index(True)]
            yield Reason(link, Evidence("source", f"the noun is attested in {source}"), (source,))
        else:
            yield Reason(link, Evidence("source", "the noun is attested in text only"), counted)
        if rare:
            text = f"the noun is rare for this verb; occurrences: {count}"
            yield Reason(link, Evidence("frequency", text), counted)


def _by_synonym(links: pd.DataFrame, signals: Signals) -> Iterator[Reason]:
    translated = signals.translations.verbs.translations.drop_duplicates(["lemma", "source"])
    dictionaries = grouped(translated.set_index("lemma"), "source")
    synonyms = links["w"].dropna().astype(int)
    for link, verb in zip(synonyms.index, signals.words.verbs.index[synonyms], strict=True):
        text = f"the event noun of {verb}, which translates alike"
        sources = [source for (source,) in dictionaries.get(verb, ())]
        yield Reason(link, Evidence("synonym", text, (word_id("v", verb),)), sources)


def _by_english(
    links: pd.DataFrame, paths: pd.DataFrame, translations: Translations
) -> Iterator[Reason]:
    english, lemmas = translations.english, translations.english.words["lemma"].tolist()
    best = paths.drop_duplicates(["link", "first", "second"]).groupby("link").head(SHOWN_PATHS)
    columns = "first", "second", "verb_source", "noun_source"
    for link, verb, noun, *sources in rows_of(best.set_index("link"), *columns):
        text = f"to {lemmas[verb]} → {lemmas[noun]}"
        yield Reason(link, Evidence("translation", text), (*sources, "wordnet"))
    verbs, nouns = translations.verbs.synsets, translations.nouns.synsets
    best = _paths(links, verbs, translations.derivations, nouns).drop_duplicates("link")
    ids, members = english.synsets["id"].tolist(), english.synsets["english"].to_numpy()
    for link, verb, noun in rows_of(best.set_index("link"), "first", "second"):
        text = f"WordNet relates {{{listed(members[verb], 3)}}} to {{{listed(members[noun], 3)}}}"
        yield Reason(link, Evidence("synset", text, (ids[verb], ids[noun])), ("wordnet",))


def _by_context(
    shared: pd.DataFrame, sentences: pd.DataFrame, corpora: tuple[str, ...]
) -> Iterator[Reason]:
    """The contexts, then a sentence for each of the two words, in one context if possible."""
    best = shared.groupby("link").head(SHOWN_CONTEXTS)
    groups = grouped(best.set_index(["link", "verb", "relation", "noun", "slot"]), "dependent")
    for (link, verb, relation, noun, slot), rows in groups.items():
        use = f"{RELATIONS[relation]} of {verb}" if relation in RELATIONS else f"{verb} {relation}"
        lemmas = listed((lemma for (lemma,) in rows), SHOWN_CONTEXTS)
        yield Reason(link, Evidence("context", f"{use}, {noun} {slot}: {lemmas}"), corpora)
    examples = shared.set_index("link")[["v_examples", "n_examples"]]
    examples = examples.map(lambda ids: ids[0] if len(ids) else np.nan)
    examples = examples.iloc[np.argsort(examples.isna().any(axis=1).to_numpy(), kind="stable")]
    for _, ids in examples.items():
        yield from quotations(ids.dropna().groupby(level=0).first().astype(int), sentences)


def _ends(links: pd.DataFrame, places: np.ndarray) -> pd.DataFrame:
    return links[["v", "n", "verb", "noun"]].iloc[places].reset_index(names="link")


def _paths(links: pd.DataFrame, verbs: Matrix, middle: Matrix, nouns: Matrix) -> pd.DataFrame:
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
