"""Annotating a file block by block, with the clause analysis that the corpus is mined with."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from treille.annotation.misc import item, rewrite
from treille.annotation.nouns import ArtifactNouns
from treille.annotation.verbs import VerbClasses
from treille.core.stage import Inputs, rare_collections
from treille.core.tally import Tally
from treille.corpus import CorpusSettings
from treille.corpus.clauses import Clauses
from treille.corpus.columns import with_misc
from treille.corpus.lexicon import unpack
from treille.corpus.packing import listed_compounds, pack
from treille.corpus.parsing import parsed_blocks
from treille.corpus.summary import Summary
from treille.corpus.tokens import Tokens
from treille.corpus.valency import uses
from treille.corpus.vocabulary import Vocabulary


class Annotator:
    def __init__(self, inputs: Inputs, model: str | None = None) -> None:
        compounds = listed_compounds(inputs)
        self._model = model or inputs.settings(CorpusSettings).model
        with rare_collections():
            self._lexicon = unpack(pack(inputs["lefff"], compounds))
            self._verbs, self._nouns = VerbClasses(inputs), ArtifactNouns(inputs, compounds)

    def annotate(self, path: Path, tally: Tally) -> Iterator[str]:
        summary = Summary()
        for block in parsed_blocks(path, self._model):
            if "MISC" not in block.columns:
                content = with_misc(block.content, block.columns)
                block = replace(block, content=content, columns=(*block.columns, "MISC"))
            tokens = Tokens(block, self._lexicon)
            summary.add(Summary.of(tokens))
            summary.check(path)
            with rare_collections():
                marks = self._marks(Clauses(tokens, self._lexicon))
                lines = (tokens.line[list(marks)] - block.line).tolist()
                items = zip(lines, marks.values(), strict=True)
                text = rewrite(block.text(), items, block.columns.index("MISC"))
            yield text
        summary.report(path, "text", tally)

    def _marks(self, clauses: Clauses) -> dict[int, str]:
        """The items to add to each token's MISC."""
        marks: dict[int, str] = defaultdict(str)
        played: dict[int, str] = defaultdict(str)  # each role after a comma
        number, referent = clauses.tokens.number.tolist(), clauses.referent.tolist()
        for use in uses(clauses, clauses.tokens.lemma.among(*self._verbs.lemmas)):
            if reading := self._verbs.choose(use):
                roles = []
                for role, position in reading.roles:
                    if role and (token := use.fillers[position].token) is not None:
                        roles.append(f"{role}:{number[referent[token]]}")
                        played[referent[token]] += f",{role}:{number[use.token]}"
                marks[use.token] = (
                    item("VerbnetClass", reading.vn_class)
                    + item("VerbnetFrame", reading.pattern)
                    + item("VerbnetRoles", ",".join(roles))
                )
        for token, parts in played.items():
            marks[token] += item("VerbnetRole", parts[1:])
        for token, classes, compound in self._nouns.find(Vocabulary(clauses, self._lexicon)):
            marks[token] += item("ArtifactClass", ",".join(classes))
            marks[token] += item("ArtifactCompound", compound)
        return marks
