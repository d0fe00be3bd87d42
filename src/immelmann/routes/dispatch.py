"""This module answers a request from the list of routes, where there is no web framework to do so."""

import re
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from inspect import Parameter
from urllib.parse import parse_qsl, unquote, urlsplit

import msgspec

from immelmann.core.errors import IllegalOrder
from immelmann.hosting.errors import NotFound, Refusal, TooLarge
from immelmann.hosting.questions import Questions
from immelmann.routes.errors import explain
from immelmann.routes.every_route import ROUTES
from immelmann.routes.services import Services
from immelmann.routes.table import Answer, Page, Route
from immelmann.routes.templates import render


@dataclass(frozen=True)
class Request:
    """`address` is a path with its query. `since` is what the header `Immelmann-Since` would hold."""

    method: str
    address: str
    body: bytes = b""
    token: str | None = None
    since: str | None = None


@dataclass(frozen=True)
class Response:
    """This is what the server would have sent."""

    status: int
    body: bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)


async def respond(services: Services, request: Request, routes: Sequence[Route] = ROUTES) -> Response:
    """Return the answer to a request. Every error is answered too, as the server would answer it."""
    address = urlsplit(request.address)
    try:
        route, in_path = _find(routes, request.method, address.path)
        values = dict(parse_qsl(address.query, keep_blank_values=True)) | in_path
        result = await _call(route, services, request, values)
        if isinstance(result, Page):
            return Response(result.status, render(result, address.path, services).encode(), "text/html")
        answer = result if isinstance(result, Answer) else Answer(result)
        return Response(route.status, await _encoded(answer.content), answer.media_type, answer.headers)
    except Exception as error:
        status, problem = explain(error)
        return Response(status, msgspec.json.encode(problem))


@cache
def _pattern(path: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path.replace(".", r"\.")))


def _find(routes: Sequence[Route], method: str, path: str) -> tuple[Route, dict[str, str]]:
    """Return the route for a path, and the path's parameters."""
    for route in routes:
        if route.method == method and (found := _pattern(route.path).fullmatch(path)):
            return route, {name: unquote(value) for name, value in found.groupdict().items()}
    raise NotFound("not_found", "there is no such route")


async def _call(route: Route, services: Services, request: Request, values: Mapping[str, str]) -> object:
    if len(request.body) > route.most_bytes:
        raise TooLarge(route.most_bytes)
    try:
        arguments = {
            name: await _argument(parameter, services, request, values)
            for name, parameter in route.parameters.items()
        }
        return await route.function(**arguments)
    except IllegalOrder as error:
        if route.tries_orders:
            return error.refusal()
        raise


async def _argument(
    parameter: Parameter, services: Services, request: Request, values: Mapping[str, str]
) -> object:
    """Return what a route's parameter is given, as `routes.table` describes it."""
    name = parameter.name
    given = {"services": services, "token": request.token, "since": request.since, "body": request.body}
    if name in given:
        return given[name]
    if name == "person":
        return None  # Only a server has a club.
    if name == "caller":
        return await services.caller(values["game_id"], request.token)
    if name == "questions":
        caller = await services.caller(values["game_id"], request.token)
        return Questions(caller, _required("aircraft", values), values.get("guess"))
    try:
        if name == "data":
            return msgspec.json.decode(request.body, type=parameter.annotation)
        if name not in values and parameter.default is not Parameter.empty:
            return parameter.default
        return msgspec.convert(_required(name, values), parameter.annotation, strict=False)
    except msgspec.MsgspecError as error:
        raise Refusal("bad_request", f"{name}: {error}"[:500]) from None


def _required(name: str, values: Mapping[str, str]) -> str:
    if name not in values:
        raise Refusal("bad_request", f"the query needs a value for {name}")
    return values[name]


async def _encoded(content: object) -> bytes:
    if isinstance(content, AsyncIterator):
        return b"".join([piece async for piece in content])
    if isinstance(content, bytes):
        return content
    if isinstance(content, str):
        return content.encode()
    return msgspec.json.encode(content)
