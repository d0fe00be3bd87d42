"""The ace of Richthofen's War: its what-ifs against the referee, and its plans in set positions."""

import itertools
import time

import numpy as np
import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots import ace, debrief
from immelmann.bots.games.richthofen.planner import Planner
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value.inputs import inputs_of
from immelmann.bots.value.planning import learned_value
from tests.bots.best_attacks import with_state
from tests.sky import TWO_SEATER, allied, fight, german

SMALL = {"speed": 6, "max_speed": 6, "max_climb": 100, "max_dive": 100, "dive_speed": 5, "overdive_speed": 5}
CRAWLING = {"speed": 3, "max_speed": 3, "max_climb": 0, "max_dive": 0, "schedule": "A"}
SECTOR = {"kind": "hold-sector", "side": "both", "at": [21, 23], "radius": 2, "lowest": 2000, "highest": 2000}


def value_of(game):
    return learned_value(game.setup, game.state)


def tactics_of(game, aircraft="g"):
    return tactics_for(game, [aircraft], aircraft, "1")


def plan(game, work=ace.QUICK_WORK):
    return tactics_of(game).plan(value_of(game), work)


def fly(game, aircraft, order):
    """Make a move, and let nobody fire at an aircraft."""
    game.play(aircraft, order)
    while asked := next((each for each, kind in game.waiting.items() if kind != "move"), None):
        game.play(asked, "strafe" if game.waiting[asked] == "strafe" else "hold")
    return game


def first_to_move():
    return fight(german(**SMALL), allied(at=(23, 19), **SMALL), missions=[SECTOR])


def second_to_move():
    return fly(
        fight(german(**SMALL), allied(at=(23, 12), **SMALL), missions=[SECTOR], first="allied"), "a", "F6"
    )


def last_of_a_flight():
    flights = german("h", at=(25, 28), **SMALL), german(**SMALL), allied(at=(23, 17), **SMALL)
    return fly(fight(*flights, allied("b", at=(19, 20), **SMALL)), "h", "F5 L")


def on_a_mission(kind, start, facing, altitude, **more):
    own = german(at=start, facing=facing, altitude=altitude, type=TWO_SEATER, **SMALL)
    return fight(own, allied(**SMALL), missions=[{"kind": kind, "side": "german", **more}])


def photographer():
    return on_a_mission("photographs", (21, 16), "NE", 2500)


def bomber():
    return on_a_mission("bombing", (21, 16), "N", 2000, at=[21, 12])


def strafer():
    return on_a_mission("strafing", (21, 16), "NE", 300)


def assert_alike(reader, supposed, real):
    for one, other in zip(inputs_of(reader, supposed), inputs_of(reader, real), strict=True):
        assert one == pytest.approx(other)


@pytest.mark.parametrize(
    ("start", "varying"),
    [
        (first_to_move, "threat_0"),
        (second_to_move, "lead"),
        (last_of_a_flight, "threat_0"),
        (photographer, "carried"),
        (bomber, "to_do"),
        (strafer, "lead"),
    ],
)
def test_a_what_if_is_the_position_that_the_referee_then_reaches(start, varying):
    game = start()
    tactics, value = tactics_of(game), value_of(game)
    planner = Planner(tactics, value, work=1)
    quiet = np.flatnonzero(planner.ends.hits + planner.ends.harm == 0)
    seen, checked = set(), range(len(planner.written)) or quiet.tolist()
    for index in checked[:: 1 + len(checked) // 12]:
        order, end = planner.order(index), planner.end(index)
        assert end.hits == pytest.approx(tactics.end_of(game.preview("g", order)).hits) == 0
        (outcome,) = np.flatnonzero(planner.outcomes.source == index)
        supposed = planner.outcomes.positions.take(np.array([outcome]))
        real = value_of(fly(game.copy(), "g", order)).now
        assert_alike(value.reader, supposed, real)
        seen.add(real.measures[varying].tobytes())
    seen.add(value.now.measures[varying].tobytes())
    assert len(seen) > 1


def last_move(enemy, *, own=None, **more):
    """The German has the last move of the game, and the enemy has crawled three hexes north to 2121."""
    enemy = allied(at=(21, 24), facing="N", **CRAWLING, **enemy)
    return fly(fight(own or german(), enemy, first="allied", turns=1, **more), "a", "F3")


def test_its_chance_on_the_last_move_is_that_of_the_best_shot():
    """R13: at range 1, column A misses only on a 2 or a 3. Any hit wins, and a miss is a draw."""
    assert plan(last_move({})).chance == pytest.approx(0.5 + 33 / 36 / 2, abs=1e-4)


def test_it_plans_by_the_house_rules():
    """With no shot allowed under range 3, column A needs a 6 or more."""
    rule = {"when": {"range": [1, 2]}, "then": {"forbid": True}}
    game = last_move({}, variants=[{"name": "club", "title": "Club rule", "rule": [rule]}])
    order, chance = plan(game)
    assert [shot["range"] for shot in game.preview("g", order)["shots"]] == [3]
    assert chance == pytest.approx(0.5 + 26 / 36 / 2, abs=1e-4)


def test_it_takes_the_sectors_last_point_where_that_wins_and_a_shot_might_not():
    """R20: the sector is out of his line of flight, so no move gives both."""
    game = last_move({}, missions=[SECTOR | {"at": [26, 24], "radius": 1}])
    order, chance = plan(game)
    assert chance == 1
    assert fly(game, "g", order).outcome.winner == "german"


def test_with_a_winning_lead_it_gives_up_a_shot_to_stay_out_of_his_last_move():
    game = fight(
        german(hits=0, **SMALL), allied(at=(21, 20), **CRAWLING), turns=1, missions=[SECTOR | {"at": [5, 5]}]
    )
    game = with_state(game, replace(game.state, mission_points={"hold-sector": {"german": 1}}))
    assert game.preview("g", "F6")["shots"]
    order, chance = plan(game)
    assert chance == 1
    assert not any(each.hits.any() for each in fly(game, "g", order).moves("a") if not each.risk)


def test_a_bomber_that_has_done_its_work_leaves_by_the_nearest_edge():
    """R19: it may then leave freely, and its 20 points win."""
    game = on_a_mission("bombing", (3, 10), "NW", 2000, at=[21, 12])
    state = game.setup.rules.config.objectives[0].with_progress(game.state, done=True)
    state = replace(state, mission_points={"bombing": {"german": 20}})
    game = with_state(game, state.with_plane(replace(state.planes["g"], mission_done=True)))
    assert fly(game, "g", plan(game).order).outcome.winner == "german"


def test_a_move_is_valued_with_other_leads_as_if_the_game_then_ended():
    """R13, R19: his best shot misses only on a 2 or a 3, and a lead of 0 is a draw."""
    game = fly(fight(allied(at=(21, 24), facing="N", **CRAWLING), first="allied", turns=9), "a", "F3")
    planner = Planner(tactics_of(game), value_of(game), work=1)
    chances, _ = planner.chances_if(0, leads=np.array([-1.0, 0.0]), turns=np.array([-8.0, -8.0]))
    assert chances == pytest.approx([1, 0.5 + 33 / 36 / 2], abs=1e-4)


def test_a_photographer_on_the_trench_presses_on_along_it():
    """R5, R21: each hex of trench after the first takes a turn too, so 6 MP give three."""
    game = photographer()
    fly(game, "g", plan(game).order)
    assert len(game.setup.rules.config.objectives[0].best(game.state).columns) >= 3


def test_an_interceptor_climbs_towards_the_bomber_in_spite_of_its_escort():
    raid = allied(at=(21, 12), altitude=2500, type=TWO_SEATER), allied("b", at=(19, 14), altitude=2500)
    game = fight(german(at=(21, 30)), *raid, missions=[{"kind": "bombing", "side": "allied"}])
    ended = game.preview("g", plan(game).order)
    assert ended["at"][1] < 28 and ended["altitude"] > 2000


def test_a_defender_plans_alike_wherever_an_imagined_game_puts_the_bombers_target():
    plans = set()
    for target in ([10, 29], [32, 24]):
        bomber = allied(at=(21, 22), type=TWO_SEATER, **SMALL)
        plans.add(
            plan(
                fight(german(**SMALL), bomber, missions=[{"kind": "bombing", "side": "allied", "at": target}])
            )
        )
    assert len(plans) == 1


def test_a_slow_machine_changes_no_move(monkeypatch):
    game = first_to_move()
    order = ace.quick(1).choose(game.view("g"), "g")
    hours = itertools.count(step=3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    assert ace.quick(1).choose(game.view("g"), "g") == order


def test_the_graph_does_not_leap_as_he_turns_from_the_balloon_and_his_exit_costs_most():
    game, novice = immelmann.new_game("balloon-buster", seed=1), immelmann.bot("novice", 1)
    for order in ("speed 11 F1 LLL F4", "speed 11 F3 exit"):
        game.play("spad", order)
        while (asked := next(iter(game.waiting), "spad")) != "spad":
            game.play(asked, novice.choose(game.view(asked), asked))
    start, turned_away, result = (each["allied"] for each in debrief.chances(game))
    assert turned_away < start + 0.1 and result == 0
    worst, *_ = debrief.costliest(game, ["spad"])
    assert (worst["turn"], worst["played"]["order"]) == (2, "speed 11 F3 exit")
    assert worst["cost"] == pytest.approx(turned_away, abs=0.1)


@pytest.mark.parametrize(
    ("name", "balance"),
    [
        ("balloon-buster", 0.76),
        ("arras-photographs", 0.61),
        pytest.param(
            "dh4-raid", 0.65, marks=pytest.mark.xfail(strict=True, reason="It starts 11 points high.")
        ),
    ],
)
def test_the_graph_of_a_mission_starts_near_its_balance(name, balance):
    """The balance is the Allies' score between aces, as docs/benchmarks.md gives it."""
    game = immelmann.new_game(name, seed=1)
    game.act("resign", side="german")
    assert debrief.chances(game)[0]["allied"] == pytest.approx(balance, abs=0.1)
