"""HTTP requests for the downloads: retried as urllib3 decides, with the cause of any failure."""

from __future__ import annotations

import math
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from treille.core.progress import Progress
from treille.errors import causes

if TYPE_CHECKING:
    from requests import RequestException

TIMEOUTS = (10, 30)  # seconds to connect, and between two packets
PATIENCE = 300  # seconds that one client may spend waiting between tries, in all
BACKOFF = 1.0  # the pauses are 0, 2, 4, 8, 16 and 32 times this, unless the host asks for others
LARGEST_DOWNLOAD = 200 << 20
_PASSING = (408, 429, 500, 502, 503, 504)  # the statuses that another try may mend


class DownloadError(Exception):
    """A request that did not bring the file."""

    def __init__(self, url: str, cause: str) -> None:
        super().__init__(url, cause)
        self.url, self.cause = url, cause


class Unavailable(DownloadError):
    """The host is busy or out of reach, which says nothing of the file."""


class Unreachable(Unavailable):
    """No answer came from the host."""


class Client:
    """Makes requests one at a time, through the proxies that the environment names."""

    def __init__(self, progress: Progress) -> None:
        import requests

        self._session, self._progress, self._waited = requests.Session(), progress, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def get(self, url: str) -> bytes:
        """The body of the answer.

        The `Retry` is not mounted on the session, where it would miss a transfer that is cut
        short, and would wait in silence for as long as a host asks.
        """
        from requests import RequestException
        from urllib3 import Retry, exceptions

        retry = Retry(total=6, connect=2, read=3, other=1, backoff_factor=BACKOFF)
        while True:
            try:
                return self._body(url)
            except RequestException as error:
                failure = _failure(url, error)
                if not isinstance(failure, Unavailable):
                    raise failure from error
                answer = None if error.response is None else error.response.raw
                kinds = (exceptions.TimeoutError, exceptions.ProtocolError)  # which Retry counts
                fault = next((cause for cause in causes(error) if isinstance(cause, kinds)), error)
                try:
                    retry = retry.increment("GET", url, answer, None if answer else fault)
                except exceptions.MaxRetryError:
                    raise failure from error
                pause = retry.get_backoff_time()
                with suppress(exceptions.InvalidHeader):
                    pause = (answer and retry.get_retry_after(answer)) or pause
                self._wait(pause, failure)

    def _body(self, url: str) -> bytes:
        with self._session.get(url, timeout=TIMEOUTS, stream=True) as response:
            response.raise_for_status()
            body = bytearray()
            for chunk in response.iter_content(1 << 20):
                body += chunk
                if len(body) > LARGEST_DOWNLOAD:
                    raise DownloadError(url, f"the answer is over {LARGEST_DOWNLOAD >> 20} MB")
            return bytes(body)

    def _wait(self, seconds: float, failure: Unavailable) -> None:
        self._waited += seconds
        if self._waited > PATIENCE:
            advice = f"{failure.cause}. Try again in {math.ceil(seconds / 60)} min"
            raise type(failure)(failure.url, advice)
        if seconds:
            with self._progress.task(f"Waiting {seconds:.0f} s to try again: {failure.cause}"):
                time.sleep(seconds)


def _failure(url: str, error: RequestException) -> DownloadError:
    """What went wrong, in the user's terms."""
    from requests import exceptions

    host = urlsplit(getattr(error.request, "url", url)).hostname  # after any redirection
    if (answer := error.response) is not None:
        code, status = answer.status_code, f"HTTP {answer.status_code}"
        if code == 429 or (code == 403 and "Retry-After" in answer.headers):
            return Unavailable(url, f"{host} limits the number of requests ({status})")
        if code in _PASSING:
            return Unavailable(url, f"{host} is busy or out of order ({status})")
        if code in (404, 410):
            return DownloadError(url, f"the file is no longer there ({status})")
        return DownloadError(url, f"{host} refused the request ({status})")
    *_, root = causes(error)
    detail = getattr(root, "strerror", None) or root
    if isinstance(error, exceptions.ProxyError):
        return Unreachable(url, f"the proxy that HTTPS_PROXY names failed ({detail})")
    if isinstance(error, exceptions.SSLError):
        advice = "If your network has its own certificate, name it in REQUESTS_CA_BUNDLE"
        return Unreachable(url, f"TLS with {host} failed ({detail}). {advice}")
    if isinstance(root, TimeoutError):
        return Unreachable(url, f"{host} did not answer in time")
    if isinstance(error, exceptions.ChunkedEncodingError) or isinstance(root, ConnectionResetError):
        return Unavailable(url, f"{host} dropped the connection")
    return Unreachable(url, f"{host} cannot be reached ({detail})")
