"""The public face of the exports."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from treille.core.links import ORIGINS
from treille.core.output import check_output
from treille.core.progress import QUIET, Progress
from treille.export import bulk, lmf, rdf, verbnet, wolf
from treille.export.rdf import DEFAULT_BASE
from treille.export.view import View
from treille.graph.layers import chosen_layers
from treille.home import Home
from treille.pipeline.inputs import home_inputs
from treille.pipeline.refresh import refresh

if TYPE_CHECKING:
    from rdflib import Graph


class Exporter:
    """Writes the current build, with the latest decisions, in other tools' formats.

    It writes the links that Treille believes; or, given a `min_score`, all that score as much,
    doubted senses included. Links not of one of the `origins` are left out. So are sentences
    quoted from the builder's own corpus, unless `corpus_sentences` is set. With `layers`, it
    writes only those, and the nodes that their edges reach.
    """

    def __init__(
        self,
        home: Home | Path | str | None = None,
        *,
        min_score: float | None = None,
        origins: Collection[str] = ORIGINS,
        layers: Collection[str] | None = None,
        corpus_sentences: bool = False,
        progress: Progress = QUIET,
    ) -> None:
        wanted = [origins] if isinstance(origins, str) else origins
        chosen = chosen_layers(layers)
        self._home = Home(home)
        self._view = View(refresh(home, progress), min_score, wanted, corpus_sentences, chosen)

    def rdf(self, path: Path | str, base: str = DEFAULT_BASE) -> None:
        """The whole graph, as .ttl, .nt or .jsonld, with IRIs under `base`."""
        rdf.write(self._view, self._output(path), base)

    def lmf(self, path: Path | str) -> None:
        """The French wordnet as WN-LMF."""
        lmf.write(self._view, self._output(path))

    def wolf(self, path: Path | str, additions: bool = False) -> None:
        """The French wordnet, or only what it adds to WOLF, as native .xml or as a tab file."""
        wolf.write(self._view, self._output(path), additions)

    def verbnet(self, folder: Path | str) -> None:
        """The verb classes as VerbNet XML, a file a class."""
        verbnet.write(self._view, self._output(folder))

    def csv(self, folder: Path | str) -> None:
        """The whole graph, as files for `neo4j-admin database import`."""
        bulk.write(self._view, self._output(folder))

    def rdflib(self, base: str = DEFAULT_BASE) -> Graph:
        """The whole graph in memory."""
        return rdf.as_rdflib(self._view, base)

    def _output(self, path: Path | str) -> Path:
        check_output(Path(path), home_inputs(self._home))
        return Path(path)
