"""The HTML pages."""

from functools import cache
from typing import Any

from litestar import Request, Router, get
from litestar.params import FromPath
from litestar.response import Template

from immelmann.bots import LEVELS
from immelmann.core.data import Json, plain
from immelmann.game.create import new_game
from immelmann.game.registry import rule_systems
from immelmann.game.setup import library, mission_names
from immelmann.lab.balance import measured
from immelmann.server import manual
from immelmann.server.api import TheClub
from immelmann.server.refusals import Refusal

OPENING = ("scenario", "aircraft", "board", "start", "missions")  # of a view


@cache
def shelves() -> list[Json]:
    """Each rule system, with the opening position of each of its scenarios."""
    return [
        {
            "name": system.name,
            "title": system.title,
            "note": system.note,
            "variants": plain(list(system.variants.values())),
            "scenarios": [
                {"name": name, "errands": mission_names(raw)} | {key: view[key] for key in OPENING}
                for name, raw in library().items()
                if raw["rules"] == system.name
                for view in [new_game(name).view()]
            ],
        }
        for system in rule_systems().values()
    ]


def missing(what: str) -> Template:
    return Template("missing.html", context={"what": what}, status_code=404)


@get("/")
async def home() -> Template:
    return Template(
        "home.html", context={"shelves": shelves(), "levels": list(LEVELS), "balance": measured()}
    )


@get(["/games/{game_id:str}", "/games/{game_id:str}/replay"])
async def game(request: Request[Any, Any, Any], club: TheClub, game_id: FromPath[str]) -> Template:
    try:
        view = club.visit(game_id, None).game.view()
    except Refusal:
        return missing("game")
    context = {"id": game_id, "title": view["scenario"]["title"], "rules": view["scenario"]["rules"]}
    context |= {
        "grid": view["board"]["grid"],
        "address": request.app.state.door.address,
        "levels": list(LEVELS),
    }
    return Template("game.html", context=context | {"replay": request.url.path.endswith("/replay")})


@get("/replay/{rules:str}")
async def account(rules: FromPath[str]) -> Template:
    """For one player's account of an unfinished game, which the page reads from a file by itself."""
    shelf = next((each for each in shelves() if each["name"] == rules), None)
    if shelf is None:
        return missing("page")
    grid = shelf["scenarios"][0]["board"]["grid"]
    return Template(
        "game.html", context={"id": "", "title": "Replay", "rules": rules, "grid": grid, "replay": True}
    )


@get("/docs/{name:str}")
async def docs(name: FromPath[str]) -> Template:
    if name not in manual.pages():
        return missing("page")
    return Template("docs.html", context={"name": name, "pages": manual.pages()})


router = Router("/", route_handlers=[home, game, account, docs], include_in_schema=False)
