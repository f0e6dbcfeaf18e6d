"""A construction's semantic predicates: those of the class's frame that has the closest roles."""

from typing import NamedTuple

import pandas as pd

from treille.core.predicates import read_predicates, role_in


class _Frame(NamedTuple):
    roles: list[str]  # the subject's first
    semantics: list[str]


def semantics(constructions: pd.DataFrame, *frame_tables: pd.DataFrame) -> list[list[str]]:
    """For each `vn_class` and `linking`. Of equally close frames, the earliest table's is taken."""
    frames: dict[str, list[_Frame]] = {}
    for table in frame_tables:
        for vn_class, roles, predicates in table[["vn_class", "roles", "semantics"]].to_numpy():
            if len(predicates):
                frame = _Frame([role for role in roles if role], list(predicates))
                frames.setdefault(vn_class, []).append(frame)
    return [
        _closest([pair.partition("=")[2] for pair in linking.split(",") if pair], own)
        if (own := frames.get(vn_class))
        else []
        for vn_class, linking in constructions[["vn_class", "linking"]].to_numpy()
    ]


def _closest(roles: list[str], frames: list[_Frame]) -> list[str]:
    """A role that only the frame expresses gains a `?`. One that the construction does loses it."""

    def distance(frame: _Frame) -> tuple[bool, int, int]:
        lacking, spare = set(roles) - set(frame.roles), set(frame.roles) - set(roles)
        return frame.roles[:1] != roles[:1], len(lacking), len(spare)

    frame = min(frames, key=distance)

    def marked(argument: str) -> str:
        role, bare = role_in(argument), argument.removeprefix("?")
        return bare if role in roles else f"?{bare}" if role in frame.roles else argument

    predicates = read_predicates(" ".join(frame.semantics))
    return [str(p._replace(arguments=tuple(map(marked, p.arguments)))) for p in predicates]
