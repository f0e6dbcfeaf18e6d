"""The stage: all that `annotate` needs to choose a sense and that no decision changes."""

import numpy as np
import pandas as pd

from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.corpus.arguments import SHAPES
from treille.corpus.lexicon import unpack
from treille.methods.sense_choice import model
from treille.methods.sense_choice.chooser import PROFILE_STEP, VECTOR_STEP
from treille.methods.sense_choice.cues import CUE
from treille.methods.sense_choice.frames import expected_cues
from treille.methods.sense_choice.nouns import describe_nouns
from treille.methods.sense_choice.signals import lexical_signals, memory_signals
from treille.methods.sense_choice.uses import labelled_uses

SUBJECT = "choice of senses"
_COLUMNS = ["id", "lemma", "pronominal", "rank", "label", "definition"]


def profile_senses(inputs: Inputs, tally: Tally) -> Tables:
    """`sense_profiles` and `noun_traits`, which `chooser` describes, and `sense_choice_weights`."""
    senses = inputs.table("verb_senses", _COLUMNS).sort_values(["lemma", "rank"], ignore_index=True)
    key = ["lemma", "pronominal", "label"]
    core = inputs.table("core_senses", [*key, "synsets"])
    listed = senses.merge(core.assign(synsets=core["synsets"].map(" ".join)), "left", key)[
        "synsets"
    ]
    senses = senses.assign(in_core=listed.notna(), synsets=listed.astype("str").fillna(""))
    lexicon = unpack(inputs["packed_lexicon"]["content"][0])
    traits, nouns = describe_nouns(inputs)
    expected = expected_cues(inputs, pd.Index(senses["id"]))
    signals = list(lexical_signals(inputs, senses, expected, nouns, lexicon))
    labels, uses = labelled_uses(inputs, senses, nouns, lexicon)
    tally.count(SUBJECT, "labelled uses", len(labels))
    if calibrated := len(labels) >= model.FEWEST_USES:
        weights = model.fit(*model.training_rows(senses, labels, uses, signals, nouns))
    else:
        weights = model.FIXED_WEIGHTS
    signals += memory_signals(senses, labels["sense"].to_numpy(), uses, nouns)
    profiles = model.profiles(signals, weights, (len(senses), nouns.width))
    profiles[~senses["lemma"].duplicated(keep=False)] = 0  # there is nothing to choose
    table = senses[["id", "lemma", "pronominal", "in_core", "label", "synsets"]].assign(
        takes=_cells(expected.some[:, : len(SHAPES)] > 0),
        human_object=expected.some[:, CUE["obj human"]] > 0,
        dative_alone=_dative_alone(inputs, senses),
        stative=_stative(inputs, senses),
        profile=_cells(profiles / PROFILE_STEP),
    )
    return {
        "sense_profiles": table,
        "noun_traits": traits.assign(vector=_cells(nouns.vectors[:-1] / VECTOR_STEP)),
        "sense_choice_weights": pd.DataFrame(
            {"signal": list(weights), "weight": weights.values(), "calibrated": calibrated}
        ),
    }


def _cells(rows: np.ndarray) -> pd.Series:
    rounded = rows.astype(np.float32).round().clip(-127, 127).astype(np.int8)
    return pd.Series([row.tobytes() for row in rounded], dtype=object)


def _dative_alone(inputs: Inputs, senses: pd.DataFrame) -> pd.Series:
    """Whether a sense has a frame with a dative and no object."""
    frames = inputs.table("entry_frames", ["entry", "pattern"])
    alone = frames["pattern"].str.contains("AOBJ:PP") & ~frames["pattern"].str.contains(",OBJ:")
    entries = inputs["sense_entries"]
    return senses["id"].isin(entries["from_id"][entries["to_id"].isin(frames["entry"][alone])])


def _stative(inputs: Inputs, senses: pd.DataFrame) -> pd.Series:
    """Those of avoir, and those whose first synset in core, or most, are WordNet's states."""
    links = inputs.table("sense_synsets", ["from_id", "to_id", "accepted"]).query("accepted")
    states = inputs.table("synsets", ["id", "lexname"]).query("lexname == 'verb.stative'")["id"]
    share = senses["id"].map(links["to_id"].isin(states).groupby(links["from_id"]).mean())
    first = senses["synsets"].str.replace(" .*", "", regex=True)
    return (share >= 0.5) | first.isin(states) | senses["lemma"].str.match(r"avoir\b")
