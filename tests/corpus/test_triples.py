import pytest

from support.corpus import tree, triples

LE = "le/DET/{}/det".format
CASES = {
    "passive": (
        f"{LE(2)} pont/NOUN/4/nsubj:pass est/AUX/4/aux:pass bâti=bâtir/Part/0/root par/ADP/7/case "
        f"{LE(7)} maçon/NOUN/4/obl:mod par/ADP/9/case hasard/NOUN/4/obl:mod",
        "bâtir obj pont; bâtir subj maçon; bâtir par hasard",
    ),
    "être is no passive": (
        "bol/NOUN/3/nsubj:pass est/AUX/3/aux:pass tombé=tomber/Part/0/root",
        "tomber subj bol",
    ),
    "participles": (
        "pont/NOUN/0/root bâti=bâtir/Part/1/acl puis/ADV/4/advmod détruit=détruire/Part/2/conj",
        "bâtir obj pont; détruire obj pont; bâtir conj détruire; détruire conj bâtir",
    ),
    "relatives": (
        "bus/NOUN/0/root que/PRON/5/obj Paul/PROPN/4/nsubj veut=vouloir/VERB/1/acl:relcl "
        "garer/VERB/4/xcomp",
        "garer obj bus; garer subj <name>; vouloir subj <name>; vouloir xcomp <inf>",
    ),
    "a relative taken for a complement": (
        "pont/NOUN/0/root qu'/SCONJ/4/mark on/PRON/4/nsubj bâtit=bâtir/VERB/1/acl",
        "bâtir obj pont; bâtir subj <pronoun>",
    ),
    "dont": (
        "sac/NOUN/0/root dont/PRON/4/iobj il/PRON/4/nsubj rêve=rêver/VERB/1/acl:relcl",
        "rêver de sac; rêver subj <pronoun>",
    ),
    "coordinated nouns": (
        "poser/VERB/0/root sur/ADP/3/case lit/NOUN/1/obl ou/CCONJ/6/cc sous/ADP/6/case "
        "table/NOUN/3/conj",
        "poser sur lit; poser sous table; lit conj table; table conj lit",
    ),
    "shared object": (
        "laver/VERB/0/root et/CCONJ/3/cc ranger/VERB/1/conj bols=bol/NOUN/3/obj",
        "laver obj bol; ranger obj bol; laver conj ranger; ranger conj laver",
    ),
    "contractions and partitives": (
        "donner/VERB/0/root du=de/ADP/3/case pain/NOUN/1/obj aux=à/ADP/5/case "
        "oiseaux=oiseaux/NOUN/1/obl:arg",
        "donner obj pain; donner à oiseau",
    ),
    "pronominal": (
        "je/PRON/3/nsubj m'/PRON/3/obj assois=asseoir/VERB/0/root",
        "se asseoir subj <pronoun>",
    ),
    "not pronominal": (
        "bruit/NOUN/3/nsubj me/PRON/3/obj réveille=réveiller/VERB/0/root",
        "réveiller subj bruit; réveiller obj <pronoun>",
    ),
    "complex preposition": (
        "couper/VERB/0/root à/ADP/4/case l'/DET/4/det aide/NOUN/1/obl:mod d'/ADP/6/case "
        "scies=scie/NOUN/4/nmod",
        "couper à l'aide de scie",
    ),
    "fixed preposition": (
        "dormir/VERB/0/root à/ADP/6/case le/DET/2/fixed cours/NOUN/2/fixed de/ADP/2/fixed "
        "vol/NOUN/1/obl:mod",
        "dormir au cours de vol",
    ),
    "locution": ("citer/VERB/0/root par/ADP/3/case exemple/NOUN/1/obl:mod", ""),
    "quantifier": (
        "charger/VERB/0/root partie/NOUN/1/obj des=de/ADP/4/case meubles=meuble/NOUN/2/nmod",
        "charger obj meuble; partie de meuble",
    ),
    "clauses": (
        "décision/NOUN/0/root de/ADP/3/mark dire/VERB/1/acl qu'/SCONJ/5/mark "
        "pleut=pleuvoir/VERB/3/ccomp",
        "décision xcomp <de inf>; dire ccomp <que>",
    ),
    "adjectives": (
        "autre/ADJ/2/amod seau/NOUN/5/nsubj rouge/ADJ/2/amod est/AUX/5/cop plein/ADJ/0/root "
        "d'/ADP/7/case eau/NOUN/5/obl:arg",
        "seau amod rouge; seau amod plein; plein de eau",
    ),
    "tel que": (
        f"meuble/NOUN/0/root tel/ADJ/1/amod que/SCONJ/5/mark {LE(5)} lit/NOUN/2/dep",
        "meuble tel que lit",
    ),
    "est un": (
        "lit/NOUN/4/nsubj est/AUX/4/cop un/DET/4/det meuble/NOUN/0/root",
        "meuble est un lit",
    ),
    "contents": (
        "verser/VERB/0/root eau/NOUN/1/obj dans/ADP/4/case seau/NOUN/1/obl:arg",
        "verser obj eau; verser dans seau; eau obj dans seau",
    ),
    "listed compounds": (
        "poids/NOUN/3/nsubj lourds=lourd/ADJ/1/amod livrent=livrer/VERB/0/root "
        "pommes=pomme/NOUN/3/obj de/ADP/6/case terre/NOUN/4/nmod",
        "livrer subj poids lourd; livrer obj pomme de terre; poids amod lourd; pomme de terre",
    ),
    "an order taken for a name": (
        f"Mélangez/PROPN/0/root {LE(3)} sucre/NOUN/1/nmod",
        "mélanger obj sucre",
    ),
    "lemmas": (
        "tu/NOUN/2/nsubj ouvre=ouvrer/VERB/0/root boite/NOUN/2/obj assise=asseoir/ADJ/3/amod "
        "avec/ADP/6/case perceuses=perceur/NOUN/2/obl",
        "ouvrir subj <pronoun>; ouvrir obj boîte; boîte amod assis; ouvrir avec perceuse",
    ),
    "a verb taken for an adjective": (
        "oiseau/NOUN/0/root ouvre=ouvr/ADJ/1/amod ./PUNCT/1/punct",
        "ouvrir subj oiseau",
    ),
    "a dative taken for an object": (
        "me/PRON/2/obj voler/VERB/0/root vélo/NOUN/2/obj",
        "voler obj vélo; voler à <pronoun>",
    ),
    "a noun taken for a verb": (
        f"chauffer/VERB/0/root {LE(3)} poêle=poêler/VERB/1/obj",
        "chauffer obj poêle",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_triples(mined, case):
    sentence, expected = CASES[case]
    assert triples(mined(tree(sentence))) == set(filter(None, expected.split("; ")))


def test_an_unlisted_compound_is_found_by_recurring_and_counts_for_its_head_too(mined):
    sentence = "ouvrir/VERB/0/root sac/NOUN/1/obj à/ADP/4/case {}/NOUN/2/nmod".format
    others = ["voir/VERB/0/root mer/NOUN/1/obj"] * 100
    spellings = ["billes=bille", "bille", "billes=bille", "puces=puce"]
    tables = mined(tree(*map(sentence, spellings), *others))
    assert tables["compounds"].values.tolist() == [["sac à billes", "sac", False, 3]]
    objects = tables["cooccurrences"].query("head == 'ouvrir'").set_index("dependent")["count"]
    assert objects.to_dict() == {"sac": 4, "sac à billes": 3}
    assert tables["word_counts"].set_index("lemma")["count"][["sac", "sac à billes"]].tolist() == [
        4,
        3,
    ]


def test_bare_nouns_are_counted_apart(mined):
    bare = "prendre/VERB/0/root feu/NOUN/1/obj"
    tables = mined(tree(bare, bare, f"prendre/VERB/0/root {LE(3)} feu/NOUN/1/obj"))
    assert tables["cooccurrences"][["count", "bare"]].values.tolist() == [[3, 2]]
    assert tables["slot_frames"].iloc[0].tolist() == ["prendre", False, ["obj"], 3]


FRAMES = {
    "SUJ:NP,OBJ:NP,AOBJ:PP à": "il/PRON/4/nsubj:pass lui/PRON/4/iobj est/AUX/4/aux:pass "
    "donné=donner/Part/0/root à/ADP/6/case midi/NOUN/4/obl:mod",
    "SUJ:NP,DUMMY:REFL,DEOBJ:PP de": "s'/PRON/3/expl:pv en/PRON/3/iobj souvenir/VERB/0/root",
    "SUJ:NP,POBJ:PP sur": "compter/VERB/0/root sur/ADP/3/case toi/PRON/1/obl:arg",
    "SUJ:NP,POBJ:PP à": "habiter/VERB/0/root à/ADP/3/case Lyon/PROPN/1/obl:arg",
    "SUJ:IL,OBJ:Ssub": "il/PRON/2/expl:subj faut=falloir/VERB/0/root qu'/SCONJ/4/mark "
    "vide/ADJ/2/ccomp",
    "SUJ:NP,OBJ:NP,ATB:XP": "le/PRON/2/obj trouver/VERB/0/root beau/ADJ/2/xcomp",
    "SUJ:NP,OBJ:NP,DEOBJ:VPinf de": "l'/PRON/2/obj accuser/VERB/0/root de/ADP/4/mark "
    "voler/VERB/2/xcomp",
    "SUJ:NP,OBJ:VPinf": "devoir/VERB/0/root être/AUX/3/cop lent/ADJ/1/xcomp",
    "SUJ:IL": "il/PRON/2/nsubj pleut=pleuvoir/VERB/0/root",
    "SUJ:NP,OBJ:VPinf de": "refuser/VERB/0/root de/ADP/3/mark voler/VERB/1/xcomp",
}


@pytest.mark.parametrize("frame", FRAMES)
def test_observed_frames(mined, frame):
    frames = mined(tree(FRAMES[frame]), source="ud-gsd")["observed_frames"]
    (row,) = frames[frames["verb"] != "voler"].to_dict("records")
    assert " ".join([row["pattern"], *row["prepositions"]]) == frame
    assert (row["source"], row["count"]) == ("ud-gsd", 1)
    assert len(row["example"].split()) == len(FRAMES[frame].split())


def test_frames_are_only_read_where_the_labels_are_gold_and_tell_arguments(mined):
    sentence = "compter/VERB/0/root sur/ADP/3/case toi/PRON/1/obl"
    assert mined(tree(sentence), source="ud-pud")["observed_frames"].empty
    assert mined(tree(sentence + ":arg"))["observed_frames"].empty
