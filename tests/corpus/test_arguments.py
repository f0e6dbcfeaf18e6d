from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.corpus import tree
from treille.core.stage import Inputs
from treille.corpus.arguments import SHAPES, Predications
from treille.corpus.clauses import Clauses
from treille.corpus.clitics import restored, straightened
from treille.corpus.lexicon import unpack
from treille.corpus.packing import pack
from treille.corpus.reading import Block
from treille.corpus.tokens import Tokens
from treille.corpus.words import Word, sentence_of

MARIE = "à/ADP/4/case Marie/PROPN/2/obl:arg de/ADP/6/mark partir/VERB/2/xcomp"


@pytest.fixture(scope="module")
def analysed(small_lexicons):
    lexicon = unpack(pack(Inputs(small_lexicons)["lefff"], []))

    def run(*sentences):
        tokens = Tokens(Block(Path(), 1, tree(*sentences).encode()), lexicon)
        return Predications(Clauses(tokens, lexicon))

    return run


@pytest.mark.parametrize(
    ("sentence", "verb", "expected"),
    [
        (f"Il/PRON/2/nsubj ordonne=ordonner/VERB/0/root {MARIE}", "partir", "subj=marie"),
        (f"Il/PRON/2/nsubj promet=promettre/VERB/0/root {MARIE}", "partir", "subj=il"),
        (
            "Ça/PRON/2/nsubj permet=permettre/VERB/0/root de/ADP/4/mark voir/VERB/2/xcomp",
            "voir",
            "",
        ),
        (
            "Il/PRON/2/nsubj a=avoir/VERB/0/root peur/NOUN/2/obj de/ADP/5/mark voir/VERB/2/xcomp",
            "voir",
            "subj=il",
        ),
        ("son/DET/2/det refus/NOUN/0/root de/ADP/4/mark voir/VERB/2/acl", "voir", "subj=son"),
        ("linge/NOUN/0/root à/ADP/3/mark laver/VERB/1/acl", "laver", "obj=linge"),
        (
            "Il/PRON/2/nsubj part=partir/VERB/0/root sans/ADP/4/mark payer/VERB/2/advcl",
            "payer",
            "subj=il",
        ),
        (
            "Il/PRON/2/nsubj lave=laver/VERB/0/root et/CCONJ/4/cc "
            "range=ranger/VERB/2/conj tout/PRON/2/obj",
            "ranger",
            "subj=il obj=tout",
        ),
        (
            "bol/NOUN/0/root lavé=laver/Part/1/acl par/ADP/4/case Léa/PROPN/2/obl:agent",
            "laver",
            "subj=léa obj=bol",
        ),
        (
            "bol/NOUN/0/root qu'/PRON/4/obj on/PRON/4/nsubj lave=laver/VERB/1/acl:relcl",
            "laver",
            "subj=on obj=bol",
        ),
        ("Il/PRON/2/expl:subj reste=rester/VERB/0/root tout/PRON/2/obj", "rester", "subj=tout"),
        (
            "Viens=venir/VERB/0/root dit=dire/VERB/1/parataxis:insert -elle/PRON/2/nsubj",
            "dire",
            "subj=elle que=viens",
        ),
        (
            "À/ADP/2/case midi/NOUN/4/obl:arg Paul/PROPN/2/nmod parle=parler/VERB/0/root",
            "parler",
            "subj=paul",
        ),
        ("tu/VERB/0/root te/PRON/3/obj laves=laver/VERB/1/xcomp", "laver", "subj=tu obj=te"),
    ],
)
def test_implicit_arguments_are_found(analysed, sentence, verb, expected):
    found = analysed(sentence)
    tokens, arguments = found.tokens, found.arguments
    _, shapes, words, _ = arguments.where(tokens.lemma.among(verb)[arguments.head])
    words = map(tokens.spelling.at, found.referent[words])
    assert " ".join(f"{SHAPES[s]}={w}" for s, w in zip(shapes, words, strict=True)) == expected


WORDS = st.sampled_from(["voir/VERB", "vu=voir/Part", "qui/PRON", "se/PRON", "bol/NOUN", "à/ADP"])
LABELS = st.sampled_from(["nsubj", "csubj", "obj", "xcomp", "conj", "acl", "advcl", "case", "mark"])
TREES = st.lists(st.tuples(WORDS, st.integers(0, 9), LABELS), min_size=1, max_size=9)


@given(st.lists(TREES, min_size=2, max_size=3))
def test_an_argument_is_another_word_of_its_sentence(analysed, trees):
    found = analysed(
        *(
            " ".join(
                f"{word}/{n and head % n + 1}/{label}"
                for n, (word, head, label) in enumerate(words)
            )
            for words in trees
        )
    )
    head, _, word, _ = found.arguments
    assert (found.tokens.sentence[head] == found.tokens.sentence[word]).all()
    assert (head != word).all()


@pytest.mark.parametrize(
    ("text", "parsed", "relations"),
    [
        ("Donne-t-il", "Il donne", "root nsubj"),
        ("Rends-la-moi", "Tu rends", "root obj iobj"),
        ("Asseyez-vous", "Vous asseyez", "root expl:pv"),
    ],
)
def test_clitics_are_parsed_through_a_stand_in(text, parsed, relations):
    straight, openings = straightened(text)
    subject, verb = straight.split()
    at = len(subject) + 1
    words = [
        Word(0, subject, "", "PRON", "", at, "nsubj", True),
        Word(at, verb, "", "VERB", "", at, "root", True),
    ]
    comment, *lines = sentence_of(restored(words, openings)).strip().split("\n")
    assert (straight, comment) == (parsed, f"# text = {text}")
    assert " ".join(line.split("\t")[7] for line in lines) == relations


def test_other_hyphens_are_left_alone():
    text = "Rendez-vous à Aix-en-Provence. Celle-là, dit-il. Pont-le-Roi."
    assert straightened(text) == (text, {})
