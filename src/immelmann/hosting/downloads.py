"""A player may download a game's record and its score sheet."""

import csv
import io

from immelmann.core.data import Json, plain
from immelmann.core.words import as_text
from immelmann.game.record import FORMAT
from immelmann.hosting.seats import Caller


def record(caller: Caller) -> Json:
    """Return a finished game's record. That holds every secret, so until the end return the caller's view."""
    game = caller.game
    content: Json = plain(game.record) if game.outcome else {"format": FORMAT} | game.view(*caller.held)
    return content


def points_csv(caller: Caller) -> str:
    """Return the score sheet as a spectator sees it, as CSV."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["side", "reason", "points", "rule", "pilot"])
    for score in caller.game.view()["score_sheet"]:
        reason, pilot = as_text(score["reason"]), score["pilot"] or ""
        writer.writerow([score["side"], reason, f"{score['points']:g}", score["rule"], pilot])
    return text.getvalue()
