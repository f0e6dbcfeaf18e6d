"""Role linking, scored against the frames that Verbenet states for held-out verbs."""

from collections import Counter
from collections.abc import Iterator
from operator import eq

import pandas as pd

from treille.core.links import decided
from treille.core.stage import Inputs
from treille.evaluation.harness import OURS, Section, shipped
from treille.learning.evidence import rows_of
from treille.learning.folds import folds
from treille.learning.labels import among, read_labels
from treille.methods.constructions import ConstructionSettings
from treille.methods.constructions.candidates import candidates
from treille.methods.constructions.model import LABELS, fit, likely
from treille.methods.constructions.roles import RoleModel
from treille.methods.constructions.signals.entries import describe
from treille.methods.constructions.stage import LICENCE
from treille.methods.constructions.templates import Template, animacy, class_frames
from treille.methods.constructions.valencies import read_valencies
from treille.sources.valency import (
    IMPERSONAL,
    REFLEXIVE,
    Choices,
    Slot,
    complement,
    expand,
    pattern,
)

Roles = tuple[str, ...]
Key = tuple[str, str, str]  # verb, class, pattern
Linkings = dict[Key, list[Roles]]

PAIR = ["verb", "vn_class"]
NOTE = (
    "Scored on the frames that a lexicon gives the verb and Verbenet gives its subclass, "
    "prepositional complements being optional. A linking is compared with Verbenet's closest. "
    "Accuracy is over the arguments of asserted constructions; coverage is the share of those "
    "frames that get one; recall counts the arguments of the others as wrong."
)


def evaluate_roles(inputs: Inputs, held_out: pd.DataFrame, entries: pd.DataFrame) -> Section:
    """`held_out` has memberships, each predicted without its verb's labels, with its `fold`.

    `entries` are theirs, as in the table `entry_classes`.
    """
    title = "Role linking against Verbenet's frames, held-out verbs whose class is right"
    task = _Task(inputs, entries)
    right = shipped(held_out[among(held_out, task.members, PAIR)])
    gold = task.gold(right)
    if not gold:
        return Section("roles", title, pd.DataFrame(), "No held-out verb has a frame in Verbenet.")
    by_verb: Linkings = {}
    for fold, tested in right.groupby("fold"):
        by_verb |= task.link(tested, "verb", held_out.loc[held_out["fold"] == fold, "verb"])
    by_class: Linkings = {}
    for _, tested in right.groupby(folds(right["vn_class"])):
        by_class |= task.link(tested, "vn_class", tested["vn_class"])
    classes = inputs["verbnet_classes"]["name"]
    systems = {
        "commonest roles of the frame, in other classes": _commonest(gold),
        f"{OURS}, VerbNet alone (fixed weights)": task.link(right, "vn_class", classes),
        f"{OURS}, whole class held out": by_class,
        f"{OURS}, verb held out": by_verb,
    }
    rows = [{"system": name, **score(found, gold)} for name, found in systems.items()]
    return Section("roles", title, pd.DataFrame(rows), NOTE)


class _Task:
    def __init__(self, inputs: Inputs, entries: pd.DataFrame) -> None:
        self.members, self._valencies = inputs["verbenet_members"], read_valencies(inputs)
        self._described = describe(self._valencies)
        self._tables = inputs["verbnet_frames"], inputs["verbenet_frames"]
        self._english = class_frames(self._tables[0], english=True)
        self._french = class_frames(self._tables[1], english=False)
        self._memberships, self._judged = shipped(inputs["memberships"]), read_labels(LABELS)
        self._entries = inputs["entry_classes"], entries
        self._threshold = inputs.settings(ConstructionSettings).threshold

    def gold(self, memberships: pd.DataFrame) -> Linkings:
        stated: dict[str, list[tuple[str, Roles]]] = {}
        for _, subclass, template, _ in self._french:
            stated.setdefault(subclass, []).extend(_patterns(template))
        members = self.members.merge(memberships[["verb", "vn_class"]].drop_duplicates())
        gold: Linkings = {}
        for verb, name, subclass in members[["verb", "vn_class", "subclass"]].to_numpy():
            own = {
                pattern(r) for entry in self._valencies.get(verb, []) for r in entry.realisations
            }
            for frame, roles in stated.get(subclass, []):
                if frame in own and roles:
                    gold.setdefault((verb, name, frame), []).append(roles)
        return gold

    def link(self, tested: pd.DataFrame, column: str, hidden: pd.Series) -> Linkings:
        """Refit without the hidden verbs or classes, nor the frames that they alone witness."""
        members, known = (
            table[~table[column].isin(hidden.tolist())]
            for table in (self.members, self._memberships)
        )
        subclasses = set(members["subclass"])
        french = [frame for frame in self._french if frame.subclass in subclasses]
        visible = self._tables[1][self._tables[1]["subclass"].isin(subclasses)]
        restrictions = animacy(self._tables[0], visible)
        role_model = RoleModel(french, self._english, restrictions, members, self._valencies)
        judged, everyone = known[among(known, self._judged, PAIR)], pd.concat([known, tested])
        examples, proposed = (
            candidates(memberships, entries, self._described, role_model, everyone)
            for memberships, entries in zip((judged, tested), self._entries, strict=True)
        )
        links = decided(likely(proposed, fit(examples)).drop_duplicates(LICENCE), self._threshold)
        found: Linkings = {}
        for _, verb, name, frame, roles in rows_of(shipped(links), *PAIR, "pattern", "roles"):
            found.setdefault((verb, name, frame), []).append(tuple(roles.split(",")))
        return found


def _patterns(template: Template) -> Iterator[tuple[str, Roles]]:
    """The patterns that a Verbenet frame stands for, with the roles of their arguments."""
    arguments: list[Choices] = [[REFLEXIVE]] if template.pronominal else []
    if all(place.position != "subject" for place in template.places):
        arguments.append([IMPERSONAL])
    for role, position, category, prepositions in template.places:
        if position in ("subject", "attribute"):
            arguments.append([Slot("SUJ" if position == "subject" else "ATB", category, role)])
        else:
            slots = complement(role, prepositions, [category], [])
            arguments.append([*slots, None] if position == "oblique" else slots)
    for realisation in expand(arguments):
        yield pattern(realisation), tuple(s.participant for s in realisation if s.participant)


def _commonest(gold: Linkings) -> Linkings:
    votes: dict[str, dict[str, Counter[Roles]]] = {}
    for (_, name, frame), linkings in gold.items():
        votes.setdefault(frame, {}).setdefault(name, Counter()).update(linkings)
    best = {}
    for frame, classes in votes.items():
        everywhere = sum(classes.values(), Counter[Roles]())
        for name, own in classes.items():
            best[name, frame] = [roles for roles, _ in (everywhere - own).most_common(1)]
    return {key: best[key[1:]] for key in gold}


def score(found: Linkings, gold: Linkings) -> dict[str, float]:
    right = asserted = recalled = wanted = 0
    for key, linkings in gold.items():
        hits = [max(sum(map(eq, roles, true)) for true in linkings) for roles in found.get(key, [])]
        right += sum(hits)
        asserted += len(hits) * len(linkings[0])
        recalled += max(hits, default=0)
        wanted += len(linkings[0])
    return {
        "arguments": asserted,
        "accuracy": 100 * right / asserted if asserted else 0.0,
        "coverage": 100 * sum(bool(found.get(key)) for key in gold) / len(gold),
        "recall": 100 * recalled / wanted,
    }
