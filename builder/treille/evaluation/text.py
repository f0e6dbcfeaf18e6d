"""Annotation against four gold tables of running text: arguments, event nouns, classes, senses.

A third of each table is scored: the rules were written beside the rest, where the labelled uses
also come from.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from treille.annotation.annotator import Annotator
from treille.core.files import read_text
from treille.core.ids import split_id
from treille.corpus import CorpusSettings
from treille.errors import InputError
from treille.evaluation.harness import OURS, Section, Setup, percent, score_systems
from treille.evaluation.metrics import scores
from treille.evaluation.text_systems import KEY, Labelled, of_sentences, of_treebank
from treille.learning.folds import folds
from treille.learning.labels import read_labels

PARTS = 3
AUDIT = Path(__file__).parent / "data" / "text-audit.tsv"
SCORE_BANDS = (0, 0.5, 0.8, 1)
_FORMATS = dict.fromkeys(("token", "start"), r"\d{1,9}")
_FORMATS |= dict.fromkeys(
    ("arguments", "elements"), r"([^=,]*=\d{1,4}(-\d{1,4}|(/\d{1,4})*)(,|$))*"
)
Scorer = Callable[[Setup, Annotator, pd.DataFrame], pd.DataFrame]


def evaluate(setup: Setup) -> list[Section]:
    annotator = Annotator(setup.inputs.tables)
    core = "with" if len(setup.inputs["core_senses"]) else "without"
    if setup.gold and not any(_gold_file(setup.gold, name) for name in TABLES):
        names = ", ".join(f"{name}.tsv" for name in TABLES)
        raise InputError(
            setup.gold, f"this is none of {names}, nor a folder of them. Check --gold."
        )
    sections = []
    for name, (title, columns, scorer) in TABLES.items():
        rows, note = pd.DataFrame(), f"Give {name}.tsv, or its folder, with --gold."
        if setup.gold and (file := _gold_file(setup.gold, name)):
            gold = read_gold(file, columns)
            gold["scored"] = folds(gold[columns[0]], PARTS) == 0
            gold = gold if scorer is _senses else gold[gold["scored"]]
            with setup.progress.task(f"Annotating the text of {file.name}"):
                rows = scorer(setup, annotator, gold) if len(gold) else rows
            note = f"A third of {file.name}, by {columns[0]}. The build is {core} core."
            note += "" if len(rows) else " None of its sentences is at hand: add --mirror."
        sections.append(Section(name.replace("-", "_"), title, rows, note))
    return [*sections, _audit()]


def _audit() -> Section:
    audit = read_labels(AUDIT).astype({"score": float, "roles_right": int, "roles_wanted": int})
    audit["roles_given"] = audit["roles"].str.count(":")
    classed = audit[audit["class"] != ""]
    bands = classed.groupby(pd.cut(classed["score"], SCORE_BANDS), observed=True)
    parts = {"all": audit, "with a class": classed} | {f"score in {k}": own for k, own in bands}
    rows = [
        {"predicates": name, "number": len(own), "mean_score": 100 * own["score"].mean()}
        | {"class_right": percent(own["right"])}
        | scores(*own[["roles_right", "roles_given", "roles_wanted"]].sum())
        for name, own in parts.items()
    ]
    title = "A model-labelled audit of parsed text: classes, and precision, recall and F of roles"
    return Section("audit", title, pd.DataFrame(rows), "As recorded: it is not of your build.")


def _gold_file(gold: Path, name: str) -> Path | None:
    file = gold / f"{name}.tsv" if gold.is_dir() else gold
    return file if file.is_file() and file.stem == name else None


def read_gold(file: Path, columns: tuple[str, ...]) -> pd.DataFrame:
    """Tabs alone separate the cells: a sentence may open a quotation and not close it."""
    lines = [line.rstrip("\r").split("\t") for line in read_text(file, nfc=False).split("\n")]
    header, rows = [name.strip().lower() for name in lines[0]], []
    if missing := [name for name in columns if name not in header]:
        raise InputError(file, f"the header lacks {', '.join(missing)}. Separate it by tabs.", 1)
    for number, cells in enumerate(lines[1:], 2):
        if "".join(cells).strip():
            row = dict(zip(header, [*cells, *[""] * len(header)], strict=False))
            for name in columns:
                if name in _FORMATS and not re.fullmatch(_FORMATS[name], row[name].strip()):
                    raise InputError(
                        file, f"the {name} cannot be '{row[name]}'. Correct it.", number
                    )
            rows.append(
                [row[name] if name == "sentence" else row[name].strip() for name in columns]
            )
    table = pd.DataFrame(rows, columns=columns, dtype="str")
    return table.astype({name: int for name in ("token", "start") if name in columns})


def _items(gold: pd.DataFrame, column: str) -> Iterator[tuple[str, int, int, list[int]]]:
    """Each argument or element, numbered, with its word ids: "5/3" is either, "3-6" a span."""
    for sentence, token, cell in gold[[*KEY, column]].to_numpy().tolist():
        for number, item in enumerate(filter(None, cell.split(","))):
            ids = item.rpartition("=")[2]
            first, _, last = ids.partition("-")
            words = range(int(first), int(last) + 1) if last else map(int, ids.split("/"))
            yield sentence, token, number, list(words)


def _score_words(
    systems: dict[str, pd.DataFrame], gold: pd.DataFrame, items: list[tuple]
) -> pd.DataFrame:
    """Precision and recall of arguments. A word that is in no gold item is an item of its own."""
    wanted = pd.DataFrame(items, columns=[*KEY, "item", "word"]).explode("word")
    wanted = wanted.astype({"sent_id": "str", "token": int, "item": int, "word": int})
    found = {}
    for name, roles in systems.items():
        matched = roles.merge(wanted, how="left")
        found[name] = matched.assign(item=matched["item"].fillna(-matched["word"]).astype(int))
    rows = score_systems(found, wanted, [*KEY, "item"], gold[KEY])
    return rows.rename(columns={"links": "arguments"})


def _annotated(
    setup: Setup, annotator: Annotator, gold: pd.DataFrame, treebank: str
) -> tuple[Labelled, pd.DataFrame]:
    labelled = of_treebank(annotator, setup.fetch(treebank), gold["sent_id"])
    return labelled, gold[gold["sent_id"].isin(labelled.words["sent_id"])]


def _arguments(setup: Setup, annotator: Annotator, gold: pd.DataFrame) -> pd.DataFrame:
    labelled, gold = _annotated(setup, annotator, gold, "ud-sequoia")
    core = ["nsubj", "nsubj:pass", "csubj", "obj", "iobj", "obl:arg", "obl:agent", "ccomp", "xcomp"]
    systems = {"the tree's core dependents": labelled.dependents(*core), OURS: labelled.roles}
    return (
        _score_words(systems, gold, list(_items(gold, "arguments")))
        if len(gold)
        else pd.DataFrame()
    )


def _event_nouns(setup: Setup, annotator: Annotator, gold: pd.DataFrame) -> pd.DataFrame:
    linked = setup.inputs.table("edges.NOMINALIZED_AS", ["to_id"])["to_id"]
    gold = gold[
        (gold["pos"] == "n") & gold["lemma"].isin([split_id(n)[1] for n in linked.tolist()])
    ]
    labelled, gold = _annotated(setup, annotator, gold, "ud-sequoia")
    items = [item for item in _items(gold, "elements") if item[1] not in item[3]]
    systems = {"the noun's complements": labelled.dependents("nmod", "acl"), OURS: labelled.roles}
    return _score_words(systems, gold, items) if len(gold) else pd.DataFrame()


def _classes(setup: Setup, annotator: Annotator, gold: pd.DataFrame) -> pd.DataFrame:
    gold = gold[~gold["lemma"].isin(["être", "avoir"]) & (gold["classes"] != "")]
    labelled, gold = _annotated(setup, annotator, gold, "ud-gsd")
    members = setup.inputs.table("edges.MEMBER_OF", ["from_id", "to_id", "dominance"])
    members = members.sort_values("dominance", kind="stable")
    main = {split_id(verb)[1]: split_id(name)[1] for verb, name, _ in members.to_numpy().tolist()}
    uses = gold.merge(labelled.words, how="left", on=KEY)
    systems = {"the verb's main class": uses["lemma"].map(main), OURS: uses["class"]}
    rows = []
    for system, names in systems.items() if len(gold) else ():
        names = names.fillna("")
        pairs = zip(names.tolist(), uses["classes"].str.split("[ ,|]").tolist(), strict=True)
        right, given = pd.Series([name in own for name, own in pairs]), names != ""
        figures = {"right": right, "given": given, "right_if_given": right[given]}
        rows.append(
            {"system": system, "verbs": len(uses)} | {k: percent(v) for k, v in figures.items()}
        )
    return pd.DataFrame(rows)


def _senses(setup: Setup, annotator: Annotator, gold: pd.DataFrame) -> pd.DataFrame:
    """A third has few verbs, so the whole is scored too."""
    uses = of_sentences(annotator, gold, setup.inputs.settings(CorpusSettings).model)
    systems = {
        "se": uses["se"].astype("str"),
        "se and the object": uses["se"].astype("str") + uses["object"].astype("str"),
        f"{OURS}, by class": uses["class"],
        OURS: uses["sense"],
    }
    verbs = gold.groupby("lemma")
    scored, rows = verbs["scored"].first(), []
    for system, given in systems.items():
        by_verb = pd.Series(
            {
                verb: adjusted_rand_score(gold["sense"].iloc[own], given.iloc[own])
                for verb, own in verbs.indices.items()
            }
        )
        third = {"verbs": scored.sum(), "agreement": percent(by_verb[scored])}
        whole = {"all_verbs": len(by_verb), "agreement_on_all": percent(by_verb)}
        rows.append({"system": system} | third | whole)
    return pd.DataFrame(rows)


# Each table's title, its columns (it is split by the first), and what scores it.
TABLES: dict[str, tuple[str, tuple[str, ...], Scorer]] = {
    "verb-arguments": ("Arguments of verbs, unlabelled", (*KEY, "lemma", "arguments"), _arguments),
    "framenet": (
        "Arguments of event nouns, unlabelled",
        (*KEY, "lemma", "pos", "elements"),
        _event_nouns,
    ),
    "rolesets": (
        "Verbs whose class is one of their roleset's",
        (*KEY, "lemma", "classes"),
        _classes,
    ),
    "verb-senses": (
        "Agreement on senses: adjusted Rand index, mean over verbs",
        ("lemma", "sense", "start", "sentence"),
        _senses,
    ),
}
