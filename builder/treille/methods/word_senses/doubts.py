"""Why a sense of WOLF looks wrong."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from treille.core.links import Evidence
from treille.core.matrices import strongest
from treille.learning.evidence import Reason
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.resources import Resources

SHOWN = 3  # translations
DISSENT = 2  # languages; fewer may just have a gap in their wordnet
RARE = 3  # the rank from which an English sense is a minor one


def doubts(resources: Resources, pairs: Pairs, scored: pd.DataFrame) -> Iterator[Reason]:
    """At least one reason for each of WOLF's doubted senses, with its place among the pairs."""
    places = np.flatnonzero(scored["wolf"] & ~scored["accepted"])
    doubted, english = pairs[places], resources.english
    lemmas = english.words["lemma"].tolist()
    main = strongest(resources.translations.weights[doubted.words], SHOWN).tolil().rows
    ranks = english.membership(1 / english.senses["rank"])
    _, inverse_ranks, through = doubted.meet(resources.translations.known, ranks)
    rows = (
        scored[list(_READ)]
        .iloc[places]
        .assign(
            translated_as=[", ".join(lemmas[word] for word in words) for words in main],
            through=[lemmas[word] for word in through],
            rank=np.round(1 / np.maximum(inverse_ranks, 1e-3)).astype(int),
        )
    )
    for place, sense in zip(places.tolist(), rows.to_dict("records"), strict=True):
        for text in list(_reasons(sense)) or ["no other lexicon or sense bears it out"]:
            yield Reason(place, Evidence("doubt", text))


_READ = (
    *("misfiled", "listed", "listed_otherwise", "capital", "named", "inflected", "votes"),
    *("cognate_share", "other_case", "transitivity_gap", "languages", "dissenting", "title"),
)


def _reasons(sense: dict) -> Iterator[str]:
    if sense["misfiled"]:
        yield "not a verb: a noun or another word filed under a verb synset"
        return
    if sense["title"]:
        yield "the title of a page: the synset has the same word without the capital"
        return
    if sense["capital"] and not sense["named"]:
        yield "a proper name or a title, in the synset of a common word"
    elif sense["inflected"]:
        yield "an inflected form of another word"
    elif not sense["listed"] and sense["listed_otherwise"]:
        yield "the lexicons know this spelling only in another part of speech or letter case"
    if not sense["votes"]:
        if sense["translated_as"]:
            yield f"the dictionaries give {sense['translated_as']}, and no word of this synset"
        elif not sense["cognate_share"]:
            yield "no dictionary translates it, and it is spelt like no word of this synset"
    elif sense["other_case"] > 0:
        yield f"it translates {sense['through']}, but only one of the two is a proper name"
    elif sense["rank"] >= RARE:
        yield f"it translates {sense['through']}, of which this is only sense {sense['rank']}"
    else:
        yield f"it translates {sense['through']}, but probably in another sense"
    if not sense["languages"] and sense["dissenting"] >= DISSENT:
        yield f"in {sense['dissenting']:.0f} languages, no translation is a word of this synset"
    if sense["transitivity_gap"] == 1:
        yield "only one of the verb and the synset takes an object"
