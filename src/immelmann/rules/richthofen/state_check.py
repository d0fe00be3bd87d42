"""What the rules take for granted of a state, which is checked when a record is opened."""

from typing import cast

from immelmann.core.errors import IllegalOrder
from immelmann.core.state_check import BaseStateCheck, require
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.fire import Attack, Fire, answers_to
from immelmann.rules.richthofen.missions.balloons import CEILINGS, Winch
from immelmann.rules.richthofen.missions.bombing import Bombing
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State


class StateCheck(BaseStateCheck[GameConfig, State]):
    """Checks that each aircraft can fly, and that each open burst can be fired."""

    def plane(self, config: GameConfig, state: State, plane: Plane) -> None:
        card = config.cards[plane.id]
        usual = ("flying", "gliding", "left") if card.is_aircraft else ("hidden", "revealed")
        statuses = ("tethered", "burning", "landed") if card.shape == "balloon" else usual
        require(plane.status in (*statuses, "down"), f"{plane.id} cannot be {plane.status}")
        require(plane.altitude % board.HEIGHT_STEP == 0, f"{plane.id} cannot be at {plane.altitude} m")
        require(plane.trail is None or plane.trail.steps, f"{plane.id} has a trail with no steps")
        if plane.aloft:
            require(plane.altitude >= board.LOWEST, f"{plane.id} is aloft with no height")
            require(plane.hits < card.ratings.max_damage, f"{plane.id} is aloft with no boxes left")
        if plane.status == "flying" and not state.over:
            settings = config.parts.flight.settings(plane, card.ratings, config.limits(plane))
            flyable = any(not isinstance(setting, IllegalOrder) for _, _, setting in settings)
            require(flyable, f"{plane.id} has no speed that it may fly")

    def position(self, config: GameConfig, state: State) -> None:
        phase = config.phase(state)
        for burst in (*state.sighted, *state.declared, *(strike.burst for strike in state.strikes)):
            firer, target = state.planes[burst.firer], state.planes[burst.target]
            require(firer.side != target.side, f"{firer.id} has a burst at its own side")
            card = config.cards[firer.id]
            require(burst.gun in card.guns or not card.is_aircraft, f"{firer.id} has no {burst.gun} guns")
        for mission in config.missions:
            if isinstance(mission, Bombing):
                require(mission.progress(state).target, "the bombers have no target")
        if isinstance(phase, Movement):
            for plane in (state.planes[each] for each in state.asked):
                moving = plane.aloft and plane.side == config.moving_side(state)
                require(moving, f"{plane.id} is asked to move out of its turn")
                if plane.status == "gliding":
                    lowest = board.LOWEST + config.parts.flight.sink
                    require(plane.altitude >= lowest, f"{plane.id} has no height left to glide")
        if isinstance(phase, Winch):
            for piece in (state.planes[each] for each in state.asked):
                hanging = piece.status == "tethered" and 0 < piece.altitude <= CEILINGS[piece.side]
                require(hanging, f"{piece.id} is asked to winch, but is no balloon on its cable")
        if isinstance(phase, Movement | Fire):
            firing = phase if isinstance(phase, Fire) else cast(Fire, config.phases[Attack.name])
            for burst in firing.open_bursts(config, state):
                config.shot(state, burst)
                if isinstance(phase, Attack):
                    for answer in answers_to(config, state, [burst]):
                        config.shot(state, answer)
