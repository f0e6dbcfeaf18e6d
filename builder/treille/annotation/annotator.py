"""Annotating CoNLL-U block by block, with the clause analysis that the corpus is mined with."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from treille.annotation.graph import Tables
from treille.annotation.labeller import Labeller
from treille.annotation.misc import marks, rewrite
from treille.annotation.nouns import ArtifactNouns, Artifacts
from treille.annotation.predicates import Predicates
from treille.annotation.records import Record, records
from treille.core.stage import Inputs, rare_collections
from treille.core.tally import Tally
from treille.core.threads import one_learning_thread
from treille.corpus.arguments import Predications
from treille.corpus.clauses import Clauses
from treille.corpus.columns import with_misc
from treille.corpus.lexicon import Lexicon, unpack
from treille.corpus.reading import Block
from treille.corpus.repairs import repair
from treille.corpus.summary import Summary
from treille.corpus.tokens import Tokens
from treille.corpus.vocabulary import Vocabulary
from treille.methods.sense_choice.chooser import Chooser


class Analysis(NamedTuple):
    tokens: Tokens
    predicates: Predicates
    artifacts: Artifacts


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
            repair(tokens)
            clauses = Clauses(tokens, self._lexicon)
            artifacts = self._nouns.find(Vocabulary(clauses, self._lexicon))
            return Analysis(tokens, self.labeller.label(Predications(clauses)), artifacts)

    def conllu(self, blocks: Iterable[Block], tally: Tally) -> Iterator[bytes]:
        summary, path = Summary(), Path()
        for block in map(_with_misc, blocks):
            with rare_collections():  # the analysis is gone before the next collection
                text, path = rewrite(block, *marks(*self._checked(block, summary))), block.path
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
        with one_learning_thread():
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
