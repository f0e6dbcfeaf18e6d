"""Fixtures that the whole suite shares. Those of one kind of real part are in support/."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from treille.home import Home
from treille.stage import Inputs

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
def sample_home(tmp_path_factory):
    """A home with the sample built. Copy it before changing it."""
    from treille.pipeline.build import build

    home = tmp_path_factory.mktemp("sample")
    build(home, sample=True)
    return home


@pytest.fixture(scope="session")
def real_home(shared, tmp_path_factory):
    """A home with the default build of the real sources. TREILLE_TEST_HOME names a ready one."""
    if ready := os.environ.get("TREILLE_TEST_HOME"):
        return Path(ready)
    from treille.pipeline.build import build

    home = tmp_path_factory.mktemp("real")
    build(home, mirror=shared / "data")
    return home


@pytest.fixture(scope="session")
def sample_tables(sample_home):
    return Inputs(Home(sample_home).current().tables)


@pytest.fixture(scope="session")
def real_tables(real_home):
    return Inputs(Home(real_home).current().tables)
