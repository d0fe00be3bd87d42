"""Puts the server together."""

import mimetypes
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from litestar import Litestar
from litestar.datastructures import State
from litestar.di import Provide
from litestar.exceptions import InternalServerException
from litestar.middleware.rate_limit import RateLimitConfig
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.plugins.jinja import JinjaTemplateEngine
from litestar.static_files import create_static_files_router
from litestar.template import TemplateConfig
from litestar.types import ExceptionHandlersMap

from immelmann.server import api, editor, guards, lab, live, owners, pages, refusals, replays, tuition, ui
from immelmann.server.bench import Bench
from immelmann.server.club import Club
from immelmann.server.pilots import Pilots
from immelmann.server.store import Store

_WEB = Path(__file__).parents[1] / "web"
_IMPOSSIBLE_NAMES: ExceptionHandlersMap = {
    ValueError: refusals.no_such_file,
    InternalServerException: refusals.no_such_file,
}


def create_app(
    data: Path,
    pilots: Pilots | None = None,
    now: Callable[[], float] = time.monotonic,
    door: guards.Door | None = None,
) -> Litestar:
    # Windows takes these from its registry, where .js is sometimes plain text; browsers refuse such modules.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    club, bench = Club(Store(data), pilots or Pilots(), now), Bench()

    async def the_club() -> Club:
        return club

    rate_limit = RateLimitConfig(("second", guards.MOST_REQUESTS_A_SECOND), exclude="^/static/")
    return Litestar(
        route_handlers=[
            api.router,
            ui.router,
            ui.standings,
            ui.qr_code,
            live.live,
            replays.router,
            replays.open_record,
            tuition.router,
            lab.router,
            owners.router,
            editor.router,
            pages.router,
            create_static_files_router("/static", [_WEB / "static"], exception_handlers=_IMPOSSIBLE_NAMES),
        ],
        dependencies={"club": Provide(the_club)},
        middleware=[guards.guard, rate_limit.middleware],
        exception_handlers={Exception: refusals.respond},
        request_max_body_size=guards.MOST_BODY_BYTES,
        template_config=TemplateConfig(directory=_WEB / "templates", engine=JinjaTemplateEngine),
        openapi_config=OpenAPIConfig(
            "Immelmann",
            version("immelmann"),
            render_plugins=[JsonRenderPlugin()],
            components=Components(security_schemes={"seat": SecurityScheme("http", scheme="bearer")}),
        ),
        logging_config=None,
        state=State({"door": door or guards.Door(), "debriefs": tuition.Debriefs(), "bench": bench}),
        on_startup=[club.open],
        on_shutdown=[bench.close, club.close],
    )
