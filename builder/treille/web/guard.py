"""Keeps other sites out, bounds what a request may cost, and tells the browser to trust no text."""

import json
import secrets
import time
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
LARGEST_BODY = 64 * 1024
POSTS_A_SECOND = 50
POSTS_IN_A_BURST = 500
POSTS_AT_ONCE = 32  # fewer than the server's threads, so that slow queries never hold them all

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


def problem(status: int, detail: str) -> Response:
    headers = {"retry-after": "1"} if status == 429 else None
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


class Guard:
    def __init__(self, app: ASGIApp, hosts: Iterable[str] = (), token: str = "") -> None:
        self.app, self.token = app, token
        self.hosts = {*LOOPBACK, *(host.lower() for host in hosts)}
        self._allowance, self._counted_at = float(POSTS_IN_A_BURST), time.monotonic()
        self._posts = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        if refusal := self._refusal(scope):
            return await refusal(scope, receive, send_guarded)
        posting = scope["method"] == "POST"
        self._posts += posting
        try:
            await self.app(scope, _bounded(receive), send_guarded)
        finally:
            self._posts -= posting

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, colon, port = host.rpartition(":")
        # A site that points its own name at this machine would pass every check but this one.
        if (name if colon and port.isdigit() else host) not in self.hosts:
            return problem(403, "Unknown host. Use localhost, or serve with --allow-host NAME.")
        origin = headers.get("origin", f"http://{host}").lower()
        elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if origin not in (f"http://{host}", f"https://{host}") or (
            elsewhere and scope["path"].startswith("/api/")  # a link to a page may be followed
        ):
            return problem(403, "The explorer answers its own pages only, not another site's.")
        if self.token and (answer := self._login(Request(scope))):
            return answer
        if scope["method"] != "POST":
            return None
        if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            return problem(415, "Send JSON, with the header Content-Type: application/json.")
        return None if self._admits() else problem(429, "Too many requests. Wait a second.")

    def _login(self, request: Request) -> Response | None:
        """The token comes in the address, a header or a cookie. A page trades it for the cookie."""
        cookie = f"treille-token-{request.url.port or 0}"  # cookies are shared between ports
        in_address = request.query_params.get("token", "")
        in_header = request.headers.get("authorization", "").partition(" ")[2]
        offered = (in_address, in_header, request.cookies.get(cookie, ""))
        if not any(secrets.compare_digest(self.token.encode(), o.encode()) for o in offered):
            detail = (
                "This explorer asks for its token. Open the address that `treille serve` printed."
            )
            return problem(401, detail)
        if not in_address or request.url.path.startswith("/api/"):
            return None
        response = RedirectResponse(request.url.remove_query_params("token"), 303)
        response.set_cookie(cookie, self.token, httponly=True, samesite="lax")
        return response

    def _admits(self) -> bool:
        now = time.monotonic()
        earned, self._counted_at = (now - self._counted_at) * POSTS_A_SECOND, now
        self._allowance = min(POSTS_IN_A_BURST, self._allowance + earned)
        admitted = self._allowance >= 1 and self._posts < POSTS_AT_ONCE
        self._allowance -= admitted
        return admitted


def _bounded(receive: Receive) -> Receive:
    size = 0

    async def receive_bounded() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > LARGEST_BODY:
            raise HTTPException(413, f"A request holds {LARGEST_BODY // 1024} KiB at most.")
        return message

    return receive_bounded
