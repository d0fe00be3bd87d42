"""P16: the order in which a quarry and its tailers fly.

A group is an aircraft that has rolled for order (P3), with all who follow it. In a group of more than one,
each flies a maneuver, and only then does each finish its move.
"""

from collections.abc import Collection

from msgspec.structs import replace

from immelmann.rules.patrol.state import State


def _tailers(state: State, quarry: str) -> list[str]:
    """Return a quarry's tailers, starting with the one that moved last in the previous turn."""
    last_first = dict.fromkeys((*reversed(state.moved_before), *state.planes))
    return [each for each in last_first if state.quarries.get(each) == quarry]


class Groups:
    """The part that says who follows whom, and so who flies next."""

    def followed(self, state: State) -> dict[str, str]:
        """Return the aircraft that each follower follows. A follower does not roll for order."""
        return state.quarries

    def release(self, state: State, followers: Collection[str]) -> State:
        """Return the state in which these aircraft follow nobody."""
        quarries = {each: quarry for each, quarry in state.quarries.items() if each not in followers}
        return replace(state, quarries=quarries)

    def maneuvering_order(self, state: State, aircraft: str) -> list[str]:
        """Return an aircraft and all who follow it, in the order in which they fly their maneuvers."""
        behind = (self.maneuvering_order(state, tailer) for tailer in _tailers(state, aircraft))
        return [aircraft, *(each for chain in behind for each in chain)]

    def finishing_order(self, state: State, aircraft: str) -> list[str]:
        """Return an aircraft and all who follow it, in the order in which they finish their moves."""
        before: list[str] = []
        after: list[str] = []
        for tailer in _tailers(state, aircraft):
            (before if tailer in state.reversed else after).extend(self.finishing_order(state, tailer))
        return [*before, aircraft, *after]

    def order_of_movement(self, state: State) -> list[str]:
        """Return every aircraft in the air, in the order in which they have finished or are due to."""
        planned = (each for head in state.order for each in self.finishing_order(state, head))
        return [each for each in dict.fromkeys((*state.moved, *planned)) if state.planes[each].aloft]

    def next_task(self, state: State) -> tuple[str, str] | None:
        """Return who flies next and whether that is a `maneuver` or a `move`, or None if all have moved."""
        waiting = {plane.id for plane in state.aloft()}.difference(state.moved)
        for head in state.order:
            group = self.maneuvering_order(state, head)
            for each in group:
                if len(group) > 1 and each in waiting and each not in state.openings:
                    return each, "maneuver"
            for each in self.finishing_order(state, head):
                if each in waiting:
                    return each, "move"
        return None

    def drop_out(self, state: State, aircraft: str) -> State:
        """Return the state once an aircraft has left its group. Its followers move alone, after the group."""
        followed, head = self.followed(state), aircraft
        while head in followed and head not in state.order and followed[head] != aircraft:
            head = followed[head]
        freed = [each for each in state.planes if each in followed and aircraft in (each, followed[each])]
        if head in state.order:
            place = state.order.index(head) + 1
            state = replace(state, order=(*state.order[:place], *freed, *state.order[place:]))
        return self.release(state, freed)
