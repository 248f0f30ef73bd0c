"""The columns of the regression in which slopes are tested: main effects, and possible terms.

They are built transposed, so that each column lies together in memory.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats, Indices
from gam_audit.components.step import Step
from gam_audit.data.column import Column
from gam_audit.inference.factor import Factor, spline
from gam_audit.inference.glm import Block, Glm
from gam_audit.inference.sample import Sample
from gam_audit.stats.coding import Measure, all_measures, beside, coded

MOST_CELLS = 24

_MOST_KNOTS = 6
_EVENTS_PER_KNOT = 10
_FINE_BINS = 24
_JOINT_LEVELS = 8
_MOST_PRODUCTS = 20
# Prior standard deviations: the ridge all but ignores the main effects, and restrains the terms.
_MAIN_PRIOR, _TERM_PRIOR = 5.0, 1.0


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """Columns that may join the regression, simplest first: `x` times a `basis` made on demand.

    They are tested at each of `orders`. A term under test lets main column `slope` vary with the
    `contexts`; one with no `slope` is there only to be held equal. Columns that could mimic a
    slope are made `orthogonal_to` its main column, so that the slope keeps its meaning.
    """

    x: Floats
    basis: Callable[[], Block]
    orders: tuple[int, ...]
    slope: int | None = None
    contexts: tuple[str, ...] = ()
    orthogonal_to: Floats | None = None

    def columns(self) -> Floats:
        columns = self.x[:, None] * self.basis().lines(slice(None))
        return columns if self.orthogonal_to is None else _orthogonal(columns, self.orthogonal_to)


@dataclass(frozen=True, slots=True, eq=False)
class Context:
    """Centred functions of a context: `fine` can follow any shape, and `coarse` a gentle one.

    `rank` orders the rows along a numeric context.
    """

    fine: Block
    orders: tuple[int, ...]
    coarse: Floats
    rank: Floats | None

    @classmethod
    def of(cls, axis: Axis, values: pd.Series) -> Context:
        code, _ = commonest(axis.locate(values))
        cells = Block(_levels(code)[:, 1:], code)
        columns = cells.lines(slice(None))
        if not axis.numeric or values.nunique() < 3:
            return cls(cells, (columns.shape[1],), columns[:, :_JOINT_LEVELS], None)
        rank = np.asarray(values.rank(pct=True), float)
        line = Measure.of(values, Step(), clipped=True)(values)
        bends = legvander(2 * rank - 1, 4)[:, 2:].astype(float)
        bends = np.nan_to_num(bends - np.nanmean(bends, axis=0)) * 2
        fine = beside(line[:, None], _orthogonal(beside(bends, columns), line))
        return cls(Block(fine), (1, 2, 4, fine.shape[1]), fine[:, :2], rank)

    def whole(self) -> Block:
        return self.fine

    def bent(self) -> Block:
        """Of a numeric context, all but the straight line."""
        return Block(self.fine.basis[:, 1:])


@dataclass(frozen=True, slots=True, eq=False)
class MainEffects:
    """The main effects: a column of `lines` per measure, and `curves` beside them."""

    measures: tuple[Measure, ...]
    lines: Floats
    curves: Floats

    @classmethod
    def of(
        cls,
        frame: pd.DataFrame,
        references: Mapping[str, str],
        contexts: Mapping[str, Context],
        events: float,
    ) -> MainEffects:
        measures = tuple(
            measure
            for measure in all_measures(frame)
            if not (measure.step and (measure.name, measure.step.level) in references.items())
        )
        lines = coded(measures, frame)
        numbers = [j for j, measure in enumerate(measures) if measure.continuous]
        knots = min(_MOST_KNOTS, int(events / _EVENTS_PER_KNOT / max(len(numbers), 1)))
        curves = [_bends(frame[measures[j].name], lines[:, j], knots) for j in numbers if knots]
        curves += [
            context.bent().basis for context in contexts.values() if context.rank is not None
        ]
        return cls(measures, lines, beside(lines[:, :0], *curves))

    @property
    def width(self) -> int:
        """Their columns in a regression, the intercept included; `lines` come right after it."""
        return 1 + self.lines.shape[1] + self.curves.shape[1]

    def fit(self, sample: Sample, *terms: Floats) -> Glm:
        mains = [Block(columns, prior=_MAIN_PRIOR) for columns in (self.lines, self.curves)]
        return Glm.fit(sample, [*mains, *(Block(term, prior=_TERM_PRIOR) for term in terms)])


def slope_terms(
    mains: MainEffects, contexts: Mapping[str, Context], tested: Sequence[tuple[int, str]]
) -> Iterator[Candidate]:
    """Each tested slope over its context, and over each two of its contexts together."""
    joint: dict[tuple[str, str], Callable[[], Block]] = {}
    for slope in dict.fromkeys(slope for slope, _ in tested):
        x, names = mains.lines[:, slope], [name for j, name in tested if j == slope]
        for name in names:
            yield Candidate(x, contexts[name].whole, contexts[name].orders, slope, (name,))
        for pair in combinations(names, 2):
            a, b = (contexts[name] for name in pair)
            # Straight lines in the numeric contexts come first.
            a, b = (b, a) if a.rank is None else (a, b)
            simplest = b.coarse.shape[1] if b.rank is None else 1
            whole = a.coarse.shape[1] * b.coarse.shape[1]
            orders = (whole,) if a.rank is None else (simplest, whole)
            basis = joint.setdefault(pair, partial(_joint, a.coarse, b.coarse))
            yield Candidate(x, basis, orders, slope, pair)


def nuisance_terms(
    mains: MainEffects, contexts: Mapping[str, Context], tested: Sequence[tuple[int, str]]
) -> Iterator[Candidate]:
    """What could be mistaken for a slope's change: steps in main effects, and untested products."""
    shown, under_test = {slope for slope, _ in tested}, set(tested)
    named = {(mains.measures[slope].name, name) for slope, name in tested}
    ones = np.ones(len(mains.lines))
    for j, (measure, x) in enumerate(zip(mains.measures, mains.lines.T, strict=True)):
        if measure.continuous and (j in shown or measure.name in contexts):
            yield Candidate(ones, cache(partial(_narrow_bins, x)), (_FINE_BINS,), orthogonal_to=x)
        for name, context in contexts.items():
            if (name, measure.name) in named:
                # The straight part of this product is the slope of one context over another.
                if len(context.orders) > 1:
                    yield Candidate(x, context.bent, (1, context.orders[-1] - 1))
            elif name != measure.name and (j, name) not in under_test:
                yield Candidate(x, context.whole, context.orders)


def likeliest_products(
    mains: MainEffects, contexts: Mapping[str, Context], model: Glm
) -> dict[tuple[int, int], Candidate]:
    """Of the products of two columns other than contexts, those that the residuals favour."""
    others = np.flatnonzero([measure.name not in contexts for measure in mains.measures])
    # Single precision is enough to rank them.
    x = mains.lines.astype(np.float32).T[others]
    score = (x * model.residual.astype(np.float32)) @ x.T
    x *= x * np.sqrt(model.weight, dtype=np.float32)
    evidence = np.triu(score**2 / (x @ x.T + 1), 1)
    best = np.argsort(-evidence, axis=None)[: min(_MOST_PRODUCTS, np.count_nonzero(evidence))]
    return {
        (a, b): Candidate(mains.lines[:, a], partial(Block, mains.lines[:, b, None]), (1,))
        for a, b in others[np.column_stack(np.unravel_index(best, evidence.shape))].tolist()
    }


def sharpest_step(x: Floats, rank: Floats, model: Glm, residual: Floats) -> Floats:
    """The column for one step in the slope of `x`, where the residuals show it best.

    Cells cannot follow a step that falls inside one, and a correlated context would get the rest.
    """
    order = np.argsort(rank)[: np.isfinite(rank).sum()]
    weighted = (x * np.sqrt(model.weight))[order]
    score, energy = np.cumsum(weighted * residual[order]), np.cumsum(weighted**2)
    gain = (score - energy * score[-1] / (energy[-1] + 1)) ** 2
    gain /= energy * (energy[-1] - energy) + energy[-1] + 1
    cut = rank[order[np.argmax(gain[:-1] * (np.diff(rank[order]) > 0))]]
    return x[:, None] * _centred(2.0 * (rank > cut)[:, None])


def commonest(cells: Indices) -> tuple[NDArray[np.int32], Indices]:
    """Each row's place among the commonest cells, and those cells. Any other rows come last."""
    counts = np.bincount(cells)
    order = np.argsort(-counts, kind="stable")
    place = np.minimum(np.argsort(order), MOST_CELLS).astype(np.int32)
    return place[cells], order[: min(np.count_nonzero(counts), MOST_CELLS)]


def _levels(code: NDArray[np.int32], size: int = 0) -> Floats:
    """(cells, cells): the indicator of each, centred over the rows and of about unit size."""
    shares = np.bincount(code, minlength=size) / len(code)
    return 2 * (np.eye(len(shares)) - shares)


def _bends(values: pd.Series, x: Floats, knots: int) -> Floats:
    """The ways in which a spline in a column can leave its straight line `x`."""
    factor = Factor.of(Column(str(values.name)), values)
    if factor.cells.body < 3:
        return np.empty((len(x), 0))
    basis, rows = spline(factor.cells, knots), factor.cells.rows
    recorded, curves = basis[:, :1], basis[:, 1:]
    curves = curves - recorded * (rows @ curves) / (rows @ recorded)
    return _orthogonal(Block(curves, factor.code).lines(slice(None)), x)


def _centred(columns: Floats) -> Floats:
    return columns - columns.mean(axis=0)


def _joint(first: Floats, second: Floats) -> Block:
    return Block(_centred((first.T[:, None] * second.T).reshape(-1, len(first)).T))


def _narrow_bins(x: Floats) -> Block:
    cuts = np.quantile(np.sort(x), np.arange(1, _FINE_BINS) / _FINE_BINS)
    code = np.asarray((x > cuts[:, None]).sum(axis=0, dtype=np.int8), np.int32)
    return Block(_levels(code, _FINE_BINS), code)


def _orthogonal(columns: Floats, x: Floats) -> Floats:
    """Columns less their straight line in `x`, so that its slope keeps its meaning beside them."""
    return columns - np.outer(x @ columns / (x @ x + 1e-9), x).T
