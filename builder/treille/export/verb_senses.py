"""What a verb's senses give to its members of synsets: their frames and their event nouns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias, cast

from treille.core.frames import REFLEXIVE
from treille.core.ids import node_id, split_id
from treille.export.view import View
from treille.graph.links import Key, NominalizationLink, SenseLink
from treille.graph.schema import EDGES, NODES

EVENT_FILES = ("noun.act", "noun.event", "noun.process")

Entry: TypeAlias = tuple[str, bool]  # a word, and whether it is pronominal: se réveiller is its own
Pair: TypeAlias = tuple[SenseLink, SenseLink]  # a verb's synset and a noun's


class VerbSenses:
    """A verb that has no `VerbSense`, as in a migrated build, counts as one meaning."""

    def __init__(self, view: View, entries: Mapping[Entry, list[SenseLink]]) -> None:
        self.view, self.entries = view, entries
        lemmas = view.rows(NODES["VerbSense"], "id", "lemma")
        self.verbs = {sense: node_id("Verb", lemma) for sense, lemma in lemmas}
        self.divided = set(self.verbs.values())
        tied = set(view.rows(EDGES["IN_SYNSET"], "from_id", "to_id", "pronominal"))
        self.synsets = {
            sense: [
                link
                for se in (False, True)
                for link in entries.get((verb, se), ())
                if (sense, link.to_id, se) in tied
            ]
            for sense, verb in self.verbs.items()
        }
        self.derived = set(view.rows(EDGES["DERIVATION"], "from_id", "to_id"))
        lexnames = view.rows(NODES["Synset"], "id", "lexname")
        self.events = {synset for synset, lexname in lexnames if lexname in EVENT_FILES}

    def frames(self) -> dict[Key, list[str]]:
        """The patterns of each of a verb's synsets: those of the senses that it expresses."""
        found: dict[Key, set[str]] = defaultdict(set)
        for links, frames in self._framed():
            for link in links:
                own = (frame for frame in frames if (REFLEXIVE in frame) == link.pronominal)
                found[link.key].update(split_id(frame)[1] for frame in own)
        return {key: sorted(patterns) for key, patterns in found.items()}

    def derivations(self) -> Iterator[tuple[NominalizationLink, Pair]]:
        """The pairs of synsets that each nominalization joins."""
        named = defaultdict(list)
        for sense, noun, se in self.view.rows(
            EDGES["HAS_EVENT_NOUN"], "from_id", "to_id", "pronominal"
        ):
            own = [link for link in self.synsets[sense] if link.pronominal == se]
            named[self.verbs[sense], noun, se].append(own)
        for link in cast("Iterator[NominalizationLink]", self.view.links("NOMINALIZED_AS")):
            verb = self.entries.get((link.from_id, link.pronominal), [])
            nouns = self.entries.get((link.to_id, False), [])
            if meanings := named.get(link.key[1:]):
                pairs = self._pairs(meanings, nouns)
            elif link.from_id in self.divided:
                pairs = self._related(verb, nouns)
            else:
                pairs = self._pairs([verb], nouns)
            yield from (
                (link, pair) for pair in {(v.key, n.key): (v, n) for v, n in pairs}.values()
            )

    def _pairs(self, meanings: list[list[SenseLink]], nouns: list[SenseLink]) -> list[Pair]:
        """Those that WordNet relates. Failing that, a meaning's commonest synset is paired with the
        noun's commonest event, if no other of the meanings that it names could be that event.
        """
        related = [pair for verbs in meanings for pair in self._related(verbs, nouns)]
        events = [sense for sense in nouns if sense.to_id in self.events]
        if related or (len(meanings) > 1 and len(events) > 1):
            return related
        return [pair for verbs in meanings for pair in zip(verbs[:1], events, strict=False)]

    def _related(self, verbs: list[SenseLink], nouns: list[SenseLink]) -> list[Pair]:
        return [(v, n) for v in verbs for n in nouns if (v.to_id, n.to_id) in self.derived]

    def _framed(self) -> Iterator[tuple[list[SenseLink], list[str]]]:
        """Each meaning's synsets, with the frames of its entries, then of its constructions."""
        for part, framing in (("GROUPS_ENTRY", "ALLOWS_FRAME"), ("USED_IN", "USES_FRAME")):
            frames = self._ends(framing)
            for sense, parts in self._ends(part).items():
                yield self.synsets[sense], [frame for own in parts for frame in frames[own]]
        for verb, own_frames in self._ends("HAS_FRAME").items():
            for se in (False, True) if verb not in self.divided else ():
                yield self.entries.get((verb, se), []), own_frames

    def _ends(self, type: str) -> dict[str, list[str]]:
        ends = defaultdict(list)
        for start, end in self.view.rows(EDGES[type], "from_id", "to_id"):
            ends[start].append(end)
        return ends
