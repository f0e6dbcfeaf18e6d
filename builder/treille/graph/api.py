"""The graph as Python users and the explorer see it, whichever store holds it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from treille.core.ids import WORD_LABELS, node_id, split_id
from treille.graph.guard import require_values
from treille.graph.library import Parameter, find_query
from treille.graph.profile import Profile, read_profile
from treille.graph.rows import QueryError, Rows, Store
from treille.graph.spelling import LABELS, Speller, Word
from treille.home import Build, Home

if TYPE_CHECKING:
    import pandas as pd

    from treille.graph.console import Limits

_FEW = 10  # words: searching the store for more costs as much as indexing it


class Graph:
    """The current build of a home, or the graph loaded in the Neo4j at a URI. Read-only.

    Threads may share one. It keeps answering from the build that was current when it was opened.
    """

    def __init__(self, home: Home | Path | str | None = None, neo4j: str | None = None) -> None:
        self.build: Build | None = None
        self._store: Store
        self._address: Path | str
        if neo4j is not None:
            from treille.graph.server import Neo4jStore

            self._address, self._store = neo4j, Neo4jStore(neo4j)
        else:
            from treille.graph.embedded import EmbeddedStore, open_database

            self.build = Home(home).current()
            self._address = self.build.store.resolve()
            self._store = EmbeddedStore(open_database(self._address))
        self._speller = Speller(self._store)

    def query(self, name: str, /, **values: Any) -> pd.DataFrame:
        """Run a query of the library: `graph.query("verb_frames", verb="donner")`."""
        return self.rows(name, **values).frame()

    def rows(self, name: str, /, **values: Any) -> Rows:
        """The same as `query`, without pandas."""
        query = find_query(name)
        for key, parameter in query.parameters.items():
            if isinstance(values.get(key), str):
                values[key] = self._resolved(parameter, values[key])
        return query.run(self._store, values)

    def cypher(self, text: str, /, **values: Any) -> pd.DataFrame:
        """Run your own Cypher, with a value for each `$name`. Use `console` for other people's."""
        return self.cypher_rows(text, **values).frame()

    def cypher_rows(self, text: str, /, **values: Any) -> Rows:
        """The same as `cypher`, without pandas."""
        require_values(text, values)
        return self._store.run(text, values)

    def console(self, text: str, limits: Limits | None = None) -> Rows:
        """Run untrusted Cypher. It can only read the graph, within limits."""
        from treille.graph.console import Limits, run_untrusted

        return run_untrusted(self._address, text, limits or Limits())

    def lookup(self, text: str, pos: str | None = None) -> list[Word]:
        """The words that a text or an id names. `pos` is n, v, a or r.

        The exact spelling wins, so that pêcher does not find pécher; pecher finds both.
        """
        return self._speller.lookup(text, _labels(pos))

    def suggest(self, text: str, limit: int = 10) -> list[Word]:
        """Words for a search box, from the start of one."""
        return self._speller.suggest(text, limit)

    def respell(self, text: str) -> list[str]:
        """Lemmas to offer when `lookup` finds none."""
        return self._speller.respell(text)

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
            self._speller.index()
        found = {text: [word.id for word in self.lookup(text, pos)] for text in missed}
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

    def _resolved(self, parameter: Parameter, text: str) -> str | list[str]:
        """A word as typed becomes ids. An unknown one stays as it is, and matches nothing."""
        if parameter.type == "Word":
            return [word.id for word in self._speller.lookup(text)] or text
        if parameter.type not in LABELS:
            return text
        words = self._speller.lookup(text, (parameter.type,))
        if len(words) > 1:
            choices = " or ".join(word.lemma for word in words)
            raise QueryError(f"'{text}' could be {choices}. Write the one that you mean.")
        return words[0].id if words else text

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _labels(pos: str | None) -> tuple[str, ...]:
    if pos is not None and pos not in WORD_LABELS:
        raise QueryError(f"pos is one of {', '.join(WORD_LABELS)}, not {pos!r}.")
    return (WORD_LABELS[pos],) if pos else LABELS
