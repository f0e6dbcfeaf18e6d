"""Annotating a file block by block, with the clause analysis that the corpus is mined with."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from treille.annotation.misc import Marks, rewrite
from treille.annotation.nouns import ArtifactNouns
from treille.annotation.verbs import VerbClasses
from treille.corpus import CorpusSettings
from treille.corpus.clauses import Clauses
from treille.corpus.lexicon import listed_compounds, pack, unpack
from treille.corpus.parsing import parsed_blocks
from treille.corpus.results import Summary
from treille.corpus.tokens import Tokens
from treille.corpus.valency import uses
from treille.corpus.vocabulary import Vocabulary
from treille.stage import Inputs
from treille.tally import Tally


class Annotator:
    def __init__(self, inputs: Inputs, model: str | None = None) -> None:
        compounds = listed_compounds(inputs)
        self._model = model or inputs.settings(CorpusSettings).model
        self._lexicon = unpack(pack(inputs["lefff"], compounds))
        self._verbs, self._nouns = VerbClasses(inputs), ArtifactNouns(inputs, compounds)

    def annotate(self, path: Path, tally: Tally) -> Iterator[str]:
        summary = Summary()
        for block in parsed_blocks(path, self._model):
            tokens = Tokens(block, self._lexicon)
            summary.add(Summary.of(tokens))
            summary.check(path)
            marks = self._marks(Clauses(tokens, self._lexicon))
            yield rewrite(block.text(), {tokens.line[t] - block.line: marks[t] for t in marks})
        summary.report(path, "text", tally)

    def _marks(self, clauses: Clauses) -> dict[int, Marks]:
        marks: dict[int, Marks] = defaultdict(lambda: defaultdict(list))
        number, referent = clauses.tokens.number.tolist(), clauses.referent.tolist()
        for use in uses(clauses, np.ones(len(number), bool)):
            if reading := self._verbs.choose(use):
                verb = marks[use.token]
                verb["VerbnetClass"].append(reading.vn_class)
                verb["VerbnetFrame"] += filter(None, [reading.pattern])
                for role, position in reading.roles:
                    if not role or (token := use.fillers[position].token) is None:
                        continue
                    verb["VerbnetRoles"].append(f"{role}:{number[referent[token]]}")
                    marks[referent[token]]["VerbnetRole"].append(f"{role}:{number[use.token]}")
        for token, classes, compound in self._nouns.find(Vocabulary(clauses, self._lexicon)):
            marks[token]["ArtifactClass"] += classes
            marks[token]["ArtifactCompound"] += filter(None, [compound])
        return marks
