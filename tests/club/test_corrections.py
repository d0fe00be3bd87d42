"""Results may be corrected and struck out in any order, and each undoes only what it did itself."""

import datetime
from itertools import permutations

import pytest

from immelmann.careers import honours
from tests.club.clubs import HEADINGS, TODAY, form, hits

LONG_AGO = (datetime.date.today() - datetime.timedelta(weeks=7)).isoformat()


@pytest.fixture
def lucky(monkeypatch):
    """Have every roll for a promotion or a medal succeed."""
    monkeypatch.setattr(honours, "PROMOTED_ON", 6)
    monkeypatch.setattr(honours, "DECORATED_ON", 6)


def enter(club, kills=1, played=TODAY, **fate):
    """Enter a game in which Cleo's pilot, who began as a Lieutenant with one kill, has so many more."""
    falls = {"ending": {"way": "other"}, "fate": "dead"}
    enemies = [
        {"aircraft": f"g{n}", "nation": "german", "type": "Pfalz"} | (falls if n < kills else {})
        for n in range(max(1, kills))
    ]
    shots = [hits(1, "a", each["aircraft"], 1, "tail") for each in enemies]
    written = form([club.crew("a", "Cleo", "Ivor Sarn", **fate), *enemies], shots, played=played)
    club.post("/table-games", **written)
    return written


def strike_out(club, written):
    club.post(f"/results/{written['id']}/delete", reason="A test")


def enter_again(club, written):
    club.post("/table-games/correct", form=written, reason="A test")


def sarn(club, *keys):
    return [club.pilot("Ivor Sarn")[key] for key in keys]


def log(club):
    return [each["line"] for each in club.get(f"/pilots/{club.pilot('Ivor Sarn')['id']}/log")["rows"]]


def test_an_old_form_that_is_corrected_neither_loses_a_promotion_nor_wins_a_second(club, lucky):
    games = [enter(club, kills) for kills in (2, 2, 1)]
    before = club.pilot("Ivor Sarn"), log(club)
    assert sarn(club, "kills", "rank", "medals") == [6, "Captain", ["Military Cross"]]
    for written in games:
        enter_again(club, written)
        assert (club.pilot("Ivor Sarn"), log(club)) == before
    assert "- Lieutenant Ivor Sarn (Cleo)" in club.get(f"/results/{games[0]['id']}")["text"]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_results_that_are_struck_out_in_any_order_leave_the_pilot_as_he_began(club, lucky, order):
    before = club.pilot("Ivor Sarn")
    games = [enter(club, 4), enter(club, 5), enter(club, 0, ending={"way": "other"}, fate="dead")]
    assert sarn(club, "kills", "rank", "status") == [10, "Major", "dead"]
    for index in order:
        strike_out(club, games[index])
    assert (club.pilot("Ivor Sarn"), log(club)) == (before, [])


def test_each_failed_promotion_is_taken_back_with_its_own_game(club, monkeypatch):
    monkeypatch.setattr(honours, "PROMOTED_ON", -1)
    first, _ = enter(club, 4), enter(club, 5)
    assert sarn(club, "rank", "failed_promotions") == ["Lieutenant", 2]
    strike_out(club, first)
    assert sarn(club, "kills", "failed_promotions") == [6, 1]


@pytest.mark.parametrize("mend", [strike_out, enter_again])
def test_a_new_wound_outlasts_a_change_to_the_game_of_an_old_one(club, mend):
    old = enter(club, played=LONG_AGO, wounded=True)
    enter(club, wounded=True)
    wound = sarn(club, "status", "back_on")
    mend(club, old)
    assert sarn(club, "status", "back_on") == wound and wound[0] == "wounded"


def test_the_secretarys_corrections_of_a_pilot_outlast_those_of_his_games(club, lucky):
    captured = enter(club, 4, ending={"way": "other"}, fate="prisoner")
    club.correct_pilot("Ivor Sarn", "Cleo", status="flying", kills=7, medals=["Military Cross", "Own"])
    enter_again(club, captured)
    assert sarn(club, "status", "kills", "medals") == ["flying", 7, ["Military Cross", "Own"]]
    enter(club, 0, ending={"way": "other"}, fate="prisoner")
    strike_out(club, captured)
    assert sarn(club, "status", "kills", "medals") == ["prisoner", 3, ["Own"]]


def test_a_form_can_be_corrected_after_its_pilot_has_changed_hands_or_to_another_pilot(club):
    written = enter(club)
    club.correct_pilot("Ivor Sarn", "Dave", nation="german")
    assert "report" in club.post("/table-games/score", **written)
    enter_again(club, written | {"title": "Renamed"})
    assert (sarn(club, "kills", "nation"), log(club)[0]["title"]) == ([2, "german"], "Renamed")
    enter_again(club, written | {"crews": [club.crew("a", "Anne", "Cecil Pell"), written["crews"][1]]})
    assert (sarn(club, "kills"), log(club), club.pilot("Cecil Pell")["kills"]) == ([1], [], 5)
    assert "Dave's pilot" in club.refusal("/table-games/correct", form=written, reason="A test")


def test_a_corrected_title_date_and_event_reach_the_form_the_log_and_the_wound(club):
    written, event = enter(club, wounded=True), club.post("/events", name="Winter")["id"]
    path, heading = f"/results/{written['id']}", {"title": "Renamed", "played": LONG_AGO, "event": event}
    club.post(path, **heading, winner="allied", reason="A test")
    assert club.get(path)["form"].items() >= heading.items()
    assert (log(club)[0]["title"], log(club)[0]["date"]) == ("Renamed", LONG_AGO)
    assert sarn(club, "status") == ["flying"]
    assert "still to come" in club.refusal(
        path, **heading | {"played": "9999-12-31"}, winner=None, reason="R"
    )
    assert "no event" in club.refusal("/table-games/correct", form=written | {"event": ""}, reason="R")


def test_an_old_file_brings_back_neither_a_healed_wound_nor_a_result_that_was_struck_out(club):
    written = enter(club, played=LONG_AGO, wounded=True)
    while_wounded = club.exported().replace(b"8,2,flying", b"8,2,wounded")
    for then in (lambda: None, lambda: enter(club), lambda: strike_out(club, written)):
        then()
        before, done = club.exported(), club.import_roster(while_wounded).json()
        assert (done["corrected"], len(done["warnings"]), club.exported()) == (0, 1, before)


def test_an_old_file_adds_nobody_who_has_been_renamed_or_moved_since(club):
    old = club.exported()
    club.correct_pilot("Ivor Sarn", "Cleo", name="Ifor Sarn")
    club.correct_pilot("Karl Lenz", "Anne")
    club.post(f"/members/{club.ids['Bert']}", name="Albert", secretary=False, active=True)
    before, done = club.exported(), club.import_roster(old).json()
    assert (done["added"], done["new_members"], club.exported()) == (0, [], before)
    assert any("Otto Falk is now Albert's pilot Otto Falk" in each for each in done["warnings"])
    assert club.import_roster(HEADINGS + "Cleo,Otto Falk,german").json()["added"] == 1
