"""The enriched French wordnet as WN-LMF 1.3."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from treille.core.ids import split_id
from treille.errors import TreilleError
from treille.export.forms import inflected_forms, without_ligatures
from treille.export.markup import escaped, name_part
from treille.export.output import write_lines
from treille.export.verb_senses import Entry, VerbSenses
from treille.export.view import VALIDATED, View, credit_lines, licences, synset_definitions
from treille.graph.links import SenseLink
from treille.graph.notices import NOTICE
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


def write(view: View, path: Path) -> None:
    view.require("wordnet", "WN-LMF")
    wordnet = _Wordnet(view)
    if not wordnet.entries:
        raise TreilleError("No sense passes these filters, and WN-LMF needs one. Loosen them.")
    write_lines(path, wordnet.lines())


class _Wordnet:
    def __init__(self, view: View) -> None:
        self.view = view
        self.quotations = view.quotations()
        self.sources = {"wordnet", "cili", *self.quotations.values()}
        self.entries: dict[Entry, list[SenseLink]] = defaultdict(list)
        for sense in view.senses():
            self.entries[sense.from_id, sense.pronominal].append(sense)
            self.sources.update(sense.sources)
        self.entries = dict(self.entries)
        self.ids = {}
        for entry, senses in self.entries.items():
            self.ids[entry] = f"{LEXICON}-w-{name_part(senses[0].key.word)}-{senses[0].to_id[-1]}"
        self.forms = inflected_forms(view.build, {word for word, _ in self.entries})
        if self.forms:
            self.sources.add("lefff")
        verbs = VerbSenses(view, self.entries)
        self.frames = verbs.frames()
        self.sources.update(view.sources_of([EDGES["HAS_FRAME"]]))
        self.derivations = self._derivations(verbs)

    def lines(self) -> Iterator[str]:
        credits = self.view.credits(self.sources)
        rights = " | ".join([*credit_lines(credits), " ".join(NOTICE.split())])
        yield PROLOGUE
        yield '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        yield (
            f'<Lexicon id="{LEXICON}" label="Treille French wordnet" language="fr" email="" '
            f'license="{escaped(licences(credits))}" version="{self.view.version}" '
            f'dc:rights="{escaped(rights)}">\n'
        )
        yield from map(self._entry, self.entries)
        yield from self._synsets()
        for pattern in sorted({frame for frames in self.frames.values() for frame in frames}):
            yield (
                f'<SyntacticBehaviour id="{_frame_id(pattern)}" '
                f'subcategorizationFrame="{escaped(pattern)}"/>\n'
            )
        yield "</Lexicon>\n</LexicalResource>\n"

    def _sense_id(self, sense: SenseLink) -> str:
        return f"{self.ids[sense.from_id, sense.pronominal]}-{sense.to_id[:-2]}"

    def _entry(self, entry: Entry) -> str:
        senses = self.entries[entry]
        lemma, pos = senses[0].key.word, senses[0].to_id[-1]
        lines = [
            f'<LexicalEntry id="{self.ids[entry]}">\n'
            f' <Lemma writtenForm="{escaped(lemma)}" partOfSpeech="{pos}"/>\n',
            *[f' <Form writtenForm="{escaped(form)}"/>\n' for form in self._forms(entry, lemma)],
        ]
        for sense in senses:
            sense_id = self._sense_id(sense)
            frames = " ".join(map(_frame_id, self.frames.get(sense.key, ())))
            subcat = f' subcat="{frames}"' if frames else ""
            content = "".join(self.derivations.get(sense_id, ()))
            if sense.example:
                content += f"  {self._quoted('Example', sense.example)}"
            lines.append(
                f' <Sense id="{sense_id}" synset="{LEXICON}-{sense.to_id}"{subcat} '
                f'confidenceScore="{sense.score}" dc:type="{sense.origin}" '
                f'dc:source="{" ".join(sense.sources)}"'
                + (f' note="{VALIDATED}"' if sense.validated else "")
                + (f">\n{content} </Sense>\n" if content else "/>\n")
            )
        return "".join(lines) + "</LexicalEntry>\n"

    def _forms(self, entry: Entry, lemma: str) -> list[str]:
        """The other spellings that find an entry. *Lave* finds *laver*, and not *se laver* too."""
        word, pronominal = entry
        forms = [lemma]
        if not (pronominal and (word, False) in self.entries):
            forms += [split_id(word)[1], *self.forms.get(word, ())]
        return list(dict.fromkeys([*forms, *map(without_ligatures, forms)]))[1:]

    def _quoted(self, tag: str, text: str, attributes: str = "") -> str:
        """A French definition or example, with its source."""
        if source := self.quotations.get(text):
            attributes += f' dc:source="{source}"'
        return f'<{tag} language="fr"{attributes}>{escaped(text)}</{tag}>\n'

    def _definitions(self, senses: list[SenseLink]) -> str:
        return "".join(
            " " + self._quoted("Definition", text, f' sourceSense="{self._sense_id(sense)}"')
            for text, sense in synset_definitions(senses).items()
        )

    def _synsets(self) -> Iterator[str]:
        """Every synset, the empty ones too: without them, paths to hypernyms would break."""
        members = defaultdict(list)
        for sense in sorted((s for e in self.entries.values() for s in e), key=lambda s: -s.score):
            members[sense.to_id].append(sense)
        related: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        for name, (forward, backward) in RELATIONS.items():
            for start, end in self.view.rows(EDGES[name], "from_id", "to_id"):
                if start != end:
                    related[start][forward, end] = related[end][backward, start] = None
        for synset, ili, gloss, lexname in self.view.rows(
            NODES["Synset"], "id", "ili", "gloss", "lexname"
        ):
            own = members.pop(synset, [])
            senses = " ".join(map(self._sense_id, own))
            spacing = "" if gloss == " ".join(gloss.split()) else ' xml:space="preserve"'
            yield (
                f'<Synset id="{LEXICON}-{synset}" ili="{ili}" partOfSpeech="{synset[-1]}" '
                + (f'members="{senses}"' if senses else 'lexicalized="false"')
                + f' lexfile="{lexname}">\n'
                + (self._definitions(own) if own else "")
                + (gloss and f' <Definition language="en"{spacing}>{escaped(gloss)}</Definition>\n')
                + "".join(
                    f' <SynsetRelation relType="{relation}" target="{LEXICON}-{target}"/>\n'
                    for relation, target in related.pop(synset, ())
                )
                + "</Synset>\n"
            )

    def _derivations(self, verbs: VerbSenses) -> dict[str, list[str]]:
        """The relations between senses, both ways, that the nominalizations give."""
        relations = defaultdict(list)
        for link, pair in verbs.derivations():
            self.sources.update(link.sources)
            kind = "derivation" if link.morphological else 'other" dc:type="nominalization'
            ids = [self._sense_id(sense) for sense in pair]
            for start, end in (ids, ids[::-1]):
                relations[start].append(
                    f'  <SenseRelation relType="{kind}" target="{end}" '
                    f'confidenceScore="{link.score}"/>\n'
                )
        return relations


@cache
def _frame_id(pattern: str) -> str:
    return f"{LEXICON}-frame-{pattern.replace(':', '.').replace(',', '-')}"
