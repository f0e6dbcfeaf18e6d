"""The signals that an argument of a frame plays a given role of a class."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from treille.methods.constructions.signals.alignment import Cue, Shape, alignments, fit
from treille.methods.constructions.templates import ClassFrame, Place, Template, variants

ALIKE = 0.8  # the least fit of an argument that stands where a template's does
SIGNALS = [
    "french",  # the best fit of a Verbenet frame of the class that gives the argument this role
    "french_lead",  # how far that falls behind the best fit with any role
    "english",  # the same for VerbNet's frames
    "english_lead",
    "attested",  # some frame of the class has the role in such a place, whatever the rest
    "usual",  # the share of the class's uses of the role that are in such a place
    "habit",  # the same share in the other classes
    "habit_share",  # that share, against those of the class's other roles
]


class Match(NamedTuple):
    quality: float
    description: str


NO_MATCH = Match(0, "")


class Grammar:
    """The templates of one class in one language."""

    def __init__(self, frames: Iterable[ClassFrame]) -> None:
        stated: dict[Template, str] = {}
        for frame in frames:
            stated.setdefault(frame.template, frame.description)
        self.places = Counter(place for template in stated for place in template.places)
        self._templates: dict[Template, str] = {}
        for template, description in stated.items():
            for variant in variants(template):
                self._templates.setdefault(variant, description)
        self._linkings: dict[Shape, dict[tuple[str, ...], Match]] = {}

    def linkings(self, shape: Shape) -> dict[tuple[str, ...], Match]:
        """Each way to link a frame, with the template that best supports it."""
        if shape not in self._linkings:
            best: dict[tuple[str, ...], Match] = {}
            for template, description in self._templates.items():
                for roles, quality in alignments(shape, template):
                    if quality > best.get(roles, NO_MATCH).quality:
                        best[roles] = Match(quality, description)
            self._linkings[shape] = best
        return self._linkings[shape]

    def support(self, shape: Shape) -> list[dict[str, float]]:
        """For each argument, the best fit with each role."""
        best: list[dict[str, float]] = [{} for _ in shape.cues]
        for roles, match in self.linkings(shape).items():
            for found, role in zip(best, roles, strict=True):
                found[role] = max(found.get(role, 0), match.quality)
        return best


NO_GRAMMAR = Grammar([])


class Grammars:
    """The templates of every class, and where each role tends to stand across classes."""

    def __init__(self, french: Sequence[ClassFrame], english: Sequence[ClassFrame]) -> None:
        self.french, self.english = _by_class(french), _by_class(english)
        self.roles: dict[str, list[str]] = {}
        self._uses: dict[str, Counter[Place]] = {}  # by role; a class counts once in each language
        for name, grammar in (*self.french.items(), *self.english.items()):
            roles = [place.role for place in grammar.places]
            self.roles[name] = list(dict.fromkeys([*self.roles.get(name, []), *roles]))
            for place in grammar.places:
                self._uses.setdefault(place.role, Counter())[place] += 1
        self._totals: dict[tuple[Cue, str], tuple[int, int]] = {}
        self._places: dict[tuple[str, Cue, bool], list[tuple[float, ...]]] = {}

    def signals(self, name: str, shape: Shape, french: bool = True) -> Iterator[tuple[float, ...]]:
        """A row of SIGNALS for each argument and role. `french`: with the class's own frames."""
        own = self.french.get(name, NO_GRAMMAR) if french else NO_GRAMMAR
        both = own.support(shape), self.english.get(name, NO_GRAMMAR).support(shape)
        for cue, in_french, in_english in zip(shape.cues, *both, strict=True):
            best_french = max(in_french.values(), default=0)
            best_english = max(in_english.values(), default=0)
            for role, alone in zip(self.roles[name], self._alone(name, cue, french), strict=True):
                fr, en = in_french.get(role, 0), in_english.get(role, 0)
                yield fr, fr - best_french, en, en - best_english, *alone

    def closest(self, name: str, shape: Shape, roles: tuple[str, ...]) -> tuple[float, str, str]:
        """The fit, source and description of the template that best shows these roles."""
        french, english = (
            classes.get(name, NO_GRAMMAR).linkings(shape).get(roles, NO_MATCH)
            for classes in (self.french, self.english)
        )
        if english.quality > french.quality:
            return english.quality, "verbnet", english.description
        return french.quality, "verbenet" if french.quality else "", french.description

    def _alone(self, name: str, cue: Cue, french: bool) -> list[tuple[float, ...]]:
        """The signals that look at one argument, and not at the rest of its frame."""
        if (name, cue, french) not in self._places:
            fr, en = (g.get(name, NO_GRAMMAR).places for g in (self.french, self.english))
            visible = fr + en if french else en
            habits = [self._habit(cue, role, [*fr, *en]) for role in self.roles[name]]
            rows: list[tuple[float, ...]] = []
            for role, habit in zip(self.roles[name], habits, strict=True):
                fits = [fit(cue, place) for place in visible.elements() if place.role == role]
                usual = sum(fits) / len(fits) if fits else 0
                rows.append((max(fits, default=0), usual, habit, habit / sum(habits)))
            self._places[name, cue, french] = rows
        return self._places[name, cue, french]

    def _habit(self, cue: Cue, role: str, own: list[Place]) -> float:
        """Leaves the class out, so that the signal is as good for a class that has no frames."""
        if (cue, role) not in self._totals:
            uses = self._uses[role]
            alike = sum(n for place, n in uses.items() if fit(cue, place) >= ALIKE)
            self._totals[cue, role] = alike, uses.total()
        alike, total = self._totals[cue, role]
        mine = [fit(cue, place) >= ALIKE for place in own if place.role == role]
        return (alike - sum(mine) + 0.1) / (total - len(mine) + 2)


def _by_class(frames: Sequence[ClassFrame]) -> dict[str, Grammar]:
    groups: dict[str, list[ClassFrame]] = {}
    for frame in frames:
        groups.setdefault(frame.vn_class, []).append(frame)
    return {name: Grammar(group) for name, group in groups.items()}
