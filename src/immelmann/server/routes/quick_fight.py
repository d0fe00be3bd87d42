"""These routes serve the quick fight. The page starts the scenario that they make like any other."""

from litestar import post
from litestar.params import JSONBody

from immelmann.core.data import Json
from immelmann.hosting import quick_fight
from immelmann.server.routes.common import AppState


@post("/ui/quick-fight/types", status_code=200)
async def offer(state: AppState, data: JSONBody[quick_fight.GameChoice]) -> Json:
    return await quick_fight.answer(state.game_host, quick_fight.offer, data)


@post("/ui/quick-fight", status_code=200)
async def make(state: AppState, data: JSONBody[quick_fight.Pairing]) -> Json:
    return await quick_fight.answer(state.game_host, quick_fight.make, data)


HANDLERS = [offer, make]
