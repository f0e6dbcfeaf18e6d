"""Neo4j as a store: reaching the server, and reading Treille's graph there."""

import os
import re
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

import neo4j
from neo4j import exceptions as faults
from neo4j.graph import Node, Path, Relationship

from treille.errors import TreilleError, causes
from treille.graph.layers import layer_options, needed_by
from treille.graph.marks import EDGE_MARK, NODE_MARK, STATE_LABEL, confined, is_confined
from treille.graph.rows import QueryError, Rows
from treille.graph.schema import LAYERS
from treille.home import BUILD_FORMAT

_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?/?")
_SCALARS = (str, int, float)


class Server:
    """A Neo4j database, with the credentials of the environment."""

    def __init__(self, uri: str) -> None:
        if not _URI.fullmatch(uri):  # which is not echoed, since it may hold a password
            raise TreilleError(
                "Write the Neo4j URI as bolt://HOST:PORT (or neo4j://, bolt+s://, neo4j+s://). "
                "The credentials go in NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        self.uri = uri
        user = os.environ.get("NEO4J_USERNAME") or "neo4j"
        password = os.environ.get("NEO4J_PASSWORD")
        self._driver = neo4j.GraphDatabase.driver(
            uri,
            auth=(user, password) if password else None,
            connection_timeout=10,
            liveness_check_timeout=5,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    @contextmanager
    def session(self, mode: str = neo4j.READ_ACCESS) -> Iterator[neo4j.Session]:
        """A session, in which each fault becomes one clear message."""
        database = os.environ.get("NEO4J_DATABASE") or None
        try:
            with self._driver.session(database=database, default_access_mode=mode) as session:
                yield session
        except faults.Neo4jError as error:
            if ".Security." in error.code:
                raise TreilleError(
                    f"Neo4j at {self.uri} refused access ({error.message.splitlines()[0]}) "
                    "Check NEO4J_USERNAME and NEO4J_PASSWORD."
                ) from error
            if re.search(r"\.Statement\.|TimedOut|Memory", error.code):
                raise QueryError(error.message) from error
            raise TreilleError(f"Neo4j at {self.uri} failed: {error.message}") from error
        except (faults.DriverError, OSError, ValueError) as error:  # the last: no such host
            raise TreilleError(self._why_unreached(error)) from error

    def _why_unreached(self, error: Exception) -> str:
        chain = list(causes(error))
        plain = re.split(r"[+:]", self.uri)[0]
        for cause in chain:
            if isinstance(cause, ssl.SSLCertVerificationError):
                return (
                    f"The TLS certificate of {self.uri} is not trusted ({cause.verify_message}). "
                    f"If you know it to be self-signed, write {plain}+ssc://."
                )
        if any(type(cause).__name__ == "BoltSecurityError" for cause in chain):
            return (
                f"The server at {self.uri} answers, but not in TLS. If it is not set up for "
                f"encryption, write {plain}://."
            )
        said = " ".join(map(str, chain))
        if "looks like HTTP" in said:
            return f"The server at {self.uri} speaks HTTP. Give Neo4j's Bolt port, usually 7687."
        if "handshake" in said and "+" not in self.uri and "timed out" not in said:
            return (
                f"The server at {self.uri} hung up at once. If it requires TLS, write "
                f"{plain}+s://. If it is starting, try again."
            )
        return (
            f"Neo4j does not answer at {self.uri}. Check the address and that the server is "
            "running, then try again."
        )

    def close(self) -> None:
        self._driver.close()


def read_state(session: neo4j.Session) -> dict[str, Any]:
    """What the database says of its load: nothing, if there never was one."""
    found = session.run(f"MATCH (state:{STATE_LABEL}) RETURN properties(state)").value()
    return found[0] if found else {}


class Neo4jStore:
    """Runs Cypher in read-only transactions, and only on a whole load."""

    def __init__(self, uri: str, seconds: float | None = None) -> None:
        self._server, self._seconds = Server(uri), seconds
        try:
            with self._server.session() as session:
                self._load = self._whole_load(session)
        except TreilleError:
            self.close()
            raise

    @property
    def missing_layers(self) -> tuple[str, ...]:
        return tuple(layer for layer in LAYERS if layer not in self._load.get("layers", LAYERS))

    def run(
        self, cypher: str, values: Mapping[str, Any] | None = None, limit: int | None = None
    ) -> Rows:
        with self._server.session() as session:
            while True:
                before = self._load
                with session.begin_transaction(timeout=self._seconds) as transaction:
                    result = transaction.run(cypher, dict(values or {}))
                    rows = [[_plain(value) for value in row] for row in islice(result, limit)]
                    answer = Rows(list(result.keys()), rows, result.peek() is not None)
                    transaction.rollback()
                # Neo4j has no snapshots: an answer counts only if no load ran beside it.
                self._load = after = self._whole_load(session)
                if after == before:
                    self._require_layers(session, cypher)
                    return answer

    def _require_layers(self, session: neo4j.Session, cypher: str) -> None:
        """Refuse a query on a layer that was left out, unless it may mean the user's own data."""
        missing, lacking = self.missing_layers, set()
        for kind in (kind for kind in needed_by(cypher) if kind.layer in missing):
            pattern = f"()-[:{kind.name}]->()" if kind.starts else f"(:{kind.name}&!{NODE_MARK})"
            if is_confined(cypher) or not session.run(f"MATCH {pattern} RETURN 1 LIMIT 1").peek():
                lacking.add(kind.layer)
        if lacking:
            uri, options = self._server.uri, layer_options(set(LAYERS) - set(missing) | lacking)
            raise QueryError(
                f"This query needs the layer{'s' * (len(lacking) > 1)} "
                f"{' and '.join(sorted(lacking))}, which Neo4j at {uri} does not hold. "
                f"Run `treille load --neo4j {uri} {options}`."
            )

    def _whole_load(self, session: neo4j.Session) -> dict[str, Any]:
        state = read_state(session)
        if not state:
            problem = "holds no Treille graph"
        elif not state["whole"]:
            problem = "holds a load that is under way or was interrupted"
        elif state["format"] != BUILD_FORMAT:
            problem = "holds a graph from another version of Treille"
        else:
            return state
        uri = self._server.uri
        raise TreilleError(f"Neo4j at {uri} {problem}. Run `treille load --neo4j {uri}`.")

    def confine(self, cypher: str) -> str:
        return confined(cypher)

    def close(self) -> None:
        self._server.close()


def _plain(value: Any) -> Any:
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, Node | Relationship):
        return {name: item for name, item in sorted(value.items()) if name != EDGE_MARK}
    if isinstance(value, Path):
        return {"nodes": _plain(list(value.nodes)), "edges": _plain(list(value.relationships))}
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
