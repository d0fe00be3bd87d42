"""The ace's advice to a person: its order, why, and what another order would cost."""

from contextlib import suppress

import numpy as np

from immelmann.bots.ace import SECONDS, Ace
from immelmann.bots.chances import WinningStakes, for_side
from immelmann.bots.cockpit import ALOFT, Cockpit
from immelmann.bots.duties import duty
from immelmann.bots.errands import errand
from immelmann.bots.outguessing import Plotter, mixed
from immelmann.bots.picking import best_first, pick_plot, safe_order
from immelmann.bots.search import Search
from immelmann.bots.veteran import in_the_fight
from immelmann.core import hexes, squares
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.moves import MOVE_KINDS
from immelmann.core.places import End, Places
from immelmann.rules.circus.moves import judge

_A_SHOT = 0.3  # hits, under which a reply is not worth mentioning
_REASONS = {
    "evade": "A card may throw him off your tail, and perhaps put you on his.",
    "card": "Of the cards that you can fly, it gives the best shot for its chance of being followed.",
    "give-way": "Of the two ways, it gives the better shot and leaves room to turn.",
    "declare": "Following another aircraft lets you move after it, and see where it has gone.",
    "cards": "It is drawn by lot from a mix that he cannot read, however well he knows you.",
    "winch": "The lower it hangs, the better its machine guns cover it, and on the ground it is safe.",
    "strafe": "Of the trench and the aircraft in your sights, it takes the one that is worth more.",
    "maneuver": "Of what you can fly, it keeps the most of the move open.",
}


def hint(view: Json, aircraft: str, seed: str) -> Json:
    cockpit = Cockpit.of(view, aircraft, seed)
    order = Ace(seed).decide(cockpit)
    return {"order": order, "why": why(cockpit, cockpit.preview(order))}


def _end(cockpit: Cockpit, preview: Json) -> End:
    facings = hexes.FACINGS if cockpit.theatre.board["grid"] == "hex" else squares.FACINGS
    best: dict[str, Json] = {}
    on_aircraft = (shot for shot in preview["shots"] if cockpit.state.planes[shot["target"]].aloft)
    for shot in sorted(on_aircraft, key=lambda shot: shot["expected"]):
        best[shot["gun"]] = shot
    main = max(best.values(), key=lambda shot: shot["expected"], default={})
    return End(
        (preview["at"][0], preview["at"][1]),
        preview["altitude"],
        facings.index(preview["facing"]),
        preview["speed"],
        sum(shot["expected"] for shot in best.values()),
        sum(shot["expected"] for shot in preview["exposed_to"]),
        main.get("target"),
    )


def _find(places: Places, end: End) -> tuple[int, int] | None:
    rows = (places.column == end.at[0]) & (places.row == end.at[1])
    found = np.argwhere(places.open & rows[:, None] & (places.altitude == end.altitude))
    return (int(found[0, 0]), int(found[0, 1])) if len(found) else None


def _as_listed(places: Places, end: End) -> End:
    """With what only the tables say of it."""
    place = _find(places, end)
    same = (each for each in (places.ends(*place) if place else ()) if each[:4] == end[:4])
    return end._replace(tails=any(each.tails and each.target == end.target for each in same))


def _worst_reply(cockpit: Cockpit, end: End) -> tuple[float, str] | None:
    """None if every enemy has made his last move before this aircraft's next."""
    places: Places = cockpit.moves.places()
    answers = []
    for enemy in cockpit.enemies:
        if (
            not cockpit.theatre.ends_first(cockpit.state, enemy.id)
            and len(after := places.after(end, enemy.id)) == 1
        ):
            his = after[0][1]
            safe = his.open & (his.risk == 0)
            answers.append(
                (max((each[safe].max(initial=0) for each in his.hits.values()), default=0.0), enemy.id)
            )
    return max(answers, default=None)


def _hits(expected: float) -> str:
    return f"about {expected:.1f} hits"


def _effects(cockpit: Cockpit, preview: Json) -> list[str]:
    name, own, end = cockpit.config.name, cockpit.own, _end(cockpit, preview)
    reasons = []
    if cockpit.kind == "move" and end.target:
        reasons.append(f"gives a shot at {name(end.target)} for {_hits(end.hits)}")
        reasons += ["sits on his tail"] * _as_listed(cockpit.moves.places(), end).tails
    if any(sector.holds(*end.at, end.altitude) for sector in cockpit.theatre.sectors):
        reasons.append("ends in the sector")
    elif end.altitude > own.altitude:
        reasons.append("gains height")
    if cockpit.kind == "move" and (worst := _worst_reply(cockpit, end)):
        if worst[0] < _A_SHOT and not end.harm:
            reasons.append("leaves no enemy a shot worth taking")
        elif worst[0] >= _A_SHOT:
            reasons.append(f"allows {name(worst[1])} {_hits(worst[0])} in reply")
    return reasons


def _sentence(clauses: list[str]) -> str:
    *first, last = clauses
    return f"It {', '.join(first)}{', and ' * bool(first)}{last}."


def why(cockpit: Cockpit, preview: Json) -> str:
    if cockpit.kind == "fire":
        if expected := sum(shot["expected"] for shot in preview["shots"]):
            return f"{_hits(expected).capitalize()} are worth the ammunition and any risk of a jam."
        if preview.get("deeds"):
            return "With no shot worth taking, this is the time to see to the guns."
        return "No shot here is worth its ammunition, a jam, or the better shot that it could cost you."
    if cockpit.kind not in MOVE_KINDS:
        return _REASONS[str(cockpit.kind)]
    if errand(cockpit) or duty(cockpit):
        return "It is the quickest way on with the mission."
    if preview["status"] not in ALOFT or not in_the_fight(cockpit):
        return "There is nothing more to be gained by fighting."
    mix = ["is drawn from a mix of plots that do best against his likely ones"] * (cockpit.kind == "plot")
    return _sentence(mix + _effects(cockpit, preview) or ["puts you best placed for the next turn"])


def _account(cockpit: Cockpit, preview: Json) -> str:
    """Of a move that the ace would not have made, so with none of its reasons."""
    if preview["status"] not in ALOFT:
        return "It takes you out of the fight."
    if cockpit.kind == "plot":
        return _sentence(["does less well against his likely plots", *_effects(cockpit, preview)])
    return _sentence(
        ["gives no shot"] * (not preview["shots"]) + _effects(cockpit, preview) or ["gains little"]
    )


def _shown(preview: Json, words: str) -> Json:
    return {key: preview[key] for key in ("order", "at", "facing", "altitude", "path")} | {"why": words}


def compare(cockpit: Cockpit, order: str, work: int) -> Json | None:
    """A move beside the ace's, with the chance of winning that it gave up. None if it cannot be judged."""
    if not in_the_fight(cockpit):
        return None
    # A record may hold an order that the rules have since come to refuse, or one that the clock gave.
    with suppress(IllegalOrder):
        played = cockpit.preview(order)
        if "path" not in played:
            return None
        appraisal = Ace("").appraisal(cockpit)
        stakes = appraisal.stakes
        assert isinstance(stakes, WinningStakes)
        if cockpit.kind == "plot":
            own = Plotter(cockpit, appraisal, cockpit.moves)
            worth = mixed(own, appraisal.weights.habit, 10 * work)[1]
            end, plots = judge(cockpit.config, cockpit.own, order).plane, own.plots
            same = (plots.column == end.at[0]) & (plots.row == end.at[1]) & (plots.facing == end.facing)
            loss = worth.max() - worth[same & (plots.altitude == end.altitude)].max()
            better = pick_plot(cockpit, best_first(worth, cockpit), [])
        else:
            search = Search(cockpit, appraisal)
            ranked = (
                (value, safe_order(cockpit, search.places, end))
                for value, end in search.ranked(work, SECONDS)
            )
            best, better = next(((value, order) for value, order in ranked if order), (-np.inf, ""))
            its = _as_listed(search.places, _end(cockpit, played))
            loss = best - search.value(its, played.get("risk", 0), _find(search.places, its))
        chance = for_side(cockpit.own.side, stakes.standing.allied_chance)
        # What is lost cannot be more than there was to lose.
        cost = chance * (
            1 - np.exp(-loss * stakes.a_point / for_side(cockpit.own.side, stakes.allied_chance))
        )
        if played["status"] not in ALOFT:
            cost = max(cost, chance * float(stakes.hits(cockpit.aircraft, 1e3)) * stakes.a_point)
        if better and cost > 0:
            advised = cockpit.preview(better)
            return {
                "cost": float(cost),
                "played": _shown(played, _account(cockpit, played)),
                "better": _shown(advised, why(cockpit, advised)),
            }
    return None
