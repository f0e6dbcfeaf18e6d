import shutil

import pytest
from playwright.sync_api import expect

import treille
from treille.home import Home
from treille.review import Desk, link_key

SETTINGS = "# ours\r\n[artifacts]\r\nthreshold = 0.35 # kept\r\n"


@pytest.fixture
def home(sample_home, tmp_path):
    home = Home(shutil.copytree(sample_home, tmp_path / "home"))
    home.settings.write_bytes(SETTINGS.encode())
    return home


def test_from_seeds_to_the_graph_across_a_rebuild(visit, home):
    page, url = visit(home)
    page.goto(f"{url}/seeds")
    page.get_by_label("Class").fill("Véhicules lourds")
    page.get_by_label("Seeds").fill("Camions, voiture, camoin")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("camoin is no known noun. Try camion")
    assert home.settings.read_bytes() == SETTINGS.encode()
    rows = page.locator("section", has_text="To judge").locator(".row")
    nouns = [rows.nth(number).get_attribute("data-noun") for number in range(2)]
    for number, verdict in enumerate(("Accept", "Reject")):
        rows.nth(number).get_by_role("button", name=verdict).click()
        expect(rows.nth(number)).to_contain_text(f"{verdict.lower()}ed")
    assert home.settings.read_bytes().startswith(SETTINGS.encode())

    other = page.context.new_page()
    other.goto(f"{url}/verb/donner")
    built = treille.build(home, sample=True)
    links = [Desk(home).link(link_key("artifact", noun, "véhicules lourds")) for noun in nouns]
    assert [link.status for link in links] == ["accepted", "rejected"]
    assert built.manifest["learnt"]["stages"] == ["artifact_classes"]
    page.reload()
    expect(page.locator("section", has_text="Decided").locator(".row")).to_have_count(2)
    expect(other.locator("h1")).to_have_text("donner")


def test_a_faulty_class_gets_a_message(explorer, home):
    client = explorer(home)
    for name, seeds, message in [
        ("a/b", ["bol"], "Name the class"),
        ("artifact", ["bol"], "is taken"),
        ("tools", [" "], "Give a few"),
    ]:
        answer = client.post("/api/artifact-classes", json={"name": name, "seeds": seeds})
        assert answer.status_code == 400 and message in answer.json()["detail"]
    unknown = client.post("/api/artifact-classes/preview", json={"name": "a", "seeds": ["zzz"]})
    assert "No seed is a known noun" in unknown.json()["detail"]
    assert home.settings.read_bytes() == SETTINGS.encode()
