"""Why a noun is in a class: its senses, its predicates, its companions and real sentences."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.ids import node_id, word_id
from treille.core.links import Evidence
from treille.core.matrices import Codes, ratio, strongest
from treille.core.spelling import with_clitic
from treille.learning.evidence import SHOWN, Reason, explained, grouped, quotations, rows_of
from treille.methods.artifacts.nouns import STATISTICS, Nouns

QUOTED = 2  # sentences for each link
MOST_PREDICATES = 60
LEAST_LIFT = 1.5  # the members' share of an appropriate predicate, over their share of any
LEAST_SUITABILITY = 0.3  # of a synset that is given as a reason
SLOT_NAMES = {"obj": "object", "subj": "subject", "amod": "noun"}
RELATIVES = {"head": "a compound of", "base": "derived from"}


def appropriateness(nouns: Nouns, belief: NDArray) -> pd.Series:
    """The share of each predicate's uses that falls on members, for the most telling ones.

    Counts are damped and the commonest member is left out, so that no set phrase decides.
    """
    members, predicates = np.flatnonzero(belief), nouns.predicates
    uses = nouns.cooccurrences[members].sqrt().multiply(belief[members, None]).tocsc()
    shared = np.diff(uses.indptr) >= 2
    shared = np.flatnonzero(shared & predicates["governs"] & (predicates["slot"] != "obj dans"))
    if not len(shared):
        return pd.Series(dtype=float)
    uses = uses[:, shared]
    inside, total = uses.sum(axis=0), nouns.arguments[shared].sqrt().sum(axis=1)
    weight = pd.Series(inside / (total + 1), shared)
    usual = ratio(nouns.cooccurrences[members].nnz, nouns.cooccurrences.nnz)
    telling = (inside - uses.max(axis=0).toarray()) * (weight - usual) ** 2
    return weight[telling[weight > LEAST_LIFT * usual].nlargest(MOST_PREDICATES).index]


class ClassEvidence:
    """Links are indexed by noun, and the weights of a class's predicates by predicate."""

    def __init__(self, nouns: Nouns, sentences: pd.DataFrame) -> None:
        self._nouns, self._sentences = nouns, sentences
        self._corpora = sorted(sentences["source"].unique())
        self._lemmas = nouns.lemmas.tolist()

    def predicates(self, name: str, weights: pd.Series) -> pd.DataFrame:
        """The APPROPRIATE_TO edges. Counts are pooled, so the corpora are credited together."""
        rows = self._nouns.predicates.iloc[weights.index].rename(columns={"lemma": "word"})
        sources = sorted(self._corpora + [STATISTICS] * int(self._nouns.table[STATISTICS].any()))
        return rows[["word", "slot", "pronominal"]].assign(
            from_id=word_id(rows["pos"], rows["word"]),
            to_id=node_id("ArtifactClass", name),
            weight=weights.astype(float).round(4),
            sources=pd.Series([sources] * len(rows), rows.index, dtype=object),
        )

    def explain(
        self, links: pd.DataFrame, suitability: NDArray, weights: pd.Series
    ) -> pd.DataFrame:
        """The links, with their `evidence` and `sources`."""
        linked, members = links.index.to_numpy(), links.index[links["accepted"]]
        uses = self._nouns.uses[np.isin(self._nouns.uses["noun"], linked, kind="table")]
        telling = uses.join(weights.rename("appropriateness"), on="context", how="inner")
        worth = np.sqrt(telling["count"]) * telling["appropriateness"]
        telling = telling.iloc[np.argsort(-worth.to_numpy(), kind="stable")]
        seed = Evidence("seed", "given as an example of the class")
        reasons = [
            *(Reason(noun, seed) for noun in links.index[links["origin"] == "source"]),
            *self._senses(linked, suitability),
            *self._relatives(linked, members),
            *self._predicates(telling),
            *self._coordinations(linked, members.to_numpy()),
            *self._quotations(telling, uses),
        ]
        vague = Evidence("context", "used or defined like members of the class")
        doubt = Evidence("doubt", "no lexicon lists this noun")
        remarks = chain(
            (Reason(noun, vague) for noun in np.setdiff1d(linked, [r.link for r in reasons])),
            (Reason(noun, doubt) for noun in linked[~self._nouns.listed[linked]]),
        )
        own = dict(zip(linked.tolist(), self._nouns.sources(linked), strict=True))
        credited = (r._replace(sources=[*r.sources, *own[r.link]]) for r in (*reasons, *remarks))
        return explained(links, credited)

    def _senses(self, linked: Codes, suitability: NDArray) -> Iterator[Reason]:
        rows = self._nouns.meanings
        rows = rows[rows["noun"].isin(linked) & (suitability[rows["synset"]] > LEAST_SUITABILITY)]
        rows = rows.assign(worth=(rows["sense"] + rows["share"]) * suitability[rows["synset"]])
        rows = rows.sort_values("worth", ascending=False, kind="stable").drop_duplicates("noun")
        synsets = self._nouns.taxonomy.synsets
        own = synsets.iloc[rows["synset"]].set_axis(rows["noun"])
        own = own.assign(
            kind=np.where(rows["sense"] > 0, "synset", "translation"),
            parent=synsets["name"].array[own["parent"].to_numpy()],
        )
        for noun, kind, synset, word, parent in rows_of(own, "kind", "id", "name", "parent"):
            yield Reason(noun, Evidence(kind, f"{word}, a kind of {parent}", (synset,)))

    def _relatives(self, linked: Codes, members: pd.Index) -> Iterator[Reason]:
        for relative, words in RELATIVES.items():
            others = self._nouns.table[relative].iloc[linked]
            for noun, other in others[others.isin(members)].items():
                yield Reason(noun, self._naming("morphology", words, [other]))

    def _coordinations(self, linked: Codes, members: Codes) -> Iterator[Reason]:
        pairs = strongest(self._nouns.coordinations[linked][:, members], SHOWN)
        for noun, others in zip(linked, np.split(pairs.indices, pairs.indptr[1:-1]), strict=False):
            if len(others):
                yield Reason(noun, self._naming("coordination", "with", members[others].tolist()))

    def _naming(self, kind: str, words: str, others: list[int]) -> Evidence:
        lemmas = [self._lemmas[other] for other in others]
        ids = tuple(word_id("n", lemma) for lemma in lemmas)
        return Evidence(kind, f"{words} {', '.join(lemmas)}", ids)

    def _predicates(self, telling: pd.DataFrame) -> Iterator[Reason]:
        uses = telling.groupby("noun").head(SHOWN).join(self._nouns.predicates, on="context")
        columns = "lemma", "pos", "pronominal", "slot", "count"
        for noun, found in grouped(uses.set_index("noun"), *columns).items():
            texts = (
                f"{with_clitic(word) if se else word} + {SLOT_NAMES.get(slot, slot)} ({count})"
                for word, _, se, slot, count in found
            )
            ids = tuple(dict.fromkeys(word_id(pos, word) for word, pos, *_ in found))
            yield Reason(noun, Evidence("predicate", ", ".join(texts), ids), self._corpora)

    def _quotations(self, telling: pd.DataFrame, uses: pd.DataFrame) -> Iterator[Reason]:
        """Sentences with the class's predicates; failing those, one with any other."""
        quoted = telling.query("example >= 0").drop_duplicates(["noun", "example"])
        others = uses[(uses["example"] >= 0) & ~uses["noun"].isin(quoted["noun"])]
        others = others.sort_values("weight", ascending=False, kind="stable")
        quoted = pd.concat([quoted.groupby("noun").head(QUOTED), others.drop_duplicates("noun")])
        return quotations(quoted.set_index("noun")["example"], self._sentences)
