"""This module puts the server together."""

import mimetypes
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from litestar import Litestar, Router
from litestar.exceptions import InternalServerException
from litestar.middleware.rate_limit import RateLimitConfig
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.plugins.jinja import JinjaTemplateEngine
from litestar.static_files import create_static_files_router
from litestar.template import TemplateConfig
from litestar.types import ExceptionHandlersMap

from immelmann.hosting.game_host import GameHost
from immelmann.hosting.hints_and_debrief import Debriefs
from immelmann.server import errors, guards, manual
from immelmann.server.bot_pool import BotPool, ProcessRunner
from immelmann.server.lab_jobs import LabJobs
from immelmann.server.listeners import Listeners
from immelmann.server.routes import (
    api,
    charts,
    common,
    editor,
    games,
    lab,
    live,
    moves,
    pages,
    quick_fight,
    saved_seats,
    school,
)
from immelmann.server.store import SqliteStore

WORKERS, WORKERS_FOR_AIDS, SECONDS_FOR_WORK = 4, 2, 20.0
_WEB = Path(__file__).parents[1] / "web"
_IMPOSSIBLE_NAMES: ExceptionHandlersMap = {
    ValueError: errors.no_such_file,
    InternalServerException: errors.no_such_file,
}


def create_app(
    data: Path,
    bots: BotPool | None = None,
    now: Callable[[], float] = time.monotonic,
    policy: guards.HostPolicy | None = None,
    runner: ProcessRunner | None = None,
    aids_runner: ProcessRunner | None = None,
) -> Litestar:
    """Return the app that serves the games in the folder `data`. `now` is what the games' clocks read."""
    # Windows takes these from its registry, where .js is sometimes plain text; browsers refuse such modules.
    kinds = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}
    for suffix, kind in kinds.items():
        mimetypes.add_type(kind, suffix)
    store, bots, state = SqliteStore(data), bots or BotPool(), common.AppState()
    state.listeners, state.lab_jobs, state.debriefs = Listeners(), LabJobs(), Debriefs()
    aids_runner = aids_runner or runner or ProcessRunner(SECONDS_FOR_WORK, WORKERS_FOR_AIDS)
    runner = runner or ProcessRunner(SECONDS_FOR_WORK, WORKERS)
    state.game_host = GameHost(store, bots, runner, state.listeners, now, aids_runner)
    state.policy = policy or guards.HostPolicy()
    for_our_page = [*pages.HANDLERS, *games.HANDLERS, *editor.HANDLERS, *charts.HANDLERS, *lab.HANDLERS]
    for_our_page += [*quick_fight.HANDLERS, *saved_seats.HANDLERS, *school.HANDLERS]
    rate_limit = RateLimitConfig(("second", guards.MOST_REQUESTS_A_SECOND), exclude="^/static/")
    return Litestar(
        route_handlers=[
            api.router,
            Router("/", route_handlers=[*for_our_page, moves.router, live.live], include_in_schema=False),
            create_static_files_router("/static", [_WEB / "static"], exception_handlers=_IMPOSSIBLE_NAMES),
            create_static_files_router(
                "/docs/pictures", [manual.PICTURES], name="pictures", exception_handlers=_IMPOSSIBLE_NAMES
            ),
        ],
        dependencies=common.DEPENDENCIES,
        middleware=[guards.guard, rate_limit.middleware],
        exception_handlers={Exception: errors.respond},
        request_max_body_size=guards.MOST_BODY_BYTES,
        # Each game's folder of scripts has a template that links them.
        template_config=TemplateConfig(
            directory=[_WEB / "templates", _WEB / "static/js"], engine=JinjaTemplateEngine
        ),
        openapi_config=OpenAPIConfig(
            "Immelmann",
            version("immelmann"),
            render_plugins=[JsonRenderPlugin()],
            components=Components(security_schemes={"seat": SecurityScheme("http", scheme="bearer")}),
        ),
        logging_config=None,
        state=state,
        on_startup=[runner.warm_up, aids_runner.warm_up, state.game_host.start],
        on_shutdown=[
            state.lab_jobs.close,
            state.game_host.stop,
            bots.close,
            runner.close,
            aids_runner.close,
            store.close,
        ],
    )
