import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools import chrome
from tools.site.file_server import FileServer

ROOT = Path(__file__).parents[2]


def hash_of_the_sources():
    digest = hashlib.sha256()
    for folder in ("src", "docs", "tools/site"):
        for path in sorted((ROOT / folder).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@pytest.fixture(scope="session")
def site(pytestconfig):
    """Give the folder of a build, which is kept until a source changes. A test must not alter it."""
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("Building the browser edition needs Node. Install it (on Debian: apt-get install npm).")
    builds = pytestconfig.cache.mkdir("edition")
    folder = builds / hash_of_the_sources()
    if not folder.exists():
        for earlier in builds.glob("?" * len(folder.name)):
            if earlier != folder:
                shutil.rmtree(earlier, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=builds) as temporary:
            command = [sys.executable, "-m", "tools.site", Path(temporary) / "site"]
            subprocess.run(command, cwd=ROOT, check=True)
            # Another of pytest's processes may have built the same meanwhile.
            if not folder.exists():
                (Path(temporary) / "site").rename(folder)
    return folder


@pytest.fixture
def host(site):
    """Serve the build as plain files, under a sub-path."""
    with FileServer(site) as server:
        yield server


# Playwright keeps an event loop running, so it must stop before any other package's tests use asyncio.
@pytest.fixture(scope="package")
def browser(site):
    with sync_playwright() as playwright:
        if chrome.find(playwright) is None and not os.environ.get("CI"):
            pytest.skip(chrome.HOW)
        yield chrome.launch(playwright, "--disable-gpu")


@pytest.fixture
def troubles():
    """List the errors in the consoles, and the requests that left the site. A test may clear the list."""
    found = []
    yield found
    assert not found


@pytest.fixture
def open_page(browser, host, troubles):
    """Open a blank tab, as a new visitor. Any error in its console, or request to another site, fails."""
    contexts = []

    def note_request(request):
        if not request.url.startswith((host.url, "blob:")):
            troubles.append(request.url)

    def opened(width=1440, height=900, **options):
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"} | options
        context = browser.new_context(base_url=host.url, **options)
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on("request", note_request)
        return context.new_page()

    yield opened
    for context in contexts:
        context.close()
