"""Nouns that a verb's stems and French suffixes can spell: the morphological candidates."""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from treille.core.data import packaged_table, packaged_toml
from treille.core.matrices import codes
from treille.core.stage import Inputs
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
    **dict(zip("àâäéèêëîïyôöùûüç", "aaaeeeeiiioouuuc", strict=True)),
    "cqu": "c", "qu": "c", "-": "",
    **{consonant * 2: consonant for consonant in "flmnprt"},
}  # fmt: skip


def verb_forms(inputs: Inputs) -> pd.DataFrame:
    """The participles and the present forms that show a verb's stems, from Lefff."""
    lefff = inputs["lefff"]
    return lefff[(lefff["category"] == "v") & lefff["tags"].str.startswith(("G", "K", "PS13s"))]


def bare_stem(verb: str) -> str:
    return _INFINITIVE.sub("", verb)


def skeleton(words: pd.Series) -> pd.Series:
    """A spelling that *appeler* shares with *appellation*, and *bloquer* with *blocage*."""
    text = "".join(f"{word}\n" for word in words.tolist())  # one text is respelt much faster
    for written, letters in _RESPELLINGS.items():
        text = text.replace(written, letters)
    return pd.Series(text.splitlines(), words.index, dtype="str")


def derivations(verbs: ArrayLike, nouns: ArrayLike, lefff: pd.DataFrame) -> pd.DataFrame:
    """Each noun that a rule derives from a verb, with the plainest such rule.

    `exact` is false where the noun is spelt otherwise than the rule has it (*pécher*, *pêche*).
    A `regular` noun has a suffix that nearly always names an event, or that of its learned stem.
    """
    stems = _stems(pd.Series(verbs, dtype="str").tolist(), lefff)
    stems["key"] = skeleton(stems["stem"])
    splits = _splits(pd.Series(nouns, dtype="str"), stems["key"])
    found = stems.merge(splits, on="key")
    plain = found["stem_kind"] == "plain"
    found = found[
        found["stem_kind"].isin(["participle", "infinitive"]) & (found["suffix"] == "")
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


def _splits(nouns: pd.Series, stems: pd.Series) -> pd.DataFrame:
    """Every way to cut a noun into a suffix and one of the stems, which are skeletons."""
    keys, cuts = skeleton(nouns), skeleton(SUFFIXES["suffix"]).str.len()
    parts = [
        keys[nouns.str.endswith(suffix)].str[: -cut or None]
        for suffix, cut in zip(SUFFIXES["suffix"], cuts, strict=True)
    ]
    found = pd.concat(parts, keys=SUFFIXES.index, names=["order", "row"]).reset_index(name="key")
    found = found[codes(found["key"], stems) >= 0]
    return found.assign(noun=nouns.array[found["row"]]).join(SUFFIXES, on="order")


def _stems(verbs: list[str], lefff: pd.DataFrame) -> pd.DataFrame:
    rows = [(verb, *stem) for verb in verbs for stem in _stems_by_rule(verb)]
    parts = [pd.DataFrame(rows, columns=["verb", "stem", "stem_kind", "usual_suffix"], dtype="str")]
    forms = lefff[lefff["tags"].str.match("G|K(?:m|ms|fs)?$|PS13s")]
    forms = forms[codes(forms["lemma"], parts[0]["verb"]) >= 0]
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
    yield verb, "infinitive", None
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
