"""Serving the explorer on a port."""

import gc
import ipaddress
import os
import secrets
import socket
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import quote

import uvicorn

from treille.errors import TreilleError
from treille.home import Home
from treille.web.app import create_app


def serve(
    home: Home | Path | str | None = None,
    *,
    port: int,
    host: str = "127.0.0.1",
    neo4j: str | None = None,
    allowed_hosts: Iterable[str] = (),
    ready: Callable[[str], object] = lambda url: None,
) -> None:
    """Serve until interrupted. `ready` is given the address once requests can be sent.

    Beyond loopback, that address holds a token that every request needs: TREILLE_TOKEN, if set.
    """
    named = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    with listening(host, port) as listener:
        gc.freeze()  # or each full collection would stall requests to walk the libraries
        address, port = listener.getsockname()[:2]
        token = os.environ.get("TREILLE_TOKEN", "")
        if not ipaddress.ip_address(address).is_loopback:
            token = token or secrets.token_hex(24)
        app = create_app(home, neo4j, [named, *allowed_hosts], token)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
        ready(f"http://{named}:{port}" + f"/?token={quote(token)}" * bool(token))
        uvicorn.Server(config).run([listener])


def listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise TreilleError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port."
        ) from error
    # Connections inherit this. Without it, each body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
