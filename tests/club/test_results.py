"""A finished game counts once: on the roster, in the standings and on the ladder."""

import datetime
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from immelmann.club import results
from immelmann.database.games import FILE_NAME
from immelmann.game.setup import library
from tests.club.clubs import HEADINGS, Club, ClubGame, club_in_process, form, hits

STORED = Path(__file__).parents[1] / "stored"
SEATS = {"a": "Anne", "g": "Bert"}
INDY = {"variants": ["indy-scoring"]}


def record_of(pilot):
    return pilot["missions"], pilot["kills"]


def test_a_refereed_game_writes_back_once_through_repeats_awards_and_a_restart(tmp_path):
    with club_in_process(tmp_path) as http:
        club = Club(http)
        game = club.start(SEATS, **INDY)
        assert game.get().json()["aircraft"]["a"]["name"] == "Pell"
        view = game.play_to_the_end()
        assert view["aircraft"]["g"]["status"] == "down"
        earned = view["pilot_points"]["a"]
        game.post("a", "/actions", action="chat", text="Good game")
    with club_in_process(tmp_path) as club.http:
        game.http = club.http
        assert game.post("host", "/actions", action="award", aircraft="a", points=10).status_code == 200
        assert (record_of(club.pilot("Cecil Pell")), record_of(club.pilot("Otto Falk"))) == ((15, 5), (4, 0))
        assert club.standings()[0] == (1, "Anne", earned + 10, 1, 1, 1)
        assert len(club.get(f"/pilots/{club.pilot('Cecil Pell')['id']}/log")["rows"]) == 1
        report = club.get(f"/results/{game.id}")
        assert "Captain Cecil Pell brought down Otto Falk's Albatros D.V" in report["text"]
        assert any("promoted" in roll for roll in report["rolls"])
        assert report["flights"]["paths"]["g"]["1"] == [[10, row] for row in range(9, 3, -1)]
        game.post("host", "/delete")
        assert club.get(f"/results/{game.id}") == report | {"has_replay": False}


def test_a_result_that_cannot_be_stored_takes_the_last_order_with_it(club, monkeypatch):
    def fail_afterwards(*arguments, usual=results.add):
        usual(*arguments)
        raise sqlite3.OperationalError("database or disk is full")

    game, before = club.start(SEATS), club.exported()
    with monkeypatch.context() as patch:
        patch.setattr(results, "add", fail_afterwards)
        assert game.post("g", "/actions", action="resign").status_code == 503
    assert (game.get().json()["outcome"], club.get("/results")["rows"], club.exported()) == (None, [], before)
    game.post("g", "/actions", action="resign")
    assert len(club.get("/results")["rows"]) == 1


def test_a_pilot_flies_in_one_game_at_a_time_and_is_freed_if_it_is_deleted(club):
    dealt, game = club.deal(SEATS), club.start(SEATS)
    assert "Cecil Pell is flying in another game" in club.refusal(f"/deals/{dealt['id']}/start")
    assert club.deal(SEATS)["seats"][0]["new_pilot"]
    game.post("host", "/delete")
    assert club.get("/games")["rows"] == [] and club.post(f"/deals/{dealt['id']}/start")


def test_a_correction_during_a_game_outlasts_its_result(club):
    game = club.start(SEATS)
    club.correct_pilot("Cecil Pell", "Anne", status="retired", kills=7)
    game.play_to_the_end()
    assert [club.pilot("Cecil Pell")[key] for key in ("status", "kills")] == ["retired", 8]


def test_a_game_ends_whatever_has_become_of_its_pilots_and_members(club):
    game = club.start({"a": "Cleo", "g": "Bert"})
    club.correct_pilot("Ivor Sarn", "Dave", name="Otto Falk", nation="german", kills=100_000)
    club.post(f"/members/{club.ids['Bert']}", name="Albert", secretary=False, active=False)
    assert game.post("a", "/actions", action="resign").status_code == 200
    assert [each[1] for each in club.standings()] == ["Albert", "Cleo"]


def test_a_deal_with_a_member_who_has_left_cannot_be_started(club):
    dealt = club.deal(SEATS)
    club.post(f"/members/{club.ids['Bert']}", name="Bert", secretary=False, active=False)
    assert "Bert has left the club" in club.get(f"/deals/{dealt['id']}")["problem"]
    assert "Bert has left the club" in club.refusal(f"/deals/{dealt['id']}/start")


@pytest.mark.parametrize("rules", ["richthofen", "circus", "patrol"])
@pytest.mark.parametrize("guests", [[], ["Eve"]])
def test_a_sortie_is_rolled_for_those_who_came_and_each_is_dealt_one_seat(club, rules, guests):
    dealt = club.post("/deals", rules=rules, members=list(club.ids.values()), guests=guests, month="1917-09")
    seats = dealt["seats"]
    assert sorted(each["member"] or each["guest"] for each in seats) == sorted([*club.ids.values(), *guests])
    assert sum(each["nation"] == "german" for each in seats) in (2, 2 + len(guests))
    shown = club.get(f"/deals/{dealt['id']}")
    assert shown["problem"] is None and len(shown["pilots"]) == 4
    assert all(shown["pilots"][e["aircraft"]]["nation"] == e["nation"] for e in seats if e["member"])
    started = club.post(f"/deals/{dealt['id']}/start")
    assert len(started["invites"]) == len(guests) and club.get("/deals")["rows"] == []
    assert sum(each["flying_in"] == started["id"] for each in club.get("/pilots")["rows"]) == 4


@pytest.mark.parametrize("name", ["balloon-buster", "circus-over-cambrai"])
def test_a_hex_game_against_the_computer_has_a_report(club, name):
    dealt = club.post("/deals", rules=library()[name]["rules"], members=[club.ids["Anne"]], scenario=name)
    game_id = club.post(f"/deals/{dealt['id']}/start", bot="novice")["id"]
    host = {"Authorization": f"Bearer member:host:{club.secrets['Anne']}"}
    own = next(each["aircraft"] for each in dealt["seats"] if each["member"])
    club.http.post(f"/api/games/{game_id}/actions", json={"action": "bot", "aircraft": own}, headers=host)
    while not (view := club.http.get(f"/api/games/{game_id}").json())["outcome"]:
        pass
    report = club.get(f"/results/{game_id}")
    assert sum(each["points"] for each in report["crews"]) == pytest.approx(sum(view["points"].values()))
    assert report["verdict"] == view["outcome"]["reason"] and club.get("/ladder")["rows"] == []


def test_to_deal_again_keeps_a_latecomer_and_a_guest_keeps_his_name(club):
    dealt = club.deal({"a": "Eve", "g": "Bert"})
    seats = club.post(f"/deals/{dealt['id']}/again")["seats"]
    assert {each["member"] or each["guest"] for each in seats} == {"Eve", club.ids["Bert"]}
    game = ClubGame(club, club.post(f"/deals/{dealt['id']}/start"))
    game.post(None, "/join", invite=next(iter(game.created["invites"].values())))
    assert sorted(club.get("/games")["rows"][0]["players"]) == ["Bert", "Eve"]


def test_a_deal_whose_event_has_closed_says_so_and_can_be_moved(club):
    event = club.post("/events", name="Winter")["id"]
    path = f"/deals/{club.deal(SEATS, event=event)['id']}"
    club.post(f"/events/{event}", name="Winter", closed=True)
    assert (
        club.get(path)["problem"]
        == club.refusal(f"{path}/start")
        == "Winter is closed, so it takes no new game"
    )
    club.post(f"{path}/event", event=None)
    assert club.post(f"{path}/start")


def test_the_report_gives_the_points_that_are_a_sides_alone(club):
    written = club.duel_form(other_points=[{"to": "german", "points": 3, "reason": "Held the sector"}])
    text = club.get(f"/results/{club.post('/table-games', **written)['id']}")["text"]
    assert "by 57 points to 8" in text and "The Germans as a side: 3 points (Held the sector)." in text


def test_a_table_game_updates_the_roster_once_however_often_it_is_sent(club):
    written = club.duel_form()
    assert club.post("/table-games/score", **written)["report"]["crews"][0]["points"] == 57
    assert club.standings() == []
    for _ in range(2):
        club.post("/table-games", "Bert", **written)
    assert club.standings() == [(1, "Anne", 57, 1, 1, 1), (2, "Bert", 5, 1, 0, 0)]
    assert (record_of(club.pilot("Cecil Pell")), club.pilot("Otto Falk")["status"]) == ((15, 5), "prisoner")
    assert [each["line"]["pilot"]["name"] for each in club.get("/aces")] == ["Emil Voigt", "Cecil Pell"]
    assert "entered already" in club.refusal("/table-games", **written | {"title": "Another"})
    assert "Otto Falk is a prisoner" in club.refusal("/table-games", **club.duel_form())


def test_ranks_and_medals_are_won_and_a_result_that_is_struck_out_takes_them_back(club):
    club.import_roster(HEADINGS + "".join(f"Anne,Ace {n},british,Captain,Camel,9,4,\n" for n in range(12)))
    before, entered, won = club.exported(), [], set()
    for number in range(12):
        enemy = {
            "aircraft": "g",
            "nation": "german",
            "type": "Pfalz",
            "ending": {"way": "other"},
            "fate": "dead",
        }
        crews = [club.crew("a", "Anne", f"Ace {number}", wounded=True), enemy]
        entered.append(club.post("/table-games", **form(crews, [hits(1, "a", "g", 1, "tail")]))["id"])
        pilot = club.pilot(f"Ace {number}")
        weeks = (datetime.date.fromisoformat(pilot["back_on"]) - datetime.date.today()).days / 7
        assert pilot["status"] == "wounded" and weeks in range(1, 7)
        won |= {pilot["rank"], *pilot["medals"]}
    assert won <= {"Captain", "Major", "Military Cross"} and len(won) > 1
    for each in entered:
        club.post(f"/results/{each}/delete", reason="A test")
    assert (club.exported(), club.standings()) == (before, [])
    assert not any(each["pilot"]["medals"] for each in club.get("/pilots")["rows"])


def test_a_corrected_form_takes_the_place_of_the_first(club):
    written = club.duel_form()
    club.post("/table-games", **written)
    crews = [written["crews"][0], written["crews"][1] | {"ending": {}, "fate": "flying"}]
    club.post("/table-games/correct", form=written | {"crews": crews}, reason="He had a box left")
    assert club.standings() == [(1, "Anne", 27, 1, 1, 0), (2, "Bert", 15, 1, 0, 0)]
    assert (record_of(club.pilot("Cecil Pell")), club.pilot("Otto Falk")["status"]) == ((15, 4), "flying")
    assert "Anne's points from 57 to 27" in club.get(f"/results/{written['id']}")["text"]


def test_an_event_has_co_champions_on_an_exact_tie_and_then_takes_no_game(club):
    event = club.post("/events", name="Armistice Day", kind="tournament")["id"]
    for tenths in (1, 2):
        crews = [club.crew("a", "Anne", "Cecil Pell"), club.crew("g", "Bert", "Otto Falk")]
        crews.append(club.crew("c", "Cleo", "Ivor Sarn"))
        awards = [{"to": "a", "points": tenths / 10, "reason": ""}, {"to": "c", "points": 0.15, "reason": ""}]
        club.post("/table-games", **form(crews, event=event, other_points=awards))
    club.post("/table-games", **club.duel_form())
    club.post(f"/events/{event}", name="Armistice Day", kind="tournament", closed=True)
    assert club.get(f"/events/{event}")["leaders"] == ["Anne", "Cleo"]
    assert [each[:3] for each in club.standings(event)] == [
        (1, "Anne", 30.3),
        (1, "Cleo", 30.3),
        (3, "Bert", 30),
    ]
    assert club.get("/standings", event=event, offset=1)["rows"][0]["place"] == 1
    assert "is closed" in club.refusal("/table-games", **form(crews[::2], event=event))


def ladder(club, event=""):
    return {each["name"]: each["rating"] for each in club.get("/ladder", event=event)["rows"]}


def test_the_ladder_is_openskills_and_follows_the_secretarys_corrections(club):
    event = club.post("/events", name="Winter")["id"]
    anne, cleo = club.crew("a", "Anne", "Cecil Pell"), club.crew("c", "Cleo", "Ivor Sarn")
    bert = club.crew("g", "Bert", "Otto Falk")
    first = club.post("/table-games", **form([anne, cleo, bert], [hits(1, "g", "a", 1, "tail")]))
    club.post("/table-games", **form([anne, bert], event=event))

    def expected(ranks):
        model = PlackettLuce()
        (a, c), (b,) = model.rate([[model.rating(), model.rating()], [model.rating()]], ranks=ranks)
        (a,), (b,) = model.rate([[a], [b]], ranks=[1, 1])
        return pytest.approx({"Anne": a.ordinal(), "Bert": b.ordinal(), "Cleo": c.ordinal()})

    assert ladder(club) == expected([2, 1]) and len(ladder(club, event)) == 2
    correction = {"title": "Club night", "played": first["played"], "reason": "Wrong way round"}
    club.post(f"/results/{first['id']}", **correction, event=event, winner="allied", points={"c": 20})
    assert ladder(club) == expected([1, 2]) == ladder(club, event)
    assert club.standings(event) == [
        (1, "Bert", 32, 2, 0, 0),
        (2, "Anne", 30, 2, 1, 0),
        (3, "Cleo", 20, 1, 1, 0),
    ]
    assert "winner from Germans to Allies" in club.minutes()[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda club: {"pilot": club.pilot("Karl Lenz")["id"]}, "Dave's pilot, and not Bert's"),
        (lambda club: {"pilot": club.pilot("Emil Voigt")["id"]}, "Emil Voigt is dead"),
        (lambda club: {"member": club.ids["Anne"], "pilot": None}, "cannot fly for both sides"),
        (lambda club: {"pilot": None, "new_pilot": "otto falk"}, "has a pilot called 'Otto Falk' already"),
        (lambda club: {"member": None}, "no member"),
        (lambda club: {"pilot": None, "new_pilot": "Hans", "type": ""}, "type needs"),
    ],
)
def test_a_form_with_the_wrong_pilot_changes_nothing(club, change, cause):
    written, before = club.duel_form(), club.exported()
    written["crews"][1] |= change(club)
    assert cause in club.refusal("/table-games", **written)
    assert club.exported() == before


def test_a_club_can_be_founded_in_a_database_from_before_clubs(tmp_path):
    shutil.copy(STORED / "database-3.sqlite3", tmp_path / FILE_NAME)
    with club_in_process(tmp_path) as http:
        assert Club(http).start(SEATS).play_to_the_end()["outcome"]


def test_a_stored_database_of_version_4_opens_with_its_club_and_plays_on(tmp_path):
    """It has two results, a deal, and a game by correspondence with a notice. Never write it again."""
    shutil.copy(STORED / "database-4.sqlite3", tmp_path / FILE_NAME)
    stored, club = json.loads((STORED / "database-4.json").read_text()), Club.__new__(Club)
    with club_in_process(tmp_path, calendar=lambda: 0.0) as club.http:
        club.secrets = stored["secrets"]
        assert [each[1] for each in club.standings(stored["event"])] == ["Anne", "Bert", "Dave"]
        assert "57 points, 1 kill" in club.get(f"/results/{stored['table']}")["text"]
        assert club.get(f"/results/{stored['refereed']}")["flights"]["grid"] == "square"
        assert club.get(f"/deals/{stored['deal']}")["players"] == {"a": "Eve", "g": "Bert"}
        assert club.pilot("Emil Voigt")["medals"] == ["Pour le Mérite"]
        assert club.get("", "Cleo")["me"]["mail"] == "cleo@example.org"
        game = ClubGame(club, {"id": stored["in_play"]})
        assert game.get("g").json()["correspondence"]["standing_orders"] == ["never-tail"]
        game.play_to_the_end()
        club.post(f"/results/{stored['table']}/delete", reason="A test")
        assert (len(club.get("/results")["rows"]), club.pilot("Otto Falk")["status"]) == (2, "flying")
