"""The packaged list of sources, and the choice of those that a build uses."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import filter as matching
from pathlib import Path
from urllib.parse import quote

from treille.errors import TreilleError

HERE = Path(__file__).parent
PACKAGED = HERE / "packaged"
OWN_LEXICON = "lexicon"  # the user's verb/frame table: a source with no public copy
VALENCY_LEXICONS = ("dicovalence", "ladl", OWN_LEXICON)
_RAW_URL = re.compile(r"https://raw\.githubusercontent\.com/([^/]+/[^/]+)/([0-9a-f]{40})/.*")


@dataclass(frozen=True)
class Download:
    """One request: for a file of a source, or for an archive that holds some."""

    url: str
    is_archive: bool = False
    digest: str = ""  # of an archive whose bytes never change, as "algorithm:value"


@dataclass(frozen=True)
class Source:
    name: str
    role: str
    title: str
    version: str
    licence: str
    credit: str
    homepage: str
    url: str = ""  # none if the source ships in the package, under PACKAGED
    elsewhere: dict[str, str] = field(default_factory=dict)  # files that are not under `url`
    commit_archive: bool = False
    archives: dict[str, dict[str, str]] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict, repr=False)

    def whole(self) -> Download | None:
        """The one request that brings every file, if there is one."""
        if not self.commit_archive:
            return None
        # GitHub keeps the files of such an archive the same, but not its bytes: it has no digest.
        return Download(_RAW_URL.sub(r"https://github.com/\1/archive/\2.tar.gz", self.url), True)

    def download_of(self, name: str) -> Download:
        """The request for one file."""
        if archive := self.archives.get(name):
            return Download(self.url + archive["path"], True, archive["digest"])
        return Download(self.elsewhere.get(name, self.url + quote(name)))


def _checksums(name: str) -> dict[str, str]:
    lines = (HERE / "checksums" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {file: sha256 for sha256, file in (line.split(maxsplit=1) for line in lines)}


CATALOGUE = {
    name: Source(name, **entry, checksums=_checksums(name) if "url" in entry else {})
    for name, entry in tomllib.loads((HERE / "catalogue.toml").read_text(encoding="utf-8")).items()
}


def check_roles(
    own: Collection[str], without: Collection[str], with_: Collection[str]
) -> list[str]:
    """As `choose`, for options that other options may complete."""
    added = {name for pattern in [*own, *with_] for name in named(pattern)}
    if patterns := sorted(set(own) - added):
        raise TreilleError(f"--source replaces one source, so '{patterns[0]}' must be its name.")
    dropped = {name for pattern in without for name in named(pattern)}
    roles = {name: source.role for name, source in CATALOGUE.items()} | {OWN_LEXICON: "opt-in"}
    for name, role in roles.items():
        if name in added and name in dropped:
            raise TreilleError(f"'{name}' is both asked for and left out. Drop one of the options.")
        if name in added and role == "evaluation":
            raise TreilleError(f"'{name}' never enters a build: `treille evaluate` scores on it.")
        if name in dropped and role == "required":
            raise TreilleError(f"'{name}' is required. To replace it, use --source {name}=PATH.")
    if OWN_LEXICON in added and OWN_LEXICON not in own:
        raise TreilleError(f"Name your lexicon's file: --source {OWN_LEXICON}=PATH.")
    return [
        name
        for name, role in roles.items()
        if name in added or (role in ("required", "default") and name not in dropped)
    ]


def choose(own: Collection[str], without: Collection[str], with_: Collection[str]) -> list[str]:
    """The sources of a build, given those that the user supplies, drops and adds."""
    chosen = check_roles(own, without, with_)
    if not set(chosen) & set(VALENCY_LEXICONS):
        raise TreilleError(
            "A build needs a valency lexicon. Keep dicovalence or ladl, or give your own with "
            f"--source {OWN_LEXICON}=PATH."
        )
    return chosen


def named(pattern: str) -> list[str]:
    """The sources with this name, which may be a pattern such as `ud-*`."""
    names = [*CATALOGUE, OWN_LEXICON]
    if found := matching(names, pattern.lower()):
        return found
    near = get_close_matches(pattern.lower(), names, n=1)
    hint = f"Did you mean '{near[0]}'?" if near else "`treille sources` lists them."
    raise TreilleError(f"There is no source named '{pattern}'. {hint}")
