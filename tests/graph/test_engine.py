"""The store on machines that lack OpenSSL or limit the address space."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from treille.graph.engine import lend_openssl, why_not_loaded
from treille.home import Home

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's loader and limits")
COUNT = "MATCH (v:Verb {lemma: 'donner'}) RETURN count(*) AS n"
WITHOUT_OPENSSL = """
import sys
class Loader:
    def find_spec(name, *_):
        if name == "ladybug._lbug":
            raise ImportError("libssl.so.3: cannot open shared object file")
sys.meta_path.insert(0, Loader)
from treille.cli import main
main()
"""


def limit_addresses(kilobytes):
    """As `ulimit -v` does."""
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (kilobytes << 10, kilobytes << 10))


EIGHT_GB = {"preexec_fn": partial(limit_addresses, 8_000_000)}


@linux
def test_a_build_and_look_ups_fit_in_8_gb_of_addresses(cli, tmp_path):
    for command in (("build", "--sample"), ("show", "donner"), ("query", "--cypher", COUNT)):
        done = cli(*command, "--home", tmp_path, **EIGHT_GB)
        assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["n", "1"]


@linux
@pytest.mark.parametrize(("limit", "threads"), [(EIGHT_GB, "4 4 4"), ({}, "64 None None")])
def test_a_node_of_many_cores_starts_few_threads_under_a_limit(limit, threads):
    program = """
import atexit, os
os.cpu_count = lambda: 64
from treille.cli import main
from treille.core.addresses import usable_cores
pools = ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS")
atexit.register(lambda: print(usable_cores(), *map(os.getenv, pools)))
main()
"""
    env = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    command = [sys.executable, "-c", program, "query", "--help"]
    assert subprocess.check_output(command, env=env, text=True, **limit).endswith(f"{threads}\n")


@linux
def test_many_threads_take_little_more_than_their_stacks():
    program = """
import psutil, threading
from treille.core.addresses import fit_threads
fit_threads()
threading.stack_size(1 << 20)
together = threading.Barrier(41)
for _ in range(40):
    threading.Thread(target=lambda: (bytes(10_000), together.wait())).start()
together.wait()
print(psutil.Process().memory_info().vms >> 20)
"""
    assert int(subprocess.check_output([sys.executable, "-c", program], **EIGHT_GB)) < 600


@linux
def test_the_explorer_and_its_console_fit_in_8_gb_of_addresses(sample_home):
    command = [sys.executable, "-m", "treille", "serve", "--port", "0", "--home", sample_home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **EIGHT_GB) as server:
        try:
            url = server.stdout.readline().strip().rstrip("/")
            body, headers = json.dumps({"cypher": COUNT}), {"Content-Type": "application/json"}
            request = Request(f"{url}/api/query", body.encode(), headers)
            with build_opener(ProxyHandler({})).open(request) as answer:
                assert json.load(answer)["rows"] == [[1]]
        finally:
            server.kill()


@linux
def test_a_store_that_lacks_memory_is_not_called_damaged(sample_home):
    program = f"""
import psutil, resource, treille.graph.api, treille.graph.embedded, treille.graph.engine
treille.graph.engine.require_engine()
limit = psutil.Process().memory_info().vms + (60 << 20)
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
treille.graph.api.Graph({str(sample_home)!r})
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    message = done.stderr.splitlines()[-1]
    assert "ulimit -v" in message
    assert not re.search("damaged|delete", message, re.IGNORECASE)


def test_a_store_that_fails_for_another_reason_is_not_called_damaged(cli, sample_home, tmp_path):
    home = shutil.copytree(sample_home, tmp_path / "home")
    store = Home(home).current().store
    store.unlink()
    store.mkdir()
    message = cli("show", "donner", "--home", home).stderr
    assert "cannot be opened" in message
    assert not re.search("damaged|delete", message, re.IGNORECASE)


@linux
@pytest.mark.parametrize("command", [("build", "--sample"), ("show", "donner")])
def test_without_openssl_the_step_comes_before_any_work(sample_home, tmp_path, command):
    home = tmp_path / "new" if "build" in command else sample_home
    program = [sys.executable, "-c", WITHOUT_OPENSSL, *command, "--home", home]
    message = subprocess.run(program, capture_output=True, text=True).stderr
    assert re.fullmatch(r"Error: .*needs OpenSSL 3\. Install the package libssl3.*\n", message)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("platform", "error", "step"),
    [
        (
            "darwin",
            "Library not loaded: /opt/homebrew/lib/libssl.3.dylib",
            "brew install openssl@3",
        ),
        ("win32", "DLL load failed while importing _lbug", "python.org"),
        ("linux", "_lbug.so: failed to map segment from shared object", "ulimit -v"),
        ("linux", "No module named 'ladybug._lbug'", "Install Treille again"),
    ],
)
def test_each_failure_to_load_has_its_step(platform, error, step):
    assert step in why_not_loaded(error, platform)


def test_the_openssl_of_python_for_windows_is_lent_under_the_names_that_ladybug_asks_for(tmp_path):
    for name in ("libssl", "libcrypto"):
        (tmp_path / f"{name}-3.dll").write_bytes(name.encode())
    folder = lend_openssl(tmp_path, tmp_path / "cache")
    lent = {file.name: file.read_bytes() for file in folder.glob("*.dll")}
    assert lent == {"libssl-3-x64.dll": b"libssl", "libcrypto-3-x64.dll": b"libcrypto"}
    assert lend_openssl(Path("no longer read"), tmp_path / "cache") == folder
