"""The slots in which a word takes another, and the word lists of data/grammar.toml."""

from pathlib import Path

from treille.core.data import packaged_toml

_LISTS = packaged_toml(Path(__file__).parent / "data" / "grammar.toml")

PREPOSITIONS: tuple[str, ...] = tuple(_LISTS["prepositions"])
PLACES: tuple[str, ...] = tuple(_LISTS["places"])
ETRE_VERBS: tuple[str, ...] = tuple(_LISTS["etre_verbs"])
COPULAR_VERBS: tuple[str, ...] = tuple(_LISTS["copular_verbs"])
IMPERSONAL_VERBS: tuple[str, ...] = tuple(_LISTS["impersonal_verbs"])
SUBJECT_CONTROL: tuple[str, ...] = tuple(_LISTS["subject_control"])
LOCATIVE_VERBS: tuple[str, ...] = tuple(_LISTS["locative_verbs"])
DE_INFINITIVE_VERBS: tuple[str, ...] = tuple(_LISTS["de_infinitive_verbs"])
UNLIKELY_VERBS: tuple[str, ...] = tuple(_LISTS["unlikely_verbs"])
QUANTIFIERS: tuple[str, ...] = tuple(_LISTS["quantifiers"])
CLAUSE_NOUNS: tuple[str, ...] = tuple(_LISTS["clause_nouns"])
DETERMINERS: tuple[str, ...] = tuple(_LISTS["determiners"])
CONJUGATED_ENDINGS: tuple[str, ...] = tuple(_LISTS["endings"]["conjugated"])
PARTICIPLE_ENDINGS: tuple[str, ...] = tuple(_LISTS["endings"]["participle"])
INFINITIVE_ENDINGS: tuple[str, ...] = tuple(_LISTS["endings"]["infinitive"])
PLAIN_FORMS: dict[str, str] = _LISTS["plain_forms"]

# The last three are no syntactic slots: they carry a word's own counts along with its triples.
SLOTS = (
    *("", "subj", "obj", "ccomp", "xcomp", "atb", *PREPOSITIONS),
    *("amod", "conj", "tel que", "est un", "obj dans"),
    *("(word)", "(slots)", "(frame)"),
)
SLOT = {name: number for number, name in enumerate(SLOTS)}
