"""What a stage read, kept and set aside. Nothing is dropped without being counted here."""

from collections.abc import Iterable
from dataclasses import dataclass, field

EXAMPLES = 5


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
            room = range(EXAMPLES - len(entry.examples))
            entry.examples += [_text(example) for _, example in zip(room, examples, strict=False)]

    def warn(self, message: str) -> None:
        """Record something that the user should act on. Every build repeats it."""
        self.warnings.append(_text(message))

    def _entry(self, subject: str, what: str, set_aside: bool) -> Count:
        return self._counts.setdefault((subject, what, set_aside), Count(subject, what, set_aside))


def _text(value: object) -> str:
    """Text that can be saved, even if it holds the name of a file that is not UTF-8."""
    return str(value).encode(errors="backslashreplace").decode()
