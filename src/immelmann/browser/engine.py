"""The engine is to the browser edition what `server.app` is to the server. It answers the page."""

import asyncio
import time
from collections.abc import Callable

from immelmann.browser import storage_routes
from immelmann.browser.lab_worker import MOST_GAMES, LabWorker
from immelmann.browser.runners import BackgroundRunner, EngineRunner, Worker
from immelmann.hosting.game_host import GameHost
from immelmann.hosting.interfaces import Store
from immelmann.routes.dispatch import Request, respond
from immelmann.routes.errors import explain
from immelmann.routes.every_route import ROUTES
from immelmann.routes.lab_jobs import LabJobs
from immelmann.routes.listeners import Listeners
from immelmann.routes.live import messages
from immelmann.routes.services import Services

_ROUTES = [*ROUTES, *storage_routes.routes]


class Engine:
    """This hosts the games in a store. It must be made while the event loop runs."""

    def __init__(self, store: Store, bots_worker: Worker, lab_worker: Worker) -> None:
        background, listeners = BackgroundRunner(bots_worker), Listeners()
        runner = EngineRunner(background)
        game_host = GameHost(store, background, runner, listeners, time.monotonic, background)
        lab_jobs = LabJobs(LabWorker(lab_worker).play, MOST_GAMES)
        self.services = Services(game_host, listeners, lab_jobs, in_browser=True)
        self._watches: dict[int, asyncio.Task[None]] = {}
        game_host.start()

    async def request(
        self, method: str, address: str, body: bytes, token: str | None, since: str | None
    ) -> tuple[int, str, list[tuple[str, str]], bytes]:
        """Return the status, the media type, the headers and the body that the server would answer with."""
        response = await respond(self.services, Request(method, address, bytes(body), token, since), _ROUTES)
        return response.status, response.media_type, list(response.headers.items()), response.body

    def watch(
        self,
        number: int,
        game_id: str,
        token: str | None,
        since: str,
        send: Callable[[str], object],
        close: Callable[[int], object],
    ) -> None:
        """Send a game's live messages until `unwatch` is given this number, or else close with a code.

        The code is 4000 more than an HTTP status, as the server's WebSocket gives it.
        """

        async def send_messages() -> None:
            try:
                with self.services.listeners.listening(game_id) as changed:
                    async for message in messages(self.services, game_id, token, since, changed):
                        send(message.decode())
            except Exception as error:
                del self._watches[number]
                close(4000 + explain(error)[0])

        self._watches[number] = asyncio.create_task(send_messages())

    def unwatch(self, number: int) -> None:
        if task := self._watches.pop(number, None):
            task.cancel()
