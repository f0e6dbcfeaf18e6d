"""Event nouns, scored against VerbAction and against a list of irregular pairs."""

import re
from pathlib import Path

import pandas as pd

from treille.core.matrices import strongest
from treille.core.spelling import normalize, split_pronominal
from treille.core.tabular import read_table
from treille.errors import InputError
from treille.evaluation.harness import Section, Setup
from treille.evaluation.metrics import interval, scores
from treille.learning.folds import folds
from treille.methods.nominalizations import NominalSettings
from treille.methods.nominalizations.eventhood import OTHER_SUFFIXES
from treille.methods.nominalizations.model import Study, read_labels, study
from treille.methods.nominalizations.stage import is_accepted, shortlist
from treille.sources.verbaction import read_verbaction

AUDIT = Path(__file__).parent / "data" / "nominalizations-audit.tsv"
FOLDS = 5
PAIR = ["verb", "noun"]
PAPER, OURS = "Gábor et al.'s method", "Treille"
BASELINE_SUFFIXES = ["ement", "age", "ation", "ition", "ion", "aison", "ance", "ence", "ade", "ure"]


def evaluate(setup: Setup) -> list[Section]:
    verbaction, irregular = _gold(setup)
    with setup.progress.task("Gathering candidates"):
        gathered = study(setup.inputs)
    systems = {PAPER: gathered.near.tickets, **_baselines(setup, gathered)}
    systems[OURS] = held_out_links(setup, gathered)
    built = setup.inputs["nominalizations"].query("accepted")
    return [
        against_verbaction(systems, verbaction, setup.inputs["entries"]["verb"]),
        against_irregular(systems, irregular),
        _coverage(systems | {OURS: built}),
        _audit(built),
    ]


def held_out_links(setup: Setup, gathered: Study) -> pd.DataFrame:
    """Each verb's links, from models that had no label of it, distant or not."""
    settings = setup.inputs.settings(NominalSettings)
    verbs = gathered.words.verbs.index
    fold = folds(verbs, FOLDS)
    parts = []
    with setup.progress.task("Refitting by folds of verbs") as advance:
        for k in range(FOLDS):
            links = shortlist(gathered.score(held_out=verbs[fold == k]), settings.threshold)
            links = links[is_accepted(links, settings)]
            parts.append(links.loc[fold[links["v"]] == k, [*PAIR, "morphological", "score"]])
            advance((k + 1) / FOLDS)
    return pd.concat(parts, ignore_index=True)


def read_irregular(path: Path) -> pd.DataFrame:
    """The pairs of a table with a `verb` and its `nouns`, which commas separate."""
    pairs = []
    for line, cells in read_table(path, ["verb", "nouns"], aliases=_ALIASES):
        nouns = [normalize(noun).lower() for noun in re.split("[,;|]", cells["nouns"])]
        if not cells["verb"] or not any(nouns):
            raise InputError(path, "a row needs a verb and a noun. Fill it or remove it.", line)
        pairs += [(split_pronominal(cells["verb"].lower())[0], noun) for noun in nouns if noun]
    if not pairs:
        raise InputError(path, "the table has no rows. Add a verb and its nouns.")
    return pd.DataFrame(pairs, columns=PAIR, dtype="str").drop_duplicates()


_ALIASES = {"noun": "nouns", "verbe": "verb", "nom": "nouns", "noms": "nouns"}


def against_verbaction(
    systems: dict[str, pd.DataFrame], gold: pd.DataFrame | None, lexicon: pd.Series
) -> Section:
    name, title = "verbaction", "Morphological links, against VerbAction"
    if gold is None:
        return Section(name, title, pd.DataFrame(), "No gold: give --gold or --mirror.")
    gold = gold[gold["verb"].isin(lexicon.tolist())].drop_duplicates()
    verbs = gold["verb"].unique()
    rows = []
    for system, links in systems.items():
        found = links.loc[links["morphological"] & links["verb"].isin(list(verbs)), PAIR]
        if len(found) or system in (PAPER, OURS):
            counts = [
                pairs.groupby("verb").size().reindex(verbs, fill_value=0)
                for pairs in (found.merge(gold), found, gold)
            ]
            totals = scores(*(count.sum() for count in counts))
            rows.append({"system": system, "links": len(found), **totals, **interval(*counts)})
    note = (
        f"Over the {len(verbs):,} verbs that a valency lexicon has too ({len(gold):,} pairs). "
        f"Treille is refitted in {FOLDS} folds of verbs."
    )
    return Section(name, title, pd.DataFrame(rows), note)


def against_irregular(systems: dict[str, pd.DataFrame], gold: pd.DataFrame | None) -> Section:
    name, title = "irregular", "Verbs linked to one of their irregular nouns"
    if gold is None:
        note = "No gold: give --gold a table with the columns verb and nouns, or its folder."
        return Section(name, title, pd.DataFrame(), note)
    verbs = gold["verb"].nunique()
    found = {system: links[PAIR].merge(gold)["verb"].nunique() for system, links in systems.items()}
    rows = pd.DataFrame({"system": list(found), "found": list(found.values())})
    return Section(name, title, rows.assign(recall=100 * rows["found"] / verbs), f"{verbs} verbs.")


def _gold(setup: Setup) -> tuple[pd.DataFrame | None, pd.DataFrame | None]:
    """VerbAction and the irregular list. The user's copy of the first replaces the public one."""
    files = [setup.gold] if setup.gold else []
    if setup.gold and setup.gold.is_dir():
        wanted = re.compile(r"verbaction.*\.xml|irregular.*\.[ct]sv", re.IGNORECASE)
        files = sorted(file for file in setup.gold.iterdir() if wanted.fullmatch(file.name))
    xml = [file for file in files if file.suffix.lower() == ".xml"]
    tables = [read_irregular(file) for file in files if file not in xml]
    verbaction = xml[0] if xml else setup.fetch("verbaction")
    return read_verbaction(verbaction) if verbaction else None, pd.concat(
        tables
    ) if tables else None


def _baselines(setup: Setup, gathered: Study) -> dict[str, pd.DataFrame]:
    morphynet = setup.inputs["morphynet"].query(
        "base_pos == 'v' and derived_pos == 'n' and kind == 'suffix'"
    )
    morphynet = morphynet[~morphynet["affix"].isin(OTHER_SUFFIXES)][["base", "derived"]]
    derived = gathered.derived
    suffixed = derived["suffix"].isin(BASELINE_SUFFIXES) & derived["exact"] & derived["in_lefff"]
    english = gathered.words.pairs(*strongest(gathered.bridge.paths["by_word"], 2).nonzero())
    return {
        "MorphyNet, less agents and instruments": morphynet.set_axis(PAIR, axis=1)
        .drop_duplicates()
        .assign(morphological=True),
        "Suffix rules, checked against Lefff": derived[suffixed].assign(morphological=True),
        "Every morphological candidate": derived.assign(morphological=True),
        "Through English, best two": english.assign(
            morphological=pd.MultiIndex.from_frame(english[PAIR]).isin(
                pd.MultiIndex.from_frame(derived[PAIR])
            )
        ),
    }


def _coverage(systems: dict[str, pd.DataFrame]) -> Section:
    rows = [
        {
            "system": system,
            "verbs": links["verb"].nunique(),
            "morphological": int(links["morphological"].sum()),
            "other": int((~links["morphological"]).sum()),
        }
        for system, links in systems.items()
    ]
    note = "The paper covers 1,136 verbs, at 70% precision, from 744 million words."
    return Section("coverage", "Verbs with an event noun, and links", pd.DataFrame(rows), note)


def _audit(built: pd.DataFrame) -> Section:
    name, title = "audit", "Random non-morphological links, model-labelled"
    labels = read_labels(AUDIT)
    judged = labels.merge(built.loc[~built["morphological"], PAIR])["right"]
    note = f"This build has {len(judged)} of the {len(labels)} links judged. None is in training."
    row = {"links": len(judged), "right": int(judged.sum()), "precision": 100 * judged.mean()}
    return Section(name, title, pd.DataFrame([row] if len(judged) else []), note)
