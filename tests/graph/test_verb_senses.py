"""A verb's senses, through the queries, the profile, `show`, the explorer and WN-LMF."""

import json
import shutil

import pandas as pd
import pytest
from lxml import etree
from playwright.sync_api import expect
from typer.testing import CliRunner

from support.small_graph import BREAK, GIVE, publish_small, scored, table
from treille import Exporter, Graph, TreilleError
from treille.cli import application
from treille.export.terms import PREFIXES

VERB, IDIOM = "verb:voler", "verb:voler en éclats"
STEAL, FLY, SWAP, BURST = (f"sense:{name}" for name in ("a:1", "a:2", "a:3", "core:éclats"))
STEALING, FLYING, RUSHING, BURSTING = (f"0000000{n}-v" for n in range(1, 5))
FLIGHT, THEFT = "00000005-n", "00000006-n"
FRAMES = {STEAL: "SUJ:NP,OBJ:NP", FLY: "SUJ:NP", SWAP: "SUJ:NP,DUMMY:REFL", BURST: "SUJ:NP"}


def links(*rows, score=0.9, **own):
    return scored(*[(a, b, bool(se), "inferred", score, True) for a, b, *se in rows], **own)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    senses = table(
        "id lemma pronominal rank label definition example",
        (FLY, "voler", False, 2, "fly", "Se déplacer dans l'air", "l'oiseau vole"),
        (STEAL, "voler", False, 1, "steal, pinch", "Prendre le bien d'autrui", ""),
        (SWAP, "voler", True, 3, "rob each other", "", "ils se volent"),
        (BURST, "voler en éclats", False, 1, "burst", "Se briser", ""),
    )
    english = {STEALING: "thieve", FLYING: "wing", RUSHING: "rush", BURSTING: "shatter"}
    english |= {FLIGHT: "flight", THEFT: "theft"}
    entries = {sense: sense.replace("sense:", "entry:") for sense in FRAMES}
    empty = table("from_id to_id")
    return publish_small(
        tmp_path_factory,
        verb_senses=senses.assign(from_id="verb:" + senses["lemma"], to_id=senses["id"]),
        sense_anchors=pd.DataFrame({"anchor": senses["id"], "sense": senses["id"]}),
        entries=table("id source", *[(entry, "ladl") for entry in entries.values()]),
        sense_entries=table("from_id to_id", *entries.items()),
        verb_entries=table(
            "from_id to_id", *[(IDIOM if s == BURST else VERB, e) for s, e in entries.items()]
        ),
        frames=table("id pattern", *{(f"frame:{p}", p) for p in FRAMES.values()}),
        entry_frames=table("from_id to_id", *[(entries[s], f"frame:{FRAMES[s]}") for s in FRAMES]),
        synsets=table(
            "id pos english lexname",
            *[(s, s[-1], [e], "noun.act" if s[-1] == "n" else "verb") for s, e in english.items()],
        ),
        synset_relations=table("from_id to_id type", (STEALING, THEFT, "DERIVATION")),
        senses=links(
            *[(VERB, synset) for synset in (STEALING, FLYING, RUSHING)],
            *[(VERB, STEALING, "se"), (IDIOM, BURSTING)],
            *[("noun:vol", FLIGHT), ("noun:vol", THEFT), ("noun:envol", FLIGHT)],
        ),
        sense_synsets=links(
            (STEAL, STEALING), (FLY, FLYING), (SWAP, STEALING, "se"), (BURST, BURSTING), score=0.6
        ),
        memberships=links((VERB, GIVE), (IDIOM, BREAK)),
        sense_classes=links((STEAL, GIVE), (BURST, BREAK)),
        nominalizations=links((VERB, "noun:vol"), (VERB, "noun:envol"), morphological=True),
        sense_nouns=links((STEAL, "noun:vol"), (FLY, "noun:vol"), (FLY, "noun:envol")),
        **dict.fromkeys(("licences", "sense_constructions", "constructions"), empty),
    )


def show(home, *arguments):
    app = application(("show", "query"))
    asked = ["show", *arguments, "--home", str(home)]
    return CliRunner().invoke(app, asked, catch_exceptions=False).stdout


def test_which_synsets_and_nouns_have_a_meaning(home):
    with Graph(home) as graph:

        def found(query, column, meaning):
            return list(graph.query(query, verb="voler", meaning=meaning)[column])

        assert found("sense_synsets", "synset", "Steal") == [STEALING]
        assert found("sense_nouns", "noun", "pinch") == ["vol"]
        assert found("sense_nouns", "noun", "fly") == ["envol", "vol"]
        assert found("sense_nouns", "noun", "teal") == []
        assert found("sense_synsets", "pronominal", "") == [False, False, True]


def test_a_profile_goes_by_sense_and_keeps_the_verbs_links(home):
    with Graph(home) as graph:
        verb, noun = (graph.profile(graph.lookup(text)[0]) for text in ("voler", "vol"))
    steal, _, swap = verb.verb_senses
    assert [sense.word for sense in verb.verb_senses] == ["voler", "voler", "se voler"]
    assert [(link.english, link.score) for link in steal.synsets] == [(["thieve"], 0.6)]
    assert (steal.classes[0].vn_class, steal.entries) == ("give-13.1", ["entry:a:1"])
    assert swap.synsets[0].key == ("IN_SYNSET", SWAP, STEALING, True)
    assert [link.score for link in verb.senses] == [0.9] * 4
    assert [link.synset for link in verb.untied(verb.senses)] == [RUSHING]
    assert verb.multiword_verbs == ["voler en éclats"]
    assert noun.base_verbs[0].meanings == ["steal, pinch", "fly"]


def test_show_sums_a_verb_up(home):
    lines = [" ".join(line.split()) for line in show(home, "voler").splitlines()]
    assert lines[2:4] == [
        "1 steal, pinch Prendre le bien d'autrui",
        f"give-13.1 · vol · {STEALING} thieve",
    ]
    assert "3 se voler: rob each other « ils se volent »" in lines
    assert lines[lines.index("In no sense") + 1] == f"synsets: {RUSHING} rush"
    assert "translation:" not in "".join(lines)
    assert show(home, "se voler").splitlines()[2].startswith("  3  se voler")
    assert "in sense 1, 2" in show(home, "voler", "--all")
    assert "break-45.1" in show(home, "voler", "en", "eclats")


@pytest.mark.parametrize("name", ["1", "Steal", "steal, pinch", STEAL])
def test_show_gives_one_sense_in_full(home, name):
    page = show(home, "voler", "--sense", name)
    assert "translation:" in page and "a:1\n" in page and STEALING in page
    assert FLYING not in page and "a:2" not in page
    (profile,) = json.loads(show(home, "voler", "--sense", name, "--json"))
    assert [sense["id"] for sense in profile["verb_senses"]] == [STEAL]


def test_show_refuses_a_sense_that_is_not_there(home):
    with pytest.raises(TreilleError, match=r"no sense '9'\. Give a number from 1 to 3"):
        show(home, "voler", "--sense", "9")
    with pytest.raises(TreilleError, match="no verb senses"):
        show(home, "vol", "--sense", "1")


def test_the_real_prendre_fits_one_screen(real_home):
    page = show(real_home, "prendre", "--pos", "v")
    assert " 25  " in page and "se prendre: " in page
    assert len(page.splitlines()) <= 55


def test_lmf_gives_each_sense_its_own_frames_and_derivations(home, tmp_path):
    Exporter(home).lmf(tmp_path / "fr.xml")
    tree = etree.parse(tmp_path / "fr.xml")
    patterns = {b.get("id"): b.values()[1] for b in tree.iter("SyntacticBehaviour")}

    def sense(word, synset):
        path = "//LexicalEntry[Lemma/@writtenForm=$w]/Sense[contains(@synset, $s)]"
        (found,) = tree.xpath(path, w=word, s=synset)
        targets = [relation.get("target").partition("-w-")[2] for relation in found]
        return [patterns[name] for name in found.get("subcat", "").split()], targets

    assert sense("voler", STEALING) == (["SUJ:NP,OBJ:NP"], ["vol-n-00000006"])
    assert sense("voler", FLYING) == (["SUJ:NP"], ["envol-n-00000005"])
    assert sense("voler", RUSHING) == ([], [])
    assert sense("se voler", STEALING) == (["SUJ:NP,DUMMY:REFL"], [])
    assert sense("voler en éclats", BURSTING) == (["SUJ:NP"], [])


def test_a_pronominal_sense_belongs_to_the_entry_with_se_in_rdf(home):
    asked = """SELECT ?word ?synset { ?entry rdfs:label ?word ; tr:hasVerbSense ?sense .
        ?sense tr:inSynset/skos:altLabel ?synset }"""
    rows = Exporter(home).rdflib().query(asked, initNs=PREFIXES)
    assert {tuple(map(str, row)) for row in rows} == {
        *[("voler", "thieve"), ("voler", "wing")],
        *[("se voler", "thieve"), ("voler en éclats", "shatter")],
    }


def test_the_page_of_a_verb_unfolds_by_sense(browser, explorer, home):
    url, page = str(explorer(home).base_url), browser.new_page()
    page.goto(f"{url}/verb/voler")
    senses = page.locator(".sense")
    expect(senses.locator(".label")).to_have_text(["steal, pinch", "fly", "se volerrob each other"])
    expect(page.locator("[data-relation='HAS_SENSE out untied'] .link")).to_contain_text(["rush"])
    senses.nth(1).locator(".definition").click()
    expect(senses.nth(1).locator("[data-relation='IN_SYNSET out']")).to_contain_text("wing")
    senses.nth(2).locator(".rank").click()
    expect(page).to_have_url(f"{url}/sense/a:3")
    page.reload()
    expect(page.locator("h1")).to_have_text("se voler 3")
    page.get_by_role("link", name="all the senses of voler").click()
    page.get_by_role("link", name="voler en éclats").click()
    expect(page.locator("[data-relation='IN_CLASS out']")).to_contain_text("break-45.1")
    page.close()


def test_rejecting_a_senses_link_changes_its_line_alone(browser, explorer, home, tmp_path):
    client, page = explorer(shutil.copytree(home, tmp_path / "home")), browser.new_page()
    relations = client.get("/api/node", params={"id": VERB}).json()["relations"]
    (listed,) = (r["neighbours"] for r in relations if r["type"] == "HAS_VERB_SENSE")
    assert [neighbour["node"]["id"] for neighbour in listed] == [STEAL, FLY, SWAP]
    page.goto(f"{client.base_url}/verb/voler")
    page.locator(".sense .definition").first.click()
    nouns = page.locator("[data-relation='HAS_EVENT_NOUN out']")
    nouns.get_by_text("0.90").click()
    nouns.get_by_role("button", name="Reject").click()
    expect(page.locator(".sense > summary > :last-child")).to_have_text(["", "envol, vol", ""])
    page.close()


def test_a_class_and_its_constructions_show_what_verbnet_says(browser, explorer, sample_home):
    url, page = str(explorer(sample_home).base_url), browser.new_page()
    page.goto(f"{url}/class/give-13.1")
    expect(page.locator("h1")).to_have_text("give-13.1")
    for _ in ("the class", "one of its constructions"):
        expect(page.locator(".english")).to_have_text("give, lend, loan, sell")
        expect(page.locator(".card > .predicates")).to_contain_text("not(has_possession(end(E)")
        page.goto(f"{url}/construction/give-13.1:SUJ:NP,OBJ:NP,AOBJ:PP:Agent,Theme,Recipient")
    page.close()


def test_a_verb_s_reformed_spelling_finds_the_usual_one(real_home):
    with Graph(real_home) as graph:
        assert [word.id for word in graph.lookup("connaitre")] == ["verb:connaître"]
        assert [word.id for word in graph.lookup("verb:connaitre")] == ["verb:connaitre"]
