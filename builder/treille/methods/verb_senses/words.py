"""The words' links, revised so that they agree with their senses'.

A word gains the links that a sense promotes or that core gives. Core is complete for its verbs, so
they lose the inferred links that it does not give, and WOLF's are doubted. But it lists only the
usual event nouns, and one class a sense, so the other nouns of the verb's own family and the surest
other classes stay at the word.
"""

import pandas as pd

from treille.core.ids import node_id
from treille.core.links import KEY, Evidence, read_evidence, write_evidence
from treille.core.matrices import known_among
from treille.learning.core import below_core, with_core
from treille.learning.evidence import grouped
from treille.learning.labels import among

# Of the classes that fit no sense, the judged sample upholds two in three from this score, and two
# in five under it.
FIRM = 0.75
STRAY = 0.4  # the greatest score of a class that fits no sense of its verb
UNFIT = Evidence("doubt", "the class fits none of the senses in core, which is model-labelled")


def revised(
    kind: str, links: pd.DataFrame, ties: pd.DataFrame, complete: pd.Series
) -> pd.DataFrame:
    """`links` are verbs', and `ties` the senses' accepted links, with their word as `from_id`.

    `complete` are the lemmas of core. The links that core gives are marked `core`.
    """
    ties = ties.sort_values(["core", "score"], ascending=False, kind="stable").drop_duplicates(KEY)
    gained = ties[ties["promoted"] | ties["core"]]
    links = pd.concat([links, _added(links, gained)], ignore_index=True)
    found = links[KEY].merge(gained, how="left")
    given, promoted = found["core"].eq(True), found["core"].eq(False)
    links.loc[promoted, "accepted"] = True
    links.loc[promoted, "evidence"] = [
        write_evidence(r for text in texts for r in read_evidence(text) if r.kind != "doubt")
        for texts in zip(found["evidence"][promoted], links["evidence"][promoted], strict=True)
    ]
    links.loc[promoted, "score"] = found["score"].combine(links["score"].fillna(0), max)[promoted]
    new = promoted & links["method"].isna()
    links.loc[new, ["method", "sources"]] = found.loc[new, ["method", "sources"]]
    # Verbenet's links stand, and so do those of WOLF that people validated.
    stands = links["validated"].eq(True) if kind == "synsets" else links["origin"] == "source"
    judged = known_among(links["lemma"], complete) & ~stands & ~promoted
    if kind != "synsets":
        firm = links["morphological"].eq(True) if kind == "nouns" else links["score"] >= FIRM
        unlisted = judged & firm & links["accepted"]
        unlisted &= ~among(links, links[given], ["from_id", "to_id"])
        links, judged = below_core(links, unlisted), judged & ~unlisted
    links = with_core(links, given.astype("boolean").where(judged))
    return links.assign(core=given, complete=known_among(links["lemma"], complete))


def without_strays(links: pd.DataFrame, ties: pd.DataFrame, glossed: pd.Series) -> pd.DataFrame:
    """The senses of the `glossed` verbs are all known, so an inferred class that none of them has
    is only a candidate, unless it is firm."""
    stray = (
        known_among(links["lemma"], glossed) & links["accepted"] & (links["origin"] == "inferred")
    )
    stray &= (links["score"] < FIRM) & ~among(links, ties, KEY)
    strays = links[stray]
    links.loc[stray, "accepted"] = False
    links.loc[stray, "score"] = strays["score"].clip(upper=STRAY)
    links.loc[stray, "evidence"] = [
        write_evidence([*read_evidence(text), UNFIT]) for text in strays["evidence"].tolist()
    ]
    return links


def _added(links: pd.DataFrame, gained: pd.DataFrame) -> pd.DataFrame:
    new = gained.loc[~among(gained, links, KEY), [*KEY, "lemma"]]
    return new.assign(origin="inferred", evidence="[]", accepted=False)


def finished(links: pd.DataFrame, like: pd.DataFrame) -> pd.DataFrame:
    """The links with the columns and the types of the table that they revise."""
    types = like.dtypes.drop(["sources", "entries"], errors="ignore").to_dict()  # which are lists
    blanks = {name: "" if dtype == "str" else 0 for name, dtype in types.items()}
    return links[list(like)].fillna(blanks).astype(types)


def synsets(
    links: pd.DataFrame, ties: pd.DataFrame, nodes: pd.DataFrame, examples: pd.DataFrame
) -> pd.DataFrame:
    """Core's order ranks its verbs' synsets, and its senses define and illustrate them.

    `examples` has the `example` of each entry of each `sense`.
    """
    given = ties[ties["core"]].join(nodes[["definition", "example"]], on="sense")
    place = given.groupby("sense").cumcount()
    given = given.assign(definition=given["definition"].where(place == 0, ""), place=place)
    # Each sense's main synset comes before any sense's minor ones.
    given = given.sort_values("place", kind="stable").drop_duplicates(KEY)
    given["commonness"] = 1 + 1 / (1 + given.groupby(["from_id", "pronominal"]).cumcount())
    found = links[KEY].merge(given, how="left")
    fits = among(links, ties[[*KEY, "sense"]].merge(examples), [*KEY, "example"])
    return links.assign(
        pos="v",
        synset=links["to_id"],
        commonness=found["commonness"].round(4).fillna(links["commonness"]),
        definition=links["definition"].where(links["definition"] != "").fillna(found["definition"]),
        example=links["example"].where(fits).fillna(found["example"]),
    )


def classes(
    links: pd.DataFrame, ties: pd.DataFrame, entries: pd.DataFrame, entry_classes: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`memberships` and `entry_classes`, in which an entry is in the classes of its sense.

    `entries` has each `entry` of each `sense`. That of a sense with no class keeps its chances in
    the links that no sense has, unless the sense is core's.
    """
    key = ["verb", "vn_class", "pronominal"]
    links = links.assign(
        verb=links["lemma"], vn_class=links["to_id"].str.removeprefix(node_id("VerbnetClass", ""))
    )
    tied = ties[[*KEY, "sense", "score", "core"]].merge(links[[*KEY, *key[:2]]]).merge(entries)
    own = entry_classes.groupby(["entry", "vn_class"], as_index=False)["chance"].max()
    chance = tied.merge(own, how="left")["chance"].fillna(0).clip(lower=tied["score"])
    tied = tied.assign(chance=chance.mask(tied["core"], 1), named=True)
    settled = entries["entry"][entries["in_core"] | entries["sense"].isin(ties["sense"])]
    loose = entry_classes[~known_among(entry_classes["entry"], settled)].assign(core=False)
    loose = loose[~among(loose, tied, key)]
    columns = [*key, "entry", "chance", "named", "core"]
    rows = pd.concat([tied[columns], loose[columns]]).merge(links[[*key, "score", "accepted"]])
    # The order of core's senses is that of their classes.
    given = ties[ties["core"]].drop_duplicates(KEY)
    place = links[KEY].merge(given.assign(n=given.groupby("from_id").cumcount() + 1), how="left")[
        "n"
    ]
    dominance = (links["score"] / place).fillna(links["dominance"].clip(upper=links["score"]))
    links["dominance"] = dominance.round(4)
    named = grouped(rows[rows["named"]].set_index(key), "entry")
    links["entries"] = [
        [entry for (entry,) in named.get(link, ())]
        for link in zip(*(links[name].tolist() for name in key), strict=True)
    ]
    return links, rows.assign(score=(rows["chance"] * rows["score"]).round(4))


def nouns(links: pd.DataFrame) -> pd.DataFrame:
    return links.assign(
        verb=links["lemma"], noun=links["to_id"].str.removeprefix(node_id("Noun", ""))
    )
