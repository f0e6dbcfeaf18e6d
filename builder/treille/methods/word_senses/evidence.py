"""The reasons for a sense, in words that a lexicographer can check."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from treille.core.ids import node_id, word_id
from treille.core.links import Evidence
from treille.core.matrices import Matrix
from treille.core.spelling import with_clitic
from treille.knowledge.english import ALIKE, UP
from treille.knowledge.french import WORD
from treille.knowledge.triangulation import SOURCES as TRIANGULATED
from treille.knowledge.triangulation import agreements
from treille.learning.evidence import Reason, explained, grouped, listed, rows_of
from treille.methods.word_senses.doubts import doubts
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.resources import Resources
from treille.sources.statistics import SOURCE as STATISTICS

LIKELY = 0.5  # the least score of another link that is cited as a reason
CLOSE = 0.1  # the least cosine of translations that is worth a mention
SIMILAR = 0.4  # the same, of word vectors


def explain(resources: Resources, pairs: Pairs, scored: pd.DataFrame) -> pd.DataFrame:
    """The `evidence` and `sources` of the pairs. `scored` has their signals, in their order."""
    scored = scored.reset_index(drop=True)
    found = _Reasons(resources, pairs, scored)
    groups = (
        found.stated,
        found.translated,
        found.foreign,
        found.derived,
        found.guessed,
        found.related,
    )
    reasons = chain(doubts(resources, pairs, scored), *(group() for group in groups))
    return explained(scored[[]], reasons, ["wordnet"])


class _Reasons:
    def __init__(self, resources: Resources, pairs: Pairs, scored: pd.DataFrame) -> None:
        self.resources, self.pairs, self.scored = resources, pairs, scored
        self.places = pd.DataFrame({"word": pairs.words, "row": pairs.synsets}).reset_index()
        self.english = resources.english.words["lemma"].tolist()
        rows = resources.translations.rows[["word", "source"]].drop_duplicates()
        self.dictionaries = grouped(rows.set_index("word"), "source")

    def stated(self) -> Iterator[Reason]:
        for chosen, text, source in (
            (self.scored["wolf"] & ~self.scored["validated"], "in WOLF", "wolf"),
            (self.scored["validated"], "in WOLF, manually validated", "wolf"),
            (self.scored["in_wiktionary"] > 0, "among Wiktionary's senses", "omw-wiktionary"),
        ):
            reason = Evidence("source", text)
            yield from (Reason(link, reason, (source,)) for link in np.flatnonzero(chosen).tolist())

    def translated(self) -> Iterator[Reason]:
        rows = self.resources.translations.rows[["word", "target", "english", "source"]]
        members = self.resources.english.senses[["row", "word"]].set_axis(["row", "target"], axis=1)
        votes = self.places.merge(rows.drop_duplicates(["word", "target", "source"]).merge(members))
        for (link, source), words in grouped(
            votes.set_index(["index", "source"]), "english"
        ).items():
            text = ", ".join(word for (word,) in words)
            yield Reason(link, Evidence("translation", text, source=source), (source,))

    def foreign(self) -> Iterator[Reason]:
        """The synset's words in other languages that translate the word, or else look like it."""
        languages, unconfirmed = self.resources.languages, self.scored["languages"] == 0
        translated = self.places.merge(
            languages.triangulations.sort_values("polysemy", kind="stable")
        )
        for link, text in agreements(translated.set_index("index")):
            yield Reason(link, Evidence("triangulation", text), TRIANGULATED)
        alike = self.places[unconfirmed].merge(languages.cognates).set_index("index")
        for link, text in agreements(alike):
            yield Reason(link, Evidence("cognate", text), ("omw-others",))

    def derived(self) -> Iterator[Reason]:
        paths = self.scored[[*WORD, "synset"]].reset_index().merge(self.resources.paths)
        paths = paths.sort_values("event", ascending=False, kind="stable").drop_duplicates("index")
        links = self.resources.nominalizations.drop_duplicates(["verb", "noun"])
        paths = paths.merge(links[["verb", "noun", "sources"]]).set_index("index")
        for link, pos, verb, noun, via, sources in rows_of(
            paths, "pos", "verb", "noun", "via", "sources"
        ):
            role = f"nominalization {noun}" if pos == "v" else f"verb {verb}"
            other = word_id("n", noun) if pos == "v" else word_id("v", verb)
            text = f"WOLF has its {role} in a synset joined to this one by derivation"
            yield Reason(link, Evidence("derivation", text, (other, via)), ("wolf", *sources))

    def guessed(self) -> Iterator[Reason]:
        """Ways to the synset's English words, for the pairs that no dictionary gives."""
        translations, members = self.resources.translations, self.resources.english.members
        # These go through other words' entries, in any of the general dictionaries.
        general = translations.rows.query("not entry")["source"].unique().tolist()
        through_wikdict = [*general, "wikdict"]
        for kind, guesses, text, behind in (
            ("cognate", translations.cognates, "spelt like {}", []),
            ("translation", translations.partial, "a translation begins with {}", general),
            ("compound", translations.composed, "its parts translate those of {}", general),
            ("morphology", translations.derived, "its family translates that of {}", general),
            ("synonym", translations.paraphrases, "a French synonym translates as {}", general),
            (
                "synonym",
                translations.of_foreign_synonyms,
                "a word with the same foreign translations translates as {}",
                through_wikdict,
            ),
            (
                "definition",
                translations.of_defining,
                "a word of its definition translates as {}",
                through_wikdict,
            ),
        ):
            for link, english in self._best(guesses, members, self.scored["votes"] == 0):
                yield Reason(link, Evidence(kind, text.format(self.english[english])), behind)

    def related(self) -> Iterator[Reason]:
        """The other links that speak for a proposal."""
        resources, pairs, new = self.resources, self.pairs, ~self.scored["wolf"]
        likely = pairs.matrix(self.scored["score"].where(self.scored["score"] >= LIKELY, 0))
        synsets, words = resources.english.synsets, resources.french.words
        near = resources.english.related(*UP, *ALIKE, both_ways=True)
        ids, members = synsets["id"].tolist(), synsets["english"].tolist()
        for link, row in self._best(likely, near, new):
            text = f"the word also has the neighbouring sense {listed(members[row], 3)}"
            yield Reason(
                link, Evidence("neighbour", text, (ids[row],)), self._sources(pairs.words[link])
            )
        lemmas, pronominal = words["lemma"].tolist(), words["pronominal"].tolist()
        nodes = word_id(words["pos"], words["lemma"]).tolist()
        for link, word in self._best(resources.translations.synonyms, likely.T.tocsr(), new, CLOSE):
            text = (
                f"{with_clitic(lemmas[word]) if pronominal[word] else lemmas[word]} has this sense"
            )
            yield Reason(link, Evidence("synonym", text, (nodes[word],)), self._sources(word))
        classes = resources.classes.tolist()
        for link, row in self._best(resources.verb_classes, resources.synset_classes, new):
            text = f"the verb and this sense are both in {classes[row]}"
            shared = Evidence("class", text, (node_id("VerbnetClass", classes[row]),))
            yield Reason(link, shared, ("verbenet", "verbnet"))
        alike = Evidence("context", "it shares contexts with the synset's other French words")
        for link in np.flatnonzero(new & (self.scored["similarity_in_synset"] >= SIMILAR)).tolist():
            yield Reason(link, alike, [STATISTICS])

    def _sources(self, word: int) -> list[str]:
        return [source for (source,) in self.dictionaries.get(word, ())]

    def _best(
        self, by_word: Matrix, by_synset: Matrix, chosen: pd.Series, least: float = 1e-6
    ) -> Iterator[tuple[int, int]]:
        """For the chosen pairs, the column in which word and synset agree most."""
        _, best, where = self.pairs.meet(by_word, by_synset)
        places = np.flatnonzero(chosen & (best >= least))
        return zip(places.tolist(), where[places].tolist(), strict=True)
