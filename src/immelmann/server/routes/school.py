"""These routes give our own page flight school."""

from litestar import get, post
from litestar.params import JSONBody
from litestar.response import Template

from immelmann.core.data import Json
from immelmann.hosting.school import attempts, course
from immelmann.server.guards import needs_club_key
from immelmann.server.routes.common import AppState, TheCaller
from immelmann.server.routes.pages import page


@get("/school")
async def school() -> Template:
    return page("school", lessons=course.listing())


@get("/ui/school")
async def lessons() -> Json:
    return {"lessons": course.listing(), "fight": course.first_fight()}


@post("/ui/school", guards=[needs_club_key])
async def start_lesson(state: AppState, data: JSONBody[attempts.NewAttempt]) -> Json:
    return attempts.start(state.game_host, data)


@get("/ui/games/{game_id:str}/lesson")
async def standing(caller: TheCaller) -> Json:
    return await attempts.standing(caller)


HANDLERS = [school, lessons, start_lesson, standing]
