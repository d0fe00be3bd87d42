"""The network that gives a position's log odds, and the file in which its weights are kept."""

import io
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from immelmann.bots.value.inputs import Inputs
from immelmann.core.arrays import Floats
from immelmann.core.errors import InputError

Network = Mapping[str, Floats]
"""A network is its arrays of weights, by name."""

_HIDDEN = (
    32,
    48,
    32,
    32,
)  # These are the usual sizes of the layers for an aircraft, a pair, a meeting and a side.


def log_odds(network: Network, inputs: Inputs, xp: Any = np) -> Any:
    """Return the log odds of an Allied win in each position. `xp` is `numpy` or `jax.numpy`.

    Each aircraft and each opposed pair goes through the same layers, and their results are added up, so any
    number may be aloft. The answer is one side's figure less the other's, so it favours neither.
    """

    def through(name: str, values: Any) -> Any:
        weights = network[name]
        return (weights @ values.reshape(len(values), -1)).reshape(len(weights), *values.shape[1:])

    def layer(name: str, total: Any, *more: Any) -> Any:
        for each in (*more, network[f"{name}_bias"].reshape(-1, *[1] * (total.ndim - 1))):
            total += each
        return xp.maximum(total, 0)

    whole, aloft = inputs.whole, inputs.aloft
    shared = through("whole_to_aircraft", whole)[:, :, None]
    aircraft = layer("aircraft", through("aircraft", inputs.aircraft), shared)
    own, other = (
        through("own_to_pair", aircraft)[:, :, :, None],
        through("other_to_pair", aircraft)[:, ::-1, None],
    )
    pairs = layer("pair", through("pair", inputs.pairs), own, other)
    meetings = layer("meeting", through("meeting", pairs))
    larger = xp.maximum(aloft.sum(axis=1).max(axis=0), 1)
    flight = xp.einsum("wsap,sap->wsp", aircraft, aloft / larger)
    fight = xp.einsum("wsaep,saep->wsp", meetings, aloft[:, :, None] * aloft[::-1, None] / larger**1.5)
    side = layer(
        "side", through("side", whole), through("flight_to_side", flight), through("fight_to_side", fight)
    )
    figures = (through("side_to_figure", side) + through("whole_to_figure", whole))[0]
    return figures[0] - figures[1]


def chance_of(odds: Floats) -> Floats:
    """Return the chance that each of these log odds stands for."""
    chances: Floats = (1 + np.tanh(odds / 2)) / 2
    return chances


def untrained(inputs: Inputs, seed: int, width: float = 1) -> Network:
    """Return a network with random weights, for inputs like these. `width` multiplies its hidden layers."""
    aircraft, pair, meeting, side = (round(width * each) for each in _HIDDEN)
    shapes = {
        "aircraft": (aircraft, len(inputs.aircraft)),
        "whole_to_aircraft": (aircraft, len(inputs.whole)),
        "pair": (pair, len(inputs.pairs)),
        "own_to_pair": (pair, aircraft),
        "other_to_pair": (pair, aircraft),
        "meeting": (meeting, pair),
        "side": (side, len(inputs.whole)),
        "flight_to_side": (side, aircraft),
        "fight_to_side": (side, meeting),
        "side_to_figure": (1, side),
        "whole_to_figure": (1, len(inputs.whole)),
    }
    rng = np.random.default_rng(seed)
    weights = {name: rng.normal(0, 0.7 / np.sqrt(shape[1]), shape) for name, shape in shapes.items()}
    layers = ("aircraft", "pair", "meeting", "side")
    return weights | {f"{name}_bias": np.full(shapes[name][0], 0.1) for name in layers}


def encode(network: Network) -> bytes:
    """Return a network as the contents of a `.npz` file, which holds only numbers."""
    file = io.BytesIO()
    np.savez(
        file, allow_pickle=False, **{name: np.asarray(each, np.float32) for name, each in network.items()}
    )
    return file.getvalue()


def decode(contents: bytes, dtype: DTypeLike = np.float64) -> Network:
    """Return the network that `encode` wrote, or raise `InputError`.

    Training uses `float32`, which is quicker. Play must not, since machines would then round it differently.
    """
    try:
        with np.load(io.BytesIO(contents), allow_pickle=False) as arrays:
            return {name: arrays[name].astype(dtype) for name in arrays}
    except (ValueError, EOFError, TypeError, zipfile.BadZipFile):
        raise InputError("is not a file of weights") from None
