"""The findings as HTML: a part of the Lab tab, or one file that needs nothing else."""

import base64
from collections.abc import Iterator
from pathlib import Path

import jinja2
import msgspec
from markupsafe import Markup

from immelmann.core.data import Json
from immelmann.game.game import Game
from immelmann.lab import batches, findings
from immelmann.lab.measures import MEASURES, heading, plane_point
from immelmann.lab.study import Study
from immelmann.lab.tally import RESULTS

PAGE = Path(__file__).parent / "page"
KINDS = RESULTS | {"miracles": "A miracle maneuver"}
_SWEPT_GAMES = 3
_pages = jinja2.Environment(loader=jinja2.FileSystemLoader(PAGE), autoescape=True, trim_blocks=True)
_pages.globals |= {"MEASURES": MEASURES, "findings": findings}


def typical_games(study: Study, found: Json) -> Iterator[tuple[str, Game]]:
    """Played again from their seeds. A sweep has them only for its most even pairings."""
    arms = list(zip((arm for group in study.groups for arm in group), found["arms"], strict=True))
    if study.pairings:
        arms = sorted(arms, key=lambda pair: abs(pair[1]["measures"]["allied_score"]["value"] - 0.5))
    for arm, its in arms[:_SWEPT_GAMES]:
        for kind, number in its["typical"].items():
            yield (
                f"{arm.name}: {KINDS[kind][0].lower()}{KINDS[kind][1:]}",
                batches.fly(arm, study.bot, study.seed, number).game,
            )


def _replay(title: str, game: Game) -> Json:
    """Each event's words, and where its aircraft went."""
    view = game.view()
    grid = view["board"]["grid"]

    def point(place: Json) -> list[float]:
        return [round(10 * each, 1) for each in plane_point(grid, place["at"])]

    def flown(aircraft: str, data: Json) -> Json:
        path = [point(each) for each in (*data.get("path", ()), data)]
        return {"aircraft": aircraft, "path": path, "heading": heading(grid, data["facing"])}

    steps = [{"text": "The start.", **flown(*each)} for each in view["start"].items()]
    for event in view["log"]:
        moved = flown(event["aircraft"], event["data"]) if "path" in event["data"] else {}
        shot = {"shot": [event["aircraft"], event["data"]["target"]]} if event["kind"] == "shot" else {}
        steps.append({"text": f"Turn {event['turn']}: {event['text']}"} | moved | shot)
    return {
        "title": title,
        "outcome": f"{view['outcome']['reason']} It took {view['turn']} turns.",
        "flight": {"sides": {name: each["side"] for name, each in view["aircraft"].items()}, "steps": steps},
        "record": msgspec.json.encode(game.record),
    }


def replays(study: Study, found: Json) -> list[Json]:
    return [_replay(*each) for each in typical_games(study, found)]


def section(found: Json, games: list[Json], job: str | None = None) -> Markup:
    """With a `job`, the server holds the games; without, they are inside the page."""
    links = [
        f"data:application/json;base64,{base64.b64encode(each['record']).decode()}"
        for each in games
        if not job
    ]
    return Markup(_pages.get_template("findings.html").render(found=found, games=games, links=links, job=job))


def whole(found: Json, games: list[Json]) -> str:
    style, script = (
        Markup((PAGE / name).read_text(encoding="utf-8")) for name in ("findings.css", "flights.js")
    )
    terms = {"section": section(found, games), "style": style, "script": script}
    return _pages.get_template("report.html").render(found=found, **terms)
