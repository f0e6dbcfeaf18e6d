"""The explorer as users meet it: a server on a loopback port, and a real browser."""

import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


def missing(what):
    """CI must have what a test needs; elsewhere the test is skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {what}: see .ci/run")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on PATH")


@contextmanager
def serving(home, neo4j=None):
    import uvicorn

    from treille.web.app import create_app
    from treille.web.server import listening

    with listening("127.0.0.1", 0) as listener:
        config = uvicorn.Config(create_app(home, neo4j), log_config=None, ws="none")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def explorer():
    """Serve a home until the test ends, and give an HTTP client for it."""
    import httpx

    with ExitStack() as stack:

        def start(home, neo4j=None):
            url = stack.enter_context(serving(home, neo4j))
            return stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=120))

        yield start


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    found = program("chromium", "chromium-browser", "chrome")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


@pytest.fixture
def visit(browser, explorer):
    """Open a home's explorer. A script error, or a request to anywhere else, fails the test."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(20_000)

    def start(home, neo4j=None):
        url, page = str(explorer(home, neo4j).base_url), context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: url in sent.url or faults.append(sent.url))
        return page, url

    yield start
    context.close()
    assert faults == []
