"""These routes give our own page an aircraft's options while its player chooses an order."""

from dataclasses import replace

from immelmann.core.data import Json
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.questions import Questions
from immelmann.hosting.suggestions import suggestions
from immelmann.routes.table import Routes

routes = Routes("/ui/games/{game_id}")


@routes.get("/controls")
async def controls(questions: Questions) -> Json:
    return await questions.answer("controls", MoveOptions.controls)


@routes.get("/reach")
async def reach(questions: Questions, speed: int, notch: int) -> Json:
    return await questions.answer("hexes", MoveOptions.reach, speed, notch)


@routes.get("/hexes")
async def hexes(questions: Questions, speed: int, notch: int) -> Json:
    return await questions.answer("hexes", MoveOptions.hexes, speed, notch)


@routes.get("/danger")
async def danger(
    questions: Questions,
    speed: int | None = None,
    notch: int | None = None,
    order: str | None = None,
) -> Json:
    return await questions.danger(speed, notch, order)


@routes.get("/outlook")
async def outlook(questions: Questions) -> Json:
    return await questions.answer("enemies", MoveOptions.outlook)


@routes.get("/facings")
async def facings(questions: Questions, speed: int, notch: int, column: int, row: int) -> Json:
    return await questions.answer("previews", MoveOptions.facings, speed, notch, column, row)


@routes.get("/shots")
async def shots(questions: Questions) -> Json:
    return await questions.answer("previews", MoveOptions.shots)


@routes.get("/suggestions")
async def ideas(questions: Questions) -> Json:
    return await replace(questions, unhurried=True).answer("suggestions", suggestions)


@routes.get("/steer")
async def steer(questions: Questions, order: str = "") -> Json:
    return (await questions.ask(MoveOptions.steer, order)).found


@routes.get("/preview")
async def preview(questions: Questions, order: str = "") -> Json:
    return (await questions.ask(MoveOptions.preview, order)).found


@routes.get("/choices")
async def choices(questions: Questions, starting: str = "") -> Json:
    return await questions.answer("previews", MoveOptions.choices, starting)
