"""Fits a network to examples by gradient descent."""

import math
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from immelmann.bots.value.inputs import Inputs
from immelmann.bots.value.network import Network, log_odds
from immelmann.bots.value.planning import FitSettings
from immelmann.lab.training.examples import Examples, estimates_of, targets_of

Shapes = tuple[tuple[int, ...], ...]

_BATCH = 128  # A step takes so many duels, or fewer larger fights.
# The weights are pulled towards 0, so that they fit what many games have in common and not the luck of a few.
# The pull is 1 with so many examples, and weaker with more.
_EXAMPLES_FOR_DECAY = 6000
_MOST_DECAY = 2.0
_PASSES_A_TARGET = 2  # The targets are worked out anew after so many passes over the examples.
_LEAST_STEPS_A_TARGET = 100

_DIRECTION = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam())


def _split(values: Any, shapes: Shapes, xp: Any = jnp) -> list[Any]:
    """Cut the first axis of an array into arrays of these shapes.

    The weights and the inputs each travel as one array, since a step is so short that more would slow it.
    """
    ends = np.cumsum([math.prod(each) for each in shapes]).tolist()
    parts = zip(xp.split(values, ends[:-1]), shapes, strict=True)
    return [part.reshape(*shape, *values.shape[1:]) for part, shape in parts]


def _gradient(
    weights: Any, rows: Any, targets: Any, names: tuple[str, ...], shapes: Shapes, input_shapes: Shapes
) -> Any:
    def loss(flat: Any) -> Any:
        network = dict(zip(names, _split(flat, shapes), strict=True))
        odds = log_odds(network, Inputs._make(_split(rows.T, input_shapes)), jnp)
        return optax.sigmoid_binary_cross_entropy(odds, targets).mean()

    return jax.grad(loss)(weights)


def _step(weights: Any, memory: Any, gradient: Any, rate: float, decay: float) -> Any:
    direction, memory = _DIRECTION.update(gradient, memory)
    return weights - rate * (direction + decay * weights), memory


_compiled_gradient = jax.jit(_gradient, static_argnames=("names", "shapes", "input_shapes"))
_compiled_step = jax.jit(_step)


def fit(
    network: Network,
    examples: Sequence[Examples],
    counts: Sequence[float],
    draws: float,
    rate: float,
    seed: int,
    settings: FitSettings,
) -> Network:
    """Return the network after it is shown so many examples, in steps that rise to `rate` and then fall.

    Each piece of the examples counts for as many as its entry in `counts`.
    """
    rng, steps, total = np.random.default_rng(seed), math.ceil(draws / _BATCH), sum(counts)
    sizes = np.array([each.size for each in examples])
    names, shapes = tuple(network), tuple(each.shape for each in network.values())
    weights = jnp.asarray(np.concatenate([each.ravel() for each in network.values()]), jnp.float32)
    memory, decay = (
        _DIRECTION.init(weights),
        min(_MOST_DECAY, max(settings.least_decay, _EXAMPLES_FOR_DECAY / total)),
    )
    rows = [np.hstack([part.reshape(-1, each.size).T for part in each.inputs]).copy() for each in examples]
    input_shapes = [tuple(part.shape[:-1] for part in each.inputs) for each in examples]
    steps_a_target = max(_LEAST_STEPS_A_TARGET, _PASSES_A_TARGET * int(sizes.sum()) // _BATCH)

    def fitted() -> Network:
        return dict(zip(names, _split(np.asarray(weights), shapes, np), strict=True))

    for step, which in enumerate(rng.choice(len(examples), steps, p=np.divide(counts, total))):
        if step % steps_a_target == 0:
            targets = [targets_of(each, estimates_of(fitted(), each.inputs), settings) for each in examples]
        drawn = rng.integers(sizes[which], size=_BATCH // examples[which].slots)
        batch = rows[which][drawn], targets[which][drawn].astype(np.float32)
        gradient = _compiled_gradient(weights, *batch, names, shapes, input_shapes[which])
        size = rate * min((step + 1) / 20, 1 - step / steps)
        weights, memory = _compiled_step(weights, memory, gradient, size, decay)
    return fitted()
