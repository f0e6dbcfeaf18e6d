"""A cached stage is never stale: its digest covers all the code and data behind it."""

import ast
import shutil
import subprocess
import sys

import pytest

import treille.fca
from treille.core.fingerprint import PACKAGE, modules_behind
from treille.pipeline.stages import GRAPH, STAGES

LAZY = {*treille.__all__, *treille.fca.__all__}


@pytest.mark.parametrize("stage", [*STAGES, GRAPH], ids=lambda stage: stage.name)
def test_a_stage_imports_nothing_in_a_way_that_the_digest_misses(stage):
    for module in modules_behind(stage.function.partition(":")[0]):
        place = PACKAGE.joinpath(*module.split(".")[1:])
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module in ("treille", "treille.fca"):
                # These two import their public names at first use, unseen.
                assert not {name.name for name in node.names} & LAZY, module


def test_the_digest_follows_imports_and_data_files(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "sample", "web")
    copy = shutil.copytree(PACKAGE, tmp_path / "treille", ignore=ignored)
    grids = copy / "methods" / "verb_classes" / "grids.py"
    with grids.open("a", encoding="utf-8") as code:
        code.write("def late():\n    import treille.export.markup\n")
    program = (
        "from treille.core.fingerprint import code_digest;"
        "print(code_digest('treille.methods.verb_classes.grids'))"
    )

    def digest_after_editing(file):
        file.write_bytes(file.read_bytes() + b"\n")
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)

    first = digest_after_editing(copy / "cli" / "build.py")
    assert digest_after_editing(copy / "export" / "lmf.py") == first
    behind = [copy / "core/tally.py", copy / "export/markup.py", min(grids.parent.glob("data/*"))]
    assert len({first, *map(digest_after_editing, behind)}) == 4
