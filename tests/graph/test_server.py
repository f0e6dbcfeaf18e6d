"""Why Neo4j was not reached, with servers on loopback that speak the wrong protocol."""

import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest

from treille.errors import TreilleError
from treille.graph.server import Neo4jStore


@contextmanager
def serving(answer):
    """The port of a server that hands each connection to a function."""

    def handle(connection, *_):
        with suppress(OSError):
            answer(connection)

    with socketserver.TCPServer(("127.0.0.1", 0), handle) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def failure(uri):
    with pytest.raises(TreilleError) as caught:
        Neo4jStore(uri)
    return str(caught.value)


@pytest.fixture(scope="module")
def self_signed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    with serving(lambda client: context.wrap_socket(client, server_side=True).close()) as port:
        yield port


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_requires_tls(self_signed, scheme):
    assert f"requires TLS, write {scheme}+s://" in failure(f"{scheme}://127.0.0.1:{self_signed}")


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_certificate_that_is_not_trusted(self_signed, scheme):
    message = failure(f"{scheme}+s://127.0.0.1:{self_signed}")
    assert "is not trusted" in message
    assert f"{scheme}+ssc://" in message


@pytest.mark.parametrize("scheme", ["bolt+s", "neo4j+ssc"])
def test_tls_to_a_server_that_has_none(neo4j_server, scheme):
    assert "not in TLS" in failure(neo4j_server.uri.replace("bolt", scheme))


def test_the_port_of_the_browser():
    def refuse(client):
        client.recv(1024)
        client.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with serving(refuse) as port:
        assert "speaks HTTP" in failure(f"bolt://127.0.0.1:{port}")
