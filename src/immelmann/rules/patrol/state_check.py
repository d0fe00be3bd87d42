"""What the rules take for granted of a state, which is checked when a record is opened."""

from immelmann.core.errors import quote
from immelmann.core.state_check import BaseStateCheck, require
from immelmann.rules.patrol.cards import Cards, read_cards
from immelmann.rules.patrol.movement import Movement
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP, SECTIONS
from immelmann.rules.patrol.state import Plane, State


class StateCheck(BaseStateCheck[GameConfig, State]):
    """Checks each record sheet, the cards of each tailing, and that whoever is to move can."""

    def plane(self, config: GameConfig, state: State, plane: Plane) -> None:
        card, sheet = config.cards[plane.id], plane.sheet
        guns = {*sheet.drums, *sheet.jammed, *sheet.lost, *sheet.heat}
        require(guns <= sheet.ammo.keys() == card.barrels.keys(), f"{plane.id} has other guns than its card")
        in_a_row = max(sheet.heat.values(), default=0)
        require(in_a_row <= config.turns, f"{plane.id} has fired in more turns than the game has")
        require(sheet.sections.keys() <= set(SECTIONS), f"{plane.id} has hits on an unknown section")
        require(plane.speed % 10 == 0, f"{plane.id} cannot be at {plane.speed} mph")
        flyable = HEIGHT_STEP * plane.aloft <= plane.altitude <= config.limits(state, plane).ceiling
        require(flyable and plane.altitude % HEIGHT_STEP == 0, f"{plane.id} cannot be at {plane.altitude} ft")
        require(plane.id not in (plane.target, plane.head_on), f"{plane.id} is its own enemy")

    def position(self, config: GameConfig, state: State) -> None:
        phase, deck = config.phase(state), config.parts.deck
        require({*state.quarries, *state.hands} <= state.hand_sizes.keys(), "a tailer has no size of hand")
        held = (card for hand in state.hands.values() for card in hand)
        opened = (card for each in state.openings.values() for card in (each.card, each.shown))
        for card in (*held, *opened):
            require(card in deck, f"the deck has no card {quote(card)}")
        for pick in state.hidden.values():
            require(read_cards(pick, deck) == [pick], f"the deck has no card {quote(pick)}")
        if isinstance(phase, Movement):
            self._check_mover(config, state, phase)
        elif isinstance(phase, Cards):
            self._check_groups(config, state)
            for aircraft in state.asked:
                require(phase.is_asked(state, aircraft), f"{aircraft} has no cards to pick")
            for aircraft, order in state.sealed.items():
                phase.preview(config, state, aircraft, order)

    def _check_groups(self, config: GameConfig, state: State) -> None:
        """Check that nobody follows himself, and that everyone in the air has a place in the order."""
        followed = config.parts.groups.followed(state)
        for plane in state.aloft():
            chain = [plane.id]
            while ahead := followed.get(chain[-1]):
                require(ahead not in chain, f"{ahead} is in a ring of followers")
                chain.append(ahead)
            placed = plane.id in state.moved or not set(chain).isdisjoint(state.order)
            require(placed, f"{plane.id} has no place in the order of movement")

    def _check_mover(self, config: GameConfig, state: State, phase: Movement) -> None:
        self._check_groups(config, state)
        require(
            len(state.asked) == 1 and state.asked[0] not in state.moved, "one aircraft must be due to move"
        )
        for aircraft in (each.id for each in state.aloft() if each.id not in state.moved):
            plane = state.planes[aircraft]
            if state.asked == (aircraft,) and state.task == "maneuver":
                require(any(phase.maneuvers(config, state, plane)), f"{aircraft} has no maneuver to fly")
            elif state.asked == (aircraft,) or aircraft in state.openings:
                require(phase.moves(config, state, aircraft).settings(), f"{aircraft} has no move to fly")
