"""Why a link belongs to this sense. Why the word has it at all is told by the word's link."""

from collections.abc import Iterator

import pandas as pd

from treille.core.links import Evidence
from treille.core.matrices import codes, names_of, product_terms
from treille.learning.evidence import Reason, explained, grouped, listed, rows_of
from treille.methods.verb_senses.candidates import Senses
from treille.methods.verb_senses.resources import Resources
from treille.sources.core import SOURCE as CORE

SURE = 0.4  # under this chance, a tie is given with a doubt
TELLING = 0.3  # the least chance of an entry's class that is worth quoting


def explain(
    resources: Resources, senses: Senses, kind: str, ties: pd.DataFrame, synsets: pd.DataFrame
) -> pd.DataFrame:
    """Add `evidence` and `sources`. `synsets` are the accepted ties of that kind."""
    if kind == "synsets":
        found = [*_translations(resources, senses, ties)]
    else:
        found = [*_through_synsets(resources, senses, kind, ties, synsets)]
    if kind == "classes":
        found = [*_members(resources, senses, ties), *found, *_entries(resources, senses, ties)]
    found += _of_word(resources, senses, kind, ties)
    return explained(ties, [*found, *_glosses(senses, ties), *_doubts(ties)])


def _glosses(senses: Senses, ties: pd.DataFrame) -> Iterator[Reason]:
    labels = senses.table["label"].where(senses.table["glossed"]).array[ties["sense"]]
    for tie, label in pd.Series(labels, ties.index).dropna().items():
        text = f"inferred from the gloss '{label}' of core, which is model-labelled"
        yield Reason(tie, Evidence("source", text), [CORE])


def _members(resources: Resources, senses: Senses, ties: pd.DataFrame) -> Iterator[Reason]:
    ends = ties["sense"].to_numpy(), codes(ties["to_id"], resources.classes)
    words = product_terms(senses.words, resources.members.T.tocsr(), *ends)[2]
    lemmas = resources.english.words["lemma"].iloc[words[words >= 0]].tolist()
    for tie, word in zip(ties.index[words >= 0].tolist(), lemmas, strict=True):
        yield Reason(tie, Evidence("translation", f"{word} (in this class)"), ["verbnet"])


def _translations(resources: Resources, senses: Senses, ties: pd.DataFrame) -> Iterator[Reason]:
    english, readings = resources.english, senses.table["readings"].tolist()
    words = english.synsets["english"].to_numpy()[english.find(ties["to_id"])]
    labels = grouped(senses.labels, "english")
    for (tie, sense), members in zip(rows_of(ties, "sense"), words, strict=True):
        own = [word for row in readings[sense] for word in resources.readings.glosses.get(row, ())]
        own += [word for (word,) in labels.get(sense, ())]
        if shared := listed(word for word in members.tolist() if word in own):
            yield Reason(tie, Evidence("translation", f"{shared} (of this sense)"))


def _through_synsets(
    resources: Resources, senses: Senses, kind: str, ties: pd.DataFrame, synsets: pd.DataFrame
) -> Iterator[Reason]:
    english = resources.english
    if kind == "classes":
        names, reach = resources.classes, resources.synset_classes.T.tocsr()
        text, source = "VerbNet puts its synset {} in this class", "verbnet"
    else:
        names = names_of(ties["to_id"])
        reach = resources.derived_from(names)
        text, source = "WordNet derives a sense of the noun from its synset {}", "wordnet"
    ends = ties["sense"].to_numpy(), codes(ties["to_id"], names)
    through = product_terms(senses.beliefs(synsets), reach, *ends)[2]
    found = english.synsets.iloc[through[through >= 0]].set_axis(ties.index[through >= 0])
    for tie, synset, words in rows_of(found, "id", "english"):
        yield Reason(
            tie, Evidence("synset", text.format(f"'{listed(words)}'"), (synset,)), [source]
        )


def _entries(resources: Resources, senses: Senses, ties: pd.DataFrame) -> Iterator[Reason]:
    ends = ties["sense"].to_numpy(), codes(ties["to_id"], resources.classes)
    chances = resources.class_chances.T.tocsr()
    _, best, readings = product_terms(senses.members, chances, *ends)
    found = resources.readings.table.iloc[readings[best >= TELLING]]
    found = found.set_axis(ties.index[best >= TELLING])
    for tie, entry, example, source in rows_of(found, "id", "example", "source"):
        if example:
            yield Reason(tie, Evidence("sentence", example, (entry,), source))


def _of_word(
    resources: Resources, senses: Senses, kind: str, ties: pd.DataFrame
) -> Iterator[Reason]:
    links, lexicons = resources.links[kind], resources.readings.table["source"].tolist()
    behind: dict[int, list[str]] = dict(rows_of(links, "sources"))
    alone = ~senses.table.duplicated(["lemma", "pronominal"], keep=False).to_numpy()
    readings = senses.table["readings"].tolist()
    origin = "verbnet" if kind == "classes" else "wordnet"
    columns = "sense", "link", "plain_link", "promoted"
    for tie, sense, link, plain, promoted in rows_of(ties, *columns):
        if link < 0 <= plain:
            text = "the verb has this link without se, and it fits this sense"
        elif promoted:
            text = "this sense's own evidence gives the word the link"
        elif alone[sense]:
            text = "the word has this link, and no other known sense"
        else:
            text = "the word has this link, and it fits this sense"
        sources = [*behind.get(link, behind.get(plain, [origin]))]
        yield Reason(tie, Evidence("sense", text), sources + [lexicons[r] for r in readings[sense]])


def _doubts(ties: pd.DataFrame) -> Iterator[Reason]:
    for tie in ties.index[ties["chance"] < SURE].tolist():
        yield Reason(tie, Evidence("doubt", "the link may belong to another sense of the verb"))
