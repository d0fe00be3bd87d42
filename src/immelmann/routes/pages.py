"""These routes give the HTML pages, apart from the lab's."""

from immelmann.core.charts import ORIGINS
from immelmann.core.data import plain
from immelmann.core.system import RuleSystem
from immelmann.game.registry import rule_systems
from immelmann.hosting import catalogue, editor, quick_fight
from immelmann.hosting.errors import Damaged, NotFound
from immelmann.lab.balance import measured
from immelmann.routes import manual
from immelmann.routes.services import Services
from immelmann.routes.table import Page, Routes, missing, page

routes = Routes()


def _system(rules: str | None) -> RuleSystem | None:
    """Return the rule system with this name, or the first one if no name is given."""
    return next((system for system in rule_systems().values() if rules in (None, system.name)), None)


def _titles() -> dict[str, str]:
    return {system.name: system.title for system in rule_systems().values()}


@routes.get("/")
async def home(services: Services) -> Page:
    systems = catalogue.systems()
    duelling = [system for system in systems if quick_fight.first_duel(system["name"])]
    scenarios = catalogue.easiest_first(systems)
    return page(
        "home",
        systems=systems,
        duelling=duelling,
        scenarios=scenarios,
        levels=services.offered_bots,
        balance=measured(),
    )


@routes.get("/logbook")
async def logbook() -> Page:
    return page("logbook", games=_titles())


@routes.get("/club")
async def club(services: Services) -> Page:
    """Return the club's first page. The browser edition has no club, and there it says so."""
    return page("club", given={"section": "home", "about": "", "address": services.address})


@routes.get("/workshop")
async def workshop() -> Page:
    return page("workshop", games=_titles())


@routes.get("/games/{game_id}")
async def game(services: Services, game_id: str) -> Page:
    return await _game_page(services, game_id, replay=False)


@routes.get("/games/{game_id}/replay")
async def replay(services: Services, game_id: str) -> Page:
    return await _game_page(services, game_id, replay=True)


async def _game_page(services: Services, game_id: str, replay: bool) -> Page:
    try:
        hosted = (await services.caller(game_id, None)).hosted
    except NotFound:
        return missing("game")
    except Damaged as damage:
        return Page("damaged", {"cause": str(damage)}, 422)
    found = hosted.game
    shown = {
        "career_id": hosted.career_id,
        "title": found.setup.scenario.title,
        "rules": found.setup.system.name,
        "grid": plain(found.view_to_encode()["board"])["grid"],
    }
    return page(
        "game", id=game_id, address=services.address, levels=services.offered_bots, replay=replay, **shown
    )


@routes.get("/deleted")
async def deleted() -> Page:
    """Return the page that a game's page gives way to when the game is deleted."""
    return page("deleted")


@routes.get("/replay/{rules}")
async def replay_from_file(rules: str) -> Page:
    """Return the page that replays a player's download of an unfinished game, which it reads by itself."""
    if not (system := _system(rules)) or not (scenarios := catalogue.describe(system)["scenarios"]):
        return missing("page")
    return page("game", id="", title="Replay", rules=rules, grid=scenarios[0]["board"]["grid"], replay=True)


@routes.get("/editor")
async def scenario_editor(services: Services, rules: str | None = None) -> Page:
    """Return the editor. A draft starts from a built-in scenario, so the rule system must have one."""
    if not (system := _system(rules)) or not (given := editor.page_data(system))["written"]:
        return missing("page")
    given["levels"] = services.offered_bots
    return page("editor", system=system, systems=rule_systems().values(), given=given)


@routes.get("/charts")
async def charts(rules: str | None = None) -> Page:
    if not (system := _system(rules)):
        return missing("page")
    return page(
        "charts", system=system, systems=rule_systems().values(), origins=ORIGINS, cards=system.card_reader
    )


@routes.get("/house-rules")
async def house_rules(services: Services, rules: str | None = None) -> Page:
    return _house_rules_page("house_rules", rules, services.offered_bots, services.address)


@routes.get("/house-rules/link")
async def house_rule_link(services: Services, rules: str | None = None) -> Page:
    """Return the page that opens a friend's link. The house rule follows the #, so only the page sees it."""
    return _house_rules_page("house_rule_link", rules, services.offered_bots)


def _house_rules_page(template: str, rules: str | None, bots: list[str], address: str | None = None) -> Page:
    systems = [system for system in rule_systems().values() if system.house_rules]
    if not (system := next((each for each in systems if rules in (None, each.name)), None)):
        return missing("page")
    given = {
        "ruleSystem": catalogue.describe(system),
        "bots": bots,
        "games": [each.name for each in systems],
        "address": address,
    }
    return page(template, system=system, systems=systems, given=given)


@routes.get("/docs/{name}")
async def docs(name: str) -> Page:
    return page("docs", name=name, pages=manual.pages()) if name in manual.pages() else missing("page")
