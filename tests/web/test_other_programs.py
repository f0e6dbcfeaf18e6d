"""The explorer with the programs around it: Neo4j, LibreOffice, axe and Firefox."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree
from playwright.sync_api import expect

from support.explorer import missing, program

AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
PAGES = (
    *("verb/donner", "", "search?q=don", "verb/donner?view=graph", "class/give-13.1", "verb/zz"),
    *("frame/SUJ:NP,OBJ:NP", "browse", "lattice", "queries/class_members", "console", "build"),
    *("review", "decisions"),
)
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def test_the_library_and_the_console_on_neo4j(visit, sample_home, neo4j_uri):
    page, url = visit(sample_home, neo4j_uri)
    page.goto(f"{url}/queries/verb_frames?verb=donnait")
    expect(page.locator(".notice")).to_have_text("'donnait' is a form of donner.")
    expect(page.locator(".result")).to_contain_text("SUJ:NP,OBJ:NP,AOBJ:PP")
    page.get_by_role("link", name="Console").click()
    for cypher, said in {
        "MATCH (v:Verb {key: 'preter'}) RETURN [x IN [1] | v.id] AS ids": "verb:prêter",
        "MATCH (v:Verbe) RETURN v": "no label Verbe. Did you mean Verb?",
        "MATCH (v:Verb)\nRETRUN v": "Line 2: RETRUN",
    }.items():
        page.get_by_role("textbox", name="Cypher").fill(cypher)
        page.keyboard.press("Control+Enter")
        expect(page.locator("main")).to_contain_text(said)


def test_a_french_libreoffice_opens_the_downloads(visit, sample_home, tmp_path):
    office = program("soffice", "libreoffice")
    page, url = visit(sample_home)
    page.goto(f"{url}/console")
    cypher = """RETURN "s'écrier" AS v, '=1+1' AS f, 'SUJ:NP,OBJ:NP; "a"' AS t, 0.25 AS n"""
    page.get_by_role("textbox", name="Cypher").fill(cypher)
    page.keyboard.press("Control+Enter")
    texts = [("string", "s'écrier"), ("string", "'=1+1"), ("string", 'SUJ:NP,OBJ:NP; "a"')]
    # The separators that its import dialog starts with; UTF-8; the language of France.
    for button, separators, number in [
        ("Download CSV", "9/44/59", ("string", "0.25")),
        ("For French spreadsheets", "59", ("float", "0.25")),
    ]:
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        download.value.save_as(tmp_path / "rows.csv")
        command = [office, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
        command += [
            f"--infilter=CSV:{separators},34,76,1,,1036",
            "--convert-to",
            "fods",
            "rows.csv",
        ]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        row = etree.parse(tmp_path / "rows.fods").findall(".//{*}table-row")[1]
        office_ns = f"{{{row.nsmap['office']}}}"
        cells = [
            (c.get(f"{office_ns}value-type"), c.get(f"{office_ns}value") or c.findtext("{*}p"))
            for c in row
        ]
        assert cells == [*texts, number]


@pytest.mark.parametrize(
    ("scheme", "width", "paths"), [("light", 1280, PAGES), ("dark", 360, PAGES[::4])]
)
def test_axe_finds_no_fault(visit, sample_home, scheme, width, paths):
    if not AXE.exists():
        missing("axe-core")
    page, url = visit(sample_home)
    page.add_init_script(path=AXE)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    faults = []
    for path in paths:
        page.goto(f"{url}/{path}")
        page.locator("main[aria-busy=false]").wait_for()
        found = page.evaluate(
            """axe.run({
                runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
                // A row that opens on its evidence is a <summary>, and its names are links.
                rules: { "nested-interactive": { enabled: false } },
                resultTypes: ["violations"],
            }).then((result) => result.violations)"""
        )
        faults += [(path, fault["id"], fault["nodes"][0]["html"][:120]) for fault in found]
    assert not faults, faults


def test_a_journey_in_firefox(explorer, sample_home, tmp_path):
    from marionette_driver import By, Wait, keys
    from marionette_driver.marionette import Marionette

    binary = program("firefox-esr", "firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {"headless": True, "prefs": OFFLINE, "gecko_log": str(tmp_path / "log")}
    firefox = Marionette(port=port, bin=binary, workspace=str(tmp_path), **options)

    def shows(selector, text=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        Wait(firefox, 30).until(lambda _: firefox.execute_script(script, [selector, text]))
        return firefox.find_element(By.CSS_SELECTOR, selector)

    try:
        firefox.start_session()
        firefox.navigate(str(explorer(sample_home).base_url))
        shows(".hero input").send_keys("donnait", keys.Keys.ENTER)
        shows("h1", "donner")
        shows("nav [href='/console']").click()
        shows("form .primary").click()
        shows(".result", "verb:donner")
        shows("nav [href='/lattice']").click()
        shows(".family > svg")
        firefox.go_back()
        shows(".result", "verb:donner")
    finally:
        firefox.cleanup()
