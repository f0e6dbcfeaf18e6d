"""Nouns that a verb's stems and French suffixes can spell: the morphological candidates."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from treille.core.data import packaged_table, packaged_toml
from treille.learning.evidence import grouped

DATA = Path(__file__).parent / "data"
RULES = packaged_toml(DATA / "rules.toml")
SUFFIXES, _STEMS = (
    packaged_table(DATA / name).replace("-", "") for name in ("suffixes.tsv", "stems.tsv")
)
EVENT_SUFFIXES = SUFFIXES.loc[SUFFIXES["names"] == "event", "suffix"].tolist()
PREFIX = f"^(?:{'|'.join(RULES['prefixes']['verbal'])})"
COLUMNS = ["verb", "noun", "stem", "stem_kind", "suffix", "gender", "names", "exact", "regular"]

_LEARNED_ENDINGS = grouped(_STEMS.set_index("ending"), "stem", "suffix")
_INFINITIVE = re.compile(r"(?:er|oir|[iï]r|re)$")
# Where derivation respells a stem: accents, doubled consonants, y and i, qu and c, gu, ge and g.
_RESPELLINGS = {
    "gea": "ga", "gua": "ga", "geu": "gu",
    "[àâä]": "a", "[éèêë]": "e", "[îïy]": "i", "[ôö]": "o", "[ùûü]": "u",
    "ç|c?qu": "c", "-": "",
    **{consonant * 2: consonant for consonant in "flmnprt"},
}  # fmt: skip


def bare_stem(verb: str) -> str:
    return _INFINITIVE.sub("", verb)


def skeleton(words: pd.Series) -> pd.Series:
    """A spelling that *appeler* shares with *appellation*, and *bloquer* with *blocage*."""
    for pattern, letters in _RESPELLINGS.items():
        words = words.str.replace(pattern, letters, regex=True)
    return words


def derivations(verbs: Iterable[str], nouns: Iterable[str], lefff: pd.DataFrame) -> pd.DataFrame:
    """Each noun that a rule derives from a verb, with the plainest such rule.

    `exact` is false where the noun is spelt otherwise than the rule has it (*pécher*, *pêche*).
    A `regular` noun has a suffix that nearly always names an event, or that of its learned stem.
    """
    stems = _stems(list(verbs), lefff)
    stems["key"] = skeleton(stems["stem"])
    splits = _splits(pd.Series(list(nouns), dtype="str"))
    found = stems.merge(splits, on="key")
    plain = found["stem_kind"] == "plain"
    found = found[
        (found["stem_kind"] == "participle") & (found["suffix"] == "")
        | plain & found["stems"].isin(["plain", "all"])
        | plain & (found["stems"] == "vowel") & found["stem"].str.contains("[aiéu]$")
        | (found["stem_kind"] == "learned") & found["stems"].isin(["learned", "all"])
    ]
    # A doubled consonant is single at the end of a word: *regretter*, *regret*.
    spelt = (found["stem"] + found["suffix"]).str.replace(
        "n(n)$|t(t)$|l(l)$", r"\1\2\3", regex=True
    )
    exact, plain = spelt == found["noun"], found["stem_kind"] == "plain"
    usual = exact & (found["suffix"] == found["usual_suffix"])
    regular = usual | plain & found["suffix"].isin(RULES["suffixes"]["regular"])
    found = found.assign(exact=exact, regular=regular).sort_values(
        ["verb", "noun", "exact", "regular", "stem_kind", "order"],
        ascending=[True, True, False, False, False, True],
    )
    return found[COLUMNS].reset_index(drop=True)


def _splits(nouns: pd.Series) -> pd.DataFrame:
    """Every way to cut a noun into a stem and a suffix."""
    parts = []
    keys = skeleton(nouns)
    for order, rule in enumerate(SUFFIXES.to_dict("records")):
        ends = nouns.str.endswith(rule["suffix"])
        cut = len(skeleton(pd.Series([rule["suffix"]]))[0])
        key = keys[ends].str[: -cut or None]
        parts.append(pd.DataFrame({"noun": nouns[ends], "key": key, "order": order, **rule}))
    return pd.concat(parts)


def _stems(verbs: list[str], lefff: pd.DataFrame) -> pd.DataFrame:
    rows = [(verb, *stem) for verb in verbs for stem in _stems_by_rule(verb)]
    parts = [pd.DataFrame(rows, columns=["verb", "stem", "stem_kind", "usual_suffix"], dtype="str")]
    forms = lefff[(lefff["category"] == "v") & lefff["tags"].str.match("G|K(?:m|ms|fs)?$|PS13s")]
    forms = forms[forms["lemma"].isin(verbs)]
    participle = forms["tags"].str.startswith("K")
    stem = forms["form"].where(participle, forms["form"].str.replace("(?:ant|e)$", "", regex=True))
    kind = participle.map({True: "participle", False: "plain"}).astype("str")
    parts.append(pd.DataFrame({"verb": forms["lemma"], "stem": stem, "stem_kind": kind}))
    stems = pd.concat(parts).drop_duplicates()
    return stems[stems["stem"].str.len() > 1]


def _stems_by_rule(verb: str) -> Iterator[tuple[str, str, str | None]]:
    """The stems that need no list of forms. Lefff adds those of irregular verbs."""
    stem = bare_stem(verb)
    yield stem, "plain", None
    if verb.endswith("er"):
        yield from ((stem + ending, "participle", None) for ending in ("é", "ée"))
    elif verb == f"{stem}ir":
        yield f"{stem}iss", "plain", None
    for cut in range(len(verb)):
        for replacement, suffix in _LEARNED_ENDINGS.get(verb[cut:], ()):
            learned = verb[:cut] + replacement
            yield learned, "learned", suffix
            for beginning, latin in RULES["prefixes"]["learned"].items():
                if learned.startswith(beginning) and not verb.endswith("er"):
                    yield latin + learned.removeprefix(beginning), "learned", suffix


def alike(verb: str, noun: str) -> bool:
    """Gábor et al.'s morphological similarity (section 3.3): an edit distance between stems."""
    stem = bare_stem(verb)
    stems = [noun.removesuffix(end) for end in (*EVENT_SUFFIXES, "tion") if noun.endswith(end)]
    most = min(2, len(verb) - 4)
    return stem == noun or any(within(stem, other, most) for other in stems)


def within(first: str, second: str, edits: int) -> bool:
    """Whether the edit distance of two words is `edits` or less."""
    if abs(len(first) - len(second)) > edits:
        return False
    if edits == 0:
        return first == second
    for place, (mine, theirs) in enumerate(zip(first, second, strict=False)):
        if mine != theirs:
            return any(
                within(first[place + i :], second[place + j :], edits - 1)
                for i, j in ((1, 1), (1, 0), (0, 1))
            )
    return True
