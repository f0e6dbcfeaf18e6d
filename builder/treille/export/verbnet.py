"""The French verb classes as VerbNet XML, a file a class."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from treille.core.frames import REFLEXIVE, arguments_of, roles_of
from treille.core.ids import node_id, split_id
from treille.core.predicates import Predicate, read_predicates, role_in
from treille.export.markup import comment, escaped
from treille.export.output import output_folder
from treille.export.view import View
from treille.graph.links import Link
from treille.graph.notices import NOTICES
from treille.graph.schema import EDGES, NODES

PREPOSITIONS = {"AOBJ": "à", "DEOBJ": "de", "POBJ": ""}  # which one a POBJ takes is up to the verb
CLITICS = {"REFL": "se", "EN": "en", "IL": "il"}
CLAUSES = {"VPinf": "to_inf", "Ssub": "that_comp"}
# VerbNet's DTD, extended in XML's own way with the three attributes that Treille gives a member.
PROLOGUE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE VNCLASS SYSTEM "vn_class-3.dtd" [
 <!ATTLIST MEMBER frames CDATA #IMPLIED origin CDATA #IMPLIED score CDATA #IMPLIED>
]>
"""
SCHEMA = (
    'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    'xsi:noNamespaceSchemaLocation="vn_schema-3.xsd"'
)
_EVENT = re.compile(r"\w+\(E\d*\)|[Eeë]\d*")


def write(view: View, folder: Path) -> None:
    view.require("verbs", "VerbNet XML")
    members = defaultdict(list)
    for member in view.links("MEMBER_OF"):
        members[member.to_id].append(member)
    classes = _Classes(view)
    kinds = [EDGES["MEMBER_OF"], EDGES["LICENSES"], NODES["VerbnetClass"], NODES["Construction"]]
    credits = view.credits(view.sources_of([*kinds, NODES["Entry"]]))
    with output_folder(folder, credits) as draft:
        for vn_class, name, roles in view.rows(NODES["VerbnetClass"], "id", "name", "roles"):
            if vn_class in members:
                text = "\n".join(classes.lines(name, roles, members[vn_class]))
                (draft / f"{Path(name).name}.xml").write_bytes(text.encode())


class _Classes:
    def __init__(self, view: View) -> None:
        self.frames = dict(view.rows(EDGES["USES_FRAME"], "from_id", "to_id"))
        self.linkings = dict(view.rows(NODES["Construction"], "id", "linking"))
        self.semantics = dict(view.rows(NODES["Construction"], "id", "semantics"))
        examples = dict(view.rows(NODES["Entry"], "id", "example"))
        # An entry's example shows only some of its frames.
        self.examples = {
            (row["entry"], row["pattern"]): examples[row["entry"]]
            for row in view.build.table("entry_frames", ["entry", "pattern", "shown"]).to_pylist()
            if row["shown"]
        }
        class_of = dict(view.rows(EDGES["OF_CLASS"], "from_id", "to_id"))
        # For each class and verb, the constructions licensed, with the entries behind them.
        self.licensed: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
        for verb, construction, entries in view.rows(
            EDGES["LICENSES"], "from_id", "to_id", "entries"
        ):
            self.licensed[class_of[construction], verb][construction] = entries

    def lines(self, name: str, roles: list[str], members: list[Link]) -> Iterator[str]:
        licensed = {member.key: self._constructions(name, member) for member in members}
        constructions = sorted({found for member in members for found in licensed[member.key]})
        numbers = {construction: str(n) for n, construction in enumerate(constructions, 1)}
        yield PROLOGUE + comment(NOTICES["verbnet"]).rstrip()
        yield f'<VNCLASS ID="{escaped(name)}" {SCHEMA}>\n <MEMBERS>'
        for member in members:
            form = member.key.word.replace(" ", "_")
            frames = " ".join(numbers[construction] for construction in licensed[member.key])
            yield (
                f'  <MEMBER name="{escaped(form)}" wn="" frames="{frames}" '
                f'origin="{member.origin}" score="{member.score}"/>'
            )
        yield " </MEMBERS>\n <THEMROLES>"
        yield from (f'  <THEMROLE type="{escaped(r)}"><SELRESTRS/></THEMROLE>' for r in roles)
        yield " </THEMROLES>\n <FRAMES>"
        for construction, number in numbers.items():
            best_first = sorted(members, key=lambda member: -member.score)
            entries = [
                e for member in best_first for e in licensed[member.key].get(construction, ())
            ]
            yield "  <FRAME>"
            yield from self._frame(construction, number, entries)
            yield from self._semantics(construction, name, roles)
            yield "  </FRAME>"
        yield " </FRAMES>\n <SUBCLASSES/>\n</VNCLASS>\n"

    def _constructions(self, name: str, member: Link) -> dict[str, list[str]]:
        """Casser alternates with se casser, but a pronominal member takes no frame without se."""
        found = self.licensed[node_id("VerbnetClass", name), member.from_id].items()
        return {c: e for c, e in found if not member.pronominal or REFLEXIVE in self.frames[c]}

    def _frame(self, construction: str, number: str, entries: list[str]) -> Iterator[str]:
        pattern, linking = split_id(self.frames[construction])[1], self.linkings[construction]
        example = next(filter(None, (self.examples.get((e, pattern)) for e in entries)), "")
        yield (
            f'   <DESCRIPTION descriptionNumber="{number}" primary="{pattern}" '
            f'secondary="{escaped(linking)}" xtag=""/>'
        )
        yield f"   <EXAMPLES><EXAMPLE>{escaped(example)}</EXAMPLE></EXAMPLES>"
        yield f"   <SYNTAX>{''.join(_syntax(pattern, linking))}</SYNTAX>"

    def _semantics(self, construction: str, name: str, roles: list[str]) -> Iterator[str]:
        """The DTD wants a predicate. Where the build has none, the class's name stands for one."""
        linked = [pair.partition("=")[2] for pair in self.linkings[construction].split(",") if pair]
        stand_in = Predicate(name.partition("-")[0], ("during(E)", *linked))
        yield "   <SEMANTICS>"
        for predicate in read_predicates(" ".join(self.semantics[construction])) or [stand_in]:
            negation = ' bool="!"' * predicate.negated
            arguments = "".join(
                f'<ARG type="{_argument_type(argument, roles)}" value="{escaped(argument)}"/>'
                for argument in predicate.arguments
            )
            yield (
                f'    <PRED{negation} value="{escaped(predicate.name)}">'
                f"<ARGS>{arguments}</ARGS></PRED>"
            )
        yield "   </SEMANTICS>"


def _argument_type(argument: str, roles: list[str]) -> str:
    if _EVENT.fullmatch(argument):
        return "Event"
    if role_in(argument) in roles or argument.startswith("?"):
        return "ThemRole"
    return "Constant" if argument.islower() else "VerbSpecific"


def _syntax(pattern: str, linking: str) -> Iterator[str]:
    """The frame in word order: the subject, any clitic, the verb, then the complements."""
    before: list[str] = []
    after: list[str] = []
    for (function, category), role in zip(
        arguments_of(pattern), roles_of(pattern, linking), strict=True
    ):
        side = before if function in ("SUJ", "DUMMY") else after
        if function in PREPOSITIONS:
            side.append(f'<PREP value="{PREPOSITIONS[function]}"><SELRESTRS/></PREP>')
        if category in CLITICS:
            side.append(f'<LEX value="{CLITICS[category]}"/>')
        else:
            clause = CLAUSES.get(category)
            restriction = f'<SYNRESTR Value="+" type="{clause}"/>' if clause else ""
            side.append(f'<NP value="{escaped(role)}"><SYNRESTRS>{restriction}</SYNRESTRS></NP>')
    yield from (*before, "<VERB/>", *after)
