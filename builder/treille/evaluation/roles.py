"""Role linking, scored against the frames that Verbenet states for held-out verbs."""

from collections import Counter
from collections.abc import Iterator
from operator import eq

import pandas as pd

from treille.core.stage import Inputs
from treille.evaluation.harness import Section
from treille.learning.folds import folds
from treille.methods.constructions import ConstructionSettings
from treille.methods.constructions.linker import Linker
from treille.methods.constructions.proposals import fit, judgements, propose
from treille.methods.constructions.senses import Senses
from treille.methods.constructions.stage import licences
from treille.methods.constructions.templates import Template, animacy, class_frames
from treille.methods.constructions.uses import read_uses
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

NOTE = (
    "Scored on the frames that a lexicon gives the verb and Verbenet gives its subclass, "
    "prepositional complements being optional. A linking is compared with Verbenet's closest. "
    "Accuracy is over the arguments of asserted constructions; coverage is the share of those "
    "frames that get one; recall counts the arguments of the others as wrong."
)


def evaluate_roles(inputs: Inputs, held_out: pd.DataFrame) -> list[Section]:
    """`held_out`: memberships, each predicted without its verb's Verbenet rows, with its `fold`."""
    title = "Role linking against Verbenet's frames, held-out verbs whose class is right"
    task = _Task(inputs)
    right = held_out[held_out["accepted"]].merge(
        task.members[["verb", "vn_class"]].drop_duplicates()
    )
    gold = task.gold(right)
    if not gold:
        return [
            Section("roles", title, pd.DataFrame(), "No held-out verb has a frame in Verbenet.")
        ]
    by_verb: Linkings = {}
    for fold, tested in right.groupby("fold"):
        hidden = held_out.loc[held_out["fold"] == fold, "verb"]
        by_verb |= task.link(tested, "verb", hidden)
    by_class: Linkings = {}
    for _, tested in right.groupby(folds(right["vn_class"])):
        by_class |= task.link(tested, "vn_class", tested["vn_class"])
    classes = inputs["verbnet_classes"]["name"]
    systems = {
        "commonest roles of the frame, in other classes": _commonest(gold),
        "Treille, VerbNet alone (fixed weights)": task.link(right, "vn_class", classes),
        "Treille, whole class held out": by_class,
        "Treille, verb held out": by_verb,
    }
    rows = [{"system": name, **score(found, gold)} for name, found in systems.items()]
    return [Section("roles", title, pd.DataFrame(rows), NOTE)]


class _Task:
    def __init__(self, inputs: Inputs) -> None:
        self.members, self._uses = inputs["verbenet_members"], read_uses(inputs)
        self._tables = inputs["verbnet_frames"], inputs["verbenet_frames"]
        self._english = class_frames(self._tables[0], english=True)
        self._french = class_frames(self._tables[1], english=False)
        self._memberships = inputs["memberships"].query("accepted")
        pairs = dict.fromkeys(key[:2] for key in judgements())
        self._judged = pd.DataFrame(list(pairs), columns=["verb", "vn_class"])
        self._threshold = inputs.settings(ConstructionSettings).threshold

    def gold(self, memberships: pd.DataFrame) -> Linkings:
        stated: dict[str, list[tuple[str, Roles]]] = {}
        for _, subclass, template, _ in self._french:
            stated.setdefault(subclass, []).extend(_patterns(template))
        members = self.members.merge(memberships[["verb", "vn_class"]].drop_duplicates())
        gold: Linkings = {}
        for verb, name, subclass in members[["verb", "vn_class", "subclass"]].to_numpy():
            own = {pattern(r) for use in self._uses.get(verb, []) for r in use.realisations}
            for frame, roles in stated.get(subclass, []):
                if frame in own and roles:
                    gold.setdefault((verb, name, frame), []).append(roles)
        return gold

    def link(self, tested: pd.DataFrame, column: str, hidden: pd.Series) -> Linkings:
        """Refit without the hidden verbs or classes, nor the frames that they alone witness."""
        members, known = (t[~t[column].isin(hidden)] for t in (self.members, self._memberships))
        subclasses = set(members["subclass"])
        french = [frame for frame in self._french if frame.subclass in subclasses]
        visible = self._tables[1][self._tables[1]["subclass"].isin(subclasses)]
        linker = Linker(
            french, self._english, animacy(self._tables[0], visible), members, self._uses
        )
        senses = Senses(self._uses, pd.concat([known, tested]))
        scorer = fit(propose(known.merge(self._judged), senses, linker))
        found: Linkings = {}
        for licence in licences(tested, propose(tested, senses, linker), scorer):
            if licence.score >= self._threshold:
                found.setdefault(licence[:3], []).append(licence.roles)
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
