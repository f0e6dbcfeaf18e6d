"""What was read of a corpus file, and whether to believe it."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from treille.core.tally import Tally
from treille.corpus.schemes import check_scheme, other_labels
from treille.corpus.tokens import Fault, Tokens
from treille.errors import InputError

FAULTS_KEPT = 5


@dataclass
class Summary:
    """What was read of a file, and what was skipped."""

    sentences: int = 0
    tokens: int = 0
    malformed: int = 0
    faults: list[Fault] = field(default_factory=list)  # the first few
    other_labels: dict[str, int] = field(default_factory=dict)  # tags and relations outside UD

    @classmethod
    def of(cls, tokens: Tokens) -> "Summary":
        faults, labels = tokens.faults, other_labels(tokens)
        return cls(tokens.sentence_count, tokens.nobody, len(faults), faults[:FAULTS_KEPT], labels)

    def add(self, later: "Summary") -> None:
        self.sentences += later.sentences
        self.tokens += later.tokens
        self.malformed += later.malformed
        self.faults = (self.faults + later.faults)[:FAULTS_KEPT]
        self.other_labels = dict(Counter(self.other_labels) + Counter(later.other_labels))

    def report(self, path: Path, subject: str, tally: Tally) -> None:
        tally.count(subject, "sentences", self.sentences)
        tally.count(subject, "tokens", self.tokens)
        faults = [f"{path}, line {line}: {problem}" for line, problem in self.faults]
        tally.set_aside(subject, "malformed sentences", self.malformed, faults)
        labels = self.other_labels
        tally.set_aside(subject, "labels that are not UD's", sum(labels.values()), sorted(labels))
        if faults:
            tally.warn(f"{faults[0]}. Malformed sentences skipped in the file: {self.malformed:,}.")

    def check(self, path: Path) -> None:
        if self.malformed > self.sentences:
            raise InputError(
                path,
                f"{self.faults[0].problem}, and {self.malformed:,} of its "
                f"{self.malformed + self.sentences:,} sentences are malformed. Give parsed "
                "CoNLL-U, or name the file *.txt if it is plain text.",
                self.faults[0].line,
            )
        check_scheme(path, self.other_labels, self.tokens)
