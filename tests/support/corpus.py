"""Small parsed corpora, and the corpus stage run on them."""

import os
from importlib.util import find_spec

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import strategies as st

from treille.core.digests import file_digest
from treille.core.stage import USER_CORPUS, CorpusFile, Inputs, Workshop
from treille.core.tally import Tally
from treille.corpus import DEFAULT_MODEL
from treille.corpus.tables import mine
from treille.pipeline.cache import write_tables
from treille.pipeline.inputs import SAMPLE

SAMPLE_CORPUS = SAMPLE / "ud-gsd" / "fr_gsd-ud-dev.conllu"
LEFFF = """
    mélangez v mélanger P2p; ouvre v ouvrer P3s; ouvre v ouvrir P3s; boîte nc boîte fs;
    poêle nc poêle s; poêle v poêler P3s; perceuse nc perceur fs; perceuses nc perceur fp;
    oiseaux nc oiseau mp; tu cln cln 2s; assise adj asseoir Kfs; par_exemple adv par_exemple -
"""


def tree(*sentences):
    """CoNLL-U from words written `form[=lemma]/TAG/head/relation`. Part is a past participle."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            word, tag, head, relation = word.split("/")
            form, _, lemma = word.partition("=")
            tag, features = ("VERB", "VerbForm=Part") if tag == "Part" else (tag, "_")
            columns = number, form, lemma or form.lower(), tag, "_", features, head, relation
            lines.append("\t".join(map(str, columns)) + "\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


_WORDS = """
    donne=donner/VERB donner/VERB donné=donner/Part doit=devoir/VERB empêche=empêcher/VERB -/PUNCT
    construction/NOUN pont/NOUN Léa/PROPN il/PRON me/PRON se/PRON que/PRON son/DET
    à/ADP de/ADP par/ADP
"""
_RELATIONS = (
    "nsubj obj iobj obl:arg obl:agent nmod acl acl:relcl xcomp ccomp conj case mark det aux"
)


@st.composite
def random_sentences(draw):
    """Any words in any tree, for `tree`."""
    order = draw(st.permutations(range(1, draw(st.integers(2, 10)))))
    words = {}
    for place, number in enumerate(order):
        head = draw(st.sampled_from(order[:place])) if place else 0
        word, relation = (draw(st.sampled_from(own.split())) for own in (_WORDS, _RELATIONS))
        words[number] = f"{word}/{head}/{relation if head else 'root'}"
    return " ".join(words[number] for number in sorted(words))


def rows(tables):
    """Tables as plain lists, to compare."""
    return {name: pa.table(table).to_pydict() for name, table in tables.items()}


def triples(tables):
    table = tables["cooccurrences"]
    heads = table["head"].mask(table["pronominal"], "se " + table["head"])
    return set((heads + " " + table["slot"] + " " + table["dependent"]).tolist())


@pytest.fixture(scope="session")
def small_lexicons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicons")
    entries = [[cell.replace("_", " ") for cell in row.split()] for row in LEFFF.split(";")]
    nouns = pd.DataFrame({"lemma": ["pomme de terre", "poids lourd"], "pos": "n"})
    lefff = pd.DataFrame(entries, columns=["form", "category", "lemma", "tags"])
    tables = write_tables({"lefff": lefff, "lemmas": nouns[:0], "translations": nouns}, folder)
    return {name: folder / f"{name}.parquet" for name in tables}


@pytest.fixture(scope="session")
def mined(small_lexicons, tmp_path_factory):
    """Run the stage on files, or on CoNLL-U given as text or bytes."""

    def run(*contents, source=USER_CORPUS, tally=None, tables=None, sections=None, **workshop):
        files = []
        for path in contents:
            if isinstance(content := path, str | bytes):
                path = tmp_path_factory.mktemp("corpus") / "text.conllu"
                path.write_bytes(content.encode() if isinstance(content, str) else content)
            files.append(CorpusFile(path, source, file_digest(path)))
        inputs = Inputs(tables or small_lexicons, {}, sections or {}, files, Workshop(**workshop))
        return mine(inputs, tally or Tally())

    return run


@pytest.fixture(scope="session")
def french_model():
    """CI must have spaCy's French model; elsewhere its tests are skipped."""
    if not (find_spec("spacy") and find_spec(DEFAULT_MODEL)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{DEFAULT_MODEL} is not installed")
