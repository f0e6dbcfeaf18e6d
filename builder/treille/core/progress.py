"""How long jobs tell their caller what they are doing. The library itself never prints."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Says nothing. The command line subclasses it to draw on the terminal."""

    @contextmanager
    def task(self, activity: str) -> Iterator[Callable[[float], None]]:
        """A job under way. The function yielded takes the share done, from 0 to 1."""
        yield lambda share_done: None

    def announce(self, text: str) -> None:
        """What is about to be done, while there is time to stop it."""


QUIET = Progress()
