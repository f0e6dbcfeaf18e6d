"""Assembling the graph again, in a process of its own, after too many decisions for a revision.

The job takes seconds and as much memory again as the explorer, whose pages it would hold up.
"""

import subprocess
import sys
import threading
from contextlib import suppress

from treille.errors import TreilleError
from treille.home import Home
from treille.pipeline.refresh import refresh

PATIENCE = 30  # seconds; a long build may be holding the home


class Refresher:
    def __init__(self, home: Home) -> None:
        self.home = home
        self._starting = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes] | None:
        """The process at work on the store, begun now if need be; None if there is no need."""
        with self._starting:
            if self.home.current().manifest["decisions"] == self.home.decisions_digest():
                return None
            if self._process is None or self._process.poll() is not None:
                command = [sys.executable, "-P", "-m", __name__, str(self.home.path.absolute())]
                self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            return self._process

    def catch_up(self) -> bool:
        """Wait for the current build to hold every decision taken so far. Says whether it does."""
        try:
            for _ in range(2):  # a process already at work may have missed the last decision
                process = self.start()
                if process and process.wait(PATIENCE) != 0:
                    return False
        except subprocess.TimeoutExpired:
            return False
        return True

    def close(self) -> None:
        if self._process:
            self._process.kill()  # as safe as killing a build
            self._process.wait()


if __name__ == "__main__":
    try:
        with suppress(KeyboardInterrupt):
            refresh(sys.argv[1])
    except (TreilleError, OSError) as error:
        sys.exit(f"The store lacks the latest decisions. {error}")
