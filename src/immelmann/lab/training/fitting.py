"""Fits a network to examples by gradient descent."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from immelmann.bots.value.inputs import Inputs
from immelmann.bots.value.network import Network, chance_of, log_odds
from immelmann.bots.value.planning import FitSettings
from immelmann.core.arrays import Floats
from immelmann.lab.training.examples import Examples, Shapes, split, targets_of

# The weights are pulled towards 0, so that they fit what many games have in common and not the luck of a few.
# The pull is 1 with so many batches of examples, and weaker with more.
_BATCHES_FOR_DECAY = 47
_MOST_DECAY = 2.0
_PASSES_A_TARGET = 2  # The targets are worked out anew after so many passes over the examples.
_LEAST_STEPS_A_TARGET = 100
_ESTIMATED_AT_ONCE = 4096

_DIRECTION = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam())


class _Layout(NamedTuple):
    """The names and shapes of the weights. They travel as one array, since more would slow a short step."""

    names: tuple[str, ...]
    shapes: Shapes

    def network(self, weights: Any, xp: Any) -> Network:
        return dict(zip(self.names, split(weights, self.shapes, xp), strict=True))


@partial(jax.jit, static_argnames=("layout", "shapes"))
def _log_odds(weights: Any, rows: Any, layout: _Layout, shapes: Shapes) -> Any:
    inputs = Inputs._make(split(rows.astype(jnp.float32).T, shapes, jnp))
    return log_odds(layout.network(weights, jnp), inputs, jnp)


@partial(jax.jit, static_argnames=("layout", "shapes"))
def _step(
    weights: Any, memory: Any, batch: Any, rate: float, decay: float, layout: _Layout, shapes: Shapes
) -> Any:
    def loss(tried: Any) -> Any:
        rows, targets = batch
        return optax.sigmoid_binary_cross_entropy(_log_odds(tried, rows, layout, shapes), targets).mean()

    direction, memory = _DIRECTION.update(jax.grad(loss)(weights), memory)
    return weights - rate * (direction + decay * weights), memory


def _estimates(weights: Any, layout: _Layout, examples: Examples) -> Floats:
    # The last part is filled up, since JAX compiles anew for each size.
    at_once = _ESTIMATED_AT_ONCE // examples.slots**2
    firsts = range(0, examples.size, at_once)
    parts = (examples.rows.take(first + np.arange(at_once), axis=0, mode="clip") for first in firsts)
    odds = np.concatenate([_log_odds(weights, each, layout, examples.shapes) for each in parts])
    return chance_of(odds[: examples.size])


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
    rng, steps, total = np.random.default_rng(seed), math.ceil(draws / settings.batch), sum(counts)
    layout = _Layout(tuple(network), tuple(each.shape for each in network.values()))
    weights = jnp.asarray(np.concatenate([each.ravel() for each in network.values()]), jnp.float32)
    memory = _DIRECTION.init(weights)
    decay = min(_MOST_DECAY, max(settings.least_decay, _BATCHES_FOR_DECAY * settings.batch / total))
    steps_a_pass = sum(each.size for each in examples) // settings.batch
    steps_a_target = max(_LEAST_STEPS_A_TARGET, _PASSES_A_TARGET * steps_a_pass)
    for step, which in enumerate(rng.choice(len(examples), steps, p=np.divide(counts, total))):
        if step % steps_a_target == 0:
            targets = [targets_of(each, _estimates(weights, layout, each), settings) for each in examples]
        piece = examples[which]
        drawn = rng.integers(piece.size, size=settings.batch // piece.slots)
        batch = piece.rows.take(drawn, axis=0), targets[which][drawn].astype(np.float32)
        size = rate * min((step + 1) / 20, 1 - step / steps)
        weights, memory = _step(weights, memory, batch, size, decay, layout, piece.shapes)
    return layout.network(np.asarray(weights), np)
