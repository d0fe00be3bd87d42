"""What the bots and the listings expect in Richthofen's War, against the referee's previews."""

import random
from dataclasses import replace

import numpy as np
import pytest

import immelmann
from immelmann.bots.ace import Ace
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.bots.tactics import tactics_for
from immelmann.core.errors import IllegalOrder
from immelmann.core.variants import Variant, wrap
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.gunnery import Gunnery, Modifier
from immelmann.rules.richthofen.sighting import EndObserver, ShotEligibility, Sighting
from immelmann.rules.richthofen.variants import VARIANTS
from tests.rules.richthofen.variants.dealing import hold_fire, played
from tests.sky import TWO_SEATER, allied, events, fight, german, refused

BUILT_IN = [[], *([each.name, *each.needs] for each, _ in VARIANTS)]
SLOW = {"max_speed": 6, "speed": 5, "dive_speed": 5, "overdive_speed": 6, "max_climb": 100, "max_dive": 100}


def modifier(value, applies):
    """Return a variant's `apply` that adds one modifier, as docs/variants.md teaches."""

    def house_rule(aim):
        if applies(aim):
            yield Modifier("house rule", value, "R18")

    def apply(parts, charts):
        return replace(
            parts, gunnery=replace(parts.gunnery, modifiers=(*parts.gunnery.modifiers, house_rule))
        )

    return apply


def layer(part, cls):
    """Return a variant's `apply` that wraps one part."""
    return lambda parts, charts: replace(parts, **{part: wrap(getattr(parts, part), cls)})


class NoClimbWhenHit(Flight):
    def check_height(self, plane, limits, rise):
        if plane.hits and rise > 0:
            raise IllegalOrder("R6", "a damaged aircraft cannot climb")
        super().check_height(plane, limits, rise)


class NoLeftTurns(Flight):
    def turn_cost(self, budget, cursor, turn):
        if turn.startswith("L"):
            raise IllegalOrder("R4", "nobody turns left")
        return super().turn_cost(budget, cursor, turn)


class NoLongShots(Sighting):
    def sights(self, gunnery, gun, attacking, enemy, ending):
        return enemy.seen[1] >= -2 and super().sights(gunnery, gun, attacking, enemy, ending)


class WorseWhenHit(Gunnery):
    def modifiers_for(self, aim):
        return (*super().modifiers_for(aim), Modifier("shaken", -aim.firer.hits, "R18"))


class BetterWhenFast(Gunnery):
    def modifiers_for(self, aim):
        return (*super().modifiers_for(aim), Modifier("fast", aim.firer.speed // 2, "R18"))


class NorthernObserver(EndObserver):
    """Earns nothing unless the path has faced north in an even row, and so makes no promise of `hexes`."""

    start, hexes = False, None

    def advance(self, memory, leg):
        return memory or (leg.at[1] % 2 == 0 and leg.facing == 0)

    def conclude(self, memory, plane, ending):
        return super().conclude(None, plane, ending) if memory else []


class OnlyAfterFlyingNorth(ShotEligibility):
    def observers(self, context):
        return [NorthernObserver(context, context.lines)]


OUTSIDE = {
    "slow-target": modifier(2, lambda aim: aim.target.speed <= 4),
    "damaged-firer": modifier(-3, lambda aim: aim.firer.hits),
    "fast-firer": modifier(2, lambda aim: aim.firer.speed >= 5),
    "thin-air": modifier(-2, lambda aim: aim.firer.altitude > 2000),
    "first-turn": modifier(1, lambda aim: aim.segment < 2 and aim.firer.at[1] % 2),
    "straight-in": modifier(3, lambda aim: aim.firer.trail and set(aim.firer.trail.steps) == {"F"}),
    "no-climb": layer("flight", NoClimbWhenHit),
    "no-left": layer("flight", NoLeftTurns),
    "no-long-shots": layer("sighting", NoLongShots),
    "shaken": layer("gunnery", WorseWhenHit),
    "fast": layer("gunnery", BetterWhenFast),
    "north": layer("eligibility", OnlyAfterFlyingNorth),
}


@pytest.fixture(autouse=True)
def outside_variants(register_variant):
    for name, apply in OUTSIDE.items():
        register_variant("richthofen", Variant(name, name, "A house rule.", "Ours"), apply)


def position(seed, variants):
    """Return a game in which a damaged German, to move, has a two-seater a few hexes ahead."""
    luck = random.Random(seed)
    target = allied(
        at=(luck.randint(20, 22), luck.randint(21, 22)),
        facing=luck.choice(["N", "NE", "S"]),
        altitude=luck.choice([1950, 2000, 2100]),
        type=TWO_SEATER,
        kills=luck.choice([0, 5]),
        **SLOW | {"speed": 4 + seed % 2},
    )
    return fight(german(hits=2, kills=luck.choice([0, 10]), **SLOW), target, variants=variants)


def best(shots):
    return max((shot["expected"] for shot in shots), default=0)


def check_grid(game, aircraft="g"):
    """Check that a sample of the bots' ends can be flown, and give the hits that the bots expect."""
    grid, luck = tactics_for(game, [aircraft], aircraft, "").grid, random.Random(0)
    hits = sum(grid.hits.values(), np.zeros(grid.open.shape))
    with_shots, without = (np.argwhere(grid.open & each).tolist() for each in (hits > 0, hits == 0))
    for places in (with_shots, without):
        for place in luck.sample(places, min(12, len(places))):
            ends = grid.ends(*place)
            assert ends[0].hits == pytest.approx(hits[tuple(place)])
            for end in (ends[0], luck.choice(ends)):
                preview = game.preview(aircraft, grid.order(end))
                assert (tuple(preview["at"]), preview["altitude"]) == (end.at, end.altitude)
                assert end.hits == pytest.approx(best(preview["shots"]))
    return len(with_shots)


def check_listing(game):
    """Check the hits and the harm of a sample of the results that the page is given.

    Return how many had any.
    """
    luck, found = random.Random(0), 0
    for results in luck.sample(list(game.moves("g")), 5):
        firing = np.flatnonzero(results.hits + results.harm).tolist()
        found += len(firing)
        for index in [*luck.sample(firing, min(8, len(firing))), luck.randrange(len(results.row))]:
            preview = game.preview("g", results.order(index))
            assert results.hits[index] == pytest.approx(best(preview["shots"]))
            assert results.harm[index] == pytest.approx(best(preview["exposed_to"]))
    return found


@pytest.mark.parametrize(
    "variants",
    [*BUILT_IN, *([name] for name in OUTSIDE), ["advanced", "first-turn"], ["five-second", "straight-in"]],
    ids=str,
)
def test_the_hits_that_bots_and_listings_expect_equal_the_previews(variants):
    games = [position(seed, variants) for seed in range(3)]
    assert sum(map(check_grid, games)) and sum(map(check_listing, games))


@pytest.mark.parametrize("variants", [[], ["slow-target"], ["no-left"]], ids=str)
def test_and_in_a_move_that_opens_with_a_card(variants):
    game = played("loop", False, variants=variants)
    assert check_grid(game, "a")


def test_and_where_the_card_stops_at_the_edge():
    game = played("falling-leaf", False, attacker={"at": (1, 28)}, defender={"at": (1, 19)})
    grid = tactics_for(game, ["a"], "a", "").grid
    (row,) = np.flatnonzero((grid.column == 1) & (grid.row == 19))
    assert "speed 8 falling-leaf left" in {grid.order(end) for end in grid.ends(row, 0)}


@pytest.mark.parametrize("followed", [True, False])
def test_bots_fear_only_the_fire_that_a_card_allows(followed):
    """`a` circles just ahead of `g`. Only a follower may fire on it, whether now or in its own move."""
    game = played("tight-circle", followed)
    grid = tactics_for(game, ["a"], "a", "").grid
    assert (bool(grid.harm.any()), grid.reply("g") is not None) == (followed, followed)


def test_a_following_bot_fears_no_defensive_fire():
    game = played("loop", True)
    game.play("a", "speed 9 loop 3 F1")
    assert tactics_for(game, ["g"], "g", "").grid.harm is None


def test_a_bot_does_not_provoke_an_eluded_attacker_whose_reply_is_stronger():
    game = played("tight-circle", False, defender={"type": TWO_SEATER, "at": (21, 18)})
    game.play("a", "tight-circle")
    assert list(game.legal("a")) == ["fire rear g", "hold"]
    assert immelmann.bot("ace", seed=1).choose(game.view("a"), "a") == "hold"


@pytest.mark.parametrize("variants", [*BUILT_IN, *([name] for name in OUTSIDE)], ids=str)
def test_only_built_in_rules_that_judge_a_move_by_its_end_are_read_from_tables(variants):
    grid = tactics_for(position(0, variants), ["g"], "g", "").grid
    by_paths = {"advanced", "shadowing", *OUTSIDE}
    assert isinstance(grid, TableMoveGrid) == by_paths.isdisjoint(variants)


@pytest.mark.parametrize(("altitude", "ceiling"), [(50, 5000), (2000, 2050)])
def test_one_place_is_free_exactly_where_the_whole_grid_is_open(altitude, ceiling):
    """The move is cut short by an edge, by another aircraft, and by the ground or the ceiling."""
    mover = german(at=(2, 20), altitude=altitude, ceiling=ceiling, **SLOW)
    grid = tactics_for(fight(mover, allied(at=(2, 15), altitude=altitude)), ["g"], "g", "").grid
    places = np.argwhere(grid.open_sky.open).tolist()
    free = [grid.is_free(*grid.where(*place)) for place in places]
    assert free == [grid.open[row, column] for row, column in places]
    assert any(free) and not all(free)


@pytest.mark.parametrize(
    "variants", [[], ["slow-target"], ["damaged-firer"], ["no-climb"], ["shaken"]], ids=str
)
def test_the_reply_that_bots_fear_is_that_of_the_real_enemy(variants):
    """The German has no move but one hex ahead, and the damaged enemy is behind it and 200 m below."""
    crawling = {"speed": 1, "min_speed": 1, "max_speed": 1, "schedule": "A", "max_climb": 0, "max_dive": 0}
    enemy = allied(at=(21, 26), facing="N", altitude=1800, hits=2, **SLOW)
    game = fight(german(at=(21, 21), **crawling), enemy, variants=variants)
    grid = tactics_for(game, ["g"], "g", "").grid
    (feared,) = grid.reply("a")[(grid.column == 21) & (grid.row == 20), grid.altitude == 2000]
    game.play("g", "F1")
    hold_fire(game)
    orders = (
        each.order(index) for each in game.moves("a") if not each.risk for index in each.hits.nonzero()[0]
    )
    assert feared == pytest.approx(max(best(game.preview("a", order)["shots"]) for order in orders))


@pytest.mark.parametrize("variants", BUILT_IN, ids=str)
def test_two_variants_that_wrap_one_part_both_take_effect(variants):
    mover = german(hits=1, **SLOW | {"speed": 6})
    game = fight(
        mover, allied(at=(21, 21), facing="N"), variants=[*variants, "no-climb", "no-left", "shaken", "fast"]
    )
    speed = game.state.planes["g"].speed
    assert "cannot climb" in refused(game, "g", f"climb 50 F{speed - 1}", "R6")
    assert "turns left" in refused(game, "g", f"F1 L F{speed - 2}", "R4")
    (shot,) = game.preview("g", f"F{speed}")["shots"]
    assert {"shaken", "fast"} <= {each["name"] for each in shot["modifiers"]}
    # The built-in variant's own changes to the same two parts are still in force.
    if "advanced" in variants:
        refused(game, "g", "F1 RR F2", "V1")
        assert "effective_fire" in shot
    if "basic" in variants:
        assert shot["critical"] == 0 and game.preview("g", "dive 100 F6")
    if "five-second" in variants:
        refused(game, "g", "speed 1 F1", "R3")
        game.play("g", "F3")
        game.play("g", "fire a", dice=[5, 6, 1])
        assert events(game, "confirm")


@pytest.mark.parametrize("variant", ["advanced", "slow-target"])
def test_the_ace_can_list_replies_in_a_game_with_a_balloon(variant):
    missions = [{"kind": "balloons", "side": "allied", "at": [35, 30]}]
    game = fight(german(**SLOW), allied(at=(21, 20), **SLOW), variants=[variant], missions=missions)
    assert game.preview("g", Ace("1", work=8).choose(game.view("g"), "g"))


def test_a_wrapped_flight_stays_in_force_when_a_card_is_flown():
    game = played("loop", False, variants=["no-left"])
    assert "turns left" in refused(game, "a", "loop 1 L F3", "R4")
    assert game.preview("a", "loop 1 R F3")


@pytest.mark.parametrize("later", ["basic", "advanced", "five-second"])
def test_a_modifier_that_is_applied_first_outlives_the_built_in_variants(later):
    VARIANTS.insert(0, VARIANTS.pop([each.name for each, _ in VARIANTS].index("damaged-firer")))
    game = fight(german(hits=2), allied(at=(21, 19), facing="N"), variants=[later, "damaged-firer"])
    (shot,) = game.preview("g", f"F{game.state.planes['g'].speed}")["shots"]
    assert {"name": "house rule", "value": -3, "rule": "R18"} in shot["modifiers"]


def test_the_parts_keep_the_names_that_were_released():
    parts = immelmann.new_game("pup-v-albatros").setup.rules.config.parts
    other = ShotEligibility()
    assert replace(parts, lookout=other).eligibility is other and parts.lookout is parts.eligibility
    assert replace(parts, bars=(print,)).attack_restrictions == (print,) and parts.windows == ()
