"""The classes of a build, and their seeds as people type them."""

import re
from difflib import get_close_matches
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from treille.core.data import packaged_toml
from treille.core.spelling import fold, normalize
from treille.core.tally import Tally
from treille.methods.artifacts import ArtifactSettings, SeededClass
from treille.methods.artifacts.nouns import Nouns

SHIPPED = Path(__file__).parent / "data" / "classes.toml"
_ARTICLE = re.compile(r"^(?:(?:de la|les?|la|une?|des|du) |(?:de )?l' ?)")


def shipped_classes() -> dict[str, SeededClass]:
    return ArtifactSettings.parse(packaged_toml(SHIPPED)).classes


def find_seeds(nouns: Nouns, own: dict[str, SeededClass], tally: Tally) -> dict[str, NDArray]:
    """The known seeds of each class, shipped or the user's. Unknown ones of theirs warn."""
    speller, classes = SeedSpeller(nouns), {}
    for name, seeded in sorted((shipped_classes() | own).items()):
        found = {seed: speller.find(seed) for seed in seeded.seeds}
        unknown = [seed for seed, noun in found.items() if noun is None]
        tally.set_aside("artifacts", "seeds that are no known noun", len(unknown), unknown)
        for seed in unknown if name in own else ():
            near = ", ".join(speller.near(seed))
            advice = f"Did you mean {near}?" if near else "Check it, or add text that uses it."
            tally.warn(f"[artifacts.{name}]: the seed {seed!r} is no known noun. {advice}")
        classes[name] = np.unique([n for n in found.values() if n is not None]).astype(int)
    return classes


class SeedSpeller:
    def __init__(self, nouns: Nouns) -> None:
        self._nouns = nouns
        self._counts = nouns.counts
        self._lexicons = nouns.lexicons.to_numpy(int).sum(axis=1)

    def find(self, seed: str) -> int | None:
        """The noun meant, whatever the case, article, number or accents."""
        typed = normalize(seed.lower())
        spellings = [*_singulars(typed), *_singulars(_ARTICLE.sub("", typed))]
        exact = self._nouns.find(spellings).tolist()
        if exact and self._lexicons[exact[0]] >= min(2, self._lexicons[exact].max()) > 0:
            return exact[0]
        # One lexicon alone, or the corpus, may hold a plural or a misspelling as if a lemma.
        loose = [noun for spelling in spellings for noun in self._keys.get(_key(spelling), [])]
        return max(exact + loose, key=self._standing, default=None)

    def near(self, seed: str) -> list[str]:
        key = _key(_ARTICLE.sub("", normalize(seed.lower())))
        alike = [other for other in self._keys if abs(len(other) - len(key)) <= 2]
        close = get_close_matches(key, alike, 4, 0.75)
        return [self._nouns.lemmas[max(self._keys[other], key=self._standing)] for other in close]

    def _standing(self, noun: int) -> tuple[int, int]:
        return self._lexicons[noun], self._counts[noun]

    @cached_property
    def _keys(self) -> dict[str, list[int]]:
        keys: dict[str, list[int]] = {}
        for noun, lemma in enumerate(self._nouns.lemmas.tolist()):
            keys.setdefault(_key(lemma), []).append(noun)
        return keys


def _key(text: str) -> str:
    return (text.lower() if text.isascii() else fold(text)).replace("-", " ")


def _singulars(text: str) -> list[str]:
    """The text, then with any of its first words in the singular: boîtes à outils, bocaux."""
    parts = re.split(r"(?<=[ -])|(?=[ -])", text, maxsplit=8)
    endings = (("$", ""), ("[sx]$", ""), ("aux$", "al"), ("aux$", "ail"))
    forms = [dict.fromkeys(re.sub(*ending, part) for ending in endings) for part in parts]
    return ["".join(words) for words in product(*forms)]
