"""Searching, reading long lists and coming back to them, in Chromium."""

import csv
import io

import psutil
import pytest
from playwright.sync_api import expect

TRANSITIVE = "frame/SUJ:NP,OBJ:NP"
RUNAWAY = "MATCH (a), (b), (c), (d), (e) RETURN max(a.id + b.id + c.id + d.id + e.id)"
# For each line, the boxes that it passes behind.
LINES = """() => {
  const boxes = [...document.querySelectorAll(".concept")].map((b) => b.getBoundingClientRect());
  return [...document.querySelectorAll(".edge")].map((path) => {
    const hidden = new Set();
    for (let at = 3; at < path.getTotalLength() - 3; at += 3) {
      const { x, y } = path.getPointAtLength(at).matrixTransform(path.getScreenCTM());
      const holds = (box) => x > box.left && x < box.right && y > box.top && y < box.bottom;
      if (boxes.some(holds)) hidden.add(boxes.findIndex(holds));
    }
    return [...hidden];
  });
}"""


def settled(page):
    page.locator("main[aria-busy=false]").wait_for()


def search(page, text):
    page.locator("#find input").fill(text)
    page.keyboard.press("Enter")


def ask(page, cypher):
    page.get_by_role("textbox", name="Cypher").fill(cypher)
    page.keyboard.press("Control+Enter")


def test_enter_opens_only_a_true_match(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/build")
    for text, title in {"donnait": "donner", "45.1": "break-45.1", "SUJ NP": "SUJ NP"}.items():
        search(page, text)
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator(".notice.form")).to_have_count(int(text == "donnait"))
    for text, offered in {"donn": "donner", "dnoner": "donner", "motorcar": "automobile"}.items():
        search(page, text)
        expect(page.locator("h1")).to_have_text(f"“{text}”")
        expect(page.locator("main")).to_contain_text(offered)
        expect(page.locator("#find input")).to_have_value(text)


def test_search_recovers_from_a_failure(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/build")
    page.route("**/api/search*", lambda route: route.abort())
    page.locator("#find input").fill("donner")
    expect(page.locator("#toast")).to_contain_text("does not answer")
    page.unroute("**/api/search*")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("donner")


def test_no_address_is_a_dead_end(visit, sample_home):
    page, url = visit(sample_home)
    for path, title in {
        "verb/Preter": "prêter",
        "class/13.1": "give-13.1",
        "donner": "donner",
    }.items():
        page.goto(f"{url}/{path}")
        expect(page.locator("h1")).to_have_text(title)
    for path, offer in {"verb/dnoner": "donner", "verb/%E0": "browse the lists"}.items():
        page.goto(f"{url}/{path}")
        expect(page.get_by_role("link", name=offer, exact=True)).to_be_visible()


def test_back_finds_a_list_as_it_was_left(visit, sample_home):
    page, url = visit(sample_home)
    page.set_viewport_size({"width": 1000, "height": 400})
    page.goto(f"{url}/{TRANSITIVE}")
    verbs = page.locator("[data-relation='HAS_FRAME in']")
    verbs.get_by_label("Order").select_option("name")
    verbs.get_by_label("Filter").fill("É")
    expect(verbs.locator(".row")).to_have_count(15)
    verbs.get_by_role("button", name="Show more").click()
    expect(verbs.get_by_role("button")).to_have_count(0)
    words = verbs.locator(".name .word").all_inner_texts()
    assert words.index("démolir") < words.index("donner") < words.index("manger")
    last = verbs.locator("a").last
    last.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    last.click()
    expect(page.locator("h1")).to_have_text(words[-1])

    page.go_back()
    expect(last).to_be_focused()
    assert verbs.locator(".name .word").all_inner_texts() == words
    assert page.evaluate("scrollY") == top > 0
    expect(verbs.get_by_label("Filter")).to_have_value("É")


def test_back_reopens_evidence_and_the_same_page_adds_no_history(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/class/give-13.1")
    row = page.locator("details.link").nth(1)
    row.locator(".score").first.click()
    for _ in range(3):
        page.get_by_role("link", name="Queries").click()
        page.get_by_role("button", name="Run").click()
        settled(page)
    page.go_back()
    expect(row.locator(".evidence")).to_be_visible()
    expect(page.locator("details[open]")).to_have_count(1)


def test_the_console_keeps_its_text_and_saves_the_rows_shown(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/console")
    ask(page, "MATCH (v:Verb) RETURN v.lemma, string(gen_random_uuid()) AS drawn")
    page.get_by_role("button", name="v.lemma").click()
    page.get_by_label("Filter").fill("ir")
    shown = [row.split("\t") for row in page.locator("tbody tr").all_inner_texts()]
    page.get_by_role("textbox", name="Cypher").fill("RETURN 'not run'")
    page.get_by_role("link", name="démolir", exact=True).click()
    expect(page.locator("h1")).to_have_text("démolir")

    page.go_back()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    saved = download.value.path().read_text(encoding="utf-8-sig")
    assert list(csv.reader(io.StringIO(saved))) == [["v.lemma", "drawn"], *shown]
    page.reload()
    expect(page.get_by_role("textbox", name="Cypher")).to_have_value("RETURN 'not run'")


@pytest.mark.parametrize("control", ["Stop", "Browse"])
def test_a_query_is_stopped(visit, sample_home, control):
    page, url = visit(sample_home)
    page.goto(f"{url}/console")
    earlier = set(psutil.Process().children())
    ask(page, "RETURN 1")
    expect(page.locator(".result")).to_be_visible()
    (worker,) = set(psutil.Process().children()) - earlier
    ask(page, RUNAWAY)
    while worker.cpu_percent(0.1) < 5:
        pass
    page.get_by_text(control, exact=True).click()
    worker.wait(8)  # its limit of 10 s would come later


def test_a_form_suggests_and_keeps_its_values(visit, sample_home):
    page, url = visit(sample_home)
    page.goto(f"{url}/queries")
    page.get_by_role("link", name="class members").click()
    expect(page.locator("input[name=vn_class]")).to_be_focused()
    expect(page.locator(".result")).to_contain_text("Verbenet lists it")
    expect(page.locator(".result")).not_to_contain_text('"kind"')
    page.locator("input[name=vn_class]").fill("bre")
    page.get_by_role("option", name="break-45.1").click()
    expect(page.get_by_role("link", name="casser", exact=True).first).to_be_visible()

    page.goto(f"{url}/queries/doubtful_senses?below=1&pos=n")
    page.locator("input[name=pos]").fill("")
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text("-v")
    page.goto(page.url)
    expect(page.locator("input[name=pos]")).to_have_value("")
    expect(page.locator(".result")).to_contain_text("-v")


def test_real_drawings_mislead_nobody(visit, real_home):
    page, url = visit(real_home)
    page.goto(f"{url}/lattice?limit=60")
    page.locator(".edge").first.wait_for(state="attached")
    lines = page.evaluate(LINES)
    assert len(lines) > 5 and not any(lines)
    expect(page.locator("figcaption")).to_contain_text("separation: the share")

    page.goto(f"{url}/verb/casser?view=graph")
    expect(page.locator(".dot.class text", has_text="escape-51.1")).to_have_text(
        "se casser: escape-51.1"
    )
    constructions = page.locator(".dot.construction").evaluate_all(
        "dots => dots.map((dot) => [...dot.querySelectorAll('text')].map((t) => t.textContent))"
    )
    assert len({tuple(lines) for lines in constructions}) == len(constructions) > 1
