"""R19's margin and grades, which C13 and P17 share, and P17's sector and its limit on a side that escapes."""

import json

import pytest

import immelmann
from tests import sky
from tests.rules.patrol import patrols


def hex_duel(margin, **more):
    """The German ends his only move alone in the sector, and so leads by 1."""
    sector = {"kind": "hold-sector", "at": [21, 20]}
    game = sky.fight(turns=1, margin=margin, missions=[sector], **more)
    game.play("g", "F8")
    game.play("a", "F8")
    return game


def plotted_duel(margin):
    aircraft = [
        {
            "id": "g",
            "type": "Albatros D.III",
            "side": "german",
            "at": [23, 27],
            "facing": "N",
            "altitude": 3000,
        },
        {"id": "a", "type": "Sopwith Camel", "side": "allied", "at": [3, 3], "facing": "S", "altitude": 3000},
    ]
    written = {"rules": "circus", "turns": 1, "margin": margin, "missions": [{"kind": "hold-sector"}]}
    game = immelmann.new_game(written | {"aircraft": aircraft}, seed=1)
    game.play("g", "9A")
    game.play("a", "9D")
    return game


def square_duel(margin, **sector):
    """The German ends his only move in (0, -6), at 5,000 ft."""
    sector = {"kind": "hold-sector", "at": [0, -6]} | sector
    return patrols.straight_on(patrols.patrol(turns=1, margin=margin, missions=[sector]))


@pytest.mark.parametrize("duel", [hex_duel, plotted_duel, square_duel])
@pytest.mark.parametrize(
    ("margin", "winner", "grade"), [(0, "german", "marginal"), (1, "german", "marginal"), (2, None, "draw")]
)
def test_a_lead_smaller_than_the_margin_is_a_draw(duel, margin, winner, grade):
    game = duel(margin)
    assert game.outcome.points == {"allied": 0, "german": 1}
    assert (game.outcome.winner, game.outcome.grade) == (winner, grade)
    assert game.view()["outcome"]["grade"] == grade
    assert ("a win needs a lead of 2" in game.outcome.reason) == (winner is None)


@pytest.mark.parametrize(("margin", "allied", "german"), [(0, 2, 0), (1, 2, 0), (5, 6, 4)])
def test_a_view_says_what_each_side_needs_to_win(margin, allied, german):
    view = hex_duel(margin).view()
    assert (view["margin"], view["to_win"]) == (margin, {"allied": allied, "german": german})


def test_a_scenario_has_no_margin_unless_it_gives_one():
    assert sky.fight().view()["margin"] == 0
    with pytest.raises(immelmann.InputError, match="margin"):
        sky.fight(margin=-1)


@pytest.mark.parametrize(
    ("lost", "grade"), [([], "marginal"), (["a"], "decisive"), (["a", "g"], "marginal"), (["g"], "marginal")]
)
def test_a_win_is_decisive_only_if_the_winner_downed_more_than_he_lost(lost, grade):
    wingmen = sky.german("g2", at=(25, 28)), sky.allied("a2", at=(7, 3))
    game = sky.fight(sky.german(), sky.allied(), *wingmen)
    for aircraft in lost:
        game.act("resign", aircraft=aircraft)
    game.act("resign", side="allied")
    assert (game.outcome.winner, game.outcome.grade) == ("german", grade)
    assert grade in game.outcome.explanation


def test_a_win_with_the_mission_done_is_decisive_though_nobody_is_down():
    game = immelmann.new_game("cambrai-strafe", seed=1)
    pilot = immelmann.bot("novice", seed=1)
    while not sky.seen(game, "halberstadt")["mission_done"]:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, pilot.choose(game.view(aircraft), aircraft))
    game.act("resign", side="allied")
    assert not sky.events(game, "down")
    assert (game.outcome.winner, game.outcome.grade) == ("german", "decisive")


@pytest.mark.parametrize(
    ("sector", "points"),
    [({"at": [5, -1]}, 1), ({"at": [6, -6]}, 0), ({"lowest": 5050}, 0), ({"side": "allied"}, 0)],
)
def test_a_sector_of_squares_is_a_square_between_two_heights(sector, points):
    assert square_duel(0, **sector).outcome.points["german"] == points


def test_a_sector_of_squares_is_in_the_middle_of_the_box_unless_it_is_placed():
    (sector,) = patrols.patrol(box=[-10, -20, 210, 210], missions=[{"kind": "hold-sector"}]).view()[
        "missions"
    ]
    assert [sector[key] for key in ("at", "radius", "lowest", "highest")] == [[100, 95], 5, 4500, 5500]


def runs_away(**more):
    """The German has scored eight hits, and escapes. That gives the Allies 5."""
    game = patrols.edit(patrols.patrol(**more), "g", scored={"a": 8})
    patrols.straight_on(game, g="F6 escape")
    while not game.outcome:
        patrols.straight_on(game)
    return game


def test_a_side_that_escapes_while_it_leads_only_draws():
    outcome = runs_away().outcome
    assert (outcome.points, outcome.winner, outcome.grade) == ({"allied": 5, "german": 8}, None, "draw")


def test_under_tournament_scoring_the_higher_average_wins_though_it_escaped():
    assert runs_away(variants=["indy-scoring"]).outcome.winner == "german"


def test_a_game_that_ended_before_the_limit_on_escapes_keeps_its_winner(tmp_path):
    path = tmp_path / "game.json"
    runs_away().save(path)
    stored = json.loads(path.read_text(encoding="utf-8"))
    del stored["steps"][-1]["state"]["fled"], stored["scenario"]["margin"]
    path.write_text(json.dumps(stored), encoding="utf-8")
    outcome = immelmann.load(path).outcome
    assert (outcome.winner, outcome.grade) == ("german", "marginal")
