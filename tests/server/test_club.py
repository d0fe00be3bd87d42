"""Seats, chat, the WebSocket, replays and the guards, against the real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import msgspec
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import immelmann
from immelmann.game.record import Step
from immelmann.game.verify import verify
from tests.rules.circus import sorties
from tests.server.tables import Table, listening
from tests.sky import long_duel
from tools.serving import serving

MARKUP = '<img src=x onerror="alert(1)">'


def circus(http, players=None):
    return Table(http, players, sorties.scenario())


def as_host(table, action, **more):
    return table.post(table.created["host"], "/actions", action=action, **more)


def test_the_host_reissues_a_seat_and_everyone_is_told(http):
    table = circus(http)
    table.order("g", "10A")
    assert table.post("a", "/actions", action="reissue", aircraft="g").status_code == 403
    with listening(table, "g") as old:
        answer = as_host(table, "reissue", aircraft="g")
        with pytest.raises(ConnectionClosed, match="4401"):
            old.hear()
    assert "10A" not in answer.text and table.get("g").status_code == 401
    assert (
        table.get("a").json()["log"][-1]["text"]
        == "The game organiser has reissued the seat of G, and the seat's sealed orders are withdrawn."
    )
    newer = as_host(table, "reissue", aircraft="g").json()["invite"]
    assert table.post(None, "/join", invite=answer.json()["invite"]).status_code == 403
    token = table.post(None, "/join", invite=newer, name="Lothar").json()["token"]
    assert "sealed" not in table.get(token).json()["aircraft"]["g"]


def test_the_host_gives_an_absent_players_seat_to_a_bot_and_the_record_verifies(http, tmp_path):
    table = circus(http, {"g": "me", "a": "friend"})
    table.order("g", "10A")
    assert as_host(table, "bot", aircraft="a", player="nobody").status_code == 422
    as_host(table, "bot", aircraft="a")
    table.until(lambda view: view["turn"] == 2)
    assert table.post(None, "/join", invite=table.created["invites"][0]).status_code == 403
    table.post("g", "/actions", action="resign")
    (tmp_path / "record.json").write_text(table.get(None, "/record").text, encoding="utf-8")
    assert verify(immelmann.load(tmp_path / "record.json")).difference is None


def test_messages_are_numbered_and_add_up_to_the_view_through_an_undo(http):
    table = Table(http)
    with listening(table, "a") as live:
        for act in (
            lambda: table.order("g", "F8"),
            lambda: table.post("g", "/undo", aircraft="g"),
            lambda: table.order("g", "speed 7 F7"),
        ):
            before = live.version
            act()
            message = live.hear()
            assert (message["after"], message["n"]) == (before, before + 1)
            assert "charts" not in message["changed"]
            assert live.view() == table.get("a").json()
    table.order("a", "F8")
    with listening(table, "a") as again:
        assert (again.version, again.view()) == (4, table.get("a").json())


def test_a_changed_plot_sends_nobody_a_message_or_a_number(http):
    table = circus(http)
    table.order("g", "10A")
    with listening(table, "a") as live:
        table.order("g", "RS 1 9A")
        table.post("a", "/actions", action="chat", text="Hurry up")
        assert live.hear()["n"] == 2
        assert "9A" not in "".join(live.frames)


def test_plots_sent_at_the_same_instant_all_count(http, server):
    flight = [sorties.plane(f"p{n}", ("allied", "german")[n % 2], (2 + 5 * n, 30), "A") for n in range(8)]
    table = Table(http, {each["id"]: "me" for each in flight}, sorties.scenario(*flight))
    together = Barrier(8)

    def plot(aircraft):
        body = {"aircraft": aircraft, "decision": f"{aircraft}.1", "order": "10A"}
        with httpx.Client(base_url=server.url, trust_env=False, headers=table.headers(aircraft)) as own:
            together.wait()
            return own.post(f"{table.path}/orders", json=body).status_code

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(plot, table.tokens)) == [200] * 8
    assert {each["at"][1] for each in table.get().json()["aircraft"].values()} == {20}


def test_chat_is_kept_as_text_and_has_limits(http):
    table = Table(http, {"g": "me", "a": "friend"})
    token = table.post(None, "/join", invite=table.created["invites"][0], name=MARKUP).json()["token"]
    statuses = [table.post(token, "/actions", action="chat", text=MARKUP).status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]
    assert table.post("g", "/actions", action="chat", text="x" * 501).status_code == 422
    assert table.post(None, "/actions", action="chat", text="boo").status_code == 401
    with listening(table, None) as live:
        assert live.whole["chat"][-1] == {
            "number": 6,
            "text": MARKUP,
            "name": f"{MARKUP} (A)",
            "side": "allied",
        }


def test_the_websocket_checks_its_origin_its_token_and_its_greeting(http):
    table = Table(http)
    with pytest.raises(InvalidStatus, match="403"), listening(table, "g", origin="http://elsewhere.example"):
        pass
    for token, code in [("wrong", "4401"), (5, "4400"), ("x" * 2000, "1009")]:
        with pytest.raises(ConnectionClosed, match=code), listening(table, token):
            pass


def finished(http):
    game = long_duel("indy")
    response = http.post("/ui/records", content=msgspec.json.encode(game.record))
    return game, f"/ui/games/{response.json()['created']['id']}"


def test_a_finished_game_is_replayed_from_either_side_or_with_all_secrets(http):
    game, path = finished(http)
    assert http.get(f"{path}/moment", params={"eyes": "all"}).json() == game.view("se5a", "albatros")
    early = http.get(f"{path}/moment", params={"eyes": "german", "shown": 5}).json()
    assert early["turn"] == 1 and early["seed"] is None
    assert ["sections" in each for each in early["aircraft"].values()] == [False, True]


def test_at_the_start_of_a_turn_a_replay_has_the_damage_of_the_turn_before(http):
    game, path = finished(http)
    log = game.view("se5a", "albatros")["log"]
    for shown in (index + 1 for index, event in enumerate(log) if event["kind"] == "turn"):
        then = http.get(f"{path}/moment", params={"eyes": "all", "shown": shown}).json()
        hits = sum(event["data"]["hits"] for event in log[:shown] if event["kind"] == "damage")
        assert sum(each["hits"] for each in then["aircraft"].values()) == hits
    assert hits


def test_an_unfinished_game_is_replayed_only_from_ones_own_seat(http):
    table = circus(http)
    table.order("g", "10A")
    path = table.path.replace("/api", "/ui")
    assert [http.get(f"{path}/moment", params={"eyes": eyes}).status_code for eyes in ("all", "german")] == [
        403
    ] * 2
    assert (
        "10A"
        not in http.get(
            f"{path}/moment", params={"eyes": "mine", "shown": 99}, headers=table.headers("a")
        ).text
    )
    assert http.post(f"{path}/branch", json={"eyes": "mine", "shown": 1, "seats": []}).status_code == 403


def test_play_goes_on_from_any_position_with_fresh_dice(http, tmp_path):
    game, path = finished(http)
    seats = [{"aircraft": ["se5a"], "player": "novice"}, {"aircraft": ["albatros"], "player": "novice"}]
    for shown in (0, 12, 10_000):
        created = http.post(f"{path}/branch", json={"eyes": "all", "shown": shown, "seats": seats}).json()
        table = Table(http)
        table.path = f"/api/games/{created['id']}"
        view = table.until(lambda view: view["outcome"])
        assert view["seed"] != game.record.seed and view["log"][:3] == game.view()["log"][:3]
        (tmp_path / "record.json").write_text(table.get(None, "/record").text, encoding="utf-8")
        assert verify(immelmann.load(tmp_path / "record.json")).difference is None


def test_a_game_that_was_played_on_with_no_earlier_positions_says_so(http):
    game = long_duel("indy")
    steps = game.record.steps
    events = tuple(event for step in steps[:-1] for event in step.events)
    steps[:-1] = [Step(action="played-on", events=events, state=steps[-2].state)]
    created = http.post("/ui/records", content=msgspec.json.encode(game.record)).json()["created"]
    path = f"/ui/games/{created['id']}"
    assert http.get(f"{path}/moment", params={"eyes": "all", "shown": len(events)}).status_code == 200
    assert http.get(f"{path}/moment", params={"eyes": "all", "shown": 1}).json()["code"] == "not_kept"
    assert (
        http.post(f"{path}/branch", json={"eyes": "all", "shown": 1, "seats": []}).json()["code"]
        == "not_kept"
    )


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"format": 1}', b"[" * 100_000], ids=len)
def test_a_file_that_is_no_record_is_refused(http, body):
    response = http.post("/ui/records", content=body)
    assert (response.status_code, response.json()["message"][:12]) == (422, "the file is ")


def test_behind_a_proxy_a_game_needs_the_club_key_and_the_host_must_be_the_clubs(tmp_path):
    with serving(tmp_path, options=["--address", "https://Club.example:443/"]) as server:
        public, key = (server.process.stdout.readline().split()[-1] for _ in range(2))
        assert public == "https://club.example/"
        request = {"scenario": "pup-v-albatros", "seats": [{"aircraft": ["pup", "albatros"], "player": "me"}]}
        headers = {"host": "club.example", "origin": "https://club.example"}
        with httpx.Client(base_url=server.url, trust_env=False, headers=headers) as http:
            for more, status in [
                ({}, 401),
                ({"club-key": "guess"}, 401),
                ({"club-key": key}, 201),
                ({"authorization": f"Bearer {key}"}, 201),
            ]:
                assert http.post("/api/games", json=request, headers=more).status_code == status
            assert http.post("/ui/records", content=json.dumps({})).status_code == 401
            for wrong in ({"host": "elsewhere.example"}, {"origin": "https://elsewhere.example"}):
                assert http.get("/", headers=wrong).status_code == 403
