import os

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tools import chrome
from tools.serving import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if chrome.find(playwright) is None and not os.environ.get("CI"):
            pytest.skip(chrome.HOW)
        # With no graphics card Chromium would imitate one, which is slower than drawing without.
        yield chrome.launch(playwright, "--disable-gpu")


@pytest.fixture
def open_page(browser, server):
    """Opens the home page. Any error in the console, or request to another site, fails the test."""
    troubles, contexts = [], []

    def opened(width=1440, height=900, **options):
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"} | options
        contexts.append(browser.new_context(base_url=server.url, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("pageerror", troubles.append)
        page.on(
            "request",
            lambda request: (
                request.url.removeprefix("blob:").startswith(server.url) or troubles.append(request.url)
            ),
        )
        page.goto("/")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not troubles
