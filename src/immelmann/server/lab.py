"""The Lab tab's routes. They serve our own page."""

import asyncio
from typing import Annotated, Any

from litestar import Response, Router, get, post
from litestar.datastructures import State
from litestar.params import FromPath, JSONBody
from litestar.response import Template
from msgspec import Meta, Struct

from immelmann.bots import LEVELS
from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.game import record
from immelmann.game.create import resume
from immelmann.lab import findings, report, study
from immelmann.server import pages
from immelmann.server.api import ChartFiles, TheClub, listed
from immelmann.server.bench import MOST_GAMES, Job
from immelmann.server.club import Created, NewSeat
from immelmann.server.guards import needs_club_key
from immelmann.server.refusals import Refusal


class Question(Struct, forbid_unknown_fields=True):
    scenario: str | dict[str, Any]
    compare: list[str] = []
    ratings: Annotated[list[str], Meta(max_length=16)] = []
    variants: list[str] = []
    charts: ChartFiles = None
    compare_charts: ChartFiles = None
    bot: str = "veteran"
    games: Annotated[int, Meta(ge=2, le=MOST_GAMES)] = 200
    seed: Annotated[int, Meta(ge=0, le=10**9)] = 1


def _finished(state: State, name: str) -> tuple[Job, Json]:
    job = state.bench.job(name)
    if not job.found:
        raise Refusal(409, "not_over", "that comparison has no results")
    return job, job.found


@get("/lab")
async def form(state: State) -> Template:
    context = {"shelves": pages.shelves(), "levels": list(LEVELS), "most": MOST_GAMES}
    return Template("lab.html", context=context | {"jobs": list(reversed(state.bench.jobs.items()))})


@get("/lab/{name:str}")
async def results(state: State, name: FromPath[str]) -> Template:
    if not (job := state.bench.jobs.get(name)):
        return pages.missing("comparison")
    section = job.found and report.section(job.found, job.games, name)
    return Template("findings.html", context={"name": name, "job": job, "section": section})


@get("/lab/page/{name:str}")
async def page_part(name: FromPath[str]) -> Response[bytes]:
    kinds = {"findings.css": "text/css", "flights.js": "text/javascript"}
    if name not in kinds:
        raise Refusal(404, "not_found", "there is no such file")
    return Response((report.PAGE / name).read_bytes(), media_type=kinds[name])


@post("/ui/lab", guards=[needs_club_key])
async def ask(state: State, data: JSONBody[Question]) -> Json:
    # A name is never tried as a module: a caller may not make the server import anything.
    if data.bot not in LEVELS:
        raise InputError(unknown("bot", data.bot, LEVELS))
    shared = {key: getattr(data, key) for key in ("variants", "charts", "bot", "games", "seed")}
    terms = study.Terms(scenario=listed(data.scenario), **shared)
    planned = await asyncio.to_thread(
        study.comparison, terms, data.compare, data.ratings, data.compare_charts
    )
    return {"id": state.bench.start(planned)}


@get("/ui/lab/{name:str}")
async def progress(state: State, name: FromPath[str]) -> Json:
    job = state.bench.job(name)
    return {"played": job.played, "running": job.running}


@post("/ui/lab/{name:str}/stop", status_code=200, guards=[needs_club_key])
async def stop(state: State, name: FromPath[str]) -> Json:
    state.bench.job(name).stop()
    return {}


@get("/ui/lab/{name:str}/files/{kind:str}")
async def download(state: State, name: FromPath[str], kind: FromPath[str]) -> Response[Any]:
    job, found = _finished(state, name)
    if kind not in ("html", "csv", "json"):
        raise Refusal(404, "not_found", "there is no such file")
    content = (
        report.whole(found, job.games)
        if kind == "html"
        else findings.as_csv(found)
        if kind == "csv"
        else found
    )
    headers = {"content-disposition": f'attachment; filename="immelmann-lab-{name}.{kind}"'}
    return Response(
        content, headers=headers, media_type="application/json" if kind == "json" else f"text/{kind}"
    )


@post("/ui/lab/{name:str}/games/{number:int}", guards=[needs_club_key])
async def open_game(club: TheClub, state: State, name: FromPath[str], number: FromPath[int]) -> Created:
    job, _ = _finished(state, name)
    if not 0 <= number < len(job.games):
        raise Refusal(404, "no_such_game", "that comparison has no such game")
    game = resume(record.decode(job.games[number]["record"]))
    return club.create(game, [NewSeat([entry.id], job.study.bot) for entry in game.setup.scenario.aircraft])


router = Router(
    "/",
    route_handlers=[form, results, page_part, ask, progress, stop, download, open_game],
    include_in_schema=False,
)
