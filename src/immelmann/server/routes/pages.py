"""These routes give the HTML pages, apart from the lab's."""

from litestar import get
from litestar.params import FromPath, FromQuery
from litestar.response import Template

from immelmann.bots import LEVELS
from immelmann.core.charts import ORIGINS
from immelmann.core.data import plain
from immelmann.core.system import RuleSystem
from immelmann.game.registry import rule_systems
from immelmann.hosting import catalogue, editor, quick_fight
from immelmann.hosting.errors import Damaged, NotFound
from immelmann.hosting.seats import identify
from immelmann.lab.balance import measured
from immelmann.server import manual
from immelmann.server.routes.common import AnyRequest, AppState


def page(name: str, /, **context: object) -> Template:
    """Return the template with this name, filled in."""
    return Template(f"{name}.html", context=context)


def missing(what: str) -> Template:
    """Return the page that says that there is no such thing."""
    return Template("missing.html", context={"what": what}, status_code=404)


def _system(rules: str | None) -> RuleSystem | None:
    """Return the rule system with this name, or the first one if no name is given."""
    return next((system for system in rule_systems().values() if rules in (None, system.name)), None)


@get("/")
async def home() -> Template:
    systems = catalogue.systems()
    duelling = [system for system in systems if quick_fight.first_duel(system["name"])]
    scenarios = catalogue.easiest_first(systems)
    return page(
        "home",
        systems=systems,
        duelling=duelling,
        scenarios=scenarios,
        levels=list(LEVELS),
        balance=measured(),
    )


@get("/logbook")
async def logbook() -> Template:
    return page("logbook", levels=list(LEVELS))


@get("/workshop")
async def workshop() -> Template:
    return page("workshop")


@get(["/games/{game_id:str}", "/games/{game_id:str}/replay"])
async def game(request: AnyRequest, state: AppState, game_id: FromPath[str]) -> Template:
    try:
        await state.game_host.load(game_id)
        found = identify(state.game_host, game_id, None).game
    except NotFound:
        return missing("game")
    except Damaged as damage:
        return Template("damaged.html", context={"cause": str(damage)}, status_code=422)
    shown = {
        "title": found.setup.scenario.title,
        "rules": found.setup.system.name,
        "grid": plain(found.view_to_encode()["board"])["grid"],
    }
    address, replay = state.policy.address, request.url.path.endswith("/replay")
    return page("game", id=game_id, address=address, levels=list(LEVELS), replay=replay, **shown)


@get("/deleted")
async def deleted() -> Template:
    """Return the page that a game's page gives way to when the game is deleted."""
    return page("deleted")


@get("/replay/{rules:str}")
async def replay_from_file(rules: FromPath[str]) -> Template:
    """Return the page that replays a player's download of an unfinished game, which it reads by itself."""
    if not (system := _system(rules)) or not (scenarios := catalogue.describe(system)["scenarios"]):
        return missing("page")
    return page("game", id="", title="Replay", rules=rules, grid=scenarios[0]["board"]["grid"], replay=True)


@get("/editor")
async def scenario_editor(rules: FromQuery[str | None] = None) -> Template:
    """Return the editor. A draft starts from a built-in scenario, so the rule system must have one."""
    if not (system := _system(rules)) or not (given := editor.page_data(system))["written"]:
        return missing("page")
    return page("editor", system=system, systems=rule_systems().values(), given=given)


@get("/charts")
async def charts(rules: FromQuery[str | None] = None) -> Template:
    if not (system := _system(rules)):
        return missing("page")
    return page(
        "charts", system=system, systems=rule_systems().values(), origins=ORIGINS, cards=system.card_reader
    )


@get("/docs/{name:str}")
async def docs(name: FromPath[str]) -> Template:
    return page("docs", name=name, pages=manual.pages()) if name in manual.pages() else missing("page")


HANDLERS = [home, logbook, workshop, game, deleted, replay_from_file, scenario_editor, charts, docs]
