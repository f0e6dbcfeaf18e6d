"""The ⟨verb, frame⟩ pairs of the lexicons, joined by those that the treebanks show often enough."""

import pandas as pd

from treille.core.ids import node_id
from treille.core.matrices import known_among
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.lexicon import LexiconSettings
from treille.lexicon.agreement import comparison

PAIR = ["verb", "pattern"]


def merge(inputs: Inputs, tally: Tally) -> Tables:
    listed = inputs.table("entry_frames", ["entry", *PAIR, "source", "shown"])
    listed = _illustrated(listed, inputs.table("entries", ["id", "example"]))
    _report_agreement(listed, tally)
    observed = inputs.table("observed_frames", [*PAIR, "source", "count", "example"])
    verbs = inputs["lemmas"].query("pos == 'v'")["lemma"]
    induced = induce(observed, listed, verbs, inputs.settings(LexiconSettings), tally)
    pairs = _pairs(pd.concat([listed, induced], ignore_index=True))
    tally.count("lexicon", "verbs with a frame", pairs["verb"].nunique())
    tally.count("lexicon", "frames", pairs["pattern"].nunique())
    tally.count("lexicon", "verb-frame pairs", len(pairs))
    return _tables(pairs)


def with_frames(pairs: pd.DataFrame, entry_frames: pd.DataFrame, entries: pd.DataFrame) -> Tables:
    """`verb_frames` and `frames`, with the frames of more entries."""
    touched = known_among(pairs["verb"], entries["verb"])
    known = pairs[touched].explode("sources").rename(columns={"sources": "source"})
    merged = _pairs(pd.concat([known, _illustrated(entry_frames, entries)], ignore_index=True))
    return _tables(pd.concat([pairs[~touched], merged]).sort_values(PAIR))


def _illustrated(listed: pd.DataFrame, entries: pd.DataFrame) -> pd.DataFrame:
    """Give an entry's example to the frame that it shows, and to none of the others."""
    example = listed["entry"].map(entries.set_index("id")["example"]).astype("str")
    return listed.assign(example=example.where(listed["shown"], ""))


def _tables(pairs: pd.DataFrame) -> Tables:
    patterns = pairs["pattern"].drop_duplicates().sort_values(ignore_index=True)
    return {
        "frames": pd.DataFrame({"id": node_id("Frame", patterns), "pattern": patterns}),
        "verb_frames": pairs,
    }


def induce(
    observed: pd.DataFrame,
    listed: pd.DataFrame,
    verbs: pd.Series,
    settings: LexiconSettings,
    tally: Tally,
) -> pd.DataFrame:
    """Keep the observed frames that confirm a lexicon, and the frequent ones that add to it."""
    count = observed.groupby(PAIR)["count"].transform("sum")
    share = count / observed.groupby("verb")["count"].transform("sum")
    confirms = pd.MultiIndex.from_frame(observed[PAIR]).isin(pd.MultiIndex.from_frame(listed[PAIR]))
    frequent = (count >= settings.min_count) & (share >= settings.min_share)
    known = known_among(observed["verb"], listed["verb"])
    infinitive = observed["verb"].isin(verbs) & observed["verb"].str.contains(r"re?$")
    # Speech and quotation leave complements out with any verb: j'ai adoré; ..., déclare le maire.
    bare = observed["pattern"] == "SUJ:NP"
    tests = {
        "frames too rare for their verb": frequent,
        "frames of a word that is not a known verb": known | infinitive,
        "frames that no verb has in a lexicon": known_among(observed["pattern"], listed["pattern"]),
        "uses with no complement, which the lexicons deny": ~(bare & known),
    }
    kept = pd.Series(True, index=observed.index)
    for reason, passes in tests.items():
        failed = kept & ~passes & ~confirms
        names = (observed["verb"] + " " + observed["pattern"])[failed].unique()
        tally.set_aside("treebanks", reason, len(names), names)
        kept &= ~failed
    for what, rows in (("confirm a lexicon", confirms), ("add to the lexicons", kept & ~confirms)):
        tally.count("treebanks", f"frames that {what}", len(observed[rows].drop_duplicates(PAIR)))
    return observed[kept].sort_values("count", ascending=False, kind="stable")


def _pairs(rows: pd.DataFrame) -> pd.DataFrame:
    """A row a pair, with all its sources and the first example that one of them gives."""
    ranked = rows.assign(bare=rows["example"] == "").sort_values([*PAIR, "bare"], kind="stable")
    sources: dict[tuple[str, str], set[str]] = {}
    for verb, pattern, source in zip(*(ranked[c].tolist() for c in (*PAIR, "source")), strict=True):
        sources.setdefault((verb, pattern), set()).add(source)
    pairs = ranked.drop_duplicates(PAIR)[[*PAIR, "example"]].reset_index(drop=True)
    return pairs.assign(
        sources=[sorted(names) for names in sources.values()],
        from_id=node_id("Verb", pairs["verb"]),
        to_id=node_id("Frame", pairs["pattern"]),
    )


def _report_agreement(listed: pd.DataFrame, tally: Tally) -> None:
    pairs = comparison(listed)
    if len(pairs):
        subject = "ladl and dicovalence"
        tally.count(subject, "verbs in both", pairs["verb"].nunique())
        tally.count(subject, "their frames in both", (pairs["ladl"] & pairs["dicovalence"]).sum())
        tally.count(subject, "their frames in LADL alone", (~pairs["dicovalence"]).sum())
        tally.count(subject, "their frames in Dicovalence alone", (~pairs["ladl"]).sum())
