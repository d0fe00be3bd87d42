"""The games that training has played, and the chance that the network should give each position in them."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from immelmann.bots.value.inputs import AnyReader, Inputs, inputs_of
from immelmann.bots.value.network import Network, chance_of, log_odds
from immelmann.bots.value.planning import FitSettings, Playouts
from immelmann.bots.value.positions import Positions, together
from immelmann.core.arrays import Floats

Shapes = tuple[tuple[int, ...], ...]

_AS_IT_FELL = 0.5  # What really followed counts for this share, beside what the search expected.
_PAIRS_AT_ONCE = 1024
_ARRAYS_A_PIECE = len(Inputs._fields) + 3
_USUAL = FitSettings()


class Visit(NamedTuple):
    """One position of a game, with the Allies' chance by the search, if there was one.

    It is `typical` if the play that followed, up to the next visit, was the search's own on both sides.
    """

    position: Positions
    searched: float | None
    typical: bool


class Examples(NamedTuple):
    """The positions of some games that have equally many slots for aircraft, in the order of play.

    Each has its inputs as one of the `rows`, at half precision, since a long training keeps millions.
    `shapes` are those of the `Inputs` of one position.

    `luck` is how much better for the Allies the next position, or the result, was than the search expected.
    `results` has the Allies' score at the last position of each game, and is not a number at the others.
    """

    shapes: Shapes
    rows: NDArray[np.float16]
    luck: Floats
    results: Floats

    @classmethod
    def of(cls, inputs: Inputs, luck: Floats, results: Floats) -> "Examples":
        rows = np.concatenate([each.reshape(-1, len(luck)) for each in inputs]).T
        shapes = tuple(each.shape[:-1] for each in inputs)
        return cls(shapes, np.ascontiguousarray(rows, np.float16), luck, results)

    @property
    def inputs(self) -> Inputs:
        return Inputs._make(split(np.ascontiguousarray(self.rows.T, np.float32), self.shapes))

    @property
    def slots(self) -> int:
        return self.shapes[-1][1]

    @property
    def size(self) -> int:
        return len(self.luck)


def split(values: Any, shapes: Shapes, xp: Any = np) -> list[Any]:
    """Cut the first axis of an array into arrays of these shapes. `xp` is `numpy` or `jax.numpy`."""
    ends = np.cumsum([math.prod(each) for each in shapes]).tolist()
    parts = zip(xp.split(values, ends[:-1]), shapes, strict=True)
    return [part.reshape(*shape, *values.shape[1:]) for part, shape in parts]


def examples_of(
    reader: AnyReader, visits: Sequence[Visit], result: float, network: Network | None
) -> Examples:
    """Return the examples of one game, which was searched with this network or else not at all."""
    inputs = inputs_of(reader, together([each.position for each in visits]), np.float32)
    results = np.full(len(visits), np.nan)
    results[-1] = result
    if network is None:
        return Examples.of(inputs, np.zeros(len(visits)), results)
    luck = _luck(network, inputs, np.array([each.searched for each in visits]), results)
    return Examples.of(inputs, luck * [1 - _AS_IT_FELL * each.typical for each in visits], results)


def imagined_examples(reader: AnyReader, playouts: Playouts, network: Network) -> Examples:
    """Return the examples of games that have no results, and so end with what the search expected."""
    inputs = inputs_of(reader, playouts.positions, np.float32)
    results = np.where(playouts.last, playouts.searched, np.nan)
    luck = _luck(network, inputs, playouts.searched, results)
    if playouts.luck is not None:
        luck = np.where(np.isnan(playouts.luck), luck, playouts.luck)
    return Examples.of(inputs, luck, results)


def _luck(network: Network, inputs: Inputs, searched: Floats, results: Floats) -> Floats:
    return np.where(np.isnan(results), np.roll(estimates_of(network, inputs), -1), results) - searched


def estimates_of(network: Network, inputs: Inputs) -> Floats:
    """Return the Allies' chance in each position, by the network alone."""
    _, slots, size = inputs.aloft.shape
    at_once = max(1, _PAIRS_AT_ONCE // slots**2)
    parts = (Inputs._make(each[..., n : n + at_once] for each in inputs) for n in range(0, size, at_once))
    odds = np.concatenate([log_odds(network, each) for each in parts], dtype=np.float64)
    return chance_of(odds)


def targets_of(examples: Examples, estimates: Floats, settings: FitSettings = _USUAL) -> Floats:
    """Return the chance that each position should be given, if the network now has these estimates.

    A position is worth what followed it, less the luck. The search has averaged over the dice and over the
    secret choices, so little noise is left. As the estimates improve, old games give better targets too.
    """
    targets, followed = [], math.nan
    share = settings.carried_back if examples.slots == 1 else settings.carried_back_in_a_team
    rows = zip(examples.luck.tolist(), examples.results.tolist(), estimates.tolist(), strict=True)
    for luck, result, estimate in reversed(list(rows)):
        target = (followed if math.isnan(result) else result) - luck
        targets.append(target)
        followed = estimate + share * (target - estimate)
    return np.array(targets[::-1]).clip(0, 1)


def joined(examples: Iterable[Examples]) -> list[Examples]:
    """Return the examples in one piece for each number of slots, the fewest first."""
    by_slots: dict[int, list[Examples]] = {}
    for each in examples:
        by_slots.setdefault(each.slots, []).append(each)
    pieces = []
    for _, alike in sorted(by_slots.items()):
        shapes, *columns = zip(*alike, strict=True)
        pieces.append(Examples(shapes[0], *map(np.concatenate, columns)))
    return pieces


def encode(examples: Sequence[Examples]) -> bytes:
    """Return examples as the contents of a `.npz` file."""
    file = io.BytesIO()
    pieces = ((*each.shapes, each.rows, each.luck, each.results) for each in examples)
    np.savez(file, *(np.asarray(array) for piece in pieces for array in piece))
    return file.getvalue()


def decode(contents: bytes) -> list[Examples]:
    with np.load(io.BytesIO(contents), allow_pickle=False) as file:
        arrays = [file[f"arr_{number}"] for number in range(len(file))]
    pieces = []
    while arrays:
        *shapes, rows, luck, results = arrays[:_ARRAYS_A_PIECE]
        if len(shapes) != len(Inputs._fields):
            raise ValueError("not a file of examples")
        pieces.append(Examples(tuple(tuple(each.tolist()) for each in shapes), rows, luck, results))
        del arrays[:_ARRAYS_A_PIECE]
    return pieces
