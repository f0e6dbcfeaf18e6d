"""The main journeys, in Chromium."""

from playwright.sync_api import expect

from support.small_graph import CHANGE, MARKUP, WAKE, publish_small, scored
from treille.review import Desk


def card(page, relation):
    return page.locator(f"[data-relation='{relation}']")


def test_from_a_search_to_the_evidence_and_back(visit, small_home):
    page, url = visit(small_home)
    page.goto(url)
    page.locator(".hero input").press_sequentially("PRET")
    expect(page.get_by_role("option")).to_have_text(["prêterverb"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(card(page, "HAS_FRAME out")).to_contain_text("il va le lui prêter")
    expect(card(page, "LICENSES out").locator(".role")).to_have_text(
        ["Agent", "Theme", "Recipient"]
    )

    card(page, "MEMBER_OF out").get_by_text("0.70").click()
    expect(card(page, "MEMBER_OF out").get_by_text(MARKUP)).to_be_visible()
    page.get_by_role("button", name="Reject").click()
    expect(card(page, "LICENSES out")).to_contain_text("1 left out")
    page.get_by_role("button", name="Undo").click()
    expect(card(page, "LICENSES out")).not_to_contain_text("left out")

    card(page, "MEMBER_OF out").get_by_role("link", name="give-13.1").click()
    expect(page).to_have_url(f"{url}/class/give-13.1")
    page.reload()
    expect(card(page, "MEMBER_OF in")).to_contain_text("donner")
    page.go_back()
    expect(page.locator("h1")).to_have_text("prêter")

    page.goto(f"{url}/synset/{CHANGE}")
    expect(page.locator(".lead")).to_have_text(MARKUP)
    expect(card(page, "HAS_SENSE in")).to_contain_text("s'asseoir")
    assert page.locator("main img").count() == 0


def test_restoring_a_doubted_sense(visit, tmp_path_factory):
    senses = scored(
        ("verb:réveiller", WAKE, False, "source", 0.9, True),
        ("verb:réveiller", CHANGE, False, "source", 0.1, False),
    ).assign(definition=[MARKUP, ""], example=["le bruit a réveillé Max", ""])
    page, url = visit(publish_small(tmp_path_factory, senses=senses, sense_synsets=scored()))
    page.goto(f"{url}/verb/réveiller")
    believed, doubted = card(page, "HAS_SENSE out"), card(page, "DOUBTED_SENSE out")
    expect(believed.locator(".meaning")).to_contain_text([MARKUP, "le bruit a réveillé Max"])
    expect(doubted.get_by_text("0.10")).to_be_hidden()
    doubted.get_by_text("probably wrong").click()
    doubted.get_by_text("0.10").click()
    doubted.get_by_role("button", name="Accept").click()
    expect(doubted.get_by_role("button", name="Undo")).to_be_visible()
    page.reload()
    expect(believed.locator(".link")).to_have_count(2)
    expect(doubted).to_have_count(0)


def test_walking_the_lattice_and_a_neighbourhood(visit, small_home):
    page, url = visit(small_home)
    page.goto(f"{url}/lattice")
    page.locator(".concept", has_text="AgExp-End-Theme").click()
    expect(page.locator(".diagram .edge")).to_have_count(1)
    page.locator(".concept", has_text="DUMMY:REFL").click()
    expect(page.locator(".concept[aria-current]")).to_contain_text("1 verb")
    card(page, "IN_EXTENT in").get_by_role("link", name="casser").click()
    page.get_by_role("link", name="Graph").click()
    page.locator(".dot.class text").click()
    expect(page.locator("text.centre")).to_have_text("break-45.1")


def test_reviewing_from_the_keyboard(visit, small_home):
    page, url = visit(small_home)
    page.goto(f"{url}/review")
    asked = page.locator(".stage h2 .word")
    expect(asked).to_have_text("offrir")
    for key, shown in (("r", "œuvrer"), ("s", "casser"), ("u", "œuvrer"), ("u", "offrir")):
        page.keyboard.press(key)
        expect(asked).to_have_text(shown)
    page.keyboard.type("nas sure\na")
    expect(asked).to_have_text("œuvrer")

    page.keyboard.press("+")
    page.keyboard.type("céder")
    page.keyboard.press("Tab")
    page.keyboard.type("give")
    page.get_by_role("option", name="give-13.1").click()
    page.keyboard.type(f"{MARKUP}\n")
    expect(page.locator("dialog")).to_have_count(0)
    log = [(d.verdict, d.key.word, d.note) for d in Desk(small_home).log.read()]
    assert log == [("accept", "offrir", "as sure"), ("accept", "céder", MARKUP)]

    page.get_by_role("link", name="See the decisions").click()
    page.get_by_role("row", name=MARKUP).get_by_role("button", name="Undo").click()
    expect(page.get_by_role("row", name=MARKUP)).to_contain_text("undone")


def test_queries_and_their_csv(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/queries")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".result tbody tr").first).to_be_visible()

    page.get_by_role("link", name="Console").click()
    page.get_by_role("textbox", name="Cypher").fill("MATCH (v:Verb) DETACH DELETE v")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_role("textbox", name="Cypher").fill(
        "MATCH (v:Verb {key: 'preter'}) RETURN v.id AS v"
    )
    page.keyboard.press("Control+Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig") == "v\nverb:prêter\n"
    page.get_by_role("link", name="verb:prêter").click()
    expect(page.locator("h1")).to_have_text("prêter")


def test_a_long_list_unfolds(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/frame/SUJ:NP,OBJ:NP")
    verbs = card(page, "HAS_FRAME in")
    verbs.get_by_role("button", name="Show more").click()
    expect(verbs.locator(".row")).to_have_count(int(verbs.locator(".total").inner_text()))
    expect(verbs.get_by_role("button")).to_have_count(0)


def test_every_page_fits_a_phone(visit, sample_home):
    page, url = visit(sample_home)
    page.set_viewport_size({"width": 360, "height": 700})
    for path in (
        *("", "verb/donner", "verb/donner?view=graph", "noun/voiture", "class/give-13.1"),
        *(
            "frame/SUJ:NP,OBJ:NP",
            "browse/grid",
            "lattice",
            "review",
            "decisions",
            "queries",
            "build",
        ),
    ):
        page.goto(f"{url}/{path}")
        expect(page.locator("h1")).not_to_have_text("Nothing to show")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
