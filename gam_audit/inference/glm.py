"""The one regression: a ridge-penalised generalised linear model, fitted by Newton's method."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from gam_audit.components.grid import Floats
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.hazards import Baseline
from gam_audit.inference.sample import Sample

Solve = Callable[[Floats], Floats]

_ITERATIONS = 25
_HALVINGS = 30
# The information costs about as much as one quasi-Newton step for each so many columns.
_COLUMNS_PER_STEP, _MOST_STEPS = 20, 8
# The design is built this many numbers at a time, so that it need never be held whole.
_CHUNK = 1_000_000
# One pass over the design costs little more for this many sets of columns than for one.
_BATCH = 6
# A prior that only keeps a coefficient finite, per standard deviation of its column.
_WIDE = 3.0
# The shares of the events at which periods of follow-up end.
_PERIODS = np.linspace(0, 1, 7)[1:]


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """Columns of a design: `basis` has a line per row or, with `code`, per cell that rows share.

    `prior` is the prior standard deviation of each coefficient, in the sample's unit. A wide one
    matters only where the rows say nothing: in a pure cell, or between two copies of one column.
    """

    basis: Floats
    code: NDArray[np.int32] | None = None
    prior: float = 2.0

    def lines(self, rows: slice) -> Floats:
        if self.code is None:
            return self.basis[rows]
        return self.basis.T.take(self.code[rows], axis=1).T

    def times(self, beta: Floats) -> Floats:
        return self.basis @ beta if self.code is None else (self.basis @ beta)[self.code]

    def total(self, per_row: Floats) -> Floats:
        if self.code is not None:
            per_row = np.asarray(np.bincount(self.code, per_row, len(self.basis)), float)
        return per_row @ self.basis


class Partial(NamedTuple):
    """Further columns and the working response, weighted, less what the design explains of them.

    `sizes` are the columns' information with nothing held equal.
    """

    columns: Floats
    response: Floats
    score: Floats
    information: Floats
    sizes: Floats


@dataclass(frozen=True, eq=False)
class Glm:
    """`beta` has the intercept, then each block's coefficients. `eta` includes the `offset`.

    `information` is the penalised X'WX, less the cross product of what a baseline hazard has
    `absorbed`. `spent` is the degrees of freedom used. `weight` and `residual` carry the sample's
    weights.
    """

    sample: Sample
    blocks: tuple[Block, ...]
    offset: Floats | float
    beta: Floats
    eta: Floats
    information: Floats
    absorbed: Floats
    spent: float = 1.0

    @classmethod
    def fit(cls, sample: Sample, blocks: Sequence[Block], offset: Floats | float = 0.0) -> Glm:
        beta = np.zeros(1 + sum(block.basis.shape[1] for block in blocks))
        beta[0] = sample.likelihood.link(np.array([sample.average(sample.y)]))[0] - np.mean(offset)
        glm = cls(sample, tuple(blocks), offset, beta, beta[:0], np.eye(0), np.eye(0))._at(beta)
        for _ in range(_ITERATIONS):
            ridge = glm._ridge
            gram, absorbed = glm._cross_products()
            information = gram - absorbed.T @ absorbed + np.diag(ridge)
            factor = linalg.cho_factor(information, check_finite=False)
            solve = partial(linalg.cho_solve, factor, check_finite=False)
            score = glm._score(ridge)
            if score @ (step := solve(score)) < glm.dispersion:
                glm = glm._at(glm.beta + step)
                break
            glm = glm._approached(score, solve, ridge)
        spent = len(beta) - float(ridge @ np.diag(np.linalg.inv(information)))
        if glm.baseline:
            glm = glm._at(glm.beta + glm.baseline.level * (np.arange(len(beta)) == 0))
        return replace(glm, information=information, absorbed=absorbed, spent=spent)

    @cached_property
    def spans(self) -> list[slice]:
        """Where each block's coefficients lie in `beta`."""
        ends = np.cumsum([1, *(block.basis.shape[1] for block in self.blocks)])
        return [slice(*pair) for pair in pairwise(ends.tolist())]

    @cached_property
    def baseline(self) -> Baseline | None:
        sets = self.sample.risk_sets
        return None if sets is None else sets.baseline(self.eta)

    @cached_property
    def mean(self) -> Floats:
        """What `y` is expected to be. Under follow-up, that depends on how long it lasted."""
        return self.baseline.expected if self.baseline else self.sample.likelihood.mean(self.eta)

    @cached_property
    def weight(self) -> Floats:
        return self.sample.weighted(self.sample.likelihood.variance(self.mean))

    @cached_property
    def residual(self) -> Floats:
        return self.sample.weighted(self.sample.y - self.mean)

    @cached_property
    def dispersion(self) -> float:
        """Pearson's estimate, where the likelihood leaves it free."""
        if not self.sample.likelihood.free:
            return 1.0
        squares = (self.sample.y - self.mean) ** 2 / self.sample.likelihood.variance(self.mean)
        left = max(1 - self.spent / len(self.eta), 0.1)
        return max(self.sample.average(squares) / left, 1e-6 * self.sample.unit**2)

    @cached_property
    def deviance(self) -> float:
        """Up to a constant that all fits to one sample share."""
        if self.baseline:
            return self.baseline.deviance
        each = self.sample.likelihood.cumulant(self.eta) - self.sample.y * self.eta
        return 2 * float(self.sample.weighted(each).sum())

    def shifted(self, per_row: Floats) -> Glm:
        """The fit with a further term added to every row's prediction."""
        return replace(self, offset=self.offset + per_row, eta=self.eta + per_row)

    def partial(self, columns: Floats, without: Collection[int] = ()) -> Partial:
        """Hold the design equal (Frisch and Waugh), but for the places `without` in `beta`."""
        return next(self.partials([(columns, without)]))

    def partials(self, asked: Iterable[tuple[Floats, Collection[int]]]) -> Iterator[Partial]:
        """The same for many sets of columns, a few to each pass over the design."""
        root, asked = np.sqrt(self.weight), iter(asked)
        response = root * (self.eta - self.offset) + self.residual / root
        of_residual = self._absorbed((self.residual / root)[:, None])
        while batch := list(islice(asked, _BATCH)):
            ends = np.cumsum([columns.shape[1] + 1 for columns, _ in batch])
            spans = [slice(*pair) for pair in pairwise([0, *ends.tolist()])]
            both = np.empty((len(root), ends[-1]), order="F")
            for (columns, _), span in zip(batch, spans, strict=True):
                np.multiply(columns, root[:, None], out=both[:, span][:, :-1])
            both[:, ends - 1] = response[:, None]
            absorbed = self._absorbed(both)
            absorbed[:, ends - 1] -= of_residual
            raws = [both[:, s].T @ both[:, s] - absorbed[:, s].T @ absorbed[:, s] for s in spans]
            cross = self._weighted_design.T @ both - self._absorbed_design.T @ absorbed
            sets = zip(batch, spans, strict=True)
            explained = np.hstack([self._solved(cross[:, s], list(out)) for (_, out), s in sets])
            both -= (explained.T @ self._weighted_design.T).T
            for span, raw in zip(spans, raws, strict=True):
                own, left = both[:, span], raw - cross[:, span].T @ explained[:, span]
                sizes = np.diag(raw)[:-1]
                yield Partial(own[:, :-1], own[:, -1], left[:-1, -1], left[:-1, :-1], sizes)

    def added(self, columns: Floats, without: Collection[int] = ()) -> tuple[Floats, Floats]:
        """The coefficients of further columns after one Newton step, and their covariance."""
        return self.stepped(self.partial(columns, without))

    def stepped(self, left: Partial) -> tuple[Floats, Floats]:
        """The same, for columns from which the design has been taken out already."""
        inverse = np.linalg.inv(_invertible(left))
        value = inverse @ left.score
        variance = self.score_variance(left, left.response - left.columns @ value)
        return value, inverse @ variance @ inverse

    def score_variance(self, left: Partial, residual: Floats) -> Floats:
        """In each direction, the greater of the sandwich and the likelihood's own variance."""
        correction = len(residual) / max(len(residual) - len(self.beta), 1)
        scores, assumed = left.columns * residual[:, None], _invertible(left)
        if self.baseline:
            scores -= self.baseline.drift(left.columns / np.sqrt(self.weight)[:, None])
        if self.sample.weights is not None:
            squares = (left.columns.T * self.sample.weights) @ left.columns
            assumed = _invertible(left._replace(information=squares))
        seen, assumed = correction * self.sample.sandwich(scores), self.dispersion * assumed
        ratios, directions = linalg.eigh(seen, assumed)
        spread = assumed @ directions
        return (spread * np.maximum(ratios, 1)) @ spread.T

    @cached_property
    def _weighted_design(self) -> Floats:
        return self._design(slice(None))

    @cached_property
    def _absorbed_design(self) -> Floats:
        return self._absorbed(self._weighted_design)

    @cached_property
    def _gram(self) -> Floats:
        """The information at the optimum itself; `information` is from one step before."""
        design, absorbed = self._weighted_design, self._absorbed_design
        return design.T @ design - absorbed.T @ absorbed + np.diag(self._ridge)

    def _solved(self, cross: Floats, without: list[int]) -> Floats:
        """The coefficients on the design, where those at the places `without` must be 0."""
        kept = np.delete(np.arange(len(cross)), without)
        solved = np.zeros_like(cross)
        solved[kept] = np.linalg.solve(self._gram[kept][:, kept], cross[kept])
        return solved

    @property
    def _ridge(self) -> Floats:
        widths = [block.basis.shape[1] for block in self.blocks]
        prior = np.append(1e-9, np.repeat([block.prior**-2 for block in self.blocks], widths))
        return prior * self.dispersion / self.sample.unit**2

    def _at(self, beta: Floats) -> Glm:
        eta = np.full(len(self.sample), beta[0]) + self.offset
        for block, span in zip(self.blocks, self.spans, strict=True):
            eta += block.times(beta[span])
        return replace(self, beta=beta, eta=eta)

    def _score(self, ridge: Floats) -> Floats:
        totals = (block.total(self.residual) for block in self.blocks)
        return np.concatenate([[self.residual.sum()], *totals]) - ridge * self.beta

    def _approached(self, score: Floats, solve: Solve, ridge: Floats) -> Glm:
        """Newton's step and, in a wide design, quasi-Newton steps that need no new information."""
        glm, step = self, solve(score)
        for _ in range(min(len(self.beta) // _COLUMNS_PER_STEP, _MOST_STEPS)):
            after = glm._descended(step, ridge)
            moved, change = after.beta - glm.beta, score - (score := after._score(ridge))
            if moved @ change <= 0:
                return after
            glm, solve = after, _updated(solve, moved, change)
            if score @ (step := solve(score)) < self.dispersion:
                break
        return glm._descended(step, ridge)

    def _descended(self, step: Floats, ridge: Floats) -> Glm:
        """Newton's step, halved until the penalised deviance falls."""
        before = self.deviance + ridge @ self.beta**2
        for halving in range(_HALVINGS):
            after = self._at(self.beta + step / 2**halving)
            if after.deviance + ridge @ after.beta**2 <= before:
                break
        return after

    def _design(self, rows: slice) -> Floats:
        """Some rows of the design, times the root of their weights."""
        root = np.sqrt(self.weight[rows])
        design = np.empty((len(root), len(self.beta)), order="F")
        design[:, 0] = root
        for block, span in zip(self.blocks, self.spans, strict=True):
            np.multiply(block.lines(rows), root[:, None], out=design[:, span])
        return design

    def _absorbed(self, weighted: Floats, rows: slice = slice(None)) -> Floats:
        """What the baseline hazard takes from columns that are weighted as the design is."""
        if self.baseline is None:
            return np.zeros((0, weighted.shape[1]))
        return self.baseline.absorbed(weighted / np.sqrt(self.weight[rows, None]), rows)

    def _cross_products(self) -> tuple[Floats, Floats]:
        size = max(_CHUNK // len(self.beta), 2000)
        gram, absorbed = np.zeros((len(self.beta),) * 2), []
        for start in range(0, len(self.sample), size):
            chunk = self._design(rows := slice(start, start + size))
            gram += chunk.T @ chunk
            absorbed.append(self._absorbed(chunk, rows))
        return gram, np.sum(absorbed, axis=0)


def coefficient(sample: Sample, offset: Floats, column: Floats | None = None) -> Estimate:
    """The coefficient of one column beside an intercept and the offset; or the intercept."""
    if column is None:
        glm, column = Glm.fit(sample, [], offset), np.ones(len(sample))
        if glm.baseline:  # only the events up to the horizon bear on the level there
            variance = sample.sandwich(glm.baseline.influence[:, None])
            return Estimate.of((), glm.beta, variance, sample.freedom)
    else:
        glm = Glm.fit(sample, [Block(column[:, None], prior=_WIDE / column.std())], offset)
    value, covariance = glm.added(column[:, None], without=[len(glm.beta) - 1])
    return Estimate.of((), value, covariance, sample.freedom)


def within_periods(sample: Sample, offset: Floats, column: Floats, held: Floats) -> Estimate:
    """The coefficient of a column, where those `held` equal may change over follow-up.

    The estimates from periods with equal numbers of events are independent, and are pooled.
    """
    assert sample.followup is not None
    cuts = np.unique(np.quantile(sample.followup[sample.y > 0], _PERIODS, method="lower"))
    precision = total = 0.0
    for start, end in pairwise([-np.inf, *cuts.tolist()]):
        there = sample.followup > start
        glm = Glm.fit(sample.during(start, end), [Block(held[there])], offset[there])
        value, variance = glm.added(column[there, None])
        precision, total = precision + 1 / variance.item(), total + (value / variance).item()
    return Estimate.of((), np.array([total / precision]), np.eye(1) / precision, sample.freedom)


def _updated(solve: Solve, moved: Floats, change: Floats) -> Solve:
    """The inverse information after a step that changed the score (Nocedal, Math Comp 1980)."""

    def updated(score: Floats) -> Floats:
        along = moved @ score / (moved @ change)
        step = solve(score - along * change)
        return step + (along - change @ step / (moved @ change)) * moved

    return updated


def _invertible(left: Partial) -> Floats:
    """The information, with just enough added where a column is empty or redundant."""
    return left.information + np.diag(1e-8 * (left.sizes + 1))
