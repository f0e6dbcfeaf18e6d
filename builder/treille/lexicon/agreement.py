"""How far the frames derived from the LADL tables agree with Dicovalence's."""

import pandas as pd


def comparison(entry_frames: pd.DataFrame) -> pd.DataFrame:
    """Each ⟨verb, pattern⟩ of the verbs that both lexicons have, and which of the two gives it."""
    pairs = {
        source: entry_frames.loc[entry_frames["source"] == source, ["verb", "pattern"]]
        .drop_duplicates()
        .assign(**{source: True})
        for source in ("dicovalence", "ladl")
    }
    both = pairs["dicovalence"].merge(pairs["ladl"], how="outer")
    both[list(pairs)] = both[list(pairs)].notna()
    shared = both.groupby("verb")[list(pairs)].transform("any").all(axis="columns")
    return both[shared].reset_index(drop=True)
