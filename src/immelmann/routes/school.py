"""These routes give our own page flight school."""

from immelmann.core.data import Json
from immelmann.hosting.school import attempts, course
from immelmann.hosting.seats import Caller
from immelmann.routes.services import Services
from immelmann.routes.table import Page, Routes, page

routes = Routes()


@routes.get("/school")
async def school() -> Page:
    return page("school", lessons=course.listing())


@routes.get("/ui/school")
async def lessons() -> Json:
    return {"lessons": course.listing(), "fight": course.first_fight()}


@routes.post("/ui/school", needs_key=True, status=201)
async def start_lesson(services: Services, data: attempts.NewAttempt) -> Json:
    return attempts.start(services.game_host, data)


@routes.get("/ui/games/{game_id}/lesson")
async def standing(caller: Caller) -> Json:
    return await attempts.standing(caller)
