"""The novice's choices in Dawn Patrol, other than its fire. It tails whenever it may, and bluffs by lot."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from immelmann.bots.sight import enemies_of
from immelmann.core import squares
from immelmann.core.protocol import Floats, Json, Results
from immelmann.game.game import Game

_RANGE = 500
_FAR = 15  # squares from every enemy, at which it keeps formation
_HEIGHTS_TRIED = 3
_MANEUVERS_TRIED = 40
_DIRECTIONS = np.array(squares.DIRECTIONS)

Luck = np.random.Generator


def disarmed(view: Json, aircraft: str) -> bool:
    sheet = view["aircraft"][aircraft].get("sheet")
    return (
        bool(sheet)
        and all(points < 2 for points in sheet["ammo"].values())
        and not any(sheet["drums"].values())
    )


def declare(game: Game, view: Json, aircraft: str, luck: Luck) -> str:
    order, at = next(game.legal(aircraft)), view["aircraft"][aircraft]["at"]
    engaged = any(squares.distance(at, each["at"]) < _FAR for each in enemies_of(view, aircraft).values())
    return "none" if engaged and order.startswith("formation") else order


def cards(game: Game, view: Json, aircraft: str, luck: Luck) -> str:
    if view["aircraft"][aircraft]["task"]["hand_size"]:
        return next(game.legal(aircraft))
    return str(luck.choice(list(game.legal(aircraft))))


def maneuver(game: Game, view: Json, aircraft: str, luck: Luck) -> str:
    """A tailer copies the card if he can, and a leader flies straight. Others take a small form by lot."""
    sequence = view["sequence"]
    shown = sequence["openings"].get(sequence["quarries"].get(aircraft), {}).get("card")
    wanted = shown if shown in view["aircraft"][aircraft]["task"]["flyable"] else None
    of_that_card = (order for order in game.legal(aircraft) if order.startswith(wanted or ""))
    orders = list(islice(of_that_card, _MANEUVERS_TRIED)) or [next(game.legal(aircraft))]
    if aircraft not in sequence["quarries"]:
        return orders[0] if "hidden" not in view["aircraft"][aircraft] else str(luck.choice(orders[:6]))
    quarry = view["aircraft"][sequence["quarries"][aircraft]]

    def badness(order: str) -> tuple[bool, bool, int]:
        preview = game.preview(aircraft, order)
        apart = squares.distance(preview["at"], quarry["at"])
        return preview.get("verdict") == "reversed", preview["facing"] != quarry["facing"], apart

    return min(orders, key=badness)


def _best(choices: list[Results], score: Callable[[Results], Floats], luck: Luck) -> tuple[float, str] | None:
    scored = [(each, scores) for each in choices if len(scores := score(each))]
    if not scored:
        return None
    best = max(scores.max() for _, scores in scored)
    # Level and fast come first, so of equal moves it keeps its height.
    results, scores = next(pair for pair in scored if pair[1].max() == best)
    return best, results.order(int(luck.choice(np.flatnonzero(scores == best))))


def move(game: Game, view: Json, aircraft: str, luck: Luck) -> str:
    moves, own, enemies = game.moves(aircraft), view["aircraft"][aircraft], enemies_of(view, aircraft)
    choices = list(moves)
    heights = [each["altitude"] for name, each in enemies.items() if name in view["sequence"]["moved"]]
    in_range = [each for each in choices if any(abs(each.altitude - height) <= _RANGE for height in heights)]
    shot = _best(in_range, lambda results: results.hits * ~results.exits, luck)
    if shot and shot[0] > 0:
        return shot[1]
    nearest = min(enemies, key=moves.gap_to)
    leader = view["sequence"]["leaders"].get(aircraft)
    goal = view["aircraft"][leader or nearest]
    behind = np.array(goal["at"]) - 2 * _DIRECTIONS[squares.FACINGS.index(goal["facing"])]

    def closing(results: Results) -> Floats:
        if leader:
            astray = np.maximum(abs(results.column - behind[0]), abs(results.row - behind[1]))
            gap = astray + abs(results.altitude - goal["altitude"]) / 100
            return -gap - (results.facing != squares.FACINGS.index(goal["facing"]))  # type: ignore[no-any-return]
        return -results.gap_to(nearest) - 1e3 * results.exits

    altitudes = sorted({each.altitude for each in choices}, key=lambda height: abs(height - goal["altitude"]))
    near = [each for each in choices if each.altitude in altitudes[:_HEIGHTS_TRIED]]
    found = _best(near, closing, luck) or _best(choices, closing, luck)
    if not found:
        return "fall"
    return found[1] + " escape" * (
        disarmed(view, aircraft) and own["status"] == "flying" and not own["escaping"]
    )


CHOICES = {"declare": declare, "cards": cards, "maneuver": maneuver, "move": move}
