"""The corpus stage: mine the files that are new, and sum all files' counts into tables."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa

from treille.core.digests import digest
from treille.core.fingerprint import code_digest
from treille.core.stage import USER_CORPUS, CorpusFile, Inputs, Tables
from treille.core.tally import Tally
from treille.corpus import CorpusSettings
from treille.corpus.compounds import settle
from treille.corpus.counts import Counts, merged
from treille.corpus.discovery import is_conllu
from treille.corpus.grammar import SLOT, SLOTS
from treille.corpus.mining import Miner
from treille.corpus.packing import listed_compounds, pack
from treille.corpus.quoting import illustrated, quote
from treille.corpus.results import FileResult, prune
from treille.corpus.vocabulary import MARKER, PRONOMINAL_VERB


def mine(inputs: Inputs, tally: Tally) -> Tables:
    files, compounds = inputs.corpus(), listed_compounds(inputs)
    miner = Miner(pack(inputs["lefff"], compounds), inputs.settings(CorpusSettings).model)
    code = code_digest(Miner.__module__)[:12]
    with TemporaryDirectory() as scratch:
        cache = inputs.workshop.cache or Path(scratch)
        results = [FileResult(cache / f"{code}-{_key(file, miner)}") for file in files]
        pairs = list(zip(files, results, strict=True))
        if new := {result: file for file, result in pairs if not result.exists()}:
            miner.mine_files([(file, result) for result, file in new.items()], inputs.workshop)
        prune(cache, code, results)
        settled = settle(
            merged(_reported(file, result, tally) for file, result in pairs), compounds
        )
        tables = _tables(settled.counts, [(file.source, result) for file, result in pairs])
        size = pd.DataFrame({"tokens": [sum(result.summary().tokens for result in results)]})
    tally.count("corpus counts", "distinct triples", len(tables["cooccurrences"]))
    tally.count("corpus counts", "compound nouns", len(settled.compounds))
    tally.count("corpus counts", "example sentences", len(tables["sentences"]))
    packed = pd.DataFrame({"content": [miner.lexicon]})
    return tables | {"compounds": settled.compounds, "corpus_size": size, "packed_lexicon": packed}


def _key(file: CorpusFile, miner: Miner) -> str:
    parser = None if is_conllu(file.path) else miner.model
    lexicon = hashlib.sha256(miner.lexicon).hexdigest()
    return digest([file.digest, file.source == USER_CORPUS, parser, lexicon])[:20]


def _reported(file: CorpusFile, result: FileResult, tally: Tally) -> Counts:
    result.summary().report(file.path, file.source, tally)
    counts = result.counts()
    if not np.any(counts.slot < SLOT["(word)"]):
        tally.warn(
            f"{file.path} gave no dependency to count. Check that it holds French, and if it is "
            "CoNLL-U, Universal Dependencies tags and relations."
        )
    return counts


def _tables(counts: Counts, results: Sequence[tuple[str, FileResult]]) -> Tables:
    slot, words = counts.slot, _Words(counts.words)
    links = illustrated(counts.where(slot < SLOT["(word)"]), words.table["pos"])
    sentences, examples = quote(links.examples, results)
    return {
        "cooccurrences": _cooccurrences(links, words, examples),
        "word_counts": _word_counts(counts.where(slot == SLOT["(word)"]), words),
        "slot_frames": _slot_frames(counts.where(slot == SLOT["(slots)"]), words),
        "sentences": sentences,
        "observed_frames": _observed_frames(results),
    }


class _Words:
    """The lemma, part of speech and pronominal use behind each word's number."""

    def __init__(self, words: pa.Array) -> None:
        names = words.to_pandas().astype("str")
        kind = names.str[:1]
        pos = kind.replace({PRONOMINAL_VERB: "v", MARKER: ""})
        self.table = pd.DataFrame(
            {"lemma": names.str[1:], "pos": pos, "pronominal": kind == PRONOMINAL_VERB}
        )

    def __getitem__(self, numbers: np.ndarray) -> pd.DataFrame:
        return self.table.take(numbers).reset_index(drop=True)


def _cooccurrences(links: Counts, words: _Words, examples: pa.Array) -> pd.DataFrame:
    head, dependent = words[links.head], words[links.dependent]
    return pd.DataFrame(
        {
            "head": head["lemma"],
            "head_pos": head["pos"],
            "pronominal": head["pronominal"],
            "slot": pd.array(SLOTS, "str").take(links.slot),
            "dependent": dependent["lemma"],
            "dependent_pos": dependent["pos"],
            "count": links.count,
            "bare": links.flagged,
            "examples": pd.arrays.ArrowExtensionArray(examples),
        },
        copy=False,
    )


def _word_counts(own: Counts, words: _Words) -> pd.DataFrame:
    table = words[own.head].assign(count=own.count, plural=own.flagged)
    return table.groupby(["lemma", "pos"], as_index=False)[["count", "plural"]].sum()


def _slot_frames(own: Counts, words: _Words) -> pd.DataFrame:
    verb = words[own.head]
    return pd.DataFrame(
        {
            "verb": verb["lemma"],
            "pronominal": verb["pronominal"],
            "slots": _lists(words[own.dependent]["lemma"]),
            "count": own.count,
        }
    )


def _observed_frames(results: Sequence[tuple[str, FileResult]]) -> pd.DataFrame:
    """Counted for each treebank apart, since a frame is credited to those that show it."""
    sources = sorted({source for source, _ in results} - {USER_CORPUS}) or [""]
    tables = [_frames_in(name, [pair for pair in results if pair[0] == name]) for name in sources]
    table = pd.concat(tables).sort_values(["verb", "frame", "source"], ignore_index=True)
    frame = table.pop("frame").str
    table.insert(1, "pattern", frame.replace(r"\t.*", "", regex=True))
    table.insert(2, "prepositions", _lists(frame.replace(r".*\t", "", regex=True)))
    return table


def _frames_in(source: str, results: Sequence[tuple[str, FileResult]]) -> pd.DataFrame:
    counts = merged(result.counts() for _, result in results)
    counts, words = counts.where(counts.slot == SLOT["(frame)"]), _Words(counts.words)
    sentences, examples = quote(counts.examples[:1], results)
    texts = sentences["text"].tolist()
    table = {
        "verb": words[counts.head]["lemma"],
        "frame": words[counts.dependent]["lemma"],
        "source": source,
        "count": counts.count,
        "example": pd.array([texts[ids[0]] if ids else "" for ids in examples.to_pylist()], "str"),
    }
    return pd.DataFrame(table)


def _lists(joined: pd.Series) -> pd.arrays.ArrowExtensionArray:
    index, distinct = pd.factorize(joined)
    lists = pa.array([text.split(",") if text else [] for text in distinct], pa.list_(pa.string()))
    return pd.arrays.ArrowExtensionArray(lists.take(index))
