"""A game over HTTP, as a program would play it."""

import json
import time
from contextlib import contextmanager

from litestar.testing import TestClient
from websockets.sync.client import connect

from immelmann.server.app import create_app
from tests.hosting.stand_ins import InlineRunner
from tests.sky import scenario


def in_process(data, **options):
    """Return a client for a server that runs inside this process, which starts far sooner than a real one."""
    return TestClient(create_app(data, **{"runner": InlineRunner()} | options), base_url="http://127.0.0.1")


class Table:
    """Starts a game, and sends requests about it. A `seat` is the id of an aircraft, a token, or None."""

    def __init__(self, http, players=None, playing=None, **more):
        players = players or {"g": "me", "a": "me"}
        seats = [{"aircraft": held.split(), "player": player} for held, player in players.items()]
        response = http.post("/api/games", json={"scenario": playing or scenario(), "seats": seats, **more})
        assert response.status_code == 201, response.text
        self.http, self.created = http, response.json()
        self.path = f"/api/games/{self.created['id']}"
        mine = [held for held, player in players.items() if player == "me"]
        tokens = zip(mine, self.created["tokens"], strict=True)
        self.tokens = {aircraft: token for held, token in tokens for aircraft in held.split()}

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens.get(seat, seat)}"} if seat else {}

    def get(self, seat=None, route="", **terms):
        return self.http.get(self.path + route, params=terms, headers=self.headers(seat))

    def post(self, seat, route, **body):
        return self.http.post(self.path + route, json=body, headers=self.headers(seat))

    def order(self, aircraft, order, decision=None):
        decision = decision or self.get(aircraft).json()["decisions"][aircraft]["id"]
        return self.post(aircraft, "/orders", aircraft=aircraft, decision=decision, order=order)

    def until(self, ready, seat=None):
        deadline = time.monotonic() + 60
        while not ready(view := self.get(seat).json()):
            assert time.monotonic() < deadline, "the game has stalled"
            time.sleep(0.02)
        return view


class Listener:
    """Adds up a WebSocket's messages, as the page does."""

    def __init__(self, socket):
        self._socket, self.frames, self.whole = socket, [], {"log": []}

    def hear(self):
        self.frames.append(self._socket.recv(timeout=20))
        message = json.loads(self.frames[-1])
        self.whole |= message["changed"] | {"log": self.whole["log"][: message["log_from"]] + message["log"]}
        self.version = message["n"]
        return message

    def view(self):
        return {key: value for key, value in self.whole.items() if key not in ("seats", "chat", "clocks")}


@contextmanager
def listening(table, seat, **options):
    address = str(table.http.base_url).replace("http", "ws") + table.path.replace("/api", "/ui") + "/live"
    with connect(address, proxy=None, **options) as socket:
        socket.send(json.dumps({"token": table.tokens.get(seat, seat)}))
        listener = Listener(socket)
        listener.hear()
        yield listener
