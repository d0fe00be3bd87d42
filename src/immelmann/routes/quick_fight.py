"""These routes serve the quick fight. The page starts the scenario that they make like any other."""

from immelmann.core.data import Json
from immelmann.hosting import quick_fight
from immelmann.routes.services import Services
from immelmann.routes.table import Routes

routes = Routes()


@routes.post("/ui/quick-fight/types")
async def offer(services: Services, data: quick_fight.GameChoice) -> Json:
    return await quick_fight.answer(services.game_host, quick_fight.offer, data)


@routes.post("/ui/quick-fight")
async def make(services: Services, data: quick_fight.Pairing) -> Json:
    return await quick_fight.answer(services.game_host, quick_fight.make, data)
