"""The wordnet exports, read by other people's tools and by our own."""

import tarfile

import pytest
import wn
import wn.lmf
import wn.validate
from lxml import etree
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from treille import Exporter, TreilleError
from treille.core.ids import word_id
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.sources import wolf


def opened_by_wn(exporter, folder, shared):
    exporter.lmf(path := folder / "fr.xml")
    dtd = etree.DTD(shared / "standards" / "wn-lmf" / "WN-LMF-1.3.dtd")
    assert dtd.validate(etree.parse(path)), dtd.error_log
    (lexicon,) = wn.lmf.load(path, progress_handler=None)["lexicons"]
    report = wn.validate.validate(lexicon, select=["E", "W404"], progress_handler=None)
    assert not [check for check in report.values() if check["items"]]
    wn.config.data_directory = folder
    wn.add(path, progress_handler=None)
    return wn.Wordnet("treille-fr")


def test_wn_gives_the_right_answers(exporter, tmp_path, shared):
    french = opened_by_wn(exporter, tmp_path, shared)
    car = french.synsets("voiture")[0]
    assert "véhicule" in [lemma for s in car.closure("hypernym") for lemma in s.lemmas()]
    assert wn.Wordnet("treille-fr").synsets(ili=getattr(car.ili, "id", car.ili)) == [car]
    assert "construction" in [w.lemma() for w in french.words("construire")[0].derived_words()]
    sense = french.senses("donner")[0]
    assert "SUJ:NP,OBJ:NP,AOBJ:PP" in sense.frames()
    assert 0 < float(sense.metadata()["confidenceScore"]) <= 1
    assert sense.metadata()["source"]
    assert french.words("s'asseoir")


def test_lmf_keeps_awkward_texts_apart(awkward_home, awkward, tmp_path, shared):
    french = opened_by_wn(Exporter(awkward_home), tmp_path, shared)
    synset = french.synset(f"treille-fr-{awkward.synset}")
    assert synset.definition() == awkward.gloss
    assert sorted(synset.lemmas()) == sorted(awkward.lemmas)


def test_a_filtered_lmf_is_still_valid(sample_home, tmp_path, shared):
    french = opened_by_wn(Exporter(sample_home, origins=["inferred"]), tmp_path, shared)
    assert {sense.metadata()["type"] for sense in french.senses()} == {"inferred"}
    with pytest.raises(TreilleError, match="No sense passes"):
        Exporter(sample_home, origins=["reviewed"]).lmf(tmp_path / "none.xml")


def senses(table):
    columns = table[["from_id", "pronominal", "to_id", "validated"]]
    return set(columns.itertuples(index=False, name=None))


def read_back(path, sample_tables):
    table = wolf.read(Inputs(sample_tables.tables, {"wolf": path}), Tally())["wolf"]
    return senses(
        table.assign(from_id=word_id(table["pos"], table["lemma"]), to_id=table["synset"])
    )


@pytest.mark.parametrize(("kind", "name"), [("wolf", "a.tab"), ("wolf", "a.xml"), ("lmf", "a.xml")])
def test_an_export_reads_back_whole(exporter, sample_tables, tmp_path, kind, name):
    getattr(exporter, kind)(tmp_path / name)
    expected = senses(sample_tables["edges.HAS_SENSE"])
    assert any(sense[1] for sense in expected)
    assert any(sense[3] for sense in expected)
    assert read_back(tmp_path / name, sample_tables) == expected


@pytest.mark.parametrize("name", ["new.tab", "new.xml"])
def test_additions_are_the_inferred_senses(exporter, sample_tables, tmp_path, name):
    exporter.wolf(tmp_path / name, additions=True)
    inferred = senses(sample_tables["edges.HAS_SENSE"].query("origin == 'inferred'"))
    assert inferred
    assert read_back(tmp_path / name, sample_tables) == inferred


def test_native_xml_follows_wolfs_dtd(awkward_home, awkward, tmp_path, shared):
    Exporter(awkward_home).wolf(tmp_path / "wolf.xml")
    tree = etree.parse(tmp_path / "wolf.xml")
    dtd = etree.DTD(shared / "data" / "wolf-xml-excerpt" / "debvisdic-strict.dtd")
    assert dtd.validate(tree), dtd.error_log
    assert tree.findtext(f"SYNSET[ID='eng-30-{awkward.synset}']/DEF") == awkward.gloss


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_nltk_reads_the_tab_file(exporter, shared, tmp_path, monkeypatch):
    with tarfile.open(shared / "data" / "wordnet" / "WNdb-3.0.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    english = tmp_path / "dict"  # NLTK wants five more files, which say nothing of French
    (english / "lexnames").write_bytes(b"".join(b"%d file 0\n" % n for n in range(45)))
    for pos in ("noun", "verb", "adj", "adv"):
        (english / f"{pos}.exc").touch()
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda _: None)  # it is already 3.0
    reader = WordNetCorpusReader(str(english), None)
    exporter.wolf(tmp_path / "wn-data-fra.tab")
    with (tmp_path / "wn-data-fra.tab").open(encoding="utf-8") as tab:
        reader.custom_lemmas(tab, "fra")
    assert "voiture" in reader.synset("car.n.01").lemma_names("fra")
