from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.corpus import random_sentences, tree
from treille.core.stage import Inputs
from treille.corpus.lexicon import unpack
from treille.corpus.packing import pack
from treille.corpus.reading import Block
from treille.corpus.repairs import repair
from treille.corpus.tokens import Tokens


@pytest.fixture(scope="module")
def repaired(small_lexicons):
    lexicon = unpack(pack(Inputs(small_lexicons)["lefff"], []))

    def run(*sentences):
        repair(tokens := Tokens(Block(Path(), 1, tree(*sentences).encode()), lexicon))
        return tokens

    return run


@pytest.mark.parametrize(
    ("sentence", "word", "expected"),
    [
        ("l'/PRON/3/nsubj on/PRON/3/nsubj dort=dormir/VERB/0/root", 1, "3/dislocated"),
        ("amis/NOUN/3/nsubj il/PRON/3/expl:subj faut=falloir/VERB/0/root", 1, "3/dislocated"),
        ("vous/PRON/3/nsubj vous/PRON/3/nsubj trompez=tromper/VERB/0/root", 2, "3/expl:pv"),
        ("elle/PRON/3/nsubj me/PRON/3/expl:comp parle=parler/VERB/0/root", 2, "3/iobj"),
        (
            "je/PRON/2/nsubj veux=vouloir/VERB/0/root me/PRON/4/obj laver/VERB/2/xcomp",
            3,
            "4/expl:pv",
        ),
        ("oui/INTJ/3/dep ,/PUNCT/3/punct dit=dire/VERB/0/root Léa/PROPN/3/obj", 4, "3/nsubj"),
        ("où/PRON/2/obl met=mettre/VERB/0/root -il/PRON/2/nsubj Léa/PROPN/2/obj", 4, "2/obj"),
        (
            "la/DET/2/det porte/NOUN/0/root du/ADP/4/case four/NOUN/2/nmod ôtée=ôter/Part/4/acl",
            5,
            "2/acl",
        ),
        ("j'/PRON/2/nsubj ai=avoir/VERB/3/aux:tense vu=voir/Part/0/root", 1, "3/nsubj"),
        ("boire/VERB/0/root trop/ADV/1/advmod de/ADP/4/case vin/NOUN/2/obl:arg", 2, "1/obj"),
        ("lui/PRON/2/obj parler/VERB/0/root", 1, "2/iobj"),
        ("saler/VERB/0/root ,/PUNCT/3/punct poivrer/VERB/1/xcomp", 3, "1/conj"),
        ("empêcher/VERB/0/root Léa/PROPN/1/obj de/ADP/4/mark voir/VERB/2/acl", 4, "1/xcomp"),
        ("qu'/PRON/3/obj il/PRON/3/nsubj doit=devoir/VERB/0/root voir/VERB/3/xcomp", 1, "4/obj"),
        ("or/NOUN/0/root volé=voler/Part/1/acl par/ADP/4/case Léa/PROPN/1/nmod", 4, "2/obl"),
        ("payé=payer/Part/0/root par/ADP/3/case chèque/NOUN/1/obl:agent", 3, "1/obl:mod"),
        ("Léa/PROPN/3/nsubj nous/PRON/3/nsubj voit=voir/VERB/0/root", 2, "3/iobj"),
        ("un/PRON/4/nsubj de/ADP/1/fixed nous/PRON/4/nsubj dort=dormir/VERB/0/root", 3, "4/nsubj"),
        ("il/PRON/3/expl:subj me/PRON/3/expl:comp parle=parler/VERB/0/root", 2, "3/iobj"),
        ("les/PRON/2/det semer/VERB/0/root", 1, "2/obj"),
        ("s'/PRON/3/expl:comp en/ADP/3/mark servir/VERB/0/root", 2, "3/iobj"),
        ("il/PRON/2/nsubj suffit=suffire/VERB/0/root voir/VERB/2/xcomp", 1, "2/expl:subj"),
        ("partir/VERB/0/root ensemble/NOUN/1/obj", 2, "1/advmod"),
        ("dans/ADP/2/case bol/NOUN/0/root ,/PUNCT/4/punct verser/VERB/2/acl", 2, "4/obl:mod"),
        ("lire/VERB/0/root tant/ADV/1/advmod de/ADP/4/case vers/NOUN/1/obl:arg", 4, "2/obl:arg"),
        (
            "aller/VERB/0/root en/ADP/3/case effet/NOUN/1/obl à/ADP/5/case Lyon/PROPN/3/nmod",
            5,
            "1/obl",
        ),
        ("piler/VERB/0/root l'/DET/3/det ail/NOUN/1/obl:arg", 3, "1/obj"),
    ],
)
def test_an_impossible_relation_is_mended(repaired, sentence, word, expected):
    tokens = repaired(sentence)
    assert f"{tokens.number[tokens.head[word - 1]]}/{tokens.label.at(word - 1)}" == expected


@given(st.lists(random_sentences(), min_size=1, max_size=5))
def test_the_heads_still_form_trees(repaired, sentences):
    tokens = repaired(*sentences)
    above = tokens.index
    for _ in tokens.index:
        assert ((above == tokens.nobody) | (tokens.sentence[above] == tokens.sentence)).all()
        above = tokens.head[above]
    assert (above == tokens.nobody).all()
