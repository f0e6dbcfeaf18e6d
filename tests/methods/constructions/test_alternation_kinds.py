import pandas as pd
import pytest

from treille.core.frames import arguments_of
from treille.methods.constructions.alternations import alternations, kind_of


def construction(pattern, roles):
    linked = [a.function for a in arguments_of(pattern) if a.category not in ("IL", "REFL")]
    return pattern, ",".join(map("=".join, zip(linked, roles.split(), strict=True)))


TRANSITIVE = construction("SUJ:NP,OBJ:NP", "Agent Patient")
PUT = construction("SUJ:NP,OBJ:NP,POBJ:PP", "Agent Theme Destination")
FILL = construction("SUJ:NP,OBJ:NP,DEOBJ:PP", "Agent Destination Theme")
MIX = construction("SUJ:NP,OBJ:NP,POBJ:PP", "Agent Patient Co-Patient")


@pytest.mark.parametrize(
    ("plain", "pattern", "roles", "kind"),
    [
        (TRANSITIVE, "SUJ:NP", "Patient", "causative"),
        (TRANSITIVE, "SUJ:NP", "Agent", "object drop"),
        (TRANSITIVE, "SUJ:NP,DUMMY:REFL", "Patient", "pronominal causative"),
        (TRANSITIVE, "SUJ:NP,DUMMY:REFL", "Agent", "reflexive"),
        (TRANSITIVE, "SUJ:NP,OBJ:NP", "Instrument Patient", "instrument subject"),
        (TRANSITIVE, "SUJ:NP,OBJ:Ssub", "Agent Patient", "clause"),
        (TRANSITIVE, "SUJ:NP,OBJ:VPinf", "Agent Patient", "infinitive"),
        (PUT, FILL[0], "Agent Destination Theme", "locative"),
        (PUT, "SUJ:NP,OBJ:NP", "Agent Theme", "complement drop"),
        (FILL, "SUJ:NP,OBJ:NP", "Theme Destination", "oblique subject"),
        (MIX, "SUJ:NP,OBJ:NP", "Agent Patient", "symmetric"),
        (
            construction("SUJ:NP,OBJ:NP,AOBJ:PP", "Agent Theme Recipient"),
            FILL[0],
            "Agent Recipient Theme",
            "dative",
        ),
        (
            construction("SUJ:NP,POBJ:PP", "Theme Location"),
            "SUJ:NP,DEOBJ:PP",
            "Location Theme",
            "locative subject",
        ),
        (
            construction("SUJ:NP,POBJ:PP", "Agent Location"),
            "SUJ:NP,OBJ:NP",
            "Agent Location",
            "preposition drop",
        ),
        (construction("SUJ:Ssub", "Stimulus"), "SUJ:IL,OBJ:Ssub", "Stimulus", "impersonal"),
    ],
)
def test_each_alternation_has_a_name_and_one_direction(plain, pattern, roles, kind):
    derived = construction(pattern, roles)
    assert kind_of(plain, derived, True) == kind
    assert kind_of(derived, plain, True) == ""


def test_two_steps_make_no_alternation():
    assert kind_of(PUT, construction("SUJ:NP", "Agent"), True) == ""


def test_support_counts_the_verbs_that_have_both_constructions():
    rows = [("mêler", "full", *MIX, 0.6), ("mêler", "short", *TRANSITIVE, 0.9)]
    rows += [("unir", "full", *MIX, 0.8), ("unir", "short", *TRANSITIVE, 0.8)]
    rows += [
        ("fixer", "full", *MIX, 0.8),
        ("fixer", "short", *TRANSITIVE, 0.8),
        ("lier", "full", *MIX, 1),
    ]
    licences = pd.DataFrame(rows, columns=["verb", "to_id", "pattern", "linking", "score"])
    found = alternations(licences.assign(vn_class="mix"), {"mêler", "unir", "lier"})
    assert found.to_numpy().tolist() == [
        ["full", "short", "complement drop", 1, ["fixer"]],
        ["full", "short", "symmetric", 2, ["unir", "mêler"]],
    ]
