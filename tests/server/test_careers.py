"""A career over HTTP: who may open it, and that each sortie counts exactly once."""

import json
import random
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from msgspec.structs import replace

from immelmann.careers import career_file, joining, solo
from immelmann.careers.career import CareerEnd
from immelmann.database.careers import SqliteCareers
from immelmann.database.games import FILE_NAME, SqliteStore
from immelmann.hosting.careers import holders
from immelmann.server.guards import HostPolicy
from tests.server.squadrons import ENLISTMENT, Sortie, Squadron, bearer, office_in_process
from tests.server.tables import Table
from tests.server.test_durability import served
from tests.server.test_store import STORED

GUARDED = {
    "": None,
    "/file": None,
    "/reports/{number}": None,
    "/pilots/{pilot_id}": None,
    "/sorties": {"number": 1, "offer": 0},
    "/abandon": {"number": 1},
    "/aircraft": {"aircraft": "Sopwith Pup"},
    "/go-on": {"pilot": "x"},
    "/delete": {},
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("careers")


@pytest.fixture(scope="module")
def http(data):
    with office_in_process(data) as client:
        yield client


def games_in(data):
    with closing(SqliteStore(data)) as store:
        return {game_id for game_id, _, _ in store.dates()}


def test_a_standing_says_whether_its_game_is_a_sortie_of_a_career(http):
    sortie, other = Squadron(http).take_off().id, Table(http).created["id"]
    standings = http.get("/ui/standings", params={"ids": f"{sortie},{other}"}).json()
    assert [(each["rules"], each["in_career"]) for each in standings.values()] == [
        ("circus", True),
        ("richthofen", False),
    ]


def test_every_route_in_the_schema_opens_only_to_the_careers_own_token(http, data):
    """`test_api.py` checks that these are all of the schema's routes."""
    ours, other = Squadron(http), Squadron(http)
    seat = ours.take_off().headers["Authorization"].removeprefix("Bearer ")
    before = ours.now()
    for route, body in GUARDED.items():
        route, method = (
            route.format(number=1, pilot_id=before["pilot"]["id"]),
            "GET" if body is None else "POST",
        )
        for token in (None, "wrong", other.key["token"], seat):
            response = http.request(method, ours.path + route, json=body, headers=bearer(token))
            assert (response.status_code, response.json()["code"]) == (401, "bad_token")
        response = http.request(
            method, f"/api/careers/none{route}", json=body, headers=bearer(ours.key["token"])
        )
        assert (response.status_code, response.json()["code"]) == (404, "no_such_career")
    assert ours.now() == before
    assert not any(ours.key["token"].encode() in file.read_bytes() for file in data.glob(f"{FILE_NAME}*"))


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"nation": "american", "month": "1916-05"}, 422, "month: must be from 1918"),
        ({"rules": "chess"}, 422, "chess"),
        ({"name": "x" * 41}, 400, "name"),
        ({"name": "A\x00B"}, 422, "printable"),
        ({"fates": "easy"}, 400, "fates"),
        ({"seed": 1}, 400, "seed"),
    ],
)
def test_a_bad_enlistment_is_refused_with_its_cause(http, change, status, words):
    response = http.post("/api/careers", json=ENLISTMENT | change)
    assert response.status_code == status and words in response.json()["message"]


def test_only_a_new_career_needs_the_club_key_and_room(tmp_path, monkeypatch):
    monkeypatch.setattr(holders, "MOST_CAREERS", 1)
    with office_in_process(tmp_path, policy=HostPolicy(key="open")) as http:
        club = {"Club-Key": "open"}
        for path in ("/api/careers", "/api/career-files"):
            assert http.post(path, json=ENLISTMENT).json()["code"] == "club_key"
        squadron = Squadron(http, http.post("/api/careers", json=ENLISTMENT, headers=club).json())
        squadron.take_off()
        file = career_file.encode(joining.begin(None, "german", "1917-04", "circus"))
        assert http.post("/api/career-files", content=file, headers=club).json()["code"] == "too_many_careers"
        assert http.post("/api/careers", json=ENLISTMENT, headers=club).status_code == 429
        assert squadron.post("/delete").status_code == 200 and not games_in(tmp_path)
        assert http.post("/api/careers", json=ENLISTMENT, headers=club).status_code == 201


def test_taking_off_many_times_at_once_makes_one_game(http, data):
    squadron, before = Squadron(http), games_in(data)
    assert squadron.post("/sorties", number=1, offer=3).status_code == 422
    assert squadron.post("/sorties", number=1, offer=0, wingmen=["nobody"]).status_code == 422
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: squadron.post("/sorties", number=1, offer=1).json(), range(4)))
    assert {answer["sortie"]["game"] for answer in answers} == games_in(data) - before
    assert len(games_in(data) - before) == 1
    for stale in (
        {"number": 1, "offer": 2},
        {"number": 1, "offer": 1, "wingmen": []},
        {"number": 2, "offer": 1},
    ):
        assert squadron.post("/sorties", **stale).status_code == 409
    assert squadron.post("/aircraft", aircraft="Sopwith Pup").status_code == 422


def test_a_sortie_has_no_undo_no_organiser_and_no_seed_to_see(http):
    squadron = Squadron(http, rules="richthofen")
    career_seed = career_file.decode(squadron.get("/file").content).seed
    sortie = squadron.take_off()
    view = sortie.order()
    assert view["career"] == squadron.key["id"] and view["can_undo"] == [] and view["seed"] is None
    assert sortie.post("/undo", aircraft=sortie.aircraft).json()["code"] == "no_undo"
    for action in ("bot", "reissue"):
        assert sortie.post("/actions", action=action, aircraft=sortie.aircraft).json()["code"] == "not_host"
    shown = [squadron.get().text, sortie.get("/record").text]
    assert not any(career_seed in text for text in shown)
    shown.append(squadron.get("/file").text)
    sortie.resign()
    assert not any(sortie.get().json()["seed"] in text for text in shown)


def test_a_sorties_dice_do_not_follow_from_the_careers_file(http):
    file = career_file.encode(joining.begin(None, "german", "1917-04", "circus", seed=1))
    twins = [Squadron(http, http.post("/api/career-files", content=file).json()) for _ in range(2)]
    assert twins[0].now()["offers"] == twins[1].now()["offers"]
    assert len({twin.take_off().get().json()["seed_hash"] for twin in twins}) == 2


@pytest.mark.parametrize("how", ["resigned", "abandoned", "deleted", "deleted by the server owner"])
def test_a_sortie_that_is_given_up_is_one_forced_landing(http, data, how):
    squadron = Squadron(http)
    sortie = squadron.take_off(wingmen=[])
    if how == "resigned":
        sortie.resign()
    elif how == "abandoned":
        assert squadron.post("/abandon", number=2).status_code == 409
        assert squadron.post("/abandon", number=1).json()["sortie"] is None
    elif how == "deleted":
        assert http.post(f"{sortie.path}/delete").status_code == 401
        assert sortie.post("/delete").status_code == 200
    else:
        with closing(SqliteStore(data)) as store:
            store.delete(sortie.id)
    after, report = squadron.now(), squadron.get("/reports/1").json()
    assert after["next_number"] == 2 and after["sortie"] is None
    assert report["abandoned"] and report["crews"][0]["fate"] != "flying"
    assert "Hartley lands" in report["rolls"][0]["text"]
    assert report["game"] == (sortie.id if how == "resigned" else None)
    assert squadron.post("/abandon", number=1).json() == after
    assert squadron.post("/sorties", number=1, offer=0).status_code == 409
    assert len(squadron.own_log()) == 1 and squadron.get("/reports/2").status_code == 404


def test_neither_deleting_a_finished_game_nor_playing_on_from_it_changes_its_result(http):
    squadron = Squadron(http)
    sortie = squadron.take_off(wingmen=[])
    while not sortie.after_the_bots()["outcome"]:
        sortie.order()
    view = sortie.get().json()
    seats = [{"aircraft": [each["id"] for each in view["scenario"]["aircraft"]], "player": "me"}]
    branch = http.post(
        f"/ui/games/{sortie.id}/branch", json={"eyes": "all", "shown": 1, "seats": seats}
    ).json()
    assert "career" not in http.get(f"/api/games/{branch['id']}").json()
    assert sortie.post("/delete").status_code == 200
    report = squadron.get("/reports/1").json()
    assert not report["abandoned"] and report["reason"] == view["outcome"]["reason"]
    assert len(squadron.own_log()) == 1


def test_a_write_that_fails_is_made_once_after_a_restart(tmp_path, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with office_in_process(tmp_path) as http:
        squadron = Squadron(http)
        with monkeypatch.context() as patch:
            patch.setattr(SqliteCareers, "update", full)
            assert squadron.post("/sorties", number=1, offer=0).status_code == 503
        assert squadron.now()["sortie"] is None and not games_in(tmp_path)
        squadron.take_off(wingmen=[]).resign()
        with monkeypatch.context() as patch:
            patch.setattr(SqliteCareers, "update", full)
            assert squadron.get().status_code == 503
    with office_in_process(tmp_path) as squadron.http:
        assert squadron.now()["next_number"] == 2 and len(squadron.own_log()) == 1


def test_a_damaged_sortie_waits_for_the_player_and_a_damaged_career_can_be_deleted(tmp_path):
    def damage(statement):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
            database.execute(statement)

    with office_in_process(tmp_path) as http:
        squadron = Squadron(http)
        squadron.take_off()
    damage("UPDATE games SET head = 'x'")
    with office_in_process(tmp_path) as squadron.http:
        assert "damaged" in squadron.now()["sortie"]["damaged"]
        assert squadron.post("/abandon", number=1).json()["next_number"] == 2
        damage("UPDATE careers SET content = x'00'")
        assert squadron.get().json()["code"] == "damaged_career"
        assert squadron.post("/delete").status_code == 200


def test_he_goes_on_as_a_mate_once_however_often_he_asks(http):
    career = joining.begin("Albert Hartley", "british", "1917-04", "circus", seed=1)
    ending = CareerEnd(pilot=career.player, date=career.date, cause="dead")
    pilots = career.pilots | {career.player: replace(career.pilot, status="dead")}
    file = career_file.encode(replace(career, pilots=pilots, endings=(ending,)))
    squadron = Squadron(http, http.post("/api/career-files", content=file).json())
    first, second, *_ = squadron.now()["successors"]
    assert squadron.post("/sorties", number=1, offer=0).status_code == 422
    after = squadron.post("/go-on", pilot=first).json()
    assert after["pilot"]["id"] == first and after["ending"] is None and len(after["offers"]) == 3
    assert squadron.post("/go-on", pilot=first).json() == after
    assert squadron.post("/go-on", pilot=second).status_code == 422


def career_with_the_rival_up():
    """Give a career in which two sorties have been given up, and the rival leads the third's high risk."""
    for seed in range(100):
        career = solo.begin(None, "british", "1917-04", "circus", seed=seed)
        while not career.ending and career.next_number < 3:
            career = solo.abandon(solo.choose(career, career.next_number, 0, []), career.next_number)
        if any(offer.rival for offer in solo.offers(career)):
            return career
    raise AssertionError("the rival is never up")


def test_the_office_remembers_only_the_sorties_on_which_he_met_the_rival(http):
    file = career_file.encode(career_with_the_rival_up())
    squadron = Squadron(http, http.post("/api/career-files", content=file).json())
    before = squadron.now()
    assert before["rivals"][0]["meetings"] == []
    squadron.take_off(2)
    after = squadron.post("/abandon", number=3).json()
    assert after["rivals"][0]["meetings"] == [{"report": 3, "date": before["date"]}]


def test_the_cookie_gives_back_the_careers_that_the_browser_has_lost(http):
    kept, deleted = Squadron(http), Squadron(http)
    wrong = Squadron(http).key | {"token": "wrong"}
    http.post("/ui/seats/careers", json={"careers": [kept.key, deleted.key, wrong]})
    deleted.post("/delete")
    assert http.post("/ui/seats/careers", json={"careers": []}).json() == {"careers": [kept.key]}


def test_a_database_from_before_there_were_careers_keeps_its_games_and_takes_one(tmp_path):
    shutil.copy(STORED / "database-2.sqlite3", tmp_path / FILE_NAME)
    with office_in_process(tmp_path) as http:
        sortie = Squadron(http).take_off()
    old = {created["id"] for created in json.loads((STORED / "database-2.json").read_text())}
    assert games_in(tmp_path) == old | {sortie.id}


def test_a_stored_database_of_version_3_opens_and_its_sortie_is_flown_on(tmp_path):
    """It holds a career with one sortie settled and the next in the air. Never write it again."""
    shutil.copy(STORED / "database-3.sqlite3", tmp_path / FILE_NAME)
    with office_in_process(tmp_path) as http:
        squadron = Squadron(http, json.loads((STORED / "database-3.json").read_text()))
        sortie = Sortie(http, squadron.now()["sortie"])
        sortie.order()
        sortie.resign()
        assert squadron.now()["pilot"]["name"] == "Albert Hartley" and len(squadron.own_log()) == 2


def next_step(career):
    """Return the request that takes a career on by the shortest way."""
    if career["ending"]:
        return "/go-on", {"pilot": career["successors"][0]}
    if career["sortie"]:
        return "/abandon", {"number": career["next_number"]}
    return "/sorties", {"number": career["next_number"], "offer": 0, "wingmen": []}


@pytest.mark.slow
def test_killed_at_random_moments_it_counts_each_sortie_once(tmp_path):
    rng, squadron, unanswered, games, reports = random.Random(0), None, None, {}, {}

    def send(route, body):
        response = squadron.post(route, **body)
        assert response.status_code == 200, response.text
        if sortie := response.json()["sortie"]:
            assert games.setdefault(sortie["number"], sortie["game"]) == sortie["game"]
        if route == "/abandon":
            reports.setdefault(body["number"], squadron.get(f"/reports/{body['number']}").json()["rolls"])

    for kills_left in range(12, -1, -1):
        with served(tmp_path) as (process, http):
            squadron = squadron or Squadron(http, month="1916-02")
            squadron.http = http
            if unanswered:
                send(*unanswered)
            if not kills_left:
                career = career_file.decode(squadron.get("/file").content)
                break
            squadron.now()
            threading.Timer(rng.uniform(0.01, 0.25), process.kill).start()
            with suppress(httpx.TransportError):
                for _ in range(6):
                    unanswered = next_step(squadron.now())
                    send(*unanswered)
            process.join()
    assert len(reports) >= 4
    assert {each.number: [roll.text for roll in each.rolls] for each in career.reports} == {
        number: [roll["text"] for roll in rolls] for number, rolls in reports.items()
    }
    for report in career.reports:
        assert [line.date for line in career.pilots[report.pilot].log].count(report.date) == 1
