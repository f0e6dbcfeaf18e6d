"""The nouns that each sense is expected to take, as a vector for each slot."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from treille.core.data import packaged_table
from treille.core.matrices import Matrix, codes, matrix, names_of, shares
from treille.core.stage import Inputs
from treille.corpus.grammar import PREPOSITIONS
from treille.corpus.lexicon import Lexicon, plain_form
from treille.corpus.subjects import POSSESSIVES
from treille.knowledge.contexts import noun_contexts
from treille.knowledge.vectors import unit_rows
from treille.methods.sense_choice.cues import KINDS, OBJECT, OBLIQUE, SUBJECT, Nouns
from treille.methods.sense_choice.uses import DATA, core_senses

Fillers = np.ndarray  # by slot (subject, object, oblique), then by sense: a unit vector, or zeros
_SLOTS = SUBJECT, OBJECT, OBLIQUE
_WORD = re.compile(r"\w+'?")
_DETERMINERS = frozenset(
    (*POSSESSIVES, "le", "la", "les", "un", "une", "ce", "cet", "cette", "ces")
)


def of_examples(inputs: Inputs, senses: pd.Index, nouns: Nouns, lexicon: Lexicon) -> Fillers:
    """The nouns of the entries' examples. These are short, and word order tells the slot."""
    entries = inputs["sense_entries"].merge(
        inputs.table("entries", ["id", "verb", "example"]), left_on="to_id", right_on="id"
    )
    rows = codes(entries["from_id"], senses).tolist()
    examples = zip(rows, entries["verb"].tolist(), entries["example"].tolist(), strict=True)
    found = (
        (row, slot, noun)
        for row, verb, text in examples
        for slot, noun in _nouns_of(text, verb.partition(" ")[0], lexicon)
    )
    return summed(found, len(senses), nouns)


def of_definitions(senses: pd.DataFrame, nouns: Nouns, lexicon: Lexicon) -> Fillers:
    """A definition's nouns may fill any slot."""
    found = (
        (row, slot, noun)
        for row, text in enumerate(senses["definition"].tolist())
        for _, noun in _nouns_of(text, "", lexicon)
        for slot in _SLOTS
    )
    return summed(found, len(senses), nouns)


def typical_uses(inputs: Inputs, senses: pd.Index) -> pd.DataFrame:
    """The packaged list, with the row of each `sense` that the build has."""
    table = packaged_table(DATA / "fillers.tsv")
    return table.assign(sense=codes(core_senses(inputs, table), senses)).query("sense >= 0")


def listed(table: pd.DataFrame) -> list[tuple[int, int, str]]:
    """Its nouns, each after a sense and a slot."""
    return [
        (row, slot, noun)
        for slot, column in zip(_SLOTS, ("subjects", "objects", "obliques"), strict=True)
        for row, cell in zip(table["sense"].tolist(), table[column].tolist(), strict=True)
        for noun in cell.split()
    ]


def kinds_of(found: list[tuple[int, int, str]], senses: int, nouns: Nouns) -> np.ndarray:
    """By slot and sense, the share of each kind among these nouns."""
    counts = np.zeros((len(_SLOTS), senses, len(KINDS)), np.float32)
    for row, slot, noun in found:
        counts[slot, row, nouns.kinds[nouns.rows.get(noun, -1)]] += 1
    return counts / counts.sum(axis=2, keepdims=True).clip(1)


def of_class(inputs: Inputs, senses: pd.Index, fillers: Fillers) -> Fillers:
    """The fillers of the other senses that have the same class."""
    links = inputs.table("sense_classes", ["from_id", "to_id", "accepted"]).query("accepted")
    rows, targets = codes(links["from_id"], senses), pd.factorize(links["to_id"])[0]
    own = matrix(rows, targets, (len(senses), len(links)))
    others = (own @ (own.T @ slot) - own.sum(axis=1)[:, None] * slot for slot in fillers)
    return np.stack([unit_rows(slot.round(3)) for slot in others])  # alone in a class: zeros


def of_synonyms(inputs: Inputs, senses: pd.DataFrame, nouns: Nouns) -> Fillers:
    """What the verbs that share a sense's synsets take in the corpus (Leacock et al. 1998).

    A synonym weighs more as the shared sense is commoner among its own.
    """
    verbs, ids = names_of(senses["lemma"]), pd.Index(senses["id"])
    links = inputs.table("sense_synsets", ["from_id", "to_id", "score", "accepted"]).query(
        "accepted"
    )
    rows, synsets = codes(links["from_id"], ids), pd.factorize(links["to_id"])[0]
    own = matrix(rows, synsets, (len(ids), len(links)), links["score"])
    verb = codes(senses["lemma"], verbs)
    by_verb = matrix(np.arange(len(ids)), verb, (len(ids), len(verbs)), 1 / senses["rank"] ** 2)
    synonyms = (own @ own.T @ by_verb).tocoo()
    other = synonyms.col != verb[synonyms.row]
    weights = matrix(synonyms.row[other], synonyms.col[other], synonyms.shape, synonyms.data[other])
    centroids = _centroids(inputs, verbs, nouns)
    return np.stack([unit_rows(shares(weights) @ centroid) for centroid in centroids])


def _centroids(inputs: Inputs, verbs: pd.Index, nouns: Nouns) -> Iterator[np.ndarray]:
    contexts, uses = noun_contexts(inputs, pd.Index(list(nouns.rows), dtype="str"))
    verb = np.where(
        (contexts["pos"] == "v") & contexts["is_head"], codes(contexts["lemma"], verbs), -1
    )
    for slots in (["subj"], ["obj"], list(PREPOSITIONS)):
        rows = np.where(contexts["slot"].isin(slots), verb, -1)[uses["context"]]
        counts = matrix(
            rows, uses["noun"], (len(verbs), len(nouns.vectors)), np.sqrt(uses["count"])
        )
        yield _means(counts, nouns)


def _means(counts: Matrix, nouns: Nouns) -> np.ndarray:
    return shares(counts, least=10) @ nouns.vectors


def summed(found: Iterable[tuple[int, int, str]], senses: int, nouns: Nouns) -> Fillers:
    cells = np.array(
        [(slot * senses + row, nouns.rows.get(noun, -1)) for row, slot, noun in found], np.intp
    )
    rows, columns = cells.reshape(-1, 2).T
    counts = matrix(rows, columns, (len(_SLOTS) * senses, len(nouns.vectors)))
    return unit_rows(counts @ nouns.vectors).reshape(len(_SLOTS), senses, nouns.vectors.shape[1])


def _nouns_of(text: str, verb: str, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    slot, before = SUBJECT, ""
    for word in map(plain_form, _WORD.findall(text.lower())):
        if word in PREPOSITIONS and slot != SUBJECT:
            slot = OBLIQUE
        elif word not in _DETERMINERS and word not in PREPOSITIONS:
            lemmas = lexicon.lemmas(word)
            if slot == SUBJECT and verb in lemmas.get("VERB", "|").split("|"):
                slot = OBJECT
            elif "NOUN" in lemmas and (before in _DETERMINERS or before in PREPOSITIONS):
                yield slot, lemmas["NOUN"].partition("|")[0]
        before = word
