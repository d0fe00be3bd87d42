"""This module makes a Litestar handler of each route. Litestar reads a request by the handler's signature."""

from collections.abc import AsyncIterator
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args, get_origin

from litestar import Request, Response
from litestar.di import NamedDependency, Provide
from litestar.handlers import HTTPRouteHandler
from litestar.openapi.datastructures import ResponseSpec
from litestar.params import (
    Body,
    FromPath,
    FromQuery,
    HeaderParameter,
    PathParameter,
    QueryParameter,
    SkipValidation,
)
from litestar.response import Stream

from immelmann.club import access, members
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.hosting.hosted_game import Person
from immelmann.hosting.questions import Questions
from immelmann.hosting.seats import Caller
from immelmann.routes.errors import Problem
from immelmann.routes.services import Services
from immelmann.routes.table import Answer, Page, Route
from immelmann.routes.templates import render
from immelmann.server.cookies import Connection
from immelmann.server.guards import bearer_token, club_of, cookie_secret, needs_club_key

AnyRequest = Request[Any, Any, Any]
TheCaller = NamedDependency[SkipValidation[Caller]]

_SINCE = (
    "The `mark` of an earlier answer, or `start`. The view's `log` then holds only the events from `log_from`"
)
_ANNOTATIONS: dict[str, object] = {
    "caller": TheCaller,
    "questions": NamedDependency[SkipValidation[Questions]],
    "since": Annotated[str | None, HeaderParameter(name="immelmann-since", description=_SINCE)],
}
_TAKEN_FROM_THE_REQUEST = ("services", "token", "body", "person", "club", *access.CHECKS)
REFUSALS = {
    status: ResponseSpec(Problem, description=description, generate_examples=False)
    for status, description in {
        400: "The request has the wrong shape",
        401: "A seat's token is needed, or the club key, or a member's sign-in",
        403: "The seat, invite, member, Host or Origin is wrong",
        404: "There is no such game or career, or the club has no such thing",
        409: "The decision id is stale",
        413: "The body is too large",
        422: "The order is illegal, the input unusable, or the game damaged",
        429: "Too many requests, games or lines of chat",
        503: "The change could not be stored and was not made, or the work passed its limit",
    }.items()
}


def services_of(request: AnyRequest) -> Services:
    services: Services = request.app.state.services
    return services


async def _caller(request: AnyRequest, game_id: FromPath[str]) -> Caller:
    return await services_of(request).caller(game_id, bearer_token(request))


async def _questions(
    caller: TheCaller, aircraft: FromQuery[str], guess: FromQuery[str | None] = None
) -> Questions:
    return Questions(caller, aircraft, guess)


DEPENDENCIES = {"caller": Provide(_caller), "questions": Provide(_questions)}


def handler_for(route: Route) -> HTTPRouteHandler:
    """Return the handler that serves a route."""

    async def handle(request: AnyRequest, **arguments: object) -> object:
        if "services" in route.parameters:
            arguments["services"] = services_of(request)
        if "token" in route.parameters:
            arguments["token"] = bearer_token(request)
        if "body" in route.parameters:
            arguments["body"] = await request.body()
        if "person" in route.parameters:
            member = members.signed_in_by(club_of(request).connection, cookie_secret(request))
            arguments["person"] = member and Person(member.id, member.name)
        if "club" in route.parameters:
            arguments |= _club_arguments(route, request)
        return _response(await route.function(**arguments), request)

    async def check_access(connection: Connection, _handler: object) -> None:
        _club_arguments(route, connection)

    guards = [needs_club_key] if route.needs_key else []
    if "club" in route.parameters:
        guards.append(check_access)  # As a guard, it refuses a stranger before his request's body is read.
    _sign(handle, route)
    return HTTPRouteHandler(
        _typed_path(route),
        http_method=route.method,
        status_code=route.status,
        guards=guards,
        request_max_body_size=route.most_bytes,
        exception_handlers={IllegalOrder: _refusal_as_answer} if route.tries_orders else None,
        include_in_schema=route.summary is not None,
        summary=route.summary,
        responses=REFUSALS,
        security=[{"member": []}, {}] if "club" in route.parameters else [{"seat": []}, {}],
    )(handle)


def _club_arguments(route: Route, connection: Connection) -> dict[str, object]:
    """Return what `club.access` describes. A member's secret is the bearer token, or in his cookie."""
    club, secret = club_of(connection), bearer_token(connection) or cookie_secret(connection)
    checks = {name: check for name, check in access.CHECKS.items() if name in route.parameters}
    return {"club": club} | {name: check(club.connection, secret) for name, check in checks.items()}


def _typed_path(route: Route) -> str:
    """Return a route's path with its parameters' types, as in `/lab/{job_id:str}`."""
    path = route.path.replace("}", ":str}")
    for name, parameter in route.parameters.items():
        if parameter.annotation is int:
            path = path.replace(f"{{{name}:str}}", f"{{{name}:int}}")
    return path


def _sign(handle: Any, route: Route) -> None:
    """Give a handler its route's name and parameters, in Litestar's terms. The OpenAPI schema shows both."""
    parameters = [Parameter("request", Parameter.KEYWORD_ONLY, annotation=AnyRequest)]
    for name, parameter in route.parameters.items():
        if name not in _TAKEN_FROM_THE_REQUEST:
            annotation = _annotation(route, name, parameter.annotation)
            parameters.append(parameter.replace(kind=Parameter.KEYWORD_ONLY, annotation=annotation))
    returned = signature(route.function).return_annotation
    if returned in (Answer, Page):
        returned = Response[Json]
    handle.__name__ = route.function.__name__
    handle.__signature__ = Signature(parameters, return_annotation=returned)
    handle.__annotations__ = {each.name: each.annotation for each in parameters} | {"return": returned}


def _annotation(route: Route, name: str, plain: Any) -> object:
    if name in _ANNOTATIONS:
        return _ANNOTATIONS[name]
    if name == "data":
        return Annotated[plain, Body()]
    if f"{{{name}}}" in route.path:
        return Annotated[plain, PathParameter()]
    # Litestar does not see msgspec's limits on a number, whether or not the number is optional.
    for part in (plain, *get_args(plain)):
        if get_origin(part) is Annotated:
            kind, limits = get_args(part)
            query = QueryParameter(ge=limits.ge, le=limits.le)
            return Annotated[kind if part is plain else kind | None, query]
    return Annotated[plain, QueryParameter()]


def _response(result: object, request: AnyRequest) -> object:
    if isinstance(result, Page):
        html = render(result, request.url.path, services_of(request))
        return Response(html, status_code=result.status, media_type="text/html")
    if not isinstance(result, Answer):
        return result
    if isinstance(result.content, AsyncIterator):
        return Stream(result.content, media_type=result.media_type, headers=dict(result.headers))
    return Response(result.content, media_type=result.media_type, headers=result.headers)


def _refusal_as_answer(_request: object, error: IllegalOrder) -> Response[Json]:
    return Response(error.refusal(), status_code=200)
