"""The exports against their own specifications, and against the licences of their sources."""

import shutil

import owlrl
import pytest
import rdflib
from lxml import etree
from rdflib import OWL, Namespace

from treille import Exporter
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.export.terms import PREFIXES
from treille.export.view import licences
from treille.graph.notices import NOTICES
from treille.pipeline.inputs import credit
from treille.sources import verbnet

ID = Namespace("https://treille.example/id/")
SYNSEM, TR, LEXINFO = (Namespace(PREFIXES[name]) for name in ("synsem", "tr", "lexinfo"))
OWN_ATTRIBUTES = ("frames", "origin", "score")


def words(text):
    return " ".join(text.split())


def confusions(graph, shared):
    """What an OWL 2 RL reasoner takes for one thing, or finds contradictory, under OntoLex."""
    for name in ("ontolex", "synsem", "vartrans", "lime"):
        graph.parse(shared / "standards" / "ontolex" / f"{name}.ttl")
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    same = {(a, b) for a, b in graph.subject_objects(OWL.sameAs) if a != b and a.startswith(ID)}
    errors = graph.objects(None, owlrl.Namespaces.ERRNS.error)
    return same | {e for e in errors if "literal '0.0'" not in e}  # owlrl takes 0 for no double


def test_a_reasoner_keeps_verbs_apart(small_home, shared):
    graph = Exporter(small_home).rdflib()
    assert len(set(graph.subjects(SYNSEM.synBehavior, None))) > 2
    assert not confusions(graph, shared)


def test_it_would_confuse_verbs_that_shared_a_frame(shared):
    graph = rdflib.Graph()
    for verb in ("donner", "prêter"):
        graph.add((ID[verb], SYNSEM.synBehavior, ID["frame"]))
    assert (ID["donner"], ID["prêter"]) in confusions(graph, shared)


def test_a_verbs_own_frame_has_the_arguments_of_the_shared_one(small_home):
    graph = Exporter(small_home).rdflib()
    own, frame = (graph.value(ID["verb:donner"], p) for p in (SYNSEM.synBehavior, TR.hasFrame))
    assert own != frame == ID["frame:SUJ:NP,OBJ:NP,AOBJ:PP"]
    for predicate in (TR.pattern, SYNSEM.synArg, LEXINFO.subject, LEXINFO.indirectObject):
        assert set(graph.objects(own, predicate)) == set(graph.objects(frame, predicate)) != set()


@pytest.mark.parametrize("home", ["sample_home", "real_home"])
def test_verbnet_files_follow_verbnets_dtd(request, home, shared, tmp_path):
    Exporter(request.getfixturevalue(home)).verbnet(tmp_path)
    published = shared / "data" / "verbnet"
    dtd = etree.DTD(shutil.copy(published / "vn_class-3.dtd", tmp_path))
    schema = etree.parse(published / "vn_schema-3.xsd")
    restrictions = schema.xpath("//*[@name='synrestrType']//@value")
    files = sorted(tmp_path.glob("*.xml"))
    assert len(files) > (250 if home == "real_home" else 10)
    for file in files:
        tree = etree.parse(file, etree.XMLParser(dtd_validation=True))
        etree.strip_attributes(tree, *OWN_ATTRIBUTES)
        assert dtd.validate(tree), dtd.error_log
        assert set(tree.xpath("//SYNRESTR/@type")) <= set(restrictions)
        assert NOTICES["verbnet"] in file.read_text(encoding="utf-8")


def test_predicates_read_back_with_their_negations(exporter, sample_tables, tmp_path):
    exporter.verbnet(tmp_path)
    frames = verbnet.read(Inputs(sample_tables.tables, {"verbnet": tmp_path}), Tally())
    frames = frames["verbnet_frames"].set_index(["vn_class", "description"])["semantics"]
    giving = "has_possession(end(E), {}Recipient, Theme)".format
    lost = "not(has_possession(end(E), Agent, Theme))"
    assert {giving(""), lost} < set(frames["give-13.1"]["SUJ:NP,OBJ:NP,AOBJ:PP"])
    assert {giving("?"), lost} < set(frames["give-13.1"]["SUJ:NP,OBJ:NP"])
    arguments = etree.parse(tmp_path / "give-13.1.xml").xpath("(//PRED[@bool='!'])[1]//ARG/@type")
    assert arguments == ["Event", "ThemRole", "ThemRole"]


def test_the_notices_are_the_sources_own(shared):
    for source, file in (("wordnet", "LICENSE"), ("verbnet", "LICENSE.md")):
        published = (shared / "data" / source / file).read_text(encoding="utf-8")
        assert words(NOTICES[source].partition("\n")[2]) in words(published)
        assert "Copyright" in NOTICES[source] and "preserve same" in NOTICES[source]


@pytest.mark.parametrize(
    ("kind", "name", "read"),
    [
        ("rdf", "a.ttl", lambda f: " ".join(rdflib.Graph().parse(f).objects(ID["lexicon"]))),
        ("lmf", "a.xml", lambda f: " ".join(etree.parse(f).find("Lexicon").attrib.values())),
        ("wolf", "a.xml", lambda f: f.read_text(encoding="utf-8")),
        ("wolf", "a.tab", lambda f: f.read_text(encoding="utf-8").replace("\n#", " ")),
        ("verbnet", "classes", lambda f: (f / "CREDITS.txt").read_text(encoding="utf-8")),
        ("csv", "files", lambda f: (f / "CREDITS.txt").read_text(encoding="utf-8")),
    ],
)
def test_every_export_carries_the_notices(small_home, exporter, tmp_path, kind, name, read):
    getattr(Exporter(small_home) if kind == "rdf" else exporter, kind)(tmp_path / name)
    for notice in NOTICES.values():
        assert words(notice) in words(read(tmp_path / name))


def test_a_wordnets_license_names_only_licences():
    names = ("wordnet", "wikdict", "omw-others", "lexicon", "corpus")
    named = licences(credit(name, sample=False, own=False) for name in names)
    assert named.startswith("WordNet 3.0 licence; CC BY-SA 3.0")
    assert "owner" not in named and named.count("CC BY-SA 3.0") == 1
