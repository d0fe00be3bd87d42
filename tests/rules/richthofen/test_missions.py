"""R21-R24. The Allies fly each mission, and the German trench is row 20."""

from collections import Counter
from itertools import cycle

import pytest

import immelmann
from immelmann.bots.ace import Ace
from immelmann.game.setup import set_up
from immelmann.lab import bot_game
from immelmann.rules.richthofen.variants import VARIANTS
from tests.rules.richthofen.test_legal import cases
from tests.sky import TWO_SEATER, allied, events, fight, german, refused, scenario, seen

# From an odd column, heading SE: four hexes along a trench, ending as it began.
ALONG = "F1 L F1 R F1 L F1 R"
LEAVER = german(at=(40, 35), facing="S")


def alone(kind, *aircraft, enemy=LEAVER, variants=(), **mission):
    """The German leaves with his first move, which gives the Allies 5 points."""
    missions = [{"kind": kind, "side": "allied", **mission}]
    game = fight(*aircraft, enemy, missions=missions, variants=variants)
    game.play("g", "exit" if enemy is LEAVER else "F8")
    return game


def fly(game, *orders):
    for order in orders:
        while "a" not in game.waiting:
            game.play(next(iter(game.waiting)), "hold")
        game.play("a", order)
    return game


def scored(game, rule):
    return sum(each["points"] for each in game.view()["score_sheet"] if each["rule"] == rule)


def camera(altitude=2500, **more):
    return allied(at=(5, 20), facing="SE", altitude=altitude, type=TWO_SEATER, **more)


HOME = ("F1 LL F4", "F8", "F7 exit")


def test_fifteen_hexes_and_home_score_20():
    game = fly(alone("photographs", camera()), *[ALONG] * 3)
    assert "12 of 15" in game.view("a")["missions"][0]["prompt"]
    assert game.preview("a", ALONG)["missions"][0]["words"].endswith("a strip of 15 out of 15.")
    assert scored(fly(game, ALONG), "R21") == 0
    assert fly(game, *HOME).outcome.points == {"allied": 25, "german": 0}


@pytest.mark.parametrize(
    ("altitude", "orders"),
    [
        (2450, [*[ALONG] * 4, *HOME]),
        (2500, [*[ALONG] * 3, *HOME]),
        (2500, [*[ALONG] * 3, f"speed 9 climb 50 {ALONG}", "speed 8 F1 LL F4", *HOME[1:]]),
        (2500, [*[ALONG] * 4, "F1 R F6", "F8", "F1 exit"]),
    ],
    ids=["too low", "twelve hexes", "two heights", "the wrong edge"],
)
def test_photographs_that_fail(altitude, orders):
    game = fly(alone("photographs", camera(altitude)), *orders)
    assert game.outcome.points == {"allied": 5, "german": 5}


def test_photographs_need_a_two_seater_and_its_observer():
    with pytest.raises(immelmann.InputError, match="no two-seater"):
        alone("photographs", allied())
    game = alone("photographs", camera(), enemy=german(at=(5, 30), altitude=2500))
    game.play("g", "fire a", dice=[4, 4, 3, 3])
    assert seen(game, "a")["observer_dead"] and "missions" not in game.preview("a", ALONG)


def test_a_stretch_is_secret_until_it_is_photographed():
    game, other = (alone("photographs", camera(), at=at) for at in ("1520", "3020"))
    assert game.view("g") == other.view("g") and game.view() == other.view()
    fly(game, ALONG)
    assert game.view("g")["missions"][0]["area"] == [[column, 20] for column in range(8, 23)]
    assert game.view("g")["missions"][0]["marked"] == [[8, 20], [9, 20]] and not game.view("a")["can_undo"]


def test_paths_that_photograph_other_hexes_are_other_results():
    game = alone("photographs", camera(speed=5))
    previews = [game.preview("a", order) for order in game.legal("a", speed=6, altitude=2500)]

    def result(preview):
        taken = frozenset(
            leg["at"][0] for leg in preview["path"] if leg["at"][1] == 20 and leg["step"] == "F"
        )
        return tuple(preview["at"]), preview["facing"], preview["status"], taken

    def paths(begun):
        steering = game.moves("a").steer(begun)
        yield from [begun] * steering["finished"]
        for onward in {each["order"] for each in steering["next"].values() if "order" in each}:
            yield from paths(onward)

    every = {result(game.preview("a", order)) for order in paths("speed 6")}
    assert Counter(map(result, previews)) == Counter(every) and len(every) > len({each[:3] for each in every})


def strafer(**more):
    return allied(**{"at": (5, 20), "facing": "SE", "altitude": 350} | more)


def test_a_box_marks_each_new_hex_for_a_point():
    game = fly(alone("strafing", strafer()), ALONG, "strafe")
    assert (scored(game, "R22"), seen(game, "a")["ammo"]["front"]) == (4, 9)
    fly(game, "F1 LLL F1", "strafe")
    assert scored(game, "R22") == 5


@pytest.mark.parametrize(
    ("start", "order"),
    [({"altitude": 400}, ALONG), ({"at": (5, 19)}, "F8"), ({}, f"speed 9 climb 50 {ALONG}")],
)
def test_no_strafing_from_too_high_or_off_the_trench(start, order):
    assert fly(alone("strafing", strafer(**start)), order).waiting == {"a": "move"}


def test_strafing_takes_the_place_of_an_attack_and_heats_the_guns():
    game = alone("strafing", strafer(), enemy=german(at=(13, 31), altitude=350))
    fly(game, "F1 L F1 R F4")
    assert [shot["target"] for shot in game.preview("a", "hold")["shots"]] == ["g"]
    game.play("a", "strafe")
    assert game.waiting == {"g": "move"} and seen(game, "a")["last_fired"] == {"front": 1}


def test_empty_guns_are_asked_too_and_cannot_strafe():
    full, empty = (fly(alone("strafing", strafer(ammo=n), enemy=german(at=(40, 28))), ALONG) for n in (10, 0))
    assert full.view("g") == empty.view("g")
    refused(empty, "a", "strafe", "R14")


def bomber(**more):
    return alone("bombing", allied(at=(21, 20), speed=10, schedule="C", **more), at="2125")


ROUND = ("F1 RRR F4", "F4 RRR F1")  # from 2130 heading S, back to 2124


def test_a_second_pass_bombs():
    game = fly(bomber(), "F10", ROUND[0])
    assert scored(game, "R23") == 0, "the way back is another heading"
    assert fly(game, "F4 RRR F1").view("a")["missions"][0]["progress"]["passes"]
    assert fly(game, "F10").outcome.points["allied"] == 25


@pytest.mark.parametrize("second", ["speed 9 F9", "climb 50 F9", "F1 R F8"])
def test_a_pass_at_another_speed_or_height_or_with_a_turn_does_not(second):
    assert scored(fly(bomber(), "F10", "F1 RRR F4", "F4 RRR F1", second), "R23") == 0


def test_no_pass_counts_above_2500_m():
    assert not events(fly(bomber(altitude=2550), "F10"), "pass", "a")


def test_the_target_and_its_passes_are_secret_until_it_is_bombed():
    game, other = (
        fly(alone("bombing", allied(at=(21, 20), speed=10), at=at), "F10") for at in ("2125", "1030")
    )
    assert game.view("g") == other.view("g") and game.view() == other.view()
    assert events(game, "pass", "a") and not events(other, "pass", "a")
    done = fly(bomber(), "F10", *ROUND, "F10")
    assert done.view("g")["missions"][0]["marked"] == [[21, 25]]


def buster(altitude=800, row=17, enemy=LEAVER, **mission):
    """F8 leaves it two hexes from the balloon."""
    mission = {"at": "2127", "sites": [], "machine_guns": 0, "cannon": 0} | mission
    game = alone("balloons", allied(at=(21, row), altitude=altitude), enemy=enemy, **mission)
    game.play("balloon", "hold")
    return fly(game, "F8")


@pytest.mark.parametrize(
    ("dice", "hits", "status", "points"), [([3, 3], 11, "tethered", 0), ([3, 4], 12, "down", 15)]
)
def test_twelve_hits_bring_a_balloon_down(dice, hits, status, points):
    pair = allied(at=(21, 17), altitude=800), allied("b", (21, 35), "N", altitude=800, speed=6)
    game = alone("balloons", *pair, at="2127", sites=[], machine_guns=0, cannon=0)
    for aircraft, order in (("balloon", "hold"), ("a", "F8"), ("b", "F6"), ("a", "fire balloon")):
        game.play(aircraft, order)
    game.play("b", "fire balloon", dice=[5, 6, *dice])  # A2: 11 is 9 hits, 6 is 2 and 7 is 3
    balloon = game.view()["aircraft"]["balloon"]
    assert (balloon["hits"], balloon["status"], scored(game, "R24")) == (hits, status, points)


def test_a_balloon_cannot_be_attacked_from_above():
    assert "fire" in buster(750).waiting.values()
    assert "fire" not in buster(850).waiting.values()


def alight():
    game = buster(enemy=german(at=(3, 30)))
    game.play("a", "fire balloon", dice=[4, 4])  # A2: 8 is 4 hits and a critical
    game.play("g", "F8")
    return game


@pytest.mark.parametrize(
    ("order", "die", "risk", "status"),
    [
        ("F8", 6, 1, "down"),
        ("F1 RR F4", 2, 1 / 3, "down"),
        ("F1 RR F4", 3, 1 / 3, "flying"),
        ("dive 250 F10 R", 6, 1, "down"),
        ("dive 300 F10 R", 1, 0, "flying"),
    ],
)
def test_a_critical_sets_it_alight_through_the_next_move(order, die, risk, status):
    game = alight()
    assert (game.view()["aircraft"]["balloon"]["status"], scored(game, "R24")) == ("burning", 15)
    assert game.preview("a", order)["risk"] == pytest.approx(risk)
    game.play("a", order, dice=[die])
    assert seen(game, "a")["status"] == status
    assert game.outcome or game.view()["aircraft"]["balloon"]["status"] == "down"


def test_the_winch_and_safety_on_the_ground():
    game = alone("balloons", allied())
    assert list(game.legal("balloon")) == ["down", "hold"]
    refused(game, "balloon", "up", "R24")
    game = alone("balloons", allied(), altitude=100)
    game.play("balloon", "down")
    fly(game, "F8").play("balloon", "down")
    assert game.outcome.points == {"allied": 5, "german": 0}
    with pytest.raises(immelmann.InputError, match="ceiling of 800"):
        alone("balloons", allied(), altitude=850)


def over_a_site(altitude, hexes, **pieces):
    game = buster(altitude, at="0530", sites=[[21, 25 + hexes]], **pieces)
    game.play("balloon", "hold")
    return game


@pytest.mark.parametrize(
    ("piece", "altitude", "hexes", "fires"),
    [
        ("machine_guns", 600, 1, True),
        ("machine_guns", 650, 1, False),
        ("machine_guns", 600, 2, False),
        ("cannon", 2000, 2, True),
        ("cannon", 2050, 2, False),
        ("cannon", 2000, 3, False),
    ],
)
def test_the_reach_of_ground_guns(piece, altitude, hexes, fires):
    assert ("fire a" in over_a_site(altitude, hexes, **{piece: 1}).legal("gun-1")) == fires


def test_a_gun_reads_column_c_at_range_2_and_is_then_known():
    game = over_a_site(500, 0, cannon=1)
    assert game.view("a")["aircraft"]["gun-1"]["piece"] is None
    assert game.view("g")["aircraft"]["gun-1"]["piece"] == "cannon"
    game.play("gun-1", "fire a", dice=[4, 5])  # k = 9 - 2 - 2
    assert (seen(game, "a")["hits"], game.view("a")["aircraft"]["gun-1"]["piece"]) == (3, "cannon")


def test_a_dummy_is_asked_as_a_gun_is():
    game = over_a_site(500, 0)
    assert game.waiting == {"gun-1": "fire"} and list(game.legal("gun-1")) == ["hold"]
    refused(game, "gun-1", "fire a", "R24")


def test_the_pieces_are_dealt_by_lot_and_no_bot_can_see_them():
    games = [immelmann.new_game("balloon-buster", seed=seed) for seed in range(4)]
    deals = [
        [each["piece"] for each in game.view("fokker")["aircraft"].values() if "piece" in each]
        for game in games
    ]
    assert len(set(map(tuple, deals))) > 1
    assert all(Counter(deal) == {None: 1, "machine-gun": 2, "cannon": 1, "dummy": 3} for deal in deals)
    assert len({Ace("1", work=4).choose(game.view("spad"), "spad") for game in games}) == 1


DONE = {"photographs": 20, "strafing": 15, "bombing": 20, "balloons": 15}


def unopposed(kind, seed, variants=(), level="veteran"):
    kinds = {"photographs": "R.E.8", "bombing": "Airco DH.4"}
    flier = {"id": "a", "type": kinds.get(kind, "Sopwith Camel"), "side": "allied", "at": [6 + 3 * seed, 6]}
    flier |= {"facing": ("S", "SE", "SW")[seed % 3], "altitude": 2300 if kind in kinds else 1000}
    # He has no height to glide, and is down at once.
    hulk = german(altitude=50, hits=19, max_speed=8)
    start = scenario(flier, hulk, missions=[{"kind": kind, "side": "allied"}], variants=variants)
    flown = bot_game.play(set_up(start), seed, {"allied": level, "german": "novice"})
    assert not flown.failures
    return flown.game.state.mission_points.get(kind, {}).get("allied", 0) >= DONE[kind]


@pytest.mark.slow
@pytest.mark.parametrize("kind", DONE)
def test_unopposed_the_veteran_completes_nine_in_ten(kind):
    assert sum(unopposed(kind, seed) for seed in range(10)) >= 9


ALONE = [(each.name,) for each, _ in VARIANTS if not each.needs]


@pytest.mark.parametrize(("kind", "variant"), cases(list(zip(cycle(DONE), ALONE)), DONE, ALONE), ids=str)
def test_the_ace_completes_each_under_each_variant(kind, variant):
    assert any(unopposed(kind, seed, variant, "ace") for seed in (4, 5))
