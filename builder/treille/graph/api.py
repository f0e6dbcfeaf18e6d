"""The graph as Python users and the explorer see it, whichever store holds it."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Self

from treille.core.ids import WORD_LABELS, node_id, split_id
from treille.errors import TreilleError
from treille.graph.arguments import Arguments
from treille.graph.diagnosis import explaining, unknown_names
from treille.graph.forms import forms_of
from treille.graph.guard import require_values
from treille.graph.library import find_query
from treille.graph.names import Names
from treille.graph.profile import Profile, read_profile
from treille.graph.rows import QueryError, Rows, Store
from treille.graph.spelling import LABELS, Speller, Word
from treille.home import Build, Home

if TYPE_CHECKING:
    import pandas as pd

    from treille.graph.console import Console, Limits

_LOG = logging.getLogger("treille")
_FEW = 10  # words: searching the store for more costs as much as indexing it


class Graph:
    """The current build of a home, or the graph loaded in the Neo4j at a URI. Read-only.

    Threads may share one. It keeps answering from the build that was current when it was opened.
    Neo4j holds no inflected forms: they come from the home's build, if it has one.
    """

    def __init__(
        self,
        home: Home | Path | str | None = None,
        neo4j: str | None = None,
        *,
        build: Build | None = None,
    ) -> None:
        self.build: Build | None = None
        self._store: Store
        self._address: Path | str
        if neo4j is not None:
            from treille.graph.server import Neo4jStore

            self._address, self._store = neo4j, Neo4jStore(neo4j)
        else:
            from treille.graph.embedded import EmbeddedStore, open_database

            self.build = build or Home(home).current()
            self._address = self.build.store.resolve()
            self._store = EmbeddedStore(open_database(self._address))
        lexicon = self.build
        with suppress(TreilleError):
            lexicon = lexicon or Home(home).stored()
        self.speller, self.names = Speller(self._store, forms_of(lexicon)), Names(self._store)

    @property
    def missing_layers(self) -> tuple[str, ...]:
        """The layers that a load into Neo4j left out. Profiles have nothing of them."""
        return self._store.missing_layers

    def query(self, name: str, /, **values: Any) -> pd.DataFrame:
        """Run a query of the library: `graph.query("verb_frames", verb="donner")`.

        A value that names nothing gives no rows, and a warning in the log that offers the nearest.
        """
        answer = self.rows(name, **values)
        for note in answer.notes:
            _LOG.warning(note)
        return answer.frame()

    def rows(self, name: str, /, **values: Any) -> Rows:
        """The same as `query`, without pandas, and with the warnings as `notes`."""
        query = find_query(name)
        arguments = Arguments(query, values, self.speller, self.names)
        answer = query.run(self._store, arguments.values)
        return replace(answer, notes=arguments.notes(bool(answer.rows)))

    def cypher(self, text: str, /, **values: Any) -> pd.DataFrame:
        """Run your own Cypher, with a value for each `$name`. Use `console` for other people's."""
        return self.cypher_rows(text, **values).frame()

    def cypher_rows(self, text: str, /, **values: Any) -> Rows:
        """The same as `cypher`, without pandas."""
        require_values(text, values)
        with explaining(text, embedded=self.build is not None):
            return _noted(self._store.run(text, values), text)

    def console(self, text: str, limits: Limits | None = None, stop: Event | None = None) -> Rows:
        """Run untrusted Cypher. It can only read the graph, within limits, until `stop` is set."""
        from treille.graph.console import Limits

        with explaining(text, embedded=self.build is not None):
            return _noted(self._console.run(text, limits or Limits(), stop or Event()), text)

    @cached_property
    def _console(self) -> Console:
        from treille.graph.console import Console

        return Console(self._address)

    def lookup(self, text: str, pos: str | None = None) -> list[Word]:
        """The words that a text or an id names. `pos` is n, v, a or r.

        The exact spelling wins, so that pêcher does not find pécher; pecher finds both.
        After lemmas come the words that the text is a form of, which have it as their `form`.
        """
        return self.speller.lookup(text, _labels(pos))

    def suggest(self, text: str, limit: int = 10) -> list[Word]:
        """Words for a search box, from the start of one."""
        return self.speller.suggest(text, limit)

    def respell(self, text: str) -> list[str]:
        """Lemmas to offer when `lookup` finds none."""
        return list(dict.fromkeys(word.lemma for word in self.speller.respell(text)))

    def profile(self, word: Word) -> Profile:
        """Everything known of a word that `lookup` gave, with the evidence for each link."""
        return read_profile(self._store, word)

    def senses(self, words: Iterable[str], pos: str | None = None) -> Rows:
        """The synsets of many words at once, commonest first, each with its direct hypernyms."""
        texts, labels = [words] if isinstance(words, str) else words, _labels(pos)
        # Most words come spelt as the graph has them, and need no search.
        ids = {text: [node_id(label, text) for label in labels] for text in texts}
        senses = self._senses(ids.values())
        missed = [text for text in ids if senses.keys().isdisjoint(ids[text])]
        if len(missed) > _FEW:
            self.speller.index()
        find, lemmas = self.speller.lookup, self.speller.lemmas
        found = {t: [word.id for word in lemmas(t, labels) or find(t, labels)] for t in missed}
        senses |= self._senses(found.values())
        return Rows(
            ["word", "lemma", "synset", "pronominal", "score", "hypernyms"],
            [
                [text, split_id(identifier)[1], *sense]
                for text, own in (ids | found).items()
                for identifier in own
                for sense in senses.get(identifier, ())
            ],
        )

    def _senses(self, groups: Iterable[list[str]]) -> dict[str, list[list[Any]]]:
        senses: dict[str, list[list[Any]]] = {}
        if ids := list(dict.fromkeys(chain.from_iterable(groups))):
            for identifier, *sense, _rank in self.rows("senses_and_hypernyms", ids=ids).rows:
                senses.setdefault(identifier, []).append(sense)
        return senses

    def close(self) -> None:
        if "_console" in vars(self):
            self._console.close()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _noted(answer: Rows, cypher: str) -> Rows:
    return answer if answer.rows else replace(answer, notes=list(unknown_names(cypher)))


def _labels(pos: str | None) -> tuple[str, ...]:
    if pos is not None and pos not in WORD_LABELS:
        raise QueryError(f"pos is one of {', '.join(WORD_LABELS)}, not {pos!r}.")
    return (WORD_LABELS[pos],) if pos else LABELS
