"""Verb classes: Falk and Gardent's lattice and alignments, and the model that builds on them."""

from typing import Literal

from treille.core.stage import Number, Settings, Share, Stage


class LatticeSettings(Settings, frozen=True):
    section = "lattice"

    features: tuple[Literal["syntactic", "semantic"], ...] = ("semantic",)  # beside the frames
    selected: Number = 1500
    # Concepts are ranked by this sum of their indices; probability counts against them.
    stability: Share = 1.0
    separation: Share = 1.0
    probability: Share = 0.0
    rule_support: Number = 5
    rule_confidence: Share = 0.8


class VerbSettings(Settings, frozen=True):
    section = "verbs"

    threshold: Share = 0.45
    translated_pairs: Number = 6000  # the ⟨verb, class⟩ pairs that the SVM keeps


SECTIONS = (LatticeSettings, VerbSettings)
STAGES = (
    Stage(
        "lattice",
        "treille.methods.verb_classes.lattice:build_lattice",
        "Building the concept lattice",
    ),
    Stage("grids", "treille.methods.verb_classes.grids:group_roles", "Grouping roles into grids"),
    Stage("verb_classes", "treille.methods.verb_classes.stage:link_classes", "Classifying verbs"),
)
