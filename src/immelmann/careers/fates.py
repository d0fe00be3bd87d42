"""K4: what a sortie's ending does to a man who lasts, and how long a wound keeps him away.

The fate itself belongs to the game, so that its log and a career never disagree. For "forgiving" fates, give
the scenario the key `fates = "forgiving"`. `game.report.full_report` then has each man's ending, and makes
the forced landing of an abandoned sortie.
"""

import datetime

from msgspec.structs import replace

from immelmann.careers.pilots import Pilot
from immelmann.core.dice import Dice, LoggedRoll
from immelmann.core.fates import Ending
from immelmann.core.words import count


def suffer(pilot: Pilot, ending: Ending, date: datetime.date, dice: Dice) -> tuple[Pilot, list[LoggedRoll]]:
    """Return the man with the status that this ending gives him. A wound costs him one die of weeks."""
    if ending.fate == "dead" or ending.fate == "prisoner":
        return replace(pilot, status=ending.fate), []
    if not ending.wounded:
        return pilot, []
    weeks = dice.roll()
    text = f"{pilot.name} is wounded, and misses {count(weeks, 'week')} (rolled {weeks})."
    wounded = replace(pilot, status="wounded", back_on=date + datetime.timedelta(weeks=weeks))
    return wounded, [LoggedRoll("K4", text, weeks)]


def recovered(pilot: Pilot, date: datetime.date) -> Pilot:
    """Return the man as he is on this date: flying again, if his wound has had its weeks."""
    if pilot.status == "wounded" and (pilot.back_on is None or pilot.back_on <= date):
        return replace(pilot, status="flying", back_on=None)
    return pilot
