"""The whole graph as N-Triples, following schema/rdf.toml."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from treille.core.frames import REFLEXIVE, arguments_of, roles_of
from treille.core.ids import split_id
from treille.core.spelling import with_clitic
from treille.export.terms import (
    MAPPING,
    PREFIXES,
    Column,
    document,
    joined,
    literals,
    paths,
    statements,
    term,
)
from treille.export.view import EVERYTHING, QUOTED, QUOTING, View
from treille.graph.notices import NOTICE
from treille.graph.schema import EDGES, NODES, Kind


class Triples:
    """Iterates over pieces of an N-Triples document."""

    def __init__(self, view: View, base: str) -> None:
        self.view, self.base = view, base
        self.lexicon = f"<{base}lexicon>"
        self.pronominal_verbs: set[str] = set()
        self.pronominal_senses = dict(view.rows(NODES["VerbSense"], "id", "pronominal"))

    def __iter__(self) -> Iterator[bytes]:
        yield from self._credits()
        for kind in EVERYTHING:
            describe = self._edges if kind.starts else self._nodes
            yield from (describe(kind, batch) for batch in self.view.batches(kind))
        yield from self._arguments()
        yield from self._pronominal_entries()

    def _iris(self, *parts: Column) -> pa.Array:
        return joined(f"<{self.base}", *parts, ">")

    def _credits(self) -> Iterator[bytes]:
        lexicon = pa.array([self.lexicon])
        yield document(
            *_typed(lexicon, ["lime:Lexicon", "prov:Entity"]),
            statements(lexicon, "dct:title", '"Treille, a lexical knowledge graph of French"@en'),
            statements(lexicon, "dct:rights", literals(pa.array([NOTICE]), "en")),
            statements(lexicon, "lime:language", '"fr"'),
            statements(lexicon, "dct:identifier", f'"{self.view.version}"'),
        )
        if credits := self.view.credits(self.view.sources_of(EVERYTHING)):
            table = pa.RecordBatch.from_pylist(credits)
            sources = self._iris("source:", table["name"])
            fields = {"title": "dct:title", "version": "tr:version", "licence": "dct:rights"}
            fields |= {"credit": "tr:credit", "homepage": "tr:homepage"}
            yield document(
                *_typed(sources, ["tr:Source", "prov:Entity"]),
                *(statements(sources, p, literals(_given(table[f]))) for f, p in fields.items()),
                statements(lexicon[0], "prov:wasDerivedFrom", sources),
            )

    def _nodes(self, kind: Kind, batch: pa.RecordBatch) -> bytes:
        path = paths(batch["id"])
        lines = self._described(self._iris(path), kind.name, batch.drop_columns("id"))
        lines += self._credited(self._iris(path), kind, batch)
        if not kind.word:
            return document(*lines)
        return self._lexical_entries(path, batch["lemma"], lines)

    def _described(self, nodes: pa.Array, label: str, properties: pa.RecordBatch) -> list[pa.Array]:
        mapping = MAPPING["nodes"][label]
        constants = mapping.get("constants", {}).items()
        return [
            *_typed(nodes, mapping["classes"]),
            *(statements(nodes, predicate, term(value)) for predicate, value in constants),
            *self._properties(nodes, properties, mapping.get("properties", {})),
        ]

    def _lexical_entries(self, path: pa.Array, written: pa.Array, lines: list[pa.Array]) -> bytes:
        entries, forms = self._iris(path), self._iris(path, "/form")
        multiword = pc.if_else(pc.match_substring(path, "%20"), entries, None)
        return b"".join(
            [
                document(
                    *lines,
                    *_typed(multiword, ["ontolex:MultiWordExpression"]),
                    statements(entries, "ontolex:canonicalForm", forms),
                    *_typed(forms, ["ontolex:Form"]),
                    statements(forms, "ontolex:writtenRep", literals(written, "fr")),
                ),
                document(statements(self.lexicon, "lime:entry", entries)),
            ]
        )

    def _edges(self, kind: Kind, batch: pa.RecordBatch) -> bytes:
        mapping = MAPPING["edges"][kind.name]
        start, end = paths(batch["from_id"]), paths(batch["to_id"])
        if (pronominal := self._pronominal(kind, batch)) is not None:
            self.pronominal_verbs.update(batch["from_id"].filter(pronominal).to_pylist())
            start = pc.if_else(pronominal, joined(start, "/se"), start)
        starts, ends = self._iris(start), self._iris(end)
        direct = [statements(starts, mapping["predicate"], ends)]
        if not kind.properties:
            return document(*direct)
        slot = ("/", paths(batch["slot"])) if "slot" in kind.properties else ()
        links = self._iris(start, f"/{kind.name.lower()}/", end, *slot)
        if "back" in mapping:
            direct.append(statements(starts, mapping["back"], links))
        qualified = document(
            *_typed(links, mapping["classes"]),
            statements(links, mapping.get("from", "tr:from"), starts),
            statements(links, mapping.get("to", "tr:to"), ends),
            *self._properties(links, batch.drop_columns(list(kind.keys))),
            *self._credited(links, kind, batch),
            *(self._behaviours(links, batch["to_id"]) if kind.name == "HAS_FRAME" else ()),
        )
        return b"".join([document(*direct), qualified])

    def _behaviours(self, links: pa.Array, frames: pa.Array) -> Iterator[pa.Array]:
        """OntoLex lets no two entries share a frame, so each has a copy with its arguments."""
        distinct = frames.dictionary_encode()
        patterns = [split_id(frame)[1] for frame in distinct.dictionary.to_pylist()]
        yield statements(links, "tr:pattern", literals(pa.array(patterns)).take(distinct.indices))
        functions = [[argument.function for argument in arguments_of(p)] for p in patterns]
        for place in range(max(map(len, functions))):
            names = [_function(own[place]) if place < len(own) else None for own in functions]
            predicates = pa.array(names, pa.string()).take(distinct.indices)
            arguments = self._iris(paths(frames), f"/{place + 1}")
            yield from _having(
                links, predicates, pc.if_else(predicates.is_valid(), arguments, None)
            )

    def _credited(self, senses: pa.Array, kind: Kind, batch: pa.RecordBatch) -> Iterator[pa.Array]:
        for column in QUOTED if kind.name in QUOTING else ():
            sources = self._iris("source:", self.view.quoted_from(column, batch[column]))
            yield statements(senses, f"tr:{column}Source", sources)

    def _pronominal(self, kind: Kind, batch: pa.RecordBatch) -> pa.Array | None:
        """Which edges start from a lexical entry of their own: <verb:évanouir/se>, s'évanouir."""
        if kind.name == "HAS_FRAME":
            return pc.match_substring(batch["to_id"], REFLEXIVE)
        if kind.name == "HAS_VERB_SENSE":
            return pa.array([self.pronominal_senses[sense] for sense in batch["to_id"].to_pylist()])
        return batch["pronominal"] if "pronominal" in kind.properties and not kind.implies else None

    def _pronominal_entries(self) -> Iterator[bytes]:
        if verbs := sorted(self.pronominal_verbs):
            verb = paths(pa.array(verbs))
            written = pa.array([with_clitic(split_id(word)[1]) for word in verbs])
            entries = self._iris(verb, "/se")
            lines = self._described(entries, "Verb", pa.record_batch({"lemma": written}))
            lines.append(statements(entries, "tr:pronominalOf", self._iris(verb)))
            yield self._lexical_entries(joined(verb, "/se"), written, lines)

    def _properties(
        self, subjects: pa.Array, properties: pa.RecordBatch, own: dict | None = None
    ) -> Iterator[pa.Array]:
        mappings = MAPPING["properties"] | (own or {})
        for name, column in zip(properties.column_names, properties.columns, strict=True):
            mapping = mappings.get(name, {"predicate": f"tr:{name}"})
            if pa.types.is_list(column.type):
                offsets = pc.subtract(column.offsets, column.offsets[0])
                objects = pa.ListArray.from_arrays(offsets, self._terms(column.flatten(), mapping))
            else:
                objects = self._terms(column, mapping)
            yield statements(subjects, mapping["predicate"], objects)

    def _terms(self, values: pa.Array, mapping: dict) -> pa.Array:
        values = _given(values) if values.type == pa.string() else values
        if mapping.get("flag"):
            values = pc.if_else(values, values, None)
        if terms := mapping.get("terms"):
            found = pc.index_in(values, pa.array(list(terms)))
            return pa.array([term(name) for name in terms.values()]).take(found)
        if "under" in mapping:
            prefix, _, local = mapping["under"].partition(":")
            return joined(f"<{PREFIXES.get(prefix, self.base)}{local}", paths(values), ">")
        return literals(values, mapping.get("language", ""), mapping.get("datatype", ""))

    def _arguments(self) -> Iterator[bytes]:
        """The arguments of each frame, and of each construction with their roles."""
        patterns = dict(self.view.rows(NODES["Frame"], "id", "pattern"))
        frames = dict(self.view.rows(EDGES["USES_FRAME"], "from_id", "to_id"))
        owners = [(frame, pattern, "") for frame, pattern in patterns.items()] + [
            (construction, patterns[frames[construction]], linking)
            for construction, linking in self.view.rows(NODES["Construction"], "id", "linking")
        ]
        rows = [row for owner in owners for row in _argument_rows(*owner)]
        if rows:
            table = pa.RecordBatch.from_pylist(rows)
            owner = paths(table["owner"])
            arguments = self._iris(owner, "/", table["position"].cast(pa.string()))
            yield document(
                *_having(self._iris(owner), table["predicate"], arguments),
                *_typed(arguments, ["synsem:SyntacticArgument"]),
                *self._properties(arguments, table.drop_columns(["owner", "predicate"])),
            )


def _argument_rows(owner: str, pattern: str, linking: str) -> Iterator[dict[str, object]]:
    linked = zip(arguments_of(pattern), roles_of(pattern, linking), strict=True)
    for position, ((function, category), role) in enumerate(linked, 1):
        yield {
            "owner": owner,
            "predicate": _function(function),
            "position": position,
            "function": function,
            "category": category,
            "role": role,
        }


def _function(function: str) -> str:
    return term(MAPPING["arguments"].get(function, "synsem:synArg"))


def _having(frames: pa.Array, functions: pa.Array, arguments: pa.Array) -> list[pa.Array]:
    """That each frame has the argument, and in which function."""
    general = statements(frames, "synsem:synArg", arguments)
    return [general, joined(frames, " ", functions, " ", arguments, " .\n")]


def _typed(subjects: pa.Array, classes: list[str]) -> list[pa.Array]:
    return [statements(subjects, "rdf:type", term(name)) for name in classes]


def _given(texts: pa.Array) -> pa.Array:
    """An empty text says nothing, so it gives no triple."""
    return pc.if_else(pc.equal(texts, ""), None, texts)
