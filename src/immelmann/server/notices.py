"""Sends the club's notices from its outbox, by mail and to chat webhooks, through Apprise.

Each service has a task of its own, and each sending a thread. So one that fails or hangs delays nothing else.
"""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any

from immelmann.club import outbox
from immelmann.club.outbox import MAIL, Notice
from immelmann.club.store import ClubStore
from immelmann.core.errors import InputError

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.5
# A service that is given up on may still deliver, and the next try would then repeat the notice.
SECONDS_OF_PATIENCE = 300.0
_MAIL_SCHEMES = ("mailto://", "mailtos://")


def read_services(mail: str | None, webhooks: Sequence[str]) -> dict[str, str]:
    """Return each service's Apprise URL, under a name that gives away none of its passwords."""
    services = {}
    if mail:
        if not mail.lower().startswith(_MAIL_SCHEMES) or not _plugin(mail, "member@example.org"):
            example = "mailtos://user:password@example.org?smtp=smtp.example.org&from=club@example.org"
            raise InputError(f"--mail: Apprise cannot use this URL; write one like {example}")
        services[MAIL] = mail
    for number, url in enumerate(webhooks, 1):
        if not _plugin(url):
            raise InputError(
                f"--webhook: Apprise cannot use URL number {number}; write one like discord://ID/TOKEN"
            )
        services[f"webhook {hashlib.sha256(url.encode()).hexdigest()[:12]}"] = url
    return services


def _plugin(url: str, address: str | None = None) -> Any:
    """Return Apprise's sender for a URL, or None if it has none. Mail goes to the address alone."""
    from apprise import Apprise, AppriseAsset  # It is slow to import, and most servers send no notices.
    from apprise.plugins.email import NotifyEmail

    asset = AppriseAsset(app_id="Immelmann", app_desc="Immelmann")
    if address is None:
        return Apprise.instantiate(url, asset)
    parts = NotifyEmail.parse_url(url)  # type: ignore[no-untyped-call]
    only_him = {"targets": [address], "cc": None, "bcc": None, "format": "text"}
    return Apprise.instantiate(parts | only_him, asset) if parts else None


def _send(url: str, address: str | None, title: str, text: str) -> bool:
    from apprise import Apprise

    plugin = _plugin(url, address)
    plugin.socket_connect_timeout = plugin.socket_read_timeout = SECONDS_OF_PATIENCE
    return bool(Apprise(plugin).notify(text, title, body_format="text"))


async def _in_a_thread(work: Callable[[], bool]) -> bool:
    """Return the work's answer. Unlike asyncio's own threads, this one lets the server end."""
    future: Future[bool] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception:
            log.exception("Apprise failed")
            future.set_result(False)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


class NoticeSender:
    """`services` are as `read_services` gives them, and `address` is where the members reach the server."""

    def __init__(self, store: ClubStore, services: dict[str, str], address: str) -> None:
        self._store, self._services, self._address = store, services, address
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        self._tasks = [asyncio.create_task(self._serve(service)) for service in self._services]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _serve(self, service: str) -> None:
        # These are sent, but may still be in the outbox, as when the disk is full. They must not go again.
        sent: set[int] = set()
        while True:
            try:
                while notice := outbox.next_due(self._store.connection, service):
                    if notice.number in sent or await self._deliver(service, notice):
                        sent.add(notice.number)
                        with self._store.changing() as db:
                            outbox.remove(db, notice)
                        sent.clear()
                    else:
                        self._put_off(service, notice)
            except Exception:
                log.exception("The outbox could not be read or written")
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    async def _deliver(self, service: str, notice: Notice) -> bool:
        """Return whether the notice is done with."""
        title, text, address = notice.title, notice.text, None
        if service != MAIL:
            # A chat would take a name such as "@everyone" as a call to all its users.
            title, text = (each.replace("@", "\N{FULLWIDTH COMMERCIAL AT}") for each in (title, text))
        text += f"\n\n{self._address}{notice.path}"
        if service == MAIL:
            if not (address := outbox.address_of(self._store.connection, notice)):
                return True
            text += f"\n\nTo stop these notices, go to {self._address}/club/me"
        return await _in_a_thread(partial(_send, self._services[service], address, title, text))

    def _put_off(self, service: str, notice: Notice) -> None:
        log.warning("A notice could not be sent by %s, and will be tried again", service)
        with self._store.changing() as db:
            outbox.put_off(db, notice)
            if dropped := outbox.drop_hopeless(db):
                log.error(
                    "%d notices have failed for %d days, and are given up", dropped, outbox.DAYS_OF_TRYING
                )
