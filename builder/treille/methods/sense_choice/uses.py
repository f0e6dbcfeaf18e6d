"""The labelled uses, found in the build's treebanks by sentence id."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.files import find
from treille.core.matrices import codes
from treille.core.spelling import split_pronominal
from treille.core.stage import Inputs
from treille.corpus.arguments import Predications
from treille.corpus.clauses import Clauses
from treille.corpus.lexicon import Lexicon
from treille.corpus.reading import Block, conllu_blocks
from treille.corpus.tokens import Tokens
from treille.learning.labels import read_labels
from treille.methods.sense_choice.cues import Cues, Nouns

DATA = Path(__file__).parent / "data"
TREEBANKS = ("ud-gsd", "ud-sequoia")
_SENTENCE_ID = re.compile(r"^# sent_id = (\S+)", re.MULTILINE)


def core_senses(inputs: Inputs, rows: pd.DataFrame) -> pd.Series:
    """The id of the sense that each row's `verb` and `label` name in core, or "" if none."""
    key = ["lemma", "pronominal", "label"]
    given = inputs.table("core_senses", key).merge(inputs.table("verb_senses", ["id", *key]))
    ids = {tuple(row[:3]): row[3] for row in given.to_numpy().tolist()}
    names = zip(rows["verb"].tolist(), rows["label"].tolist(), strict=True)
    found = [ids.get((*split_pronominal(verb), label), "") for verb, label in names]
    return pd.Series(found, rows.index, "str")


def treebank_sentences(folder: Path | None) -> dict[str, str]:
    """The CoNLL-U of each sentence, by id."""
    blocks = (
        b for file in (find(folder, "*.conllu*") if folder else ()) for b in conllu_blocks(file)
    )
    sentences = (text for block in blocks for text in re.split(r"\n\s*\n", block.text()))
    return {found[1]: f"{text}\n\n" for text in sentences if (found := _SENTENCE_ID.search(text))}


def labelled_uses(
    inputs: Inputs, senses: pd.DataFrame, nouns: Nouns, lexicon: Lexicon
) -> tuple[pd.DataFrame, np.ndarray]:
    """Each use's `sent_id`, `lemma` and `sense` (a row of `senses`), and its row of cues."""
    labels = read_labels(DATA / "uses.tsv")
    labels["sense"] = codes(core_senses(inputs, labels), senses["id"])
    known: dict[str, str] = {}
    for name in TREEBANKS:
        known |= treebank_sentences(inputs.source(name))
    labels = labels[(labels["sense"] >= 0) & labels["sent_id"].isin(list(known))]
    sentence, ids = pd.factorize(labels["sent_id"])
    tokens = Tokens(Block(DATA, 1, "".join(map(known.__getitem__, ids)).encode()), lexicon)
    heads = np.searchsorted(tokens.sentence, sentence) + labels["token"].to_numpy(int) - 1
    heads = heads.clip(max=tokens.nobody)
    labels = labels.assign(lemma=senses["lemma"].to_numpy()[labels["sense"]])
    same = labels["lemma"].to_numpy() == np.array([*map(tokens.lemma.at, heads)], object)
    predications = Predications(Clauses(tokens, lexicon))
    rows = Cues(predications, nouns).rows(heads[same], predications.arguments)
    return labels[same].reset_index(drop=True), rows
