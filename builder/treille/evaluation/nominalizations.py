"""Event nouns, scored against VerbAction and against a list of irregular pairs."""

import re
from pathlib import Path

import pandas as pd

from treille.core.matrices import strongest
from treille.core.spelling import normalize, split_pronominal
from treille.core.tabular import read_table
from treille.errors import InputError
from treille.evaluation.core_verbs import WITH_CORE, with_core_nouns
from treille.evaluation.harness import OURS, Section, Setup, percent, score_systems, shipped
from treille.learning.folds import FOLDS, splits
from treille.learning.labels import among, labelled, read_labels
from treille.methods.nominalizations.model import Linker
from treille.methods.nominalizations.morphology import RULES
from treille.sources.verbaction import read_verbaction

AUDIT = Path(__file__).parent / "data" / "nominalizations-audit.tsv"
IRREGULAR = Path(__file__).parent / "data" / "irregular-nominalizations.tsv"
PAIR = ["verb", "noun"]
PAPER = "Gábor et al.'s method"
AS_BUILT = f"{WITH_CORE} and the scored verbs' labels"
TEN_SUFFIXES = [*RULES["suffixes"]["regular"], "ade", "ure"]
_ALIASES = {"noun": "nouns", "verbe": "verb", "nom": "nouns", "noms": "nouns"}


def evaluate(setup: Setup) -> list[Section]:
    verbaction, irregular = _gold(setup)
    with setup.progress.task("Gathering candidates"):
        linker = Linker(setup.inputs)
    baselines = {PAPER: linker.signals.paper, **_baselines(linker)}
    held_out = splits(linker.signals.words.verbs.index)
    links = setup.held_out_links(lambda verbs: linker.select(linker.score(verbs)), held_out, "verb")
    systems = baselines | {OURS: shipped(links)}
    systems[WITH_CORE] = _with_core(links, linker, setup)
    systems[AS_BUILT] = _with_core(linker.select(linker.score()), linker, setup)
    built = shipped(setup.inputs["nominalizations"])
    return [
        _against_verbaction(systems, verbaction, setup.inputs.table("entries", ["verb"])),
        _against_irregular(systems, irregular),
        _coverage(baselines | {OURS: built, WITH_CORE: shipped(setup.built["nominalizations"])}),
        _audit(built),
    ]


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


def _gold(setup: Setup) -> tuple[pd.DataFrame | None, pd.DataFrame]:
    """VerbAction and the irregular list. The user's files replace the public and shipped ones."""
    files = [setup.gold] if setup.gold else []
    if setup.gold and setup.gold.is_dir():
        wanted = re.compile(r"verbaction.*\.xml|irregular.*\.[ct]sv", re.IGNORECASE)
        files = sorted(file for file in setup.gold.iterdir() if wanted.fullmatch(file.name))
    xml = [file for file in files if file.suffix.lower() == ".xml"]
    tables = [file for file in files if file not in xml] or [IRREGULAR]
    irregular = pd.concat(map(read_irregular, tables))
    verbaction = xml[0] if xml else setup.fetch("verbaction")
    return read_verbaction(verbaction) if verbaction else None, irregular


def _with_core(links: pd.DataFrame, linker: Linker, setup: Setup) -> pd.DataFrame:
    """Core's verbs have its nouns, and keep the others of their own family."""
    given = with_core_nouns(links, setup.inputs)
    derived = given["morphological"].fillna(among(given, linker.derived, PAIR)).astype(bool)
    kept = shipped(links[links["morphological"]])
    return pd.concat([given.assign(morphological=derived), kept]).drop_duplicates(PAIR)


def _baselines(linker: Linker) -> dict[str, pd.DataFrame]:
    signals, derived = linker.signals, linker.derived.assign(morphological=True)
    morphynet = signals.morphynet.query("base_pos == 'v' and derived_pos == 'n'")
    events = (morphynet["kind"] == "suffix") & ~morphynet["affix"].isin(RULES["morphynet"]["other"])
    morphynet = morphynet.loc[events, ["base", "derived"]].set_axis(PAIR, axis=1).drop_duplicates()
    suffixed = derived["suffix"].isin(TEN_SUFFIXES) & derived["exact"] & derived["in_lefff"]
    english = signals.words.pairs(*strongest(signals.translations.paths["by_word"], 2).nonzero())
    return {
        "Through English, best two": english.assign(morphological=among(english, derived, PAIR)),
        "MorphyNet, less agents and instruments": morphynet.assign(morphological=True),
        "Every morphological candidate": derived,
        "Ten suffix rules, checked against Lefff": derived[suffixed],
    }


def _against_verbaction(
    systems: dict[str, pd.DataFrame], gold: pd.DataFrame | None, lexicon: pd.DataFrame
) -> Section:
    name, title = "verbaction", "Morphological links, against VerbAction"
    if gold is None:
        return Section(name, title, pd.DataFrame(), "No gold: give --gold or --mirror.")
    gold = gold[among(gold, lexicon, ["verb"])].drop_duplicates()
    derived = {system: links[links["morphological"]] for system, links in systems.items()}
    note = (
        f"Over the {gold['verb'].nunique():,} verbs that a valency lexicon has too "
        f"({len(gold):,} pairs). Treille is refitted in {FOLDS} folds of verbs, except in the row "
        "with the scored verbs' labels, which is the build's own fit."
    )
    return Section(name, title, score_systems(derived, gold, PAIR, gold[["verb"]]), note)


def _against_irregular(systems: dict[str, pd.DataFrame], gold: pd.DataFrame) -> Section:
    rows = []
    for system, links in systems.items():
        found = among(gold, links, PAIR).groupby(gold["verb"].array).any()
        rows.append({"system": system, "found": int(found.sum()), "recall": percent(found)})
    title = "Verbs linked to one of their irregular nouns"
    return Section("irregular", title, pd.DataFrame(rows), f"{gold['verb'].nunique()} verbs.")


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
    judged = labelled(built[~built["morphological"]], labels, PAIR)["right"]
    note = f"This build has {len(judged)} of the {len(labels)} links judged. None is in training."
    row = {"links": len(judged), "right": int(judged.sum()), "precision": percent(judged)}
    return Section(name, title, pd.DataFrame([row] if len(judged) else []), note)
