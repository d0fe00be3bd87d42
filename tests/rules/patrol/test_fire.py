"""P7-P12."""

import pytest

from tests.rules.patrol.patrols import (
    MISS,
    PASSES,
    UNARMED,
    allied,
    arriving,
    edit,
    fire,
    german,
    lined_up,
    patrol,
    straight_on,
)
from tests.sky import events, refused, seen

REAR = {"deck_guns": 0, "rear_gun": True}
JAMS = range(1, 6)


def shot(game, order="fire a"):
    (only,) = game.preview("g", order)["shots"]
    return only


def nameable(at, altitude=5000, naming="target a"):
    game = patrol(arriving(allied, "a", at, "E", altitude=altitude), german(at=(0, 6)))
    game.play("a", "F6")
    return any(each["order"].endswith(f"F6 {naming}") for each in game.preview("g", "F6")["namings"])


def test_three_squares_and_150_ft_are_range_450():
    assert shot(lined_up((0, -3), altitude=5150))["range"] == 450
    assert nameable((0, -3), 5200) and not nameable((0, -3), 5250)


def test_forward_guns_cover_22_and_a_half_degrees():
    squares = [(east, south) for east in range(-3, 4) for south in range(-6, 1) if (east, south) != (0, 0)]
    wide = {(side * east, -south) for side in (-1, 1) for east, south in [(1, 3), (1, 4), (1, 5), (2, 5)]}
    assert {at for at in squares if nameable(at)} == {(0, -n) for n in range(1, 6)} | wide


@pytest.mark.parametrize(
    ("at", "altitude", "covered"),
    [
        ((2, -2), 5000, False),
        ((2, -1), 5000, True),
        ((1, 3), 4900, True),
        ((0, 2), 5000, False),
        ((0, 2), 5050, True),
        ((0, 0), 5100, True),
        ((0, 0), 4900, False),
    ],
)
def test_the_rear_guns_field(at, altitude, covered):
    assert (lined_up(at, "E", altitude, firer=REAR, order="").waiting.get("g") == "fire") == covered


@pytest.mark.parametrize(
    ("at", "facing", "angle"),
    [
        ((0, -2), "S", "head-on"),
        ((1, -3), "S", "head-on"),
        ((0, -2), "SE", "side"),
        ((0, -2), "E", "side"),
        ((0, -2), "NE", "tail"),
        ((1, -3), "NW", "side"),
    ],
)
def test_angles(at, facing, angle):
    assert shot(lined_up(at, facing))["angle"] == angle


@pytest.mark.parametrize(("altitude", "nose", "angle"), [(5100, "up", "bottom"), (4900, "down", "top")])
def test_nose_up_or_down_names_the_enemy_in_the_same_square(altitude, nose, angle):
    assert not nameable((0, 0), altitude)
    game = lined_up((0, 0), "E", altitude, order=f"nose {nose}")
    assert (shot(game)["angle"], shot(game)["range"], seen(game, "g")["target"]) == (angle, 100, "a")
    fire(game, "fire a", [MISS, 1, 1, 6, 6])
    assert seen(game, "g")["nose"] == nose
    game.play("g", "F6")
    assert seen(game, "g")["nose"] == "level"


@pytest.mark.parametrize(
    ("at", "altitude", "order", "angle"),
    [
        ((0, 2), 5000, "target g", "side"),
        ((0, 0), 4900, "nose up target g", "tail"),
        ((0, 0), 5050, "nose down target g", "head-on"),
    ],
)
def test_attacks_on_a_target_that_is_nose_up(at, altitude, order, angle):
    game = patrol(
        arriving(allied, "a", (0, 0), "E", altitude=5200),
        german(at=(0, 6)),
        arriving(allied, "b", at, altitude=altitude),
    )
    game.play("a", "F6")
    game.play("g", "F6 nose up")
    assert game.preview("b", f"F6 {order}")["shots"][0]["angle"] == angle


def test_a_pilot_may_name_only_an_enemy_that_has_moved_and_must_then_fire():
    refused(patrol(german(at=(0, 6)), allied(at=(0, -2))), "g", "F6 target a", "P10")
    game = lined_up((0, -2))
    assert list(game.legal("g")) == ["fire a", "fire a interrupted", "fire a short"]
    refused(game, "g", "hold", "P10")


def test_one_who_names_nobody_may_fire_only_at_one_that_moved_after_him():
    assert "fire" not in lined_up((0, -2), order="").waiting.values()
    game = straight_on(patrol(german(at=(0, 6)), arriving(allied, "a", (0, -2))))
    assert {"fire a", "hold"} <= set(game.legal("g"))


def test_he_may_answer_a_head_on_attack_instead():
    game = patrol(arriving(allied, "a", (1, -4)), german(at=(0, 6)), arriving(allied, "b", (0, -2), "S"))
    straight_on(game, g="F6 target a", b="F6 target g")
    assert {"fire a", "fire b"} <= set(game.legal("g")) and "hold" not in game.legal("g")


def pack(*others):
    pair = arriving(german, "h", (3, -3), "W"), arriving(german, "i", (-3, -3), "E")
    game = patrol(arriving(allied, "a", (0, -3)), *others, *pair, german(at=(0, 6)))
    for aircraft in ["a", *(each["id"] for each in others), "h", "i"]:
        game.play(aircraft, "F6 target a" if aircraft in "hi" else "F6")
    return game


def test_a_third_pilot_may_fire_on_one_target_only_if_he_has_no_other_shot():
    assert pack().preview("g", "F6 target a")["shots"]
    refused(pack(arriving(allied, "b", (1, -5))), "g", "F6 target a", "P10")


def test_a_third_who_named_nobody_is_turned_to_his_other_shot():
    three = german(at=(0, 6)), arriving(german, "h", (3, -3), "W"), arriving(german, "i", (-3, -3), "E")
    game = patrol(
        *three[1:],
        three[0],
        arriving(allied, "a", (0, -3), **UNARMED),
        arriving(allied, "b", (1, -5), **UNARMED),
    )
    straight_on(game)
    for aircraft in "ghi":
        game.play(aircraft, "fire a")
    assert [each["data"]["target"] for each in events(game, "shot")] == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("target", "third", "blocked"),
    [
        ((0, -3, 5000), (0, -1, 5000), True),
        ((0, -3, 5000), (0, -1, 5050), False),
        ((0, -2, 5100), (0, -1, 5050), True),
        ((0, -3, 5150), (0, -1, 5050), False),
        ((0, 0, 5200), (0, 0, 5050), True),
    ],
)
def test_a_third_aircraft_blocks_and_an_enemy_blocker_may_be_taken(target, third, blocked):
    naming = "nose up target a" if target[:2] == (0, 0) else "target a"
    for side in (allied, german):
        blocker = arriving(side, "b", third[:2], "W", altitude=third[2], **UNARMED)
        game = lined_up(target[:2], "E", target[2], order=naming, others=[blocker])
        orders = set(game.legal("g")) if game.waiting.get("g") == "fire" else set()
        assert ("fire a" in orders) != blocked
        assert ({"fire b", "hold"} <= orders) == (blocked and side is allied)


@pytest.mark.parametrize(
    ("squares", "hits_on", "columns"),
    [(1, 5, "KKJ"), (2, 4, "JJI"), (3, 3, "JIH"), (4, 2, "IHG"), (5, 1, "HGF")],
)
def test_the_shot_table(squares, hits_on, columns):
    for altitude, across in [(5000, squares), (5050, squares - 1)][: 1 + (squares > 1)]:
        game = lined_up((0, -across), altitude=altitude)
        shots = [shot(game, f"fire a {burst}") for burst in ("long", "interrupted", "short")]
        assert "".join(each["column"] for each in shots) == columns
        assert 1 - shots[0]["odds"][0] == pytest.approx(hits_on / 6)


def test_columns_shift_for_the_gun_and_the_attack():
    assert shot(lined_up((0, -2), firer={"deck_guns": 1}))["column"] == "F"
    assert shot(lined_up((0, -2), firer={"deck_guns": 0, "wing_gun": True}))["column"] == "E"
    assert shot(lined_up((2, 0), "E", firer=REAR, order=""), "fire rear a")["column"] == "E"
    assert shot(lined_up((0, -2), "E"))["column"] == "I"
    assert shot(lined_up((0, -1), "S", 5100))["column"] == "K"
    assert shot(lined_up((0, -1), "S", 5150))["column"] == "J"
    assert shot(edit(lined_up((0, -1), "S"), "a", status="gliding"))["column"] == "M"
    assert shot(lined_up((5, 0), firer=REAR, order=""), "fire rear a short")["column"] == "A"


@pytest.mark.parametrize(("die", "hits"), [(1, 2), (3, 5), (6, 8)])
def test_hits_are_the_column_times_one_more_than_the_die_over_eight(die, hits):
    assert seen(fire(lined_up((0, -2)), "fire a", [4, die, *[5] * hits]), "a")["hits"] == hits
    assert seen(fire(lined_up((0, -2)), "fire a", [5]), "a")["hits"] == 0


def test_deck_and_wing_guns_share_the_first_die_and_roll_hits_apart():
    game = fire(lined_up((0, -2), firer={"deck_guns": 1, "wing_gun": True}), "fire a", [1, 3, 1, 5, 5, 5, 5])
    assert [(each["data"]["gun"], each["data"]["hits"]) for each in events(game, "hits")] == [
        ("deck", 3),
        ("wing", 1),
    ]
    assert seen(game, "g")["ammo"] == {"deck": 46, "wing": 6}


def test_ammunition():
    assert seen(patrol(), "a")["ammo"] == {"deck": 40}
    for burst, left in [("long", 46), ("interrupted", 47), ("short", 48)]:
        assert seen(fire(lined_up((0, -2)), f"fire a {burst}", [MISS]), "g")["ammo"] == {"deck": left}
    game = lined_up((0, -2), firer={"wing_gun": True, "ammo": {"deck": 3, "wing": 2}})
    assert (shot(game)["gun"], shot(game)["burst"]) == ("deck", "interrupted")
    refused(game, "g", "fire a long", "P12")
    assert "fire" not in lined_up((0, -2), firer={"ammo": {"deck": 1}}).waiting.values()


def again(game):
    """The chase goes on, with the Allied aircraft moving first."""
    game.play("g", "none", dice=[6, 6, 1, 1])
    return straight_on(game, g="F6 target a")


def test_the_chance_of_a_jam_grows_with_each_long_or_interrupted_burst_in_a_row():
    game, chances = lined_up((0, -2), firer={"deck_guns": 1}), []
    for burst in ("long", "interrupted", "long", "short", "long"):
        chances.append(round(100 * shot(game, f"fire a {burst}")["jam"]))
        again(fire(game, f"fire a {burst}", [MISS], rolls=[PASSES]))
    assert chances == [10, 10, 20, 20, 10]


@pytest.mark.parametrize(
    ("burst", "rolls", "hits"),
    [
        ("long", [JAMS] * 2, 5),
        ("interrupted", [JAMS] * 2, 3),
        ("short", [JAMS] * 2, 0),
        ("short", [JAMS, PASSES], 4),
    ],
)
def test_what_a_jammed_burst_scores(burst, rolls, hits):
    game = fire(lined_up((0, -2)), f"fire a {burst}", [1, 3, 1, 1, 5, 5, 5][: 2 + hits], rolls=rolls)
    assert events(game, "shot")[0]["data"]["hits"] == hits


def test_the_other_of_a_pair_fires_on_as_a_single_gun():
    assert shot(again(fire(lined_up((0, -2)), "fire a", [MISS], rolls=[JAMS, PASSES])))["column"] == "F"


@pytest.mark.parametrize(("roll", "jammed"), [(25, {"deck": 1}), (26, {"deck": 2})])
def test_unjam_clears_one_gun_on_25_per_cent(roll, jammed):
    game = again(fire(lined_up((0, -2)), "fire a", [MISS], rolls=[JAMS] * 2))
    assert list(game.legal("g")) == ["unjam", "hold"]
    assert seen(fire(game, "unjam", [], rolls=[[roll]]), "g")["sheet"]["jammed"] == jammed


@pytest.mark.parametrize(("die", "ammo", "drums"), [(3, 10, 3), (4, 1, 4)])
def test_a_drum_is_changed_on_one_to_three(die, ammo, drums):
    game = straight_on(patrol(german(wing_gun=True, ammo={"wing": 1})))
    game.play("g", "reload", dice=[die])
    assert (seen(game, "g")["ammo"]["wing"], seen(game, "g")["sheet"]["drums"]["wing"]) == (ammo, drums)


def test_the_pilot_and_the_observer_fire_in_one_order():
    game = lined_up(
        (0, -2),
        firer={"rear_gun": True, "ammo": {"rear": 6}},
        others=[arriving(allied, "b", (2, 1), **UNARMED)],
    )
    assert [(each["gun"], each["burst"]) for each in game.preview("g", "fire a short rear b")["shots"]] == [
        ("deck", "short"),
        ("rear", "long"),
    ]
    assert game.preview("g", "fire a reload rear")["order"] == "fire a reload"
    refused(game, "g", "fire rear b", "P10")
