"""Annotating CoNLL-U block by block, with the clause analysis that the corpus is mined with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np

from treille.annotation.graph import Tables
from treille.annotation.labeller import Labeller, Predicate
from treille.annotation.misc import item, rewrite
from treille.annotation.nouns import ArtifactNouns
from treille.annotation.readings import Reading
from treille.annotation.records import Record, records
from treille.core.stage import Inputs, rare_collections
from treille.core.tally import Tally
from treille.corpus.arguments import Predications
from treille.corpus.clauses import Clauses
from treille.corpus.columns import with_misc
from treille.corpus.lexicon import Lexicon, unpack
from treille.corpus.reading import Block
from treille.corpus.subjects import reattach_infinitives
from treille.corpus.summary import Summary
from treille.corpus.tokens import Tokens
from treille.corpus.vocabulary import Vocabulary
from treille.methods.sense_choice.chooser import Chooser

_SCORES = [f"{hundredths / 100:.2f}" for hundredths in range(101)]


class Analysis(NamedTuple):
    tokens: Tokens
    predicates: list[Predicate]
    artifacts: list[tuple[int, list[str], str]]  # a noun, its classes, the compound that gives them


class Annotator:
    """A build, ready to label text."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        tables = Tables(files)
        with rare_collections():
            self._lexicon = _lexicon(tables)
            prepared = [tables.table(n) for n in ("sense_profiles", "noun_traits") if n in files]
            self.labeller = Labeller(tables, Chooser(*prepared))
            self._nouns = ArtifactNouns(tables, self._lexicon.compounds)
        self._lock = Lock()

    def analyse(self, block: Block) -> Analysis:
        with self._lock, rare_collections():
            tokens = Tokens(block, self._lexicon)
            reattach_infinitives(tokens)
            clauses = Clauses(tokens, self._lexicon)
            artifacts = list(self._nouns.find(Vocabulary(clauses, self._lexicon)))
            return Analysis(tokens, self.labeller.label(Predications(clauses)), artifacts)

    def conllu(self, blocks: Iterable[Block], tally: Tally) -> Iterator[str]:
        summary, path = Summary(), Path()
        for block in map(_with_misc, blocks):
            with rare_collections():  # the analysis is gone before the next collection
                text, path = _marked(block, self._checked(block, summary)), block.path
            yield text
        summary.report(path, "text", tally)

    def records(self, blocks: Iterable[Block], tally: Tally) -> Iterator[Record]:
        summary, path = Summary(), Path()
        for block in blocks:
            before, path = summary.sentences + summary.malformed, block.path
            tokens, predicates, _ = self._checked(block, summary)
            yield from records(block, tokens, predicates, before)
        summary.report(path, "text", tally)

    def _checked(self, block: Block, summary: Summary) -> Analysis:
        analysis = self.analyse(block)
        summary.add(Summary.of(analysis.tokens))
        summary.check(block.path)
        return analysis


def _lexicon(tables: Tables) -> Lexicon:
    if "packed_lexicon" in tables.files:
        return unpack(tables.table("packed_lexicon")["content"][0].as_py())
    from treille.corpus.packing import listed_compounds, pack  # the build is of format 1

    inputs = Inputs(tables.files)
    return unpack(pack(inputs["lefff"], listed_compounds(inputs)))


def _with_misc(block: Block) -> Block:
    if "MISC" in block.columns:
        return block
    content = with_misc(block.content, block.columns)
    return replace(block, content=content, columns=(*block.columns, "MISC"))


def _marked(block: Block, analysis: Analysis) -> str:
    marks = _marks(analysis)
    marked = sorted(marks)
    return rewrite(block, analysis.tokens.line[marked] - block.line, [marks[n] for n in marked])


def _marks(analysis: Analysis) -> dict[int, str]:
    """The items to add to each token's MISC."""
    marks: dict[int, str] = defaultdict(str)
    played: dict[int, str] = defaultdict(str)  # each role after a comma
    number = _numerals(analysis.tokens.number)
    for token, _, reading, score, words in analysis.predicates:
        roles, (before, after), own = "", _items(reading), number[token]
        for role, word in zip(reading.roles, words, strict=True):
            if role:
                roles += f",{role}:{number[word]}"
                played[word] += f",{role}:{own}"
        marks[token] = (
            f"{before}{roles and '|VerbnetRoles='}{roles[1:]}{after}{_SCORES[round(score * 100)]}"
        )
    for token, parts in played.items():
        marks[token] += f"|VerbnetRole={parts[1:]}"
    for token, classes, compound in analysis.artifacts:
        marks[token] += item("ArtifactClass", ",".join(classes)) + item(
            "ArtifactCompound", compound
        )
    return marks


@lru_cache(maxsize=1 << 16)
def _items(reading: Reading) -> tuple[str, str]:
    """Those before the roles, and those between the roles and the score."""
    return (
        item("VerbnetClass", reading.vn_class) + item("VerbnetFrame", reading.pattern),
        item("Sense", reading.sense) + item("Synset", reading.synset) + "|Score=",
    )


def _numerals(numbers: np.ndarray) -> list[str]:
    """Writing each number once is quicker than writing it at each use."""
    return np.array([*map(str, range(numbers.max() + 1))], object)[numbers].tolist()
