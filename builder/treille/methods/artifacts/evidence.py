"""Why a noun is in a class: its senses, its predicates, its companions and real sentences."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from treille.core.ids import node_id, word_id
from treille.core.links import Evidence, link_table, write_evidence
from treille.core.spelling import with_clitic
from treille.methods.artifacts.space import NounSpace

SHOWN = 4  # predicates, or companions, for each link
QUOTED = 2
LEAST_SCORE = 0.15  # of a candidate worth a reviewer's time
MOST_PREDICATES = 60
SLOT_NAMES = {"obj": "object", "subj": "subject", "amod": "noun"}


def appropriateness(space: NounSpace, belief: NDArray) -> pd.Series:
    """The share of each predicate's uses that falls on members, for the most telling ones.

    Counts are damped and the commonest member is left out, so that no set phrase decides.
    """
    members = np.flatnonzero(belief)
    uses = space.counts[members].sqrt().multiply(belief[members, None]).tocsc()
    predicates = space.predicates
    shared = np.diff(uses.indptr) >= 2
    shared = np.flatnonzero(shared & predicates["governs"] & (predicates["slot"] != "obj dans"))
    if not len(shared):
        return pd.Series(dtype=float)
    uses = uses[:, shared]
    inside, total = uses.sum(axis=0), space.arguments[shared].sqrt().sum(axis=1)
    weight = pd.Series(inside / (total + 1), shared)
    usual = space.support[members].sum() / space.support.sum()
    telling = (inside - uses.max(axis=0).toarray()) * (weight - usual) ** 2
    return weight[telling[weight > 1.5 * usual].nlargest(MOST_PREDICATES).index]


class Witness:
    """Writes the rows of the graph for a class."""

    def __init__(self, space: NounSpace, sentences: pd.DataFrame) -> None:
        self._space = space
        self._sentences = sentences.set_index("id")
        self._corpora = sorted(sentences["source"].unique())
        self._lemmas = space.lemmas.tolist()

    def predicates(self, name: str, weights: pd.Series) -> pd.DataFrame:
        """The APPROPRIATE_TO edges."""
        rows = self._space.predicates.iloc[weights.index]
        return rows[["word", "slot", "pronominal"]].assign(
            from_id=word_id(rows["pos"], rows["word"]),
            to_id=node_id("ArtifactClass", name),
            weight=weights.astype(float).round(4),
            sources=pd.Series([self._corpora] * len(rows), rows.index, dtype=object),
        )

    def members(
        self,
        name: str,
        links: pd.DataFrame,
        fit: NDArray,
        predicates: pd.Series,
        threshold: float,
    ) -> pd.DataFrame:
        """The IN_ARTIFACT_CLASS links, from each noun's `score`, `origin` and `method`.

        `fit` says how well each synset suits the class.
        """
        links = links[links["score"] >= min(LEAST_SCORE, threshold)]
        nouns, members = links.index.to_numpy(), links.index[links["score"] >= threshold]
        reasons: dict[int, list[Evidence]] = {noun: [] for noun in nouns.tolist()}
        for noun in links.index[links["origin"] == "source"]:
            reasons[noun].append(Evidence("seed", "given as an example of the class"))
        uses = self._uses(nouns, predicates)
        for found in (
            self._senses(nouns, fit),
            self._heads(nouns, members),
            self._predicates(uses),
            self._companions(nouns, members),
            self._quotes(nouns, uses),
        ):
            for noun, evidence in found:
                reasons[noun].append(evidence)
        for noun, given in reasons.items():
            if not given:
                given.append(Evidence("context", "used or defined like members of the class"))
            if not self._space.listed[noun]:
                given.append(Evidence("doubt", "no lexicon lists this noun"))
        lemmas = self._space.lemmas[nouns]
        rows = links.assign(
            from_id=word_id("n", lemmas),
            to_id=node_id("ArtifactClass", name),
            pronominal=False,
            evidence=pd.array([write_evidence(given) for given in reasons.values()], dtype="str"),
            sources=pd.Series(self._space.sources(nouns, self._corpora), nouns, dtype=object),
            noun=lemmas,
            artifact_class=name,
        )
        return link_table(rows, threshold)

    def _senses(self, nouns: NDArray, fit: NDArray) -> Iterator[tuple[int, Evidence]]:
        rows = self._space.meanings
        rows = rows[rows["noun"].isin(nouns) & (fit[rows["synset"]] > 0.3)]
        rows = rows.assign(worth=(rows["sense"] + rows["share"]) * fit[rows["synset"]])
        rows = rows.sort_values("worth", ascending=False, kind="stable").drop_duplicates("noun")
        synsets = self._space.taxonomy.synsets
        own = synsets.iloc[rows["synset"]]
        kinds = np.select(
            [rows["sense"] > 0, rows["translation"] > 0], ["synset", "translation"], "english"
        )
        parents = synsets["name"].iloc[own["parent"]]
        for noun, kind, synset, word, parent in zip(
            rows["noun"], kinds.tolist(), own["id"], own["name"], parents, strict=True
        ):
            yield noun, Evidence(kind, f"{word}, a kind of {parent}", (synset,))

    def _heads(self, nouns: NDArray, members: pd.Index) -> Iterator[tuple[int, Evidence]]:
        for relative, words in (("head", "a compound of"), ("base", "derived from")):
            others = self._space.nouns[relative].iloc[nouns]
            for noun, other in others[others.isin(members)].items():
                lemma = self._lemmas[other]
                yield noun, Evidence("morphology", f"{words} {lemma}", (word_id("n", lemma),))

    def _uses(self, nouns: NDArray, predicates: pd.Series) -> pd.DataFrame:
        """The nouns' uses with the class's predicates, the most telling first."""
        uses = self._space.uses
        uses = uses[uses["predicate"].isin(predicates.index)]
        uses = uses[uses["noun"].isin(nouns)]
        worth = np.sqrt(uses["count"]) * uses["predicate"].map(predicates).astype(float)
        return uses.iloc[np.argsort(-worth.to_numpy(), kind="stable")]

    def _predicates(self, uses: pd.DataFrame) -> Iterator[tuple[int, Evidence]]:
        uses = uses.groupby("noun").head(SHOWN).join(self._space.predicates, on="predicate")
        shown: dict[int, list[tuple[str, str]]] = {}
        columns = ["noun", "word", "pos", "pronominal", "slot", "count"]
        for noun, word, pos, pronominal, slot, count in uses[columns].to_numpy().tolist():
            text = f"{with_clitic(word) if pronominal else word} + {SLOT_NAMES.get(slot, slot)}"
            shown.setdefault(noun, []).append((f"{text} ({count})", word_id(pos, word)))
        for noun, found in shown.items():
            texts, ids = zip(*found, strict=True)
            yield noun, Evidence("predicate", ", ".join(texts), tuple(dict.fromkeys(ids)))

    def _companions(self, nouns: NDArray, members: pd.Index) -> Iterator[tuple[int, Evidence]]:
        pairs = self._space.relations
        pairs = pairs[
            pairs["coordinated"] & pairs["noun"].isin(nouns) & pairs["other"].isin(members)
        ]
        pairs = (
            pairs.sort_values("count", ascending=False, kind="stable").groupby("noun").head(SHOWN)
        )
        shown: dict[int, list[str]] = {}
        for noun, other in zip(pairs["noun"], pairs["other"], strict=True):
            shown.setdefault(noun, []).append(self._lemmas[other])
        for noun, lemmas in shown.items():
            ids = tuple(word_id("n", lemma) for lemma in lemmas)
            yield noun, Evidence("coordination", f"with {', '.join(lemmas)}", ids)

    def _quotes(self, nouns: NDArray, telling: pd.DataFrame) -> Iterator[tuple[int, Evidence]]:
        """Sentences with the class's predicates; failing those, one with any other."""
        quoted = telling.query("example >= 0").drop_duplicates(["noun", "example"])
        uses = self._space.uses
        others = uses[
            uses["noun"].isin(np.setdiff1d(nouns, quoted["noun"])) & (uses["example"] >= 0)
        ]
        others = others.sort_values("weight", ascending=False, kind="stable").drop_duplicates(
            "noun"
        )
        quoted = pd.concat([quoted.groupby("noun").head(QUOTED), others])
        sentences = self._sentences.loc[quoted["example"]]
        for noun, text, source in zip(
            quoted["noun"], sentences["text"], sentences["source"], strict=True
        ):
            yield noun, Evidence("sentence", text, source=source)
