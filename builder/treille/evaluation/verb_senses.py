"""Verb senses: the model against core's held-out verbs, its coverage, and two samples."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from treille.core.ids import node_id
from treille.core.stage import Inputs
from treille.evaluation.harness import OURS, Section, Setup, percent, score_systems, shipped
from treille.learning.folds import splits
from treille.learning.labels import among, read_labels
from treille.methods.verb_senses.grouping import group_entries
from treille.methods.verb_senses.inference import Inference, core_senses, infer, read_core
from treille.methods.verb_senses.readings import VERB
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.ties import core_links
from treille.sources.core import SOURCE as CORE
from treille.sources.dicovalence import SOURCE as DICOVALENCE

DATA = Path(__file__).parent / "data"
SENSES_AUDIT, CLASSES_AUDIT = DATA / "verb-senses-audit.tsv", DATA / "verb-classes-audit.tsv"
KINDS = ("synsets", "classes", "nouns")
FOLDS = 3


def evaluate_senses(setup: Setup) -> list[Section]:
    return [against_core(setup.built), coverage(setup.built), audits(setup.built)]


def against_core(inputs: Inputs) -> Section:
    """Core is the reference. Each of its verbs is linked as if core only glossed it, and its
    entries are grouped as if core lacked it."""
    title = "Verb senses against core (model-labelled), three-fold by verb"
    resources, core = Resources(inputs), read_core(inputs)
    given = core_senses(resources, core)
    verbs = given["lemma"][given["examples"]]
    if verbs.empty:
        return Section("senses", title, pd.DataFrame(), "This build has no core to score on.")
    entries = _entries(resources, given[given["examples"]])
    gold = {"grouping": _pairs(entries)}
    gold |= {kind: entries.merge(core_links(given, kind)) for kind in KINDS}
    folds = []
    for held_out in splits(verbs, FOLDS):
        glossed = core.assign(core=core["core"] & ~core["lemma"].isin(held_out))
        unknown = core_senses(resources, core[~core["lemma"].isin(held_out)])
        senses = group_entries(resources, unknown)
        grouping = _pairs(_entries(resources, senses[senses["lemma"].isin(held_out)]))
        answers = _answers(resources, infer(resources, glossed), held_out)
        folds.append(answers | {"grouping": grouping})
    fixed = _answers(resources, infer(resources, core[:0]), verbs)
    tables = []
    for task, wanted in gold.items():
        systems = dict(_baselines(resources, entries, task))
        systems[f"{OURS}, without core"] = fixed[task]
        systems[OURS] = pd.concat(fold[task] for fold in folds)
        scores = score_systems(systems, wanted, ["lemma", "reading", "to_id"], entries[["lemma"]])
        tables.append(scores.assign(task=task)[["task", *scores]])
    note = (
        f"{verbs.nunique()} verbs. Grouping counts pairs of entries in one sense. The other tasks "
        "count an entry with each link of its sense, so a wrong link of the word is an error too."
    )
    return Section("senses", title, pd.concat(tables, ignore_index=True), note)


def _entries(resources: Resources, senses: pd.DataFrame) -> pd.DataFrame:
    """Each `reading` of each `sense` that is a lexicon's entry."""
    table = resources.readings.table
    rows = senses[VERB].join(senses["readings"].explode().rename("reading"))
    rows = rows[rows["reading"].isin(table.index[table["framed"] & (table["source"] != CORE)])]
    return rows.astype({"reading": int}).reset_index(names="sense")


def _pairs(entries: pd.DataFrame) -> pd.DataFrame:
    others = entries[["sense", "reading"]].rename(columns={"reading": "to_id"})
    return entries.merge(others).query("reading < to_id")


def _answers(
    resources: Resources, inference: Inference, verbs: pd.Index | pd.Series
) -> dict[str, pd.DataFrame]:
    senses = inference.senses.table
    entries = _entries(resources, senses[senses["lemma"].isin(verbs)])
    links = {kind: entries.merge(shipped(inference.ties[kind])) for kind in KINDS}
    return {"grouping": _pairs(entries), **links}


def _baselines(
    resources: Resources, entries: pd.DataFrame, task: str
) -> Iterator[tuple[str, pd.DataFrame]]:
    if task == "grouping":
        base = resources.readings.base["pattern"].array[entries["reading"]]
        for name, key in (("one sense a verb", VERB), ("one sense a base frame", [*VERB, "base"])):
            numbers = entries.assign(base=base).groupby(key).ngroup()
            yield name, _pairs(entries.assign(sense=numbers))
    else:
        yield (
            "every link of the word",
            entries.merge(resources.links[task][[*VERB, "to_id", "accepted"]]),
        )


def coverage(inputs: Inputs) -> Section:
    senses, core = inputs["verb_senses"], inputs["core_senses"]["lemma"]
    key = [*VERB, "label"]
    glossed = among(senses, inputs.table("core_glosses", key), key)
    entries = inputs["sense_entries"]
    curated = entries["from_id"][entries["to_id"].str.startswith(node_id("Entry", DICOVALENCE))]
    in_core = senses["lemma"].isin(core)
    groups = {
        "all": senses["id"].notna(),
        "linked by core": in_core,
        "glossed by core": glossed,
        "the others": ~in_core & ~glossed,
        "with a Dicovalence entry": senses["id"].isin(curated),
    }
    having = {
        kind: senses["id"].isin(shipped(inputs[f"sense_{kind}"])["from_id"])
        for kind in (*KINDS, "constructions")
    } | {name: senses[name] != "" for name in ("label", "definition", "example")}
    rows = [
        {"senses": name, "number": int(own.sum())}
        | {kind: percent(flags[own]) for kind, flags in having.items()}
        for name, own in groups.items()
    ]
    note = "The percentage of the build's senses that have each."
    return Section("sense_coverage", "What the verb senses have", pd.DataFrame(rows), note)


def sense_contents(inputs: Inputs) -> pd.Series:
    """The entries and the links of each sense, by its id, as the audit spells them."""
    tables = [inputs["sense_entries"], *(shipped(inputs[f"sense_{kind}"]) for kind in KINDS)]
    links = pd.concat(table[["from_id", "to_id"]] for table in tables).sort_values("to_id")
    return links.groupby("from_id")["to_id"].agg(" ".join)


def inferred_classes(inputs: Inputs) -> pd.DataFrame:
    """The accepted ⟨verb, class⟩ pairs of the verbs that neither Verbenet nor core classes."""
    known = pd.concat([inputs["verbenet_members"]["verb"], inputs["core_senses"]["lemma"]])
    links = shipped(inputs["memberships"])
    return links.loc[~links["verb"].isin(known), ["verb", "vn_class"]].drop_duplicates()


def audits(inputs: Inputs) -> Section:
    senses, classes = read_labels(SENSES_AUDIT), read_labels(CLASSES_AUDIT)
    built = senses["sense"].map(sense_contents(inputs)) == senses["contents"]
    core = senses["core"] == "yes"
    samples = {
        "senses with inferred links: links of one meaning": (senses[~core], built[~core]),
        "senses of core: links of one meaning": (senses[core], built[core]),
        "both: entries of one meaning": (senses.assign(right=senses["one_group"] == "yes"), built),
        "classes that neither Verbenet nor core gives: right": (
            classes,
            among(classes, inferred_classes(inputs), ["verb", "vn_class"]),
        ),
    }
    rows = [
        {"sample": name, "read": len(sample), "right": percent(sample["right"])}
        | {"in_this_build": int(same.sum()), "right_there": percent(sample["right"][same])}
        for name, (sample, same) in samples.items()
    ]
    note = (
        "Drawn at random from a default build, after tuning, and model-labelled. No model learns "
        "from them. The last two columns count the items that this build has unchanged."
    )
    return Section(
        "sense_samples", "Random samples of senses and classes", pd.DataFrame(rows), note
    )
