"""Roles for the participants of an entry, chosen once for all its frames.

In *Luc casse la branche* and *la branche casse* the lexicon says that the branch is one
participant. It has one role, which tells this alternation from *Luc mange une pomme*, *Luc mange*.
"""

from collections.abc import Iterable, Mapping
from math import prod
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from treille.methods.constructions.roles import Case, Chances, RoleModel, case_of
from treille.methods.constructions.signals.alignment import Shape
from treille.methods.constructions.templates import SYNTAX
from treille.sources.valency import Realisation

BASE_WEIGHT = 3  # the base frame shows the participants best
UNATTESTED = 0.5  # the least chance of roles that no template shows together

Frames = tuple[Realisation, ...]


class Fit(NamedTuple):
    """The signals that a frame with these roles is one of the class's."""

    chance: float  # of the roles, if every argument has one in this class
    frame_fit: float  # to the closest template with these roles
    telling: float  # that of the base frame, squared, if it has a preposition to be told by
    clash: bool  # the lexicon has a thing where the role wants a person, or the reverse
    clausal_subject: bool
    left_out: int  # the number of the base frame's arguments that the frame lacks
    objectless: float  # 1 - frame_fit, if the subject stays and the direct object goes


class Linked(NamedTuple):
    realisation: Realisation
    roles: tuple[str, ...]  # of the arguments that are participants
    fit: Fit
    template: tuple[str, str]  # the closest one's source and description; empty if there is none


def link_entries(
    entries: Iterable[tuple[str, Frames]], role_model: RoleModel
) -> dict[tuple[str, Frames], list[Linked]]:
    """Link the frames of each entry to the roles of the class beside it."""
    cases = {
        (name, frames): _with_de_objects([case_of(name, frame) for frame in frames])
        for name, frames in dict.fromkeys(entries)
    }
    chances = role_model.chances(case for own in cases.values() for case in own)
    return {key: _link(key[1], own, chances, role_model) for key, own in cases.items()}


def _with_de_objects(cases: list[Case]) -> list[Case]:
    """The frames of a pronominal entry, where "se souvenir de cela" is read as "remember it"."""

    def recast(case: Case) -> Case:
        cues = case.shape.cues
        if len(cues) != 2 or "de" not in cues[1].marks:
            return case
        direct = cues[1]._replace(position="direct", marks=())
        return case._replace(shape=Shape((cues[0], direct), pronominal=False))

    base = cases[0]
    applies = base.shape.pronominal and base.vn_class in SYNTAX["de_objects"]
    return list(map(recast, cases)) if applies else cases


def _link(
    frames: Frames, cases: list[Case], chances: Mapping[Case, Chances], role_model: RoleModel
) -> list[Linked]:
    name = cases[0].vn_class
    participants = [[slot.participant for slot in frame if slot.participant] for frame in frames]
    tables = [chances[case] for case in cases]
    chosen = _assign(participants, tables)
    linked: list[Linked] = []
    base_fit, marked = 0.0, any(cue.marks for cue in cases[0].shape.cues)
    objects = {slot.participant for slot in frames[0] if slot.function == "OBJ"}
    for frame, names, case, table in zip(frames, participants, cases, tables, strict=True):
        if all(participant in chosen for participant in names):
            columns = [chosen[participant] for participant in names]
            roles = tuple(role_model.grammars.roles[name][column] for column in columns)
            quality, source, description = role_model.grammars.closest(name, case.shape, roles)
            base_fit = quality if frame is frames[0] else base_fit
            clausal = frame[0].category in ("VPinf", "Ssub")
            kept = names[:1] == participants[0][:1] and not objects <= {*names}
            fit = Fit(
                chance=prod(row[column] for row, column in zip(table, columns, strict=True)),
                frame_fit=quality,
                telling=base_fit**2 * marked,
                clash=role_model.clash(case, roles),
                clausal_subject=clausal,
                left_out=max(len(participants[0]) - len(names), 0),
                objectless=kept * (1 - quality),
            )
            if (quality or fit.chance > UNATTESTED) and _possible(frame, roles):
                linked.append(Linked(frame, roles, fit, (source, description)))
    return linked


def _possible(frame: Realisation, roles: tuple[str, ...]) -> bool:
    """A clause can be a cause, but it does not act. A source (*part d'Orly*) is no goal."""
    if frame[0].category in ("VPinf", "Ssub") and roles[0] == "Agent":
        return False
    slots = (slot for slot in frame if slot.participant)
    return not any(
        slot.restrictions == ("source",) and role in ("Destination", "Goal")
        for slot, role in zip(slots, roles, strict=True)
    )


def _assign(participants: list[list[str]], tables: list[Chances]) -> dict[str, int]:
    """A distinct role for each participant, as far as the class has roles to give."""
    votes: dict[str, list[float]] = {}
    for number, (names, table) in enumerate(zip(participants, tables, strict=True)):
        weight = 1 if number else BASE_WEIGHT
        for name, row in zip(names, table, strict=True):
            so_far = votes.get(name) or [0] * len(row)
            votes[name] = [
                total + weight * chance for total, chance in zip(so_far, row, strict=True)
            ]
    if not votes:
        return {}
    rows, columns = linear_sum_assignment(np.array(list(votes.values())), maximize=True)
    names = list(votes)
    return {names[row]: column for row, column in zip(rows.tolist(), columns.tolist(), strict=True)}
