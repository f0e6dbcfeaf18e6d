"""What French definitions say: *jet*, "Action de jeter"; *aimer*, "Éprouver de l'amour"."""

from dataclasses import dataclass

import pandas as pd

from treille.core.matrices import Matrix, binary, cells_at
from treille.core.stage import Inputs
from treille.methods.nominalizations.morphology import RULES
from treille.methods.nominalizations.vocabulary import Vocabulary

_GENUS_OF = {word: kind for kind, words in RULES["definitions"].items() for word in words}
_LETTERS = "a-zà-ÿœ"
# "Action de jeter", "…, de se lever", "État de ce qui est tendu": the verb, then what follows it.
_DEFINING = rf"\b(?:de |d'|est )(?:se |s'|être )?([{_LETTERS}]+)(?=( (?!ou |et |;)\w)?)"


@dataclass(frozen=True)
class Definitions:
    nouns: pd.DataFrame  # lemma, definition, and its `genus`: event, state... or other
    defining: pd.DataFrame  # v, n, definition: the noun is defined as the verb's event or state
    cells: dict[str, Matrix]  # verbs by nouns

    def signals(self, pairs: pd.DataFrame) -> pd.DataFrame:
        v, n = pairs["v"].to_numpy(), pairs["n"].to_numpy()
        signals = {name: cells_at(cells, v, n) for name, cells in self.cells.items()}
        signals["defined_by_others"] = self.cells["defined"].sum(axis=0)[n] - signals["defined"]
        return pd.DataFrame(signals, index=pairs.index)

    def noun_kinds(self, nouns: pd.Index) -> pd.DataFrame:
        """The share of each noun's definitions that are of an event, a state, and so on."""
        kinds = {f"defined_as_{kind}": self.nouns["genus"] == kind for kind in RULES["definitions"]}
        table = pd.DataFrame(kinds).groupby(self.nouns["lemma"]).mean()
        return table.reindex(nouns).reset_index(drop=True)


def read_definitions(inputs: Inputs, words: Vocabulary, forms: pd.DataFrame) -> Definitions:
    senses = inputs.table("french_senses", ["lemma", "pos", "definition"]).query("definition != ''")
    senses["text"] = senses["definition"].str.lower()
    senses["words"] = senses["text"].str.findall(f"[{_LETTERS}]+")
    senses["genus"] = senses["words"].str[0].map(_GENUS_OF).fillna("other")
    nouns, verbs = (senses[senses["pos"] == pos] for pos in "nv")
    participles = forms[forms["tags"].str.startswith("K")].drop_duplicates("form")
    infinitive_of = participles.set_index("form")["lemma"]

    def of_nouns(rows: pd.DataFrame, found: pd.Series) -> pd.DataFrame:
        verbs = found.map(infinitive_of).astype("str").fillna(found)
        return words.numbered(rows.assign(verb=verbs, noun=rows["lemma"]))

    events = nouns[nouns["genus"] != "other"]
    found = events["text"].str.extractall(_DEFINING).droplevel(1)
    events = events.loc[found.index].assign(bare=found[1].isna()).reset_index(drop=True)
    defining = of_nouns(events, found[0].reset_index(drop=True))
    in_nouns, in_verbs = (
        side.explode("words", ignore_index=True).astype({"words": "str"}) for side in (nouns, verbs)
    )
    in_verbs = in_verbs.assign(verb=in_verbs["lemma"], noun=in_verbs["words"])
    pairs = {
        "defined": defining,
        # "Action de recommander" says more of its verb than "Action de renouveler l'air".
        "defined_alone": defining[defining["bare"]],
        "verb_in_definition": of_nouns(in_nouns, in_nouns["words"]),
        "noun_in_definition": words.numbered(in_verbs),
    }
    cells = {name: binary(words.cells(rows)) for name, rows in pairs.items()}
    return Definitions(nouns, defining.sort_values("bare", ascending=False, kind="stable"), cells)
