"""The reasons behind a membership, in words: translations, synsets, frames, concept, neighbours."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from treille.core.ids import node_id
from treille.core.links import Evidence, write_evidence
from treille.core.matrices import Matrix, columns_of
from treille.methods.verb_classes.classifier import Classifier, Lessons

SHOWN = 4


class Witness:
    """Explains the links of one prediction."""

    def __init__(self, classifier: Classifier, lessons: Lessons, members: pd.DataFrame) -> None:
        self.classifier, self.lessons = classifier, lessons
        meanings, uses, english = classifier.meanings, classifier.uses, classifier.english
        self.verbs, self.synsets = classifier.verbs.tolist(), english.synsets.tolist()
        self.english_verbs = english.verbs.tolist()
        self.members = set(zip(members["english"], members["vn_class"], strict=True))
        self.translations = _grouped(meanings.translations, "verb", ["english", "head", "source"])
        frames = uses.frames.sort_values("base", ascending=False, kind="stable")
        self.frames = _grouped(frames, "id", ["pattern", "source"])
        self.keyed, self.near = english.keyed.toarray(), english.near.toarray()
        self.concepts_of = lessons.overlap.extents.T.tocsr()
        self.aligned = dict(zip(lessons.overlap.groups, lessons.overlap.concepts, strict=True))
        self.class_members = [
            np.flatnonzero(column) for column in lessons.labels[classifier.neighbours.known].T
        ]

    def explain(self, links: pd.DataFrame) -> pd.DataFrame:
        """Add `evidence` and `sources`."""
        verbs = self.classifier.verbs.get_indexer(links["verb"])
        classes = self.classifier.classes.get_indexer(links["vn_class"])
        evidence, sources = [], []
        for link, verb, vn_class in zip(links.itertuples(), verbs, classes, strict=True):
            reasons = list(self._reasons(link, verb, vn_class))
            evidence.append(write_evidence(reason for reason, _ in reasons))
            sources.append(sorted({"verbnet"}.union(*(behind for _, behind in reasons))))
        return links.assign(evidence=evidence, sources=sources)

    def _reasons(
        self, link: Any, verb: int, vn_class: int
    ) -> Iterator[tuple[Evidence, Sequence[str]]]:
        if link.origin == "source":
            yield Evidence("source", f"Verbenet lists it in {link.subclass}"), ["verbenet"]
        if verb >= 0:
            yield from self._translations(link)
            yield from self._synsets(verb, vn_class)
            yield from self._relatives(link, verb, vn_class)
            yield from self._frames(link)
            yield from self._concept(verb, vn_class)
            yield from self._neighbours(verb, vn_class)

    def _translations(self, link: Any) -> Iterator[tuple[Evidence, Sequence[str]]]:
        rows = self.translations.get(link.verb, [])
        members = [row for row in rows if (row[1], link.vn_class) in self.members]
        if rows:
            english, _, sources = zip(*(members or rows), strict=True)
            where = "in this class" if members else "not listed in this class"
            yield Evidence("translation", f"{_listed(english)} ({where})"), sources

    def _synsets(self, verb: int, vn_class: int) -> Iterator[tuple[Evidence, Sequence[str]]]:
        meanings = self.classifier.meanings
        synsets, chances = columns_of(meanings.synsets, verb)
        support = chances * (self.keyed[synsets, vn_class] + 0.4 * self.near[synsets, vn_class])
        if support.any():
            synset = synsets[support.argmax()]
            how = "a sense" if self.keyed[synset, vn_class] else "close to a sense"
            wordnets = [
                n for n, of in meanings.wordnets.items() if synset in columns_of(of, verb)[0]
            ]
            name = self.synsets[synset]
            text = f"{name} is {how} of an English member"
            yield Evidence("synset", text, (name,)), ["wordnet", *wordnets]

    def _relatives(
        self, link: Any, verb: int, vn_class: int
    ) -> Iterator[tuple[Evidence, Sequence[str]]]:
        meanings, signals = self.classifier.meanings, self.classifier.signals
        relatives: list[tuple[str, str, Matrix, list[str]]] = [
            ("morphology.cognate", "resembles English", meanings.cognates, self.english_verbs),
            ("morphology.base", "is built on", meanings.bases, self.verbs),
        ]
        for signal, relation, matrix, names in relatives:
            if signals[signal][verb, vn_class] > 0.1:
                words = _listed([names[column] for column in columns_of(matrix, verb)[0]])
                yield Evidence("morphology", f"{link.verb} {relation} {words}"), []

    def _frames(self, link: Any) -> Iterator[tuple[Evidence, Sequence[str]]]:
        if rows := [row for entry in link.entries for row in self.frames.get(entry, [])]:
            patterns, sources = zip(*rows, strict=True)
            shown = list(dict.fromkeys(patterns))[:SHOWN]
            ids = tuple(node_id("Frame", pattern) for pattern in shown)
            yield Evidence("frame", "; ".join(shown), ids), sources

    def _concept(self, verb: int, vn_class: int) -> Iterator[tuple[Evidence, Sequence[str]]]:
        concepts, _ = columns_of(self.concepts_of, verb)
        matches = self.lessons.overlap.f[concepts, vn_class]
        if matches.any():
            concept = concepts[matches.argmax()]
            how = "aligned with" if concept == self.aligned[vn_class] else "that overlaps"
            name = self.lessons.concepts[concept]
            text = f"in a concept {how} this class (F {matches.max():.2f})"
            yield Evidence("concept", text, (name,)), []

    def _neighbours(self, verb: int, vn_class: int) -> Iterator[tuple[Evidence, Sequence[str]]]:
        neighbours, members = self.classifier.neighbours, self.class_members[vn_class]
        members = members[neighbours.known[members] != verb]
        closest = members[np.argsort(-neighbours.similarity[verb, members], kind="stable")[:3]]
        if names := [self.verbs[number] for number in neighbours.known[closest]]:
            ids = tuple(node_id("Verb", name) for name in names)
            yield Evidence("neighbour", f"like Verbenet's {_listed(names)}", ids), ["verbenet"]


def _grouped(rows: pd.DataFrame, key: str, columns: list[str]) -> dict[str, list[tuple]]:
    groups: dict[str, list[tuple]] = {}
    for name, *values in zip(*(rows[column].tolist() for column in (key, *columns)), strict=True):
        groups.setdefault(name, []).append(tuple(values))
    return groups


def _listed(words: Sequence[str]) -> str:
    return ", ".join(list(dict.fromkeys(words))[:SHOWN])
