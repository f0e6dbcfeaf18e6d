"""The wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import metadata
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from treille.errors import TreilleError, import_extra

ROOT = Path(__file__).parents[1]


def test_the_wheel_builds_the_sample_and_answers(tmp_path):
    ignored = shutil.ignore_patterns(".*", "build", "*.egg-info", "treille-home", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)
    backend = "import setuptools.build_meta as backend; backend.build_wheel('..')"
    subprocess.run([sys.executable, "-c", backend], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    packaged = {f.relative_to(source / "builder") for f in source.glob("builder/treille/**/*.*")}
    assert [file for file in packaged if not (tmp_path / "site" / file).exists()] == []

    # -S keeps the editable install out of the way; its dependencies come through the path.
    path = os.pathsep.join(
        [str(tmp_path / "site"), *(p for p in sys.path if p.endswith("-packages"))]
    )

    def treille(*arguments):
        command = [sys.executable, "-S", "-m", "treille", *arguments, "--home", "home"]
        env = os.environ | {"PYTHONPATH": path}
        return subprocess.check_output(command, cwd=tmp_path, env=env, encoding="utf-8")

    treille("build", "--sample")
    assert "AOBJ=Recipient" in treille("query", "verb_frame_grids", "--param", "verb=donner")
    treille("export", "rdf", "graph.ttl")


def test_every_declared_python_is_one_that_ladybug_supports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = list(SpecifierSet(project["requires-python"]).filter(f"3.{n}" for n in range(30)))
    assert declared == list(SpecifierSet(metadata("ladybug")["Requires-Python"]).filter(declared))
    named = [name.rpartition(" ")[2] for name in project["classifiers"] if "Python :: 3." in name]
    assert declared == named


def test_a_missing_extra_gives_the_command_that_installs_it():
    with pytest.raises(TreilleError, match=r'pip install "\.\[cluster\]"'):
        import_extra("no_such_module", "cluster")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "treille", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "numba", "ladybug", "neo4j", "fastapi"}
