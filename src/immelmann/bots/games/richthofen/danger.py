"""The danger of a move: the best attack that any one enemy can make on it in the next segment."""

import dataclasses
from collections.abc import Iterator
from functools import cached_property

import msgspec
import numpy as np
from cachetools import LRUCache
from msgspec.structs import replace

from immelmann.bots.danger import Danger, Ends
from immelmann.bots.games.richthofen import attacks, hex_sets, run_attacks, shadow_attacks
from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.core.data import Json
from immelmann.core.moves import Results
from immelmann.rules.richthofen.flight import Setting, path_summary
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.sighting import LineOfFire
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.tables.caches import is_tabulable
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.variants.advanced.runs import RunEligibility
from immelmann.rules.richthofen.variants.maneuver_cards.phases import Evasion
from immelmann.rules.richthofen.variants.shadowing import EARLIER_STEPS, ShadowEligibility

# A player tries many speeds and heights against an enemy who has not changed.
_settings: LRUCache[object, list[Setting]] = LRUCache(32)


class _EnemyMove(Moves):
    """An enemy's next move, with no shots in it but its attacks on one `target`.

    Only an aircraft that has made its move can be in the way, since any other may move off first.
    """

    def __init__(self, config: GameConfig, now: State, enemy: str, target: Plane) -> None:
        then = replace(now.with_plane(target), segment=now.segment + 1, sighted=(), strikes=())
        super().__init__(config, then, enemy, config.flight(then, enemy))
        self.target, self._before = target, now.planes[target.id]
        may_move = {*now.asked, *(each.id for each in then.aloft(self.plane.side))}
        self.occupied = {place: each for place, each in self.occupied.items() if each not in may_move}

    def lines_of_fire(self, as_enemy_knows: bool = False) -> list[LineOfFire]:
        lines = super().lines_of_fire(as_enemy_knows=True)
        return [line for line in lines if line.attacking and line.enemy.id == self.target.id]

    def in_range(self, ends: Ends[Plane]) -> list[Setting]:
        """Return the settings that might bring a gun within range of some end, the level ones first."""
        gunnery, plane = self.config.parts.gunnery, self.plane
        gap = hexes.length(*hexes.offset(plane.at, ends.column, ends.row)).min() - gunnery.max_range
        above = self.target.altitude - plane.altitude
        key = self.flight, self.ratings, msgspec.json.encode([plane, self.limits])
        if key not in _settings:
            _settings[key] = list(self.settings())
        near = (each for each in _settings[key] if abs(each.rise - above) <= gunnery.max_height)
        return [each for each in near if gap <= each.budget.total]

    def hits(self, settings: list[Setting], ends: Ends[Plane]) -> Floats:
        """Return the hits that the best attack at any of these settings can expect on each end."""
        best, bits = np.zeros(len(ends.row)), hex_sets.bit_of(ends.column, ends.row)
        eligibility = self.config.parts.eligibility
        find = run_attacks.by_runs if isinstance(eligibility, RunEligibility) else attacks.by_ends
        for line in self.lines_of_fire() if settings else ():
            for guns, some in attacks.by_guns(self, settings, line.gun, self.target).items():
                for hits, places in find(self, some, guns, self.target.altitude).items():
                    np.maximum(best, np.take(hits, ends.facing), out=best, where=hex_sets.holds(places, bits))
            if line.gun == "front" and isinstance(eligibility, ShadowEligibility):
                for index in shadow_attacks.might_be_shadowed(self, settings[0], self._before, ends).tolist():
                    shadowing = shadow_attacks.by_shadowing(self, settings, ends.plane(index))
                    best[index] = max(best[index], shadowing)
        return best


class RichthofenDanger(Danger[GameConfig, State, Plane]):
    """Floods the board with each enemy's next move, at every setting that could give it a shot."""

    def is_known(self) -> bool:
        parts, moving = self.config.parts, self.config.phase(self.state).kind(self.state) == "move"
        return moving and is_tabulable(parts.tabulable, parts.sighting, parts.eligibility, parts.gunnery)

    def why_not_known(self, preview: Json) -> str | None:
        if preview.get("mp_left"):
            return "His reply depends on the rest of your move."
        return super().why_not_known(preview)

    @cached_property
    def _moves(self) -> Moves:
        moves = self.config.phase(self.state).moves(self.config, self.state, self.aircraft)
        assert isinstance(moves, Moves)
        return moves

    def flying(self, results: Results) -> Plane:
        """Slow an aircraft whose fuel runs out in this move, since a house rule may read its speed."""
        plane, drained = super().flying(results), self._moves.drained
        return replace(plane, speed=drained.speed) if drained.status == "gliding" else plane

    def ending(self, order: str) -> Plane:
        plane, earlier = self._moves.judge(order).plane, self._moves.plane.trail
        return EARLIER_STEPS.put(plane, earlier.steps) if earlier else plane

    @cached_property
    def _is_last(self) -> bool:
        """Return whether the game ends before the enemy moves again."""
        return self.config.segments_to_come(self.state) <= 0

    def hits(self, enemy: Plane, ends: Ends[Plane]) -> Floats:
        if self._is_last:
            return np.zeros(len(ends.row))
        move = _EnemyMove(self.config, self.state, enemy.id, ends.mover)
        return move.hits(move.in_range(ends), ends)

    def best_move(self, enemy: Plane, end: Ends[Plane]) -> Json | None:
        """Halve the settings until one is left that gives the best attack, and have the referee list it."""
        move = _EnemyMove(dataclasses.replace(self.config, objectives=()), self.state, enemy.id, end.mover)
        settings = move.in_range(end)
        most = move.hits(settings, end)[0]
        while half := len(settings) // 2:
            settings = settings[:half] if move.hits(settings[:half], end)[0] == most else settings[half:]
        results = move.results(settings[0])
        best = move.judge(results.order(int(results.hits.argmax())))
        return best.plane.preview(best.order) | {"path": path_summary(best.legs)}

    def assumptions(self, threats: list[Plane], fires: bool) -> Iterator[str]:
        config, state = self.config, self.state
        under_fire = {each.target for each in (*state.sighted, *(strike.burst for strike in state.strikes))}
        if threats and (fires or len(state.asked) > 1 or any(each.id in under_fire for each in threats)):
            yield "Your side's fire may first slow him or shoot him down."
        if any(each.last_fired for each in threats):
            yield "His guns are taken to be loaded and clear."
        asked_about = config.parts.gunnery.shot_rules.keys | config.parts.flight.turn_rules.keys
        if not self._is_last and not asked_about.isdisjoint(("hits", "target_hits")):
            yield "The house rules are judged by the hits that have landed so far."
        # An observer who is no threat by that count might still be one by a run that ends in a free turn.
        has_observer = any("rear" in config.manned_guns(each, state.segment + 1) for each in self.enemies)
        if has_observer and not self._is_last and isinstance(config.parts.eligibility, RunEligibility):
            yield "His observer's run is counted only from his last turn, and could be longer."
        has_cards = any(isinstance(phase, Evasion) for phase in config.parts.phases)
        if has_cards and not self._is_last and (fires or any(e.id in under_fire for e in self.enemies)):
            yield "If he is attacked he may play a maneuver card, which is not counted."
