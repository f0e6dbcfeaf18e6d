"""The frames and restrictions of each sense's entries, as the cues that they lead one to expect."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from treille.core.frames import arguments_of
from treille.core.matrices import codes
from treille.core.stage import Inputs
from treille.corpus.arguments import CLAUSES, OTHER
from treille.methods.sense_choice.cues import CUE, CUES, PREPOSITIONS
from treille.methods.sense_choice.nouns import RULES

_PLACES = ("à", "dans", "sur", "en", "vers", "chez", "sous", "jusqu'à")
_SLOTS = {"SUJ": "subj", "OBJ": "obj"}
_INFINITIVES = {"OBJ": ("inf", "de inf", "à inf"), "AOBJ": ("à inf",), "DEOBJ": ("de inf",)}


class Expected(NamedTuple):
    """A row for each sense, and a column for each cue."""

    some: np.ndarray  # whether any frame has it
    base: np.ndarray  # the share of the entries' fullest frames that have it


def expected_cues(inputs: Inputs, senses: pd.Index) -> Expected:
    columns = ["entry", "pattern", "prepositions", "restrictions", "base"]
    frames = inputs.table("entry_frames", columns).merge(
        inputs["sense_entries"], left_on="entry", right_on="to_id"
    )
    rows, base = codes(frames["from_id"], senses), frames["base"].to_numpy()
    described = (frames[name].tolist() for name in columns[1:4])
    cues = [_cues(pattern, tuple(p), tuple(r)) for pattern, p, r in zip(*described, strict=True)]
    frame = np.repeat(np.arange(len(cues)), [len(own) for own in cues])
    cells = rows[frame], np.array([cue for own in cues for cue in own], np.intp)
    found = Expected(*np.zeros((2, len(senses), len(CUES)), np.float32))
    found.some[cells] = 1
    bases = np.bincount(rows, base, len(senses)).clip(1)
    np.add.at(found.base, cells, (base / bases[rows])[frame])
    return found


@cache
def _cues(pattern: str, prepositions: tuple[str, ...], restrictions: tuple[str, ...]) -> list[int]:
    names = {
        name for argument in arguments_of(pattern) for name in _shapes(*argument, prepositions)
    }
    names |= {f"adjunct {name}" for name in names if name in PREPOSITIONS}
    if names.isdisjoint(("obj", "atb", *CLAUSES)):
        names.add("no object")
    if names.isdisjoint(PREPOSITIONS):
        names.add("no preposition")
    if "atb" not in names:
        names.add("no attribute")
    if names.isdisjoint(CLAUSES):
        names.add("no clause")
    if "obj" in names or "que" in names:
        names.add("passive")
    for function, _, restriction in (name.partition(":") for name in restrictions):
        kinds = RULES["restrictions"].get(restriction, ())
        names |= {f"{_SLOTS.get(function, 'oblique')} {kind}" for kind in kinds}
    return [CUE[name] for name in sorted(names)]


def _shapes(function: str, category: str, prepositions: tuple[str, ...]) -> tuple[str, ...]:
    if function == "DUMMY":
        return ()
    if function == "SUJ":
        return ({"NP": "subj", "IL": "impersonal"}.get(category, "subj clause"),)
    if function == "ATB":
        return ("atb", *(name for name in prepositions if name in ("comme", "pour", "en")))
    if category == "VPinf":
        return _INFINITIVES.get(function, ("inf", "par"))
    if category == "Ssub":
        return ("que",)
    if function == "POBJ":
        return tuple(name if name in PREPOSITIONS else OTHER for name in prepositions) or _PLACES
    return ({"OBJ": "obj", "AOBJ": "à", "DEOBJ": "de"}[function],)
