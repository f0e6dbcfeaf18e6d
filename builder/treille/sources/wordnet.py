"""Princeton WordNet 3.0, with its interlingual ids and its morphosemantic links."""

import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from treille.core.files import find_one, read_text
from treille.core.matrices import known_among
from treille.core.stage import Inputs, Tables
from treille.core.tabular import read_table
from treille.core.tally import Tally
from treille.errors import InputError

DATA_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
SENSE_INDEX = "index.sense"
LEXNAMES = Path(__file__).parent / "data" / "wordnet-lexnames.txt"
# The inverse pointers (hyponym, meronym, domain member) say nothing more.
POINTERS = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "#p": "PART_OF",
    "#m": "MEMBER_HOLONYM",
    "#s": "SUBSTANCE_OF",
    "+": "DERIVATION",
    "\\": "PERTAINYM",
    "<": "PARTICIPLE_OF",
    "!": "ANTONYM",
    "&": "SIMILAR_TO",
    "^": "ALSO_SEE",
    "=": "ATTRIBUTE",
    "$": "VERB_GROUP",
    "*": "ENTAILS",
    ">": "CAUSES",
    ";c": "DOMAIN_TOPIC",
    ";r": "DOMAIN_REGION",
    ";u": "DOMAIN_USAGE",
}
SYMMETRIC = ("DERIVATION", "ANTONYM", "SIMILAR_TO", "ATTRIBUTE", "VERB_GROUP")
# Satellites are adjectives, WOLF writes adverbs `b`, and sense keys number the parts of speech.
POS = dict(zip("nvarsb12345", "nvararnvara", strict=True))
_ADJECTIVE_POSITION = re.compile(r"\((?:a|p|ip)\)$")


class File(NamedTuple):
    path: Path
    text: str


def read(inputs: Inputs, tally: Tally) -> Tables:
    source = inputs.source("wordnet")
    assert source, "WordNet is a required source"
    files = _dictionary(source)
    synsets, pointers = _synsets([files[name] for name in DATA_FILES])
    known = pd.Index(synsets["id"])
    pointers = keep_known(pointers, known, ["from_id", "to_id"], "wordnet", tally)
    cili = inputs.source("cili")
    ili = _ili_map(cili, "ili-map-pwn30.tab")
    older = _ili_map(cili if cili and cili.is_dir() else None, "ili-map-pwn20.tab", optional=True)
    synsets.insert(
        2, "ili", synsets["id"].map(ili.drop_duplicates("synset").set_index("synset").ili)
    )
    senses = keep_known(_senses(files[SENSE_INDEX]), known, ["synset"], "wordnet", tally)
    links = _morphosemantic(inputs.source("morphosemantic"))
    tables = {
        "synsets": synsets.astype({"ili": "str"}).fillna({"ili": ""}),
        "synset_relations": _relations(pointers),
        "english_senses": senses,
        "english_derivations": _derivations(pointers, synsets),
        "morphosemantic": keep_known(
            links, known, ["verb_synset", "noun_synset"], "morphosemantic", tally
        ),
        "older_synsets": older.rename(columns={"synset": "older"}).merge(ili).drop(columns="ili"),
    }
    tally.count("wordnet", "synsets", len(synsets))
    tally.count("wordnet", "senses", len(senses))
    tally.count("wordnet", "relations", len(tables["synset_relations"]))
    tally.count("cili", "synsets with an interlingual id", synsets["ili"].notna().sum())
    tally.count("morphosemantic", "links", len(tables["morphosemantic"]))
    return tables


def keep_known(
    rows: pd.DataFrame, synsets: pd.Index, columns: list[str], subject: str, tally: Tally
) -> pd.DataFrame:
    """The rows whose synsets all exist. The others are counted."""
    for column in columns:
        known = known_among(rows[column], synsets)
        lost = rows.loc[~known, column]
        tally.set_aside(subject, "rows whose synset is not in WordNet 3.0", len(lost), lost)
        rows = rows[known]
    return rows.reset_index(drop=True)


def _dictionary(source: Path) -> dict[str, File]:
    """The files that we read, from a dict folder or from the archive of one."""
    names = (*DATA_FILES, SENSE_INDEX)
    first = find_one(source, DATA_FILES[0], "*.tar.gz", "*.tgz")
    if first.name in names:
        return {
            name: File(first.with_name(name), read_text(first.with_name(name))) for name in names
        }
    files = {}
    try:
        with tarfile.open(first) as archive:
            for member in archive:
                name = member.name.rpartition("/")[2]
                if name in names and member.isfile() and (stream := archive.extractfile(member)):
                    files[name] = File(first / member.name, stream.read().decode())
    except (tarfile.TarError, EOFError, OSError, zlib.error, UnicodeDecodeError) as error:
        problem = "this is not a whole archive of WordNet. Name WNdb-3.0.tar.gz or a dict folder."
        raise InputError(first, problem) from error
    if missing := [name for name in names if name not in files]:
        raise InputError(first, f"it lacks {', '.join(missing)}. Name WNdb-3.0.tar.gz.")
    return files


def _records(file: File) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file, without the licence, whose lines are indented."""
    lines = enumerate(file.text.split("\n"), 1)
    return ((number, line) for number, line in lines if line and not line[0].isspace())


def _synsets(files: list[File]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The synsets and their pointers. The format is that of wndb(5)."""
    lexnames = read_text(LEXNAMES).split()
    synsets, pointers = [], []
    for file in files:
        for number, line in _records(file):
            try:
                head, gloss = line.split("|", 1)
                fields = head.split()
                pos = POS[fields[2]]
                synset = f"{fields[0]}-{pos}"
                end = 4 + 2 * int(fields[3], 16)
                words = [word.replace("_", " ") for word in fields[4:end:2]]
                if pos == "a":
                    words = [_ADJECTIVE_POSITION.sub("", word) for word in words]
                last = end + 1 + 4 * int(fields[end])
                frames = list(map(int, fields[last + 2 :: 3]))
                synsets.append(
                    (synset, pos, gloss.strip(), words, lexnames[int(fields[1])], frames)
                )
                for at in range(end + 1, last, 4):
                    if kind := POINTERS.get(fields[at]):
                        target = f"{fields[at + 1]}-{POS[fields[at + 2]]}"
                        pointers.append((synset, target, kind, int(fields[at + 3], 16)))
            except (ValueError, LookupError) as error:
                problem = "this is not a synset in WordNet's format. Restore the file."
                raise InputError(file.path, problem, number) from error
    table = pd.DataFrame(synsets, columns=["id", "pos", "gloss", "english", "lexname", "frames"])
    if table.empty or table["id"].duplicated().any():
        raise InputError(files[0].path.parent, "its synsets are missing or repeated. Restore it.")
    table["definition"] = table["gloss"].str.replace(r'[;:,]? *".*', "", regex=True)
    columns = {"from_id": "str", "to_id": "str", "type": "str", "words": "int64"}
    return table, pd.DataFrame(pointers, columns=list(columns)).astype(columns)


def _relations(pointers: pd.DataFrame) -> pd.DataFrame:
    edges = pointers[["from_id", "to_id", "type"]]
    back = edges[edges["type"].isin(SYMMETRIC)].rename(
        columns={"from_id": "to_id", "to_id": "from_id"}
    )
    both = pd.concat([edges, back]).drop_duplicates()
    return both[both["from_id"] != both["to_id"]].reset_index(drop=True)


def _derivations(pointers: pd.DataFrame, synsets: pd.DataFrame) -> pd.DataFrame:
    """Derivation pointers join two words: `words` holds the place of each in its synset."""
    words = synsets[["id", "english"]].explode("english")
    words = words.assign(
        english=words["english"].astype("str").str.lower(),
        place=words.groupby(level=0).cumcount() + 1,
    )
    links = pointers[pointers["type"] == "DERIVATION"]
    links = links.assign(start=links["words"] // 256, end=links["words"] % 256)
    links = links.merge(words.set_axis(["from_id", "english", "start"], axis=1))
    links = links.merge(words.set_axis(["to_id", "related_english", "end"], axis=1))
    links = links.rename(columns={"from_id": "synset", "to_id": "related_synset"})
    columns = ["english", "synset", "related_english", "related_synset"]
    return links[columns].drop_duplicates(ignore_index=True)


def _senses(file: File) -> pd.DataFrame:
    senses = []
    for number, line in _records(file):
        try:
            key, offset, rank, tags = line.split()
            word, _, rest = key.partition("%")
            pos = POS[rest[0]]
            senses.append(
                (word.replace("_", " "), pos, f"{offset}-{pos}", key, int(rank), int(tags))
            )
        except (ValueError, LookupError) as error:
            problem = "expected a sense key, an offset and two numbers. Restore the file."
            raise InputError(file.path, problem, number) from error
    columns = dict.fromkeys(["english", "pos", "synset", "sense_key"], "str")
    columns |= {"rank": "int64", "tag_count": "int64"}
    return pd.DataFrame(senses, columns=list(columns)).astype(columns)


def _ili_map(source: Path | None, name: str, optional: bool = False) -> pd.DataFrame:
    """Interlingual ids and the synsets of one version of WordNet."""
    rows = []
    if source and not (optional and not any(source.rglob(name))):
        path = find_one(source, name)
        for number, line in _records(File(path, read_text(path))):
            cells = line.split()
            if len(cells) < 2 or cells[1][-1] not in POS:
                raise InputError(path, "expected an id and a synset, as in i1 00001740-a.", number)
            rows.append((cells[0], cells[1][:-1] + POS[cells[1][-1]]))
        if not rows:
            raise InputError(path, "the file is empty. Check --source cili=PATH.")
    return pd.DataFrame(rows, columns=["ili", "synset"], dtype="str")


def _morphosemantic(source: Path | None) -> pd.DataFrame:
    """Which role a noun plays to its verb: event, agent, instrument, result..."""
    columns = ["arg1 sensekey", "arg1 offset", "arg2 sensekey", "arg2 offset", "relation"]
    rows = read_table(find_one(source, "*.tsv"), columns) if source else ()
    links = pd.DataFrame([row.cells for row in rows], columns=columns, dtype="str")
    links.columns = pd.Index(["verb", "verb_synset", "noun", "noun_synset", "relation"])
    for word, pos in (("verb", "v"), ("noun", "n")):
        links[word] = links[word].str.replace("%.*", "", regex=True).str.replace("_", " ")
        links[f"{word}_synset"] = links[f"{word}_synset"].str[-8:] + f"-{pos}"
    return links
