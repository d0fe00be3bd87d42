"""Starts the server."""

import gc
import os
import socket
import sqlite3
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import platformdirs

from immelmann.core.errors import InputError, quote

USUAL_PORT = 1917
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(host: str, port: int | None, data: Path | None, browser: bool) -> None:
    if host not in LOOPBACK:
        raise InputError(
            f"--host: this release serves only this machine ({', '.join(LOOPBACK)}), not {quote(host)}"
        )
    folder = data or platformdirs.user_data_path("immelmann", appauthor=False)
    noted_address = folder / "address.txt"
    lock = _claim(folder)
    if lock is None:
        address = noted_address.read_text(encoding="utf-8") if noted_address.exists() else "another address"
        if port is not None or not browser:
            raise InputError(f"--data: the games in {folder} are already being served, at {address}")
        print(f"Immelmann is already running at {address}")
        webbrowser.open(address)
        return
    # A browser keeps its seats by address, so the port stays the same whenever it can.
    ports = range(USUAL_PORT, USUAL_PORT + 10) if port is None else [port]
    with closing(lock), _listen(host, ports) as listener:
        # Imported late: the other commands, and the bots' process, need none of it.
        import uvicorn

        from immelmann.server.app import create_app

        app = create_app(folder)
        # Or each full collection walks all that was imported, and stalls a request for tens of milliseconds.
        gc.freeze()
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        noted_address.write_text(address, encoding="utf-8")
        print(f"Immelmann is at {address}\nGames are kept in {folder}. Press Ctrl+C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", access_log=False, proxy_headers=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _claim(folder: Path) -> sqlite3.Connection | None:
    """One server to a folder. SQLite's file lock works on every system, and dies with its process."""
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
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        # asyncio turns Nagle's delay off only for sockets that name their protocol.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
            listener.listen()
        except OSError as error:
            listener.close()
            cause = error.strerror
        else:
            return listener
    raise InputError(f"--port: cannot listen on port {ports[0]}: {cause}")
