"""In Flying Circus the tables, and so the bots, agree with the referee under every variant."""

import random
from dataclasses import replace

import msgspec
import numpy as np
import pytest

import immelmann
from immelmann.bots.games.circus.move_grid import Plots
from immelmann.core.errors import IllegalOrder
from immelmann.core.variants import Variant, wrap
from immelmann.rules.circus.flight import Flight
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.movement import Plotting
from immelmann.rules.circus.notation import CLIMB
from immelmann.rules.circus.sighting import Sighting
from tests.rules.circus.sorties import SIGHTS, allied, german, hold_fire, sortie
from tests.sky import refused


def modifier(name, value, applies):
    class Layer(Gunnery):
        def modifiers(self, aim):
            return [*super().modifiers(aim), (name, value)] if applies(aim) else super().modifiers(aim)

    return Layer


class LongRearGuns(Gunnery):
    def covers(self, mount, seen):
        return super().covers(mount, seen) or (mount == "ring" and seen[1] > 0)


class FireDownwards(Gunnery):
    """An aircraft may also fire at one a level below it."""

    def shot(self, aim):
        if aim.firer.altitude == aim.target.altitude + 1000:
            aim = aim._replace(firer=msgspec.structs.replace(aim.firer, altitude=aim.target.altitude))
        return super().shot(aim)


class DearLeftTurns(Flight):
    def turn_cost(self, mode, flown, turn):
        cost = super().turn_cost(mode, flown, turn)
        return cost + 1 if cost is not None and turn == "L" else cost


class OneTurnAPlot(Flight):
    def turn_cost(self, mode, flown, turn):
        return None if flown.strip("F") else super().turn_cost(mode, flown, turn)


class StiffInADive(Flight):
    def turn_mode(self, plane, ratings):
        return self.turn_modes["E"] if plane.dived else super().turn_mode(plane, ratings)


class FullThrottle(Flight):
    def set_off(self, plane, ratings, change, pitch):
        if change <= 0 and plane.speed < self.top_speed(plane, ratings):
            raise IllegalOrder("house", "every plot must gain speed if it can")
        return super().set_off(plane, ratings, change, pitch)


LAYERS = {
    "slow-target": modifier("slow target", +2, lambda aim: aim.target.speed <= 6),
    "damaged-firer": modifier("damaged firer", -3, lambda aim: aim.firer.hits > 0),
    "thin-air": modifier("thin air", +2, lambda aim: aim.firer.altitude >= 5000),
    "second-turn": modifier("second turn", -2, lambda aim: aim.turn == 2),
    "long-rear-guns": LongRearGuns,
    "fire-downwards": FireDownwards,
    "dear-left-turns": DearLeftTurns,
    "one-turn": OneTurnAPlot,
    "stiff-dives": StiffInADive,
    "full-throttle": FullThrottle,
}


@pytest.fixture(autouse=True)
def house_rules(register_variant):
    for name, layer in LAYERS.items():
        part = "flight" if issubclass(layer, Flight) else "gunnery"

        def apply(parts, charts, part=part, layer=layer):
            return replace(parts, **{part: wrap(getattr(parts, part), layer)})

        register_variant("circus", Variant(name, name, "A house rule.", "The tests"), apply)


def position(seed, variants):
    """Return a game in which two damaged two-seaters are about to plot, close enough to meet."""
    rng = random.Random(seed)
    crews = {"rear_gun": "ring", "hits": 1, "turn_mode": "C", "climb_steps": 1}
    own = german(at=(21, 22), facing=rng.choice("AF"), speed=7, **crews)
    enemy = allied(at=(rng.randint(19, 22), rng.randint(15, 17)), facing=rng.choice("CD"), speed=5, **crews)
    game = sortie(own, enemy, variants=variants, dice=[6, 6])
    hold_fire(game)
    return game


def expected(previews, key):
    return [sum(shot["expected"] for shot in preview[key]) for preview in previews]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
@pytest.mark.parametrize(
    "variants", [[], ["tailing"], *([name] for name in LAYERS), ["tailing", *LAYERS]], ids=str
)
def test_the_hits_that_the_bots_expect_equal_the_previews(variants, seed):
    game = position(seed, variants)
    moves = game.moves("g").supposing("still")
    plots, enemy = Plots(moves), game.state.planes["a"]
    previews = [moves.preview(plots.order(index)) for index in range(len(plots.row))]
    given, taken = expected(previews, "shots"), expected(previews, "exposed_to")
    assert any(given) and any(taken)
    assert plots.hits_on([enemy]) == pytest.approx(given)
    assert sum(plots.shots(enemy, plots.mover, plots.entries(enemy), own=False)) == pytest.approx(taken)
    assert [hits for results in moves for hits in results.hits] == pytest.approx(given)
    assert [harm for results in moves for harm in results.harm] == pytest.approx(taken)
    ends = [plots.plane(index).position() for index in range(len(plots.row))]
    assert ends == [{key: preview[key] for key in ends[0]} for preview in previews]


def test_a_meeting_with_an_enemy_who_has_two_ends_is_the_mean_of_the_shots_at_each():
    game = position(0, [])
    plots, theirs = Plots(game.moves("g")), Plots(game.moves("a"))
    own = [plots.plane(index) for index in range(len(plots.row))]
    hexes = [(each.at, each.altitude) for each in own]
    ends = [theirs.plane(index) for index in range(len(theirs.row))]
    in_reach = [index for index, end in enumerate(ends) if (end.at, end.altitude) in hexes]
    chances = np.zeros(len(ends))
    chances[[in_reach[0], in_reach[-1]]] = 0.25, 0.75
    given, taken, contest = np.zeros((3, len(own)))
    for index in np.flatnonzero(chances):
        end, chance = ends[index], chances[index]
        given += chance * plots.hits_on([end])
        taken += chance * sum(plots.shots(end, plots.mover, plots.entries(end), own=False))
        contest += [chance * (each == (end.at, end.altitude)) for each in hexes]
    assert given.any() and taken.any() and contest.any()
    assert np.array(plots.meet(theirs, chances)) == pytest.approx(np.array([given, taken, contest]))


@pytest.mark.parametrize("name", LAYERS)
def test_each_house_rule_changes_the_table_and_the_veteran_can_play_it(name):
    plain, changed = (position(0, variants) for variants in ([], [name]))
    hits = [Plots(game.moves("g")).hits_on([game.state.planes["a"]]).tolist() for game in (plain, changed)]
    harm = [[each for results in game.moves("g") for each in results.harm] for game in (plain, changed)]
    assert hits[0] != hits[1] or harm[0] != harm[1]
    changed.play("g", immelmann.bot("veteran", 1).choose(changed.view("g"), "g"))


@pytest.mark.parametrize(("built_in", "chart"), [([], {}), (["tailing"], {"crossing": 2})])
def test_two_house_rules_that_wrap_gunnery_both_take_effect(built_in, chart):
    head_on = german(at=(21, 20), hits=1), allied(at=(21, 17), speed=5)
    game = sortie(*head_on, variants=[*built_in, "slow-target", "damaged-firer"])
    (shot,) = game.preview("g", "fire a")["shots"]
    found = {each["name"]: each["value"] for each in shot["modifiers"]}
    assert found == chart | {"slow target": 2, "damaged firer": -3}


@pytest.mark.parametrize("built_in", [[], ["tailing"]])
def test_two_house_rules_that_wrap_flight_both_take_effect(built_in):
    game = sortie(german(turn_mode="C"), variants=[*built_in, "dear-left-turns", "one-turn"])
    assert game.preview("g", "4A 4B")["facing"] == "NE"
    assert "1 point over" in refused(game, "g", "4A 4F", "C6")
    refused(game, "g", "2A 2B 2C", "C6")
    straight, right, left = (
        ["10A"],
        [f"{n}A {8 - n}B" for n in range(1, 9)],
        [f"{n}A {7 - n}F" for n in range(1, 8)],
    )
    assert sorted(game.legal("g", speed=10, altitude=5000)) == sorted(straight + right + left)


def test_the_warning_of_a_forced_exit_follows_a_house_rule():
    """At 2103, heading north, one turn leaves the edge still ahead, and a second saves the aircraft."""
    plain, changed = (sortie(german(at=(21, 12), min_speed=8), variants=each) for each in ([], ["one-turn"]))
    assert not plain.preview("g", "RS 1 9A")["only_exit_next"]
    assert changed.preview("g", "RS 1 9A")["only_exit_next"]


def test_a_tailer_obeys_a_house_rule_that_wraps_the_plotting_phase(register_variant):
    class NoClimbing(Plotting):
        def take(self, transition, aircraft, order):
            if self.preview(transition.config, transition.state, aircraft, order)["pitch"] == CLIMB:
                raise IllegalOrder("house", "nobody climbs")
            super().take(transition, aircraft, order)

    about = Variant("no-climbing", "No climbing", "A house rule.", "The tests")
    register_variant("circus", about, lambda parts, charts: parts.wrap_phase("plot", NoClimbing))
    in_line = german(at=(21, 28)), allied(at=(21, 22), facing="A")
    game = sortie(*in_line, variants=["tailing", "no-climbing"], dice=[SIGHTS, SIGHTS])
    hold_fire(game)
    for aircraft in ("a", "g"):
        assert game.waiting == {aircraft: "plot"}
        with pytest.raises(IllegalOrder, match="nobody climbs"):
            game.play(aircraft, "RS 1 CL 9A")
        game.play(aircraft, "10A")


def test_a_house_rule_that_wraps_sighting_bars_fire_and_leaves_the_tables_true(register_variant):
    class Cloud(Sighting):
        def sees(self, transition, plane, enemy):
            return plane.side == "german" and super().sees(transition, plane, enemy)

    about = Variant("cloud", "Cloud", "The Allies sight nobody.", "The tests")
    register_variant("circus", about, lambda parts, charts: parts.wrap_phase("sight", Cloud))
    assert sortie(german(at=(21, 20)), allied(at=(21, 17)), variants=["cloud"]).waiting == {"g": "fire"}
    test_the_hits_that_the_bots_expect_equal_the_previews(["cloud"], 0)


@pytest.mark.parametrize("level", ["novice", "veteran", "ace"])
def test_every_level_returns_fire_with_the_gun_that_it_has_left(level):
    two_seater = allied(at=(21, 25), rear_gun="ring")
    game = sortie(german(), german("h", at=(21, 22), facing="D"), two_seater)
    for aircraft, order in [("a", "fire g"), ("g", "fire a"), ("h", "fire a")]:
        game.play(aircraft, order)
    assert immelmann.bot(level, 1).choose(game.view("a"), "a") == "fire rear h"
