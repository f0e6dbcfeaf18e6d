"""A cached stage is never stale: its digest covers all the code and data behind it."""

import ast
import shutil
import subprocess
import sys

import pytest

import treille.fca
import treille.review
from treille.core.fingerprint import PACKAGE, imports, modules_behind
from treille.pipeline.run import ORDER

LAZY = {*treille.__all__, *treille.fca.__all__, *treille.review.__all__}
LAZY_PACKAGES = ("treille", "treille.fca", "treille.review")


@pytest.mark.parametrize("stage", ORDER.values(), ids=lambda stage: stage.name)
def test_a_stage_imports_nothing_in_a_way_that_the_digest_misses(stage):
    for module in modules_behind(stage.function.partition(":")[0]):
        place = PACKAGE.joinpath(*module.split(".")[1:])
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module in LAZY_PACKAGES:
                # These import their public names at first use, unseen.
                assert not {name.name for name in node.names} & LAZY, module


def test_imports_are_found_as_the_parser_finds_them():
    for file in PACKAGE.rglob("*.py"):
        found = set(imports(text := file.read_text(encoding="utf-8")))
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                assert {start + alias.name for alias in node.names} <= found, file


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
