"""This module puts the server together."""

import time
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.middleware.rate_limit import RateLimitConfig
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from immelmann.club.routes import CLUB_ROUTES
from immelmann.club.store import ClubStore
from immelmann.hosting.game_host import GameHost
from immelmann.routes import manual
from immelmann.routes.every_route import ROUTES
from immelmann.routes.lab_jobs import LabJobs
from immelmann.routes.listeners import Listeners
from immelmann.routes.services import Services
from immelmann.routes.table import MOST_BODY_BYTES
from immelmann.routes.templates import WEB
from immelmann.server import (
    errors,
    guards,
    handlers,
    lab_workers,
    live,
    member_cookie,
    saved_careers,
    saved_seats,
)
from immelmann.server.bot_pool import BotPool, ProcessRunner
from immelmann.server.files import files_at
from immelmann.server.notices import NoticeSender

WORKERS, WORKERS_FOR_AIDS, SECONDS_FOR_WORK = 4, 2, 20.0
_MEMBER = "The secret of a member's personal link. A browser that has signed in sends it in a cookie instead."


def create_app(
    data: Path,
    bots: BotPool | None = None,
    now: Callable[[], float] = time.monotonic,
    policy: guards.HostPolicy | None = None,
    runner: ProcessRunner | None = None,
    aids_runner: ProcessRunner | None = None,
    own_bots: Mapping[str, str] | None = None,
    notice_services: Mapping[str, str] | None = None,
    local_address: str = "",
    calendar: Callable[[], float] = time.time,
) -> Litestar:
    """Return the app that serves the games in the folder `data`.

    The games' clocks read `now`, and their deadlines the `calendar`. `notice_services` are as
    `notices.read_services` gives them. A notice links to the policy's address, or else `local_address`.
    """
    notice_services = dict(notice_services or {})
    store, bots, policy = (
        ClubStore(data, list(notice_services)),
        bots or BotPool(),
        policy or guards.HostPolicy(),
    )
    aids_runner = aids_runner or runner or ProcessRunner(SECONDS_FOR_WORK, WORKERS_FOR_AIDS)
    runner, listeners = runner or ProcessRunner(SECONDS_FOR_WORK, WORKERS), Listeners()
    game_host = GameHost(store, bots, runner, listeners, now, aids_runner, own_bots, calendar)
    notices = NoticeSender(store, notice_services, policy.address or local_address)
    lab_jobs = LabJobs(lab_workers.play, lab_workers.MOST_GAMES)
    services = Services(game_host, listeners, lab_jobs, policy.address, locked=bool(policy.key))
    rate_limit = RateLimitConfig(("second", guards.MOST_REQUESTS_A_SECOND), exclude="^/static/")
    return Litestar(
        route_handlers=[
            *map(handlers.handler_for, [*ROUTES, *CLUB_ROUTES]),
            *member_cookie.HANDLERS,
            Router(
                "/",
                route_handlers=[*saved_seats.HANDLERS, saved_careers.keep_careers, live.live],
                include_in_schema=False,
            ),
            files_at("/static", WEB / "static"),
            files_at("/docs/pictures", manual.PICTURES),
        ],
        dependencies=handlers.DEPENDENCIES,
        middleware=[guards.guard, rate_limit.middleware],
        exception_handlers={Exception: errors.respond},
        request_max_body_size=MOST_BODY_BYTES,
        openapi_config=OpenAPIConfig(
            "Immelmann",
            version("immelmann"),
            render_plugins=[JsonRenderPlugin()],
            components=Components(
                security_schemes={
                    "seat": SecurityScheme("http", scheme="bearer"),
                    "member": SecurityScheme("http", scheme="bearer", description=_MEMBER),
                }
            ),
        ),
        logging_config=None,
        state=State({"services": services, "policy": policy, "club": store}),
        on_startup=[runner.warm_up, aids_runner.warm_up, game_host.start, notices.start],
        on_shutdown=[
            lab_jobs.close,
            notices.stop,
            game_host.stop,
            bots.close,
            runner.close,
            aids_runner.close,
            store.close,
        ],
    )
