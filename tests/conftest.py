"""Fixtures that the whole suite shares. Those of one kind of real part are in support/."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import treille
from treille.core.stage import Inputs
from treille.home import Home

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

pytest_plugins = [
    f"support.{file.stem}" for file in sorted((Path(__file__).parent / "support").glob("*.py"))
]


@pytest.fixture(scope="session")
def shared():
    """The folder of real data. CI must have it; elsewhere its tests are skipped."""
    folder = Path(os.environ.get("TREILLE_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no real data in {folder}")
    return folder.resolve()


@pytest.fixture(scope="session")
def cli():
    """Run `treille` as a user would, and return the finished process."""

    def run(*arguments, env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "treille", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, **(env or {})},
            **options,
        )

    return run


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Build a home once for all the test processes."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if os.environ.get("PYTEST_XDIST_WORKER") else root

    def build(name, **options):
        with FileLock(root / f"{name}.lock"):
            if not Home(root / name).pointer.exists():
                treille.build(root / name, **options)
        return root / name

    return build


@pytest.fixture(scope="session")
def sample_home(built):
    """A home with the sample built. Copy it before changing it."""
    return built("sample", sample=True)


@pytest.fixture(scope="session")
def real_home(shared, built):
    """A home with the default build of the real sources. TREILLE_TEST_HOME names a ready one."""
    return Path(os.environ.get("TREILLE_TEST_HOME") or built("real", mirror=shared / "data"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep in one process the tests that wait for the real build, and those that share Neo4j."""
    for item in items:
        slow = {"real_home", "neo4j_address", "neo4j_server"} & set(item.fixturenames)
        group = min(slow).partition("_")[0] if slow else item.path.relative_to(item.config.rootpath)
        item.add_marker(pytest.mark.xdist_group(str(group)))


@pytest.fixture(scope="session")
def sample_tables(sample_home):
    return Inputs(Home(sample_home).current().tables)


@pytest.fixture(scope="session")
def real_tables(real_home):
    return Inputs(Home(real_home).current().tables)
