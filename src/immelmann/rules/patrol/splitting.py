"""P16, H1: the first part of a split move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.patrol import cards, flight
from immelmann.rules.patrol.maneuvers import LEFT, RIGHT, SHARP_RIGHT, Stroke, ordinary_paths
from immelmann.rules.patrol.notation import SIDES, read_move, write_path
from immelmann.rules.patrol.parts import GameConfig, Transition
from immelmann.rules.patrol.state import Opening, Plane, Progress, State

LEAD_IN = 2


class Flown(NamedTuple):
    order: str
    strokes: tuple[Stroke, ...]
    form: Stroke
    opening: Opening
    plane: Plane


class Maneuvering:
    """One aircraft's choice of the maneuver with which its move opens."""

    def __init__(self, config: GameConfig, state: State, plane: Plane) -> None:
        self._config, self._state, self._plane = config, state, plane
        self._deck, self._envelope = config.parts.deck, config.envelope(plane)
        self._limited = state.in_tailing(plane.id) or plane.id in state.hidden
        self.to_repeat = state.openings.get(state.leaders.get(plane.id, ""))
        self.quarrys = state.openings.get(state.quarries.get(plane.id, ""))
        self.holds_it = bool(self.quarrys and self.quarrys.card in state.hands.get(plane.id, ()))
        self.lead_in = LEAD_IN if self.holds_it and plane.id not in state.hidden else 0
        if self.to_repeat:
            self.picks: Sequence[str] = [self.to_repeat.card]
        elif plane.id in state.hidden:
            self.picks = [state.hidden[plane.id]]
        else:
            self.picks = state.hands.get(plane.id) or list(self._deck)

    def _pattern(self, form: Stroke) -> str:
        """Equal for maneuvers of one size and side. The facing after a split-S or a spin is free."""
        free = self._deck[form.name].any_facing
        return write_path([form._replace(steps=()) if free else form], self._deck, 0)

    def _fly(self, strokes: tuple[Stroke, ...]) -> Flown:
        named = [index for index, stroke in enumerate(strokes) if stroke.is_card]
        if len(named) != 1 or any(stroke.squares for stroke in strokes[named[0] + 1 :]):
            raise IllegalOrder(
                "P16", "this part of the move is one maneuver; the squares after it come later"
            )
        form, plane = strokes[named[0]], self._plane
        side = [name for name, sign in SIDES.items() if sign == form.side]
        if self.to_repeat and self._pattern(form) != self.to_repeat.form:
            raise IllegalOrder(
                "H1", f"a wingman repeats his leader's {self.to_repeat.card}, at its size and side"
            )
        if form.name not in self.picks and " ".join([form.name, *side]) not in self.picks:
            raise IllegalOrder("P16", f"he must fly a card that he holds: {', '.join(self.picks)}")
        if sum(stroke.squares for stroke in strokes[: named[0]]) > self.lead_in:
            raise IllegalOrder(
                "P16", f"only a matched tailer flies squares before his card, and at most {LEAD_IN}"
            )
        progress, card = self._envelope.advance(Progress(), strokes), self._deck[form.name]
        if not self._envelope.completes(progress, card if self._limited else None):
            limits = f" ({flight.limits_text(card, plane.altitude)})" * self._limited
            raise IllegalOrder(
                "P6", f"no speed and height complete a move that opens with this {card.name}{limits}"
            )
        at, facing = flight.place_after(plane.at, plane.facing, strokes)
        if self._state.bound not in (None, at):
            raise IllegalOrder("H3", "the maneuver must end in the square that he touched, or he must 'fall'")
        opening = Opening(card.name, self._pattern(form), form.size, self._limited, progress)
        order = write_path(strokes, self._deck, plane.facing)
        return Flown(order, strokes, form, opening, replace(plane, at=at, facing=facing, nose="level"))

    def judge(self, order: str) -> Flown:
        asked = read_move(order, self._deck, self._plane.facing, self._state.planes)
        if asked != type(asked)(strokes=asked.strokes):
            raise IllegalOrder("P16", "speed, height and target come with the rest of the move")
        try:
            return self._fly(asked.strokes)
        except IllegalOrder as refusal:
            try:
                return self._fly(flight.shortened(asked.strokes, self._deck))
            except IllegalOrder:
                raise refusal from None

    def lead_ins(self) -> list[tuple[Stroke, ...]]:
        return [
            path
            for size in range(self.lead_in + 1)
            for path in ordinary_paths(size, self._envelope.sharp_right)
        ]

    def __iter__(self) -> Iterator[Flown]:
        return self._flown(self.picks, self.lead_ins())

    def of_card(self, card: str) -> Iterator[Flown]:
        """With no squares before it."""
        return self._flown([pick for pick in self.picks if pick.split()[0] == card], [()])

    def _flown(self, picks: Sequence[str], lead_ins: list[tuple[Stroke, ...]]) -> Iterator[Flown]:
        seen = set()
        for lead_in in lead_ins:
            for form in (each for pick in picks for each in cards.forms(self._envelope, pick, self._limited)):
                # What may follow the others is a turn that belongs to the rest of the move.
                turns = [LEFT, RIGHT, SHARP_RIGHT] if form.may_turn == 1 else []
                for after in [(), *((turn,) for turn in turns)]:
                    try:
                        flown = self._fly((*lead_in, form, *after))
                    except IllegalOrder:
                        continue
                    result = form.name, form.size, flown.opening.progress, flown.plane.at, flown.plane.facing
                    if result not in seen:
                        seen.add(result)
                        yield flown

    def verdict(self, flown: Flown) -> str | None:
        """How it leaves a tailer."""
        if not self.quarrys:
            return None
        if self._deck[self.quarrys.card].kind == "reversal":
            smaller = flown.form.name == "loop" and flown.form.size < self.quarrys.size
            copied = self.holds_it and flown.strokes[0].name == self.quarrys.card and not smaller
            return "matched" if copied else "reversed"
        return "matched" if self.holds_it else "shaken off"

    def preview(self, order: str) -> Json:
        flown, plane = self.judge(order), self._plane
        form = flown.form
        return flown.plane.position() | {
            "order": flown.order,
            "status": plane.status,
            "path": flight.path_summary(plane.at, plane.facing, flown.strokes),
            "card": form.name,
            "side": next((name for name, sign in SIDES.items() if sign == form.side), None),
            "size": form.size,
            "squares": flown.opening.progress.squares,
            "limits": flight.limits_text(self._deck[form.name], plane.altitude) if self._limited else None,
            "verdict": self.verdict(flown),
            "shots": [],
            "exposed_to": [],
        }

    def task(self) -> Json:
        able = [pick for pick in self.picks if any(cards.forms(self._envelope, pick, self._limited))]
        return {
            "cards": [pick.split()[0] for pick in self.picks],
            "flyable": [pick.split()[0] for pick in able],
            "lead_ins": [write_path(path, self._deck, 0) for path in self.lead_ins()],
        }


def fly_maneuver(transition: Transition, aircraft: str, order: str) -> None:
    before, name = transition.state.planes[aircraft], transition.name(aircraft)
    choice = Maneuvering(transition.config, transition.state, before)
    flown = choice.judge(order)
    state = transition.state.with_plane(flown.plane)
    transition.state = replace(
        state, openings=state.openings | {aircraft: flown.opening}, asked=(), bound=None
    )
    verb = "repeats" if choice.to_repeat else "shows and flies" if aircraft in state.hidden else "flies"
    transition.log(
        "maneuver",
        "H1" if choice.to_repeat else "P6",
        f"{name} {verb} the {flown.form.name}{f' ({flown.order})' * (flown.order != flown.form.name)}.",
        aircraft,
        reveals=state.in_tailing(aircraft) or aircraft in state.hidden,
        card=flown.form.name,
        start=before.position(),
        path=flight.path_summary(before.at, before.facing, flown.strokes),
        **flown.plane.position(),
    )
    if verdict := choice.verdict(flown):
        _tell_verdict(transition, aircraft, verdict)


def _tell_verdict(transition: Transition, tailer: str, verdict: str) -> None:
    state, quarry = transition.state, transition.state.quarries[tailer]
    card, other = state.openings[quarry].card, transition.name(quarry)
    if verdict == "matched":
        transition.update(matched=(*state.matched, tailer))
        story = f"holds the {card} too, and stays on {other}'s tail"
    else:
        transition.change(tailer, shaken_off=state.planes[tailer].shaken_off | {quarry: state.turn})
        story = f"does not hold the {card}, and is shaken off"
    if verdict == "reversed":
        transition.update(reversed=(*state.reversed, tailer))
        story = f"does not copy the {card}, and is reversed: it must finish before {other}"
    cards_shown = [card, state.openings[tailer].card]
    text = f"{transition.name(tailer)} {story}."
    transition.log("duel", "P16", text, tailer, quarry=quarry, verdict=verdict, cards=cards_shown)
