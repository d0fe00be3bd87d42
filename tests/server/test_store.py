import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from litestar.testing import TestClient

from immelmann import InputError
from immelmann.server import guards
from immelmann.server.app import create_app
from immelmann.server.store import FILE_NAME, Store
from tests.server.tables import Table
from tools.serving import serving

STORED = Path(__file__).parents[1] / "stored"


def in_process(data, **options):
    return TestClient(create_app(data, **options), base_url="http://127.0.0.1")


def test_a_game_survives_a_killed_server_and_its_bot_flies_on(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        table = Table(http, {"g": "me", "a": "novice"})
        assert table.order("g", "F8").status_code == 200
        server.process.kill()
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as table.http:
        view = table.until(lambda view: view["turn"] == 2, "g")
    assert view["aircraft"]["g"]["at"] == [21, 20]
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert table.tokens["g"].encode() not in stored


def test_an_undo_is_stored(tmp_path):
    with in_process(tmp_path) as http:
        table = Table(http)
        table.order("g", "F8")
        undone = table.post("g", "/undo", aircraft="g").json()
    with in_process(tmp_path) as table.http:
        assert table.get("g").json() == undone


def test_a_stored_database_of_version_1_opens_and_plays_on(tmp_path):
    """It holds one game, after the Albatros's first move. Never write it again."""
    shutil.copy(STORED / "database-1.sqlite3", tmp_path / FILE_NAME)
    created = json.loads((STORED / "database-1.json").read_text())
    path, headers = f"/api/games/{created['id']}", {"Authorization": f"Bearer {created['tokens'][0]}"}
    with in_process(tmp_path) as http:
        view = http.get(path, headers=headers).json()
        assert (view["aircraft"]["albatros"]["at"], view["waiting"]) == ([20, 17], {"albatros": "fire"})
        order = {"aircraft": "albatros", "decision": view["decisions"]["albatros"]["id"], "order": "fire pup"}
        assert http.post(f"{path}/orders", json=order, headers=headers).json()["waiting"] == {"pup": "fire"}


def test_an_order_that_cannot_be_stored_is_not_acknowledged(tmp_path, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with in_process(tmp_path) as http:
        table = Table(http)
        before = table.get("g").json()
        monkeypatch.setattr(Store, "update", full)
        response = table.order("g", "F8")
        assert (response.status_code, response.json()["code"]) == (503, "not_stored")
        assert table.get("g").json() == before


def test_a_database_from_a_later_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version=99")
    with pytest.raises(InputError, match="later release"):
        Store(tmp_path)


def test_requests_past_the_rate_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "MOST_REQUESTS_A_SECOND", 2)
    with in_process(tmp_path) as http:
        codes = {http.get("/api/games/none").json()["code"] for _ in range(30)}
    assert codes == {"no_such_game", "too_many_requests"}
