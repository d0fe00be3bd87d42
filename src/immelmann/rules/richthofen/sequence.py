"""R2: the sequence of play, from one decision to the next."""

from immelmann.core.parts import BaseSequence
from immelmann.core.state import ALOFT
from immelmann.core.words import count
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.damage import after_hits
from immelmann.rules.richthofen.parts import GameConfig, Transition
from immelmann.rules.richthofen.state import Plane, State, Strike


class Sequence(BaseSequence[GameConfig, State, Transition]):
    """A round is a segment, in which one side moves. A turn has two."""

    rule = "R2"
    end_rule = "R19"

    def begin_game(self, transition: Transition) -> None:
        for mission in transition.config.missions:
            mission.begin(transition)

    def begin_round(self, transition: Transition) -> None:
        if transition.state.segment % 2 == 0:
            super().begin_round(transition)

    def is_cut_short(self, config: GameConfig, state: State) -> bool:
        """R19: the game ends when a side resigns, or has nothing in the air and no mission is left to fly."""
        if state.resigned:
            return True
        side_aloft = None
        for plane in state.planes.values():
            if plane.status in ALOFT:
                if side_aloft and plane.side != side_aloft:
                    return False
                side_aloft = plane.side
        return not any(mission.can_be_flown(config, state) for mission in config.objectives)

    def ends_before(self, config: GameConfig, state: State, phase: object) -> bool:
        """Return False, since `is_cut_short` alone ends a game in the middle of a segment."""
        return False

    def end_round(self, transition: Transition) -> bool:
        _land_damage(transition)
        if self.is_cut_short(transition.config, transition.state):
            return False
        if transition.state.segment % 2:
            for mission in transition.config.missions:
                mission.end_turn(transition)
            if transition.state.turn >= transition.config.turns:
                return False
        transition.update(segment=transition.state.segment + 1)
        return True

    def end_game(self, transition: Transition) -> None:
        """Land any damage that is still on its way, and settle the fate of each glider (R17)."""
        _land_damage(transition)
        for plane in transition.state.aloft():
            if plane.status != "gliding":
                continue
            if board.behind_own_trench(plane.at, plane.side):
                transition.leave(plane.id, "R17", "glides home")
            else:
                transition.down(plane.id, "R17", f"comes down short of {transition.its(plane.id)} own lines")
        transition.update(declared=())
        super().end_game(transition)


def _land_damage(transition: Transition) -> None:
    """R2: apply the damage from all the fire of this segment."""
    for mission in transition.config.objectives:
        mission.end_segment(transition)
    if transition.state.strikes:
        for plane in transition.state.aloft():
            if strikes := transition.state.strikes_on(plane.id):
                _damage(transition, plane, strikes)
    transition.update(sighted=(), strikes=())


def _damage(transition: Transition, before: Plane, strikes: list[Strike]) -> None:
    """R15 and R16: apply these strikes to one aircraft."""
    config, damage = transition.config, transition.config.parts.damage
    card, name, plane = config.cards[before.id].ratings, config.name(before.id), after_hits(before, strikes)
    for strike in strikes:
        if strike.critical:
            plane = damage.suffer(plane, strike.critical)
    transition.put(plane := damage.settle(card, plane))
    hits, boxes = plane.hits - before.hits, min(plane.hits, card.max_damage)
    top, left = config.limits(plane).max_speed, card.max_damage - boxes
    effect = f", and has {left or 'none'} left"
    if plane.status == "flying" and top < config.limits(before).max_speed:
        effect = f": top speed falls to {top}"
    text = f"{name} loses {count(boxes - before.hits, 'box', 'boxes')}{effect}."
    detail = f"It took {count(hits, 'hit')}, and has lost {boxes} of its {card.max_damage} boxes."
    transition.log(
        "damage", "R15", text, plane.id, detail=detail, hits=hits, total=plane.hits, speed=plane.speed
    )
    if plane.status == "down":
        transition.down(plane.id, "R15" if plane.hits >= card.max_damage else "R16", "is shot down")
    elif plane.status != before.status:
        transition.log("glide", "R17", f"{name} loses power, and must glide.", plane.id)
