"""The reasons for a sense, and the doubts about it, in words that a lexicographer can check."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from treille.core.ids import node_id, word_id
from treille.core.links import Evidence, write_evidence
from treille.core.matrices import Matrix
from treille.core.spelling import with_clitic
from treille.methods.word_senses.doubts import doubts
from treille.methods.word_senses.french import WORD
from treille.methods.word_senses.knowledge import Knowledge
from treille.methods.word_senses.pairs import Pairs
from treille.methods.word_senses.princeton import ALIKE, UP
from treille.methods.word_senses.translations import VALENCY

# The place of a pair, a reason, and the sources that the reason rests on.
Reason: TypeAlias = tuple[int, Evidence, Sequence[str]]

LIKELY = 0.5  # the least score of another link that is cited as a reason
CLOSE = 0.1  # the least cosine, of translations or of contexts, that is worth a mention


def explain(
    knowledge: Knowledge, pairs: Pairs, scored: pd.DataFrame
) -> tuple[list[str], list[list[str]]]:
    """The evidence and the sources of each pair. `scored` has its columns, signals and score."""
    evidence: list[list[Evidence]] = [[] for _ in range(len(pairs))]
    sources: list[set[str]] = [set() for _ in range(len(pairs))]
    reasons = _Reasons(knowledge, pairs, scored)
    for place, doubt in doubts(knowledge, pairs, scored):
        evidence[place].append(doubt)
    for group in (
        reasons.stated,
        reasons.translated,
        reasons.derived,
        reasons.guessed,
        reasons.related,
    ):
        for place, reason, behind in group():
            evidence[place].append(reason)
            sources[place].update(behind)
    return list(map(write_evidence, evidence)), [sorted(own | {"wordnet"}) for own in sources]


class _Reasons:
    def __init__(self, knowledge: Knowledge, pairs: Pairs, scored: pd.DataFrame) -> None:
        self.knowledge, self.pairs, self.scored = knowledge, pairs, scored
        self.english = knowledge.princeton.english["lemma"].tolist()
        self.words = knowledge.french.words
        self.untranslated = (scored["votes"] == 0).to_numpy()
        rows = knowledge.translations.rows[["word", "source"]].drop_duplicates()
        self.dictionaries: list[list[str]] = [[] for _ in range(len(self.words))]
        for word, source in zip(rows["word"].tolist(), rows["source"].tolist(), strict=True):
            self.dictionaries[word].append(source)

    def stated(self) -> Iterator[Reason]:
        for chosen, text, source in (
            (self.scored["wolf"] & ~self.scored["validated"], "in WOLF", "wolf"),
            (self.scored["validated"], "in WOLF, manually validated", "wolf"),
            (self.scored["wiktionary"] > 0, "among Wiktionary's senses", "omw-wiktionary"),
        ):
            reason = Evidence("source", text)
            yield from ((place, reason, (source,)) for place in np.flatnonzero(chosen).tolist())

    def translated(self) -> Iterator[Reason]:
        rows = self.knowledge.translations.rows[["word", "target", "english", "source"]]
        members = self.knowledge.princeton.senses[["row", "word"]].rename(
            columns={"word": "target"}
        )
        places = pd.DataFrame({"word": self.pairs.words, "row": self.pairs.synsets}).reset_index()
        votes = places.merge(rows.drop_duplicates(["word", "target", "source"]).merge(members))
        found: dict[tuple[int, str], list[str]] = {}
        for place, source, english in zip(
            *(votes[c].tolist() for c in ("index", "source", "english")), strict=True
        ):
            found.setdefault((place, source), []).append(english)
        for (place, source), words in found.items():
            yield place, Evidence("translation", ", ".join(words), source=source), (source,)

    def derived(self) -> Iterator[Reason]:
        places = self.scored[[*WORD, "synset"]].reset_index(drop=True).reset_index()
        paths = places.merge(self.knowledge.paths).sort_values(
            "event", ascending=False, kind="stable"
        )
        links = self.knowledge.french.nominalizations.drop_duplicates(["verb", "noun"])
        paths = paths.drop_duplicates("index").merge(links[["verb", "noun", "sources"]])
        columns = ("index", "pos", "verb", "noun", "via", "sources")
        for place, pos, verb, noun, via, sources in zip(
            *(paths[c].tolist() for c in columns), strict=True
        ):
            role, other = (
                (f"nominalization {noun}", word_id("n", noun))
                if pos == "v"
                else (f"verb {verb}", word_id("v", verb))
            )
            text = f"WOLF has its {role} in a synset joined to this one by derivation"
            yield place, Evidence("derivation", text, (other, via)), ("wolf", *sources)

    def guessed(self) -> Iterator[Reason]:
        """Ways to the synset's English words, for the pairs that no dictionary gives."""
        translations = self.knowledge.translations
        # These go through other words' entries, in any of the general dictionaries.
        general = [name for name in translations.rows["source"].unique() if name not in VALENCY]
        for kind, guesses, text, behind in (
            ("cognate", translations.cognates, "spelt like {}", []),
            ("compound", translations.composed, "its parts translate those of {}", general),
            ("morphology", translations.derived, "its family translates that of {}", general),
            ("synonym", translations.paraphrases, "a French synonym translates as {}", general),
        ):
            for place, english in self._best(
                guesses, self.knowledge.princeton.members, self.untranslated
            ):
                yield place, Evidence(kind, text.format(self.english[english])), behind

    def related(self) -> Iterator[Reason]:
        """The other links that speak for a proposal."""
        knowledge, pairs, new = self.knowledge, self.pairs, ~self.scored["wolf"].to_numpy()
        likely = pairs.matrix(self.scored["score"].where(self.scored["score"] >= LIKELY, 0))
        synsets = knowledge.princeton.synsets
        near = knowledge.princeton.related(*UP, *ALIKE, both_ways=True)
        ids, members = synsets["id"].tolist(), synsets["english"].tolist()
        for place, row in self._best(likely, near, new):
            text = f"the word also has the neighbouring sense {', '.join(members[row][:3])}"
            yield (
                place,
                Evidence("neighbour", text, (ids[row],)),
                self.dictionaries[pairs.words[place]],
            )
        lemmas, pronominal = self.words["lemma"].tolist(), self.words["pronominal"].tolist()
        nodes = word_id(self.words["pos"], self.words["lemma"]).tolist()
        for place, word in self._best(
            knowledge.translations.synonyms, likely.T.tocsr(), new, CLOSE
        ):
            text = (
                f"{with_clitic(lemmas[word]) if pronominal[word] else lemmas[word]} has this sense"
            )
            yield place, Evidence("synonym", text, (nodes[word],)), self.dictionaries[word]
        classes = knowledge.classes.tolist()
        for place, row in self._best(knowledge.verb_classes, knowledge.synset_classes, new, LIKELY):
            text = f"the verb and this sense are both in {classes[row]}"
            yield (
                place,
                Evidence("class", text, (node_id("VerbnetClass", classes[row]),)),
                ("verbnet",),
            )
        texts = knowledge.inputs.table("sentences", ["source"])["source"].unique().tolist()
        alike = Evidence("context", "it shares contexts with the synset's other French words")
        for place in np.flatnonzero(new & (self.scored["corpus_likeness"] >= CLOSE)).tolist():
            yield place, alike, texts

    def _best(
        self, by_word: Matrix, by_synset: Matrix, chosen: np.ndarray, least: float = 1e-6
    ) -> Iterator[tuple[int, int]]:
        """For the chosen pairs, the column in which word and synset agree most."""
        _, best, where = self.pairs.meet(by_word, by_synset)
        places = np.flatnonzero(chosen & (best >= least))
        return zip(places.tolist(), where[places].tolist(), strict=True)
