"""The SQLite store, the stored databases of earlier releases, and the server's limits."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from litestar.exceptions import WebSocketDisconnect

from immelmann import InputError
from immelmann.database.games import FILE_NAME, SqliteStore
from immelmann.hosting import game_host
from immelmann.routes import listeners
from immelmann.server import guards
from tests.server.tables import Table, in_process
from tools.serving import serving

STORED = Path(__file__).parents[1] / "stored"


def test_a_game_survives_a_killed_server_and_its_bot_flies_on(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        table = Table(http, {"g": "me", "a": "novice"})
        assert table.order("g", "F8").status_code == 200
        server.process.kill()
    with in_process(tmp_path) as table.http:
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
        monkeypatch.setattr(SqliteStore, "update", full)
        response = table.order("g", "F8")
        assert (response.status_code, response.json()["code"]) == (503, "not_stored")
        assert table.get("g").json() == before


def test_a_database_from_a_later_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version=99")
    with pytest.raises(InputError, match="later release"):
        SqliteStore(tmp_path)


def test_requests_past_the_rate_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "MOST_REQUESTS_A_SECOND", 2)
    with in_process(tmp_path) as http:
        codes = {http.get("/api/games/none").json()["code"] for _ in range(30)}
    assert codes == {"no_such_game", "too_many_requests"}


def test_a_stored_database_of_version_2_opens_and_each_rule_system_plays_on(tmp_path):
    """It holds a game of each rule system, with chat, an open invite and a clock. Never write it again."""
    shutil.copy(STORED / "database-2.sqlite3", tmp_path / FILE_NAME)
    with in_process(tmp_path) as http:
        for created in json.loads((STORED / "database-2.json").read_text()):
            path = f"/api/games/{created['id']}"
            token = http.post(f"{path}/join", json={"invite": created["invites"][0]}).json()["token"]
            with http.websocket_connect(f"ws://127.0.0.1/ui/games/{created['id']}/live") as socket:
                socket.send_json({"token": token})
                seen = socket.receive_json()["changed"]
            assert (seen["chat"][0]["text"], seen["seats"][0]["name"]) == ("Contact!", "Manfred")
            assert bool(seen["clocks"]) == (seen["scenario"]["rules"] == "patrol")
            headers, decision = {"Authorization": f"Bearer {token}"}, seen["decisions"]["a"]["id"]
            (order,) = http.get(f"{path}/legal?aircraft=a&limit=1", headers=headers).json()["orders"]
            body = {"aircraft": "a", "decision": decision, "order": order}
            log = http.post(f"{path}/orders", json=body, headers=headers).json()["log"]
            assert [event["aircraft"] for event in log if event["kind"] == "move"] == ["g", "a"]


def test_games_past_the_limit_are_refused_until_one_is_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(game_host, "MOST_IN_PLAY", 1)
    request = {"scenario": "pup-v-albatros", "seats": [{"aircraft": ["pup", "albatros"], "player": "me"}]}
    with in_process(tmp_path) as http:
        table = Table(http)
        assert http.post("/api/games", json=request).json()["code"] == "too_many_games"
        table.post("g", "/actions", action="resign")
        assert http.post("/api/games", json=request).status_code == 201


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_A_GAME"])
def test_connections_past_the_limit_are_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(listeners, limit, 1)
    with in_process(tmp_path) as http:
        address = f"ws://127.0.0.1/ui/games/{Table(http).created['id']}/live"
        with http.websocket_connect(address), http.websocket_connect(address) as second:
            with pytest.raises(WebSocketDisconnect) as refusal:
                second.receive_json()
            assert refusal.value.code == 4429


@pytest.mark.parametrize(
    ("host", "admitted"),
    [
        ("192.168.1.20:1917", True),
        ("[fd00::1]:1917", True),
        ("hangar.local:1917", True),
        ("elsewhere.example", False),
        ("", False),
    ],
)
def test_on_a_network_the_host_may_be_any_number_but_no_strangers_name(host, admitted):
    assert guards.HostPolicy("http://192.168.1.20:1917", ("hangar.local",), "key").admits(host) == admitted
    assert not guards.HostPolicy().admits(host)
