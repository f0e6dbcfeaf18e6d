import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from treille import Exporter
from treille.core.links import Evidence, write_evidence
from treille.graph.schema import EDGES, NODES
from treille.graph.tables import conform
from treille.home import Home


@pytest.fixture(scope="session")
def exporter(sample_home):
    return Exporter(sample_home)


@pytest.fixture(scope="session")
def awkward():
    """Texts that break exporters, and the synset that the awkward home gives them to."""

    class Awkward:
        synset = "99999999-n"
        gloss = 'it\'s "odd";\n  <b>&amp;</b> \\n --> ]]>'
        lemmas = ("a:b", "a b", "a.20.b", "a/b", "a%2Fb", "..", "pêcher", "pécher", "l'<&\">", "漢")
        english = ("semi;colon", "bar|bar", "", 'quo"te')
        private = "Une phrase confidentielle."

    return Awkward


@pytest.fixture(scope="session")
def awkward_home(sample_home, awkward, tmp_path_factory):
    """The sample's tables, with those texts added."""
    home = shutil.copytree(sample_home, tmp_path_factory.mktemp("awkward") / "home")
    tables = Home(home).current().tables

    def add(kind, rows):
        added = conform(pa.Table.from_pylist(rows), kind.arrow())
        pq.write_table(
            pa.concat_tables([pq.read_table(tables[kind.table]), added]), tables[kind.table]
        )

    synset = {"pos": "n", "ili": "", "gloss": awkward.gloss, "lexname": "noun.act"}
    add(NODES["Synset"], [synset | {"id": awkward.synset, "english": awkward.english}])
    nouns = [{"id": f"noun:{x}", "lemma": x, "key": x, "genders": []} for x in awkward.lemmas]
    add(NODES["Noun"], nouns)
    evidence = [Evidence("sentence", awkward.private, source="corpus"), Evidence("context", "kept")]
    link = {"to_id": awkward.synset, "pronominal": False, "origin": "inferred", "score": 0.9}
    link |= {"method": "", "evidence": write_evidence(evidence), "sources": [], "validated": False}
    add(EDGES["HAS_SENSE"], [link | {"from_id": noun["id"]} for noun in nouns])
    return home
