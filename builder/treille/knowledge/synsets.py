"""Each French word's likely synsets, from all the lexicons and before any model is trained."""

import numpy as np
import pandas as pd

from treille.core.matrices import Matrix, binary, cells_at, matrix, scaled, shares
from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.knowledge.english import English
from treille.knowledge.french import WORD, French

# The votes that a synset gets beside those of English translations, one each.
VOTES = {"wolf": 1, "wiktionary": 2, "languages": 1, "cognates": 0.5}
# What each lexicon adds to the dictionaries' distribution over a word's synsets, which weighs 1.
SHARES = {"wolf": 0.15, "wiktionary": 0.25, "languages": 0.5, "cognates": 0.1}


def find_synsets(inputs: Inputs, tally: Tally) -> Tables:
    """`word_synsets`, and `reading_synsets` for each reading of `english_translations`.

    `share` estimates how much of the word's or the reading's use the synset takes. Those of a
    word with little evidence sum to less than one. The other columns of `word_synsets` are:

    - `translated`: the chance of reaching the synset by an English translation and its prior;
    - `languages`: the number of other languages whose translation is in the synset;
    - `cognates`: the number of Romance languages that have a cognate there;
    - `wolf`, `wiktionary`: 1 if that wordnet has the pair.
    """
    french, english = French(inputs["french_words"]), English(inputs)
    shape = (french.size, english.size)

    def pairs(words: pd.Series | np.ndarray, table: pd.DataFrame) -> Matrix:
        return matrix(words, english.find(table["synset"]), shape)

    def languages(name: str) -> Matrix:
        table = inputs.table(name, ["word", "synset", "language"]).drop_duplicates()
        return pairs(table["word"], table)

    wolf, wiktionary = inputs["wolf"], inputs["omw_wiktionary"]
    support = {
        "wolf": binary(pairs(french.find(wolf), wolf)),
        "wiktionary": binary(pairs(french.find(wiktionary), wiktionary)),
        "languages": languages("triangulations"),
        "cognates": languages("romance_cognates"),
    }
    rows = inputs.table("english_translations", ["reading", "word", "target", "weight"])
    readings, names = pd.factorize(rows["reading"])
    owners = binary(matrix(readings, rows["word"], (len(names), french.size)))
    of_reading = matrix(readings, rows["target"], (len(names), len(english.words)), rows["weight"])
    of_word, members = owners.T.tocsr() @ of_reading, english.members.T.tocsr()
    priors = english.priors.T.tocsr()

    # A synset on which several translations and lexicons agree is far likelier than its prior.
    votes = binary(of_word) @ members + sum(VOTES[name] * support[name] for name in support)
    agreed = (binary(of_reading) @ members).multiply(owners @ votes)
    by_reading = shares((of_reading @ priors).multiply(agreed))
    weights = of_reading.max(axis=1).toarray() if of_reading.nnz else 0
    by_word = shares(owners.T.tocsr() @ scaled(by_reading, weights), 1)
    for name, cells in support.items():
        by_word += SHARES[name] * shares(cells.multiply(votes))

    words, synsets = shares(by_word, 1).nonzero()
    columns = {"share": shares(by_word, 1), "translated": shares(of_word) @ priors, **support}
    ids, cells = english.synsets["id"].array, by_reading.tocoo()
    return {
        "word_synsets": french.words[WORD]
        .take(words)
        .assign(
            synset=ids[synsets],
            **{name: cells_at(values, words, synsets) for name, values in columns.items()},
        ),
        "reading_synsets": pd.DataFrame(
            {"reading": names[cells.row], "synset": ids[cells.col], "share": cells.data}
        ),
    }
