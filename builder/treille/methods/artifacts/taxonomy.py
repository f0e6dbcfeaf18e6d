"""WordNet's tree of nouns, and the subtrees that a few seeds point to."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from treille.core.matrices import matrix
from treille.core.stage import Tables


def read_taxonomy(synsets: pd.DataFrame, hypernyms: csr_array) -> Tables:
    """The synsets by number, each with its first hypernym and all its ancestors."""
    below, above = hypernyms.nonzero()
    own = np.arange(len(synsets))
    closure = matrix(np.r_[own, below], np.r_[own, above], hypernyms.shape)
    while (longer := (closure @ closure).sign()).nnz > closure.nnz:
        closure = longer
    parent = own.copy()
    children, first = np.unique(below, return_index=True)
    parent[children] = above[first]
    pairs = closure.sorted_indices().tocoo()
    return {
        "noun_synsets": synsets[["id", "lexname"]].assign(
            name=pd.array([english[0] for english in synsets["english"]], dtype="str"),
            parent=parent,
        ),
        "noun_ancestors": pd.DataFrame({"synset": pairs.row, "ancestor": pairs.col}),
    }


class Taxonomy:
    """Sizes are counted in French nouns, so that a subtree's information is about French."""

    def __init__(self, synsets: pd.DataFrame, ancestors: pd.DataFrame, mass: NDArray) -> None:
        self.synsets = synsets
        self.parent = synsets["parent"].to_numpy()
        self.artifact = (synsets["lexname"] == "noun.artifact").to_numpy()
        self.ancestors: csr_array = matrix(
            ancestors["synset"], ancestors["ancestor"], (len(synsets),) * 2
        )
        self.descendants: csr_array = self.ancestors.T.tocsr()
        self.size = self.descendants @ mass
        self.information = np.log((mass.sum() + 3) / (self.size + 3))

    def below(self, nodes: NDArray, weights: NDArray | None = None) -> NDArray[np.float32]:
        """For each synset, the summed weights of those nodes that it is or lies under."""
        return (np.ones(len(nodes)) if weights is None else weights) @ self.descendants[nodes]

    def cover(self, senses: csr_array) -> tuple[NDArray, NDArray]:
        """The ancestors of some nouns' senses, and each noun's best weight under each of them."""
        pairs = senses.tocoo()
        paths = self.ancestors[pairs.col].tocoo()
        nodes, columns = np.unique(paths.col, return_inverse=True)
        cover = np.zeros((senses.shape[0], len(nodes)), np.float32)
        np.maximum.at(cover, (pairs.row[paths.row], columns), pairs.data[paths.row])
        return nodes, cover

    def resemblance(self, nodes: NDArray, cover: NDArray) -> NDArray[np.float32]:
        """Each synset's mean Resnik similarity to the seeds, over theirs to one another."""
        step = (self.information[nodes] - self.information[self.parent[nodes]]).clip(0)
        total = cover.sum(axis=0)
        mutual = ((total - cover) * cover @ step).mean() / max(len(cover) - 1, 1)
        return self.below(nodes, step * total / len(cover)) / max(mutual, 2)

    def roots(self, nodes: NDArray, cover: NDArray, cost: float) -> NDArray:
        """The subtrees that describe the seeds most briefly, when naming one costs so many nats.

        A seed under a root saves that root's information. Roots are added while they save more
        than they cost, and dropped once later ones have made them idle.
        """
        savings = cover * self.information[nodes]

        def saved(chosen: list[int]) -> NDArray:
            return savings[:, chosen].max(axis=1, initial=0)

        chosen: list[int] = []
        while len(nodes):
            gains = (savings - saved(chosen)[:, None]).clip(0).sum(axis=0)
            if gains.max() <= (cost if chosen else 0):
                break
            chosen.append(int(gains.argmax()))
        for root in chosen[:]:
            others = [other for other in chosen if other != root]
            if others and (saved(chosen) - saved(others)).sum() < cost:
                chosen = others
        return nodes[chosen]
