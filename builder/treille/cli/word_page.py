"""A word's profile, laid out for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import typer

from treille.cli.sense_list import sense_lines, some, untied_lines
from treille.cli.text import aligned, cell, wrapped
from treille.core.links import Evidence
from treille.core.spelling import with_clitic
from treille.graph.links import ConstructionLink, Link, NominalizationLink, SenseLink
from treille.graph.profile import Entry, Profile, VerbSense

_MOST = 4  # of each section, so that even a verb with a hundred senses fits three screens
_GENDERS = {"m": "masculine", "f": "feminine"}


class WordPage:
    def __init__(self, profile: Profile, brief: bool, whole: bool) -> None:
        self._profile, self._brief = profile, brief
        self._most = None if whole else _MOST
        self._quoted: set[str] = set()

    def lines(self) -> Iterator[str]:
        """A verb with several senses is only summed up, unless the whole is asked for."""
        profile = self._profile
        yield self._heading()
        if profile.verb_senses:
            yield from ("", *sense_lines(profile.verb_senses, whole=not self._most))
        if self._most and len(profile.verb_senses) > 1:
            yield from self._summary()
        else:
            yield from self._details()

    def sense_lines(self, sense: VerbSense) -> Iterator[str]:
        """One sense, with all its links and entries."""
        title = typer.style(cell(f"{sense.word} {sense.rank}"), bold=True, fg="cyan")
        yield f"{title}  {cell(sense.label)}  {typer.style(cell(sense.id), dim=True)}"
        for text, italic in ((sense.definition, False), (sense.example, True)):
            if text:
                yield wrapped(text, 2, italic=italic)
        own = Profile(
            self._profile.word,
            classes=sense.classes,
            senses=sense.synsets,
            constructions=sense.constructions,
            nominalizations=sense.nouns,
            entries=[entry for entry in self._profile.entries if entry.entry in sense.entries],
        )
        yield from WordPage(own, self._brief, whole=True)._details()

    def _summary(self) -> Iterator[str]:
        yield from _titled(
            {"In no sense": untied_lines(self._profile), "Typically said of": self._predications()}
        )
        yield ""
        frames = [frame.frame for frame in self._profile.frames]
        for title, names in (
            ("Frames", frames),
            ("Multiword verbs", self._profile.multiword_verbs),
        ):
            if names:
                yield wrapped(f"{title}: {some(names, '; ', _MOST)}", 0)
        yield wrapped("Add --sense N for a sense's details and evidence, or --all.", 0, dim=True)

    def _heading(self) -> str:
        profile = self._profile
        genders = " or ".join(_GENDERS.get(gender, gender) for gender in profile.genders)
        kind = f"{genders} {profile.word.label.lower()}".strip()
        if profile.frequency:
            kind += (
                f", {profile.frequency:,.{0 if profile.frequency >= 10 else 2}f} per million words"
            )
        only_with_se = {sense.pronominal for sense in profile.verb_senses} == {True}
        word = self._pronominal() if only_with_se else profile.word.lemma
        return f"{typer.style(cell(word), bold=True, fg='cyan')}  {kind}"

    def _details(self) -> Iterator[str]:
        profile = self._profile
        sections = {
            "Classes": self._classes(),
            "Constructions": self._constructions(),
            "Frames": self._frames(),
            "Event nouns": self._nominalizations(profile.nominalizations),
            "Names the event of": self._nominalizations(profile.base_verbs),
            "Artifact classes": self._artifact_classes(),
            "Typically said of": self._predications(),
            "Synsets" if profile.word.label == "Verb" else "Senses": self._senses(profile.senses),
            "Doubted senses": self._doubted_senses(),
            "Uses in the lexicons": self._entries(),
            "Multiword verbs": (wrapped(verb, 2) for verb in profile.multiword_verbs),
        }
        return _titled(sections)

    def _frames(self) -> Iterator[str]:
        frames = self._profile.frames[: self._most]
        for frame, line in zip(
            frames, aligned([(f.frame, f.sources) for f in frames]), strict=True
        ):
            yield wrapped(line, 2)
            if frame.example and not self._brief:
                yield wrapped(frame.example, 6, italic=True, dim=True)
        yield from self._rest(self._profile.frames)
        if features := [feature.feature for feature in self._profile.features]:
            yield wrapped(f"features: {cell(features)}", 2)

    def _classes(self) -> Iterator[str]:
        links = self._profile.classes
        return self._links(links, [(link.subclass or link.vn_class, link.roles) for link in links])

    def _constructions(self) -> Iterator[str]:
        """Under their class, whose grid they express."""
        links = self._profile.constructions[: self._most]
        order = list(dict.fromkeys(link.vn_class for link in self._profile.classes))
        order += [link.vn_class for link in links]
        grouped = sorted(links, key=lambda link: order.index(link.vn_class))
        for (vn_class, grid), group in groupby(grouped, lambda link: (link.vn_class, link.grid)):
            own = list(group)
            yield wrapped(f"of {vn_class}, whose grid is {grid}", 2, italic=True)
            yield from self._links(own, [(link.frame, link.linking) for link in own])
        yield from self._rest(self._profile.constructions)

    def _nominalizations(self, links: list[NominalizationLink]) -> Iterator[str]:
        of_verb = self._profile.word.label == "Verb"
        rows = [(k.noun if of_verb else k.verb, some(k.meanings, "; "), k.mapping) for k in links]
        return self._links(links, rows)

    def _artifact_classes(self) -> Iterator[str]:
        links = self._profile.artifact_classes
        return self._links(links, [(link.artifact_class,) for link in links])

    def _predications(self) -> Iterator[str]:
        rows = [
            (fit.artifact_class, f"as {fit.slot}", self._pronominal() * fit.pronominal)
            for fit in self._profile.appropriate_to
        ]
        return (wrapped(line, 2) for line in aligned(rows))

    def _senses(self, links: list[SenseLink]) -> Iterator[str]:
        return self._links(links, [(link.synset, link.english[:4]) for link in links])

    def _doubted_senses(self) -> Iterator[str]:
        links = self._profile.doubted_senses
        if self._most and links:
            yield wrapped(f"{len(links)} of WOLF's, probably wrong: add --all to see them", 2)
        else:
            yield from self._senses(links)

    def _entries(self) -> Iterator[str]:
        for entry in self._profile.entries[: self._most]:
            heading = [entry.entry.removeprefix("entry:"), self._pronominal() * entry.pronominal]
            yield wrapped("  ".join(filter(None, [*heading, cell(entry.translations)])), 2)
            if entry.example:
                yield wrapped(entry.example, 6, italic=True)
            if not self._brief:
                yield from (wrapped(line, 6, dim=True) for line in _entry_frames(entry))
        yield from self._rest(self._profile.entries)

    def _rest(self, items: Sequence[object]) -> Iterator[str]:
        if self._most and len(items) > self._most:
            yield wrapped(f"and {len(items) - self._most} more: add --all to see them", 2)

    def _links(self, links: Sequence[Link], rows: Sequence[Sequence[object]]) -> Iterator[str]:
        """A line for each of the best links, after its score; then its meaning and its evidence."""
        table = [
            (f"{link.score:.2f}", *row, self._use(link), f"({link.origin})")
            for link, row in zip(links, rows, strict=True)
        ][: self._most]
        for link, line in zip(links, aligned(table), strict=False):
            colour = "green" if link.score >= 0.8 else "yellow" if link.score >= 0.5 else "red"
            score = f"{link.score:.2f}"
            yield wrapped(line, 2).replace(score, typer.style(score, fg=colour), 1)
            if isinstance(link, SenseLink):
                yield from _meaning(link, self._quoted)
            if isinstance(link, ConstructionLink) and link.semantics and not self._brief:
                yield wrapped(" ".join(link.semantics), 8)
            if not self._brief:
                yield from (wrapped(reason, 8, dim=True) for reason in _reasons(link.evidence))
        yield from self._rest(links)

    def _use(self, link: Link) -> str:
        """The verb's se if the link needs it, and the senses that have the link if some may not."""
        word = link.key.word if self._profile.word.label == "Noun" else self._pronominal()
        senses = self._profile.verb_senses
        ranks = [sense.rank for sense in senses if len(senses) > 1 and sense.has(link)]
        return f"{word * link.pronominal} {f'in sense {cell(ranks)}' * bool(ranks)}".strip()

    def _pronominal(self) -> str:
        return with_clitic(self._profile.word.lemma)


def _titled(sections: dict[str, Iterator[str]]) -> Iterator[str]:
    for title, section in sections.items():
        if lines := list(section):
            yield from ("", typer.style(title, bold=True), *lines)


def _meaning(sense: SenseLink, quoted: set[str]) -> Iterator[str]:
    """Its definition, and its example unless that is among those already `quoted`."""
    # An English gloss goes on with its examples, in quotes.
    if definition := sense.definition or sense.gloss.partition('; "')[0]:
        yield wrapped(definition, 8)
    if sense.example and sense.example not in quoted:
        quoted.add(sense.example)
        yield wrapped(sense.example, 8, italic=True)


def _entry_frames(entry: Entry) -> list[str]:
    return aligned([(f.frame, f.prepositions, f.restrictions) for f in entry.frames])


def _reasons(evidence: list[Evidence]) -> Iterator[str]:
    """A reason that several sources give is said once."""
    sources: dict[str, list[str]] = {}
    for reason in evidence:
        sources.setdefault(f"{reason.kind}: {reason.text}", []).append(reason.source)
    for text, names in sources.items():
        yield f"{text} [{', '.join(filter(None, names))}]" if any(names) else text
