"""Flight school's lessons are passed by choices and not by dice, and last only as long as they are wanted."""

import asyncio
import random
from itertools import product

import pytest

from immelmann.core.errors import InputError
from immelmann.game.create import new_game
from immelmann.game.setup import library
from immelmann.hosting import orders, seats
from immelmann.hosting.errors import NotAllowed, NotFound
from immelmann.hosting.school import attempts, course
from immelmann.hosting.school.attempts import Attempt, NewAttempt
from immelmann.hosting.school.judging import judge
from tests.hosting.pupil import flown, right_orders
from tests.hosting.stand_ins import hosting

LESSONS = course.lessons()

# Each has the lesson, how many exercises are flown rightly first, the wrong order, and the coach's reason.
WRONG = [
    ("turning", 0, "speed 6 F6", "at speed 6"),
    ("turning", 0, "speed 8 climb 100 F7", "ended at 2,100 m"),
    ("turning", 0, "speed 8 F8", "End in hex 2320"),
    ("turning", 0, "speed 8 F3 R F3 R", "facing SE"),
    ("turning", 1, "speed 8 F8", "not put you close behind him"),
    ("turning", 1, "speed 6 F1 R F1 L F1 R", "facing NE"),
    ("turning", 1, "speed 7 climb 50 F1 R F1 L F2", "ended at 2,050 m"),
    ("height", 0, "speed 9 climb 200 F7", "at speed 9"),
    ("height", 0, "speed 8 F8", "ended at 2,000 m"),
    ("height", 0, "speed 8 climb 200 F5 R", "wandered off"),
    ("height", 1, "speed 8 F8", "ended at 2,200 m"),
    ("height", 1, "speed 8 dive 200 F10", "not in your sights"),
    ("height", 1, "speed 10 dive 700 F17", "tear your wings off"),
    ("shot", 0, "speed 6 F6", "No shot from there"),
    ("shot", 0, "speed 6 F1 L F1 R F2", "only 2.5 hits"),
    ("shot", 1, "hold", "held your fire"),
    ("reply", 0, "speed 8 F8", "no shot at all"),
    ("reply", 0, "speed 8 F5 L F2", "worth 4.7 hits, but his reply is worth 3.6"),
    ("reply", 1, "hold", "held your fire"),
    ("tail", 0, "speed 7 F7", "for 4.7 hits"),
    ("plotting", 0, "7A", "no shot at him there"),
    ("plotting", 1, "hold", "held your fire"),
]


def test_the_course_has_its_six_lessons_in_order():
    assert list(LESSONS) == ["turning", "height", "shot", "reply", "tail", "plotting"]
    assert [lesson.number for lesson in LESSONS.values()] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("name", LESSONS)
def test_the_coachs_orders_pass_whatever_the_dice(name):
    lesson = LESSONS[name]
    game = flown(lesson, right_orders(lesson)[:-1])
    # No die has been thrown before the last order, so only its own need to be tried.
    assert not any(step.rolls for step in game.record.steps)
    assert judge(lesson, game) == (len(lesson.exercises) - 1, None)
    last, rolled = right_orders(lesson)[-1], False
    for dice in product(range(1, 7), repeat=2):
        tried = game.copy()
        tried.play(lesson.pupil, last, dice * 3)
        assert judge(lesson, tried) == (len(lesson.exercises), None)
        if not (rolled := rolled or bool(tried.record.steps[-1].rolls)):
            break
    assert rolled == last.startswith("fire")


@pytest.mark.parametrize(("name", "right", "wrong", "why"), WRONG)
def test_a_wrong_order_fails_and_is_told_why(name, right, wrong, why):
    lesson = LESSONS[name]
    passed, fault = judge(lesson, flown(lesson, [*right_orders(lesson)[:right], wrong]))
    assert passed == right
    assert why in fault


@pytest.mark.parametrize(
    ("name", "order"),
    [("shot", "speed 7 F1 L F1 R F3"), ("tail", "speed 9 climb 200 F1 LL F1 L F1"), ("plotting", "2A 3B 0A")],
)
def test_a_good_move_of_the_pupils_own_passes_too(name, order):
    assert judge(LESSONS[name], flown(LESSONS[name], [order])) == (1, None)


def test_each_key_of_a_goal_has_its_words():
    for exercise in (each for lesson in LESSONS.values() for each in lesson.exercises):
        goal = exercise.goal
        keys = {key for key in goal.__struct_fields__ if getattr(goal, key) not in (None, ())}
        if "least_hits" in keys:
            keys = keys - {"least_hits"} | {"shot"} | ({"least_hits"} if goal.least_hits else set())
        assert set(exercise.otherwise) == keys


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))])
def test_whatever_the_pupil_does_he_gets_a_verdict_and_is_never_fired_on(name, seed):
    lesson, chance, given = LESSONS[name], random.Random(seed), []
    while judge(lesson, game := flown(lesson, given)) == (len(given), None) and len(given) < len(
        lesson.exercises
    ):
        given.append(
            chance.choice(list(game.legal(lesson.pupil, game.view()["aircraft"][lesson.pupil]["speed"])))
        )
    passed, fault = judge(lesson, game)
    assert fault or passed == len(lesson.exercises)
    assert not [step for step in game.record.steps if step.aircraft == lesson.enemy and "fire" in step.order]


def test_resigning_ends_the_attempt_kindly():
    game = course.opening(LESSONS["turning"])
    game.act("resign", aircraft=("spad",))
    assert "ended before the lesson did" in judge(LESSONS["turning"], game).fault


def test_a_lesson_goes_on_after_a_restart_and_the_next_deletes_it():
    game_host, _ = hosting()
    first, second = right_orders(LESSONS["turning"])

    async def fly(game_host, attempt, order):
        caller = seats.identify(game_host, attempt["id"], attempt["seats"][0]["token"])
        await asyncio.sleep(0)
        orders.give(caller, "spad", caller.game.decision_id("spad"), order)
        return await attempts.standing(caller)

    async def course_of_events():
        attempt = attempts.start(game_host, NewAttempt("turning"))
        assert (await fly(game_host, attempt, first))["state"] == "flying"
        game_host.stop()  # The enemy has not yet had his turn.
        restarted, _ = hosting(game_host.store)
        standing = await fly(restarted, attempt, second)
        assert (standing["state"], standing["next"]) == ("passed", "height")
        with pytest.raises(NotAllowed):
            attempts.start(
                restarted, NewAttempt("height", Attempt(attempt["id"], attempt["seats"][0]["token"]))
            )
        last = Attempt(attempt["id"], attempt["host"])
        following = attempts.start(restarted, NewAttempt("height", last))
        assert list(restarted.store.games) == [following["id"]]
        assert attempts.start(restarted, NewAttempt("height", last))["lesson"] == "height"

    asyncio.run(course_of_events())


def test_only_flight_school_makes_a_lesson():
    game_host, _ = hosting()
    with pytest.raises(InputError, match="lesson"):
        attempts.start(game_host, NewAttempt("looping"))
    game = course.opening(LESSONS["turning"])
    with pytest.raises(InputError, match="scripted"):
        seats.create(
            game_host, game, [seats.NewSeat(["spad"], "me"), seats.NewSeat(["albatros"], "scripted")]
        )
    created = seats.create(game_host, game, [seats.NewSeat(["spad", "albatros"], "me")])
    with pytest.raises(NotFound, match="not a lesson"):
        asyncio.run(attempts.standing(seats.identify(game_host, created.id, created.tokens[0])))


def test_the_first_fight_is_the_easiest_of_richthofens_war_against_the_novice_and_the_pupil_opens_it():
    fight = course.first_fight()
    assert fight["scenario"] == "first-fight"
    flights = {seat["player"]: seat["aircraft"] for seat in fight["seats"]}
    assert set(flights) == {"me", "novice"}
    assert flights["me"] == list(new_game(fight["scenario"]).waiting)


def test_the_pupil_flies_the_aircraft_that_the_first_fights_briefing_calls_his():
    fight = course.first_fight()
    ((own,),) = (seat["aircraft"] for seat in fight["seats"] if seat["player"] == "me")
    assert f"your {own}" in library()[fight["scenario"]]["briefing"].lower()
