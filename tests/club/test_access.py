"""Each route is tried by everyone who might try it, and gives only what it should."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from litestar.exceptions import WebSocketDisconnect

from immelmann.server.guards import HostPolicy
from tests.cli.commands import run
from tests.club.clubs import EASY_KILL, ROSTER, TODAY, Club, club_in_process
from tests.server.tables import Table

ANYONE, READERS, MEMBERS, FLIERS, SECRETARY = "anyone", "readers", "members", "fliers", "secretary"
# Bert flies in the deal and in the table game, and the new pilot is his. Cleo is another member.
WHO_MAY = {
    "GET ": ANYONE,
    "GET /seats": ANYONE,
    "POST /sign-out": ANYONE,
    "GET /members": READERS,
    "GET /members/{member_id}/fit-pilots": READERS,
    "GET /pilots": READERS,
    "GET /pilots/{pilot_id}": READERS,
    "GET /pilots/{pilot_id}/log": READERS,
    "GET /events": READERS,
    "GET /events/{event_id}": READERS,
    "GET /standings": READERS,
    "GET /ladder": READERS,
    "GET /aces": READERS,
    "GET /results": READERS,
    "GET /results/{result_id}": READERS,
    "GET /minutes": MEMBERS,
    "GET /roster.csv": MEMBERS,
    "GET /roster.xlsx": MEMBERS,
    "GET /games": MEMBERS,
    "GET /deals": MEMBERS,
    "GET /deals/{deal_id}": MEMBERS,
    "POST /me": MEMBERS,
    "POST /table-games/score": MEMBERS,
    "POST /pilots": FLIERS,
    "POST /deals": FLIERS,
    "POST /deals/{deal_id}/again": FLIERS,
    "POST /deals/{deal_id}/seats": FLIERS,
    "POST /deals/{deal_id}/event": FLIERS,
    "POST /deals/{deal_id}/start": FLIERS,
    "POST /deals/{deal_id}/delete": FLIERS,
    "POST /table-games": FLIERS,
    "POST /settings": SECRETARY,
    "POST /members": SECRETARY,
    "POST /members/{member_id}": SECRETARY,
    "POST /members/{member_id}/link": SECRETARY,
    "POST /pilots/{pilot_id}": SECRETARY,
    "POST /pilots/{pilot_id}/delete": SECRETARY,
    "POST /roster": SECRETARY,
    "POST /events": SECRETARY,
    "POST /events/{event_id}": SECRETARY,
    "POST /results/{result_id}": SECRETARY,
    "POST /results/{result_id}/delete": SECRETARY,
    "POST /table-games/correct": SECRETARY,
}
TRIED_APART = {"POST /found", "POST /sign-in"}
MAIL = "dave@example.org"


def operations(http):
    paths = http.get("/schema/openapi.json").json()["paths"]
    club_paths = {path: methods for path, methods in paths.items() if path.startswith("/api/club")}
    return {
        f"{method.upper()} {path.removeprefix('/api/club')}": operation
        for path, methods in club_paths.items()
        for method, operation in methods.items()
    }


def test_every_route_of_the_club_is_in_the_schema_and_is_tried_here(club):
    served = {route.path_format for route in club.http.app.routes if route.path.startswith("/api/club")}
    assert served == {f"/api/club{each.partition(' ')[2]}" for each in operations(club.http)}
    assert operations(club.http).keys() == WHO_MAY.keys() | TRIED_APART


class Evening:
    """Fills a club with one of everything, and knows a good request for each route."""

    def __init__(self, club):
        self.club, bert = club, club.ids["Bert"]
        club.post("/me", "Dave", mail=MAIL)
        crews = [club.crew("a", "Anne", "Cecil Pell"), club.crew("g", "Bert", "Otto Falk")]
        entered = club.duel_form(crews=crews)
        deal = club.deal({"a": "Anne", "g": "Bert"})
        self.game = club.start({"a": "Eve", "g": "Dave"})
        self.guest = self.game.post(None, "/join", invite=self.game.created["invites"]["a"]).json()["token"]
        self.ids = {
            "member_id": club.ids["Dave"],
            "pilot_id": club.pilot("Ivor Sarn")["id"],
            "event_id": club.post("/events", name="Winter")["id"],
            "result_id": club.post("/table-games", **entered)["id"],
            "deal_id": deal["id"],
        }
        pilot = {"member": bert, "name": "Ivor", "nation": "french", "rank": "", "aircraft": ""}
        self.bodies = {
            "/me": {"mail": ""},
            "/table-games/score": entered,
            "/pilots": {"member": bert, "nation": "german"},
            "/deals": {"rules": "patrol", "members": [bert], "scenario": EASY_KILL},
            "/deals/{deal_id}/seats": {"seats": deal["seats"]},
            "/deals/{deal_id}/event": {"event": None},
            "/table-games": club.duel_form(),
            "/settings": {"name": "Mine"},
            "/members": {"name": "Fay"},
            "/members/{member_id}": {"name": "David", "secretary": True, "active": True},
            "/pilots/{pilot_id}": pilot | {"missions": 0, "kills": 9, "status": "flying"},
            "/events": {"name": "Spring"},
            "/events/{event_id}": {"name": "Autumn"},
            "/results/{result_id}": {
                "title": "T",
                "played": TODAY,
                "event": None,
                "winner": None,
                "reason": "R",
            },
            "/results/{result_id}/delete": {"reason": "R"},
            "/table-games/correct": {"form": entered, "reason": "R"},
        }

    def request(self, route, headers):
        method, _, path = route.partition(" ")
        body = {"content": ROSTER} if path == "/roster" else {"json": self.bodies.get(path, {})}
        address = f"/api/club{path.format(**self.ids)}"
        return self.club.http.request(method, address, headers=headers, **body if method == "POST" else {})

    def stored(self):
        return list(self.club.http.app.state.club.connection.iterdump())


def cookie(secret):
    return {"Cookie": f"immelmann-member-={secret}"}


@pytest.mark.parametrize("public", [False, True])
def test_outsiders_get_only_what_is_public_and_change_nothing(club, public):
    evening, old_link = Evening(club), club.secrets["Bert"]
    club.correct_pilot("Karl Lenz", "Dave", kills=5)  # He is in the air, and is now among the aces too.
    evening.ids["pilot_id"] = club.pilot("Karl Lenz")["id"]
    club.post(f"/members/{club.ids['Bert']}/link")
    club.post(f"/members/{club.ids['Cleo']}", name="Cleo", secretary=True, active=False)
    club.post("/settings", name="The Tuesday Club", public=public)
    outsiders = {
        "a stranger": {},
        "a guest": {"Authorization": f"Bearer {evening.guest}"},
        "a reissued link": {"Authorization": f"Bearer {old_link}"},
        "its cookie": cookie(old_link),
        "one who has left": cookie(club.secrets["Cleo"]),
        "a page on another port": cookie(club.secrets["Anne"]) | {"Sec-Fetch-Site": "same-site"},
    }
    before = evening.stored()
    for route, who_may in WHO_MAY.items():
        is_open = who_may == ANYONE or (who_may == READERS and public)
        for who, headers in outsiders.items():
            response = evening.request(route, headers)
            assert response.status_code == (200 if is_open else 401), (route, who)
            assert MAIL not in response.text and evening.game.id not in response.text, (route, who)
            assert public or not re.search("Anne|Pell|Tuesday", response.text), (route, who)
        from_elsewhere = cookie(club.secrets["Anne"]) | {"Origin": "http://127.0.0.1:9"}
        assert evening.request(route, from_elsewhere).json()["code"] == "bad_origin"
    assert evening.stored() == before


def test_a_member_does_nothing_for_others_or_as_secretary(club):
    evening = Evening(club)
    before = evening.stored()
    for route, who_may in WHO_MAY.items():
        for name in {SECRETARY: ["Bert", "Cleo"], FLIERS: ["Cleo"]}.get(who_may, []):
            assert evening.request(route, cookie(club.secrets[name])).status_code == 403, (route, name)
    assert evening.stored() == before
    for route in (route for route, who_may in WHO_MAY.items() if who_may not in (SECRETARY, FLIERS)):
        for name in ("Cleo", "Anne"):
            response = evening.request(route, cookie(club.secrets[name]))
            assert response.status_code == 200, route
            assert not any(secret in response.text for secret in (MAIL, *club.secrets.values())), route


@pytest.mark.parametrize("route", [each for each, who in WHO_MAY.items() if who in (SECRETARY, FLIERS)])
def test_those_who_may_change_something_can(club, route):
    name = "Anne" if WHO_MAY[route] == SECRETARY else "Bert"
    response = Evening(club).request(route, cookie(club.secrets[name]))
    assert response.is_success, response.text


def test_a_link_signs_a_device_in_with_a_cookie_that_no_script_reads(club):
    set_cookie = club.send("/sign-in", None, secret=club.secrets["Bert"]).headers["set-cookie"].lower()
    assert "httponly" in set_cookie and "samesite=strict" in set_cookie
    assert club.get("", None)["me"]["name"] == "Bert"
    club.post("/sign-out", None)
    assert club.get("", None) == {"founded": True, "settings": None, "me": None, "sends_mail": False}
    club.post(f"/members/{club.ids['Bert']}/link")
    assert "newer one has replaced it" in club.refusal("/sign-in", None, secret=club.secrets["Bert"])
    assert "has a club already" in club.refusal("/found", None, club="Mine", secretary="Cleo")
    stored = "".join(club.http.app.state.club.connection.iterdump())
    assert not any(secret in stored for secret in club.secrets.values())


def test_a_members_seat_opens_to_his_cookie_alone_and_follows_his_new_link(club):
    game = club.start({"a": "Cleo", "g": "Bert"})

    def viewer(token, secret):
        answer = club.http.get(
            game.path, headers={"Authorization": f"Bearer {token}"} | cookie(secret)
        ).json()
        return answer.get("viewer", answer.get("code"))

    assert [viewer("member:1", club.secrets[each]) for each in ("Bert", "Cleo", "Anne")] == [
        ["g"],
        "bad_token",
        "bad_token",
    ]
    assert [viewer("member:host", club.secrets[each]) for each in ("Anne", "Bert")] == [[], "bad_token"]
    old, new = club.secrets["Bert"], club.post(f"/members/{club.ids['Bert']}/link")["secret"]
    assert [viewer("member:1", each) for each in (old, new, "")] == ["bad_token", ["g"], "bad_token"]
    with club.http.websocket_connect(
        f"ws://127.0.0.1/ui/games/{game.id}/live", headers=cookie(new)
    ) as socket:
        socket.send_json({"token": "member:1"})
        assert socket.receive_json()["changed"]["seats"][1]["name"] == "Bert"
        game.post("host", "/actions", action="reissue", aircraft="g")
        with pytest.raises(WebSocketDisconnect):
            socket.receive_json()


def test_an_ordinary_game_that_a_member_starts_or_joins_follows_him_but_has_no_result(club):
    club.post("/sign-in", None, secret=club.secrets["Bert"])
    table = Table(club.http, {"g": "me", "a": "friend"})
    club.post("/sign-in", None, secret=club.secrets["Cleo"])
    table.post(None, "/join", invite=table.created["invites"][0])
    games = {name: club.get("/seats", name, game=table.created["id"])["games"] for name in club.ids}
    assert [(each["host"], each["seats"]) for name in ("Bert", "Cleo") for each in games[name]] == [
        ("member:host", [{"aircraft": ["g"], "token": "member:0"}]),
        (None, [{"aircraft": ["a"], "token": "member:1"}]),
    ]
    assert games["Anne"] == [] and table.post("g", "/actions", action="resign").status_code == 200
    assert club.get("/results")["rows"] == []


def test_founding_needs_the_club_key_and_a_member_then_needs_none(tmp_path):
    with club_in_process(tmp_path, policy=HostPolicy("http://127.0.0.1", key="abcd")) as http:
        assert http.post("/api/club/found", json={"club": "Mine", "secretary": "Eve"}).status_code == 401
        http.headers["Club-Key"] = "abcd"
        club = Club(http)
        del http.headers["Club-Key"]
        with pytest.raises(AssertionError, match="club_key"):
            Table(http)
        club.post("/sign-in", None, secret=club.secrets["Bert"])
        assert Table(http).created
        issued = run("link", "bert", "--secretary", "--data", tmp_path).stdout
        club.secrets["Bert"] = re.search(r"/club/sign-in#(\S+)", issued)[1]
        assert club.get("", None)["me"] is None and club.get("", "Bert")["me"]["secretary"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/members", {"name": " anne "}, "has a member called 'Anne' already"),
        ("/members", {"name": "Fay\x00"}, "printable"),
        ("/members", {"name": "..."}, "needs at least one letter"),
        ("/me", {"mail": "a@example.org, b@example.org"}, "not one mail address"),
        ("/me", {"mail": "a@example.org\nBcc: b@example.org"}, "not one mail address"),
        ("/me", {"mail": "a@example.org?smtp=127.0.0.1"}, "not one mail address"),
        ("/me", {"mail": "", "webhook": "json://127.0.0.1"}, "unknown field"),
        ("/members/{Anne}", {"name": "Anne", "secretary": False, "active": True}, "needs a secretary"),
        (
            "/deals",
            {"rules": "patrol", "members": [], "scenario": "../x.toml", "guests": ["E"]},
            "unknown scen",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(club, path, body, cause):
    assert cause in club.refusal(path.format(**club.ids), **body)


@pytest.mark.parametrize("requests", [4, pytest.param(100, marks=pytest.mark.slow)])
def test_no_generated_request_fails_the_server(club, requests):
    evening, components = Evening(club), club.http.get("/schema/openapi.json").json()["components"]
    bodies = {
        route: operation["requestBody"]["content"]["application/json"]["schema"]
        for route, operation in operations(club.http).items()
        if "requestBody" in operation
    }
    for route, schema in bodies.items():
        path = route.partition(" ")[2]

        @settings(max_examples=requests, suppress_health_check=list(HealthCheck))
        @given(from_schema(schema | {"components": components}), st.data())
        def send(path, body, data):
            good = evening.bodies.get(path, {})
            body |= {key: good[key] for key in sorted(good) if data.draw(st.booleans())}
            response = club.send(path.format(**evening.ids), **body)
            assert response.status_code < 500, response.text

        send(path)
