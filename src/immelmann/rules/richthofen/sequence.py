"""R2: the sequence of play, from one decision to the next."""

from msgspec.structs import replace

from immelmann.core.scenario import SIDES
from immelmann.core.scoring import best_firer
from immelmann.core.words import count
from immelmann.rules.richthofen import board, scoring
from immelmann.rules.richthofen.fight import Fight, Phase, Play
from immelmann.rules.richthofen.state import State


def phase_of(fight: Fight, state: State) -> Phase:
    return fight.phases[state.phase]


def begin_segment(play: Play) -> None:
    if play.state.segment % 2 == 0:
        play.tell("turn", "R2", f"Turn {play.state.turn}.")
    _open(play, play.fight.parts.phases[0])


def _open(play: Play, phase: Phase) -> None:
    play.update(phase=phase.name)
    phase.open(play)


def _decided(fight: Fight, state: State) -> bool:
    """R19"""
    flying = {plane.side for plane in state.planes.values() if plane.aloft}
    if state.resigned or len(flying) == len(SIDES):
        return state.resigned is not None
    return not any(mission.is_left(fight, state) for mission in fight.errands)


def advance(play: Play) -> None:
    """Play on until someone has a real decision, or the game is over."""
    phases = play.fight.parts.phases
    while not play.state.over:
        phase = phase_of(play.fight, play.state)
        if _decided(play.fight, play.state):
            _finish(play)
        elif not play.state.owing:
            phase.close(play)
            if phase is phases[-1]:
                _end_segment(play)
            else:
                _open(play, phases[phases.index(phase) + 1])
        elif answer := phase.only_answer(play.fight, play.state):
            phase.take(play, *answer)
        else:
            return


def _end_segment(play: Play) -> None:
    _land_damage(play)
    if _decided(play.fight, play.state):
        return
    if play.state.segment % 2:
        for mission in play.fight.missions:
            mission.end_turn(play)
        if play.state.turn >= play.fight.turns:
            _finish(play)
            return
    play.update(segment=play.state.segment + 1)
    begin_segment(play)


def _land_damage(play: Play) -> None:
    fight, damage = play.fight, play.fight.parts.damage
    for mission in fight.errands:
        mission.end_segment(play)
    for before in play.state.aloft() if play.state.strikes else ():
        strikes = [s for s in play.state.strikes if s.burst.target == before.id and (s.hits or s.critical)]
        if not strikes:
            continue
        card, name = fight.cards[before.id].ratings, fight.name(before.id)
        hits = sum(strike.hits for strike in strikes)
        firer = best_firer([(strike.burst.firer, strike.hits, strike.range) for strike in strikes])
        plane = replace(before, hits=before.hits + hits, last_hit_by=firer)
        for strike in strikes:
            if strike.critical:
                plane = damage.suffer(plane, strike.critical)
        plane = damage.settle(card, plane)
        play.put(plane)
        boxes, top = min(plane.hits, card.max_damage), fight.limits(plane).max_speed
        text = f"{name} takes {count(hits, 'hit')}: {boxes} of {card.max_damage} boxes are gone."
        if plane.status == "flying" and top < fight.limits(before).max_speed:
            text += f" Its top speed is now {top}."
        play.tell("damage", "R15", text, plane.id, hits=hits, total=plane.hits, speed=plane.speed)
        if plane.status == "down":
            play.down(plane, "R15" if plane.hits >= card.max_damage else "R16", "is shot down")
        elif plane.status != before.status:
            play.tell("glide", "R17", f"{name} loses power, and must glide.", plane.id)
    play.update(sighted=(), strikes=())


def _finish(play: Play) -> None:
    _land_damage(play)
    for plane in play.state.aloft():
        if plane.status != "gliding":
            continue
        if board.behind_own_trench(plane.at, plane.side):
            play.leave(plane, "R17", "glides home")
        else:
            play.down(plane, "R17", "comes down short of its own lines")
    play.update(over=True, owing=(), declared=())
    outcome = scoring.outcome(play.fight, play.state)
    play.tell("end", "R19", outcome.reason, winner=outcome.winner, points=outcome.points)
