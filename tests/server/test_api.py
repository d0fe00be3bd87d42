import json

import pytest

import immelmann
from immelmann.game.verify import verify
from tests.club.test_access import TRIED_APART, WHO_MAY
from tests.rules.circus import sorties
from tests.server.tables import Table
from tests.server.test_careers import GUARDED
from tests.sky import allied, german, scenario

SEATS = [{"aircraft": ["pup"], "player": "me"}, {"aircraft": ["albatros"], "player": "novice"}]


def problem(response):
    assert response.json().keys() == {"code", "message", "rule"}
    return response.status_code, response.json()["code"]


def test_a_whole_game_against_the_novice_and_its_record(http, tmp_path):
    table = Table(http, {"pup": "me", "albatros": "novice"}, "pup-v-albatros", variants=["deflection"])
    me = immelmann.bot("novice", seed=1)
    while not (view := table.until(lambda view: view["decisions"] or view["outcome"], "pup"))["outcome"]:
        assert table.order("pup", me.choose(view, "pup")).status_code == 200
    (tmp_path / "game.json").write_bytes(table.get(None, "/record").content)
    game = immelmann.load(tmp_path / "game.json")
    assert game.view("pup") == view
    assert verify(game).difference is None


def test_a_token_gives_its_seats_view_and_the_host_sees_what_a_spectator_does(http):
    table = Table(http)
    assert [name for name, each in table.get("g").json()["aircraft"].items() if "ammo" in each] == ["g"]
    assert table.get(table.created["host"]).json() == table.get().json()
    assert problem(table.get("wrong")) == (401, "bad_token")
    assert problem(table.get(Table(http).tokens["g"])) == (401, "bad_token")


def test_an_invite_is_used_once(http):
    table = Table(http, {"g": "friend", "a": "me"})
    (invite,) = table.created["invites"]
    assert problem(table.get(invite)) == (401, "bad_token")
    token = table.post(None, "/join", invite=invite, name="Ernst").json()["token"]
    assert table.get(token).json()["viewer"] == ["g"]
    assert problem(table.post(None, "/join", invite=invite)) == (403, "bad_invite")
    assert problem(table.post(None, "/join", invite=token)) == (403, "bad_invite")


def test_an_order_its_repeat_and_a_stale_one(http):
    table = Table(http)
    decision = table.get("g").json()["decisions"]["g"]["id"]
    first, again = (table.order("g", "F8", decision) for _ in range(2))
    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json() == again.json() == table.get("g").json()
    assert problem(table.order("g", "F7 R", decision)) == (409, "stale_decision")
    assert table.post("g", "/undo", aircraft="g").json()["aircraft"]["g"]["at"] == [21, 28]
    assert problem(table.order("g", "F8", decision)) == (409, "stale_decision")


@pytest.mark.parametrize(("order", "rule"), [("F9", "R3"), ("loop", "Orders")])
def test_an_illegal_order_names_its_rule_and_changes_nothing(http, order, rule):
    table = Table(http)
    before = table.get("g").json()
    response = table.order("g", order)
    assert (problem(response), response.json()["rule"]) == ((422, "illegal_order"), rule)
    assert table.get("g").json() == before


@pytest.mark.parametrize(("seat", "status"), [(None, 401), ("a", 403)])
def test_only_its_own_seat_may_ask_about_an_aircraft(http, seat, status):
    table = Table(http)
    responses = [
        table.post(seat, "/orders", aircraft="g", decision="g.1", order="F8"),
        table.post(seat, "/preview", aircraft="g", order="F8"),
        table.post(seat, "/undo", aircraft="g"),
        table.post(seat, "/actions", aircraft="g", action="resign"),
        table.get(seat, "/legal", aircraft="g"),
        *(
            http.get(f"/ui{table.path[4:]}/{route}?aircraft=g&order=F8", headers=table.headers(seat))
            for route in ("controls", "shots", "steer", "preview", "choices")
        ),
    ]
    assert {response.status_code for response in responses} == {status}


def test_legal_is_paged_and_preview_is_as_in_python(http):
    table, game = Table(http), immelmann.new_game(scenario())
    orders, offset = [], 0
    while offset is not None:
        page = table.get("g", "/legal", aircraft="g", speed=8, altitude=2000, offset=offset).json()
        orders, offset = orders + page["orders"], page["next"]
    assert orders == list(game.legal("g", speed=8, altitude=2000))
    assert table.post("g", "/preview", aircraft="g", order="F8").json() == game.preview("g", "F8")


def test_an_unfinished_game_downloads_without_others_secrets(http):
    table = Table(http, playing=scenario(german(), allied(ammo=777)))
    assert "777" in json.dumps(table.get("a", "/record").json()["scenario"])
    account = table.get("g", "/record").json()
    assert "777" not in json.dumps(account["scenario"])
    assert account == {"format": 1} | table.get("g").json()


def test_resigning_and_the_points_as_csv(http):
    table = Table(
        http, {"g": "me", "h": "me", "a": "me"}, scenario(german(), german("h", (5, 30)) | {"name": "=1+1"})
    )
    assert table.post("h", "/actions", action="resign").json()["outcome"] is None
    assert table.post("g", "/actions", action="resign").json()["outcome"]["winner"] == "allied"
    csv = http.get(f"/ui{table.path[4:]}/points.csv").text
    assert csv.splitlines() == ["side,reason,points,rule,pilot", "allied,'=1+1 is down,10,R19,"]


@pytest.mark.parametrize(
    ("change", "status", "named"),
    [
        ({"seed": 1}, 400, "seed"),
        ({"dice": [6]}, 400, "dice"),
        ({"seats": 3}, 400, "seats"),
        ({"scenario": "pup-v-albatross"}, 422, "pup-v-albatros"),
        ({"scenario": {"rules": "richthofen"}}, 422, "aircraft"),
        ({"variants": ["basik"]}, 422, "basic"),
        ({"seats": SEATS[:1]}, 422, "albatros"),
        ({"seats": [*SEATS, SEATS[0]]}, 422, "pup"),
        ({"seats": [SEATS[0], SEATS[1] | {"player": "novis"}]}, 422, "novice"),
        ({"variants": ["x" * 100_001]}, 413, "Large"),
    ],
    ids=range(10),
)
def test_a_bad_request_for_a_game_names_the_cause(http, change, status, named):
    response = http.post("/api/games", json={"scenario": "pup-v-albatros", "seats": SEATS} | change)
    assert problem(response)[0] == status
    assert named in response.json()["message"]


def test_a_scenario_is_never_read_as_a_path(http):
    path = immelmann.__path__[0] + "/rules/richthofen/scenarios/pup-v-albatros.toml"
    assert immelmann.new_game(path).waiting
    assert problem(http.post("/api/games", json={"scenario": path, "seats": SEATS})) == (422, "bad_input")


@pytest.mark.parametrize(
    "body", [b"", b"{", b"null", b'{"scenario": "\xff"}', b'{"scenario":{"a":' + b"[" * 90_000], ids=range(5)
)
def test_a_body_that_is_not_json(http, body):
    assert (
        problem(http.post("/api/games", content=body, headers={"content-type": "application/json"}))[0] == 400
    )


def test_other_sites_are_refused(http, server):
    assert problem(http.get("/", headers={"host": "elsewhere.example"})) == (403, "bad_host")
    assert problem(http.post("/api/games", headers={"origin": "http://elsewhere.example"})) == (
        403,
        "bad_origin",
    )
    response = http.get("/", headers={"origin": server.url})
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_what_is_not_there(http):
    assert problem(http.get("/api/games/none")) == (404, "no_such_game")
    assert problem(http.get("/api/none")) == (404, "not_found")
    assert [
        http.get(path).status_code
        for path in ("/games/none", "/docs/none", "/static/%00", "/static/" + "a" * 400)
    ] == [404] * 4


def test_the_pages_files_are_served_by_kind_and_nothing_beside_them(http):
    script = http.get("/static/js/game.js")
    assert script.headers["content-type"].startswith("text/javascript") and "import " in script.text
    assert "default-src 'self'" in script.headers["content-security-policy"]
    assert http.head("/static/js/game.js").headers["content-length"] == str(len(script.content))
    assert http.get("/static/icon.svg").headers["content-type"] == "image/svg+xml"
    for path in ("/static/js", "/static/%2e%2e/templates/base.html", "/docs/pictures/%2e%2e/api.md"):
        assert problem(http.get(path)) == (404, "not_found")


def test_openapi_describes_the_public_routes_alone(http):
    routes = ["", "/join", "/orders", "/legal", "/preview", "/undo", "/actions", "/record", "/delete"]
    expected = {"/api/games", *(f"/api/games/{{game_id}}{route}" for route in routes)}
    expected |= {
        "/api/careers",
        "/api/career-files",
        *(f"/api/careers/{{career_id}}{each}" for each in GUARDED),
    }
    expected |= {f"/api/club{each.partition(' ')[2]}" for each in (*WHO_MAY, *TRIED_APART)}
    assert http.get("/schema/openapi.json").json()["paths"].keys() == expected


def test_a_sealed_order_may_be_repeated_and_replaced_under_one_decision(http):
    table = Table(http, playing=sorties.scenario())
    decision = table.get("g").json()["decisions"]["g"]["id"]
    for order in ["10A"] * 150 + ["RS 1 9A"]:
        assert table.order("g", order, decision).status_code == 200
    assert "9A" not in table.get("a").text + table.get("a", "/record").text + table.get().text
    table.order("a", "10D")
    assert table.get().json()["aircraft"]["g"]["at"] == [21, 19]
    assert [table.order("g", order, decision).status_code for order in ("RS 1 9A", "RS 2 8A")] == [200, 409]
