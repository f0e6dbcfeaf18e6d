"""How a noun takes its verb's arguments: `SUJ=par,OBJ=de` (*vente du pain par le boulanger*)."""

import pandas as pd

from treille.core.frames import FUNCTIONS
from treille.core.stage import Inputs
from treille.learning.evidence import rows_of
from treille.methods.nominalizations.morphology import RULES

USUAL = 0.5  # the share of a verb's entries that must have a complement for its nouns to inherit it
FEWEST_SHARED = 3  # lemmas, for the corpus to overrule the lexicons
FEELING = 0.25  # the share of a noun's senses that must be feelings for it to be construed as one
FUNCTION_OF = {"subj": "SUJ", "obj": "OBJ", "à": "AOBJ", "de": "DEOBJ"}


def mappings(links: pd.DataFrame, shared: pd.DataFrame, inputs: Inputs) -> list[str]:
    """The mapping of each link, from its verb's frames and the contexts `shared` with its noun.

    *De* stands for the object of a transitive verb, and then *par* for its subject; otherwise
    for the subject. A derived noun inherits the verb's prepositions unless the corpus shows others.
    The noun of a feeling has prepositions of its own.
    """
    complements = complements_of(inputs["entry_frames"])
    marked = inputs.table("translations", ["lemma", "pos", "labels"]).query("pos == 'v'")
    marked = marked.explode("labels")
    transitive = set(marked["lemma"][marked["labels"] == "transitive"])
    entries = inputs.table("entries", ["verb", "ladl_table"])
    feelings = {
        verb: slots
        for table, slots in reversed(RULES["feelings"].items())
        for verb in entries.loc[entries["ladl_table"] == table, "verb"].tolist()
    }
    seen: dict[int, dict[tuple[str, str], int]] = {}
    for (link, *slots), lemmas in shared.groupby(["link", "relation", "slot"]).size().items():
        seen.setdefault(link, {})[tuple(slots)] = lemmas
    found = []
    links = links.assign(feeling=links[["means_feeling", "defined_as_feeling"]].max(axis=1))
    columns = "verb", "morphological", "pronominal", "feeling"
    for link, verb, morphological, pronominal, feeling in rows_of(links, *columns):
        listed = complements.get((verb, pronominal)) or complements.get((verb, not pronominal))
        if listed is None:
            guess = verb in transitive or verb.endswith(("iser", "ifier"))
            listed = {"subj": 1.0, "obj": float(guess)}
        if pronominal:
            listed = listed | {"obj": complements.get((verb, True), {}).get("obj", 0)}
        if feeling >= FEELING and verb in feelings and not pronominal:
            found.append(written(feelings[verb]))
        else:
            found.append(mapping(listed, seen.get(link, {}), morphological))
    return found


def mapping(listed: dict[str, float], seen: dict[tuple[str, str], int], inherits: bool) -> str:
    """`listed` has the share of the verb's entries with each relation; `seen` the number of lemmas
    found both in a relation of the verb and in a slot of the noun."""
    objects, subjects = seen.get(("obj", "de"), 0), seen.get(("subj", "de"), 0)
    transitive = listed.get("obj", 0) >= USUAL
    if objects + subjects >= FEWEST_SHARED and 0 < listed.get("obj", 0) < 1:
        # The parser takes an inverted subject for an object, so objects must be the clear case.
        transitive = objects > subjects * (1 if transitive else 2)
    slots = {"SUJ": "par", "OBJ": "de"} if transitive else {"SUJ": "de"}
    for relation in sorted(set(listed) - {"subj", "obj"}, key=lambda r: (-listed[r], r)):
        # A noun's de is too ambiguous to show that the verb's de is kept.
        attested = [(n, s) for (r, s), n in seen.items() if r == relation and s != "de"]
        lemmas, slot = max(attested, default=(0, relation))
        function = FUNCTION_OF.get(relation, "POBJ")
        if lemmas >= FEWEST_SHARED and slot not in slots.values():
            slots.setdefault(function, slot)
        elif inherits and listed[relation] > USUAL and relation != "de":
            slots.setdefault(function, relation)
    return written(slots)


def written(slots: dict[str, str]) -> str:
    return ",".join(f"{function}={slots[function]}" for function in FUNCTIONS if function in slots)


def complements_of(entry_frames: pd.DataFrame) -> dict[tuple[str, bool], dict[str, float]]:
    """For each verb, plain or pronominal, the share of its entries that have each relation."""
    pattern = entry_frames["pattern"]
    frames = entry_frames.assign(pronominal=pattern.str.contains("DUMMY:REFL"))
    marks = {"subj": "SUJ:", "obj": ",OBJ:", "à": "AOBJ:PP", "de": "DEOBJ:PP"}
    parts = [frames[pattern.str.contains(mark)].assign(relation=r) for r, mark in marks.items()]
    others = frames[pattern.str.contains("POBJ:PP")].explode("prepositions").dropna()
    others = others[~others["prepositions"].isin([*marks, "par"])]
    # Of prepositions that alternate, the lexicons give the usual one first.
    parts.append(others[~others.index.duplicated()].rename(columns={"prepositions": "relation"}))
    key = ["verb", "pronominal"]
    having = pd.concat(parts).groupby([*key, "relation"])["entry"].nunique()
    entries = frames.groupby(key)["entry"].nunique().to_dict()
    complements: dict[tuple[str, bool], dict[str, float]] = {}
    for (verb, pronominal, relation), number in having.items():
        complements.setdefault((verb, pronominal), {})[relation] = (
            number / entries[verb, pronominal]
        )
    return complements
