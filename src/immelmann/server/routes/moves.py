"""These routes give our own page an aircraft's options while its player chooses an order."""

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, SkipValidation

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.game.game import readable
from immelmann.hosting.move_options import MoveOptions
from immelmann.server.routes.common import TheCaller

Number = FromQuery[int]
TheOptions = NamedDependency[SkipValidation[MoveOptions]]


async def _options(
    caller: TheCaller, aircraft: FromQuery[str], guess: FromQuery[str | None] = None
) -> MoveOptions:
    return MoveOptions(caller.game_for(aircraft), aircraft, guess)


def _refusal_as_answer(_request: object, error: IllegalOrder) -> Response[Json]:
    """Answer an illegal order with status 200, since trying orders is the page's ordinary work."""
    return Response(error.refusal(), status_code=200)


@get("/controls")
async def controls(options: TheOptions) -> Json:
    return {"controls": options.moves.controls()}


@get("/reach")
async def reach(options: TheOptions, speed: Number, notch: Number) -> Json:
    return {"hexes": options.reach(speed, notch)}


@get("/hexes")
async def hexes(options: TheOptions, speed: Number, notch: Number) -> Json:
    return {"hexes": options.hexes(speed, notch)}


@get("/outlook")
async def outlook(options: TheOptions) -> Json:
    return {"enemies": options.outlook()}


@get("/facings")
async def facings(options: TheOptions, speed: Number, notch: Number, column: Number, row: Number) -> Json:
    return {"previews": options.facings(speed, notch, column, row)}


@get("/shots")
async def shots(options: TheOptions) -> Json:
    return {"previews": options.shots()}


@get("/steer")
async def steer(options: TheOptions, order: FromQuery[str] = "") -> Json:
    return options.moves.steer(readable(order))


@get("/preview")
async def preview(options: TheOptions, order: FromQuery[str] = "") -> Json:
    return options.preview(order)


@get("/choices")
async def choices(options: TheOptions, starting: FromQuery[str] = "") -> Json:
    return {"previews": options.choices(starting)}


router = Router(
    "/ui/games/{game_id:str}",
    route_handlers=[controls, reach, hexes, outlook, facings, shots, steer, preview, choices],
    dependencies={"options": Provide(_options)},
    exception_handlers={IllegalOrder: _refusal_as_answer},
)
