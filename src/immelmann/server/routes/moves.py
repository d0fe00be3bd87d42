"""These routes give our own page an aircraft's options while its player chooses an order."""

from dataclasses import replace

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, SkipValidation

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.questions import Questions
from immelmann.hosting.suggestions import suggestions
from immelmann.server.routes.common import TheCaller

Number = FromQuery[int]
TheQuestions = NamedDependency[SkipValidation[Questions]]


async def _questions(
    caller: TheCaller, aircraft: FromQuery[str], guess: FromQuery[str | None] = None
) -> Questions:
    return Questions(caller, aircraft, guess)


def _refusal_as_answer(_request: object, error: IllegalOrder) -> Response[Json]:
    """Answer an illegal order with status 200, since trying orders is the page's ordinary work."""
    return Response(error.refusal(), status_code=200)


@get("/controls")
async def controls(questions: TheQuestions) -> Json:
    return await questions.answer("controls", MoveOptions.controls)


@get("/reach")
async def reach(questions: TheQuestions, speed: Number, notch: Number) -> Json:
    return await questions.answer("hexes", MoveOptions.reach, speed, notch)


@get("/hexes")
async def hexes(questions: TheQuestions, speed: Number, notch: Number) -> Json:
    return await questions.answer("hexes", MoveOptions.hexes, speed, notch)


@get("/danger")
async def danger(
    questions: TheQuestions,
    speed: FromQuery[int | None] = None,
    notch: FromQuery[int | None] = None,
    order: FromQuery[str | None] = None,
) -> Json:
    return await questions.danger(speed, notch, order)


@get("/outlook")
async def outlook(questions: TheQuestions) -> Json:
    return await questions.answer("enemies", MoveOptions.outlook)


@get("/facings")
async def facings(questions: TheQuestions, speed: Number, notch: Number, column: Number, row: Number) -> Json:
    return await questions.answer("previews", MoveOptions.facings, speed, notch, column, row)


@get("/shots")
async def shots(questions: TheQuestions) -> Json:
    return await questions.answer("previews", MoveOptions.shots)


@get("/suggestions")
async def ideas(questions: TheQuestions) -> Json:
    return await replace(questions, unhurried=True).answer("suggestions", suggestions)


@get("/steer")
async def steer(questions: TheQuestions, order: FromQuery[str] = "") -> Json:
    return (await questions.ask(MoveOptions.steer, order)).found


@get("/preview")
async def preview(questions: TheQuestions, order: FromQuery[str] = "") -> Json:
    return (await questions.ask(MoveOptions.preview, order)).found


@get("/choices")
async def choices(questions: TheQuestions, starting: FromQuery[str] = "") -> Json:
    return await questions.answer("previews", MoveOptions.choices, starting)


router = Router(
    "/ui/games/{game_id:str}",
    route_handlers=[controls, reach, hexes, danger, outlook, facings, shots, ideas, steer, preview, choices],
    dependencies={"questions": Provide(_questions)},
    exception_handlers={IllegalOrder: _refusal_as_answer},
)
