"""P13-P15, P17 and the Basic Game."""

import pytest

from tests.rules.patrol.patrols import (
    MISS,
    PASSES,
    allied,
    edit,
    fire,
    german,
    lined_up,
    patrol,
    per_cent,
    straight_on,
)
from tests.sky import events, refused, seen

WING_GUN = {"deck_guns": 0, "wing_gun": True}
NO_JAM, CRITICAL = PASSES, range(1, 6)
APPROACHES = {
    "head-on": {"at": (0, -4), "facing": "S"},
    "side": {"at": (0, -4), "facing": "E"},
    "tail": {"at": (0, -4), "facing": "N"},
    "top": {"at": (0, 0), "facing": "E", "altitude": 4700, "order": "nose down"},
    "bottom": {"at": (0, 0), "facing": "E", "altitude": 5300, "order": "nose up"},
}
LOCATIONS = {
    "head-on": ["right", "centre !", "engine", "engine", "engine", "left"],
    "side": ["engine", "forward p", "right", "rear o", "rear", "tail"],
    "tail": ["left", "left", "tail o", "centre p", "right", "right"],
    "top": ["engine", "left", "centre p", "right", "rear o", "tail"],
    "bottom": ["engine", "right", "forward p", "left", "rear o", "tail"],
}


def one_hit(angle, dice, rolls=(PASSES,), **more):
    """A wing gun scores exactly one hit, and these dice follow."""
    game = lined_up(**APPROACHES[angle], firer=WING_GUN, **more)
    if game.waiting.get("a") == "fire":
        game.play("a", "hold")
    return fire(game, "fire a", [1, 1, *dice], rolls=[NO_JAM, *rolls])


@pytest.mark.parametrize("angle", LOCATIONS)
def test_the_location_table(angle):
    for die, cell in enumerate(LOCATIONS[angle], 1):
        section, _, mark = cell.partition(" ")
        game = one_hit(angle, [die, 6, 6], target={"rear_gun": True})
        assert {name for name, hits in seen(game, "a")["sections"].items() if hits} == {section}
        crew = [(each["data"]["man"], len(each["data"]["dice"])) for each in events(game, "crew")]
        assert crew == {"": [], "!": [("pilot", 1)], "p": [("pilot", 2)], "o": [("observer", 2)]}[mark]


@pytest.mark.parametrize(
    ("angle", "dice", "hit"),
    [
        ("head-on", [2, 2], True),
        ("head-on", [2, 3], False),
        ("tail", [4, 1, 1], True),
        ("tail", [4, 1, 2], False),
    ],
)
def test_the_pilots_chances(angle, dice, hit):
    assert bool(events(one_hit(angle, dice), "wound")) == hit


def test_a_hit_observer_is_out_of_action():
    assert seen(one_hit("tail", [3, 1, 1], target={"rear_gun": True}), "a")["sheet"]["observer_out"]


def test_losing_any_section_downs_the_aircraft():
    assert seen(one_hit("tail", [1], target={"sections": {"left": 10}}), "a")["status"] == "flying"
    game = one_hit("tail", [1], target={"sections": {"left": 11}})
    assert (seen(game, "a")["status"], game.view()["pilot_points"]) == ("down", {"a": 0, "g": 11})


@pytest.mark.parametrize(
    ("before", "die", "turn", "pilot"),
    [
        ({}, 1, 90, "fit"),
        ({}, 2, 80, "fit"),
        ({}, 3, 80, "fit"),
        ({}, 4, 90, "grave"),
        ({}, 5, 90, "grave"),
        ({}, 6, 90, "dead"),
        ({"light_wounds": 1}, 2, 70, "grave"),
        ({"pilot": "grave"}, 2, 80, "dead"),
        ({"pilot": "grave"}, 1, 90, "grave"),
    ],
)
def test_wounds(before, die, turn, pilot):
    game = edit(lined_up((0, -4), firer=WING_GUN), "a", **before)
    after = seen(fire(game, "fire a", [1, 1, 4, 1, 1, die]), "a")
    assert (after["ratings"]["turn"][0], after["sheet"]["pilot"], after["status"] == "down") == (
        turn,
        pilot,
        pilot == "dead",
    )


def test_a_gravely_wounded_pilot_may_not_fire_and_is_escaping():
    game = edit(patrol(allied(at=(0, 4)), german(at=(0, 6))), "g", pilot="grave", escaping_since=1)
    game.play("a", "F6")
    refused(game, "g", "F6 target a", "P14")
    for _ in range(4):
        assert not game.outcome
        straight_on(game)
    assert (seen(game, "g")["status"], seen(game, "g")["escaping"]) == ("left", False)


@pytest.mark.parametrize(
    ("section", "die", "before", "chance"), [("engine", 1, 0, 15), ("engine", 1, 2, 45), ("tail", 6, 3, 15)]
)
def test_the_chance_of_a_critical(section, die, before, chance):
    for roll, happens in [(chance, True), (chance + 1, False)]:
        game = one_hit("top", [die, 5], rolls=[[roll]], target={"sections": {section: before}})
        assert bool(events(game, "critical")) == happens


def critical(section, die):
    location = {"engine": [1], "forward": [3, 6, 6], "tail": [6], "left": [4]}[section]
    target = {"sections": {section: 2}, "deck_guns": 2}
    return one_hit("bottom", [*location, die, 1, 1, 6, 6, 3, 4], rolls=[CRITICAL], target=target)


@pytest.mark.parametrize(
    ("section", "die", "key", "value"),
    [
        ("engine", 1, "status", "down"),
        ("engine", 2, "status", "gliding"),
        ("engine", 3, "top", [100, 100, 90, 70]),
        ("engine", 4, "turn", [80, 80, 60, 60]),
        ("engine", 4, "smoke", True),
        ("engine", 5, "climb", [200, 150, 100, 50]),
        ("engine", 6, "smoke", True),
        ("forward", 1, "status", "down"),
        ("forward", 2, "status", "gliding"),
        ("forward", 3, "deck_guns", 1),
        ("forward", 5, "climb", [200, 150, 100, 50]),
        ("tail", 1, "out_of_control", True),
        ("tail", 2, "turn", [80, 80, 60, 60]),
        ("tail", 3, "max_dive", 1150),
        ("tail", 6, "climb", [200, 150, 100, 50]),
        ("left", 1, "left", 5),
        ("left", 2, "turn", [80, 80, 60, 60]),
        ("left", 4, "max_dive", 1150),
    ],
)
def test_the_criticals(section, die, key, value):
    after = seen(critical(section, die), "a")
    assert (after | after["ratings"] | after["sections"])[key] == value


def test_a_strained_wing_bars_the_fancy_maneuvers():
    game = critical("left", 5)
    game.play("g", "F6")
    refused(game, "a", "immelmann F3", "P15")
    assert game.preview("a", "loop 2")


def test_an_engine_whose_top_falls_under_60_glides():
    slow = {"sections": {"engine": 2}, "top": [60] * 4}
    assert seen(one_hit("top", [1, 3], rolls=[CRITICAL], target=slow), "a")["status"] == "gliding"


def test_out_of_control_it_falls_its_dive_and_drifts_two_dice_before_anyone_moves():
    game = critical("tail", 1)
    after = seen(game, "a")
    assert (after["altitude"], after["speed"], max(map(abs, after["at"]))) == (5300 - 1350, 60, 7)
    assert game.view()["sequence"]["moved"] == ["a"]
    straight_on(game).play("g", "hold")
    assert not seen(game, "a")["out_of_control"]


def gliding(altitude, **more):
    return edit(
        patrol(german(altitude=altitude, speed=90), allied(altitude=altitude), **more), "g", status="gliding"
    )


def test_a_glider():
    game = gliding(5000)
    assert {each["altitude"] for each in game.moves("g").controls() if "refusal" not in each} == set(
        range(4100, 4601, 50)
    )
    assert game.preview("g", "dive 400 F5 L F5")["speed"] == 60
    for order in ("dive 350 F9", "speed 70 dive 400 F11", "dive 400 immelmann F7", "dive 400 F10 escape"):
        refused(game, "g", order, "P15")


def test_a_glider_lands_by_diving_to_the_ground_or_by_starting_at_400_ft():
    assert seen(straight_on(gliding(900), g="dive 900 F15"), "g")["landed"]
    assert seen(straight_on(gliding(800), g="dive 400 F10"), "g")["landed"]
    assert not straight_on(gliding(850), g="dive 400 F10").outcome


def fate(rolls, dice, wounded=0, **more):
    game = edit(gliding(5000, turns=1, **more), "g", light_wounds=wounded)
    game.play("g", "dive 400 F10")
    per_cent(game, *([roll] for roll in rolls))
    game.play("a", "F6", dice=dice)
    return seen(game, "g")["fate"]


def test_fates():
    assert fate([75], [4]) == "home"
    assert fate([75], [3, 2]) == "prisoner"
    assert fate([75], [3, 1]) == "home"
    assert fate([76, 70], [], over="german") == "home"
    assert fate([76, 71], []) == "dead"
    assert fate([61, 71], [], wounded=1) == "dead"
    assert fate([60], [2], wounded=1, over="allied") == "prisoner"


@pytest.mark.parametrize(("roll", "expected"), [(5, "home"), (6, "dead")])
def test_one_shot_down_survives_on_5_per_cent(roll, expected):
    game = one_hit("tail", [1], rolls=[PASSES, [roll]], target={"sections": {"left": 11}}, over="allied")
    assert seen(game, "a")["fate"] == expected


def test_an_escape_takes_three_later_quiet_turns():
    game = straight_on(patrol(), g="F6 escape")
    assert [straight_on(game).outcome is None for _ in range(3)] == [True, True, False]
    assert game.outcome.points == {"allied": 5, "german": 0}


def test_firing_withdraws_an_escape_and_being_fired_on_starts_the_count_again():
    assert not seen(fire(lined_up((0, -2), order="target a escape"), "fire a", [MISS]), "g")["escaping"]
    game = edit(lined_up((0, -2)), "a", escaping=True, escaping_since=1, quiet_turns=2)
    after = seen(fire(game, "fire a", [MISS]), "a")
    assert (after["escaping"], after["sheet"]["quiet_turns"]) == (True, 0)


def test_the_basic_game():
    game = lined_up((0, -2), firer={"wing_gun": True}, variants=["basic"])
    assert not game.record.steps[-1].queue and events(game, "shot")
    assert seen(game, "g")["ammo"] == {"deck": 14, "wing": 14}
    assert not events(game, "jam") and not events(game, "check")
    game = patrol(allied(at=(0, 4)), german(at=(0, 6)), variants=["basic"])
    game.play("a", "F6")
    assert game.preview("g", "F6 target a")["shots"][0]["odds"] == pytest.approx([2 / 6] + [4 / 36] * 6)
    game.play("g", "F6 target a", dice=[1, 1, 4, 1, 1])
    assert seen(game, "a")["status"] == "down"
