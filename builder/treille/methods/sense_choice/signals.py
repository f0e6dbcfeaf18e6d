"""The signals. Each gives every sense a partial profile, over some columns of a use's row.

They weigh rank, frames, restrictions, and word vectors of the arguments and of the whole sentence
against the sense's examples, definition, synonyms and typical arguments.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from treille.core.matrices import codes, matrix, ratio
from treille.core.stage import Inputs
from treille.corpus.arguments import CLAUSES
from treille.corpus.lexicon import Lexicon
from treille.knowledge.vectors import unit_rows
from treille.methods.sense_choice import fillers
from treille.methods.sense_choice.cues import (
    ADJUNCTS,
    CONTEXT,
    CUE,
    CUES,
    KINDS,
    OBJECT,
    OBLIQUE,
    PREPOSITIONS,
    SE_SUBJECT,
    SLOTS,
    SUBJECT,
    Nouns,
)
from treille.methods.sense_choice.frames import Expected

INFERRED_RANK = 0.5  # how much a model's ranking of a verb's senses counts beside core's
RARE = 0.3  # the tenths of a verb's uses that a rare sense is taken to have
_FRAMES = {
    "object": ["obj"],
    "passive": ["passive"],
    "clause": ["subj clause", *CLAUSES],
    "attribute": ["atb"],
    "impersonal": ["impersonal"],
    "preposition": PREPOSITIONS,
    "adjunct": ADJUNCTS,
} | {cue: [cue] for cue in ("no object", "no preposition", "no attribute", "no clause")}


class Signal(NamedTuple):
    name: str  # parts of one name share a weight
    columns: np.ndarray | slice
    values: np.ndarray  # a row for each sense

    @classmethod
    def on(cls, name: str, cues: Sequence[str], values: np.ndarray | pd.Series) -> "Signal":
        values = np.asarray(values, np.float32).reshape(-1, len(cues))
        return cls(name, np.array([CUE[cue] for cue in cues]), values)


def lexical_signals(
    inputs: Inputs, senses: pd.DataFrame, expected: Expected, nouns: Nouns, lexicon: Lexicon
) -> Iterator[Signal]:
    """Those that owe nothing to the labelled uses."""
    ids, pronominal = pd.Index(senses["id"]), senses["pronominal"].to_numpy()
    usual = fillers.typical_uses(inputs, ids)
    for name, values in _priors(inputs, senses, usual).items():
        yield Signal.on(name, ["always"], values)
    for cue in ("se", "no se", "passive"):
        yield Signal.on(f"pronominal, {cue}", [cue], pronominal)
    for name, cues in _FRAMES.items():
        for frames, values in expected._asdict().items():
            yield Signal.on(f"{name}, {frames}", cues, values[:, [CUE[cue] for cue in cues]])
    yield from _restrictions(expected, pronominal)
    listed = fillers.listed(usual)
    typical = fillers.summed(listed, len(ids), nouns)
    yield from _listed_kinds(fillers.kinds_of(listed, len(ids), nouns))
    sources = {
        "class": fillers.of_class(inputs, ids, typical),
        "examples": fillers.of_examples(inputs, ids, nouns, lexicon),
        "definition": fillers.of_definitions(senses, nouns, lexicon),
        "listed": typical,
        "synonyms": fillers.of_synonyms(inputs, senses, nouns),
    }
    for name, vectors in sources.items():
        for slot in (SUBJECT, OBJECT, OBLIQUE):
            yield Signal(f"{name}, {SLOTS[slot]}", nouns.columns(slot), vectors[slot])
        yield Signal(f"{name}, context", nouns.columns(CONTEXT), unit_rows(vectors.sum(axis=0)))
        with_se = np.where(pronominal[:, None], vectors[SUBJECT], vectors[OBJECT])
        yield Signal(f"{name}, subj", nouns.columns(SE_SUBJECT), with_se)


def memory_signals(
    senses: pd.DataFrame, labelled: np.ndarray, uses: np.ndarray, nouns: Nouns
) -> Iterator[Signal]:
    """How often each sense is among the labelled uses, and how its uses differ from its verb's."""
    verb = pd.factorize(senses["lemma"])[0]
    of_sense, of_verb = (
        matrix(rows, np.arange(len(uses)), (len(senses), len(uses)))
        for rows in (labelled, verb[labelled])
    )
    count, total = of_sense.sum(axis=1), of_verb.sum(axis=1)[verb]
    yield Signal.on("uses, count", ["always"], np.log1p(count))
    yield Signal.on("uses, share", ["always"], count / (total + 1))
    cues = uses[:, : len(CUES)]
    excess = of_sense @ cues - ratio(count, total)[:, None] * (of_verb @ cues)[verb]
    yield Signal("uses, cues", slice(len(CUES)), excess / (count + 1)[:, None])
    for slot in range(len(SLOTS)):
        columns = nouns.columns(slot)
        yield Signal("uses, nouns", columns, unit_rows(of_sense @ uses[:, columns]))


def _priors(inputs: Inputs, senses: pd.DataFrame, usual: pd.DataFrame) -> dict[str, pd.Series]:
    def links(table: str) -> np.ndarray:
        rows = inputs[table]
        rows = rows[rows["accepted"]] if "accepted" in rows else rows
        return np.bincount(codes(rows["from_id"], senses["id"]), minlength=len(senses))

    trust = np.where(senses["in_core"].groupby(senses["lemma"]).transform("any"), 1, INFERRED_RANK)
    rank = senses.groupby(["lemma", "pronominal"])["rank"].rank()
    tenths = np.bincount(usual["sense"], usual["tenths"].replace("", "0").astype(int), len(senses))
    share = pd.Series(tenths).clip(RARE)
    share /= share.groupby(senses["lemma"]).transform("max")
    estimated = pd.Series(tenths > 0).groupby(senses["lemma"]).transform("any")
    return {
        # Where no share is estimated, they follow Zipf's law.
        "share": np.log(share).where(estimated, -np.log(senses["rank"]) * trust),
        "rank": np.log(rank) * trust,
        "first": (rank == 1) * trust,
        "rank, with or without se": np.log(senses["rank"]) * trust,
        "entries": np.log1p(links("sense_entries")),
        "synsets": np.log1p(links("sense_synsets")),
    }


def _restrictions(expected: Expected, pronominal: np.ndarray) -> Iterator[Signal]:
    """A kind counts for a sense that allows it, the more as it allows fewer; else against it."""

    def fit(slot: str, kinds: Sequence[str]) -> np.ndarray:
        allowed = expected.some[:, [CUE[f"{slot} {kind}"] for kind in KINDS]]
        centred = allowed - allowed[:, 1:].mean(axis=1, keepdims=True)
        return centred[:, [KINDS.index(kind) for kind in kinds]]

    for name, kinds in {"noun": KINDS[1:-2], "name or pronoun": KINDS[-2:]}.items():
        for slot in SLOTS[:SE_SUBJECT]:
            cues = [f"{slot} {kind}" for kind in kinds]
            yield Signal.on(f"restriction, {slot}, {name}", cues, fit(slot, kinds))
        with_se = np.where(pronominal[:, None], fit("subj", kinds), fit("obj", kinds))
        yield Signal.on(f"restriction, subj, {name}", [f"se subj {k}" for k in kinds], with_se)


def _listed_kinds(shares: np.ndarray) -> Iterator[Signal]:
    """A name or a pronoun has no vector, and mostly stands for people."""
    for slot, own in zip(SLOTS, shares, strict=False):
        people = own[:, [KINDS.index("human"), KINDS.index("group")]].sum(axis=1)
        cues = [f"{slot} {kind}" for kind in ("name", "pronoun", "human", "group")]
        yield Signal.on(f"listed kinds, {slot}", [f"{slot} {kind}" for kind in KINDS], own)
        yield Signal.on(f"listed people, {slot}", cues[:2], people.repeat(2))
        yield Signal.on(f"listed things, {slot}", cues, (own.sum(axis=1) - people).repeat(4))
