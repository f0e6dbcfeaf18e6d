"""From CoNLL-U and plain text to dependency counts and example sentences."""
