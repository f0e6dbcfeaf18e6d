"""Reviewing in Chromium as a team does: two tabs, quick fingers, and a server that may be away."""

import pytest
from playwright.sync_api import expect

from support.small_graph import GIVE, WAKE, publish_small, scored, table
from treille.review import Desk, link_key

OFFRIR = link_key("class", "offrir", "give-13.1")


@pytest.fixture
def tab(visit, small_home):
    page, url = visit(small_home)

    def open_tab(path):
        opened = page.context.new_page() if page.url != "about:blank" else page
        opened.goto(f"{url}/{path}")
        return opened

    return open_tab


def logged(home):
    return [(d.verdict, d.key.word, d.note) for d in Desk(home).log.read()]


def asked(page):
    expect(page.locator(".desk")).not_to_have_attribute("aria-busy", "true")
    return page.locator(".stage h2 .word")


def press(page, key, shown):
    page.keyboard.press(key)
    expect(asked(page)).to_have_text(shown)


def click(place, name):
    place.get_by_role("button", name=name).click()


def add(page, kind, word, target):
    expect(asked(page)).to_be_visible()
    page.keyboard.press("+")
    page.get_by_label("Kind of link").last.select_option(kind)
    page.locator("dialog input").first.fill(word)
    page.locator("dialog .suggesting input").press_sequentially(target)
    page.keyboard.press("Enter")
    expect(page.locator("dialog input").last).to_be_focused()
    page.keyboard.press("Enter")


def test_two_sittings_disagree_on_a_link(tab, small_home):
    a, b = tab("review"), tab("review")
    a.get_by_label("Note").fill("a gift")
    b.get_by_label("Note").fill("no transfer")
    click(a, "Accept")
    expect(b.get_by_role("alert")).to_contain_text("a gift")
    click(b, "Reject")
    expect(b.locator("dialog")).to_contain_text("offrir MEMBER_OF give-13.1 was accepted")
    assert logged(small_home) == [("accept", "offrir", "a gift")]
    click(b, "Reject anyway")
    expect(asked(b)).to_have_text("œuvrer")
    click(a, "Undo")
    expect(a.get_by_role("status")).to_have_text("Undone: accept offrir MEMBER_OF give-13.1")
    assert logged(small_home) == [("reject", "offrir", "no transfer")]


def test_two_pages_show_one_state(tab, small_home):
    a, b = tab("verb/prêter"), tab("class/give-13.1")
    rows = [
        a.locator("[data-relation='MEMBER_OF out'] .link"),
        b.locator("[data-relation='MEMBER_OF in'] .link", has_text="prêter"),
    ]
    for row, note in zip(rows, ("a loan", "not for good"), strict=True):
        row.locator(".score").click()
        row.get_by_label("Note").fill(note)
    click(rows[0], "Accept")
    expect(rows[1]).to_have_attribute("data-status", "accepted")
    click(rows[1], "Reject")
    click(b, "Reject anyway")
    expect(rows[0]).to_have_attribute("data-status", "rejected")
    click(rows[0], "Undo mine")
    expect(rows[0].get_by_role("button", name="Redo")).to_be_visible()
    assert logged(small_home) == [("reject", "prêter", "not for good")]
    for row in rows:
        expect(row).to_have_attribute("data-status", "rejected")
    Desk(small_home).add("class", "céder", "give-13.1")
    expect(b.locator("[data-relation='MEMBER_OF in']")).to_contain_text("céder")


def test_a_double_click_is_one_action(tab, small_home):
    page = tab("review")
    for shown in ("œuvrer", "casser"):
        page.get_by_role("button", name="Accept").dblclick(delay=150)
        expect(asked(page)).to_have_text(shown)
    page.get_by_role("link", name="Decisions", exact=True).click()
    page.get_by_role("button", name="Undo").first.dblclick(delay=150)
    expect(page.get_by_role("button", name="Redo")).to_have_count(1)
    assert logged(small_home) == [("accept", "offrir", "")]
    click(page, "Redo")
    expect(page.get_by_role("button", name="Undo")).to_have_count(2)


def test_an_old_row_undoes_itself_and_the_log_is_searched(tab, small_home):
    desk = Desk(small_home)
    desk.accept("class", "offrir", "give-13.1", "un Cadeau")
    desk.reject("class", "offrir", "give-13.1")
    page = tab("decisions?offset=1")
    click(page, "Undo")
    expect(page.locator("tbody tr")).to_contain_text("undone")
    assert logged(small_home) == [("reject", "offrir", "")]
    page.locator("main input").fill("offrir")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.locator("main input").fill("give cadeau")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_a_failed_undo_is_tried_again_and_redone(tab, small_home):
    page = tab("review")
    expect(asked(page)).to_have_text("offrir")
    press(page, "a", "œuvrer")
    press(page, "r", "casser")
    page.route("**/api/undo", lambda route: route.abort(), times=1)
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("does not answer")
    press(page, "u", "œuvrer")
    assert logged(small_home) == [("accept", "offrir", "")]
    press(page, "y", "casser")
    assert len(logged(small_home)) == 2


def test_adding_what_is_there_deletes_nothing(tab, small_home):
    Desk(small_home).add("class", "céder", "give-13.1", "céder qqch")
    page = tab("review")
    page.get_by_label("Note").fill("kept")
    page.get_by_label("Note").blur()
    add(page, "MEMBER_OF", "ceder", "give")
    expect(page.get_by_role("status")).to_contain_text("Already there: céder")
    expect(asked(page)).to_be_visible()
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("Nothing to undo")
    assert logged(small_home) == [("accept", "céder", "céder qqch")]
    expect(page.get_by_label("Note")).to_have_value("kept")


def test_a_link_is_added_as_it_was_meant(visit, tmp_path_factory):
    shop, keep = "04202417-n", "02281093-v"
    synsets = table(
        "id pos ili gloss english lexname",
        (shop, "n", "i1", "a shop", ["store"], "noun.artifact"),
        (keep, "v", "i2", "keep for later", ["store"], "verb.possession"),
        (WAKE, "v", "i3", "wake", ["wake"], "verb.body"),
    )
    nouns = scored(("verb:ressentir", "noun:ressentiment", False, "inferred", 0.9, True))
    home = publish_small(tmp_path_factory, synsets=synsets, nominalizations=nouns)
    page, url = visit(home)
    page.goto(f"{url}/review")
    for link in (
        ("NOMINALIZED_AS", "ressentir", "ressenti"),
        ("HAS_SENSE", "donner", "store"),
        ("MEMBER_OF", "preter", "break"),
    ):
        add(page, *link)
        expect(page.locator("dialog")).to_have_count(0)
    assert [decision.key[1:3] for decision in Desk(home).log.read()] == [
        ("verb:ressentir", "noun:ressenti"),
        ("verb:donner", keep),
        ("verb:prêter", "class:break-45.1"),
    ]
    expect(asked(page)).to_be_visible()
    page.keyboard.press("+")
    page.get_by_label("Kind of link").last.select_option("LICENSES")
    page.locator("dialog .suggesting input").press_sequentially("give")
    expect(page.locator(".suggestions .slot b")).to_have_text(["SUJ", "OBJ", "AOBJ"])


def test_show_more_misses_no_row_after_decisions(visit, tmp_path_factory):
    verbs = [f"verbe{number:02}" for number in range(60)]
    members = scored(*[(f"verb:{verb}", GIVE, False, "inferred", 0.9, True) for verb in verbs])
    page, url = visit(publish_small(tmp_path_factory, memberships=members))
    page.goto(f"{url}/class/give-13.1")
    card = page.locator("[data-relation='MEMBER_OF in']")
    for row in (card.locator(".link").nth(number) for number in range(3)):
        row.locator(".score").click()
        click(row, "Reject")
        expect(row).to_have_attribute("data-status", "rejected")
    click(card, "Show more")
    expect(card.locator(".link summary .word")).to_have_text(verbs)


def test_a_sitting_passes_over_nothing_and_outlives_a_visit(tab, small_home):
    page = tab("review")
    expect(asked(page)).to_have_text("offrir")
    press(page, "s", "œuvrer")
    Desk(small_home).reject("class", "offrir", "give-13.1")
    page.get_by_label("Note").fill("to check")
    asked(page).click()
    expect(page.locator("h1")).to_have_text("œuvrer")
    page.go_back()
    expect(asked(page)).to_have_text("œuvrer")
    press(page, "a", "casser")
    assert logged(small_home)[-1] == ("accept", "œuvrer", "to check")


def test_a_filter_takes_a_target_and_the_counts_follow(tab):
    page = tab("review/class?word=give-13.1")
    candidates = page.get_by_role("link", name="Candidates").locator("small")
    expect(candidates).to_have_text("2")
    press(page, "r", "casser")
    expect(candidates).to_have_text("1")
