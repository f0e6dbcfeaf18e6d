import re
import socket
import threading
from contextlib import closing

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.graph.api import Graph
from treille.graph.console import Limits
from treille.graph.guard import checked
from treille.graph.library import library
from treille.graph.rows import QueryError
from treille.graph.server import Neo4jStore

RUNAWAY = """MATCH (a), (b), (c), (d), (e) WHERE size(a.id + b.id + c.id + d.id + e.id) = 1
RETURN count(*)"""
PATIENT = Limits(seconds=120)


@pytest.fixture(params=["embedded", "neo4j"])
def graph(request, sample_graph):
    if request.param == "embedded":
        yield sample_graph
    else:
        with Graph(neo4j=request.getfixturevalue("neo4j_uri")) as server:
            yield server


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Verb {id: 'x'})",
        "MATCH (v:Verb) SET v.lemma = 'x'",
        "MATCH (v) detach delete v",
        "LOAD FROM 'FILE' RETURN *",
        "WITH 1 AS x LOAD FROM 'FILE' RETURN *",
        "WITH 1 AS x LIMIT 1LOAD FROM 'FILE' RETURN *",
        "WITH 1 AS x LIMIT 1e0LOAD FROM 'FILE' RETURN *",
        "WITH 1 AS x // '\rLOAD FROM 'FILE' RETURN * // '",
        "WITH '\\\\' AS x LOAD/**/FROM 'FILE' RETURN *",
        "WITH 1 AS x CALL read_csv('FILE') RETURN *",
        "WITH 1 AS x LOAD CSV FROM 'URL' AS line RETURN line",
        "WITH 1 AS x L\\u004fAD CSV FROM 'URL' AS line RETURN line",
        "WITH '\\u0027 AS x LOAD CSV FROM \"URL\" AS line RETURN line //'",
        "RETURN apoc.load.json('URL')",
        "RETURN `apoc.load.json` /**/ ('URL')",
        "COPY (RETURN 1) TO 'FILE.csv'",
        "RETURN 1; COPY (RETURN 1) TO 'FILE.csv'",
        "EXPORT DATABASE 'FILE.out'",
        "PROFILE COPY (RETURN 1) TO 'FILE.csv'",
        "INSTALL httpfs FROM 'URL'",
        "LOAD EXTENSION 'FILE'",
        "ATTACH 'FILE' AS other (dbtype lbug)",
        "SHOW USERS",
        "RETURN 'unclosed",
        "RETURN 1 /* unclosed",
        "",
        "RETURN " + "1 + " * 10_000 + "1",
    ],
    ids=lambda cypher: cypher[:40],
)
def test_the_console_only_reads_the_graph(sample_graph, cypher, tmp_path):
    secret = tmp_path / "secret.csv"
    secret.write_text("a,b\n1,2\n", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        cypher = cypher.replace("FILE", secret.as_posix()).replace("URL", url)
        for run in (checked, sample_graph.console):
            with pytest.raises(QueryError):
                run(cypher)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert list(tmp_path.iterdir()) == [secret]


def test_the_store_alone_would_read_a_file(sample_graph, tmp_path):
    secret = tmp_path / "secret.csv"
    secret.write_text("word\nsecret\n", encoding="utf-8")
    cypher = f"LOAD FROM '{secret.as_posix()}' (header = true) RETURN *"
    assert sample_graph.cypher_rows(cypher).rows == [["secret"]]


def test_what_a_store_may_take_for_a_comment_is_not_sent():
    assert checked("RETURN /* a **/ '*/ LOAD' // b\n;") == "RETURN   '*/ LOAD'"


@given(st.lists(st.sampled_from(["LOAD", "'", '"', "`", "\\", "/*", "*/", "//", "\n", " ", "1"])))
def test_no_arrangement_of_quotes_smuggles_a_clause(pieces):
    try:
        sent = checked("RETURN " + "".join(pieces))
    except QueryError:
        return
    code = re.sub(r"""(?s)'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|`[^`]*`""", " ", sent)
    assert not re.search(r"""\bLOAD\b|['"`]|/\*|//""", code)


def test_the_library_passes_the_guard():
    for query in library().values():
        assert checked(query.cypher).startswith(query.cypher[:5])


def test_an_honest_query_runs_within_its_rows(graph):
    cypher = """MATCH (v:Verb) WHERE v.lemma <> "create; l'un" // delete
        RETURN v.lemma AS `set`, 1e2 AS définition, v ORDER BY v.lemma;"""
    answer = graph.console(cypher, Limits(seconds=120, rows=2))
    assert (answer.columns, answer.truncated) == (["set", "définition", "v"], True)
    assert answer.rows == graph.cypher_rows(cypher).rows[:2]


def test_a_faulty_query_gives_the_stores_message(graph):
    with pytest.raises(QueryError, match="nowhere"):
        graph.console("RETURN nowhere", PATIENT)


def test_a_runaway_query_is_stopped(graph):
    with pytest.raises(QueryError, match=r"stopped after 1\.5 s"):
        graph.console(RUNAWAY, Limits(seconds=1.5))
    assert graph.lookup("donner")


def test_neo4j_itself_drops_a_runaway_query(neo4j_uri):
    with closing(Neo4jStore(neo4j_uri, seconds=0.5)) as store, pytest.raises(QueryError):
        store.run(RUNAWAY)


def test_a_greedy_query_is_stopped(sample_graph):
    with pytest.raises(QueryError, match="memory"):
        sample_graph.console("RETURN size(range(1, 300000000))", Limits(120, megabytes=200))


def test_a_huge_answer_is_refused(sample_graph):
    with pytest.raises(QueryError, match="over 1 MB"):
        sample_graph.console("RETURN repeat('a', 2000000)", Limits(120, answer_megabytes=1))


def test_a_crash_of_the_engine_spares_the_caller(sample_graph):
    earlier, done = psutil.Process().children(), threading.Event()

    def kill_the_worker():
        while not done.wait(0.05):
            for child in set(psutil.Process().children()) - set(earlier):
                return child.kill()

    threading.Thread(target=kill_the_worker).start()
    with pytest.raises(QueryError, match="crashed"):
        sample_graph.console(RUNAWAY, Limits(30))
    done.set()
    assert sample_graph.lookup("donner")
