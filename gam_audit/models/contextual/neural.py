"""Coefficients as a mixture of archetypes, Φ(c) = Σₖ φ(c)ₖ Aₖ, with φ a small neural network."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from gam_audit.components.grid import Floats
from gam_audit.models.contextual.problem import Coefficients, SlopeProblem
from gam_audit.models.contextual.training import Schedule, deviance, jax, sparse, train

ARCHETYPES = 16

_WIDTH = 32
_STRENGTH = 0.28
_SUREST = 40


class Archetypes(NamedTuple):
    """An encoder of any vector of parameters. Its methods work under NumPy and under JAX.

    Archetype k is `centre + departures[k]`, so the penalty pulls each towards the population.
    """

    first: Any
    first_bias: Any
    last: Any
    centre: Any
    departures: Any

    @classmethod
    def around(cls, centre: Floats, contexts: int, seed: int) -> Archetypes:
        """An untrained encoder that gives everyone nearly `centre`."""
        normal = np.random.default_rng(seed).normal
        return cls(
            first=normal(0, contexts**-0.5, (contexts, _WIDTH)),
            first_bias=normal(0, 0.5, _WIDTH),
            last=normal(0, _WIDTH**-0.5, (_WIDTH, ARCHETYPES)),
            centre=centre,
            departures=normal(0, 0.05, (ARCHETYPES, len(centre))),
        )

    def mixture(self, context: Any) -> Any:
        """Each row's share of each archetype."""
        xp = context.__array_namespace__()
        hidden = xp.tanh(context @ self.first + self.first_bias)
        shares = xp.exp(xp.clip(hidden @ self.last, -_SUREST, _SUREST))
        return shares / xp.sum(shares, axis=1, keepdims=True)

    def __call__(self, context: Any) -> Any:
        return self.centre + self.mixture(context) @ self.departures

    def penalty(self) -> jax.Array:
        """An idle context leaves the network, and a steady coefficient leaves the mixture."""
        return 2 * sparse(self.first) + sparse(self.departures.T) + 0.05 * (self.last**2).sum()


def schedule(rows: int) -> Schedule:
    """Enough steps to converge on a small table, and twenty passes over a large one."""
    batch = 128 if rows < 20_000 else 512
    return Schedule(steps=max(2000, 20 * rows // batch), batch=batch, rate=0.02)


def fit(rows: SlopeProblem, pilot: Coefficients, seed: int) -> Archetypes:
    """Train end to end, starting from the pilot's average coefficients."""
    coefficients, y = pilot(rows.context), rows.sample.y
    fitted = rows.offset + (coefficients * rows.design).sum(axis=1)
    # The penalty must match the noise in the gradient. A coin flip counts as noise of size 1.
    noise = float(np.std(2 * (y - expit(fitted)) if rows.binary else y - fitted))
    return train(
        _loss,
        Archetypes.penalty,
        Archetypes.around(coefficients.mean(axis=0), rows.context.shape[1], seed),
        (rows.context, rows.design, rows.offset, y),
        whole=(np.array(rows.binary),),
        strength=_STRENGTH * noise / len(rows) ** 0.5,
        schedule=schedule(len(rows)),
        seed=seed,
    )


def _loss(
    encoder: Archetypes, context: Any, design: Any, offset: Any, y: Any, binary: Any
) -> jax.Array:
    return deviance(offset + (encoder(context) * design).sum(axis=1), y, binary).mean()
