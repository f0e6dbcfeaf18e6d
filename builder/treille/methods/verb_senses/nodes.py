"""What each sense is called and how it is shown: its id, label, definition, example and rank."""

import re
import zlib
from urllib.parse import quote

import numpy as np
import pandas as pd

from treille.core.ids import node_id, split_id
from treille.learning.evidence import listed, rows_of
from treille.learning.labels import among
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.model import RANKS
from treille.methods.verb_senses.readings import VERB, Readings
from treille.methods.verb_senses.resources import Resources
from treille.methods.verb_senses.signals import of_best
from treille.methods.verb_senses.signals.ties import sense_traits
from treille.sources.catalogue import OWN_LEXICON
from treille.sources.core import SOURCE as CORE

LABEL_WORDS = 2
NAMING = 0.4  # the least chance of a synset that gives a sense its label or its definition


def sense_id(key: str) -> str:
    """An id that can stand in CoNLL-U's MISC column, and is no other key's."""
    escaped = re.sub(r"[^\w :'.-]|_", lambda found: quote(found[0], "").replace("_", "%5F"), key)
    return node_id("VerbSense", escaped.replace(" ", "_"))


def anchors(senses: Senses) -> list[list[str]]:
    """Every name of each sense. The first is its id: an entry's, if it has one."""
    names = _reading_names(senses.readings)
    users = (senses.readings.table["source"] == OWN_LEXICON).tolist()

    def order(reading: int) -> tuple[bool, int]:
        return users[reading], reading  # adding a lexicon of one's own renames no sense

    found = []
    columns = "readings", "witnesses", "glossed", "key"
    for _, readings, witnesses, glossed, key in rows_of(senses.table, *columns):
        keys = [names[reading] for reading in (*sorted(readings, key=order), *witnesses)]
        keys += [f"{CORE}:{key}"] * glossed
        found.append([*dict.fromkeys(map(sense_id, keys))])
    return found


def _reading_names(readings: Readings) -> list[str]:
    """An entry's key. A dictionary's sense goes by its text, for its number may change."""
    names, seen = [], set()
    columns = "id", "entry", "source", *VERB, "definition"
    for row, name, entry, source, lemma, pronominal, text in rows_of(readings.table, *columns):
        if entry:
            key = split_id(name)[1]
        else:
            digest = zlib.crc32((text or ",".join(readings.glosses[row])).encode())
            key = f"{source}:{'se ' * pronominal}{lemma}:{digest:08x}"
        while key in seen:
            key += "."
        seen.add(key)
        names.append(key)
    return names


def describe(resources: Resources, senses: Senses, synsets: pd.DataFrame) -> pd.DataFrame:
    """Each sense's `label`, `definition`, `example` and `rank`. `synsets` are its accepted ties."""
    table, links = senses.table, resources.links["synsets"]
    synsets = synsets.join(links[["definition", "commonness"]], on="link")
    synsets = synsets.sort_values("chance", ascending=False, kind="stable")
    found = _of_readings(senses)
    words = resources.english.synsets["english"].to_numpy()
    best = synsets[synsets["chance"] >= NAMING]
    first = best.drop_duplicates("sense")
    labels = [listed(words[row], LABEL_WORDS) for row in resources.english.find(first["to_id"])]
    # A definition goes to one sense: the surest of those that have its synset.
    defined = best[best["definition"].fillna("") != ""]
    used = table[VERB].assign(definition=found["definition"]).dropna()
    defined = defined[~among(defined, used, [*VERB, "definition"])]
    defined = defined.drop_duplicates([*VERB, "definition"]).drop_duplicates("sense")
    found = found.fillna(
        {
            "label": pd.Series(labels, first["sense"], "str"),
            "definition": defined.set_index("sense")["definition"],
        }
    )
    given = table[list(found)].where(table[list(found)] != "")
    found.loc[table["core"], "definition"] = np.nan
    found = given.fillna(found).fillna("").astype("str")
    return table[VERB].join(found).assign(rank=_ranks(senses, synsets))


def _of_readings(senses: Senses) -> pd.DataFrame:
    """The translations that most readings share, and the first definition and example."""
    readings, glosses = senses.readings, senses.readings.glosses
    definitions, examples = (readings.table[name].tolist() for name in ("definition", "example"))
    rows = []
    for _, own, witnesses in rows_of(senses.table, "readings", "witnesses"):
        words = [word for reading in own + witnesses[:1] for word in glosses.get(reading, ())]
        words = words or [word for reading in witnesses for word in glosses.get(reading, ())]
        texts = ([t[r] for r in own + witnesses if t[r]] or [None] for t in (definitions, examples))
        label = listed(sorted(words, key=words.count, reverse=True), LABEL_WORDS)
        rows.append((label or None, *(found[0] for found in texts)))
    return pd.DataFrame(rows, columns=["label", "definition", "example"], dtype="str")


def _ranks(senses: Senses, synsets: pd.DataFrame) -> pd.Series:
    """Core's order, then the chance of being the verb's commonest sense."""
    table, signals = senses.table, sense_traits(senses)
    lemmas = pd.factorize(table["lemma"])[0]
    weights = (synsets["commonness"].fillna(0) * synsets["chance"]).groupby(synsets["sense"])
    commonness = weights.sum().reindex(table.index, fill_value=0)
    signals = signals.assign(
        commonness=of_best(commonness, lemmas),
        greatest=weights.max(),
        size=of_best(signals["entries"], lemmas),
    )
    known = table["examples"] & (signals["entries"] > 0)
    first = ~table["lemma"].duplicated()
    chance = RANKS.fit(signals[known], first[known], table["lemma"][known])(signals).round(6)
    order = pd.Series(np.where(table["glossed"], 1 + len(table) - table.index, chance))
    return order.groupby(lemmas).rank(method="first", ascending=False).astype(int)
