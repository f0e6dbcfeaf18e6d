"""The gold classes of artifact nouns, and the nouns over which they are scored."""

from dataclasses import dataclass
from pathlib import Path

from treille.core.files import read_text
from treille.core.spelling import normalize
from treille.core.tabular import read_table
from treille.errors import InputError

CLASSES_FILE = "artifact-nouns.tsv"
NOUNS_FILE = "frequent-nouns.txt"
SHIPPED = Path(__file__).parent / "data"
USES = SHIPPED / "artifact-uses.tsv"  # classes defined by use, which no subtree of WordNet holds
ROLES = ("seed", "target", "rare", "unscored")


@dataclass(frozen=True)
class GoldClass:
    name: str
    seeds: list[str]
    targets: frozenset[str]  # those among the scored nouns
    scored: frozenset[str]  # the frequent nouns, less the seeds and the unscored


def read_gold(path: Path | None) -> list[GoldClass]:
    """The classes of a file, or of the one in a folder; failing both, the shipped ones."""
    if path is None or (path.is_dir() and not (path / CLASSES_FILE).exists()):
        path = SHIPPED
    file = path / CLASSES_FILE if path.is_dir() else path
    roles: dict[str, dict[str, str]] = {}
    for line, cells in read_table(file, ["class", "noun", "role"]):
        name, noun, role = (normalize(cells[key].lower()) for key in ("class", "noun", "role"))
        if role not in ROLES or not (name and noun):
            raise InputError(file, f"give a class, a noun and one of {', '.join(ROLES)}.", line)
        if roles.setdefault(cells["class"].lower(), {}).setdefault(noun, role) != role:
            raise InputError(file, f"{noun} already has another role in {name}. Keep one.", line)
    if not roles:
        raise InputError(file, "there is no row under the header. Add the nouns of a class.")
    frequent = _frequent_nouns(file.with_name(NOUNS_FILE))
    classes = []
    for name, nouns in roles.items():
        seeds = sorted(noun for noun, role in nouns.items() if role == "seed")
        if not seeds:
            raise InputError(file, f"the class {name} has no seed. Mark a few of its nouns so.")
        members = {noun for noun, role in nouns.items() if role in ("target", "rare")}
        scored = frequent - (nouns.keys() - members)
        classes.append(GoldClass(name, seeds, scored & members, scored))
    return classes


def _frequent_nouns(file: Path) -> frozenset[str]:
    if not file.is_file():
        raise InputError(file, "there is no such file. List in it the nouns to score, one a line.")
    return frozenset(normalize(line.lower()) for line in read_text(file).split("\n")) - {""}
