"""A record for each predicate, with the text and the span of each argument."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from treille.annotation.predicates import Predicate
from treille.corpus.columns import standardized
from treille.corpus.reading import Block
from treille.corpus.tokens import Tokens

Record = dict[str, Any]
_COMMENT = re.compile(r"\ufeff?#\s*(sent_id|text)\s*=\s*(.*?)\s*$")


class Sentence(NamedTuple):
    id: str
    text: str
    offsets: list[tuple[int, int]]  # of each word. Those of "du" are both "de"'s and "le"'s

    def located(self, word: int, first: int, last: int) -> Record:
        """A word's id and a span, from their places in the sentence."""
        start, end = self.offsets[first][0], self.offsets[last][1]
        return {"id": word + 1, "text": self.text[start:end], "start": start, "end": end}


def records(
    block: Block, tokens: Tokens, predicates: Iterable[Predicate], before: int = 0
) -> Iterator[Record]:
    """A sentence with no id goes by its number. `before` is how many earlier blocks had."""
    lines = standardized(block.content, block.columns).decode().split("\n")
    spans = Spans(tokens)
    for number, own in groupby(predicates, lambda predicate: int(tokens.sentence[predicate.token])):
        first, end = tokens.sentence.searchsorted([number, number + 1]).tolist()
        sentence = _sentence(lines, (tokens.line[first:end] - block.line).tolist())
        for predicate in own:
            token = predicate.token
            yield {
                "sent_id": sentence.id or str(before + number + 1),
                "sentence": sentence.text,
                **sentence.located(token - first, token - first, token - first),
                **described(predicate, tokens),
                "arguments": [
                    {
                        "role": role,
                        **sentence.located(word - first, start - first, last - first),
                        "words": [start - first + 1, last - first + 1],
                    }
                    for role, word, start, last in spans.of(predicate)
                ],
            }


def described(predicate: Predicate, tokens: Tokens) -> Record:
    reading = predicate.reading
    return {
        "pos": tokens.tag.at(predicate.token),
        "verb": predicate.lemma,
        "sense": reading.sense or None,
        "synset": reading.synset or None,
        "class": reading.vn_class or None,
        "frame": reading.pattern,
        "score": round(predicate.score, 2),
    }


class Spans:
    """An argument spans its word's subtree, short of the predicate's own clause."""

    def __init__(self, tokens: Tokens) -> None:
        self._heads, self._nobody = tokens.head.tolist(), tokens.nobody
        self._edges = (tokens.tag.among("PUNCT") | tokens.relation.among("cc")).tolist()
        self._outer = tokens.relation.among("mark", "cop", "nsubj", "parataxis", "expl").tolist()
        self._prepositions = tokens.relation.among("case").tolist()
        self._inserted = tokens.relation.among("parataxis").tolist()
        self._children: dict[int, list[int]] = defaultdict(list)
        for token, head in enumerate(self._heads):
            self._children[head].append(token)

    def of(self, predicate: Predicate) -> Iterator[tuple[str, int, int, int]]:
        """Each role, its word, and the first and last tokens of its span."""
        above, token = set(), predicate.token
        while token != self._nobody:
            above.add(token)
            token = self._heads[token]
        above.update(predicate.words)  # no argument spans another
        for role, word in zip(predicate.roles, predicate.words, strict=True):
            # What ties a word to another head is left out: the à of "dire à Marie de partir".
            foreign = self._heads[word] != predicate.token and not self._inserted[predicate.token]
            foreign &= role not in ("Topic", "Predicate")
            members = self._subtree(word, above, foreign, predicate.token)
            inner = [member for member in members if not self._edges[member]] or [word]
            yield role, word, min(inner), max(inner)

    def _subtree(self, word: int, above: set[int], foreign: bool, predicate: int) -> list[int]:
        members = [child for child in self._children[word] if child not in above]
        if foreign:
            # After the predicate, a preposition marks its own complement, wherever that hangs.
            members = [
                member
                for member in members
                if not (self._outer[member] or (self._prepositions[member] and word < predicate))
            ]
        for member in members:
            members += [child for child in self._children[member] if child not in above]
        return [word, *(member for member in members if (member < predicate) == (word < predicate))]


def _sentence(lines: list[str], words: list[int]) -> Sentence:
    """The sentence whose words are on these lines. Its text is rebuilt if its comment differs."""
    start = words[0]
    while start and lines[start - 1].strip() and not re.match(r"\d+\t", lines[start - 1]):
        start -= 1
    comments = {
        found[1]: found[2] for line in lines[start : words[0]] if (found := _COMMENT.match(line))
    }
    surface, covered = [], 0  # each written token: its form, its number of words, and what follows
    for line in lines[start : words[-1] + 1]:
        cells = line.lstrip("\ufeff").split("\t")
        if (numbers := re.fullmatch(r"(\d+)(?:-(\d+))?", cells[0])) and int(numbers[1]) > covered:
            size = int(numbers[2] or numbers[1]) - covered
            surface.append((cells[1], size, "" if "SpaceAfter=No" in cells[9] else " "))
            covered += size
    rebuilt = "".join(form + space for form, _, space in surface).rstrip()
    text = comments.get("text", "")
    text = text if _offsets(text, surface) else rebuilt
    return Sentence(comments.get("sent_id", ""), text, _offsets(text, surface))


def _offsets(text: str, surface: list[tuple[str, int, str]]) -> list[tuple[int, int]]:
    offsets, end = [], 0
    for form, size, _ in surface:
        if (start := text.find(form.strip(), end)) < 0:
            return []
        end = start + len(form.strip())
        offsets += [(start, end)] * size
    return offsets
