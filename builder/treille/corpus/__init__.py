"""From CoNLL-U and plain text to dependency counts and example sentences.

A file is read in blocks. Each block becomes columns of `tokens`, whose `clauses` give `triples`.
Their `counts` merge into a file's, which are cached, and then into the stage's `tables`.

Lefff and the tree repair a parser's commonest slips, but a treebank's tags are left alone. New
code or lexicons mine every file again.
"""

from treille.core.stage import Settings, Stage

DEFAULT_MODEL = "fr_core_news_md"


class CorpusSettings(Settings, frozen=True):
    section = "corpus"

    model: str = DEFAULT_MODEL  # the spaCy pipeline that parses plain text: a package or a folder


SECTIONS = (CorpusSettings,)
STAGES = (Stage("corpus", "treille.corpus.tables:mine", "Mining the corpus"),)
