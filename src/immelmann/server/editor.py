"""The scenario editor's routes. Its fields come from the scenario's shape, and the rules judge a draft."""

import asyncio
from typing import Any

import tomli_w
from litestar import Router, get, post
from litestar.params import FromQuery, JSONBody
from litestar.response import Template
from msgspec import NODEFAULT, Struct, inspect

from immelmann.bots import LEVELS
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.system import RuleSystem
from immelmann.files.scenarios import parse_scenario
from immelmann.game.create import new_game
from immelmann.game.registry import rule_systems
from immelmann.game.setup import library
from immelmann.server import pages
from immelmann.server.api import ChartFiles
from immelmann.server.guards import needs_club_key

MOST_UPLOAD_BYTES = 1_500_000


class Draft(Struct, forbid_unknown_fields=True):
    scenario: dict[str, Any]
    charts: ChartFiles = None


class File(Struct, forbid_unknown_fields=True):
    name: str
    content: bytes
    charts: dict[str, ChartFiles] = {}  # by rule system


def _choices(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    return shape.types if isinstance(shape, inspect.UnionType) else (shape,)


def _fields(shape: inspect.StructType) -> Json:
    """Its numbers, its choices and its place."""
    found: Json = {}
    for field in shape.fields:
        kind, usual = _choices(field.type)[0], None if field.default is NODEFAULT else field.default
        if isinstance(kind, inspect.LiteralType):
            found[field.name] = {"choices": kind.values, "usual": usual}
        elif isinstance(kind, inspect.IntType) or field.name == "at":
            found[field.name] = {"usual": usual}
    return found


def _form(system: RuleSystem) -> Json:
    shape = inspect.type_info(system.scenario_type)
    assert isinstance(shape, inspect.StructType)
    missions = next(field.type for field in shape.fields if field.name == "missions")
    assert isinstance(missions, inspect.VarTupleType)
    kinds = (each for each in _choices(missions.item_type) if isinstance(each, inspect.StructType))
    return {"scenario": _fields(shape), "missions": [[each.tag, _fields(each)] for each in kinds]}


def _judged(scenario: Json, charts: ChartFiles) -> Json:
    try:
        view = new_game(scenario, seed=0, charts=charts).view()
        toml = tomli_w.dumps(scenario)
    except (InputError, TypeError) as error:
        return {"problem": str(error).removeprefix("scenario: ")}
    return {"toml": toml, "opening": {key: view[key] for key in pages.OPENING}}


@get("/editor")
async def page(rules: FromQuery[str] = "richthofen") -> Template:
    shelf = next((each for each in pages.shelves() if each["name"] == rules), None)
    if shelf is None:
        return pages.missing("page")
    written = {each["name"]: library()[each["name"]] for each in shelf["scenarios"]}
    given = {"shelf": shelf, "levels": list(LEVELS), "written": written, "form": _form(rule_systems()[rules])}
    return Template(
        "editor.html",
        context={"system": rule_systems()[rules], "systems": rule_systems().values(), "given": given},
    )


@post("/ui/scenario", status_code=200)
async def judge(data: JSONBody[Draft]) -> Json:
    """A draft is often wrong on its way to being right, so a problem is an answer and not an error."""
    return await asyncio.to_thread(_judged, data.scenario, data.charts)


def _opened(data: File) -> Json:
    try:
        scenario = parse_scenario(data.content, data.name)
    except InputError as error:
        return {"problem": str(error)}
    problem = _judged(scenario, data.charts.get(str(scenario.get("rules")))).get("problem")
    return {"problem": f"{data.name}: {problem}"} if problem else {"scenario": scenario}


@post("/ui/scenario/open", status_code=200, guards=[needs_club_key], request_max_body_size=MOST_UPLOAD_BYTES)
async def open_file(data: JSONBody[File]) -> Json:
    return await asyncio.to_thread(_opened, data)


router = Router("/", route_handlers=[page, judge, open_file], include_in_schema=False)
