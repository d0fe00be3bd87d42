"""These routes serve the Lab page, which runs a comparison and shows what it found."""

from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from litestar.response import Template
from msgspec import Meta, Struct

from immelmann.bots import LEVELS
from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.hosting import catalogue, lab_form, replays, seats
from immelmann.hosting.charts import ChartFiles
from immelmann.hosting.errors import NotFound, WrongMoment
from immelmann.lab import findings, report, study
from immelmann.server.errors import NO_SUCH_FILE
from immelmann.server.guards import needs_club_key
from immelmann.server.lab_jobs import MOST_GAMES, LabJob
from immelmann.server.routes.common import AppState, download
from immelmann.server.routes.pages import missing, page


class Comparison(Struct, forbid_unknown_fields=True):
    """This asks for a scenario to be played with and without `compare`, `ratings` and `compare_charts`."""

    scenario: str | Json
    compare: list[str] = []
    ratings: Annotated[list[str], Meta(max_length=16)] = []
    variants: list[str] = []
    charts: ChartFiles = None
    compare_charts: ChartFiles = None
    bot: str = "veteran"
    games: Annotated[int, Meta(ge=2, le=MOST_GAMES)] = 200
    seed: Annotated[int, Meta(ge=0, le=10**9)] = 1


def _finished(state: AppState, job_id: str) -> tuple[LabJob, Json]:
    """Return a job that has finished, and its findings."""
    job = state.lab_jobs.find(job_id)
    if not job.found:
        raise WrongMoment("not_over", "that comparison has no results")
    return job, job.found


@get("/lab")
async def form(state: AppState) -> Template:
    jobs = list(reversed(state.lab_jobs.jobs.items()))
    return page("lab", systems=catalogue.systems(), levels=list(LEVELS), most=MOST_GAMES, jobs=jobs)


@get("/lab/{job_id:str}")
async def results(state: AppState, job_id: FromPath[str]) -> Template:
    if not (job := state.lab_jobs.jobs.get(job_id)):
        return missing("comparison")
    section = report.section(job.found, job.games, job_id) if job.found else None
    return page("findings", name=job_id, job=job, section=section)


@get("/lab/page/{name:str}")
async def report_file(name: FromPath[str]) -> Response[bytes]:
    """Return the style or the script that the results page shares with a saved report."""
    kinds = {"findings.css": "text/css", "flights.js": "text/javascript"}
    if name not in kinds:
        raise NotFound(*NO_SUCH_FILE)
    return Response((report.PAGE / name).read_bytes(), media_type=kinds[name])


@post("/ui/lab", guards=[needs_club_key])
async def start(state: AppState, data: JSONBody[Comparison]) -> Json:
    # The lab would try another name as a module, and a caller may not make the server import anything.
    if data.bot not in LEVELS:
        raise InputError(unknown("bot", data.bot, LEVELS))
    shared = {key: getattr(data, key) for key in ("variants", "charts", "bot", "games", "seed")}
    terms = study.StudyOptions(scenario=catalogue.check_listed(data.scenario), **shared)
    planned = await state.game_host.work.run(
        "lab", study.comparison, terms, data.compare, data.ratings, data.compare_charts
    )
    return {"id": state.lab_jobs.start(planned)}


@post("/ui/lab/aircraft", status_code=200)
async def ratings_to_change(state: AppState, data: JSONBody[lab_form.Subject]) -> Json:
    return await state.game_host.work.run("lab", lab_form.ratings, data)


@get("/ui/lab/{job_id:str}")
async def progress(state: AppState, job_id: FromPath[str]) -> Json:
    job = state.lab_jobs.find(job_id)
    return {"played": job.played, "running": job.running}


@post("/ui/lab/{job_id:str}/stop", status_code=200, guards=[needs_club_key])
async def stop(state: AppState, job_id: FromPath[str]) -> Json:
    state.lab_jobs.find(job_id).stop()
    return {}


@get("/ui/lab/{job_id:str}/files/{kind:str}")
async def save_findings(state: AppState, job_id: FromPath[str], kind: FromPath[str]) -> Response[str | Json]:
    (job, found), file_name = _finished(state, job_id), f"immelmann-lab-{job_id}.{kind}"
    if kind == "html":
        return download(report.standalone(found, job.games), file_name, "text/html")
    if kind == "csv":
        return download(findings.as_csv(found), file_name, "text/csv")
    if kind == "json":
        return download(found, file_name)
    raise NotFound(*NO_SUCH_FILE)


@post("/ui/lab/{job_id:str}/games/{number:int}", guards=[needs_club_key])
async def open_game(state: AppState, job_id: FromPath[str], number: FromPath[int]) -> seats.Created:
    """Host one of the games that a report offers, so that it can be replayed."""
    job, _ = _finished(state, job_id)
    if not 0 <= number < len(job.games):
        raise NotFound("no_such_game", "that comparison has no such game")
    game = await replays.open_record(state.game_host, job.games[number]["record"])
    bots = [seats.NewSeat([entry.id], job.study.bot) for entry in game.setup.scenario.aircraft]
    return await state.game_host.work.in_slices(seats.creating(state.game_host, game, bots))


HANDLERS = [form, results, report_file, start, ratings_to_change, progress, stop, save_findings, open_game]
