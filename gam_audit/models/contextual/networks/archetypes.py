"""One neural encoder for every edge: each patient's network is a mixture of archetypal ones.

The idea is that of NOTMAD (Lengerich et al., 2021). Here all archetypes lie within one acyclic
graph, so no mixture of them needs a penalty or a projection to stay acyclic.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats, Mask
from gam_audit.models.contextual.networks.links import Regression
from gam_audit.models.contextual.neural import Archetypes, schedule
from gam_audit.models.contextual.training import deviance, jax, train
from gam_audit.models.contextual.varying import Varying
from gam_audit.stats.coding import all_measures, coded

_STRENGTH = 0.28
_MOST_CELLS = 30_000_000
_LEAST_VARIANCE = 1e-3


@dataclass(frozen=True, slots=True, eq=False)
class _Equation:
    """One regression as the joint objective sees it. Rows that it leaves out have no weight."""

    design: Floats
    offset: Floats
    y: Floats
    weight: Floats
    centre: Floats
    binary: bool

    @classmethod
    def of(cls, pilot: Varying, frame: pd.DataFrame, y: Floats, *, binary: bool) -> _Equation:
        design, shared = np.hsplit(pilot.design(frame), [pilot.design.width])
        known, offset = np.isfinite(y), shared @ pilot.shared_weights
        centre = pilot.encoder(coded(pilot.context, frame)).mean(axis=0)
        if binary:
            return cls(design, pilot.level + offset, np.nan_to_num(y), 1.0 * known, centre, binary)
        errors = np.nan_to_num(y - pilot.predict(frame)) / pilot.scale
        noise = max(errors @ errors / max(known.sum(), 1), _LEAST_VARIANCE)
        scaled = np.nan_to_num(y - pilot.level) / pilot.scale
        return cls(design, offset, scaled, known / noise, centre, binary)


def share_encoder(
    frame: pd.DataFrame,
    context: Sequence[str],
    pilots: Mapping[Regression, Varying],
    responses: Mapping[Regression, Floats],
    seed: int,
) -> dict[Regression, Varying]:
    """Retrain the pilot fits together. A response is NaN in the rows that its fit leaves out."""
    widths = [pilot.design.width for pilot in pilots.values()]
    rows = np.sort(
        np.random.default_rng(seed).permutation(len(frame))[: _MOST_CELLS // sum(widths)]
    )
    frame, measures = frame.iloc[rows], all_measures(frame[list(context)])
    parts = [
        _Equation.of(
            pilot, frame, responses[key][rows], binary=frame[key.response].dtype == "category"
        )
        for key, pilot in pilots.items()
    ]
    owner = np.repeat(np.arange(len(parts)), widths)
    whole = train(
        _loss,
        Archetypes.penalty,
        Archetypes.around(np.concatenate([part.centre for part in parts]), len(measures), seed),
        (
            coded(measures, frame),
            np.hstack([part.design for part in parts]),
            np.column_stack([part.offset for part in parts]),
            np.column_stack([part.y for part in parts]),
            np.column_stack([part.weight for part in parts]),
        ),
        whole=(owner, np.array([part.binary for part in parts])),
        strength=_STRENGTH / len(frame) ** 0.5,
        schedule=schedule(len(frame)),
        seed=seed,
    )

    def share(own: Mask) -> Any:
        return whole._replace(centre=whole.centre[own], departures=whole.departures[:, own])

    return {
        key: replace(pilot, context=measures, encoder=share(owner == k))
        for k, (key, pilot) in enumerate(pilots.items())
    }


def _loss(
    encoder: Archetypes,
    context: Any,
    design: Any,
    offset: Any,
    y: Any,
    weight: Any,
    owner: Any,
    binary: Any,
) -> jax.Array:
    """The negative log-likelihood of a row: the sum over its regressions."""
    terms = encoder(context) * design
    predicted = offset + jax.ops.segment_sum(terms.T, owner, len(binary)).T
    return (weight * deviance(predicted, y, binary)).sum(axis=1).mean()
