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
from treille.pipeline.assemble import assemble, assemble_base
from treille.pipeline.choice import Choice
from treille.pipeline.publish import publish
from treille.pipeline.refresh import refresh
from treille.review.log import History

MARKUP = '<img src=x onerror="document.title=1"> & <b>co</b>'
FORMULA = "=1+1"
GIVE, BREAK = "class:give-13.1", "class:break-45.1"
DATIVE, MIDDLE = "SUJ:NP,OBJ:NP,AOBJ:PP", "SUJ:NP,DUMMY:REFL"
GIVING = f"construction:give-13.1:{DATIVE}:Agent,Theme,Recipient"
BREAKING = f"construction:break-45.1:{MIDDLE}:Patient"
WAKE, CHANGE, CAR = "00018813-v", "00126264-v", "02958343-n"
GIFT, SHATTER, WAKING, AWAKING = (
    f"sense:{name}" for name in ("donner.1", "casser.1", "réveiller.1", "réveiller.2")
)


def table(columns, *rows):
    return pd.DataFrame(rows, columns=columns.split())


def scored(*rows, **own):
    links = table("from_id to_id pronominal origin score accepted", *rows)
    reasons = [{"kind": "translation", "text": MARKUP, "ids": [WAKE]}]
    shared = {"method": "votes", "evidence": json.dumps(reasons), "sources": ["wolf"]}
    return links.assign(**{name: [value] * len(links) for name, value in (shared | own).items()})


def _verb_senses():
    senses = table(
        "id lemma pronominal rank label definition example",
        (GIFT, "donner", False, 1, "give", "Remettre à quelqu'un", "il va le lui donner"),
        (SHATTER, "casser", True, 1, "break", "", "le vase se casse"),
        (WAKING, "réveiller", False, 1, "wake", "Tirer du sommeil", ""),
        (AWAKING, "réveiller", True, 2, "wake up", "Sortir du sommeil", ""),
    )
    return {
        "verb_senses": senses.assign(from_id="verb:" + senses["lemma"], to_id=senses["id"]),
        "sense_anchors": pd.DataFrame({"anchor": senses["id"], "sense": senses["id"]}),
        "sense_classes": scored((GIFT, GIVE, False, "inferred", 0.9, True)),
        "sense_constructions": scored(
            (GIFT, GIVING, False, "inferred", 0.9, True),
            (SHATTER, BREAKING, True, "inferred", 0.9, True),
        ),
        "sense_synsets": scored(
            (WAKING, WAKE, False, "inferred", 0.99, True),
            (AWAKING, WAKE, True, "inferred", 0.3, True),
        ),
        "sense_nouns": scored((GIFT, "noun:don", False, "inferred", 0.9, True)),
    }


def _tables():
    frames = {pattern: f"frame:{pattern}" for pattern in (DATIVE, MIDDLE)}
    verbs = ("donner", "prêter", "casser")
    return _verb_senses() | {
        "genders": table("lemma genders", ("voiture", ["f"])),
        "frames": table("pattern id", *frames.items()),
        "verb_frames": table(
            "from_id to_id sources example",
            *[(f"verb:{v}", frames[DATIVE], ["dicovalence"], f"il va le lui {v}") for v in verbs],
            ("verb:casser", frames[MIDDLE], ["ladl"], "le vase se casse"),
        ),
        "concepts": table(
            "id support stability separation probability selected",
            ("concept:aaaaaaaaaaaa", 3, 0.75, 0.6, 0.5, True),
            ("concept:bbbbbbbbbbbb", 1, 0.5, 0.4, 0.2, False),
        ),
        "covers": table("from_id to_id", ("concept:bbbbbbbbbbbb", "concept:aaaaaaaaaaaa")),
        "extents": table(
            "from_id to_id",
            *[(f"verb:{verb}", "concept:aaaaaaaaaaaa") for verb in verbs],
            ("verb:casser", "concept:bbbbbbbbbbbb"),
        ),
        "intents": table(
            "from_id to_id",
            ("concept:aaaaaaaaaaaa", frames[DATIVE]),
            *[("concept:bbbbbbbbbbbb", frame) for frame in frames.values()],
        ),
        "grids": table("id name", ("grid:AgExp-End-Theme", "AgExp-End-Theme")),
        "class_grids": table("from_id to_id", (GIVE, "grid:AgExp-End-Theme")),
        "alignments": table(
            "from_id to_id precision recall f",
            ("concept:aaaaaaaaaaaa", "grid:AgExp-End-Theme", 0.67, 1.0, 0.8),
        ),
        "verbnet_classes": table(
            "id name roles",
            (GIVE, "give-13.1", ["Agent", "Theme", "Recipient"]),
            (BREAK, "break-45.1", ["Agent", "Patient"]),
        ),
        "constructions": table(
            "id linking", (GIVING, "SUJ=Agent,OBJ=Theme,AOBJ=Recipient"), (BREAKING, "SUJ=Patient")
        ),
        "construction_edges": table(
            "from_id to_id type",
            (GIVING, GIVE, "OF_CLASS"),
            (GIVING, frames[DATIVE], "USES_FRAME"),
            (BREAKING, BREAK, "OF_CLASS"),
            (BREAKING, frames[MIDDLE], "USES_FRAME"),
        ),
        "synsets": table(
            "id pos ili gloss english lexname",
            (WAKE, "v", "i1", "cause to become awake", ["awaken", "wake"], "verb.body"),
            (CHANGE, "v", "i2", MARKUP, ["change"], "verb.change"),
            (CAR, "n", "i3", FORMULA, ["car"], "noun.artifact"),
        ),
        "synset_relations": table("from_id to_id type", (WAKE, CHANGE, "HYPERNYM")),
        "artifact_classes": table("id name seeds", ("artifact:container", "container", ["bol"])),
        "memberships": scored(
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
        "licences": scored(
            ("verb:donner", GIVING, False, "inferred", 0.9, True),
            ("verb:prêter", GIVING, False, "inferred", 0.6, True),
            ("verb:casser", BREAKING, True, "inferred", 0.9, True),
            entries=[],
        ),
        "nominalizations": scored(
            ("verb:donner", "noun:don", False, "inferred", 0.9, True),
            morphological=True,
            mapping="OBJ=de",
            suffix="",
        ),
        "senses": scored(
            *[
                ("verb:réveiller", WAKE, se, "source", 0.3 if se else 0.99, True)
                for se in (False, True)
            ],
            ("verb:asseoir", CHANGE, True, "inferred", 0.85, True),
            ("noun:auto", CAR, False, "inferred", 0.4, False),
            ("noun:voiture", CAR, False, "source", 0.99, True),
            validated=False,
        ),
        "artifact_senses": scored(
            ("noun:voiture", CAR, False, "inferred", 0.5, False), validated=False
        ),
        "artifact_members": scored(("noun:bol", "artifact:container", False, "source", 1.0, True)),
    }


def publish_small(tmp_path_factory, sources=("WOLF",), **changed):
    """A home with the small graph, in which some of the stages' tables may be replaced."""
    folder, home = tmp_path_factory.mktemp("tables"), Home(tmp_path_factory.mktemp("small"))
    for name, rows in (_tables() | changed).items():
        rows.to_parquet(folder / name)
    for stage in (assemble_base, assemble):
        for name, rows in stage(Inputs({f.name: f for f in folder.iterdir()}), Tally()).items():
            pq.write_table(rows, folder / name)
    files = {file.name: file for file in sorted(folder.iterdir())}
    terms = dict.fromkeys(("version", "credit", "homepage"), "")
    count = {"stage": "wolf", "subject": "wolf", "number": 2, "examples": [MARKUP]}
    manifest = {
        "format": BUILD_FORMAT,
        "sample": True,
        "mirror": None,
        "choice": Choice().as_settings(),
        "sources": [
            {"name": name.lower(), "title": name, "licence": "CeCILL-C", **terms}
            for name in sources
        ],
        "report": [{**count, "what": "lemmas with markup", "set_aside": True}],
        "warnings": [],
        "decisions": "",
        "decisions_mark": History().mark,
        "tables": {name: file_digest(file) for name, file in files.items()},
    }
    publish(home, manifest, files, QUIET)
    refresh(home)
    return home.path


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    return publish_small(tmp_path_factory)


@pytest.fixture
def small_home(small_original, tmp_path):
    """A home of the test's own, holding the small graph."""
    return Home(shutil.copytree(small_original, tmp_path / "home"))
