"""R2: the sequence of play, from one decision to the next."""

from msgspec.structs import replace

from immelmann.core.scenario import SIDES
from immelmann.core.scoring import best_firer
from immelmann.core.words import count
from immelmann.rules.richthofen import board, scoring
from immelmann.rules.richthofen.parts import GameConfig, Phase, Transition
from immelmann.rules.richthofen.state import State


def phase_of(config: GameConfig, state: State) -> Phase:
    return config.phases[state.phase]


def begin_segment(transition: Transition) -> None:
    if transition.state.segment % 2 == 0:
        transition.log("turn", "R2", f"Turn {transition.state.turn}.")
    _open(transition, transition.config.parts.phases[0])


def _open(transition: Transition, phase: Phase) -> None:
    transition.update(phase=phase.name)
    phase.open(transition)


def _decided(config: GameConfig, state: State) -> bool:
    """R19"""
    flying = {plane.side for plane in state.planes.values() if plane.aloft}
    if state.resigned or len(flying) == len(SIDES):
        return state.resigned is not None
    return not any(mission.is_left(config, state) for mission in config.objectives)


def advance(transition: Transition) -> None:
    """Play on until someone has a real decision, or the game is over."""
    phases = transition.config.parts.phases
    while not transition.state.over:
        phase = phase_of(transition.config, transition.state)
        if _decided(transition.config, transition.state):
            _finish(transition)
        elif not transition.state.owing:
            phase.close(transition)
            if phase is phases[-1]:
                _end_segment(transition)
            else:
                _open(transition, phases[phases.index(phase) + 1])
        elif answer := phase.only_answer(transition.config, transition.state):
            phase.take(transition, *answer)
        else:
            return


def _end_segment(transition: Transition) -> None:
    _land_damage(transition)
    if _decided(transition.config, transition.state):
        return
    if transition.state.segment % 2:
        for mission in transition.config.missions:
            mission.end_turn(transition)
        if transition.state.turn >= transition.config.turns:
            _finish(transition)
            return
    transition.update(segment=transition.state.segment + 1)
    begin_segment(transition)


def _land_damage(transition: Transition) -> None:
    config, damage = transition.config, transition.config.parts.damage
    for mission in config.objectives:
        mission.end_segment(transition)
    for before in transition.state.aloft() if transition.state.strikes else ():
        strikes = [
            s for s in transition.state.strikes if s.burst.target == before.id and (s.hits or s.critical)
        ]
        if not strikes:
            continue
        card, name = config.cards[before.id].ratings, config.name(before.id)
        hits = sum(strike.hits for strike in strikes)
        firer = best_firer([(strike.burst.firer, strike.hits, strike.range) for strike in strikes])
        plane = replace(before, hits=before.hits + hits, last_hit_by=firer)
        for strike in strikes:
            if strike.critical:
                plane = damage.suffer(plane, strike.critical)
        plane = damage.settle(card, plane)
        transition.put(plane)
        boxes, top = min(plane.hits, card.max_damage), config.limits(plane).max_speed
        text = f"{name} takes {count(hits, 'hit')}: {boxes} of {card.max_damage} boxes are gone."
        if plane.status == "flying" and top < config.limits(before).max_speed:
            text += f" Its top speed is now {top}."
        transition.log("damage", "R15", text, plane.id, hits=hits, total=plane.hits, speed=plane.speed)
        if plane.status == "down":
            transition.down(plane, "R15" if plane.hits >= card.max_damage else "R16", "is shot down")
        elif plane.status != before.status:
            transition.log("glide", "R17", f"{name} loses power, and must glide.", plane.id)
    transition.update(sighted=(), strikes=())


def _finish(transition: Transition) -> None:
    _land_damage(transition)
    for plane in transition.state.aloft():
        if plane.status != "gliding":
            continue
        if board.behind_own_trench(plane.at, plane.side):
            transition.leave(plane, "R17", "glides home")
        else:
            transition.down(plane, "R17", "comes down short of its own lines")
    transition.update(over=True, owing=(), declared=())
    outcome = scoring.outcome(transition.config, transition.state)
    transition.log("end", "R19", outcome.reason, winner=outcome.winner, points=outcome.points)
