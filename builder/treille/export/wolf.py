"""The French wordnet in WOLF's own formats: the Open Multilingual Wordnet's tab file, and XML."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from treille.core.files import format_suffix
from treille.core.ids import word_id
from treille.export.markup import comment, escaped
from treille.export.output import write_lines
from treille.export.view import VALIDATED, View, credit_lines, licences, synset_definitions
from treille.graph.links import SenseLink
from treille.graph.notices import NOTICE
from treille.graph.schema import EDGES, NODES

# Edge types under the names that WOLF gives them.
RELATIONS = {
    "HYPERNYM": "hypernym",
    "INSTANCE_HYPERNYM": "instance_hypernym",
    "PART_OF": "holo_part",
    "MEMBER_HOLONYM": "holo_member",
    "SUBSTANCE_OF": "holo_portion",
    "DERIVATION": "eng_derivative",
    "PERTAINYM": "derived",
    "PARTICIPLE_OF": "participle",
    "ANTONYM": "near_antonym",
    "SIMILAR_TO": "similar_to",
    "ALSO_SEE": "also_see",
    "ATTRIBUTE": "be_in_state",
    "VERB_GROUP": "verb_group",
    "ENTAILS": "subevent",
    "CAUSES": "causes",
    "DOMAIN_TOPIC": "category_domain",
    "DOMAIN_REGION": "region_domain",
    "DOMAIN_USAGE": "usage_domain",
}


def write(view: View, path: Path, additions: bool = False) -> None:
    """Write XML if the name ends in .xml, else the tab format; all senses, or those WOLF lacks."""
    view.require("wordnet", "WOLF")
    published = _published(view) if additions else set()
    senses = [sense for sense in view.senses() if sense.key[1:] not in published]
    sources = {"wordnet", *(source for sense in senses for source in sense.sources)}
    if format_suffix(path) == ".xml":
        write_lines(path, _xml(view, senses, view.credits(sources), whole=not additions))
    else:
        quoted = view.quotations()
        sources.update(quoted[sense.definition] for sense in senses if sense.definition)
        write_lines(path, _tab(senses, view.credits(sources)))


def _published(view: View) -> set[tuple[str, str, bool]]:
    rows = view.build.table("wolf", ["pos", "lemma", "pronominal", "synset"]).to_pylist()
    return {(word_id(row["pos"], row["lemma"]), row["synset"], row["pronominal"]) for row in rows}


def _tab(senses: list[SenseLink], credits: list[dict[str, str]]) -> Iterator[str]:
    yield f"# Treille French wordnet\tfra\t\t{licences(credits)}\n"
    for line in [*credit_lines(credits), "", *NOTICE.splitlines()]:
        yield f"# {line}".rstrip() + "\n"
    synsets = defaultdict(list)
    for sense in senses:  # NLTK gives a word's synsets in the order of the rows
        yield f"{sense.to_id}\tfra:lemma\t{sense.key.word}\n"
        if sense.validated:  # a row of its own, since a fourth column would break NLTK
            yield f"{sense.to_id}\tfra:validated\t{sense.key.word}\n"
        synsets[sense.to_id].append(sense)
    for synset, own in synsets.items():
        for number, text in enumerate(synset_definitions(own)):
            yield f"{synset}\tfra:def\t{number}\t{' '.join(text.split())}\n"


def _xml(
    view: View, senses: list[SenseLink], credits: list[dict[str, str]], whole: bool
) -> Iterator[str]:
    """The whole wordnet has every synset and relation. Additions have only their own synsets."""
    synsets = defaultdict(list)
    for sense in senses:
        synsets[sense.to_id].append(sense)
    relations = defaultdict(list)
    for name, relation in RELATIONS.items() if whole else ():
        for start, end in view.rows(EDGES[name], "from_id", "to_id"):
            relations[start].append(f'<ILR type="{relation}">{_wolf_id(end)}</ILR>')
    yield '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE WN SYSTEM "debvisdic-strict.dtd">\n'
    yield from map(comment, [*credit_lines(credits), NOTICE])
    yield "<WN>\n"
    for synset, gloss in view.rows(NODES["Synset"], "id", "gloss"):
        if whole or synset in synsets:
            literals = (
                "".join(map(_literal, synsets.get(synset, ()))) or "<LITERAL>_EMPTY_</LITERAL>"
            )
            yield (
                f"<SYNSET>{''.join(relations.pop(synset, ()))}<ID>{_wolf_id(synset)}</ID>"
                f"<SYNONYM>{literals}</SYNONYM><DEF>{escaped(gloss)}</DEF>"
                f"<POS>{_wolf_id(synset)[-1]}</POS></SYNSET>\n"
            )
    yield "</WN>\n"


def _literal(sense: SenseLink) -> str:
    note = f"treille:{sense.origin}({sense.score})" + f";rank({sense.rank})" * bool(sense.rank)
    note += f";{VALIDATED}" * sense.validated
    return f'<LITERAL lnote="{note}">{escaped(sense.key.word)}</LITERAL>'


def _wolf_id(synset: str) -> str:
    return f"eng-30-{synset.replace('-r', '-b')}"
