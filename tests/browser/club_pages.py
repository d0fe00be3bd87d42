"""The browser tests of the club each have a server of their own, whose dice are the same on every run."""

import os
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect

from tests.club.clubs import Club
from tools.serving import serving

# Python runs a module called sitecustomize as it starts.
SEED_THE_DICE = """
import random
from types import SimpleNamespace

from immelmann.core import dice

luck = random.Random(1)
dice.secrets = SimpleNamespace(token_hex=lambda length: luck.randbytes(length).hex())
"""


class OwnServer:
    """A server for one test, since each has only one club. It keeps its address through a restart."""

    def __init__(self, folder):
        (folder / "sitecustomize.py").write_text(SEED_THE_DICE)
        path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        self._env = os.environ | {"PYTHONPATH": path}
        self._data, self._running, self.url = folder / "club", ExitStack(), ":0"
        self.restart()

    def restart(self):
        self.stop()
        port = int(self.url.rpartition(":")[2])
        server = self._running.enter_context(serving(self._data, port, self._env))
        self._running.callback(server.process.kill)
        self.url = server.url

    def stop(self):
        self._running.close()


@pytest.fixture
def server(tmp_path):
    running = OwnServer(tmp_path)
    yield running
    running.stop()


@pytest.fixture
def club(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http:
        yield Club(http)


def sign_in(page, link):
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text("The Tuesday Club")
    return page


def tab(page, name):
    page.get_by_role("navigation", name="Club").get_by_role("link", name=name, exact=True).click()
