"""These routes serve the scenario editor. The runner does their work, so that games do not wait."""

from litestar import post
from litestar.params import JSONBody

from immelmann.core.data import Json
from immelmann.hosting import editor
from immelmann.server.guards import needs_club_key
from immelmann.server.routes.common import AppState

MOST_UPLOAD_BYTES = 1_500_000


@post("/ui/scenario", status_code=200)
async def judge_draft(state: AppState, data: JSONBody[editor.Draft]) -> Json:
    return await state.game_host.work.run("editor", editor.judge, data)


@post("/ui/scenario/open", status_code=200, guards=[needs_club_key], request_max_body_size=MOST_UPLOAD_BYTES)
async def open_scenario(state: AppState, data: JSONBody[editor.ScenarioFile]) -> Json:
    return await state.game_host.work.run("editor", editor.open_file, data)


HANDLERS = [judge_draft, open_scenario]
