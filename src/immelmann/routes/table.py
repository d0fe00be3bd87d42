"""A route is a function with a method and a path. Its parameters say what it is to be given.

| Parameter | Is given |
|---|---|
| `services` | The `Services` |
| `caller` | The game in the path, with the seat that the request's token opens |
| `questions` | The `Questions` of that caller, about the aircraft that the query names |
| `person` | The member of the club who is signed in, or None |
| `club`, `visitor`, `reader`, `member`, `secretary` | On a server only, what `club.access` describes |
| `token`, `since` | The bearer token, and the header `Immelmann-Since` |
| `data`, `body` | The body, decoded from JSON to the parameter's type, or else as bytes |
| Any other | The part of the path with that name, or else the query's value |

A route returns a `Page`, an `Answer`, or data that is to be sent as JSON.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter, signature
from typing import Literal, TypeVar

MOST_BODY_BYTES = 100_000

Function = Callable[..., Awaitable[object]]
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class Answer:
    """This is an answer that needs headers or a type of its own. Its content may be an iterator of bytes."""

    content: object
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Page:
    """This names a template, and holds what fills it."""

    name: str
    context: Mapping[str, object]
    status: int = 200


@dataclass(frozen=True)
class Route:
    """A route that `needs_key` is refused without the club key, on a server that has one.

    `status` is that of a success. A `summary` puts the route in the public OpenAPI schema.
    """

    method: Literal["GET", "POST"]
    path: str
    function: Function
    status: int = 200
    needs_key: bool = False
    most_bytes: int = MOST_BODY_BYTES
    summary: str | None = None

    @cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        return signature(self.function).parameters

    @property
    def tries_orders(self) -> bool:
        """Return whether an illegal order is answered with status 200, as the page's ordinary work."""
        return "questions" in self.parameters


class Routes(list[Route]):
    """This is one module's list of routes, whose paths all start with `prefix`."""

    def __init__(self, prefix: str = "") -> None:
        super().__init__()
        self._prefix = prefix

    def get(self, path: str, summary: str | None = None) -> Callable[[F], F]:
        """Return a decorator that adds a GET. A part of the path such as `{game_id}` is a parameter."""

        def add(function: F) -> F:
            self.append(Route("GET", self._prefix + path, function, summary=summary))
            return function

        return add

    def post(
        self,
        path: str,
        summary: str | None = None,
        *,
        status: int = 200,
        needs_key: bool = False,
        most_bytes: int = MOST_BODY_BYTES,
    ) -> Callable[[F], F]:
        """Return a decorator that adds a POST."""

        def add(function: F) -> F:
            self.append(Route("POST", self._prefix + path, function, status, needs_key, most_bytes, summary))
            return function

        return add


def page(name: str, /, **context: object) -> Page:
    """Return the template with this name, to be filled in with the context."""
    return Page(name, context)


def missing(what: str) -> Page:
    """Return the page that says that there is no such thing."""
    return Page("missing", {"what": what}, 404)


def download(content: object, file_name: str, media_type: str = "application/json") -> Answer:
    """Return an answer that a browser saves as a file."""
    return Answer(content, media_type, {"content-disposition": f'attachment; filename="{file_name}"'})
