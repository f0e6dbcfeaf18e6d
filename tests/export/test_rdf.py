import gzip
import re
from importlib.resources import files
from pathlib import Path

import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
from rdflib import DCTERMS, PROV, RDF, RDFS, SKOS, XSD, Literal, Namespace

from treille import Exporter, Graph, TreilleError
from treille.export.terms import MAPPING, PREFIXES
from treille.graph.schema import EDGES, NODES
from treille.home import Home

ID, TR, ONTOLEX = (
    Namespace(iri) for iri in ("https://treille.example/id/", *map(PREFIXES.get, ("tr", "ontolex")))
)
MANUAL = (Path(__file__).parents[2] / "docs" / "exports.md").read_text(encoding="utf-8")
SPARQL = re.findall(
    r"```sparql\n# As the library query (\w+), for (\w+)=(.+?)\n(.*?)```", MANUAL, re.S
)


@pytest.fixture(scope="module")
def graph(sample_home):
    return Exporter(sample_home, min_score=0).rdflib()


def schema_file(name):
    return rdflib.Graph().parse(data=(files("treille.schema") / name).read_bytes(), format="ttl")


def expanded(name):
    prefix, local = name.split(":")
    return rdflib.URIRef(PREFIXES[prefix] + local)


def conforms(graph):
    return pyshacl.validate(graph, shacl_graph=schema_file("shapes.ttl"), abort_on_first=True)


@pytest.mark.parametrize("name", ["g.ttl", "g.nt", "g.jsonld", "g.TTL.gz"])
def test_every_syntax_holds_the_same_triples(awkward_home, tmp_path, name):
    exporter = Exporter(awkward_home)
    exporter.rdf(tmp_path / name)
    exporter.rdf(tmp_path / "reference.nt")
    content = (tmp_path / name).read_bytes()
    content = gzip.decompress(content) if name.endswith(".gz") else content
    syntax = ox.RdfFormat.from_extension(name.split(".")[1].lower())
    assert set(ox.parse(content, syntax)) == set(ox.parse(path=tmp_path / "reference.nt"))


def test_the_whole_graph_is_there(graph, sample_home):
    sizes = Home(sample_home).current().manifest["sizes"]
    assert MAPPING["nodes"].keys() == NODES.keys()
    for name, kind in EDGES.items():
        mapping = MAPPING["edges"][name]
        if kind.properties:
            found = graph.subjects(RDF.type, expanded(mapping["classes"][0]))
        else:
            found = graph.subject_objects(expanded(mapping["predicate"]))
        assert len(list(found)) == sizes[name], name


def test_every_term_is_defined_by_its_ontology(graph, shared):
    ontologies = schema_file("vocabulary.ttl")
    for file in [
        *(shared / "standards").glob("ontolex/*.ttl"),
        *shared.glob("*/*/wn-lemon-1.4.ttl"),
    ]:
        ontologies.parse(file)
    defined = set(ontologies.subjects())
    defined |= {term for known in (DCTERMS, PROV, RDF, RDFS, SKOS, XSD) for term in dir(known)}
    used = {term for triple in graph for term in triple if isinstance(term, rdflib.URIRef)}
    used |= {expanded(edge["predicate"]) for edge in MAPPING["edges"].values()}
    borrowed = {term for term in used if not str(term).startswith((str(ID), PREFIXES["ili"]))}
    assert len(borrowed) > 100
    assert not borrowed - defined


def test_the_shapes_pass(graph):
    passed, _, report = conforms(graph)
    assert passed, report


@pytest.mark.parametrize(
    "damage",
    [
        lambda g: g.remove((ID["verb:donner/form"], ONTOLEX.writtenRep, None)),
        lambda g: g.remove((ID["class:give-13.1"], None, None)),
        lambda g: g.set(
            (next(g.objects(ID["verb:donner"], ONTOLEX.sense)), TR.score, Literal(2.0))
        ),
    ],
)
def test_the_shapes_fail_on_a_damaged_graph(graph, damage):
    damage(copy := graph + rdflib.Graph())
    assert not conforms(copy)[0]


def test_the_manual_gives_sparql_for_the_main_lookups():
    assert len(SPARQL) >= 4


@pytest.mark.parametrize(
    ("name", "parameter", "value", "sparql"), SPARQL, ids=[q[0] for q in SPARQL]
)
def test_the_manuals_sparql_answers_as_the_cypher_does(
    graph, sample_home, name, parameter, value, sparql
):
    answer = graph.query(sparql)
    with Graph(sample_home) as cypher:
        expected = cypher.query(name, **{parameter: value})[[str(v) for v in answer.vars]]
    assert len(expected)
    rows = sorted(tuple(term.toPython() for term in row) for row in answer)
    assert rows == sorted(expected.itertuples(index=False, name=None))


def test_awkward_texts_keep_their_value_and_their_own_iri(awkward_home, awkward, tmp_path):
    Exporter(awkward_home).rdf(tmp_path / "g.ttl")
    graph = rdflib.Graph().parse(tmp_path / "g.ttl")
    assert str(graph.value(ID[awkward.synset], SKOS.definition)) == awkward.gloss
    words = graph.subjects(ONTOLEX.evokes, ID[awkward.synset])
    assert sorted(str(graph.value(word, RDFS.label)) for word in words) == sorted(awkward.lemmas)


def test_a_pronominal_use_is_written_with_its_clitic(graph):
    assert str(graph.value(ID["verb:évanouir/se/form"], ONTOLEX.writtenRep)) == "s'évanouir"
    assert graph.value(ID["verb:évanouir/se"], TR.pronominalOf) == ID["verb:évanouir"]


def test_the_users_sentences_stay_out_unless_asked_for(awkward_home, awkward, tmp_path):
    for asked in (False, True):
        Exporter(awkward_home, corpus_sentences=asked).rdf(tmp_path / "g.nt")
        text = (tmp_path / "g.nt").read_text(encoding="utf-8")
        assert (awkward.private in text, '\\"kept\\"' in text) == (asked, True)


@pytest.mark.parametrize("filters", [{"min_score": 0.8}, {"origins": ["inferred"]}])
def test_a_filtered_export_has_no_dangling_reference(sample_home, graph, filters):
    part = Exporter(sample_home, **filters).rdflib()
    assert len(part) < len(graph)
    assert min(s.toPython() for s in part.objects(None, TR.score)) >= filters.get("min_score", 0)
    ours = {o for o in part.objects() if isinstance(o, rdflib.URIRef) and o.startswith(ID)}
    assert ours <= set(part.subjects())


def test_iris_start_with_the_base(exporter, tmp_path):
    exporter.rdf(tmp_path / "g.nt", base="urn:lab:fr:")
    text = (tmp_path / "g.nt").read_text(encoding="utf-8")
    assert "<urn:lab:fr:verb:donner>" in text
    assert ID not in text
    for base in ("no scheme/", "https://lab.example/a b/", "https://lab.example/fr"):
        with pytest.raises(TreilleError, match="base"):
            exporter.rdf(tmp_path / "g.nt", base=base)


def test_a_definition_is_credited_to_core_or_to_the_dictionary(graph):
    def source(definition):
        senses = graph.subjects(SKOS.definition, Literal(definition, "fr"))
        return {graph.value(sense, TR.definitionSource) for sense in senses}

    assert source("Casser ou déchirer en morceaux") == {ID["source:core"]}
    assert source("Se déplacer dans les airs") == {ID["source:wikdict"]}
