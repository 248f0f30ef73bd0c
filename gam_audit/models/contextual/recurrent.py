"""An encoder that reads a patient's history and gives the weights of the current decision."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from gam_audit.components.grid import Floats, Mask
from gam_audit.models.contextual.history import Past
from gam_audit.models.contextual.training import Schedule, deviance, jax, jnp, sparse, train

WINDOW = 12

_WIDTH = 16
_STRENGTH = 1.0
_FEWEST_STEPS = 1500
_CHUNK = 4096


class Recurrent(NamedTuple):
    """A gated recurrent unit (Cho et al. 2014), with a sparse path around it.

    The path leads straight from each remembered event to the weights. A recurrent network alone
    needs thousands of patients to learn to carry one value across a few steps.
    """

    inputs: Any
    memory: Any
    bias: Any
    readout: Any
    direct: Any
    centre: Any

    def __call__(self, events: jax.Array, summary: jax.Array) -> jax.Array:
        """Weights from (rows, WINDOW, features) latest events and a summary of the whole past."""

        def read(state: jax.Array, event: jax.Array) -> tuple[jax.Array, None]:
            new, old = jnp.split(event, 3, axis=1), jnp.split(state @ self.memory, 3, axis=1)
            update, reset = jax.nn.sigmoid(new[0] + old[0]), jax.nn.sigmoid(new[1] + old[1])
            return state + update * (jnp.tanh(new[2] + reset * old[2]) - state), None

        blank = jnp.zeros((len(events), _WIDTH))
        state, _ = jax.lax.scan(read, blank, events.swapaxes(0, 1) @ self.inputs + self.bias)
        remembered = jnp.hstack([events.reshape(len(events), -1), summary])
        return self.centre + state @ self.readout + remembered @ self.direct

    def penalty(self) -> jax.Array:
        network = (self.inputs**2).sum() + (self.memory**2).sum()
        return sparse(self.direct.reshape(-1, 1)) + 0.2 * sparse(self.readout) + 0.06 * network


def policy_weights(
    observed: Floats, action: Floats, past: Past, training: Mask, seed: int
) -> Floats:
    """(rows, 1 + observations): each decision's intercept and weights, learned on `training`."""
    sign = 2 * action[:, None] - 1
    # An event is that there was a decision, what it was, what was seen, and what was acted on.
    events = np.hstack([np.ones_like(sign), sign, observed, sign * observed])
    clocks = np.column_stack([past.earlier, np.log1p(past.earlier)])
    clocks = (clocks - clocks[training].mean(axis=0)) / (clocks[training].std(axis=0) + 1e-9)
    summary = np.hstack([clocks, past.mean(events[:, 1:])])
    # Row −1 of a window stands for the time before the patient's first decision.
    events = np.vstack([events, np.zeros(events.shape[1])])
    window = past.window(WINDOW)
    design = np.column_stack([np.ones(len(action)), observed])

    normal, features = np.random.default_rng(seed).normal, events.shape[1]
    start = Recurrent(
        inputs=normal(0, features**-0.5, (features, 3 * _WIDTH)),
        memory=normal(0, _WIDTH**-0.5, (_WIDTH, 3 * _WIDTH)),
        bias=np.zeros(3 * _WIDTH),
        readout=normal(0, 0.05, (_WIDTH, design.shape[1])),
        direct=np.zeros((WINDOW * features + summary.shape[1], design.shape[1])),
        centre=np.zeros(design.shape[1]),
    )
    decisions = int(training.sum())
    encoder = train(
        _loss,
        Recurrent.penalty,
        start,
        tuple(array[training] for array in (window, summary, design, action)),
        whole=(events,),
        strength=_STRENGTH * 2 * float(action[training].std()) / decisions**0.5,
        schedule=Schedule(steps=max(_FEWEST_STEPS, 5 * decisions // 256), batch=256, rate=0.01),
        seed=seed,
    )
    return np.asarray(_encoded(encoder, window, summary, events), dtype=float)


def _loss(
    encoder: Recurrent, window: Any, summary: Any, design: Any, action: Any, events: Any
) -> jax.Array:
    log_odds = (encoder(events[window], summary) * design).sum(axis=1)
    return deviance(log_odds, action, binary=True).mean()


@jax.jit
def _encoded(encoder: Recurrent, window: Any, summary: Any, events: Any) -> jax.Array:
    def one(row: tuple[jax.Array, jax.Array]) -> jax.Array:
        return encoder(events[row[0]][None], row[1][None])[0]

    return jax.lax.map(one, (window, summary), batch_size=_CHUNK)
