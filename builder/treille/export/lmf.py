"""The enriched French wordnet as WN-LMF 1.3."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from treille.core.frames import REFLEXIVE
from treille.core.ids import split_id
from treille.errors import TreilleError
from treille.export.markup import escaped, name_part
from treille.export.output import write_lines
from treille.export.senses import VALIDATED, Sense, senses_of
from treille.export.view import View, credit_lines
from treille.graph.schema import EDGES, NODES

LEXICON = "treille-fr"
# The `wn` library wants these two lines to the letter.
PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.3.dtd">\n'
)
# Edge types as LMF relations, each with its reverse. LMF has derivation, pertainym and participle
# between senses only, and those of English words say nothing of French ones.
RELATIONS = {
    "HYPERNYM": ("hypernym", "hyponym"),
    "INSTANCE_HYPERNYM": ("instance_hypernym", "instance_hyponym"),
    "PART_OF": ("holo_part", "mero_part"),
    "MEMBER_HOLONYM": ("holo_member", "mero_member"),
    "SUBSTANCE_OF": ("holo_substance", "mero_substance"),
    "ANTONYM": ("antonym", "antonym"),
    "SIMILAR_TO": ("similar", "similar"),
    "VERB_GROUP": ("similar", "similar"),
    "ALSO_SEE": ("also", "also"),
    "ATTRIBUTE": ("attribute", "attribute"),
    "ENTAILS": ("entails", "is_entailed_by"),
    "CAUSES": ("causes", "is_caused_by"),
    "DOMAIN_TOPIC": ("domain_topic", "has_domain_topic"),
    "DOMAIN_REGION": ("domain_region", "has_domain_region"),
    "DOMAIN_USAGE": ("exemplifies", "is_exemplified_by"),
}
EVENT_FILES = ("noun.act", "noun.event", "noun.process")

Entry = tuple[str, bool]  # a word, and whether it is pronominal: réveiller and se réveiller are two


def write(view: View, path: Path) -> None:
    wordnet = _Wordnet(view)
    if not wordnet.entries:
        raise TreilleError("No sense passes these filters, and WN-LMF needs one. Loosen them.")
    write_lines(path, wordnet.lines())


class _Wordnet:
    def __init__(self, view: View) -> None:
        self.view = view
        self.sources = {"wordnet", "cili"}
        self.entries: dict[Entry, list[Sense]] = defaultdict(list)
        for sense in senses_of(view):
            self.entries[sense.word, sense.pronominal].append(sense)
            self.sources.update(sense.sources)
        self.entries = dict(self.entries)
        self.ids = {}
        for entry, senses in self.entries.items():
            senses.sort(key=lambda sense: -sense.score)
            self.ids[entry] = f"{LEXICON}-w-{name_part(senses[0].form)}-{senses[0].pos}"
        self.frames = self._frames()
        self.derivations = self._derivations()

    def lines(self) -> Iterator[str]:
        credits = self.view.credits(self.sources)
        licences = "; ".join(dict.fromkeys(source["licence"] for source in credits))
        yield PROLOGUE
        yield '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        yield (
            f'<Lexicon id="{LEXICON}" label="Treille French wordnet" language="fr" email="" '
            f'license="{escaped(licences)}" version="{self.view.version}" '
            f'dc:rights="{escaped(" | ".join(credit_lines(credits)))}">\n'
        )
        yield from map(self._entry, self.entries)
        yield from self._synsets()
        for pattern in sorted({frame for frames in self.frames.values() for frame in frames}):
            yield (
                f'<SyntacticBehaviour id="{_frame_id(pattern)}" '
                f'subcategorizationFrame="{escaped(pattern)}"/>\n'
            )
        yield "</Lexicon>\n</LexicalResource>\n"

    def _sense_id(self, sense: Sense) -> str:
        return f"{self.ids[sense.word, sense.pronominal]}-{sense.synset[:-2]}"

    def _entry(self, entry: Entry) -> str:
        senses = self.entries[entry]
        frames = " ".join(map(_frame_id, self.frames.get(entry, ())))
        subcat = f' subcat="{frames}"' if frames else ""
        lines = [
            f'<LexicalEntry id="{self.ids[entry]}">\n'
            f' <Lemma writtenForm="{escaped(senses[0].form)}" partOfSpeech="{senses[0].pos}"/>\n'
        ]
        for sense in senses:
            sense_id = self._sense_id(sense)
            relations = self.derivations.get(sense_id)
            lines.append(
                f' <Sense id="{sense_id}" synset="{LEXICON}-{sense.synset}"{subcat} '
                f'confidenceScore="{sense.score}" dc:type="{sense.origin}" '
                f'dc:source="{" ".join(sense.sources)}"'
                + (f' note="{VALIDATED}"' if sense.validated else "")
                + (f">\n{''.join(relations)} </Sense>\n" if relations else "/>\n")
            )
        return "".join(lines) + "</LexicalEntry>\n"

    def _synsets(self) -> Iterator[str]:
        """Every synset, the empty ones too: without them, paths to hypernyms would break."""
        members = defaultdict(list)
        for sense in sorted((s for e in self.entries.values() for s in e), key=lambda s: -s.score):
            members[sense.synset].append(self._sense_id(sense))
        related: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        for name, (forward, backward) in RELATIONS.items():
            for start, end in self.view.rows(EDGES[name], "from_id", "to_id"):
                if start != end:
                    related[start][forward, end] = related[end][backward, start] = None
        for synset, ili, gloss, lexname in self.view.rows(
            NODES["Synset"], "id", "ili", "gloss", "lexname"
        ):
            senses = " ".join(members.pop(synset, ()))
            spacing = "" if gloss == " ".join(gloss.split()) else ' xml:space="preserve"'
            yield (
                f'<Synset id="{LEXICON}-{synset}" ili="{ili}" partOfSpeech="{synset[-1]}" '
                + (f'members="{senses}"' if senses else 'lexicalized="false"')
                + f' lexfile="{lexname}">\n'
                + (gloss and f' <Definition language="en"{spacing}>{escaped(gloss)}</Definition>\n')
                + "".join(
                    f' <SynsetRelation relType="{relation}" target="{LEXICON}-{target}"/>\n'
                    for relation, target in related.pop(synset, ())
                )
                + "</Synset>\n"
            )

    def _frames(self) -> dict[Entry, list[str]]:
        frames = defaultdict(list)
        for verb, frame, sources in self.view.rows(
            EDGES["HAS_FRAME"], "from_id", "to_id", "sources"
        ):
            if (entry := (verb, REFLEXIVE in frame)) in self.entries:
                frames[entry].append(split_id(frame)[1])
                self.sources.update(sources)
        return frames

    def _derivations(self) -> dict[str, list[str]]:
        """The relations between senses, both ways, that the nominalizations give."""
        relations = defaultdict(list)
        columns = ("from_id", "pronominal", "to_id", "morphological", "score", "sources")
        for verb, pronominal, noun, morphological, score, sources in self.view.rows(
            EDGES["NOMINALIZED_AS"], *columns
        ):
            kind = "derivation" if morphological else 'other" dc:type="nominalization'
            for pair in self._sense_pairs((verb, pronominal), (noun, False)):
                self.sources.update(sources)
                ids = [self._sense_id(sense) for sense in pair]
                for start, end in (ids, ids[::-1]):
                    relations[start].append(
                        f'  <SenseRelation relType="{kind}" target="{end}" '
                        f'confidenceScore="{score}"/>\n'
                    )
        return relations

    def _sense_pairs(self, verb: Entry, noun: Entry) -> list[tuple[Sense, Sense]]:
        """The senses whose synsets WordNet relates; failing that, the likeliest event sense."""
        verbs, nouns = self.entries.get(verb, []), self.entries.get(noun, [])
        pairs = [(v, n) for v in verbs for n in nouns if (v.synset, n.synset) in self._derived]
        events = [sense for sense in nouns if sense.synset in self._events]
        return pairs or list(zip(verbs[:1], events, strict=False))

    @cached_property
    def _derived(self) -> set[tuple[str, ...]]:
        return set(self.view.rows(EDGES["DERIVATION"], "from_id", "to_id"))

    @cached_property
    def _events(self) -> set[str]:
        rows = self.view.rows(NODES["Synset"], "id", "lexname")
        return {synset for synset, lexname in rows if lexname in EVENT_FILES}


def _frame_id(pattern: str) -> str:
    return f"{LEXICON}-frame-{pattern.replace(':', '.').replace(',', '-')}"
