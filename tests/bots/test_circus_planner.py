"""The ace of Flying Circus: its what-ifs against the referee, and its plans in set positions."""

import itertools
import time

import numpy as np
import pytest

import immelmann
from immelmann.bots import ace, debrief, hints
from immelmann.bots.games.circus.habits import USUAL_SHARES, habit_of
from immelmann.bots.games.circus.past_plots import shares_of
from immelmann.bots.games.circus.planner import Planner
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value.inputs import inputs_of
from immelmann.bots.value.planning import learned_value, reader_of
from immelmann.core import hexes
from immelmann.game.setup import library, set_up
from immelmann.lab import bot_game
from tests.rules.circus.sorties import UNARMED, allied, german, hold_fire, sortie, turn

SECTOR = {"kind": "hold-sector", "at": [21, 22], "radius": 3, "lowest": 5000, "highest": 5000}
PHOTOGRAPHS = {"kind": "photographs", "side": "german", "targets": ["A"]}


def value_of(game):
    return learned_value(game.setup, game.state)


def plan(game, aircraft="g", work=ace.QUICK_WORK):
    return tactics_for(game, [aircraft], aircraft, "1").plan(value_of(game), work)


def two_seater(**more):
    return german(altitude=3000, guns="none", rear_gun="swivel", **more)


@pytest.mark.parametrize(
    ("own", "missions"), [(german(guns="none"), [SECTOR]), (two_seater(at=(8, 19)), [PHOTOGRAPHS])]
)
def test_a_what_if_is_the_position_that_the_referee_then_reaches(own, missions):
    game = sortie(own, allied(at=(40, 5), **UNARMED), missions=missions)
    tactics, value = tactics_for(game, ["g"], "g", "1"), value_of(game)
    planner = Planner(tactics, tactics.veteran_weights, value, work=8)
    enemy, gains = planner.candidates["a"], set()
    for plot in planner.own.varied(25).tolist():
        played = game.copy()
        turn(played, g=planner.own.plots.order(plot), a=enemy.plots.order(enemy.likely))
        supposed, real = planner.after({planner.own: np.array([plot])}), value_of(played).now
        for one, other in zip(inputs_of(value.reader, supposed), inputs_of(value.reader, real), strict=True):
            assert one == pytest.approx(other)
        gains.add(float(real.of("g", "carried")[0] - real.measures["lead"][0]))
    assert max(gains) > 0


def cripple_ahead(**rule):
    """On the last turn, an enemy with one box left can only fly four hexes straight on."""
    rules = [{"when": {"side": "allied", "turn": ["left", "right"]}, "then": {"forbid": True}}]
    variants = [{"name": "club", "title": "Club rule", "rule": rules + ([rule] if rule else [])}]
    enemy = allied(at=(21, 22), facing="A", altitude=1000, max_speed=4, **UNARMED)
    game = sortie(german(at=(21, 26), altitude=1000, speed=7), enemy, turns=1, variants=variants)
    hold_fire(game)
    return game


def test_its_chance_on_the_last_turn_is_that_of_the_best_shot():
    """C9, C10: from close astern a thrown 5 or 6 misses. Any hit is a kill, and a miss is a draw."""
    assert plan(cripple_ahead()).chance == pytest.approx(0.5 + 4 / 6 / 2, abs=1e-4)


def test_it_plans_by_the_house_rules():
    game = cripple_ahead(when={"range": 3}, then={"modifier": -1})
    order, chance = plan(game)
    assert chance == pytest.approx(0.5 + 5 / 6 / 2, abs=1e-4)
    assert hexes.distance(game.preview("g", order)["at"], (21, 18)) == 3


def test_a_slow_machine_changes_no_plot(monkeypatch):
    game = immelmann.new_game("black-flight", seed=1)
    order = ace.quick(1).choose(game.view("maria"), "maria")
    hours = itertools.count(step=3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    assert ace.quick(1).choose(game.view("maria"), "maria") == order


def test_it_climbs_to_an_enemy_who_holds_the_sector_above_it():
    """C5: a level takes three steps, and no one of them gives a shot or a point."""
    below = german(at=(21, 26), altitude=4000)
    game = sortie(below, allied(at=(21, 22), turn_mode="A", **UNARMED), missions=[SECTOR], margin=5)
    for _ in range(5):
        turn(game, g=plan(game).order, a=circling(game))
        if game.state.planes["g"].altitude == 5000:
            return
    pytest.fail("it stayed below")


def test_it_climbs_after_an_enemy_who_is_above_it_in_a_deep_sector():
    """C5: a level takes three steps, and it has one turn to spare. The sector scores at every level."""
    above = allied(at=(21, 22), altitude=7000, turn_mode="A", **UNARMED)
    below = german(at=(21, 26), speed=7, turn_mode="A")
    game = sortie(below, above, missions=[SECTOR | {"radius": 8, "highest": 7000}])
    for _ in range(4):
        turn(game, g=plan(game).order, a=circling(game, altitude=7000))
    assert game.state.planes["g"].altitude == 6000


def circling(game, altitude=5000):
    hold_fire(game)
    orders = game.legal("a", speed=4, altitude=altitude)
    return min(orders, key=lambda order: hexes.distance(game.preview("a", order)["at"], SECTOR["at"]))


def test_to_fly_off_the_wrong_edge_with_the_photographs_is_the_costliest_move():
    game = sortie(two_seater(at=(8, 19)), allied(altitude=9000, **UNARMED), missions=[PHOTOGRAPHS])
    turn(game, g="10A")
    assert game.state.planes["g"].photographs == ("A",)
    turn(game, g="8A exit")
    worst, *_ = debrief.costliest(game, ["g"])
    assert (worst["turn"], worst["played"]["order"]) == (2, "8A exit")
    assert worst["cost"] > 0.7
    assert debrief.chances(game)[1]["allied"] < 0.3


def test_a_hint_takes_a_photograph_that_is_there_for_the_taking():
    game = sortie(two_seater(at=(8, 19)), missions=[PHOTOGRAPHS])
    assert game.preview("g", hints.hint(game.view("g"), "g", "1")["order"])["photographs"] == ["A"]


def test_it_heads_off_a_two_seater_that_dives_for_its_target():
    """The Rumpler is at 1,000 ft and near its target after two turns, and a level takes one turn to lose."""
    game, novice = immelmann.new_game("rumpler-sortie", seed=1), immelmann.bot("novice", 1)
    for _ in range(2):
        hold_fire(game)
        chases = {each: plan(game, each).order for each in ("nieuport", "pup")}
        turn(game, rumpler=novice.choose(game.view("rumpler"), "rumpler"), **chases)
    rumpler, *hunters = (game.state.planes[each] for each in ("rumpler", "nieuport", "pup"))
    assert rumpler.altitude == 1000
    assert any(each.altitude <= 2000 and hexes.distance(each.at, (8, 12)) <= 8 for each in hunters)


def test_the_habits_of_a_rival_include_the_plot_of_a_pilot_who_only_wants_his_shot():
    game = sortie(german(at=(21, 26)), allied(at=(21, 12)))
    tactics = tactics_for(game, ["g"], "g", "1")
    planner = Planner(tactics, tactics.veteran_weights, value_of(game), work=8)
    rival = planner.candidates["a"]
    plots, chances = habit_of(rival, planner.own, pilots=2)
    assert chances.sum() == pytest.approx(1, abs=1e-4)
    assert set(rival.obvious) < set(plots.tolist())


@pytest.mark.parametrize(("pilot", "kind"), [("hider", "dodging"), ("novice", "rushing")])
def test_it_tells_from_his_last_plots_what_kind_of_pilot_it_faces(pilot, kind):
    sector = SECTOR | {"radius": 5}
    game = sortie(
        german(at=(21, 26), speed=6), allied(at=(21, 18), speed=6, turn_mode="A"), missions=[sector], margin=8
    )
    bots = {"g": immelmann.bot("hider", 2), "a": immelmann.bot(pilot, 2)}

    def shares():
        tactics = tactics_for(game, ["g"], "g", "1")
        return shares_of(tactics, tactics.veteran_weights, reader_of(game.setup))._asdict()

    hold_fire(game)
    assert shares() == pytest.approx(USUAL_SHARES._asdict(), abs=1e-5)
    for _ in range(4):
        turn(game, **{each: bot.choose(game.view(each), each) for each, bot in bots.items()})
        hold_fire(game)
    assert shares()[kind] > 0.6


@pytest.mark.slow
@pytest.mark.parametrize("changes", [{}, {"turns": 16, "margin": 0, "missions": [{"kind": "hold-sector"}]}])
def test_it_hunts_down_a_climber(changes):
    """With the changes, the sector is three levels deep, and the point of the first turn can win."""
    setup, names = set_up(library()["camel-v-albatros"] | changes), {"allied": "ace", "german": "climber"}
    games = [bot_game.play(setup, seed, names).game for seed in range(2_000_000, 2_000_016)]
    assert np.mean([bot_game.score(each, "allied") for each in games]) >= 0.75


@pytest.mark.parametrize("turn_mode", ["A", "E"])
def test_a_fight_without_a_sector_is_rated_a_draw_if_its_last_turn_can_bring_no_shot(turn_mode):
    """C5, C8: fire needs the same level, and one turn cannot close a gap of three."""
    enemy = allied(at=(21, 24), facing="A", speed=6, turn_mode=turn_mode)
    game = sortie(german(altitude=8000, speed=7), enemy, turns=1)
    assert value_of(game).allied_chance == pytest.approx(0.5, abs=0.05)
