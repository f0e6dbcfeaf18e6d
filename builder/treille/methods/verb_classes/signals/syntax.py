"""How well the syntax of a verb, or of one of its entries, suits each class."""

import itertools
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from treille.core.data import packaged_toml
from treille.core.frames import pattern_of
from treille.core.matrices import Matrix, binary, incidence, names_of, profiles, ratio, unit
from treille.core.stage import Inputs
from treille.methods.verb_classes.arrays import Dense, below_best, best_of
from treille.methods.verb_classes.candidates import Readings
from treille.methods.verb_classes.signals.meaning import Meaning

FRAMES = packaged_toml(Path(__file__).parents[1] / "data" / "frames.toml")
DETAILS = ("prepositions", "restrictions")


class Syntax:
    """Entries and verbs as vectors of frames, LADL tables and LADL properties."""

    def __init__(self, inputs: Inputs, readings: Readings, classes: pd.Index) -> None:
        self.readings = readings
        frames, ids = readings.frames, readings.ids
        self.patterns = names_of(frames["pattern"])
        self.reading_patterns = binary(
            incidence(ids, frames["id"], self.patterns, frames["pattern"])
        )
        base = frames[frames["base"]]
        details = [frames.explode(name).set_index("id")[name] for name in DETAILS]
        self.reading_frames = sparse.hstack(
            [self.reading_patterns, incidence(ids, base["id"], None, base["pattern"])]
            + [binary(incidence(ids, d.index, None, d.astype("str"))) for d in details],
            format="csr",
        )
        tabled = readings.table[readings.table["ladl_table"] != ""]
        self.reading_tables = incidence(ids, tabled["id"], None, tabled["ladl_table"])
        rows = readings.properties.merge(readings.table[["id", "ladl_table"]])
        properties = incidence(ids, rows["id"], None, rows["property"])
        # A property does not mean quite the same in two tables.
        self.reading_properties = incidence(
            ids, rows["id"], None, rows["ladl_table"] + rows["property"]
        )
        self.frames = profiles(
            binary(readings.of_verb @ sparse.hstack([self.reading_frames, properties]))
        )
        self.tables = profiles(binary(readings.of_verb @ self.reading_tables))
        self.properties = unit(readings.of_verb @ profiles(self.reading_properties))
        mapped = pd.DataFrame(
            [
                (frame.vn_class, pattern)
                for frame in inputs["verbnet_frames"].query("subclass == declared_in").itertuples()
                for pattern in french_patterns(frame)
            ],
            columns=["vn_class", "pattern"],
        )
        self.class_patterns = binary(
            incidence(classes, mapped["vn_class"], self.patterns, mapped["pattern"])
        )

    @cached_property
    def english_fit(self) -> Dense:
        """Readings by classes: the cosine of their frames with VerbNet's, put into French."""
        return (profiles(self.reading_patterns) @ profiles(self.class_patterns).T).toarray()

    def signals(self, meaning: Meaning) -> dict[str, Dense]:
        """Each class is pictured by the verbs and entries that translation votes into it."""
        votes, reading_votes = meaning.votes, meaning.reading_votes
        voted = meaning.leading_votes
        frames, properties = similarity(self.frames, voted), similarity(self.properties, voted)
        entry_fit = similarity(profiles(self.reading_frames), reading_votes**2).clip(min=0)
        owners = self.readings.owner, len(self.readings.verbs)
        return {
            "frames.similarity": frames,
            "frames.lag": below_best(frames),
            "frames.votes": frames.clip(min=0) * votes,
            "frames.entry": best_of(entry_fit, *owners),
            "frames.entry_votes": best_of(entry_fit * reading_votes, *owners),
            "frames.english": best_of(self.english_fit, *owners),
            "tables.similarity": similarity(self.tables, voted),
            "tables.properties": properties,
            "tables.lag": below_best(properties),
        }

    def member_signals(self, labels: Dense, votes: Dense) -> dict[str, Dense]:
        """How much of a class is in a LADL table of the verb, and the converse, the verb apart."""
        readings = self.readings
        rows = np.flatnonzero(self.reading_tables.sum(axis=1))
        tables, owner = self.reading_tables[rows], readings.owner[rows]
        in_table = binary(readings.of_verb @ self.reading_tables).T
        own, labelled = labels[owner], labels.max(axis=1, keepdims=True, initial=0)
        together = tables @ (in_table @ labels) - own
        class_size = labels.sum(axis=0) - own + 0.5
        table_size = tables @ (in_table @ labelled) - labelled[owner] + 2
        of_class = best_of(ratio(together, class_size), owner, len(readings.verbs))
        voted = of_class * np.sqrt(votes)
        return {
            "tables.of_class": of_class,
            "tables.of_table": best_of(ratio(together, table_size), owner, len(readings.verbs)),
            "tables.votes": voted,
            "tables.votes_lag": below_best(voted),
        }


def similarity(vectors: Matrix | Dense, weights: Dense) -> Dense:
    """Each row's mean cosine with the other rows of each class, beyond what any two rows share."""
    present = abs(vectors).sum(axis=1)[:, None] > 0
    weights = weights * present
    mean = ratio(vectors.sum(axis=0), present.sum())
    usual = (vectors @ mean)[:, None]
    total = weights.sum(axis=0)
    centres = vectors.T @ weights - np.outer(mean, total)
    found = vectors @ centres  # it is large, so it is changed in place
    found -= mean @ centres
    found -= weights * (1 - 2 * usual + mean @ mean)  # each row with itself
    found /= total + 1 - weights
    found *= present
    return found.astype(np.float32, copy=False)


def french_patterns(frame: Any) -> list[str]:
    """The French frames that a row of `verbnet_frames` may correspond to."""
    columns = frame.categories, frame.roles, frame.prepositions, frame.restrictions
    choices = [[("SUJ", "NP" if any(frame.roles[:1]) else "IL")]]
    for category, role, prepositions, restrictions in list(zip(*columns, strict=True))[1:]:
        marks = FRAMES["categories"].items()
        clause = next((name for name, mark in marks if re.search(mark, restrictions)), "")
        after_object = choices[-1] == [("OBJ", "NP")]
        if not role and category != "ADJ":
            continue
        if prepositions:
            functions = FRAMES["functions"].get(prepositions.split("|")[0], ["POBJ"])
            choices.append([(f, "XP" if f == "ATB" else clause or "PP") for f in functions])
        elif after_object and role in ("Theme", "Topic"):  # give him a book
            choices[-1:] = [[("AOBJ", "PP")], [("OBJ", clause or "NP")]]
        elif after_object or category == "ADJ":  # urge him to go, name him king
            choices.append([("DEOBJ", clause) if clause else ("ATB", "XP")])
        else:
            choices.append([("OBJ", clause or "NP")])
    return [pattern_of(arguments) for arguments in itertools.product(*choices)]
