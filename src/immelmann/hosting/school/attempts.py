"""An attempt is one hosted game of a lesson. This module starts one, and says how it stands."""

from contextlib import suppress

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.files.lessons import Exercise
from immelmann.game import record
from immelmann.game.create import resume
from immelmann.game.game import Game
from immelmann.game.slices import finish
from immelmann.hosting import seats
from immelmann.hosting.errors import NotFound
from immelmann.hosting.game_host import GameHost
from immelmann.hosting.school import course, judging
from immelmann.hosting.school.script import SCRIPTED


class Attempt(Struct, forbid_unknown_fields=True):
    """This names a pupil's attempt, with its organiser's token."""

    id: str
    host: str


class NewAttempt(Struct, forbid_unknown_fields=True):
    """This asks for a lesson, in the place of the pupil's `last` attempt at any."""

    lesson: str
    last: Attempt | None = None


def start(game_host: GameHost, asked: NewAttempt) -> Json:
    """Host a lesson, and return the pupil's secrets for it. His last attempt is deleted."""
    if not (lesson := course.lessons().get(asked.lesson)):
        raise InputError(unknown("lesson", asked.lesson, course.lessons()))
    if asked.last:
        with suppress(NotFound):
            finish(seats.deleting(game_host, asked.last.id, asked.last.host))
    players = [seats.NewSeat([lesson.pupil], "me"), seats.NewSeat([lesson.enemy], SCRIPTED)]
    created = seats.create(game_host, course.opening(lesson), players, bots=[SCRIPTED])
    seat = {"aircraft": [lesson.pupil], "token": created.tokens[0]}
    return {"id": created.id, "host": created.host, "seats": [seat], "lesson": asked.lesson}


async def standing(caller: seats.Caller) -> Json:
    """Return how a lesson stands for its pupil: `passed`, `failed`, or `flying` with the coach's steps."""
    caller.check_seated()
    game = caller.game
    name = course.name_of(game.setup.scenario.title)
    if not name or not any(seat.bot == SCRIPTED for seat in game.record.seats):
        raise NotFound("no_lesson", "this game is not a lesson of flight school")
    return await caller.game_host.work.run(caller.game_id, work_out, name, record.encode(game.record))


def work_out(name: str, saved: bytes) -> Json:
    """Return the standing of a saved attempt, which is only a few turns long. The runner calls this."""
    lesson, game, names = course.lessons()[name], resume(record.decode(saved)), list(course.lessons())
    passed, fault = judging.judge(lesson, game)
    later = names[names.index(name) + 1 :]
    about: Json = {"name": name, "aim": lesson.aim, "next": later[0] if later else None}
    if fault:
        return about | {"state": "failed", "words": fault}
    if passed == len(lesson.exercises):
        return about | {"state": "passed", "words": lesson.praise}
    steps = _steps(lesson.exercises[passed], game, lesson.pupil) if lesson.pupil in game.waiting else []
    return about | {"state": "flying", "steps": steps}


def _steps(exercise: Exercise, game: Game, pupil: str) -> list[Json]:
    """Return an exercise's steps, each with the settings of the move that it is about."""
    steps = []
    for step in exercise.steps:
        result = judging.preview(exercise, game, pupil, step.order or exercise.order)
        move = {key: result[key] for key in ("speed", "altitude", "at", "facing")}
        move |= {"notch": result.get("pitch", result["altitude"]), "guess": exercise.guess}
        steps.append({"say": step.say, "use": step.use, "look": step.look, "move": move})
    return steps
