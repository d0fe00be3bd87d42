"""This module serves the pages' scripts, styles and pictures."""

import mimetypes
from pathlib import Path

from litestar import Response, route
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath

from immelmann.hosting.errors import NotFound
from immelmann.routes.errors import NO_SUCH_FILE

# Windows would take these from its registry, where .js is sometimes plain text; browsers refuse such modules.
_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}


def files_at(address: str, folder: Path) -> HTTPRouteHandler:
    """Return a handler that serves, under this address, the files that are now in a folder.

    A game's page has over a hundred small files. Litestar's own handler goes to a thread several times for
    each, which costs more than reading it.
    """
    files = {f"/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*") if path.is_file()}

    @route(f"{address}/{{name:path}}", http_method=["GET", "HEAD"], include_in_schema=False)
    async def send_file(name: FromPath[str]) -> Response[bytes]:
        if (path := files.get(name)) is None:
            raise NotFound(*NO_SUCH_FILE)
        kind = _KINDS.get(path.suffix) or mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        return Response(path.read_bytes(), media_type=kind)

    return send_file
