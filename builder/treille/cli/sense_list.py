"""A verb's senses at a glance, laid out for a terminal."""

from collections.abc import Iterator, Sequence

import typer

from treille.cli.text import cell, clipped, wrapped
from treille.graph.links import Link, SenseLink
from treille.graph.profile import Profile, VerbSense

_AMPLE = 10  # the senses that get two lines, so that thirty fit one screen
_LABEL = 24  # the width past which a label pushes only its own line along
_MOST = 3  # of the links of one kind, on a line


def sense_lines(senses: Sequence[VerbSense], whole: bool) -> Iterator[str]:
    """Each sense's meaning, and under it its class, nouns and main synsets. Rare ones take one."""
    room = min(_LABEL, max(len(_name(sense)) for sense in senses))
    for place, sense in enumerate(senses):
        name = _name(sense)
        start = f"{sense.rank:>3}  {name:<{room}}  "
        meaning = sense.definition or (sense.example and f"« {sense.example} »")
        ample = whole or place < _AMPLE
        links = _links(sense, synsets=ample)
        beside = "" if ample or not links else cell(f" · {links}")
        line = clipped(start + meaning, len(beside))
        line = line.replace(name, typer.style(name, bold=True), 1) if name else line
        yield line + (beside and typer.style(beside, fg="cyan"))
        if ample and links:
            yield typer.style(clipped(" " * 7 + links), fg="cyan")


def untied_lines(profile: Profile) -> Iterator[str]:
    """A line for each kind of the verb's links that no sense has, the best first."""
    kinds: dict[str, list[tuple[Link, str]]] = {
        "classes": [(link, link.vn_class) for link in profile.untied(profile.classes)],
        "constructions": [
            (link, f"{link.linking} of {link.vn_class}")
            for link in profile.untied(profile.constructions)
        ],
        "event nouns": [(link, link.noun) for link in profile.untied(profile.nominalizations)],
        "synsets": [(link, _synset(link)) for link in profile.untied(profile.senses)],
    }
    for kind, links in kinds.items():
        names = [f"{name} ({link.key.word})" if link.pronominal else name for link, name in links]
        if names:
            yield wrapped(f"{kind}: {some(names, '; ')}", 2)


def some(names: Sequence[str], separator: str = ", ", most: int = _MOST) -> str:
    return separator.join(names[:most]) + f" +{len(names) - most}" * (len(names) > most)


def _name(sense: VerbSense) -> str:
    return cell(f"{sense.word}: {sense.label}".rstrip(": ") if sense.pronominal else sense.label)


def _links(sense: VerbSense, synsets: bool) -> str:
    parts = [
        some([link.vn_class for link in sense.classes]),
        some([link.noun for link in sense.nouns]),
        some([_synset(link) for link in sense.synsets], "; ", 2) * synsets,
    ]
    return " · ".join(filter(None, parts))


def _synset(link: SenseLink) -> str:
    return f"{link.synset} {', '.join(link.english[:2])}".strip()
