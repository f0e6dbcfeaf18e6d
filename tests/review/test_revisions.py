"""Decisions reach the store as a difference, with the result of assembling the graph again."""

import random
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

import treille
from treille.core.digests import file_digest
from treille.core.ids import WORD_LABELS, split_id
from treille.errors import TreilleError
from treille.graph.embedded import write_store
from treille.graph.schema import EDGES, LINKS
from treille.home import Build, Home
from treille.pipeline.refresh import refresh
from treille.review import Desk
from treille.review.apply import apply_decisions

GIVERS = "MATCH (v:Verb)-[:MEMBER_OF]->(:VerbnetClass {name: 'give-13.1'}) RETURN v.lemma"
KILLED = """
import os, sys, treille
from treille.graph import edits
from treille.pipeline import revise
owner = {"_settle": edits._Editor, "_flush": revise, "_remove": revise}[sys.argv[2]]
setattr(owner, sys.argv[2], lambda *_: os._exit(9))
treille.open(sys.argv[1])
"""


def givers(graph):
    return {lemma for (lemma,) in graph.cypher_rows(GIVERS).rows}


def content(graph):
    """All that decisions can change, read from either end."""
    queries = [f"MATCH (w:{label}) RETURN w" for label in WORD_LABELS.values()]
    for type in (name for name, kind in EDGES.items() if kind.scored):
        queries.append(f"MATCH (a)-[r:{type}]->(b) RETURN a.id, r, b.id")
        queries.append(f"MATCH (b:{EDGES[type].ends[0]})<-[:{type}]-(a) RETURN b.id, count(a)")
    return {(query, repr(row)) for query in queries for row in graph.cypher_rows(query).rows}


def decide_at_random(desk, keys, chance):
    key = chance.choice(keys)
    if chance.random() < 0.2:
        key = key._replace(from_id=f"{key.from_id}ter")
    if key.type == "NOMINALIZED_AS" and chance.random() < 0.4:
        key = key._replace(to_id=chance.choice(["noun:voiture", "noun:voiture à bras"]))
    senses = desk.lookups.senses(key.from_id) if split_id(key.from_id)[0] == "Verb" else []
    with suppress(TreilleError):  # nothing to undo, or no such link to reject
        match chance.choice(["accept", "accept", "reject", "reject", "reject", "undo", "redo"]):
            case "undo":
                desk.undo()
            case "redo":
                desk.redo()
            case verdict:
                note, sense = chance.choice(["", '["l\'eau"]']), chance.choice(["", *senses])
                desk.decide(key, verdict, note, new=True, sense=sense)


@pytest.mark.parametrize(("original", "seed"), [("small_original", 1), ("sample_home", 2)])
def test_revisions_agree_with_a_new_assembly(request, tmp_path, original, seed):
    home = Home(shutil.copytree(request.getfixturevalue(original), tmp_path / "home"))
    desk, chance, store = Desk(home), random.Random(seed), file_digest(home.current().store)
    tables = [desk.index.links(type, list(range(len(desk.index.table(type))))) for type in LINKS]
    keys = [link.key for links in tables for link in chance.sample(links, min(len(links), 8))]
    for _ in range(12):
        for _ in range(8):
            decide_at_random(desk, keys, chance)
            desk.outcome()
        with treille.open(home) as graph:
            assert graph.build.revision
            edited = content(graph)
    assert file_digest(home.current().store) == store
    whole = apply_decisions(desk.log.read(), desk.index)
    assert (desk.outcome().links, desk.outcome().latest) == (whole.links, whole.latest)
    refresh(home)
    with treille.open(home) as graph:
        assert not graph.build.revision and content(graph) == edited
    anew = Build(tmp_path)
    write_store(anew.store, home.current().table)  # the refresh replaced only some tables
    with treille.Graph(build=anew) as graph:
        assert content(graph) == edited


def test_an_open_graph_keeps_its_snapshot(small_home):
    desk, graphs = Desk(small_home), []
    for verb in ("offrir", "céder", "vendre", "léguer"):
        graphs.append(treille.open(small_home))
        desk.add("class", verb, "give-13.1")
    assert [len(givers(graph)) for graph in graphs] == [2, 3, 4, 5]
    assert len(graphs[-1].console(GIVERS).rows) == 5
    for graph in graphs:
        graph.close()


@pytest.mark.parametrize("moment", ["_settle", "_flush", "_remove"])
def test_a_kill_loses_nothing(small_home, moment):
    for verb in ("offrir", "céder", "vendre"):
        treille.open(small_home).close()
        Desk(small_home).add("class", verb, "give-13.1")
    assert subprocess.run([sys.executable, "-c", KILLED, small_home.path, moment]).returncode == 9
    with treille.open(small_home) as graph:
        assert givers(graph) == {"donner", "prêter", "offrir", "céder", "vendre"}


def test_a_log_that_is_rewritten_or_deleted_is_followed(small_home):
    Desk(small_home).reject("class", "donner", "give-13.1")
    refresh(small_home)
    text = small_home.decisions.read_text(encoding="utf-8")
    small_home.decisions.write_text(text.replace("donner", "prêter"), encoding="utf-8")
    with treille.open(small_home) as graph:
        assert givers(graph) == {"donner"}
    small_home.decisions.unlink()
    with treille.open(small_home) as graph:
        assert givers(graph) == {"donner", "prêter"}
