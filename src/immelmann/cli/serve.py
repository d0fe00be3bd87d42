"""Starts the server, and runs it until it is stopped."""

import errno
import ipaddress
import os
import signal
import socket
import sqlite3
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import platformdirs

from immelmann.cli import addresses
from immelmann.cli.common import find_bots_here
from immelmann.core.errors import InputError, quote

USUAL_PORT = 1917
MOST_OPEN_FILES = 8192
_ADDRESS_FILE = "address.txt"


def usual_folder() -> Path:
    """Return the folder that games are kept in, unless the user names another."""
    return platformdirs.user_data_path("immelmann", appauthor=False)


def noted_address(folder: Path) -> str | None:
    """Return the address at which the games in a folder were last served, if they ever were."""
    path = folder / _ADDRESS_FILE
    return path.read_text(encoding="utf-8") if path.exists() else None


def serve(
    host: str,
    port: int | None,
    data: Path | None,
    browser: bool,
    given_address: str | None = None,
    bot_options: Sequence[str] = (),
    mail: str | None = None,
    webhooks: Sequence[str] = (),
    **parts: Any,
) -> None:
    """Serve the games in the folder `data`. Any further arguments go to `create_app`.

    If they are being served already and the user only wants a browser, open one at that server.
    """
    given_address = addresses.read_address(given_address) if given_address else given_address
    own_bots = _read_bots(bot_options)
    folder = data or usual_folder()
    lock = _lock_folder(folder)
    if lock is None:
        address = noted_address(folder) or "another address"
        if port is not None or not browser or own_bots or mail or webhooks:
            raise InputError(f"--data: the games in {folder} are already being served, at {address}")
        print(f"Immelmann is already running at {address}")
        webbrowser.open(address)
        return
    # A browser keeps its seats by address, so the port stays the same whenever it can.
    ports = range(USUAL_PORT, USUAL_PORT + 10) if port is None else [port]
    with closing(lock), _listen(host, ports) as listener:
        # These are imported late, since the other commands and the bots' processes need none of them.
        import uvicorn

        from immelmann.server.app import create_app
        from immelmann.server.collector import keep_pauses_short
        from immelmann.server.guards import HostPolicy
        from immelmann.server.live import LONGEST_GREETING
        from immelmann.server.notices import read_services

        port = listener.getsockname()[1]
        address = f"{addresses.local_address(host, port)}/"
        public = addresses.public_address(host, port, given_address)
        key = addresses.club_key(folder) if public else None
        policy = HostPolicy(public, addresses.machine_names(host), key)
        parts |= {"notice_services": read_services(mail, webhooks), "local_address": address.rstrip("/")}
        app = create_app(folder, policy=policy, own_bots=own_bots, **parts)
        _allow_many_connections()
        keep_pauses_short()
        (folder / _ADDRESS_FILE).write_text(address, encoding="utf-8")
        others = f"Others can reach it at {public}/\nThe club key, to start games: {key}\n" if key else ""
        kept = f"Games are kept in {folder}. Press Ctrl+C to stop."
        offered = f"Your own bots at set-up: {', '.join(own_bots)}\n" if own_bots else ""
        print(f"Immelmann is at {address}\n{others}{offered}{kept}", flush=True)
        if browser:
            link = f"{address}#key={key}" if key else address
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            # A proxy on this machine says who its callers are, so that each has a rate limit of his own.
            proxy_headers=bool(given_address),
            ws="websockets-sansio",
            ws_max_size=LONGEST_GREETING,
            ws_per_message_deflate=False,
            limit_concurrency=MOST_OPEN_FILES // 2,
            timeout_graceful_shutdown=3,
        )
        # A service manager's stop then ends as cleanly as Ctrl+C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _read_bots(options: Sequence[str]) -> dict[str, str]:
    """Return the factory of each bot that a `--bot` option gives, by its name."""
    if not options:
        return {}
    from immelmann.hosting.own_bots import read_own_bots

    find_bots_here()
    try:
        return read_own_bots(options)
    except InputError as error:
        raise InputError(f"--bot: {error}") from None


def _allow_many_connections() -> None:
    """Raise this process's limit on open files, where the system has one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MOST_OPEN_FILES)), hard))


def _lock_folder(folder: Path) -> sqlite3.Connection | None:
    """Return a lock that keeps other servers out of this folder, or None if another holds it.

    SQLite's file lock works on every system, and is released when its process dies.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "serving.lock", timeout=0)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"--data: cannot keep games in {folder}: {error}") from None
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise InputError(f"--data: cannot keep games in {folder}: {error}") from None
    return lock


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    """Return a socket that listens on the first of these ports that is free."""
    try:
        ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        expected = "127.0.0.1, 0.0.0.0 or another number"
        raise InputError(f"--host: expected {expected}, not {quote(host)}") from None
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        # asyncio turns Nagle's delay off only for sockets that name their protocol.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
            listener.listen(1024)
        except OSError as error:
            listener.close()
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError(f"--host: {quote(host)} is not an address of this machine") from None
            cause = error.strerror
        else:
            return listener
    raise InputError(f"--port: cannot listen on port {ports[0]}: {cause}")
