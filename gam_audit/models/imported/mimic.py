"""An additive model of another model's scores (Tan et al., AIES 2018).

Scores hold no noise but what the mimic cannot express, so its curves are smoothed by that alone:
an additive model is recovered as it is, steps included.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solveh_banded

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import percent
from gam_audit.data.table import Table
from gam_audit.models import holdout
from gam_audit.models.glassbox import Term

_MOST_ROWS, _ROWS_FOR_PAIRS = 100_000, 20_000
_ROWS_PER_BIN, _FEWEST_BINS, _MOST_BINS, _COARSE_BINS = 25, 8, 128, 8
_SWEEPS = 12
# An adaptive ridge on second differences (Frommlet and Nuel, PLoS One 2016): a bend costs this
# much chi-square whatever its size, and a stretch with none is this stiff.
_BEND, _STIFF = 4.0, 200.0
# A term is kept if it holds this share of the scores' variance, and of their chi-square this much
# for each parameter.
_LEAST_CURVE, _LEAST_PAIR, _CLEAR = 0.0005, 0.005, 3.0
_MOST_PAIRS, _PAIRED_FEATURES = 5, 15


@dataclass(frozen=True, slots=True, eq=False)
class Mimic:
    """`fidelity` is the share of the scores' variance that it gives, in rows it was not shown."""

    intercept: Floats
    terms: tuple[Term, ...]
    fidelity: float


@dataclass(slots=True, eq=False)
class _FittedTerm:
    """A term being fitted: each row's cell, each cell's values and `rows`, and their `system`.

    That holds the lower bands of the penalised normal equations, once there has been a fit.
    """

    axes: tuple[Axis, ...]
    code: NDArray[np.intp]
    value: Floats
    rows: Floats | None = None
    system: Floats | None = None

    @classmethod
    def on(cls, axes: Sequence[Axis], table: Table, scores: int) -> _FittedTerm:
        shape = [axis.size for axis in axes]
        cells = [axis.locate(table.features[axis.feature]) for axis in axes]
        code = np.asarray(np.ravel_multi_index(cells, shape))
        return cls(tuple(axes), code, np.zeros((int(np.prod(shape)), scores)))

    def totals(self, per_row: Floats) -> Floats:
        """The sum in each cell of each column."""
        return np.column_stack([np.bincount(self.code, one, len(self.value)) for one in per_row.T])

    @property
    def spent(self) -> float:
        """The effective number of parameters."""
        assert self.rows is not None
        return float(np.trace(solveh_banded(self.system, np.diag(self.rows), lower=True)))


def mimic(table: Table, names: Sequence[str], scores: Floats, seed: int) -> Mimic:
    """Backfit curves and a few pairs to (rows, k) `scores`.

    Of two features that say the same, the one that comes first in `names` gets the curve. Features
    that the scores do not follow get none.
    """
    bins = int(np.clip(len(table) // _ROWS_PER_BIN, _FEWEST_BINS, _MOST_BINS))
    axes = [Axis.of(table.columns[name], table.features[name], bins) for name in names]
    some = np.random.default_rng(seed).permutation(len(table))[:_MOST_ROWS]
    table, scores = table.take(some), scores[some]
    held, intercept = holdout.held_out(table, seed), scores.mean(axis=0)
    shown, residual = (~held).astype(float), scores - intercept
    variance = float(scores.var(axis=0).sum())
    parts = [_FittedTerm.on([axis], table, len(intercept)) for axis in axes]
    _backfit(parts, residual, shown, _SWEEPS)
    parts = _kept(parts, residual, shown, _LEAST_CURVE * variance)
    for pair in _pairs(parts, table, residual, shown):
        _backfit([pair], residual, shown, 1)
        if _matters(pair, residual, shown, _LEAST_PAIR * variance):
            parts.append(pair)
        else:
            residual += pair.value[pair.code]
    _backfit(parts, residual, shown, _SWEEPS // 2)
    fidelity = 1 - float((residual[held] ** 2).mean(axis=0).sum() / scores[held].var(axis=0).sum())
    notes = [_faithfulness(part, table, residual, held) for part in parts]
    _backfit(parts, residual, np.ones(len(table)), _SWEEPS // 2)
    terms = (
        Term(part.axes, part.value.reshape(*(a.size for a in part.axes), -1), notes=(note,))
        for part, note in zip(parts, notes, strict=True)
    )
    return Mimic(intercept, tuple(terms), max(0.0, fidelity))


def _backfit(parts: Sequence[_FittedTerm], residual: Floats, weight: Floats, sweeps: int) -> None:
    """Refit each part in turn to what the others leave. `residual` is kept up to date."""
    counts = [part.totals(weight[:, None]) for part in parts]
    for _ in range(sweeps):
        noise = _noise(residual, weight)
        for part, rows in zip(parts, counts, strict=True):
            before, sums = part.value, part.totals(residual * weight[:, None])
            _smooth(part, rows[:, 0], sums + rows * before, noise)
            residual -= (part.value - before).take(part.code, axis=0)


def _smooth(part: _FittedTerm, rows: Floats, sums: Floats, noise: float) -> None:
    """Set a part's values from each cell's rows and sum, shrunk as far as the `noise` demands."""
    spread = float((sums**2).mean(axis=1) @ (1 / rows.clip(1)) / rows.sum())
    system = np.zeros((3, len(rows)))
    system[0] = noise / (spread + 1e-12)
    body = part.axes[0].size - 1
    if len(part.axes) == 1 and part.axes[0].numeric and body > 3:
        usual = max(rows[:body].sum() / body, 1)
        bends = (np.diff(part.value[:body], 2, axis=0) ** 2).mean(axis=1) * usual / noise
        stiffness = usual * _BEND / (bends + _BEND / _STIFF)
        stiffness = np.ones(body - 2) if part.system is None else stiffness
        # The bands of D'SD, where each line of D is the second difference (1, -2, 1).
        for band, products in enumerate(([1, 4, 1], [-2, -2], [1])):
            system[band, : body - band] = np.convolve(stiffness, products)
    system[0] += rows + 1e-6
    value = solveh_banded(system, sums, lower=True, check_finite=False)
    part.value, part.rows, part.system = value - rows @ value / rows.sum(), rows, system


def _noise(residual: Floats, weight: Floats) -> float:
    return float((weight @ residual**2).mean() / weight.sum()) + 1e-12


def _matters(part: _FittedTerm, residual: Floats, weight: Floats, least: float) -> bool:
    """Whether a part is clear of the noise, and large for the cohort or for a few patients."""
    squares = (part.value**2).sum(axis=1)
    held = float(weight @ squares[part.code])
    chance = _noise(residual, weight) * len(residual.T) * (part.spent + 3)
    return held > _CLEAR * chance and held / weight.sum() > least


def _kept(
    parts: Sequence[_FittedTerm], residual: Floats, weight: Floats, least: float
) -> list[_FittedTerm]:
    """The parts that matter, or else the largest. The others go back into the `residual`."""
    kept = [part for part in parts if _matters(part, residual, weight, least)]
    kept = kept or [max(parts, key=_size)]
    for part in parts:
        if part not in kept:
            residual += part.value[part.code]
    return kept


def _size(part: _FittedTerm) -> float:
    return float(part.value[part.code].var(axis=0).sum())


def _coarse(axis: Axis, table: Table) -> Axis:
    return Axis.of(axis.column, table.features[axis.feature], _COARSE_BINS)


def _pairs(
    parts: Sequence[_FittedTerm], table: Table, residual: Floats, weight: Floats
) -> list[_FittedTerm]:
    """The pairs of the strongest features on whose grids the residuals vary most."""
    if len(residual.T) > 1:
        return []
    strongest = sorted(parts, key=_size)[-_PAIRED_FEATURES:]
    axes = [_coarse(p.axes[0], table) for p in parts if p in strongest]
    axes = [axis for axis in axes if axis.size <= 2 * _COARSE_BINS]
    some, noise = slice(_ROWS_FOR_PAIRS), _noise(residual, weight)
    cells = {axis: axis.locate(table.features[axis.feature][some]) for axis in axes}

    def gain(pair: tuple[Axis, Axis]) -> float:
        code = cells[pair[0]] * pair[1].size + cells[pair[1]]
        rows, sums = (np.bincount(code, one * weight[some]) for one in (1, residual[some, 0]))
        return float(sums**2 @ (1 / rows.clip(1)) - noise * np.count_nonzero(rows))

    best = sorted(combinations(axes, 2), key=gain, reverse=True)[:_MOST_PAIRS]
    return [_FittedTerm.on(pair, table, 1) for pair in best]


def _faithfulness(part: _FittedTerm, table: Table, residual: Floats, held: Mask) -> str:
    """How much of the variation between broad groups of held-out rows a part accounts for."""
    broad = _FittedTerm.on([_coarse(axis, table) for axis in part.axes], table, len(residual.T))
    left = residual - residual[held].mean(axis=0)
    weight = held[:, None].astype(float)
    rows, missed = broad.totals(weight)[:, 0], broad.totals(left * weight)
    whole = missed + broad.totals(part.value[part.code] * weight)
    unexplained, total = (
        float((sums**2).sum(axis=1) @ (1 / rows.clip(1))) for sums in (missed, whole)
    )
    share = max(0.0, 1 - unexplained / (total or 1))
    return (
        f"This term is the mimic's. Its fidelity is {percent(share)}: in held-out rows, it gives "
        "that much of how the score varies here, other terms held equal."
    )
