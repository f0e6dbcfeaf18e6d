"""What a stage read, kept and set aside. Nothing is dropped without being counted here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

EXAMPLES = 5
LISTED = 100_000  # things set aside that a stage may name
SET_ASIDE = "set_aside."  # before a stage's name: its table of them


@dataclass
class Count:
    subject: str
    what: str
    set_aside: bool
    number: int = 0
    examples: list[str] = field(default_factory=list)


class Tally:
    """Counts by subject (a source or a step), for the build report."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str, str, bool], Count] = {}
        self.warnings: list[str] = []
        self.listed: list[dict[str, str]] = []  # all the examples, not only the report's

    @property
    def counts(self) -> list[Count]:
        return list(self._counts.values())

    def count(self, subject: str, what: str, number: int = 1) -> None:
        """Record things read or kept: `count("dicovalence", "entries", 8334)`."""
        self._entry(subject, what, set_aside=False).number += int(number)

    def set_aside(
        self, subject: str, reason: str, number: int = 1, examples: Iterable[object] = ()
    ) -> None:
        """Record things left out, and why. The first few examples go into the report."""
        if number:
            entry = self._entry(subject, reason, set_aside=True)
            entry.number += int(number)
            items = list(map(_text, islice(examples, max(EXAMPLES, LISTED - len(self.listed)))))
            entry.examples += items[: EXAMPLES - len(entry.examples)]
            room = max(0, LISTED - len(self.listed))
            self.listed += [{"subject": subject, "what": reason, "item": i} for i in items[:room]]

    def warn(self, message: str) -> None:
        """Record something that the user should act on. Every build repeats it."""
        self.warnings.append(_text(message))

    def _entry(self, subject: str, what: str, set_aside: bool) -> Count:
        return self._counts.setdefault((subject, what, set_aside), Count(subject, what, set_aside))


def _text(value: object) -> str:
    """Text that can be saved, even if it holds the name of a file that is not UTF-8."""
    return str(value).encode(errors="backslashreplace").decode()
