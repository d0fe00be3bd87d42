"""This module suggests a few different ideas for a move, each with its name and the enemy's best reply.

Each is a move that a player could pick on the board. The tables put forward the likely ones for an idea, and
one is offered only if its preview bears the idea out.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from immelmann.bots.bearings import Poses
from immelmann.bots.facts import Sector
from immelmann.bots.fallback import LOST
from immelmann.bots.tactics import facts_of, tactics_for
from immelmann.core.arrays import Flags, Floats
from immelmann.core.data import Json
from immelmann.core.moves import WingmanMoves, likely_hits
from immelmann.core.scenario import enemy_of
from immelmann.hosting.move_options import MoveOptions

MOST_IDEAS = 5
SECONDS_TO_SEARCH = 0.5
SECONDS_TO_WEIGH = 2.0  # After so long, an idea weighs the enemy's reply at its most promising height alone.
SECONDS_IN_ALL = 8.0  # After so long, no further idea is begun, provided that one has been found.
_MOST_WEIGHED = 6  # An idea weighs the enemy's reply at so many heights, each at its best speed.
_MOST_PREVIEWS = 12  # for each idea
_ABOVE_ALL = 100  # This weight makes one thing count for more than all the rest.


class Suggestion(NamedTuple):
    """One idea, with the preview of its move and the enemy's best reply to that."""

    idea: str
    name: str
    preview: Json
    danger: Json


class _Enemy(NamedTuple):
    """Where an enemy is or, if he moves at the same time, where he is supposed to end."""

    id: str
    pose: Poses
    altitude: int


class _Choices:
    """The moves that a player can pick at one speed and height, as arrays with an entry for each hex."""

    def __init__(self, options: MoveOptions, control: Json, facings: int) -> None:
        self._options, self.control, self.altitude = options, control, control["altitude"]
        self._results = results = options.moves.at(control["speed"], control["notch"])
        picked = options.picked(results)
        self._picked = picked = picked[~results.exits[picked] & (results.progress[picked] >= 0)]
        self.poses = Poses(results.column[picked], results.row[picked], results.facing[picked], facings)
        self.hits, self.harm = likely_hits(results)[picked], results.harm[picked]
        self.progress = results.progress[picked]

    @cached_property
    def reply(self) -> Floats:
        """Return the hits of the enemy's best reply, or zeros if that is not known."""
        replies = self._options.danger.of_results(self._results, self._picked)
        return replies.hits if replies else np.zeros(len(self._picked))

    def order(self, index: int) -> str:
        return self._results.order(int(self._picked[index]))


def suggestions(options: MoveOptions) -> list[Json]:
    """Return the ideas for an aircraft's move, the most pressing first. No two have the same order."""
    adviser = _Adviser(options)
    for suggestion in islice(filter(None, adviser.ideas()), MOST_IDEAS):
        adviser.offered[suggestion.preview["order"]] = suggestion
        if adviser.has_spent(SECONDS_IN_ALL):
            break
    return [each._asdict() for each in adviser.offered.values()]


class _Adviser:
    """Searches the speeds and heights of one move, and picks a move for each idea."""

    def __init__(self, options: MoveOptions) -> None:
        self._options, self._facts, state = options, facts_of(options.game.setup), options.game.state
        self._own, outlook = state.planes[options.aircraft], options.outlook()
        self.offered: dict[str, Suggestion] = {}  # by order
        self._began = time.monotonic()
        self._enemies = []
        for enemy in state.aloft(enemy_of(self._own.side)):
            position = outlook.get(enemy.id, {}).get("move") or enemy.position()
            self._enemies.append(_Enemy(enemy.id, self._pose(position), position["altitude"]))
        allowed = (each for each in options.controls() if "refusal" not in each)
        self._controls = [each for each in allowed if each["altitude"] and not each.get("risk")]

    def ideas(self) -> Iterator[Suggestion | None]:
        """Yield each idea's suggestion, or None where no move bears it out."""
        if not self._controls:
            return
        yield self._mission()
        yield self._formation()
        yield (attack := self._attack() or self._climb_to_him() or self._close_in())
        if attack and attack.preview["shots"] and not self._is_on_a_tail(attack.preview):
            yield self._tail()
        yield self._stay_safe(attack)
        for sector in self._facts.sectors:
            if sector.side in ("both", self._own.side):
                yield self._hold(sector)
        yield self._gain_height()
        if not self.offered:
            yield self._least_danger()

    def has_spent(self, seconds: float) -> bool:
        """Return whether the search has gone on for so long. If so, its answer is marked as cut short."""
        is_late = time.monotonic() - self._began >= seconds
        self._options.out_of_time |= is_late
        return is_late

    def _mission(self) -> Suggestion | None:
        """Return the move that does most for a mission, or else the one with which a bot would head there."""
        names = "mission", "Fly the mission"
        if found := self._best(*names, lambda c: c.progress > 0, gain=lambda c: _ABOVE_ALL * c.progress):
            return found
        tactics = tactics_for(self._options.game, [self._own.id], self._own.id, "")
        if not tactics.on_mission():
            return None
        order = tactics.mission_order(tactics.veteran_weights) or tactics.novice_order()
        return Suggestion(*names, self._options.preview(order), self._reply_to(order))

    def _formation(self) -> Suggestion | None:
        moves = self._options.moves
        if not isinstance(moves, WingmanMoves):
            return None
        places = {altitude: moves.formation(altitude) for altitude in {c.altitude for c in self._searched}}

        def keeps(choices: _Choices) -> Flags:
            ends = zip(choices.poses.column.tolist(), choices.poses.row.tolist(), strict=True)
            return np.array([end in places[choices.altitude] for end in ends])

        among = [each for each in self._searched if places[each.altitude]]
        return self._best("wingman", "Keep formation", keeps, among=among)

    def _attack(self) -> Suggestion | None:
        return self._best(
            "attack",
            "Attack",
            lambda choices: choices.hits > 0,
            gain=lambda choices: _ABOVE_ALL * choices.hits,
            holds=lambda preview: bool(preview["shots"]),
        )

    def _climb_to_him(self) -> Suggestion | None:
        """Return a step towards enemies who are all higher, in a game where a level takes several turns."""
        climb = self._usual_controls[0]
        if "steps" not in climb or climb["notch"] <= 0 or not self._enemies:
            return None
        if any(each.altitude <= self._own.altitude for each in self._enemies):
            return None
        among = [each for each in self._searched if each.control is climb]
        return self._best("climb", "Climb to him", lambda choices: choices.hits >= 0, caution=2, among=among)

    def _close_in(self) -> Suggestion | None:
        if not self._enemies:
            return None
        now = self._gap(self._pose(self._own.position()), self._own.altitude)

        def gained(choices: _Choices) -> Floats:
            return now - self._gap(choices.poses, choices.altitude)

        return self._best("close", "Close in", lambda c: gained(c) > 0, gain=gained, caution=3)

    def _stay_safe(self, attack: Suggestion | None) -> Suggestion | None:
        """Return a move that no enemy can fire on, or else one that takes clearly less than the attack."""
        among = [each for each in self._searched if each.control in self._usual_controls]
        has_a_free_shot = any(e.preview["shots"] and e.danger["hits"] == 0 for e in self.offered.values())

        def gain(choices: _Choices) -> Floats:
            """Return the shot or, where another idea has a shot with no reply, the range that is opened."""
            if has_a_free_shot and self._enemies:
                return self._gap(choices.poses, choices.altitude) / 10
            return choices.hits

        found = self._best("safe", "Stay safe", lambda c: c.harm == 0, gain, _ABOVE_ALL, among=among)
        if not found or found.danger["hits"] is None or found.preview["exposed_to"]:
            return None
        if not found.danger["hits"]:
            # With no danger anywhere, to stay safe is no idea of its own.
            is_threatened = any(each.reply.any() or each.harm.any() for each in among)
            return found if is_threatened or (attack and attack.danger["hits"]) else None
        if attack and found.danger["hits"] <= 0.75 * (attack.danger["hits"] or 0):
            return found._replace(idea="evade", name="Evade")
        return None

    def _least_danger(self) -> Suggestion | None:
        """Return the move that takes the fewest hits, for when no other idea fits."""
        return self._best("evade", "Least danger", lambda choices: choices.hits >= 0, caution=_ABOVE_ALL)

    def _tail(self) -> Suggestion | None:
        def behind(choices: _Choices) -> Flags:
            tails = [choices.poses.on_the_tail_of(each.pose) for each in self._level_with(choices.altitude)]
            return np.asarray(np.any(tails, axis=0) & (choices.hits > 0))

        return self._best("tail", "Get on his tail", behind, holds=self._is_on_a_tail)

    def _hold(self, sector: Sector) -> Suggestion | None:
        among = [each for each in self._searched if sector.lowest <= each.altitude <= sector.highest]
        return self._best(
            "sector",
            "Hold the sector",
            lambda choices: sector.outside[choices.poses.column, choices.poses.row] == 0,
            among=among,
        )

    def _gain_height(self) -> Suggestion | None:
        """Return the highest climb. In a game where a level takes several turns, it may be only a step."""
        if any(each.idea == "climb" for each in self.offered.values()):
            return None
        control, level, _ = self._usual_controls
        rises = control["altitude"] > self._own.altitude
        if not rises and control.get("steps", 0) <= level.get("steps", 0):
            return None
        among = [each for each in self._searched if each.control is control]
        name = "Gain height" if rises else "Climb a step"
        return self._best("height", name, lambda choices: choices.hits >= 0, caution=2, among=among)

    def _best(
        self,
        idea: str,
        name: str,
        fits: Callable[[_Choices], Flags],
        gain: Callable[[_Choices], Floats] = lambda choices: choices.hits,
        caution: float = 1,
        holds: Callable[[Json], bool] = lambda preview: True,
        among: Sequence[_Choices] | None = None,
    ) -> Suggestion | None:
        """Return the move that `fits` an idea with the most `gain`, less `caution` for each hit taken.

        Its preview must pass `holds`, and must leave the aircraft in the fight with room to fly on.
        """
        scored = [
            (np.where(fitting, gain(each) - caution * each.harm + self._placing(each), -np.inf), each)
            for each in (self._searched if among is None else among)
            if (fitting := fits(each)).any()
        ]
        scored.sort(key=lambda pair: -pair[0].max())
        by_notch: dict[int, tuple[Floats, _Choices]] = {}
        for pair in scored:
            by_notch.setdefault(pair[1].control["notch"], pair)
        likely: list[tuple[float, _Choices, int]] = []
        for before_reply, choices in list(by_notch.values())[:_MOST_WEIGHED]:
            if likely and self.has_spent(SECONDS_TO_WEIGH):
                break
            scores = before_reply - caution * choices.reply
            best = np.argsort(-scores, kind="stable")[:_MOST_PREVIEWS]
            likely += [(scores[index], choices, index) for index in best if scores[index] > -np.inf]
        for _, choices, index in sorted(likely, key=lambda each: -each[0])[:_MOST_PREVIEWS]:
            preview = self._options.preview(choices.order(index))
            is_lost = preview["status"] in LOST or preview.get("only_exit_next") or preview.get("risk")
            if not is_lost and holds(preview) and preview["order"] not in self.offered:
                return Suggestion(idea, name, preview, self._reply_to(preview["order"]))
        return None

    def _reply_to(self, order: str) -> Json:
        return self._options.danger.of_order(order)._asdict()

    def _placing(self, choices: _Choices) -> Floats:
        """Return a small worth that parts equal moves: for room, speed, and being near and facing a foe."""
        poses = choices.poses
        worth = choices.control["speed"] / 1e4 - 0.3 * self._facts.cramped(poses.column, poses.row)
        if not self._enemies:
            return np.asarray(worth)
        off_the_nose = np.min([abs(poses.bearing_to(each.pose)) for each in self._enemies], axis=0)
        return np.asarray(worth - self._gap(poses, choices.altitude) / 50 - off_the_nose / 900)

    def _gap(self, poses: Poses, altitude: int) -> Floats:
        """Return the hexes or squares to the nearest enemy, with the difference in height added."""
        cell = self._facts.cell
        gaps = [poses.cells_to(each.pose) + abs(each.altitude - altitude) / cell for each in self._enemies]
        return np.asarray(np.min(gaps, axis=0))

    def _pose(self, position: Json) -> Poses:
        return Poses.of(position, self._own.FACINGS)

    def _level_with(self, altitude: int) -> list[_Enemy]:
        return [each for each in self._enemies if abs(each.altitude - altitude) <= self._facts.cell]

    def _is_on_a_tail(self, preview: Json) -> bool:
        """Return whether a move ends close behind an enemy at which it has a shot."""
        targets, pose = {shot["target"] for shot in preview["shots"]}, self._pose(preview)
        level = self._level_with(preview["altitude"])
        return any(pose.on_the_tail_of(each.pose).all() for each in level if each.id in targets)

    @cached_property
    def _usual_controls(self) -> list[Json]:
        """Return the highest climb, level flight and the deepest dive, each as fast as it can still turn."""
        fastest_first = sorted(self._controls, key=lambda each: (bool(each.get("straight")), -each["speed"]))
        return [
            max(fastest_first, key=lambda each: each["notch"]),
            min(fastest_first, key=lambda each: (abs(each["altitude"] - self._own.altitude), each["notch"])),
            min(fastest_first, key=lambda each: each["notch"]),
        ]

    @cached_property
    def _searched(self) -> list[_Choices]:
        """Return the choices at the usual settings, and at those nearest an enemy's height as time allows."""
        heights = [each.altitude for each in self._enemies] or [self._own.altitude]
        usual, facings = (
            [each for each in self._controls if each in self._usual_controls],
            len(self._own.FACINGS),
        )
        found = [_Choices(self._options, control, facings) for control in usual]
        others = [each for each in self._controls if each not in usual]
        others.sort(key=lambda each: min(abs(each["altitude"] - height) for height in heights))
        stop_at = time.monotonic() + SECONDS_TO_SEARCH
        for control in others:
            if time.monotonic() >= stop_at:
                self._options.out_of_time = True
                break
            found.append(_Choices(self._options, control, facings))
        return [each for each in found if len(each.hits)]
