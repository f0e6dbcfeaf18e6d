"""Annotating a file block by block, with the clause analysis that the corpus is mined with."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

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
from treille.stage import Inputs, rare_collections
from treille.tally import Tally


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
            tokens = Tokens(block, self._lexicon)
            summary.add(Summary.of(tokens))
            summary.check(path)
            with rare_collections():
                marks = self._marks(Clauses(tokens, self._lexicon))
                lines = (tokens.line[list(marks)] - block.line).tolist()
                text = rewrite(block.text(), dict(zip(lines, marks.values(), strict=True)))
            yield text
        summary.report(path, "text", tally)

    def _marks(self, clauses: Clauses) -> dict[int, Marks]:
        marks: dict[int, Marks] = defaultdict(dict)
        number, referent = clauses.tokens.number.tolist(), clauses.referent.tolist()
        for use in uses(clauses, clauses.tokens.lemma.among(*self._verbs.lemmas)):
            if reading := self._verbs.choose(use):
                verb, roles = marks[use.token], []
                for role, position in reading.roles:
                    if not role or (token := use.fillers[position].token) is None:
                        continue
                    roles.append(f"{role}:{number[referent[token]]}")
                    filler, own = marks[referent[token]], f"{role}:{number[use.token]}"
                    earlier = filler.get("VerbnetRole")
                    filler["VerbnetRole"] = f"{earlier},{own}" if earlier else own
                verb["VerbnetClass"], verb["VerbnetFrame"] = reading.vn_class, reading.pattern
                verb["VerbnetRoles"] = ",".join(roles)
        for token, classes, compound in self._nouns.find(Vocabulary(clauses, self._lexicon)):
            marks[token] |= {"ArtifactClass": ",".join(classes), "ArtifactCompound": compound}
        return marks
