"""The user's home folder: settings, decisions and builds."""

from __future__ import annotations

import hashlib
import json
import os
import pkgutil
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treille.errors import InputError, TreilleError

if TYPE_CHECKING:
    import pyarrow as pa

BUILD_FORMAT = 2
BASE_WORDS = "base."  # opens the name of a label's table of the words that the graph's base has
DEFAULT_HOME = Path("treille-home")
USER_FILES = ("treille.toml", "decisions.tsv")
_BUILD_FILES = ("current", "builds", "cache", ".build.lock", ".decisions.lock")


@dataclass(frozen=True)
class Build:
    """A finished build, which never changes.

    Its manifest gives the `format`, the `sources` used (name, title, version, licence, credit,
    homepage), the `report` (the stages' counts), the `warnings` and the `sizes` of the graph.
    The graph itself is in the tables `nodes.<Label>` and `edges.<TYPE>`; `candidates.<TYPE>` holds
    the scored links that were left out of it. The other tables are those of the stages.
    """

    path: Path
    revision: str = ""  # if set, its store holds later decisions than its tables do

    @property
    def id(self) -> str:
        """A digest of the content: the same inputs give the same id."""
        return self.path.name

    @property
    def store(self) -> Path:
        return (self.revisions / self.revision if self.revision else self.path) / "graph.lbdb"

    @property
    def revisions(self) -> Path:
        return self.path / "revisions"

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return json.loads((self.path / "manifest.json").read_bytes())

    @cached_property
    def tables(self) -> dict[str, Path]:
        return {file.stem: file for file in sorted((self.path / "tables").glob("*.parquet"))}

    @property
    def outdated(self) -> bool:
        """Whether another version of Treille assembled it, to another format or schema."""
        made_for = self.manifest["format"], self.manifest.get("schema")
        return made_for != (BUILD_FORMAT, schema_digest())

    @property
    def proposed(self) -> dict[str, str]:
        """The digests of the methods' tables, which no decision changes."""
        decided = ("nodes.", "edges.", "candidates.", BASE_WORDS, "set_aside.graph")
        digests = self.manifest["tables"].items()
        return {name: digest for name, digest in digests if not name.startswith(decided)}

    def table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        import pyarrow.parquet as pq

        return pq.ParquetFile(self.tables[name]).read(columns)


class Home:
    """A folder that holds builds, and the two files that cannot be rebuilt."""

    def __init__(self, path: Home | Path | str | None = None) -> None:
        chosen = path.path if isinstance(path, Home) else path
        self.path: Path = Path(
            chosen or os.environ.get("TREILLE_HOME") or DEFAULT_HOME
        ).expanduser()
        if os.fsencode(self.path) != str(self.path).encode(errors="replace"):
            raise InputError(  # pyarrow and the store take no other path
                self.path, "this path is not read as UTF-8. Set PYTHONUTF8=1, or rename the folder."
            )
        self.settings = self.path / "treille.toml"
        self.decisions = self.path / "decisions.tsv"
        self.builds = self.path / "builds"
        self.pointer = self.path / "current"  # holds the id of the build in use

    def decisions_digest(self) -> str:
        """Changes whenever the decisions do. It is empty while there is no file of them."""
        if not self.decisions.exists():
            return ""
        return hashlib.sha256(self.decisions.read_bytes()).hexdigest()

    def current(self) -> Build:
        """The build in use. One that an earlier Treille made is migrated first."""
        build = self.stored()
        if build.outdated:  # named as a stage is, since the pipeline rests on this module
            return pkgutil.resolve_name("treille.pipeline.refresh:refresh")(self)
        return build

    def stored(self) -> Build:
        """The build in use as it is on disk, perhaps outdated."""
        try:
            build = Build(self.builds / self.pointer.read_text(encoding="utf-8").strip())
            version = build.manifest["format"]
        except (OSError, ValueError, KeyError) as error:
            raise TreilleError(
                f"There is no build in {self.path}. Run `treille build` (add --sample for a quick "
                "one), or name another folder with --home."
            ) from error
        if version not in range(1, BUILD_FORMAT + 1):
            raise TreilleError(
                f"The build in {self.path} has format {version}, and this Treille reads 1 to "
                f"{BUILD_FORMAT}. Run `treille build` again: your settings and decisions are kept."
            )
        _check_tables(build)
        return build


@cache
def schema_digest() -> str:
    text = (files("treille.schema") / "graph.toml").read_text(encoding="utf-8")
    return hashlib.sha256(text.encode()).hexdigest()


def home_that_owns(path: Path) -> Path | None:
    """The home, if any, in which this absolute path is the settings, the decisions or a build."""
    for place in (path, *path.parents):
        folder, name = place.parent, place.name.lower()  # some file systems ignore case
        built = (folder / ".build.lock").exists() or (
            (folder / "current").is_file() and (folder / "builds").is_dir()
        )
        if name in _BUILD_FILES and built:
            return folder
        if name in USER_FILES and (built or any((folder / own).exists() for own in USER_FILES)):
            return folder
    return None


@lru_cache  # the explorer asks for the current build at each request
def _check_tables(build: Build) -> None:
    """A Parquet file ends with a mark, which an interrupted copy lacks."""
    for name in build.manifest["tables"]:
        file = build.path / "tables" / f"{name}.parquet"
        with suppress(OSError), file.open("rb") as stream:
            stream.seek(-4, os.SEEK_END)
            if stream.read() == b"PAR1":
                continue
        raise InputError(
            file,
            "this part of the build is missing or cut short. Run `treille build` again: your "
            "settings and decisions are kept.",
        )
