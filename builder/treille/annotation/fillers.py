"""What each argument stands for, once its predicate's sense is known: one of `roles.FILLERS`."""

import numpy as np

from treille.annotation.roles import DATIVE, FILLERS, PLACE, THING, TOOL
from treille.annotation.valency import CLAUSAL, OBJ, SUBJ, A
from treille.corpus.arguments import SHAPE, SHAPES, Arguments
from treille.methods.sense_choice.cues import KIND, KINDS

_PEOPLE = np.isin(KINDS, ("human", "group", "name", "pronoun"))
_PERSONS = np.isin(KINDS, ("human", "name"))


def _fillers() -> np.ndarray:
    table = np.repeat(np.arange(len(SHAPES)), len(KINDS)).reshape(len(SHAPES), -1)
    table[SUBJ, ~_PEOPLE] = FILLERS.index(THING)
    table[SUBJ, KIND["concrete"]] = FILLERS.index(TOOL)
    table[A, _PEOPLE] = FILLERS.index(DATIVE)
    table[A, [KIND["place"], KIND["concrete"]]] = FILLERS.index(PLACE)
    table[SHAPE["en"], [KIND["place"], KIND["name"]]] = SHAPE["dans"]
    return table


FILLER = _fillers()  # by shape, then by the word's kind


def with_se(
    arguments: Arguments, kind: np.ndarray, reflexive: np.ndarray, middle: np.ndarray
) -> tuple[Arguments, Arguments]:
    """With se and a sense that is not pronominal, the subject is the object, or also the object.

    The other arrays have a value for each argument.
    """
    subject = reflexive & (arguments.shape == SUBJ)
    complete = arguments.having((arguments.shape == OBJ) | CLAUSAL[arguments.shape])
    undergoes = subject & ~complete & (middle | ~_PEOPLE[kind])
    again = arguments._replace(shape=np.where(complete, A, OBJ)).where(
        subject & ~undergoes & _PEOPLE[kind]
    )
    return arguments._replace(shape=np.where(undergoes, OBJ, arguments.shape)), again


def shared_out(
    arguments: Arguments, kind: np.ndarray, owns: np.ndarray, acts: np.ndarray, speaks: np.ndarray
) -> Arguments:
    """Tell whether a noun's possessive, or its complement in de, is the subject or the object.

    For each argument, `owns` if it is a possessive, `acts` if a person is likelier to be its noun's
    subject, and `speaks` if that noun tells or thinks something.
    """
    head, shape = arguments.head, arguments.shape
    is_object = shape == OBJ
    second = is_object & arguments.repeated()
    free = speaks | arguments.having(second | CLAUSAL[shape])
    human = kind == KIND["human"]
    subject = np.where(
        owns, free | (acts & human), np.where(free, _PEOPLE[kind], acts & _PERSONS[kind])
    )
    given = arguments.having(shape == SUBJ)
    found = np.flatnonzero(is_object & subject & ~given)
    shape = shape.copy()
    shape[found[np.unique(head[found], return_index=True)[1]]] = SUBJ
    # The possessive of "il porte son attaque" repeats the subject.
    return arguments._replace(shape=shape).where(
        ~(owns & given & (speaks | arguments.having(second)))
    )
