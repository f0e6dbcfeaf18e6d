"""The spaCy component: `nlp.add_pipe("treille")`, which an entry point registers."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from treille.annotation import annotator_of
from treille.annotation.records import Spans, described
from treille.corpus.parsing import conllu_of
from treille.corpus.reading import Block
from treille.errors import TreilleError
from treille.pipeline.refresh import refresh

SPANS = "treille"  # the key, in `doc.spans`, of every argument
# A token's attributes, by their keys in a record. Their values are plain, so a Doc can be saved.
_OF_RECORD = {
    "sense": "sense",
    "synset": "synset",
    "class": "verbnet_class",
    "frame": "verbnet_frame",
    "score": "score",
}
_STORED = (*_OF_RECORD.values(), "verbnet_spans", "artifact_classes")


class Component:
    def __init__(self, home: str | None) -> None:
        self._home = home
        annotator_of(refresh(home))  # a home with no build fails here, not at the first text
        for name in _STORED:
            Token.set_extension(name, default=None, force=True)
        Token.set_extension("verbnet_roles", getter=_roles, force=True)
        Doc.set_extension("predicates", getter=_predicates, force=True)

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) and not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
            raise TreilleError(
                "The component 'treille' needs tags and trees. Add it after the parser."
            )
        content, words = conllu_of(doc)
        block = Block(Path("text"), 1, content.encode(errors="replace"))
        tokens, predicates, artifacts = annotator_of(refresh(self._home)).analyse(block)
        spans, doc.spans[SPANS] = Spans(tokens), []
        for predicate in predicates:
            token, record = doc[words[predicate.token]], described(predicate, tokens)
            for key, name in _OF_RECORD.items():
                token._.set(name, record[key])
            found = spans.of(predicate)
            token._.verbnet_spans = [(role, words[a], words[b] + 1) for role, _, a, b in found]
            doc.spans[SPANS].extend(_roles(token))
        for noun, place in zip(artifacts.tokens, artifacts.place, strict=True):
            doc[words[noun]]._.artifact_classes = list(artifacts.distinct[place].classes)
        return doc


def _roles(token: Token) -> list[Span]:
    """A predicate's arguments, each labelled with its role."""
    return [Span(token.doc, start, end, role) for role, start, end in token._.verbnet_spans or ()]


def _predicates(doc: Doc) -> list[Token]:
    return [token for token in doc if token._.score is not None]


@Language.factory("treille", default_config={"home": None}, requires=["token.dep", "token.pos"])
def make_component(nlp: Language, name: str, home: Any) -> Component:
    return Component(home and str(home))
