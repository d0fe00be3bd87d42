import os

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tools import chrome
from tools.serving import serving

# The map's scenery is only decoration, and painting it takes a third of the browser's time.
HIDE_SCENERY = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".terrain { display: none; }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="session")
def server(tmp_path_factory, toy_installed):
    """Run one server for all the browser tests, with the toy game installed beside the built-in ones."""
    with serving(tmp_path_factory.mktemp("games"), env=toy_installed) as running:
        yield running


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


# Playwright keeps an event loop running, so it must stop before any other package's tests use asyncio.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if chrome.find(playwright) is None and not os.environ.get("CI"):
            pytest.skip(chrome.HOW)
        # With no graphics card Chromium would imitate one, which is slower than drawing without.
        yield chrome.launch(playwright, "--disable-gpu")


@pytest.fixture
def open_page(browser, server, pytestconfig):
    """Open a blank tab, as a new visitor. Any error in its console, or request to another site, fails."""
    troubles, contexts = [], []

    def check_site(visit):
        if not visit.url.removeprefix("blob:").startswith((server.url, "about:")):
            troubles.append(visit.url)

    def opened(width=1440, height=900, scenery=False, **options):
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"} | options
        contexts.append(browser.new_context(base_url=server.url, **options))
        page = contexts[-1].new_page()
        if not scenery:
            page.add_init_script(HIDE_SCENERY)
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("pageerror", troubles.append)
        # The server's content security policy makes a console error of a request to another site, unless the
        # whole tab goes there. Hearing of each request takes a tenth of a page's load, so only --slow does.
        page.on("request" if pytestconfig.getoption("--slow") else "framenavigated", check_site)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not troubles


@pytest.fixture
def open_home(open_page):
    """Open the home page in a tab of `open_page`. It is costly to draw, so most tests go without it."""

    def opened(*size, **options):
        page = open_page(*size, **options)
        page.goto("/")
        return page

    return opened
