"""The user's choice of corpus and sources: a build's options, and the section [build]."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from treille.core.stage import USER_CORPUS, Settings
from treille.errors import InputError, TreilleError
from treille.home import Build
from treille.sources.catalogue import CATALOGUE, check_roles, named


class BuildSettings(Settings, frozen=True):
    """Each setting stands for the option of that name. A relative path starts from the home."""

    section: ClassVar[str] = "build"

    corpus: str | tuple[str, ...] = ()
    sources: dict[str, str] = msgspec.field(default_factory=dict)
    without: str | tuple[str, ...] = ()
    with_: str | tuple[str, ...] = msgspec.field(default=(), name="with")


@dataclass(frozen=True)
class Choice:
    """How a build's inputs differ from the default. Paths are absolute, and names no patterns."""

    corpus: tuple[Path, ...] = ()
    sources: Mapping[str, Path] = field(default_factory=dict)
    without: frozenset[str] = frozenset()
    with_: frozenset[str] = frozenset()

    @classmethod
    def from_options(
        cls,
        corpus: Iterable[Path | str] | Path,
        sources: Mapping[str, Path | str],
        without: Iterable[str],
        with_: Iterable[str],
        folder: Path = Path(),
    ) -> Choice:
        """Check the names, and make the paths absolute, starting from `folder`."""
        for name, path in sources.items():
            if not path:
                raise TreilleError(f"The source '{name}' has no path. Write --source {name}=PATH.")
        if "" in (texts := _listed(corpus)):
            raise TreilleError("The corpus has an empty path. Name a file or a folder.")
        choice = cls(
            tuple(dict.fromkeys(_absolute(path, folder) for path in texts)),
            {name.lower(): _absolute(path, folder) for name, path in sources.items()},
            _names(without),
            _names(with_),
        )
        if USER_CORPUS in choice.without and choice.corpus:
            raise TreilleError(
                "The corpus is both asked for and left out. Drop one of the options."
            )
        if USER_CORPUS in choice.with_ - set(choice.own):
            raise TreilleError("Name your corpus: --corpus PATH.")
        check_roles(choice.sources, choice.without - {USER_CORPUS}, choice.with_ - {USER_CORPUS})
        return choice

    @classmethod
    def from_settings(cls, section: Mapping[str, Any], home: Path) -> Choice:
        found = BuildSettings.parse(section)
        return cls.from_options(found.corpus, found.sources, found.without, found.with_, home)

    @classmethod
    def of(cls, build: Build) -> Choice:
        """What a build was made with. Those of Treille 0.1.0 do not say."""
        found = build.manifest.get("choice", cls().as_settings())
        sources = {name: Path(path) for name, path in found["sources"].items()}
        names = (frozenset(found[option]) for option in ("without", "with"))
        return cls(tuple(map(Path, found["corpus"])), sources, *names)

    @property
    def own(self) -> dict[str, tuple[Path, ...]]:
        """The user's paths, by source. The corpus is one source, named `corpus`."""
        paths: dict[str, tuple[Path, ...]] = {name: (path,) for name, path in self.sources.items()}
        return {USER_CORPUS: self.corpus} | paths if self.corpus else paths

    @property
    def names(self) -> set[str]:
        """The sources about which it says something."""
        return {*self.own, *self.without, *self.with_}

    def changed_by(self, options: Choice) -> Choice:
        """Each source that the options name is as they say, and the others stay as they are."""
        changed = options.names
        defaults = {name for name, source in CATALOGUE.items() if source.role == "default"}
        optional = {name for name, source in CATALOGUE.items() if source.role == "opt-in"}
        return Choice(
            options.corpus if USER_CORPUS in changed else self.corpus,
            {n: path for n, path in self.sources.items() if n not in changed} | {**options.sources},
            (self.without - changed) | (options.without & defaults),
            (self.with_ - changed) | (options.with_ & optional),
        )

    def as_settings(self, home: Path | None = None) -> dict[str, Any]:
        """The values of [build]. Paths within `home` are relative, so that it can be moved."""
        folder = home and _absolute(home, Path())

        def written(path: Path) -> str:
            inside = folder and path.is_relative_to(folder) and "~" not in str(path)
            return (path.relative_to(folder) if folder and inside else path).as_posix()

        return {
            "corpus": [*map(written, self.corpus)],
            "sources": {name: written(path) for name, path in sorted(self.sources.items())},
            "without": sorted(self.without),
            "with": sorted(self.with_),
        }

    def as_options(self) -> list[str]:
        return [
            *(f"--corpus {path}" for path in self.corpus),
            *(f"--source {name}={path}" for name, path in sorted(self.sources.items())),
            *(f"--without {name}" for name in sorted(self.without)),
            *(f"--with {name}" for name in sorted(self.with_)),
        ]


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | Path) else list(values)


def _names(patterns: Iterable[str]) -> frozenset[str]:
    lowered = {pattern.lower() for pattern in _listed(patterns)}
    sources = {name for pattern in sorted(lowered - {USER_CORPUS}) for name in named(pattern)}
    return frozenset(sources | (lowered & {USER_CORPUS}))


def _absolute(written: Path | str, folder: Path) -> Path:
    """Symbolic links are kept, so that the user can point one at a newer version."""
    path = (folder / os.path.expanduser(written)).absolute()  # noqa: PTH111 (keeps an unknown ~name)
    if os.fsencode(path) != str(path).encode(errors="replace"):
        raise InputError(path, "this path is not read as UTF-8. Set PYTHONUTF8=1, or rename it.")
    return path.parent.resolve() / path.name if ".." in path.parts[:-1] else path
