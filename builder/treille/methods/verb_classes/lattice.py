"""The concept lattice of verbs and frames, its selected concepts and its rules (section 5)."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.ids import PREFIXES, node_id
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.fca.context import Context
from treille.fca.lattice import Lattice
from treille.fca.rules import association_rules
from treille.methods.verb_classes import LatticeSettings

EXAMPLES = 5


def verb_context(inputs: Inputs, feature_kinds: Collection[str], without: str = "") -> Context:
    """Verbs with several frames, by the ids of the frames and features that two of them share."""
    frames, features = (
        rows.loc[[set(found) != {without} for found in rows["sources"]], ["verb", "to_id"]]
        for rows in (inputs["verb_frames"], inputs["verb_features"])
    )
    frames = frames[frames.duplicated("verb", keep=False)]
    kinds = inputs["features"].set_index("id")["kind"]
    wanted = features["to_id"].map(kinds).isin(feature_kinds)
    crosses = pd.concat([frames, features[wanted & features["verb"].isin(frames["verb"])]])
    crosses = crosses[crosses.duplicated("to_id", keep=False)]
    return Context.from_pairs(list(zip(crosses["verb"], crosses["to_id"], strict=True)))


def select(lattice: Lattice, settings: LatticeSettings) -> NDArray[np.intp]:
    """The best concepts, leaving out those with no verb or no attribute: they classify nothing."""
    ranked = lattice.top(
        settings.selected + 2, settings.stability, settings.separation, -settings.probability
    )
    telling = (lattice.support[ranked] > 0) & (np.diff(lattice.intents(ranked).indptr) > 0)
    return ranked[telling][: settings.selected]


def build_lattice(inputs: Inputs, tally: Tally) -> Tables:
    settings = inputs.settings(LatticeSettings)
    context = verb_context(inputs, settings.features)
    lattice = Lattice(context)
    selected = select(lattice, settings)
    ids = concept_ids(lattice)
    verbs = [node_id("Verb", verb) for verb in context.objects]
    extents, intents = lattice.extents().tocoo(), lattice.intents().tocoo()
    rules = frame_rules(inputs, settings)
    tally.count("lattice", "verbs", len(verbs))
    tally.count("lattice", "frames and features", len(context.attributes))
    tally.count("lattice", "concepts", len(lattice))
    tally.count("lattice", "selected concepts", len(selected))
    tally.count("lattice", "rules between frames", len(rules))
    concepts = {
        "id": ids,
        "support": lattice.support.astype(np.int64),
        "stability": lattice.stability,
        "separation": lattice.separation,
        "probability": lattice.probability,
        "selected": np.isin(np.arange(len(lattice)), selected),
    }
    return {
        "concepts": pd.DataFrame(concepts),
        "extents": _edges(verbs, extents.col, ids, extents.row),
        "intents": _edges(ids, intents.row, context.attributes, intents.col),
        "covers": _edges(ids, lattice.covers[:, 0], ids, lattice.covers[:, 1]),
        "selected_extents": extent_table(lattice, selected, ids),
        "frame_rules": rules,
    }


def extent_table(lattice: Lattice, concepts: NDArray[np.intp], ids: Sequence[str]) -> pd.DataFrame:
    """The verbs of some concepts, a row for each verb and concept."""
    extents = lattice.extents(concepts).tocoo()
    rows = _edges(lattice.context.objects, extents.col, ids, concepts[extents.row])
    return rows.set_axis(["verb", "concept"], axis=1)


def concept_ids(lattice: Lattice) -> list[str]:
    """A digest of each intent, so that a concept keeps its id when others come and go."""
    intents = lattice.intents().sorted_indices()
    names = np.array([name.encode() for name in lattice.context.attributes], dtype=object)
    spelt, ends = names[intents.indices].tolist(), intents.indptr.tolist()
    return [
        PREFIXES["Concept"] + hashlib.sha256(b" ".join(spelt[start:end])).hexdigest()[:12]
        for start, end in pairwise(ends)
    ]


def _edges(starts: Sequence[str], rows: NDArray, ends: Sequence[str], to: NDArray) -> pd.DataFrame:
    return pd.DataFrame(
        {"from_id": pd.array(starts, "str").take(rows), "to_id": pd.array(ends, "str").take(to)}
    )


def frame_rules(inputs: Inputs, settings: LatticeSettings) -> pd.DataFrame:
    """Rules "verbs with this frame have that one", over all verbs, with well-attested examples."""
    frames = inputs.table("verb_frames", ["verb", "to_id", "sources"])
    context = Context.from_pairs(list(zip(frames["verb"], frames["to_id"], strict=True)))
    rules = association_rules(context, settings.rule_support, settings.rule_confidence)
    sources = frames.assign(n=frames["sources"].map(len)).groupby(["verb", "to_id"])["n"].max()
    attested = sources.to_dict()

    def examples(*pair: str) -> list[str]:
        verbs = context.extent(pair)
        return sorted(verbs, key=lambda v: -sum(attested[v, frame] for frame in pair))[:EXAMPLES]

    premises = [premise for (premise,) in rules["premise"]]
    return pd.DataFrame(
        {
            "from_id": pd.array(premises, "str"),
            "to_id": rules["conclusion"].astype("str"),
            "support": rules["support"].astype(np.int64),
            "confidence": rules["confidence"].astype(float),
            "examples": list(map(examples, premises, rules["conclusion"])),
        }
    )
