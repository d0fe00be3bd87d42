"""P16: the secret picking of cards, by quarries, by tailers, and after a head-on pass."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, unknown
from immelmann.rules.patrol.flight import Envelope, path_summary
from immelmann.rules.patrol.maneuvers import Deck, Stroke
from immelmann.rules.patrol.notation import SIDES, words_of
from immelmann.rules.patrol.parts import GameConfig, Phase, Transition
from immelmann.rules.patrol.state import Plane, Progress, State

# After the reversals, the cards that a quarry gains most by.
_LIKELIEST = ("turn-left", "turn-right", "immelmann", "wingover", "dive", "split-s", "climb")


def forms(envelope: Envelope, pick: str, limited: bool = True) -> Iterator[Stroke]:
    """P6: the flyable forms of a card, or of a card and side."""
    name, _, side = pick.partition(" ")
    card = envelope.deck[name]
    for form in card.forms(envelope.sharp_right) if name in envelope.cards else ():
        if side and form.side != SIDES[side]:
            continue
        if envelope.completes(envelope.advance(Progress(), [form]), card if limited else None):
            yield form
        elif not (card.any_path or card.name == "circle"):
            return


def flyable(config: GameConfig, plane: Plane) -> list[str]:
    envelope = config.envelope(plane)
    return [name for name in envelope.cards if any(forms(envelope, name))]


def picks(config: GameConfig, plane: Plane) -> list[str]:
    """The cards that it could hide. After a head-on pass, a card with sides is picked with one."""
    sides = {
        name: SIDES if plane.head_on and config.parts.deck[name].sided else [""]
        for name in flyable(config, plane)
    }
    return [f"{name} {side}".strip() for name in sides for side in sides[name]]


def suggested_order(config: GameConfig, quarry: Plane) -> list[str]:
    """The cards, with those that a tailer has most reason to hold first."""
    deck, feared = config.parts.deck, flyable(config, quarry)
    ranked = [*(name for name in deck if deck[name].kind == "reversal"), *_LIKELIEST, *deck]
    return sorted(dict.fromkeys(ranked), key=lambda name: name not in feared)


def read_cards(text: str, deck: Deck) -> list[str]:
    """Card names, each with its side if it is given one."""
    found: list[str] = []
    for word in words_of(text):
        if found and f"{found[-1]}-{word}" in deck:
            found[-1] += f"-{word}"
        elif found and word in SIDES and found[-1] in deck and deck[found[-1]].sided:
            found[-1] += f" {word}"
        else:
            found.append(word)
    for pick in found:
        if pick.split()[0] not in deck:
            raise IllegalOrder("Orders", unknown("card", pick, deck))
    return found


def mirror(pick: str) -> str:
    return pick.replace("left", "right") if "left" in pick else pick.replace("right", "left")


def _hides(state: State, aircraft: str) -> bool:
    return aircraft in state.quarries.values() or state.planes[aircraft].head_on is not None


class Cards(Phase):
    """A tailer who is also a quarry picks his hidden card here, and his hand next."""

    name = "cards"
    decision = "cards"

    def open(self, transition: Transition) -> None:
        state = transition.state
        transition.update(
            asked=tuple(e.id for e in state.aloft() if e.id in state.quarries or _hides(state, e.id))
        )

    def links_changed(self, transition: Transition) -> None:
        transition.update(sealed={})
        transition.open(self)

    def hand_size(self, state: State, aircraft: str) -> int:
        """0 if it is to hide one card instead."""
        hiding = aircraft not in state.quarries or (self.name == "cards" and _hides(state, aircraft))
        return 0 if hiding else state.hand_sizes[aircraft]

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        """A tailer's first hand is the one that we suggest."""
        plane, deck = state.planes[aircraft], config.parts.deck
        able, size = flyable(config, plane), self.hand_size(state, aircraft)
        if not size:
            yield from picks(config, plane)
            return
        quarry = config.as_known(state, state.planes[state.quarries[aircraft]])
        for hand in combinations(suggested_order(config, quarry), size):
            if not set(able).isdisjoint(hand):
                yield " ".join(name for name in deck if name in hand)

    def task(self, config: GameConfig, state: State, aircraft: str) -> Json:
        size = self.hand_size(state, aircraft)
        flier = state.planes[state.quarries[aircraft] if size else aircraft]
        firsts = {name: card.forms(False)[0] for name, card in config.parts.deck.items()}
        firsts |= {
            f"{name} right": card.forms(False)[1] for name, card in config.parts.deck.items() if card.sided
        }
        task: Json = {
            "hand_size": size,
            "flyable": flyable(config, state.planes[aircraft]),
            "paths": {name: path_summary(flier.at, flier.facing, [form]) for name, form in firsts.items()},
        }
        return task | (
            {"suggested": next(self.legal(config, state, aircraft, None, None)).split()} if size else {}
        )

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane, deck = state.planes[aircraft], config.parts.deck
        given, size, able = read_cards(order, deck), self.hand_size(state, aircraft), flyable(config, plane)
        names = [pick.split()[0] for pick in given]
        if len(set(names)) != len(names) or len(names) != (size or 1):
            wanted = f"{size} different cards at this range" if size else "one card to hide"
            raise IllegalOrder("P16", f"he picks {wanted}, not {len(set(names))}")
        if set(able).isdisjoint(names):
            raise IllegalOrder("P16", f"he must hold a card that he can fly from here: {', '.join(able)}")
        if plane.head_on and deck[names[0]].sided and names == given:
            raise IllegalOrder("P16", f"after a head-on pass, say '{names[0]} left' or '{names[0]} right'")
        chosen = given[0] if plane.head_on else " ".join(name for name in deck if name in names)
        return plane.position() | {"order": chosen, "status": plane.status, "shots": [], "exposed_to": []}

    def at_random(
        self, config: GameConfig, state: State, aircraft: str, dice: Dice, kept: Sequence[str] = ()
    ) -> str:
        """An order that keeps what it can of these cards, and has one that can be flown."""
        size, able = self.hand_size(state, aircraft), flyable(config, state.planes[aircraft])
        if not size:
            open_to = picks(config, state.planes[aircraft])
            return next((pick for pick in kept if pick in open_to), None) or dice.deal(open_to, 1)[0]
        hand = list(dict.fromkeys(pick.split()[0] for pick in kept))[:size]
        if set(able).isdisjoint(hand):
            hand = [*hand[: size - 1], *dice.deal(able, 1)]
        hand += dice.deal([name for name in config.parts.deck if name not in hand], size - len(hand))
        return " ".join(name for name in config.parts.deck if name in hand)

    def close(self, transition: Transition) -> None:
        state = transition.state
        for aircraft, order in state.sealed.items():
            if self.hand_size(state, aircraft):
                transition.update(hands=transition.state.hands | {aircraft: tuple(order.split())})
            elif _hides(state, aircraft) and self.name == "cards":
                transition.update(hidden=transition.state.hidden | {aircraft: order})
        if state.sealed:
            transition.log("cards", "P16", "The cards are picked.", reveals=True)
        transition.update(sealed={})
        for plane in state.aloft() if self.name == "cards" else ():
            _collide(transition, plane)


class Hands(Cards):
    name = "hands"

    def open(self, transition: Transition) -> None:
        state = transition.state
        transition.update(
            asked=tuple(e.id for e in state.aloft() if e.id in state.quarries and e.id not in state.hands)
        )


def _collide(transition: Transition, plane: Plane) -> None:
    hidden, other = transition.state.hidden, plane.head_on
    if (
        other in hidden
        and transition.state.planes[plane.id].aloft
        and hidden[plane.id] == mirror(hidden[other])
    ):
        flown = " and ".join(f"{transition.name(each)} the {hidden[each]}" for each in (plane.id, other))
        text = f"Neither gives way: {flown}."
        transition.log(
            "collision", "P16", text, plane.id, cards=[hidden[each].split()[0] for each in (plane.id, other)]
        )
        for each in (plane.id, other):
            transition.down(each, "P16", "collides, and is down")
