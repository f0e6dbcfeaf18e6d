"""From French words to English ones: the dictionaries and the valency lexicons, in one table."""

from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd

from treille.core.data import packaged_toml
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.english import English
from treille.knowledge.french import WORD, French, as_words

RULES = Path(__file__).parent / "data" / "translations.toml"
MARGINAL = 0.4  # the weight of a sense marked as archaic, rare or regional
PARTIAL = 0.4  # the weight of "sweep" as a translation, when the gloss is "sweep clean"
UNORDERED = 2  # the rank assumed where a dictionary does not order its senses


def translate(inputs: Inputs, tally: Tally) -> Tables:
    """`english_translations` has a row for each English translation of each reading.

    A `reading` is one use of a word in one source: a valency entry, whose id it has, or a
    dictionary's sense. `english` is as the source writes it. `head` is the WordNet lemma that
    stands for it, or "" if there is none, and `exact` tells whether it stands for the whole. `word`
    and `target` number the French word and that lemma, as `French` and `English` do.
    """
    french, english = French(inputs["french_words"]), English(inputs)
    rules = packaged_toml(RULES)
    senses = french.with_needed_se(inputs["translations"])
    key = senses[["source", "lemma", "pos", "pronominal", "sense"]].astype("str")
    marginal = [not set(rules["marginal_labels"]).isdisjoint(own) for own in senses.pop("labels")]
    senses = senses.assign(
        reading=reduce(lambda start, part: start + ":" + part, (key[name] for name in key)),
        entry=False,
        # A dictionary gives the main sense first.
        weight=np.where(marginal, MARGINAL, 1) / np.sqrt(senses["sense"].replace(0, UNORDERED)),
    )
    rows = pd.concat([senses, _of_entries(inputs["entries"])], ignore_index=True)
    rows = rows.drop_duplicates(["reading", "english"], ignore_index=True)
    target, exact = english_heads(rows, english)
    rows = rows.assign(
        word=french.find(rows),
        target=target,
        head=english.words["lemma"].reindex(target, fill_value="").array,
        exact=exact,
        weight=rows["weight"] * np.where(exact, 1, PARTIAL),
    )
    tally.count("knowledge", "translations that WordNet has", (target >= 0).sum())
    return {"english_translations": rows[[*WORD, *rows.columns.difference(WORD)]]}


def _of_entries(entries: pd.DataFrame) -> pd.DataFrame:
    entries = entries.explode("translations").dropna(subset="translations")
    return as_words(entries["verb"], "v", entries["pronominal"]).assign(
        source=entries["source"],
        sense=1,
        english=entries["translations"].astype("str"),
        gloss="",
        rank=entries.groupby(level=0).cumcount() + 1,
        reading=entries["id"],
        entry=True,
        weight=1.0,
    )


def english_heads(rows: pd.DataFrame, english: English) -> tuple[np.ndarray, np.ndarray]:
    """The WordNet word for each row's `english`, or -1, and whether it stands for the whole.

    If not, it is the verb that opens the translation. Rows also have a French `lemma` and `pos`.
    """
    rules, american = packaged_toml(RULES), rows["english"]
    for british, ending in rules["american"].items():
        american = american.str.replace(f"{british}$", ending, regex=True)
    written, respelt = (english.find_words(own, rows["pos"]) for own in (rows["english"], american))
    first = rows["english"].str.replace(" .*", "", regex=True)
    telling = (rows["pos"] == "v") & ~first.isin(rules["light_verbs"])
    modal = (rows["pos"] == "v") & first.isin(rules["modals"]) & ~rows["lemma"].str.contains(" ")
    whole = np.where(modal, -1, np.where(respelt >= 0, respelt, written))
    opening = np.where(telling & ~modal, english.find_words(first, "v"), -1)
    return np.where(whole >= 0, whole, opening), whole >= 0
