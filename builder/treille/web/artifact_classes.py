"""The routes of the page on which an artifact class is shaped, from seeds and decisions."""

from __future__ import annotations

import threading
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec
from fastapi import APIRouter, BackgroundTasks

from treille.core.ids import node_id, split_id
from treille.core.links import read_evidence
from treille.core.stage import Inputs
from treille.errors import TreilleError
from treille.home import Build, Home
from treille.methods.artifacts import GENERAL, ArtifactSettings
from treille.pipeline.remember import save_seeds
from treille.pipeline.settings import read_settings
from treille.review import link_key
from treille.web.live import Current
from treille.web.models import Held
from treille.web.review_models import Changed, NewDecision, Stale

if TYPE_CHECKING:
    import pandas as pd

    from treille.methods.artifacts.preview import Previewer

router = APIRouter(prefix="/api/artifact-classes", tags=["review"])

REASONS = 2  # shown beside a noun
_LEARNING, _SAVING = threading.Lock(), threading.Lock()


@dataclass
class SeededClass:
    name: str
    seeds: list[str]


@dataclass
class Proposed:
    noun: str
    score: float
    reasons: list[str]


@dataclass
class Judged:
    noun: str
    decision: Held


@dataclass
class ClassPreview:
    """The class as the next build will give it. `unknown` seeds come with nouns like them."""

    name: str
    seeds: list[str]
    unknown: dict[str, list[str]]
    size: int
    to_judge: list[Proposed]
    members: list[Proposed]
    decided: list[Judged]


@router.get("")
def artifact_classes(now: Current, background: BackgroundTasks) -> list[SeededClass]:
    """The classes that have seeds, in the build or in treille.toml."""
    if "migrated_from" not in now.build.manifest:
        background.add_task(_previewer, now.build)  # while the user types
    return [SeededClass(name, seeds) for name, seeds in sorted(_classes(now).items())]


@router.post("")
def save_class(now: Current, body: SeededClass) -> SeededClass:
    """Write a class and its seeds in treille.toml. It enters the graph at the next build."""
    seeded = _checked(body)
    with _SAVING:
        if set(_classes(now).get(seeded.name, ())) != set(seeded.seeds):
            save_seeds(now.views.desk.home, seeded.name, seeded.seeds)
    return seeded


@router.post("/preview")
def preview_class(now: Current, body: SeededClass) -> ClassPreview:
    """The nouns that these seeds give, with all that the decisions on the class teach."""
    import pandas as pd

    seeded = _checked(body)
    target = node_id("ArtifactClass", seeded.name)
    log = now.views.desk.log.read()
    latest = {split_id(d.key.from_id)[1]: d for d in log if d.key.to_id == target}
    rows = [(noun, decision.verdict == "accept") for noun, decision in latest.items()]
    found = _previewer(now.build).preview(
        seeded.seeds, pd.DataFrame(rows, None, ["lemma", "right"])
    )
    return ClassPreview(
        *(seeded.name, found.seeds, found.unknown, found.size),
        *(_proposed(found.to_judge), _proposed(found.members)),
        [Judged(noun, Held.of(decision)) for noun, decision in reversed(latest.items())],
    )


@router.post("/decisions", responses={409: {"model": Stale}})
def decide_on_class(now: Current, body: NewDecision) -> Changed:
    """Accept or reject a noun of a preview, which the build need not have proposed yet."""
    key = link_key("artifact", body.key.from_id, body.key.to_id)
    if split_id(key.to_id)[1] not in _classes(now):
        raise TreilleError(f"There is no class {split_id(key.to_id)[1]}. Save it first.")
    decision, recorded = now.views.desk.decide(
        key,
        "reject" if body.decision == "reject" else "accept",
        body.note,
        seen=body.seen,
        author=body.author,
        literal=True,
        previewed=True,
    )
    return Changed(None, Held.of(decision), recorded)


def _classes(now: Current) -> dict[str, list[str]]:
    built = now.views.index.table("ArtifactClass").to_pylist()
    classes = {node["name"]: node["seeds"] for node in built if node["name"] != GENERAL}
    return classes | _own_classes(now.views.desk.home)


def _own_classes(home: Home) -> dict[str, list[str]]:
    settings = ArtifactSettings.parse(read_settings(home.settings).get("artifacts", {}))
    return {name: list(seeded.seeds) for name, seeded in settings.classes.items()}


def _checked(body: SeededClass) -> SeededClass:
    name, *seeds = (
        unicodedata.normalize("NFC", " ".join(text.split()))
        for text in (body.name.lower(), *body.seeds)
    )
    seeds = list(dict.fromkeys(filter(None, seeds)))
    if name == GENERAL or name.endswith("threshold"):
        raise TreilleError(f"The name {name} is taken. Choose another.")
    if not seeds or not all(map(str.isprintable, seeds)):
        raise TreilleError("Give a few typical nouns of the class, with commas between them.")
    try:
        ArtifactSettings.parse({name: {"seeds": seeds}})
    except msgspec.ValidationError as error:
        raise TreilleError(f"{error}.") from error
    return SeededClass(name, seeds)


def _previewer(build: Build) -> Previewer:
    if "migrated_from" in build.manifest:
        raise TreilleError("An earlier Treille made this build. Run `treille build` first.")
    with _LEARNING:
        return _fitted(build)


@lru_cache(1)
def _fitted(build: Build) -> Previewer:
    from treille.core.threads import one_learning_thread
    from treille.methods.artifacts.preview import Previewer

    with one_learning_thread():
        return Previewer(Inputs(build.tables, sections=build.manifest["settings"]))


def _proposed(links: pd.DataFrame) -> list[Proposed]:
    return [
        Proposed(noun, round(score, 4), [reason.text for reason in read_evidence(text)[:REASONS]])
        for noun, score, text in zip(links["noun"], links["score"], links["evidence"], strict=True)
    ]
