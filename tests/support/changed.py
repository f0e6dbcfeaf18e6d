"""The sample's tables with some replaced, and the shared knowledge made again from them."""

import pkgutil

import pytest

from treille import knowledge
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.methods import word_senses
from treille.pipeline.cache import write_tables


@pytest.fixture
def changed(sample_tables, tmp_path):
    def change(sections=None, **tables):
        paths = dict(sample_tables.tables)

        def keep(made):
            paths.update(
                {name: tmp_path / f"{name}.parquet" for name in write_tables(made, tmp_path)}
            )

        keep(tables)
        for stage in (*knowledge.STAGES, word_senses.INDEXING):
            keep(pkgutil.resolve_name(stage.function)(Inputs(paths), Tally()))
        return Inputs(paths, sections=sections or {})

    return change
