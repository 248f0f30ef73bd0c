"""Columns as people keep them, turned into numbers of about unit size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.components.step import Step, steps_of

_MOST_LEVELS = 50
_TAIL = 0.005
# A fixed spread, so that the indicator of a rare level does not become huge.
_INDICATOR_SPREAD = 0.5


@dataclass(frozen=True, slots=True)
class Measure:
    """One coded column: steps of `name` or, with no step, whether it is missing.

    It is centred, so a missing value counts as an average one.
    """

    name: str
    step: Step | None
    centre: float
    spread: float
    limits: tuple[float, float] = (-np.inf, np.inf)

    @classmethod
    def of(cls, values: pd.Series, step: Step | None, *, clipped: bool = False) -> Measure:
        taken = _taken(values, step)
        taken = taken[~np.isnan(taken)] if np.isfinite(taken).any() else np.zeros(1)
        if step is None or step.level is not None:
            return cls(values.name, step, float(taken.mean()), _INDICATOR_SPREAD)  # type: ignore[arg-type]
        limits = _fences(taken) if clipped else (-np.inf, np.inf)
        taken = taken.clip(*limits)
        spread = float(taken.std()) if np.ptp(taken) else 1.0
        return cls(values.name, step, float(taken.mean()), spread, limits)  # type: ignore[arg-type]

    @property
    def continuous(self) -> bool:
        return self.step is not None and self.step.level is None

    def __call__(self, values: pd.Series) -> Floats:
        taken = _taken(values, self.step).clip(*self.limits)
        return np.where(np.isnan(taken), 0, (taken - self.centre) / self.spread)


def coded(measures: Sequence[Measure], frame: pd.DataFrame) -> Floats:
    """A (rows, measures) matrix. It is stored by columns, which is how it is read."""
    matrix = np.empty((len(frame), len(measures)), order="F")
    for i, measure in enumerate(measures):
        matrix[:, i] = measure(frame[measure.name])
    return matrix


def beside(*blocks: Floats) -> Floats:
    """Matrices side by side, and stored by columns whichever way they were."""
    shape = len(blocks[0]), sum(block.shape[1] for block in blocks)
    return np.concatenate(blocks, axis=1, out=np.empty(shape, order="F"))


def all_measures(frame: pd.DataFrame) -> tuple[Measure, ...]:
    """Each number with its wild values clipped, each level, and being missing."""
    return tuple(
        Measure.of(values, step, clipped=True)
        for _, values in frame.items()
        for step in (*(_levels(values) or [Step()]), *_gap(values))
    )


def predictor_measures(
    predictors: pd.DataFrame, *, clipped: bool
) -> tuple[tuple[Measure, ...], tuple[Measure, ...]]:
    """Those whose coefficient varies, and those with one for all: rare levels and gaps."""
    varying, shared = [], []
    for _, values in predictors.items():
        steps = steps_of(values)
        covered = {level for step in steps for level in (step.level, step.reference)}
        rare = [step for step in _levels(values) if step.level not in covered]
        varying += [Measure.of(values, step, clipped=clipped) for step in steps]
        shared += [Measure.of(values, step) for step in (*rare, *_gap(values))]
    return tuple(varying), tuple(shared)


def _taken(values: pd.Series, step: Step | None) -> Floats:
    return np.asarray(values.isna(), float) if step is None else step.taken(values)


def _levels(values: pd.Series) -> list[Step]:
    if not isinstance(values.dtype, pd.CategoricalDtype):
        return []
    counts = values.value_counts(sort=False).nlargest(_MOST_LEVELS)
    return [Step(level=level) for level in counts.index[counts > 0]]


def _gap(values: pd.Series) -> list[None]:
    return [None] if values.hasnans else []


def _fences(values: Floats) -> tuple[float, float]:
    """Limits to clip to: Tukey's far fences, widened so as to move at most 0.5% on each side."""
    least, low, lower, upper, high, most = np.quantile(
        np.sort(values), [0, _TAIL, 0.25, 0.75, 1 - _TAIL, 1]
    )
    if low == high:
        return float(least), float(most)
    reach = 3 * (upper - lower)
    return float(min(low, lower - reach)), float(max(high, upper + reach))
