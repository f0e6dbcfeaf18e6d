import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from treille.core.links import Evidence, read_evidence
from treille.learning.evidence import Reason, explained
from treille.learning.folds import cross_predict, splits


@given(st.lists(st.text("abcé", min_size=1, max_size=4), min_size=1))
def test_every_row_is_predicted_once_and_only_while_its_key_is_held_out(keys):
    rows = pd.DataFrame({"word": pd.Series(keys, dtype="str")})
    predicted = cross_predict(
        lambda held_out: rows.assign(blind=rows["word"].isin(held_out.tolist())),
        splits(keys),
        "word",
    )
    assert sorted(predicted.index) == list(rows.index)
    assert predicted["blind"].all()
    assert (predicted.groupby("word")["fold"].nunique() == 1).all()


def test_reasons_keep_their_order_and_gather_their_sources():
    first, second = Evidence("translation", "give"), Evidence("frame", "SUJ:NP")
    reasons = [Reason(7, first, ["b"]), Reason(7, second, ["a", "b"])]
    links = explained(pd.DataFrame(index=[7, 3]), reasons, ["wordnet"])
    assert list(map(read_evidence, links["evidence"])) == [[first, second], []]
    assert links["sources"].tolist() == [["a", "b", "wordnet"], ["wordnet"]]
