"""A cached stage is never stale: its digest covers all the code and data behind it."""

import ast
import shutil
import subprocess
import sys

import pytest

import treille.fca
from treille.fingerprint import PACKAGE, modules_behind
from treille.pipeline.stages import GRAPH, STAGES

LAZY = {*treille.__all__, *treille.fca.__all__}


@pytest.mark.parametrize("stage", [*STAGES, GRAPH], ids=lambda stage: stage.name)
def test_a_stage_imports_nothing_in_a_way_that_the_digest_misses(stage):
    for module in modules_behind(stage.function.partition(":")[0]):
        place = PACKAGE.joinpath(*module.split(".")[1:])
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                assert not [name for name in node.names if name.name.startswith("treille")], module
            elif isinstance(node, ast.ImportFrom) and node.module in ("treille", "treille.fca"):
                # These two import their public names at first use, unseen.
                assert not {name.name for name in node.names} & LAZY, module


def test_the_digest_follows_imports_and_data_files(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "sample", "web")
    copy = shutil.copytree(PACKAGE, tmp_path / "treille", ignore=ignored)
    program = "from treille.fingerprint import code_digest as d; print(d('treille.verbs.grids'))"

    def digest_after_editing(file):
        file.write_bytes(file.read_bytes() + b"\n")
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)

    first = digest_after_editing(copy / "cli" / "build.py")
    assert digest_after_editing(copy / "export" / "lmf.py") == first
    second = digest_after_editing(copy / "tally.py")
    assert len({first, second, digest_after_editing(min(copy.glob("verbs/data/*")))}) == 3
