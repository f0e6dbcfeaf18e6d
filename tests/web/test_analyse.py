"""The Analyse page and its route."""

import sys

from playwright.sync_api import expect

from treille.corpus import parsing
from treille.web.analysing import LONGEST_TEXT


def test_from_a_paragraph_to_a_sense_and_back(french_model, visit, sample_home):
    page, url = visit(sample_home)
    page.goto(url)
    page.get_by_role("link", name="Analyse").click()
    page.get_by_label("French text").fill(
        "😀 <img src=x>\n\nLe garçon 😀 donne une pomme à sa mère."
    )
    page.get_by_role("button", name="Analyse").click()
    found = page.locator("[data-predicate=donne]")
    expect(found.locator("strong")).to_have_text("donne")
    expect(found.locator("mark").last).to_have_text("à sa mèreRecipient")
    found.get_by_role("link", name="donner: give").click()
    expect(page.locator("main")).to_contain_text("give-13.1")
    assert "/sense/" in page.url
    page.go_back()
    expect(found).to_be_visible()
    assert page.locator("main img").count() == 0

    page.get_by_label("French text").fill("a" * (LONGEST_TEXT + 1))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("treille annotate")


def test_without_spacy_the_route_says_what_to_install(explorer, sample_home, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    parsing._pipeline.cache_clear()
    answer = explorer(sample_home).post("/api/analyse", json={"text": "Il dort."})
    assert answer.status_code == 400
    assert 'pip install ".[parse]"' in answer.json()["detail"]
