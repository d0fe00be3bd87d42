"""Each number and claim in a lesson is checked against the referee.

A test writes each phrase from the referee's figures, and finds it in the lesson. No other number may be left.
"""

import re

import pytest

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.school import course
from immelmann.hosting.school.judging import fault
from tests.hosting.pupil import flown, right_orders

LESSONS = course.lessons()


class Position:
    """This is a lesson after some of its exercises, with the move that the coach leads to next."""

    def __init__(self, name, flown_so_far=0):
        self.lesson = lesson = LESSONS[name]
        self.game = flown(lesson, right_orders(lesson)[:flown_so_far])
        self.exercise = lesson.exercises[flown_so_far]
        self.me, self.him = (
            self.game.view(lesson.pupil)["aircraft"][id] for id in (lesson.pupil, lesson.enemy)
        )
        self.options = MoveOptions(self.game, lesson.pupil, self.exercise.guess)
        self.best = self.options.preview(self.exercise.order)
        others = [step.order for step in self.exercise.steps if step.order]
        self.other = self.options.preview(others[0]) if others else None

    def is_legal(self, order):
        try:
            return bool(self.options.preview(order))
        except IllegalOrder:
            return False

    def control(self, move):
        wanted = move["speed"], move["altitude"]
        return next(
            each for each in self.options.controls() if (each["speed"], each.get("altitude")) == wanted
        )

    def reply(self, move):
        """Return the hits of the enemy's best attack on a move, by playing the move and trying all of his."""
        game, enemy = self.game.copy(), self.lesson.enemy
        game.play(self.lesson.pupil, move["order"])
        while game.waiting != {enemy: "move"}:
            game.play(next(iter(game.waiting)), "hold")
        hits = round(max(float(results.hits.max(initial=0)) for results in game.moves(enemy)), 1)
        assert round(self.options.danger_of_order(move["order"])["hits"], 1) == hits, (
            "the page says otherwise"
        )
        return hits

    def hexes_astern(self, at):
        """Return how far a hex is behind the enemy, who must be flying north in its column."""
        assert self.him["facing"] == "N" and at[0] == self.him["at"][0] and at[1] > self.him["at"][1]
        return at[1] - self.him["at"][1]


def cell(move):
    return f"hex {hexes.label(move['at'])}"


def hits(move):
    return round(move["shots"][0]["expected"], 1)


def turns(move):
    return [(leg["step"], leg["cost"]) for leg in move["path"] if leg["step"] in "LR"]


def check_says_only(name, *phrases):
    lesson = LESSONS[name]
    said = [lesson.aim, lesson.praise]
    for exercise in lesson.exercises:
        said += [*exercise.otherwise.values(), *(step.say for step in exercise.steps)]
    text = "\n".join(said)
    for phrase in sorted(set(phrases), key=len, reverse=True):
        text, found = re.subn(rf"\b{re.escape(phrase)}(?!\w|[.,]\d)", "", text, flags=re.IGNORECASE)
        assert found, f"the coach does not say {phrase!r}"
    assert re.findall(r".*(?:\d|\b(?:two|three|twice|N|NE|SE|S|SW|NW|B)\b).*", text) == []


@pytest.mark.parametrize("name", LESSONS)
def test_each_move_that_the_coach_speaks_of_is_the_one_that_the_page_draws(name):
    for number in range(len(LESSONS[name].exercises)):
        now = Position(name, number)
        for move in [each for each in (now.best, now.other) if each and each.get("path")]:
            offered = now.options.facings(move["speed"], move.get("pitch", move["altitude"]), *move["at"])
            assert move["order"] in [each["order"] for each in offered]


def test_turning():
    first, second = Position("turning"), Position("turning", 1)
    one, two, speed = first.best, second.best, first.me["speed"]
    change = max(each["speed"] for each in first.options.controls() if "refusal" not in each) - speed
    flying = [leg["cost"] for leg in one["path"] if leg["step"] == "F"]
    assert set(flying) == {cost for _, cost in turns(one)} and first.control(one)["mp"] == one["speed"]
    assert one["facing"] == two["facing"] == first.him["facing"] == second.him["facing"]
    assert not first.other["shots"] and first.other["at"][1] > first.him["at"][1]  # SE is away from him.
    assert not second.is_legal("speed 6 F5") and not second.is_legal("speed 6 R F5")
    assert second.him["speed"] == second.him["card"]["min_speed"]
    assert [way for way, _ in turns(two)] == ["R", "L"]
    assert [second.hexes_astern(at) for at in second.exercise.goal.cells] == [1, 2, 3]
    assert two["altitude"] == second.him["altitude"]
    check_says_only(
        "turning",
        f"change by {change} each turn",
        f"throttle to {one['speed']}",
        f"want speed {one['speed']}",
        f"back to {two['speed']}",
        f"A hex costs {flying[0]} MP",
        f"{len(flying)} hexes and {len(turns(one))} turns make {one['speed']}",
        f"Try {first.other['facing']}",
        f"face {one['facing']}",
        cell(one),
        cell(two),
    )


def test_height():
    first, second = Position("height"), Position("height", 1)
    up, down = first.best, second.best
    gap, climbing, diving = (
        first.him["altitude"] - first.me["altitude"],
        first.control(up),
        second.control(down),
    )
    assert (up["altitude"], down["altitude"]) == (first.him["altitude"], second.him["altitude"])
    assert not turns(up) and up["speed"] == first.me["speed"] == down["speed"]
    assert second.hexes_astern(down["at"]) == down["shots"][0]["range"] == 1
    from_above = second.options.preview("speed 8 F1 R F2 L F3")
    assert from_above["shots"][0]["range"] > second.hexes_astern(from_above["at"])
    check_says_only(
        "height",
        f"{gap} m above",
        f"{first.him['altitude']:,} m",
        f"{second.him['altitude']:,} m",
        f"Each {gap // (up['speed'] - climbing['mp'])} m of climb costs 1 MP",
        f"Speed {up['speed']} leaves you only {climbing['mp']}",
        f"Each {gap // (diving['mp'] - down['speed'])} m of dive gives you 1 MP",
        f"Speed {down['speed']} now flies {diving['mp']}",
        f"Keep to speed {up['speed']}",
        f"Keep facing {up['facing']}",
        f"face {down['facing']}",
        cell(up),
        cell(down),
    )


def test_the_shot():
    now, firing = Position("shot"), Position("shot", 1)
    far, near = now.other, now.best
    assert now.hexes_astern(near["at"]) == 1 and 1.8 < hits(near) / hits(far) < 2
    assert not now.options.preview("speed 6 F2 L F1 R F1")["shots"] and far["order"].endswith("R F2")
    assert firing.best["shots"][0]["odds"][0] > 0  # It can miss.
    firing.game.play("spad", firing.exercise.order)
    assert firing.game.view("spad")["aircraft"]["spad"]["ammo"]["front"] == firing.me["ammo"]["front"] - 1
    dice = next(event for event in firing.game.view("spad")["log"] if event["kind"] == "shot")["data"]["dice"]
    assert len(dice) == 2
    check_says_only(
        "shot",
        f"worth {now.exercise.goal.least_hits:g} hits or more",
        f"range is {far['shots'][0]['range']}, and a burst scores {hits(far)} hits",
        f"takes {now.him['card']['max_damage']} to bring him down",
        f"throttle to {near['speed']}",
        f"Range {near['shots'][0]['range']}, and {hits(near)} hits: nearly twice",
        f"You have {firing.me['ammo']['front']} bursts",
        "last two hexes straight",
        "two dice",
        cell(far),
        cell(near),
    )


def test_his_reply():
    now = Position("reply")
    side, tail = now.other, now.best
    assert now.hexes_astern(tail["at"]) == 1 and side["facing"] != now.him["facing"]
    assert now.reply(tail) < now.reply(side)
    assert fault(now.exercise, now.game, "spad", side["order"])
    fired = flown(now.lesson, [tail["order"], "hold"])
    attack = [step for step in fired.record.steps if step.aircraft == "albatros"]
    assert [step.order for step in attack][1:] == ["hold"]  # He came round, had a shot, and held his fire.
    check_says_only(
        "reply",
        f"at least {now.exercise.goal.lead:g} hits more",
        f"You score {hits(side)} hits, but then he can swing round and score {now.reply(side)}",
        f"The same {hits(side)} hits for you, and his best reply is down to {now.reply(tail)}",
        f"The same {hits(tail)} hits for you, and his best reply is down to {now.reply(tail)}",
        f"throttle to {tail['speed']}",
        f"try speed {tail['speed']}",
        "two halves",
        cell(side),
        cell(tail),
    )


def test_shaking_off_a_tail():
    now = Position("tail")
    running, breaking = now.other, now.best
    assert (now.me["facing"], now.me["at"][0]) == (now.him["facing"], now.him["at"][0]) and not turns(running)
    assert now.reply(breaking) == 0
    assert breaking["altitude"] == now.me["altitude"] + now.me["ratings"]["max_climb"]
    assert breaking["altitude"] > now.him["altitude"] + now.him["ratings"]["max_climb"]
    check_says_only(
        "tail",
        f"{now.him['at'][1] - now.me['at'][1]} hexes back",
        f"scores {now.reply(running)} hits",
        f"throttle to {breaking['speed']}",
        f"reach {breaking['altitude']:,} m",
        f"climb only {now.him['ratings']['max_climb']} m",
        cell(running),
        cell(breaking),
    )


def test_plotting():
    now, firing = Position("plotting"), Position("plotting", 1)
    ghost = now.options.outlook()["albatros"]["move"]
    assert now.game.waiting == {"camel": "plot"} and now.exercise.guess == "right"
    assert (ghost["at"], ghost["facing"]) == (firing.him["at"], firing.him["facing"])
    assert hits(now.best) == hits(firing.best)
    assert not MoveOptions(now.game, "camel", "straight").preview(now.exercise.order)["shots"]
    check_says_only("plotting", cell(now.best), f"Face {'ABCDEF'[hexes.FACINGS.index(now.best['facing'])]}")
