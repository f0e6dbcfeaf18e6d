"""Verb classes: Falk and Gardent's lattice and alignments, and the model that builds on them."""

from treille.stage import Stage

STAGES = (Stage("grids", "treille.verbs.grids:group_roles", "Grouping roles into grids"),)
