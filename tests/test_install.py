"""Installed outside the checkout, the package serves the same game."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.server.tables import Table
from tools.serving import serving

ROOT = Path(__file__).parents[1]


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *offline], check=True)


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_an_installed_copy_serves_the_game(tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    site = tmp_path / "site"
    pip("install", package, "--target", site)
    env = os.environ | {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "from immelmann.routes import manual; print(manual.FOLDER)"]
    assert subprocess.check_output(where, env=env, cwd=tmp_path, text=True).startswith(str(site))
    assert list(site.glob("*/immelmann*")), "the command is installed"
    with (
        serving(tmp_path / "games", env=env) as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        for path in ("/", "/docs/richthofen", "/static/js/game.js", "/static/css/map.css"):
            assert http.get(path, timeout=30).status_code == 200
        illustrated = http.get("/docs/first-game").text + http.get("/docs/club").text
        pictures = re.findall(r'<img src="(/docs/pictures/[^"]+)" alt="[^"]', illustrated)
        assert {http.get(each).headers["content-type"] for each in pictures} == {"image/webp"}
        shipped = list((site / "immelmann/routes/docs/pictures").iterdir())
        assert len(shipped) == len(pictures) and sum(each.stat().st_size for each in shipped) < 600_000
        table = Table(http, {"pup albatros": "novice"}, "pup-v-albatros")
        assert table.until(lambda view: view["outcome"])["log"][-1]["kind"] == "end"
