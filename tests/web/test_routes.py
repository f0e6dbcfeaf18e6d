import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.small_graph import CAR, FORMULA, GIVE, GIVING, WAKE
from treille.core.progress import QUIET
from treille.graph.library import library
from treille.graph.schema import NODES
from treille.pipeline import revise
from treille.pipeline.build import build
from treille.pipeline.publish import locked
from treille.pipeline.refresh import refresh
from treille.review import Desk
from treille.web import refresher

OFFRIR = {"type": "MEMBER_OF", "from_id": "verb:offrir", "to_id": GIVE}
GIVERS = "MATCH (v:Verb)-[:MEMBER_OF]->(:VerbnetClass {name: 'give-13.1'}) RETURN v.lemma AS verb"


@pytest.fixture
def client(explorer, small_home):
    return explorer(small_home)


def get(client, path, **query):
    return client.get(f"/api/{path}", params=query).raise_for_status().json()


def post(client, path, **body):
    return client.post(f"/api/{path}", json=body).raise_for_status().json()


def found(client, text, **query):
    return [node["id"] for node in get(client, "search", q=text, **query)]


def neighbours(client, identifier, type, left_out=False):
    relations = get(client, "node", id=identifier)["relations"]
    own = [r for r in relations if (r["type"], r["left_out"]) == (type, left_out)]
    return [neighbour for relation in own for neighbour in relation["neighbours"]]


def givers(client):
    return [neighbour["link"]["word"] for neighbour in neighbours(client, GIVE, "MEMBER_OF")]


def test_search_forgives(client):
    assert found(client, "PRETE") == found(client, "pre\u0302ter") == ["verb:prêter"]
    assert found(client, "s’asseoir") == ["verb:asseoir"]
    assert found(client, "don")[:2] == ["noun:don", "verb:donner"]
    assert found(client, "don", label="Verb") == ["verb:donner"]
    assert found(client, "Give") == found(client, "13.1") == [GIVE]
    assert found(client, get(client, "node", id=GIVING)["node"]["title"]) == [GIVING]
    assert found(client, "wake", label="Synset") == found(client, WAKE) == [WAKE]
    assert found(client, "voiture", label="Synset") == [CAR]
    assert get(client, "respell", q="doner")[0]["id"] == "verb:donner"
    assert found(client, " ") == found(client, "\0%'") == []


def test_a_relation_is_filtered_and_sorted(client):
    def words(**listing):
        parts = get(client, "relation", id=GIVE, type="MEMBER_OF", direction="in", **listing)
        return [[neighbour["node"]["title"] for neighbour in part["neighbours"]] for part in parts]

    assert words(order="name") == [["donner", "prêter"], ["casser", "offrir"]]
    assert words(filter="PRET") == [["prêter"]]


def test_a_page_gives_roles_scores_and_evidence(client):
    (construction,) = neighbours(client, "verb:donner", "LICENSES")
    assert construction["node"]["id"] == GIVING
    assert construction["node"]["arguments"][2] == {
        "function": "AOBJ",
        "category": "PP",
        "role": "Recipient",
    }
    link = construction["link"]
    assert (link["score"], link["origin"]) == (0.9, "inferred")
    assert link["evidence"][0]["nodes"][0]["title"] == "awaken, wake"
    left_out = neighbours(client, GIVE, "MEMBER_OF", left_out=True)
    assert [neighbour["link"]["word"] for neighbour in left_out] == ["offrir", "casser"]
    assert len(get(client, "node", id=GIVE, limit=1)["relations"][1]["neighbours"]) == 1
    more = get(client, "relation", id=GIVE, type="MEMBER_OF", direction="in", offset=1)
    assert [part["neighbours"][0]["link"]["word"] for part in more] == ["prêter", "casser"]


def test_the_lattice_is_walked_both_ways(client):
    (aligned,) = get(client, "lattice")["concepts"]
    assert (aligned["support"], aligned["aligned"][0]["properties"]["f"]) == (3, 0.8)
    ((lower, upper),) = get(client, "lattice", id=aligned["id"])["edges"]
    levels = {c["id"]: c["level"] for c in get(client, "lattice", id=lower)["concepts"]}
    assert upper == aligned["id"] and levels == {upper: 0, lower: 1}


def test_a_decision_shows_everywhere_at_once(client, small_home):
    post(client, "decisions", key=OFFRIR, decision="accept")
    assert "verb:offrir" in small_home.decisions.read_text(encoding="utf-8")
    Desk(small_home).add("class", "céder", "give-13.1")  # as from a terminal
    assert givers(client) == ["céder", "offrir", "donner", "prêter"]
    assert found(client, "ced") == ["verb:céder"]
    assert get(client, "nodes", label="VerbnetClass")[0]["size"] == 4
    assert get(client, "queue", type="class")["total"] == 2
    assert len(post(client, "query", cypher=GIVERS)["rows"]) == 4

    assert post(client, "undo", key=OFFRIR)["link"]["status"] == "candidate"
    assert post(client, "undo")["link"] is None
    assert givers(client) == ["donner", "prêter"]
    assert found(client, "ced") == []
    assert sorted(post(client, "query", cypher=GIVERS)["rows"]) == [["donner"], ["prêter"]]


def test_a_query_does_not_wait_for_a_long_build(client, small_home, monkeypatch):
    monkeypatch.setattr(refresher, "PATIENCE", 0.05)
    post(client, "decisions", key=OFFRIR, decision="accept")
    with locked(small_home, QUIET):
        answer = post(client, "query", cypher=GIVERS)
        assert not answer["stale"] and len(answer["rows"]) == 3
        monkeypatch.setattr(revise, "MOST_WORDS", 0)
        post(client, "undo")
        answer = post(client, "query", cypher=GIVERS)
    assert answer["stale"] and len(answer["rows"]) == 3
    monkeypatch.setattr(refresher, "PATIENCE", 120)
    assert len(post(client, "query", cypher=GIVERS)["rows"]) == 2


def test_csv_is_safe_to_open(client):
    cypher = f"MATCH (s:Synset {{id: '{CAR}'}}) RETURN s.gloss AS gloss, -1 AS n, ['é', 'b'] AS l"
    answer = client.post("/api/query?format=csv", json={"cypher": cypher})
    assert answer.content.decode("utf-8-sig").splitlines()[1].startswith(f"'{FORMULA},-1,")


def test_mistakes_get_a_message(client, small_home):
    answers = {
        "no Verb xyz": client.get("/api/node?id=verb:xyz"),
        "id is missing": client.get("/api/node"),
        "limit must be 60 or less": client.get("/api/lattice?limit=61"),
        "no concept": client.get("/api/lattice?id=verb:donner"),
        "not a type of link": client.get("/api/queue?type=x"),
        "no query named": client.post("/api/queries/x", json={}),
        "no decision to undo": client.post("/api/undo", json={}),
        "decision must be": client.post("/api/decisions", json={"key": OFFRIR, "decision": "x"}),
        "RETRUN": client.post("/api/query", json={"cypher": "MATCH (v:Verb) RETRUN v"}),
    }
    small_home.decisions.write_text(
        "decision,type,from,to,pronominal\nmaybe,class,a,b", encoding="utf-8"
    )
    answers["decisions.tsv, line 2"] = client.get("/api/node?id=verb:donner")
    for message, answer in answers.items():
        assert answer.is_client_error and message in answer.json()["detail"]


def test_every_response_is_described(client):
    description = client.get("/openapi.json").json()
    for operations in description["paths"].values():
        for operation in operations.values():
            schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
            assert "$ref" in schema.get("items", schema) and operation["description"]
    assert "cypher" in description["components"]["schemas"]["Cypher"]["required"]
    assert client.get("/docs").status_code == 404


def test_a_rebuild_fails_no_request(client, small_home, sample_home):
    done = threading.Event()

    def visit(path, body):
        answers = []
        while not done.wait(0.2):
            answers.append(client.get("/api/node?id=verb:donner").status_code)
            answers.append(client.get("/api/search?q=do").status_code)
            answers.append(client.post(path, json=body).status_code)
        return answers

    first = small_home.current()
    shutil.copytree(sample_home / "cache", small_home.path / "cache", dirs_exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        visitors = [
            pool.submit(visit, "/api/query", {"cypher": GIVERS}),
            pool.submit(visit, "/api/queries/verb_frames", {"parameters": {"verb": "donner"}}),
        ]
        try:
            for verb in ("offrir", "casser"):
                Desk(small_home).accept("class", verb, "give-13.1")
                refresh(small_home)
            rebuilt = build(small_home, sample=True)
            deadline = time.monotonic() + 120
            while get(client, "build")["id"] != rebuilt.id and time.monotonic() < deadline:
                done.wait(0.1)
        finally:
            done.set()
    assert {status for visitor in visitors for status in visitor.result()} == {200}
    assert not first.path.exists()
    assert found(client, "manger") == ["verb:manger"] and "offrir" in givers(client)


def test_every_label_has_pages_and_every_query_a_form(explorer, sample_home, sample_graph):
    client, sample = explorer(sample_home), refresh(sample_home)
    for kind in NODES.values():
        for identifier in sample.table(kind.table)["id"].to_pylist()[:3]:
            assert get(client, "node", id=identifier)["node"]["label"] == kind.name
    forms = get(client, "queries")
    assert [form["name"] for form in forms] == list(library())
    answer = post(client, "queries/class_members", parameters={"vn_class": "give-13.1"})
    assert answer["rows"] == sample_graph.rows("class_members", vn_class="give-13.1").rows != []


def test_queries_go_to_neo4j_when_asked(explorer, sample_home, neo4j_uri):
    client = explorer(sample_home, neo4j_uri)
    only_neo4j = "MATCH (v:Verb {id: 'verb:donner'}) RETURN [x IN [1] | v.lemma] AS lemmas"
    assert post(client, "query", cypher=only_neo4j)["rows"] == [[["donner"]]]
    assert post(client, "queries/verb_frames", parameters={"verb": "DONNER"})["rows"]
    assert client.post("/api/query", json={"cypher": "CREATE (:Verb)"}).status_code == 400


def test_real_pages(explorer, real_home):
    client = explorer(real_home)
    for form, lemma in {
        "yeux": "œil",
        "allait": "aller",
        "a pris en compte": "prendre en compte",
    }.items():
        best = get(client, "search", q=form)[0]
        assert (best["title"], best["exact"], best["form"]) == (lemma, True, form)
    assert get(client, "respell", q="acceuillir")[0]["title"] == "accueillir"
    build = get(client, "build")
    (links,) = (size for size in build["edges"] if size["name"] == "IN_ARTIFACT_CLASS")
    nouns = "MATCH (n:Noun)-[:IN_ARTIFACT_CLASS]->() RETURN count(DISTINCT n.id)"
    assert post(client, "query", cypher=nouns)["rows"] == [[links["starts"]]]
    line = max(
        (c for c in build["report"] if c["subject"] == "wolf" and c["examples"]),
        key=lambda c: c["number"],
    )
    listed = get(client, "set-aside", subject="wolf", what=line["what"])
    assert len(listed["items"]) == listed["total"] > len(line["examples"])
    assert found(client, "PÊCHER")[0] == "verb:pêcher"
    frames = neighbours(client, "verb:donner", "HAS_FRAME")
    assert "SUJ:NP,OBJ:NP,AOBJ:PP" in [frame["node"]["title"] for frame in frames[:3]]
    drawn = get(client, "lattice", limit=60)
    concepts = {concept["id"]: concept for concept in drawn["concepts"]}
    assert drawn["edges"]
    for lower, upper in drawn["edges"]:
        assert concepts[lower]["support"] < concepts[upper]["support"]
        assert concepts[lower]["level"] > concepts[upper]["level"]
