"""H4: calling the clock, and what happens when it runs out. The server keeps the time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, InputError, unknown
from immelmann.core.validation import convert
from immelmann.core.variants import ClockRules, Variant
from immelmann.rules.patrol import flight, movement
from immelmann.rules.patrol.cards import Cards, read_cards
from immelmann.rules.patrol.maneuvers import AHEAD, Stroke
from immelmann.rules.patrol.moves import Move, Moves
from immelmann.rules.patrol.notation import MoveOrder, words_of
from immelmann.rules.patrol.parts import Parts, Take, Transition
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.splitting import Maneuvering, fly_maneuver

CLOCK = ClockRules("H4", seconds=60.0, timeout_order="timeout", overtime={"move": "its height"})
ABOUT = Variant(
    "sixty-seconds",
    "The 60 second clock",
    "Any other player may give a slow one a minute for his cards, his maneuver or his move.",
    "The Indy Squadron",
    clock=CLOCK,
)
TIMED = ("cards", "maneuver", "move")
STOPS_FROM = 6
_CALLS = {
    "clock": "is put on the 60 second clock",
    "stop-clock": "has its clock stopped by the host",
    "restart-clock": "has its clock started again by the host",
}


class _Call(Struct):
    aircraft: str


def _check_timed(transition: Transition, aircraft: str) -> None:
    state = transition.state
    if (
        aircraft not in state.asked
        or aircraft in state.sealed
        or transition.config.phase(state).kind(state) not in TIMED
    ):
        raise IllegalOrder("H4", f"{transition.name(aircraft)} owes no cards, maneuver or move")


def _call(call: str, transition: Transition, details: Json) -> None:
    aircraft = convert(details, _Call).aircraft
    if aircraft not in transition.state.planes:
        raise InputError(unknown("aircraft", aircraft, transition.state.planes))
    _check_timed(transition, aircraft)
    transition.log(call, "H4", f"{transition.name(aircraft)} {_CALLS[call]}.", aircraft)


def _take(take: Take, transition: Transition, aircraft: str, order: str) -> None:
    words = words_of(order)
    if words[:1] != [CLOCK.timeout_order]:
        return take(transition, aircraft, order)
    _check_timed(transition, aircraft)
    transition.log("timeout", "H4", f"{transition.name(aircraft)} runs out of time.", aircraft, reveals=True)
    config, state, so_far = transition.config, transition.state, " ".join(words[1:])
    phase = config.phase(state)
    if isinstance(phase, Cards):
        kept = read_cards(so_far, config.parts.deck)
        return transition.seal(aircraft, phase.at_random(config, state, aircraft, transition.dice, kept))
    if state.task == "maneuver":
        first = next(iter(Maneuvering(config, state, state.planes[aircraft])), None)
        return (
            fly_maneuver(transition, aircraft, first.order) if first else movement.fall(transition, aircraft)
        )
    moves = Moves(config, state, aircraft)
    move = _fly_out(moves, moves.read(so_far).strokes)
    if state.bound not in (None, move.plane.at):
        return movement.fall(transition, aircraft)
    return movement.make_move(transition, moves, move, "H4")


def _fly_out(moves: Moves, so_far: Sequence[Stroke]) -> Move:
    envelope, plane = moves.envelope, moves.plane
    if moves.first and not (so_far and so_far[0] in moves.first):
        so_far = moves.first[:1]
    opening = tuple(so_far[:1]) if moves.first else ()
    _, rise = next(envelope.settings(envelope.advance(moves.progress, opening), moves.limited_by))
    strokes, progress = opening, envelope.advance(moves.progress, opening)
    with suppress(IllegalOrder):
        for stroke in so_far[len(opening) :]:
            onward = envelope.advance(progress, [stroke])
            fits = envelope.squares_left(envelope.fastest(onward.turned), rise, onward) >= 0
            if not fits or onward.feet > max(0, -rise):
                break
            strokes, progress = (*strokes, stroke), onward
    flown = SLOWEST - 10 * min(0, envelope.squares_left(SLOWEST, rise, progress))
    speed = (
        flown
        if progress.squares >= STOPS_FROM
        else max(flown, min(plane.speed, envelope.fastest(progress.turned)))
    )
    strokes += (AHEAD,) * envelope.squares_left(speed, rise, progress)
    taken = [other.at for other in moves.occupants(plane.altitude + rise)]
    while (end := flight.place_after(plane.at, plane.facing, strokes))[0] in taken:
        strokes += (AHEAD,)
    return Move(MoveOrder(speed, rise, strokes), moves.ending(*end, plane.altitude + rise, speed))


def apply(parts: Parts) -> Parts:
    calls = {call: partial(_call, call) for call in _CALLS}
    return replace(parts, apply_order=partial(_take, parts.apply_order), actions={**parts.actions, **calls})
