"""A real Neo4j server for the tests, run from the jars on Maven Central.

NEO4J_URI (with NEO4J_USERNAME and NEO4J_PASSWORD) names a server to use instead. The tests replace
the Treille graph that it holds.
"""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

LONG_TERM, NEWEST = "5.26.30", "2026.08.1"  # the newest whose jars are all published
JAVA = {LONG_TERM: 17, NEWEST: 21}  # the least that each runs on
ENTRY_POINTS = {LONG_TERM: "CommunityEntryPoint", NEWEST: "Neo4jCommunity"}
OPENS = "--add-opens=java.base/java.nio=ALL-UNNAMED"  # as in Neo4j's own launcher
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>treille</groupId><artifactId>neo4j-for-tests</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
  </dependency></dependencies>
</project>"""
SETTINGS = """
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size={megabytes}m
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
"""


def java(version):
    """A Java that runs this Neo4j: JAVA_HOME's, the one on PATH, or another that is installed."""
    usual = Path(shutil.which("java") or "java").resolve().parents[1]
    for home in (Path(os.environ.get("JAVA_HOME", usual)), usual, *usual.parent.glob("*")):
        with suppress(OSError, TypeError):
            release = (home / "release").read_text(encoding="utf-8")
            if int(re.search(r'JAVA_VERSION="(\d+)', release)[1]) >= JAVA[version]:
                return str(home / "bin" / "java")
    _missing(f"Neo4j {version} needs Java {JAVA[version]}")


def _missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def classpath(version=LONG_TERM):
    """The Java class path of the server and of neo4j-admin. The jars are fetched once."""
    if not (shutil.which("java") and shutil.which("mvn")):
        _missing("Neo4j needs Java and Maven")
    jars = user_cache_path("treille-tests", ensure_exists=True) / f"neo4j-{version}"
    with FileLock(f"{jars}.lock"), tempfile.TemporaryDirectory(dir=jars.parent) as draft:
        if not jars.is_dir():
            Path(draft, "pom.xml").write_text(POM.format(version=version), encoding="utf-8")
            goal = ["-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=lib"]
            subprocess.run([shutil.which("mvn"), *goal], cwd=draft, check=True)
            Path(draft, "lib").rename(jars)
    return str(jars / "*")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Neo4jServer:
    """A server on loopback, with a random password. It can be killed and started again."""

    def __init__(self, folder, megabytes=512, version=LONG_TERM):
        self.folder, self.port, self.version = Path(folder), free_port(), version
        self.password = f"-/{secrets.token_hex(12)}"  # awkward, and set as compose.yaml sets it
        self.uri = f"bolt://127.0.0.1:{self.port}"
        self.credentials = {"NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": self.password}
        # A small server only ever sees the sample, and starts faster with the quick compiler alone.
        quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"] if megabytes <= 512 else []
        self._java = [java(version), f"-Xmx{megabytes}m", OPENS, *quick, "-cp", classpath(version)]
        (self.folder / "conf").mkdir(parents=True, exist_ok=True)
        settings = SETTINGS.format(port=self.port, megabytes=megabytes // 2)
        (self.folder / "conf" / "neo4j.conf").write_text(settings, encoding="utf-8")
        self.admin("dbms", "set-initial-password", "--", self.password)

    def admin(self, *arguments, cwd=None):
        """Run neo4j-admin on this server's files."""
        places = {"NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(self.folder / "conf")}
        command = [*self._java, "org.neo4j.cli.AdminTool", *map(str, arguments)]
        done = subprocess.run(
            command, env=os.environ | places, capture_output=True, cwd=cwd or self.folder
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        places = [f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}"]
        command = [*self._java, f"org.neo4j.server.{ENTRY_POINTS[self.version]}", *places]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        self.pid = self._process.pid
        deadline = time.monotonic() + 600
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"Neo4j did not start: see {self.folder / 'logs'}")
            time.sleep(0.25)
        return self

    def _answers(self):
        import neo4j

        driver = neo4j.GraphDatabase.driver(self.uri, auth=("neo4j", self.password))
        with suppress(neo4j.exceptions.GqlError), driver, driver.session() as session:
            return session.run("RETURN true").single().value()
        return False

    def kill(self):
        self._process.kill()
        self._process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    with Neo4jServer(tmp_path_factory.mktemp("neo4j")) as server:
        yield server


@pytest.fixture(scope="session")
def neo4j_address(request):
    """The URI of a running server, whose credentials are in the environment."""
    if "NEO4J_URI" in os.environ:
        yield os.environ["NEO4J_URI"]
        return
    server = request.getfixturevalue("neo4j_server")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in server.credentials.items():
            patch.setenv(name, value)
        yield server.uri


@pytest.fixture
def neo4j_uri(neo4j_address, sample_home):
    """The same, holding the sample. Loading what is already there costs nothing."""
    from treille.graph.load import load

    load(neo4j_address, sample_home)
    return neo4j_address


@pytest.fixture(scope="session")
def sample_graph(sample_home):
    from treille.graph.api import Graph

    with Graph(sample_home) as graph:
        yield graph
