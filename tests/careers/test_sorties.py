"""K7: the dice of a generated sortie, and what holds of every sortie."""

import csv
import json
import re
from collections import Counter
from importlib.resources import files
from itertools import product

import pytest

import immelmann
from immelmann import InputError
from immelmann.careers import sortie_rolls, sorties
from immelmann.careers.briefings import fronts, in_words
from immelmann.careers.sortie_rolls import complete, roll_again, roll_sortie
from immelmann.careers.sortie_scenarios import brief, fighter_ids, make_scenario, start_heights
from immelmann.careers.sorties import LINES, Flight, Height, Lines
from immelmann.careers.tasks import assignments
from immelmann.core import hexes, squares
from immelmann.core.dice import Dice
from immelmann.game.registry import rule_system
from immelmann.game.setup import charts_for, set_up
from immelmann.lab import bot_game

GAMES = ("richthofen", "circus", "patrol")
MONTHS = [
    *(f"1916-{month:02}" for month in range(2, 13)),
    *(f"1917-{month:02}" for month in range(1, 13)),
    *(f"1918-{month:02}" for month in range(1, 11)),
]
COMMON = ["patrol", "bounce", "bounced", "escort", "interception"]
MISSIONS = {
    "richthofen": ["photographs", "strafing", "bombing", "balloons"],
    "circus": ["photographs"],
    "patrol": [],
}
TASKS = [
    (rules, task)
    for rules in GAMES
    for task in COMMON + [prefix + each for each in MISSIONS[rules] for prefix in ("", "stop-")]
]
CALENDAR = list(csv.DictReader((files("immelmann.careers") / "service.csv").read_text("utf-8").splitlines()))


def thrown(*faces):
    return Dice("", queue=faces)


def flight(scenario, side):
    return [each for each in scenario["aircraft"] if each["side"] == side]


def nations_flying(month, type_name):
    lines = (each for each in CALENDAR if each["first_month"] <= month <= each["last_month"])
    return {each["nation"] for each in lines if each["type"] == type_name}


def checked(rules, month, seed, allied, german):
    """Check what must hold of any generated scenario, and return its set-up."""
    scenario = immelmann.random_scenario(rules, month, seed, allied, german)
    allies, germans = flight(scenario, "allied"), flight(scenario, "german")
    assert (len(allies), len(germans)) == (allied, german)
    assert all(nations_flying(month, each["type"]) == {"german"} for each in germans)
    assert set.intersection(*(nations_flying(month, each["type"]) for each in allies)) - {"german"}
    assert len({each["type"] for each in allies[1:]}) <= 1
    assert len({tuple(each["at"]) for each in scenario["aircraft"]}) == allied + german
    assert not re.search(r"[{}|]|None|\b[Aa] A|\. [a-z]", scenario["title"] + scenario["briefing"])
    return set_up(json.loads(json.dumps(scenario)))


def plays_to_an_end(setup, seed):
    played = bot_game.play(setup, seed, {"allied": "novice", "german": "novice"})
    return played.game.outcome is not None and not played.failures


@pytest.mark.parametrize("rules", GAMES)
def test_a_sample_of_sorties_is_valid_and_in_service_and_one_is_played(rules):
    for number, month in enumerate(MONTHS[GAMES.index(rules) :: 3]):
        checked(rules, month, number, 1 + number % 8, 1 + 3 * number % 8)
    assert plays_to_an_end(checked(rules, "1917-04", 1, 1, 1), 1)


@pytest.mark.slow
@pytest.mark.parametrize("month", MONTHS)
@pytest.mark.parametrize("rules", GAMES)
def test_every_size_is_valid_and_in_service_in_every_month_and_two_are_played(rules, month):
    """The two that are played move on with the month, so that each game plays all 64 sizes."""
    index = MONTHS.index(month)
    for number, size in enumerate(product(range(1, 9), repeat=2)):
        seed = 64 * index + number
        setup = checked(rules, month, seed, *size)
        if number % 32 == index % 32:
            assert plays_to_an_end(setup, seed), (seed, size)


def test_the_months_run_from_february_1916_to_october_1918():
    assert list(sorties.MONTHS) == MONTHS
    dates = {roll_sortie("patrol", seed, nation="british").date for seed in range(120)}
    assert min(dates) == "1916-02" and max(dates) == "1918-10"


def test_the_place_is_allied_on_1_the_front_on_2_or_3_and_german_on_4_to_6():
    places = [sortie_rolls.roll_place(thrown(face), ("allied", "front", "german")) for face in range(1, 7)]
    assert places == ["allied", "front", "front", "german", "german", "german"]
    assert sortie_rolls.roll_place(thrown(5, 6, 1), ("allied", "front")) == "allied"


def test_a_die_gives_the_base_and_each_flight_adds_thousands_and_hundreds():
    bases = [sortie_rolls.roll_height(thrown(face, 1, 1, 1, 1)).base for face in range(1, 7)]
    assert bases == [0, 0, 6000, 6000, 12_000, 12_000]
    assert sortie_rolls.roll_height(thrown(3, 2, 5, 6, 1)) == Height(6000, allied=2500, german=6100)


@pytest.mark.parametrize(("die", "expected"), [(1, "aaa"), (2, "aaa"), (3, "acf"), (6, "acf")])
def test_the_germans_fly_one_type_on_1_or_2_and_the_allies_always(die, expected):
    assert sortie_rolls.roll_fighters(thrown(die, 1, 3, 6), "german", "abcdef", 3) == tuple(expected)
    assert sortie_rolls.roll_fighters(thrown(die, 1, 3, 6), "allied", "abcdef", 3) == ("abcdef"[die - 1],) * 3


@pytest.mark.parametrize(("rules", "lower"), [("patrol", 8500), ("richthofen", 2550), ("circus", 9000)])
def test_the_lower_flight_keeps_its_rolled_height_on_each_games_scale(rules, lower):
    given = Lines(date="1918-06", task="patrol", height=Height(6000, allied=2500, german=6100))
    heights = start_heights(complete(rules, "allied", given, seed=1))
    assert heights["allied"] == lower
    assert 0 < heights["german"] - lower <= {"patrol": 600, "richthofen": 300, "circus": 1000}[rules]


def test_heights_keep_under_a_ceiling_from_the_players_own_charts():
    given = Lines(
        date="1917-04", allied=Flight(("Sopwith Pup",)), task="bounce", height=Height(12_000, 6600, 6600)
    )
    own = {"aircraft": "type,ceiling\nSopwith Pup,1500"}
    scenario = make_scenario(
        complete("richthofen", "allied", given, 1), charts_for(rule_system("richthofen"), own)
    )
    assert max(each["altitude"] for each in scenario["aircraft"]) <= 1500
    assert immelmann.new_game(scenario, charts=own).waiting


@pytest.mark.parametrize(("rules", "task"), TASKS)
def test_each_task_is_what_its_name_says_for_either_side(rules, task):
    for seed, (nation, own, enemy) in enumerate(
        [("british", "allied", "german"), ("german", "german", "allied")]
    ):
        sortie = roll_sortie(rules, seed, nation=nation, task=task, date="1917-09")
        scenario = make_scenario(sortie)
        (mission,) = set_up(scenario).scenario.missions
        active, other = (
            (enemy, own) if task in ("bounced", "interception") or "stop-" in task else (own, enemy)
        )
        leader, quarry = flight(scenario, active)[0], flight(scenario, other)[0]
        kind = task.removeprefix("stop-")
        has_two_seater = kind in ("escort", "interception", "photographs", "bombing")
        roles = {each["role"] for each in CALENDAR if each["type"] == leader["type"]}
        assert (roles == {"two-seater"}) == has_two_seater
        assert len(fighter_ids(sortie, active)) == 2 - has_two_seater
        assert (leader["id"] in fighter_ids(sortie, active)) != has_two_seater
        if task not in COMMON:
            assert (scenario["missions"][0]["kind"], mission.side) == (kind, active)
            assert sortie.place != active
        if task.startswith("bounce"):
            assert leader["altitude"] > quarry["altitude"] and leader["facing"] == quarry["facing"]
            ours, theirs = tuple(leader["at"]), tuple(quarry["at"])
            if rules == "patrol":
                assert squares.bearing(ours, squares.FACINGS.index(leader["facing"]), theirs) == 0
            else:
                assert hexes.dead_ahead(hexes.bearing(ours, hexes.FACINGS.index(leader["facing"]), theirs))


@pytest.mark.parametrize("rules", GAMES)
def test_a_game_has_the_common_tasks_and_each_of_its_missions_flown_and_opposed(rules):
    assert [(rules, each) for each in assignments(rule_system(rules), "allied")] == [
        each for each in TASKS if each[0] == rules
    ]


@pytest.mark.parametrize(("rules", "place"), list(product(GAMES, ("allied", "front", "german"))))
def test_the_place_decides_whose_ground_is_under_the_sector(rules, place):
    scenario = make_scenario(roll_sortie(rules, 3, task="patrol", place=place))
    if rules == "patrol":
        assert scenario["over"] == place
        return
    (sector,) = scenario["missions"]
    row, radius = sector["at"][1], sector["radius"]
    # The trenches of both boards lie within rows 16 to 21.
    assert {"allied": row + radius < 16, "front": 16 < row < 20, "german": row - radius >= 21}[place]


def test_a_nation_is_offered_only_the_tasks_for_which_it_has_aircraft():
    def offered(month, nation):
        return [each.task.name for each in sorties.tasks_for("circus", month, nation)]

    assert offered("1917-04", "american") == []
    assert offered("1916-03", "french") == ["patrol", "bounce", "bounced", "interception", "stop-photographs"]
    assert offered("1916-03", "german") == [*COMMON, "photographs", "stop-photographs"]


def test_a_given_flight_is_kept_and_gains_the_two_seater_that_its_task_needs():
    sortie = roll_sortie("patrol", 2, task="escort", allied=["Sopwith Pup"] * 3)
    assert sortie.allied.fighters == ("Sopwith Pup",) * 3 and sortie.allies == "british"
    assert "1916-10" <= sortie.date <= "1917-12"
    assert "british" in nations_flying(sortie.date, sortie.allied.two_seater)


@pytest.mark.parametrize("line", ["allied", "german", "place", "height", "approach"])
def test_a_line_is_rolled_again_alone(line):
    sortie = roll_sortie("richthofen", 5, date="1917-09", nation="british", task="patrol")
    again = [roll_again(sortie, line, seed) for seed in range(6)]
    assert {other for each in again for other in LINES if getattr(each, other) != getattr(sortie, other)} == {
        line
    }


def test_a_new_date_keeps_the_fixed_aircraft_and_replaces_others_that_are_out_of_service():
    sortie = roll_sortie("circus", 5, date="1916-03", task="patrol", allied=["Airco DH.2"])
    again = [roll_again(sortie, "date", seed, fixed=["allied"]) for seed in range(12)]
    assert {each.allied for each in again} == {sortie.allied} and max(each.date for each in again) > "1916-09"
    for each in again:
        assert each.date <= "1917-06" and (each.place, each.height) == (sortie.place, sortie.height)
        assert (each.german == sortie.german) == (each.date <= "1916-09")


@pytest.mark.parametrize(
    ("task", "others"),
    [
        ("patrol", {"patrol", "bounce", "bounced", "interception", "stop-photographs"}),
        ("escort", {"escort", "photographs"}),
    ],
)
def test_a_new_task_neither_adds_a_two_seater_to_a_fixed_flight_nor_takes_one_away(task, others):
    sortie = roll_sortie("circus", 5, date="1917-09", nation="british", task=task)
    again = [roll_again(sortie, "task", seed, fixed=["allied"]) for seed in range(40)]
    assert {each.allied for each in again} == {sortie.allied}
    assert {each.task for each in again} == others


def test_a_seed_fixes_the_scenario_and_without_one_each_differs():
    assert immelmann.random_scenario("Dawn Patrol", seed=4) == immelmann.random_scenario("patrol", seed=4)
    assert immelmann.random_scenario("patrol") != immelmann.random_scenario("patrol")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "richtofen"}, "did you mean 'richthofen'"),
        ({"date": "1916-01"}, "date: must be a month from '1916-02' to '1918-10', not '1916-01'"),
        ({"date": "1918-11"}, "date: must be a month"),
        ({"date": 1917}, "date: must be a month"),
        ({"date": ["1917-04"]}, "date: must be a month"),
        ({"seed": "7"}, "seed: expected a whole number"),
        ({"allied": 0}, "allied: must be a number of aircraft from 1 to 8, not 0"),
        ({"allied": True}, "allied: must be a number of aircraft"),
        ({"german": 9}, "german: must be a number of aircraft"),
        ({"german": ["Fokker D.VII"]}, "german: must be a number of aircraft"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        immelmann.random_scenario(**{"rules": "circus"} | arguments)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ({"date": "1916-05", "allied": ["Sopwith Camel"]}, "'Sopwith Camel' is not among .* in May 1916"),
        ({"date": "1917-04", "nation": "american"}, "no American fighter .* in April 1917"),
        ({"date": "1916-03", "nation": "french", "task": "escort"}, "needs a two-seater"),
        ({"task": "escort", "allied": 1}, "needs 2 to 8 aircraft"),
        ({"task": "photographs", "place": "allied"}, "is flown over 'german'"),
        ({"task": "balloons"}, "unknown task 'balloons'"),
    ],
)
def test_lines_that_do_not_fit_together_are_refused(lines, message):
    with pytest.raises(InputError, match=message):
        roll_sortie("circus", 1, **lines)


def test_a_game_without_the_calendars_aircraft_says_so(toy_game):
    with pytest.raises(InputError, match="has no Allied fighter"):
        immelmann.random_scenario("toy")


def test_briefings_vary_and_give_the_scenarios_month_aircraft_and_heights():
    texts = Counter()
    for seed in range(20):
        sortie = roll_sortie("richthofen", seed, date="1917-04", nation="british", task="patrol", german=1)
        scenario = make_scenario(sortie)
        text, (ally, _, german) = scenario["briefing"], scenario["aircraft"]
        assert text.startswith("April 1917, ") and f"wo {ally['type']}s" in text and german["type"] in text
        assert f"{min(ally['altitude'], german['altitude']):,} m" in text
        if higher := re.search(r"(Allies|Germans) (?:have the height|\d+ m higher)", text):
            assert (higher[1] == "Allies") == (ally["altitude"] > german["altitude"])
        assert bool(higher) == (ally["altitude"] != german["altitude"])
        assert ("German lines" in text or "German side" in text) == (sortie.place == "german")
        texts[text] += 1
    assert len(texts) == 20


def test_a_briefing_compares_the_leading_fighters_by_their_ratings():
    """The Pup has schedule C, column C and 8 boxes. The D.II has schedule B, column A and 11 boxes."""
    sortie = roll_sortie("richthofen", 1, task="patrol", allied=["Sopwith Pup"], german=["Albatros D.II"])
    assert brief(sortie).text.endswith(
        "The Pup turns more easily; the Albatros is better armed and takes more punishment."
    )


def test_aircraft_are_listed_as_they_are_spoken():
    assert in_words(["R.E.8", "Sopwith Pup", "Sopwith Pup"]) == "an R.E.8 and two Sopwith Pups"
    assert in_words(["B.E.2c", "S.E.5a", "SPAD VII"]) == "a B.E.2c, an S.E.5a and a SPAD VII"


def test_every_nation_has_a_front_in_each_month_that_it_flies():
    for line, month in product(CALENDAR, MONTHS):
        if line["nation"] != "german" and line["first_month"] <= month <= line["last_month"]:
            assert fronts(month, line["nation"]), (month, line["nation"])


@pytest.mark.parametrize("rules", GAMES)
def test_every_wording_uses_only_fields_that_its_encounter_has(rules):
    for each in assignments(rule_system(rules), "allied").values():
        fields = r"(active|other)(\.nation|:\w+\|\w+)?|town" + "|two_seater" * each.encounter.two_seater
        for wording in (*each.encounter.titles, *each.encounter.situations, *each.task.orders):
            assert not re.search("[{}]", re.sub(rf"\{{({fields})\}}", "", wording)), wording
        assert all("{active}" in words and "{other}" in words for words in each.encounter.situations)
