import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from treille.core.predicates import Predicate, read_predicates, role_in
from treille.methods.constructions.semantics import semantics

arguments = st.sampled_from(
    ["E", "end(E1)", "?Co-Theme", "Patient_i+Patient_j", "abstract/physical"]
)
predicates = st.builds(
    Predicate,
    st.sampled_from(["cause", "has_possession", "Prep", "notice"]),
    st.lists(arguments, min_size=1, max_size=4).map(tuple),
    st.booleans(),
)


@given(st.lists(predicates), st.sampled_from([" ", ", ", "\n"]))
def test_what_is_written_reads_back(written, separator):
    assert read_predicates(separator.join(map(str, written))) == written


def test_the_role_in_an_argument():
    found = map(role_in, ["?Co-Theme", "Theme_i", "Initial_Location", "end(E)", "illegal"])
    assert list(found) == ["Co-Theme", "Theme", "Initial_Location", "", ""]


def test_a_construction_takes_the_predicates_of_the_closest_frame():
    caused = ["cause(Agent, E)", "broken(E, Patient, ?Result)"]
    frames = pd.DataFrame(
        [("break", ["Agent", "", "Patient"], caused), ("break", ["Patient", ""], caused[1:])],
        columns=["vn_class", "roles", "semantics"],
    )
    linkings = ["SUJ=Patient", "SUJ=Agent", "SUJ=Agent,OBJ=Patient,POBJ=Result", "SUJ=Agent"]
    constructions = pd.DataFrame({"vn_class": ["break"] * 3 + ["other"], "linking": linkings})
    assert semantics(constructions, frames) == [
        ["broken(E, Patient, ?Result)"],
        ["cause(Agent, E)", "broken(E, ?Patient, ?Result)"],
        ["cause(Agent, E)", "broken(E, Patient, Result)"],
        [],
    ]
