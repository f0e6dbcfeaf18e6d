"""What `annotate` says of the gold sentences, as tables."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from treille.annotation.annotator import Analysis, Annotator
from treille.corpus.parsing import parse_block, passages
from treille.corpus.reading import Block
from treille.methods.sense_choice.uses import treebank_sentences

KEY = ["sent_id", "token"]


class Labelled(NamedTuple):
    words: pd.DataFrame  # KEY, `head`, `label`, `sense`, `class`; has it `se`, an `object`?
    roles: pd.DataFrame  # the KEY of a predicate, and the `word` of each role

    def dependents(self, *labels: str) -> pd.DataFrame:
        found = self.words[self.words["label"].isin(labels)]
        return found[["sent_id", "head", "token"]].set_axis([*KEY, "word"], axis=1)


def of_treebank(annotator: Annotator, folder: Path | None, wanted: pd.Series) -> Labelled:
    known = treebank_sentences(folder)
    ids = [name for name in wanted.unique() if name in known]
    content = "".join(known[name] for name in ids).encode()
    return _labelled(annotator.analyse(Block(folder or Path(), 1, content)), ids)


def of_sentences(annotator: Annotator, uses: pd.DataFrame, model: str) -> pd.DataFrame:
    """Parse each `sentence`, and give the row of the word at its `start`."""

    def letters(text: str) -> int:
        return sum(len(passage.replace(" ", "")) for passage in passages(text))

    texts = uses["sentence"].tolist()
    block = parse_block(model, Block(Path(), 1, "\n\n".join(texts).encode()))
    analysis, lines = annotator.analyse(block), block.text().split("\n")
    ends = np.cumsum([letters(lines[n - 1].split("\t")[1]) for n in analysis.tokens.line[:-1]])
    before = np.cumsum([0, *map(letters, texts[:-1])])
    starts = before + [letters(text[:n]) for text, n in zip(texts, uses["start"], strict=True)]
    words = _labelled(analysis, [""] * analysis.tokens.sentence[-1]).words
    return words.iloc[np.searchsorted(ends, starts, "right").clip(max=len(words) - 1)]


def _labelled(analysis: Analysis, ids: list[str]) -> Labelled:
    tokens, predicates, _ = analysis
    words = pd.DataFrame(
        {
            "sent_id": pd.array([*ids, ""], "str")[tokens.sentence],
            "token": tokens.number.astype(int),
            "head": tokens.number[tokens.head].astype(int),
            "label": np.array(tokens.label.names)[tokens.label.codes],
            "se": tokens.has(tokens.plain.among("se")),
            "object": tokens.has(tokens.relation.among("obj")),
        }
    )[:-1]
    readings = {p.token: (p.reading.sense, p.reading.vn_class) for p in predicates}
    words[["sense", "class"]] = pd.DataFrame(
        [readings.get(token, ("", "")) for token in words.index],
        columns=["sense", "class"],
        dtype="str",
    )
    heads, fillers = predicates.token[predicates.owner], predicates.word
    return Labelled(words, words[KEY].iloc[heads].assign(word=tokens.number[fillers].astype(int)))
