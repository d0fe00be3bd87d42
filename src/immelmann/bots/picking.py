"""From scores to an order that is legal, and does not doom its aircraft to leave the board."""

from collections.abc import Callable, Iterator

import numpy as np

from immelmann.bots.cockpit import Cockpit
from immelmann.bots.fallback import fallback
from immelmann.core.arrays import Floats
from immelmann.core.places import End, Places
from immelmann.rules.circus import board
from immelmann.rules.circus.flight import can_stay
from immelmann.rules.circus.moves import judge
from immelmann.rules.circus.state import Plane

_MOST_TRIED = 60
_OPEN_SKY = 8  # hexes from every edge


def best_first(scores: Floats, cockpit: Cockpit) -> Iterator[int]:
    """Indexes into the flattened scores, with ties broken by lot. The scores are used up."""
    flat = scores.ravel()
    while len(flat) and (best := flat.max()) > -np.inf:
        tied = np.flatnonzero(flat == best)
        index = int(tied[cockpit.luck.randrange(len(tied))])
        yield index
        flat[index] = -np.inf


def _may_corner(cockpit: Cockpit, at: tuple[int, int]) -> bool:
    return cockpit.theatre.board["grid"] == "hex" and bool(cockpit.theatre.cramped(*at))


def safe_order(cockpit: Cockpit, places: Places, end: End) -> str | None:
    order = places.order(end)
    return (
        None if order and _may_corner(cockpit, end.at) and cockpit.preview(order)["only_exit_next"] else order
    )


def pick_place(
    cockpit: Cockpit,
    places: Places,
    score: Callable[[Places], Floats],
    arrange: Callable[[list[End]], list[End]] = lambda ends: ends,
) -> str:
    for choice in (places, None):
        # Hard by an edge, tables of open sky may offer nothing that can be flown.
        places, favourite = choice or cockpit.moves.places(listed=True), None
        scores = np.where(places.open, score(places), -np.inf)
        for _, index in zip(range(_MOST_TRIED), best_first(scores, cockpit), strict=False):
            ends = arrange(places.ends(*divmod(index, scores.shape[1])))
            for end in (each for each in ends if each.hits == ends[0].hits):
                if order := safe_order(cockpit, places, end):
                    return order
                favourite = favourite or places.order(end)
    return favourite or fallback(cockpit.game, cockpit.aircraft)


def _has_a_way_out(cockpit: Cockpit, end: Plane) -> bool:
    """A corner may leave room for one more move, but not for the one after."""
    if min(end.at[0], end.at[1], board.COLUMNS - end.at[0], board.ROWS - end.at[1]) > _OPEN_SKY:
        return True
    return can_stay(end, cockpit.config.cards[end.id].ratings, cockpit.config.mode(end.id), moves=2)


def pick_plot(cockpit: Cockpit, ranked: Iterator[int], avoided: list[object], homeward: bool = False) -> str:
    """The first that ends neither on a friend's plot nor in an avoided place, if there is one."""
    plots, state, favourite = cockpit.moves.plots, cockpit.state, None
    friends = (each for each in cockpit.viewer if each != cockpit.aircraft and each in state.sealed)
    known = [
        *(judge(cockpit.config, state.planes[e], state.sealed[e]) for e in friends),
        *cockpit.moves.known.values(),
    ]
    taken = [*avoided, *((move.plane.at, move.plane.altitude) for move in known)]
    for index in ranked:
        order, end = plots.order(index), plots.plane(index)
        if plots.exits[index]:
            return str(order if homeward and cockpit.preview(order)["home"] else favourite or order)
        if (end.at, end.altitude) not in taken and (homeward or _has_a_way_out(cockpit, end)):
            return str(order)
        favourite = favourite or order
    return favourite or fallback(cockpit.game, cockpit.aircraft)
