import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import neo4j
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.neo4j import free_port
from support.stores import edge, publish_graph
from treille.core.progress import Progress
from treille.errors import TreilleError
from treille.graph.api import Graph
from treille.graph.batches import batches, unpacking
from treille.graph.library import library
from treille.graph.load import load
from treille.graph.rows import QueryError
from treille.graph.schema import NODES
from treille.graph.server import Server

AWKWARD = "l'un \"dit\";\nl'autre\\ \x01\x02,\t{a: 1} 😀"
EDGES = "MATCH (a)-[e]->(b) RETURN a, e, b ORDER BY a.id, b.id"
MINE = """MATCH (a)-[e]->(b) WHERE a.mine OR e.mine OR b.mine WITH * ORDER BY elementId(e)
RETURN elementId(e), properties(e), labels(a), properties(a), labels(b), properties(b)"""


@pytest.fixture
def ask(neo4j_address):
    """Run Cypher as the database's owner. What a test marks `mine` is removed after it."""
    with closing(Server(neo4j_address)) as server:

        def run(cypher, **values):
            with server.session(neo4j.WRITE_ACCESS) as session:
                return session.run(cypher, values).values()

        yield run
        run("MATCH ()-[e {mine: true}]->() DELETE e")
        run("MATCH (n {mine: true}) DETACH DELETE n")


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return publish_graph(
        tmp_path_factory.mktemp("first"),
        Synset=[{"id": "00000001-v", "gloss": AWKWARD, "english": ["", AWKWARD, ""]}],
        HAS_SENSE=[
            edge("verb:lire", "00000001-v", score=1 / 3),
            edge("verb:rire", "00000002-v", sources=[""], pronominal=True),
        ],
        HAS_FRAME=[edge("verb:lire", "frame:SUJ:NP")],
    )


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    return publish_graph(
        tmp_path_factory.mktemp("second"),
        Synset=[{"id": "00000001-v", "gloss": "changed"}],
        HAS_SENSE=[edge("verb:lire", "00000001-v", score=0.9), edge("verb:dire", "00000001-v")],
        HAS_FRAME=[edge("verb:lire", "frame:SUJ:NP")],
    )


def assert_holds(uri, home):
    with Graph(neo4j=uri) as server, Graph(home) as embedded:
        assert server.cypher_rows(EDGES) == embedded.cypher_rows(EDGES)
        for label in NODES:
            nodes = f"MATCH (n:{label}) RETURN n ORDER BY n.id"
            assert server.cypher_rows(nodes) == embedded.cypher_rows(nodes)


class Interrupting(Progress):
    def __init__(self, activity, action):
        self.activity, self.action = activity, action

    @contextmanager
    def task(self, activity):
        yield lambda _: self.action() if activity == self.activity else None
        if activity == self.activity:
            self.action()


def interrupt():
    raise KeyboardInterrupt


def test_awkward_values_are_the_same_in_both_stores(neo4j_address, first):
    load(neo4j_address, first)
    assert_holds(neo4j_address, first)
    with Graph(first) as graph:
        synset = graph.rows("word_synsets", word="lire").records()[0]
    assert (synset["gloss"], synset["english"]) == (AWKWARD, ["", AWKWARD, ""])
    assert synset["method"] == ""


texts = st.text("ab,\x00\x01\x02\n", max_size=3)
floats = st.floats(allow_nan=False, allow_infinity=False)
rows = st.tuples(texts, st.lists(texts, max_size=3), st.integers(-(2**63), 2**63 - 1), floats)


@pytest.fixture(scope="module")
def session(neo4j_address):
    with closing(Server(neo4j_address)) as server, server.session() as session:
        yield session


@settings(max_examples=25)
@given(st.lists(rows, min_size=1, max_size=4))
def test_packed_rows_arrive_unchanged(session, rows):
    types = {"a": "string", "b": "strings", "c": "int", "d": "float"}
    schema = pa.schema(
        zip(types, ["string", pa.list_(pa.string()), "int64", "double"], strict=True)
    )
    (batch,) = batches(pa.table(list(zip(*rows, strict=True)), schema=schema))
    clause, values = unpacking(types)
    found = session.run(f"{clause} RETURN {', '.join(values.values())}", batch)
    assert [tuple(row) for row in found] == rows


def test_loading_again_leaves_no_duplicate_and_nothing_stale(neo4j_address, first, second):
    load(neo4j_address, first)
    assert load(neo4j_address, first).written == ()
    assert "HAS_SENSE" in load(neo4j_address, first, force=True).written
    assert_holds(neo4j_address, first)
    assert load(neo4j_address, second).written == ("Verb", "Synset", "HAS_SENSE")
    assert_holds(neo4j_address, second)


def test_a_load_restores_what_was_deleted_by_hand(neo4j_address, first, ask):
    load(neo4j_address, first)
    ask("MATCH (v:Treille {id: 'verb:lire'}) DETACH DELETE v")
    load(neo4j_address, first)
    assert_holds(neo4j_address, first)


def test_a_load_leaves_a_constraint_and_indexes(neo4j_uri, ask):
    assert ["Treille"] in ask("SHOW CONSTRAINTS YIELD labelsOrTypes RETURN labelsOrTypes[0]")
    assert ["ONLINE"] in ask(
        "SHOW INDEXES YIELD name, state WHERE name =~ '.*Verb_lemma' RETURN state"
    )


@pytest.mark.parametrize("activity", ["Loading the nodes", "Loading the edges", "Indexing"])
def test_an_interrupted_load_is_never_taken_for_whole(neo4j_address, first, second, activity):
    load(neo4j_address, first)
    with Graph(neo4j=neo4j_address) as opened_before:
        with pytest.raises(KeyboardInterrupt):
            load(neo4j_address, second, progress=Interrupting(activity, interrupt))
        for attempt in (lambda: Graph(neo4j=neo4j_address), lambda: opened_before.lookup("lire")):
            with pytest.raises(TreilleError, match=r"interrupted\. Run `treille load"):
                attempt()
        load(neo4j_address, first if activity == "Loading the nodes" else second)
        assert opened_before.lookup("lire")
    assert_holds(neo4j_address, first if activity == "Loading the nodes" else second)


def test_a_server_killed_during_a_load(neo4j_server, first, second, monkeypatch):
    for name, value in neo4j_server.credentials.items():
        monkeypatch.setenv(name, value)
    uri = neo4j_server.uri
    load(uri, first)
    try:
        with pytest.raises(TreilleError, match="does not answer"):
            load(uri, second, progress=Interrupting("Loading the nodes", neo4j_server.kill))
    finally:
        neo4j_server.start()
    with pytest.raises(TreilleError, match="interrupted"):
        Graph(neo4j=uri)
    load(uri, second)
    assert_holds(uri, second)


def test_loads_at_once_take_turns(neo4j_address, first, second):
    load(neo4j_address, second)
    with ThreadPoolExecutor(3) as pool:
        loads = list(pool.map(lambda _: load(neo4j_address, first), range(3)))
    assert sum(bool(loaded.written) for loaded in loads) == 1
    assert_holds(neo4j_address, first)


def test_other_data_is_untouched_and_unseen(neo4j_uri, sample_home, sample_graph, ask):
    ask(
        """MATCH (donner:Treille {id: 'verb:donner'}), (car:Treille {id: '02958343-n'}),
                 (frame:Treille {id: 'frame:SUJ:NP,OBJ:NP,AOBJ:PP'})
        CREATE (twin:Verb {id: 'verb:donner', lemma: 'donner', key: 'donner', mine: true}),
               (twin)-[:HAS_FRAME]->(:Frame {id: 'frame:X', pattern: 'X', mine: true}),
               (twin)-[:HAS_FRAME]->(frame), (donner)-[:HAS_SENSE {mine: true, score: 1.0}]->(car),
               (car)-[:HYPERNYM]->(:Synset {id: 'mine', mine: true})-[:HYPERNYM]->(car)"""
    )
    before = ask(MINE)
    assert len(before) == 5
    load(neo4j_uri, sample_home, force=True)
    assert ask(MINE) == before
    with Graph(neo4j=neo4j_uri) as server:
        assert server.lookup("donner") == sample_graph.lookup("donner")
        for name in ("verb_frames", "frame_verbs", "similar_verbs", "synset_words", "hypernyms"):
            values = library()[name].examples
            assert server.rows(name, **values) == sample_graph.rows(name, **values)


def test_a_users_edge_is_kept_or_the_load_refused(neo4j_address, first, second, ask):
    load(neo4j_address, first)
    ask("MATCH (v:Treille:Verb) CREATE (:Note {mine: true, id: v.id})-[:ABOUT]->(v)")
    with pytest.raises(TreilleError, match=r"verb:rire \(ABOUT\)"):
        load(neo4j_address, second)
    with Graph(neo4j=neo4j_address) as server:
        assert server.lookup("rire")
    ask("MATCH (note:Note {id: 'verb:rire'}) DETACH DELETE note")
    load(neo4j_address, second)
    assert ask("MATCH (:Note {mine: true})-[:ABOUT]->(v) RETURN v.id") == [["verb:lire"]]


def test_a_users_constraint_on_our_labels_is_refused(neo4j_address, first, ask):
    ask("CREATE CONSTRAINT my_verbs FOR (v:Verb) REQUIRE v.code IS UNIQUE")
    try:
        with pytest.raises(TreilleError, match="constraint my_verbs"):
            load(neo4j_address, first)
    finally:
        ask("DROP CONSTRAINT my_verbs")


def test_a_users_own_treille_label_is_refused(neo4j_address, first, ask):
    ask("MATCH (n:Treille|TreilleLoad) DETACH DELETE n")
    ask("CREATE (:Treille {grape: 'chasselas', mine: true})")
    with pytest.raises(TreilleError, match="holds no Treille graph"):
        Graph(neo4j=neo4j_address)
    with pytest.raises(TreilleError, match="nodes labelled Treille"):
        load(neo4j_address, first)


def test_a_load_of_another_format_is_refused_then_replaced(neo4j_address, first, ask):
    load(neo4j_address, first)
    ask("MATCH (state:TreilleLoad) SET state.format = 0")
    with pytest.raises(TreilleError, match="another version"):
        Graph(neo4j=neo4j_address)
    assert "Verb" in load(neo4j_address, first).written


def test_cypher_on_the_server_cannot_write(neo4j_uri):
    with Graph(neo4j=neo4j_uri) as server, pytest.raises(QueryError, match="read access"):
        server.cypher("CREATE (:Verb {mine: true})")


def test_the_command_loads_and_queries(cli, neo4j_address, sample_home):
    loaded = cli("load", "--neo4j", neo4j_address, "--home", sample_home)
    assert "the build:" in loaded.stdout
    assert os.environ["NEO4J_PASSWORD"] not in loaded.stdout + loaded.stderr
    query = ("query", "verb_frames", "--param", "verb=donner", "--format", "json")
    served = cli(*query, "--neo4j", neo4j_address).stdout
    assert "SUJ:NP,OBJ:NP,AOBJ:PP" in served
    assert served == cli(*query, "--home", sample_home).stdout


@pytest.mark.parametrize(
    ("uri", "message"),
    [
        ("{server}", "Check NEO4J_USERNAME and NEO4J_PASSWORD"),
        ("bolt://127.0.0.1:{port}", "does not answer"),
        ("neo4j://127.0.0.1:{port}", "does not answer"),
        ("bolt://neo4j:s3cret-word@127.0.0.1:{port}", "The credentials go in"),
        ("bolt://127.0.0.1:{port}?password=s3cret-word", "The credentials go in"),
        ("http://127.0.0.1:{port}", "as bolt://HOST:PORT"),
        ("bolt://127.0.0.1:port", "as bolt://HOST:PORT"),
    ],
)
def test_a_failed_connection_never_shows_the_password(
    neo4j_address, first, monkeypatch, uri, message
):
    monkeypatch.setenv("NEO4J_PASSWORD", "s3cret-word")
    with pytest.raises(TreilleError, match=message) as failure:
        load(uri.format(server=neo4j_address, port=free_port()), first)
    assert "s3cret-word" not in f"{failure.value} {failure.value.__cause__}"
