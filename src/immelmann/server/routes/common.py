"""The routes share these helpers. A handler is given the caller if it has a parameter named `caller`."""

from collections.abc import AsyncIterator
from typing import Any

from litestar import Request, Response
from litestar.datastructures import State
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, SkipValidation
from litestar.response import Stream

from immelmann.hosting.game_host import GameHost
from immelmann.hosting.hints_and_debrief import Debriefs
from immelmann.hosting.seats import Caller, identify
from immelmann.server.guards import HostPolicy, bearer_token
from immelmann.server.lab_jobs import LabJobs
from immelmann.server.listeners import Listeners

AnyRequest = Request[Any, Any, Any]
TheCaller = NamedDependency[SkipValidation[Caller]]


class AppState(State):
    """This holds what lasts as long as the server does. A handler is given it as its parameter `state`."""

    game_host: GameHost
    listeners: Listeners
    lab_jobs: LabJobs
    debriefs: Debriefs
    policy: HostPolicy


async def _caller(request: AnyRequest, game_id: FromPath[str]) -> Caller:
    await request.app.state.game_host.load(game_id)
    return identify(request.app.state.game_host, game_id, bearer_token(request))


DEPENDENCIES = {"caller": Provide(_caller)}


def download(content: object, file_name: str, media_type: str | None = None) -> Response[Any]:
    """Return an answer that a browser saves as a file. It is JSON unless another type is given."""
    headers = {"content-disposition": f'attachment; filename="{file_name}"'}
    if isinstance(content, AsyncIterator):
        return Stream(content, media_type=media_type or "application/json", headers=headers)
    return Response(content, media_type=media_type, headers=headers)
