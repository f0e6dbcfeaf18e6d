"""The reasons behind a membership, in words: translations, synsets, frames, concept, neighbours."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from treille.core.ids import node_id
from treille.core.links import Evidence
from treille.core.matrices import cells_at, codes, columns_of, matrix, product_terms
from treille.knowledge.triangulation import agreements
from treille.learning.evidence import SHOWN, Reason, explained, grouped, listed, rows_of
from treille.methods.verb_classes.model import Classifier, Training
from treille.methods.verb_classes.signals.meaning import LEXICONS

RELATED = 0.1  # the least vote of a cognate or a base that is worth telling
NEIGHBOURS = 3


def explain(links: pd.DataFrame, classifier: Classifier, training: Training) -> pd.DataFrame:
    """Add `evidence` and `sources`."""
    cells = links.assign(
        row=codes(links["verb"], classifier.verbs),
        column=codes(links["vn_class"], classifier.classes),
    ).query("row >= 0")
    stated = (
        Reason(link, Evidence("source", f"Verbenet lists it in {subclass}"), ["verbenet"])
        for link, subclass in rows_of(links[links["origin"] == "source"], "subclass")
    )
    reasons = chain(
        stated,
        *(reason(cells, classifier) for reason in (_translations, _synsets, _relatives, _frames)),
        *(reason(cells, classifier, training) for reason in (_concepts, _neighbours)),
    )
    return explained(links, reasons, ["verbnet"])


def _translations(links: pd.DataFrame, classifier: Classifier) -> Iterator[Reason]:
    rows = classifier.readings.translations.sort_values("entry", ascending=False, kind="stable")
    of_verb = grouped(rows.set_index("verb"), "english", "source", "target")
    members = set(
        zip(*(side.tolist() for side in classifier.english.members.nonzero()), strict=True)
    )
    for link, verb, column in rows_of(links, "verb", "column"):
        if known := of_verb.get(verb):
            inside = [row for row in known if (row[2], column) in members]
            english, sources, _ = zip(*(inside or known), strict=True)
            where = "in this class" if inside else "not listed in this class"
            yield Reason(link, Evidence("translation", f"{listed(english)} ({where})"), sources)


def _synsets(links: pd.DataFrame, classifier: Classifier) -> Iterator[Reason]:
    """The likeliest synset at or near a sense key of the class, and the languages that agree."""
    meaning, english = classifier.meaning, classifier.english
    best = product_terms(meaning.synsets, meaning.synset_votes.T, links["row"], links["column"])[2]
    links, best = links[best >= 0], best[best >= 0]
    row, column = links["row"].to_numpy(), links["column"].to_numpy()
    links = links.assign(
        synset=english.synsets[best],
        keyed=cells_at(english.keyed, best, column),
        **{name: cells_at(cells, row, best) for name, cells in meaning.lexicons.items()},
    )
    foreign = links[["verb", "synset"]].reset_index(names="link").merge(meaning.triangulations)
    agreeing = dict(agreements(foreign.set_index("link"), "it"))
    for link, synset, keyed, *lexicons in rows_of(links, "synset", "keyed", *LEXICONS):
        text = f"{synset} is {'a sense' if keyed else 'close to a sense'} of an English member"
        text += f"; {agreeing[link]}" if link in agreeing else ""
        sources = (names for names, has in zip(LEXICONS.values(), lexicons, strict=True) if has)
        yield Reason(link, Evidence("synset", text, (synset,)), ["wordnet", *chain(*sources)])


def _relatives(links: pd.DataFrame, classifier: Classifier) -> Iterator[Reason]:
    meaning = classifier.meaning
    english, verbs = classifier.english.words.tolist(), classifier.verbs.tolist()
    for signal, relation, relatives, names in (
        (meaning.cognate_votes, "resembles English", meaning.cognates, english),
        (meaning.bases @ meaning.votes, "is built on", meaning.bases, verbs),
    ):
        votes = signal[links["row"], links["column"]]
        for link, verb, row in rows_of(links[votes > RELATED], "verb", "row"):
            words = listed(names[column] for column in columns_of(relatives, row)[0])
            yield Reason(link, Evidence("morphology", f"{verb} {relation} {words}"))


def _frames(links: pd.DataFrame, classifier: Classifier) -> Iterator[Reason]:
    frames = classifier.readings.frames.sort_values("base", ascending=False, kind="stable")
    of_entry = grouped(frames.set_index("id"), "pattern", "source")
    for link, entries in rows_of(links, "entries"):
        if rows := [row for entry in entries for row in of_entry.get(entry, [])]:
            patterns, sources = zip(*rows, strict=True)
            shown = list(dict.fromkeys(patterns))[:SHOWN]
            ids = tuple(node_id("Frame", pattern) for pattern in shown)
            yield Reason(link, Evidence("frame", "; ".join(shown), ids), sources)


def _concepts(links: pd.DataFrame, classifier: Classifier, training: Training) -> Iterator[Reason]:
    overlap, names = training.overlap, classifier.concepts.tolist()
    concept, column = np.nonzero(overlap.f)
    of_class = matrix(column, concept, overlap.f.T.shape, overlap.f[concept, column])
    _, f, best = product_terms(of_class, overlap.extents.T, links["column"], links["row"])
    aligned = dict(zip(overlap.groups, overlap.concepts, strict=True))
    links = links.assign(concept=best, f=f)[best >= 0]
    for link, column, concept, f in rows_of(links, "column", "concept", "f"):
        how = "aligned with" if concept == aligned[column] else "that overlaps"
        text = f"in a concept {how} this class (F {f:.2f})"
        yield Reason(link, Evidence("concept", text, (names[concept],)))


def _neighbours(
    links: pd.DataFrame, classifier: Classifier, training: Training
) -> Iterator[Reason]:
    neighbours, verbs = classifier.neighbours, classifier.verbs.tolist()
    of_class = [np.flatnonzero(column) for column in training.labels[neighbours.known].T]
    for link, row, column in rows_of(links, "row", "column"):
        members = of_class[column][neighbours.known[of_class[column]] != row]
        closest = members[np.argsort(-neighbours.similarity[row, members], kind="stable")]
        if names := [verbs[number] for number in neighbours.known[closest[:NEIGHBOURS]]]:
            ids = tuple(node_id("Verb", name) for name in names)
            reason = Evidence("neighbour", f"like Verbenet's {listed(names)}", ids)
            yield Reason(link, reason, ["verbenet"])
