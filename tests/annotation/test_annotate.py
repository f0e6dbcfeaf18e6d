import re

import conllu
import pandas as pd
import pytest

from support.corpus import SAMPLE_CORPUS, tree
from treille.annotation import annotate
from treille.annotation.annotator import Annotator
from treille.core.tally import Tally
from treille.corpus.reading import conllu_blocks
from treille.errors import InputError
from treille.pipeline.cache import write_tables

# verb, class, score, then each argument with its role
LICENCES = """
compter rely 0.7 SUJ:NP=Agent POBJ:PP=Topic
compter meet 0.7 SUJ:NP=Agent POBJ:PP=Co-Agent
rendre give 0.9 SUJ:NP=Agent OBJ:NP=Theme
rendre escape 0.6 SUJ:NP=Theme DUMMY:REFL= POBJ:PP=Location
voler run 0.9 SUJ:NP=Theme
voler steal 0.6 SUJ:NP=Agent OBJ:NP=Theme
voler steal 0.6 SUJ:NP=Agent OBJ:NP=Theme AOBJ:PP=Source
"""


def table(columns, rows):
    return pd.DataFrame(list(rows), columns=columns.split())


@pytest.fixture(scope="module")
def annotated(small_lexicons, tmp_path_factory):
    """Annotate with a graph that no tuning can move. Like one of format 1, it has no senses."""
    folder, rows = tmp_path_factory.mktemp("graph"), []
    for n, line in enumerate(LICENCES.strip().splitlines()):
        verb, name, score, *arguments = line.split()
        pattern = ",".join(argument.partition("=")[0] for argument in arguments)
        linking = ",".join(re.sub(":.*=", "=", a) for a in arguments if not a.endswith("="))
        own = f"construction:{n}", f"verb:{verb}", f"class:{name}", f"frame:{pattern}", linking
        rows.append((*own, float(score), "REFL" in pattern, "source"))
    licences = table("id verb class frame linking score pronominal origin", rows)
    nouns = [("sac", "artifact", 1), ("sac", "container", 0.8), ("pomme", "food", 1)]
    nouns += [("four", "cooker", 1), ("four à pain", "oven", 1), ("pont", "artifact", 1)]
    frameless = licences[:1].assign(verb="verb:dormir", score=1.0, **{"class": "class:snooze"})
    members = pd.concat([licences, frameless]).rename(columns={"verb": "from_id", "class": "to_id"})
    tables = {
        "nodes.Construction": licences[["id", "linking"]],
        "edges.LICENSES": licences.assign(from_id=licences["verb"], to_id=licences["id"]),
        "edges.OF_CLASS": licences.assign(from_id=licences["id"], to_id=licences["class"]),
        "edges.USES_FRAME": licences.assign(from_id=licences["id"], to_id=licences["frame"]),
        "edges.MEMBER_OF": members.sort_values("from_id"),
        "nodes.VerbnetClass": table("name roles", [(c[6:], ["Agent"]) for c in members["to_id"]]),
        "edges.NOMINALIZED_AS": table(
            "to_id from_id score morphological origin method pronominal mapping",
            [("noun:reddition", "verb:rendre", 1.0, True, "source", "", False, "SUJ=par,OBJ=de")],
        ),
        "edges.IN_ARTIFACT_CLASS": table(
            "from_id to_id score", [(f"noun:{n}", f"artifact:{c}", s) for n, c, s in nouns]
        ),
    }
    files = {name: folder / f"{name}.parquet" for name in write_tables(tables, folder)}
    annotator = Annotator(small_lexicons | files)

    def run(content, tally=None):
        (folder / "text.conllu").write_bytes(content.encode())
        blocks = conllu_blocks(folder / "text.conllu")
        return b"".join(annotator.conllu(blocks, tally or Tally())).decode()

    return run


def marks(text, key):
    words = (word for sentence in conllu.parse(text) for word in sentence)
    return {word["form"]: word["misc"][key] for word in words if key in (word["misc"] or {})}


@pytest.mark.parametrize(
    ("sentence", "vn_class", "roles"),
    [
        ("oie/NOUN/2/nsubj vole=voler/VERB/0/root", "run", "Theme:1"),
        ("il/PRON/2/nsubj vole=voler/VERB/0/root tout/PRON/2/obj", "steal", "Agent:1,Theme:3"),
        (
            "il/PRON/3/nsubj lui/PRON/3/iobj vole=voler/VERB/0/root tout/PRON/3/obj",
            "steal",
            "Agent:1,Theme:4,Source:2",
        ),
        (
            "or/NOUN/0/root volé=voler/Part/1/acl par/ADP/4/case Léa/PROPN/2/obl",
            "steal",
            "Agent:4,Theme:1",
        ),
        (
            "or/NOUN/0/root qu'/PRON/4/obj on/PRON/4/nsubj vole=voler/VERB/1/acl:relcl",
            "steal",
            "Agent:3,Theme:1",
        ),
        (
            "reddition/NOUN/0/root de/ADP/3/case tout/PRON/1/nmod par/ADP/5/case Léa/PROPN/1/nmod",
            "give",
            "Agent:5,Theme:3",
        ),
        (
            "on/PRON/2/nsubj vole=voler/VERB/0/root avec/ADP/4/case joie/NOUN/2/obl:mod",
            "run",
            "Theme:1",
        ),
        (
            "voler/VERB/0/root or/NOUN/1/obj au/ADP/4/case roi/NOUN/1/obl:arg",
            "steal",
            "Theme:2,Source:4",
        ),
        ("compter/VERB/0/root sur/ADP/3/case toi/PRON/1/obl:arg", "rely", "Topic:3"),
        ("compter/VERB/0/root avec/ADP/3/case toi/PRON/1/obl:arg", "meet", "Co-Agent:3"),
        (
            "se/PRON/2/obj rendre/VERB/0/root à/ADP/4/case Nice/PROPN/2/obl:arg",
            "escape",
            "Location:4",
        ),
        ("il/PRON/2/nsubj dort=dormir/VERB/0/root", "snooze", "Agent:1"),
    ],
)
def test_the_frame_chooses_the_class_and_the_roles(annotated, sentence, vn_class, roles):
    text = annotated(tree(sentence))
    ((verb, found),) = marks(text, "VerbnetClass").items()
    assert (found, marks(text, "VerbnetRoles").get(verb)) == (vn_class, roles)
    assert len(marks(text, "VerbnetRole")) == (roles or "").count(":")


def test_a_compound_has_its_own_class_or_its_head_s_unless_it_is_listed(annotated):
    compound = "{}/NOUN/0/root {}/ADP/3/case {}/NOUN/1/nmod".format
    text = annotated(
        tree(
            compound("fours=four", "à", "pains=pain"),
            compound("sac", "de", "riz"),
            compound("pomme", "de", "terre"),
            "pont/NOUN/0/root",
        )
    )
    assert marks(text, "ArtifactClass") == {"fours": "oven", "sac": "container", "pont": "artifact"}
    assert marks(text, "ArtifactCompound") == {"fours": "four à pain"}


def test_everything_else_stays_as_it_is_and_a_second_run_changes_nothing(annotated):
    lines = [
        "\ufeff# newdoc id = ArtifactClass=x",
        "1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_",
        "1\tde\tde\tADP\tP\t_\t3\tcase\t3:case\t_",
        "2\tle\tle\tDET\t_\t_\t3\tdet\t_\tGloss=the",
        "3\tsac\tsac\tNOUN\t_\t_\t0\troot\t_\tRole=mine|SpaceAfter=No{}",
        "3.1\tsac\tsac\tNOUN\t_\t_\t_\t_\t3:conj\t_",
        "",
        "1\tsac, cut short",
    ]
    text, tally = "\r\n".join(lines), Tally()
    expected = text.format("|ArtifactClass=container")
    assert annotated(text.format(""), tally) == annotated(expected) == expected
    assert (
        annotated(text.format("|VerbnetRole=Agent:9").replace("the", "the|ArtifactClass=x"))
        == expected
    )
    assert "text.conllu, line 8" in tally.warnings[0]


def test_another_tool_s_sense_and_score_stay(annotated):
    text = tree("dort=dormir/VERB/0/root").replace("_\n", "Sense=2|Score=9\n")
    assert "\tSense=2|Score=9|VerbnetClass=snooze" in annotated(text)
    assert annotated(annotated(text)) == annotated(text)


def test_what_cannot_be_annotated_is_refused_at_once(annotated, tmp_path):
    with pytest.raises(InputError, match="malformed"):
        annotated("Du texte.\n")
    with pytest.raises(InputError, match="no such file"):
        annotate(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="not a file"):
        annotate(tmp_path)


def test_plain_text_on_the_sample(french_model, sample_home, tmp_path):
    (path := tmp_path / "a.txt").write_bytes("Le garçon donne une bouteille à sa mère.".encode())
    text = "".join(annotate(path, sample_home))
    assert marks(text, "VerbnetClass") == {"donne": "give-13.1"}
    assert marks(text, "VerbnetRoles") == {"donne": "Agent:2,Theme:5,Recipient:8"}
    assert marks(text, "ArtifactClass") == {"bouteille": "container"}


def test_the_command_only_adds_marks(cli, sample_home):
    text = cli("annotate", SAMPLE_CORPUS, "--home", sample_home).stdout
    assert marks(text, "VerbnetClass")["construisent"] == "build-26.1"
    assert marks(text, "ArtifactClass")["bouteille"] == "container"
    unmarked = re.sub(r"\|?(Verbnet|Artifact)\w+=.*", "", text).replace("\t\n", "\t_\n")
    assert unmarked == SAMPLE_CORPUS.read_text(encoding="utf-8")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("MISC MWE|_\t1:VID", "MISC MWE|{}\t1:VID"),
        ("MWE|1:VID", "MWE MISC|1:VID\t{}"),
    ],
)
def test_conllu_plus_keeps_its_other_columns(annotated, given, written, end):
    text = (
        "# global.columns = ID FORM LEMMA UPOS HEAD DEPREL {}\n1\tdort\tdormir\tVERB\t0\troot\t{}\n"
    )
    found = "VerbnetClass=snooze|VerbnetFrame=SUJ:NP|Score=1.00"
    before, after = (
        text.format(*part.split("|")).format(found).replace("\n", end) for part in (given, written)
    )
    assert annotated(before) == annotated(after) == after


def test_trees_in_another_scheme_are_refused(annotated):
    with pytest.raises(InputError, match="SUD"):
        annotated(tree("il/PRON/2/subj vole=voler/VERB/0/root tout/PRON/2/comp:obj"))
