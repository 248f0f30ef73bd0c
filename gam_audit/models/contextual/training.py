"""The training loop of every neural encoder. Importing it needs the `neural` extra."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gam_audit.errors import MissingExtraError

try:
    import jax
    import jax.numpy as jnp
    import optax
    from jax.flatten_util import ravel_pytree
except ImportError:
    raise MissingExtraError("A neural encoder or a policy model", "neural") from None

__all__ = ["Schedule", "deviance", "jax", "jnp", "sparse", "train"]

Parameters = TypeVar("Parameters")

_WARM_UP = 0.2


@dataclass(frozen=True, slots=True)
class Schedule:
    """How long and how fast to train."""

    steps: int
    batch: int
    rate: float


def train(
    loss: Callable[..., jax.Array],
    penalty: Callable[[Parameters], jax.Array],
    start: Parameters,
    data: tuple[NDArray[Any], ...],
    *,
    strength: float,
    schedule: Schedule,
    seed: int,
    whole: tuple[NDArray[Any], ...] = (),
) -> Parameters:
    """Minimise `loss(parameters, *batch, *whole) + strength * penalty(parameters)` with Adam.

    `start` is any tree of arrays, and the result is the same tree of NumPy arrays. Each array of
    `data` has one entry per example, and those of `whole` are passed uncut. The penalty comes in
    gradually, so that a pattern can be found before its parts are pruned. The loop is one compiled
    program, which later calls reuse if they pass the same functions and shapes.
    """
    random, examples = np.random.default_rng(seed), len(data[0])
    passes = -(-schedule.steps * schedule.batch // examples)
    order = np.concatenate([random.permutation(examples).astype(np.int32) for _ in range(passes)])
    batches = np.resize(order, (schedule.steps, schedule.batch))
    progress = np.arange(schedule.steps) / schedule.steps
    rates = schedule.rate * (1 + np.cos(np.pi * progress)) / 2
    strengths = strength * np.minimum(progress / _WARM_UP, 1)
    end = _descend(loss, penalty, start, data, whole, (batches, rates, strengths))
    return jax.tree.map(lambda array: np.asarray(array, dtype=float), end)


def deviance(predicted: jax.Array, y: jax.Array, binary: Any) -> jax.Array:
    """The negative log-likelihood of each row: Bernoulli in log-odds, or unit normal."""
    return jnp.where(binary, jax.nn.softplus(predicted) - y * predicted, (predicted - y) ** 2 / 2)


def sparse(weights: jax.Array) -> jax.Array:
    """A penalty that drives whole rows to zero. Unlike the group lasso, it spares large ones."""
    return jnp.log1p(2 * jnp.sqrt((weights**2).sum(axis=1) + 1e-8)).sum() / 2


# Compiling takes longer than training, so the parameters are one vector and LLVM does little.
@partial(jax.jit, static_argnums=(0, 1), compiler_options={"xla_backend_optimization_level": 1})
def _descend(
    loss: Callable[..., jax.Array],
    penalty: Callable[[Any], jax.Array],
    start: Any,
    data: tuple[jax.Array, ...],
    whole: tuple[jax.Array, ...],
    plan: tuple[jax.Array, ...],
) -> Any:
    adam = optax.scale_by_adam()
    first, unflattened = ravel_pytree(start)

    def objective(vector: jax.Array, rows: jax.Array, strength: jax.Array) -> jax.Array:
        parameters, batch = unflattened(vector), (array[rows] for array in data)
        return loss(parameters, *batch, *whole) + strength * penalty(parameters)

    def step(carry: Any, planned: tuple[jax.Array, ...]) -> tuple[Any, None]:
        (vector, state), (rows, rate, strength) = carry, planned
        uphill, state = adam.update(jax.grad(objective)(vector, rows, strength), state)
        return (vector - rate * uphill, state), None

    (last, _), _ = jax.lax.scan(step, (first, adam.init(first)), plan)
    return unflattened(last)
