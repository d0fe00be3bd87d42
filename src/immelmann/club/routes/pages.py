"""These routes give the club's pages. They hold nothing of the club, which their scripts ask the API for."""

from functools import cache
from typing import get_args

from immelmann.careers import service, sorties
from immelmann.careers.honours import RANKS
from immelmann.careers.pilots import Status
from immelmann.core.data import Json
from immelmann.core.system import RuleSystem
from immelmann.game.registry import rule_systems
from immelmann.hosting import catalogue
from immelmann.routes.services import Services
from immelmann.routes.table import Page, Routes, missing, page

routes = Routes("/club")

_SECTIONS = ("sign-in", "tonight", "table", "roster", "standings", "members", "minutes", "me")
_SECTIONS_WITH_AN_ID = ("pilots", "results", "events")


@cache
def _game(system: RuleSystem) -> Json:
    """Return what the forms for tonight's game and for a table game need to know of a rule system."""
    described, scorer = catalogue.describe(system), system.table_scorer
    scenarios = [
        {
            "name": each["name"],
            "title": each["scenario"]["title"],
            "aircraft": len(each["scenario"]["aircraft"]),
        }
        for each in described["scenarios"]
    ]
    ways = {name: way._asdict() for name, way in scorer.ways.items()}
    return described | {
        "scenarios": scenarios,
        "club_variants": system.club_variants,
        "table": {"note": scorer.note, "sections": list(scorer.sections.items()), "ways": list(ways.items())},
    }


def _page(services: Services, section: str, about: str = "") -> Page:
    given: Json = {"section": section, "about": about, "address": services.address}
    if section in ("tonight", "table"):
        systems = [each for each in rule_systems().values() if sorties.has_sorties(each)]
        given["games"] = [_game(each) for each in sorted(systems, key=lambda each: not each.club_variants)]
        given["months"] = [[each, sorties.month_name(each)] for each in sorties.MONTHS]
    if section in ("table", "roster", "pilots"):
        given["types"] = sorted({each.type for each in service.calendar()})
        given |= {"ranks": RANKS, "statuses": get_args(Status)}
    return page("club", given=given)


@routes.get("/{section}")
async def section_page(services: Services, section: str) -> Page:
    return _page(services, section) if section in _SECTIONS else missing("page")


@routes.get("/{section}/{about}")
async def page_about(services: Services, section: str, about: str) -> Page:
    return _page(services, section, about) if section in _SECTIONS_WITH_AN_ID else missing("page")


@routes.get("/deals/{rules}/{deal_id}")
async def deal_page(services: Services, rules: str, deal_id: str) -> Page:
    """Return a deal's page. Its address names the game, whose own scripts draw the sheets."""
    system = rule_systems().get(rules)
    if not system or not (scenarios := catalogue.describe(system)["scenarios"]):
        return missing("page")
    given = {
        "section": "deal",
        "about": deal_id,
        "address": services.address,
        "levels": services.offered_bots,
    }
    return page("club", given=given, system=system, grid=scenarios[0]["board"]["grid"])
