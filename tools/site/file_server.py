"""This module serves a build on loopback as the plainest of web hosts would, for tests and benchmarks."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

SUB_PATH = "/club/immelmann/"


class FileServer:
    """This serves `folder` at `url`, which ends in a slash, until it is stopped or its `with` block ends.

    `requests` lists the files that were asked for. Set `folder` to publish another build, and add to
    `headers` or `media_types` (by suffix) to imitate a host that sends others.
    """

    def __init__(self, folder: Path, port: int = 0) -> None:
        self.folder = folder
        self.requests: list[str] = []
        self.headers: dict[str, str] = {}
        self.media_types: dict[str, str] = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, self))
        self._server.socket.listen(128)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: FileServer, *arguments: Any) -> None:
        self._host = host
        super().__init__(*arguments, directory=str(host.folder))

    def do_GET(self) -> None:
        self._host.requests.append(urlsplit(self.path).path.removeprefix(SUB_PATH) or "index.html")
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
            return
        self.path = "/" + self.path.removeprefix(SUB_PATH)
        # Builds that are made within one second have the same dates.
        del self.headers["If-Modified-Since"]
        try:
            super().do_GET()
        except ConnectionError:
            self.close_connection = True

    def guess_type(self, path: Any) -> str:
        return self._host.media_types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self) -> None:
        for name, value in self._host.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Keep the log of requests out of the output."""
