"""Scores against gold, beside the papers' methods and the baselines."""
