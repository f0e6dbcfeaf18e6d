"""A graph small enough to know by heart, whose links no model's tuning can move."""

import json
import shutil

import pandas as pd
import pyarrow.parquet as pq
import pytest

from treille.core.digests import file_digest
from treille.core.progress import QUIET
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.home import BUILD_FORMAT, Home
from treille.pipeline.assemble import assemble
from treille.pipeline.publish import publish
from treille.pipeline.refresh import refresh

MARKUP = '<img src=x onerror="document.title=1"> & <b>co</b>'
FORMULA = "=1+1"
GIVE, BREAK = "class:give-13.1", "class:break-45.1"
DATIVE, MIDDLE = "SUJ:NP,OBJ:NP,AOBJ:PP", "SUJ:NP,DUMMY:REFL"
GIVING = f"construction:give-13.1:{DATIVE}:Agent,Theme,Recipient"
BREAKING = f"construction:break-45.1:{MIDDLE}:Patient"
WAKE, CHANGE, CAR = "00018813-v", "00126264-v", "02958343-n"


def _table(columns, *rows):
    return pd.DataFrame(rows, columns=columns.split())


def _links(*rows, **own):
    links = _table("from_id to_id pronominal origin score accepted", *rows)
    reasons = [{"kind": "translation", "text": MARKUP, "ids": [WAKE]}]
    shared = {"method": "votes", "evidence": json.dumps(reasons), "sources": ["wolf"]}
    return links.assign(**{name: [value] * len(links) for name, value in (shared | own).items()})


def _tables():
    frames = {pattern: f"frame:{pattern}" for pattern in (DATIVE, MIDDLE)}
    verbs = ("donner", "prêter", "casser")
    return {
        "genders": _table("lemma genders", ("voiture", ["f"])),
        "frames": _table("pattern id", *frames.items()),
        "verb_frames": _table(
            "from_id to_id sources example",
            *[(f"verb:{v}", frames[DATIVE], ["dicovalence"], f"il va le lui {v}") for v in verbs],
            ("verb:casser", frames[MIDDLE], ["ladl"], "le vase se casse"),
        ),
        "concepts": _table(
            "id support stability separation probability selected",
            ("concept:aaaaaaaaaaaa", 3, 0.75, 0.6, 0.5, True),
            ("concept:bbbbbbbbbbbb", 1, 0.5, 0.4, 0.2, False),
        ),
        "covers": _table("from_id to_id", ("concept:bbbbbbbbbbbb", "concept:aaaaaaaaaaaa")),
        "extents": _table(
            "from_id to_id",
            *[(f"verb:{verb}", "concept:aaaaaaaaaaaa") for verb in verbs],
            ("verb:casser", "concept:bbbbbbbbbbbb"),
        ),
        "intents": _table(
            "from_id to_id",
            ("concept:aaaaaaaaaaaa", frames[DATIVE]),
            *[("concept:bbbbbbbbbbbb", frame) for frame in frames.values()],
        ),
        "grids": _table("id name", ("grid:AgExp-End-Theme", "AgExp-End-Theme")),
        "class_grids": _table("from_id to_id", (GIVE, "grid:AgExp-End-Theme")),
        "alignments": _table(
            "from_id to_id precision recall f",
            ("concept:aaaaaaaaaaaa", "grid:AgExp-End-Theme", 0.67, 1.0, 0.8),
        ),
        "verbnet_classes": _table(
            "id name roles",
            (GIVE, "give-13.1", ["Agent", "Theme", "Recipient"]),
            (BREAK, "break-45.1", ["Agent", "Patient"]),
        ),
        "constructions": _table(
            "id linking", (GIVING, "SUJ=Agent,OBJ=Theme,AOBJ=Recipient"), (BREAKING, "SUJ=Patient")
        ),
        "construction_edges": _table(
            "from_id to_id type",
            (GIVING, GIVE, "OF_CLASS"),
            (GIVING, frames[DATIVE], "USES_FRAME"),
            (BREAKING, BREAK, "OF_CLASS"),
            (BREAKING, frames[MIDDLE], "USES_FRAME"),
        ),
        "synsets": _table(
            "id pos ili gloss english lexname",
            (WAKE, "v", "i1", "cause to become awake", ["awaken", "wake"], "verb.body"),
            (CHANGE, "v", "i2", MARKUP, ["change"], "verb.change"),
            (CAR, "n", "i3", FORMULA, ["car"], "noun.artifact"),
        ),
        "synset_relations": _table("from_id to_id type", (WAKE, CHANGE, "HYPERNYM")),
        "artifact_classes": _table("id name seeds", ("artifact:container", "container", ["bol"])),
        "memberships": _links(
            ("verb:donner", GIVE, False, "inferred", 0.9, True),
            ("verb:prêter", GIVE, False, "source", 0.7, True),
            ("verb:casser", BREAK, False, "source", 0.95, True),
            ("verb:casser", GIVE, False, "inferred", 0.2, False),
            ("verb:offrir", GIVE, False, "inferred", 0.4, False),
            ("verb:œuvrer", BREAK, False, "inferred", 0.3, False),
            subclass="",
            dominance=0.0,
            entries=[],
        ),
        "licences": _links(
            ("verb:donner", GIVING, False, "inferred", 0.9, True),
            ("verb:prêter", GIVING, False, "inferred", 0.6, True),
            ("verb:casser", BREAKING, True, "inferred", 0.9, True),
            entries=[],
        ),
        "nominalizations": _links(
            ("verb:donner", "noun:don", False, "inferred", 0.9, True),
            morphological=True,
            mapping="OBJ=de",
        ),
        "senses": _links(
            *[
                ("verb:réveiller", WAKE, se, "source", 0.3 if se else 0.99, True)
                for se in (False, True)
            ],
            ("verb:asseoir", CHANGE, True, "inferred", 0.85, True),
            ("noun:auto", CAR, False, "inferred", 0.4, False),
            ("noun:voiture", CAR, False, "source", 0.99, True),
            validated=False,
        ),
        "artifact_senses": _links(
            ("noun:voiture", CAR, False, "inferred", 0.5, False), validated=False
        ),
        "artifact_members": _links(("noun:bol", "artifact:container", False, "source", 1.0, True)),
    }


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("tables"), Home(tmp_path_factory.mktemp("small"))
    for name, table in _tables().items():
        table.to_parquet(folder / name)
    for name, table in assemble(Inputs({f.name: f for f in folder.iterdir()}), Tally()).items():
        pq.write_table(table, folder / name)
    files = {file.name: file for file in sorted(folder.iterdir())}
    terms = dict.fromkeys(("version", "credit", "homepage"), "")
    count = {"stage": "wolf", "subject": "wolf", "number": 2, "examples": [MARKUP]}
    manifest = {
        "format": BUILD_FORMAT,
        "sample": True,
        "sources": [{"name": "wolf", "title": "WOLF", "licence": "CeCILL-C", **terms}],
        "report": [{**count, "what": "lemmas with markup", "set_aside": True}],
        "warnings": [],
        "decisions": "",
        "tables": {name: file_digest(file) for name, file in files.items()},
    }
    publish(home, manifest, files, QUIET)
    refresh(home)
    return home.path


@pytest.fixture
def small_home(small_original, tmp_path):
    """A home of the test's own, holding the small graph."""
    return Home(shutil.copytree(small_original, tmp_path / "home"))
