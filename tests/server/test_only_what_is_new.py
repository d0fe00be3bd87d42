"""A caller who sends the mark of the log that he has is sent only the events that he lacks."""

import pytest

from immelmann.hosting.updates import Updates
from tests.rules.patrol.patrols import scenario
from tests.server.tables import Table, in_process


class Follower:
    """Keeps a log from the answers to its requests, as the page does."""

    def __init__(self, table):
        self.table, self.mark, self.log = table, "start", []

    def ask(self, seat, route="", **body):
        headers = self.table.headers(seat) | {"Immelmann-Since": self.mark}
        method = "POST" if body else "GET"
        response = self.table.http.request(
            method, self.table.path + route, json=body or None, headers=headers
        )
        view = response.json()
        self.mark, self.log = view["mark"], self.log[: view["log_from"]] + view["log"]
        return response

    def fly(self, turn):
        """Fly one turn, and return the size of the last answer."""
        for _ in range(2):
            (aircraft,) = self.ask("g").json()["waiting"]
            answer = self.ask("g", "/orders", aircraft=aircraft, decision=f"{aircraft}.{turn}", order="F6")
        return len(answer.content)


def test_answers_do_not_grow_and_add_up_to_the_log_through_a_restart_and_a_reconnection(tmp_path):
    with in_process(tmp_path) as http:
        table = Table(http, {"g a": "me"}, scenario(turns=200))
        page = Follower(table)
        sizes = [page.fly(turn) for turn in range(1, 21)]
        whole = table.get("g").json()
    assert page.log == whole["log"] and not {"mark", "log_from"} & whole.keys()
    assert max(sizes) - min(sizes) < len(str(whole["log"])) / 20
    with in_process(tmp_path) as table.http:
        assert page.ask("g").json()["log"] == []
        with table.http.websocket_connect(f"ws://127.0.0.1/ui/games/{table.created['id']}/live") as socket:
            socket.send_json({"token": table.tokens["g"], "since": page.mark})
            first = socket.receive_json()
    assert (first["log_from"], first["log"]) == (len(whole["log"]), [])


def test_no_view_is_made_for_a_page_that_has_hung_up(tmp_path, monkeypatch):
    made, usual = [], Updates.next_message
    monkeypatch.setattr(Updates, "next_message", lambda *both: made.append(1) or usual(*both))
    with in_process(tmp_path) as http:
        table, listeners = Table(http), http.app.state.services.listeners
        with http.websocket_connect(f"ws://127.0.0.1/ui/games/{table.created['id']}/live") as socket:
            socket.send_json({"token": None})
            socket.receive_json()
            socket.close()
            table.until(lambda _: not listeners.is_watched(table.created["id"]))
    assert len(made) == 1


def test_a_move_that_was_undone_and_replaced_unseen_is_not_kept(http):
    table = Table(http)
    page = Follower(table)
    table.order("g", "F8")
    page.ask("a")
    undone = page.log
    table.post("g", "/undo", aircraft="g")
    table.order("g", "speed 7 F7")
    page.ask("a")
    assert len(page.log) == len(undone) and undone != page.log == table.get("a").json()["log"]


def test_a_moment_of_the_replay_comes_without_the_log_for_a_page_that_has_it(http):
    table = Table(http)
    table.order("g", "F8")
    address = f"/ui/games/{table.created['id']}/moment?eyes=mine&shown=1"
    whole, short = http.get(address).json(), http.get(f"{address}&log=false").json()
    log = whole.pop("log")
    assert short == whole | {"log_length": len(log)} and log == table.get().json()["log"][: len(log)]


@pytest.mark.parametrize("mark", ["", "1-00000000", "99999-1", "-1-0", "9" * 5000, "x_" * 100], ids=len)
def test_a_mark_that_does_not_fit_gets_the_whole_log(http, mark):
    table = Table(http)
    view = http.get(table.path, headers={"Immelmann-Since": mark}).json()
    assert view["log"] == table.get().json()["log"] != []
