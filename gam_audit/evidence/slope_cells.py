"""Slopes in the cells of a component, as the rows give them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gam_audit.checks.result import Result
from gam_audit.checks.slopes.search import Selection
from gam_audit.checks.slopes.terms import MainEffects, commonest
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, Strata, count_rows, stable_id
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Indices
from gam_audit.components.step import Step
from gam_audit.data.column import Column
from gam_audit.evidence.examination import Examination
from gam_audit.findings.build import BOTH, ROWS
from gam_audit.findings.crude import Crude, Sides
from gam_audit.inference.curves import from_curve
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.glm import Partial
from gam_audit.inference.sample import Sample
from gam_audit.stats.support import Support, cells_on, compared

_JOINT_BINS = 3
# An error this large, per standard deviation of the predictor, says only that a slope is unknown.
_WIDEST_ERROR = 2.0
UNKNOWN = (
    "The rows are too few, or too like those of other columns, to give this slope an interval."
)


@dataclass(frozen=True, slots=True, eq=False)
class SlopeReader:
    """Reads slopes, cell by cell, from the final regression. That had some of `every` row."""

    exam: Examination
    every: Sample
    mains: MainEffects
    found: Selection
    _located: dict[tuple[Axis, ...], Indices] = field(default_factory=dict)

    def unit(self, component: Component, slope: int) -> float:
        """The slope that moves the response by one unit over the predictor's usual spread."""
        step = step_of(component.quantity)[1]
        return self.every.unit * step.size / self.mains.measures[slope].spread

    def estimates(self, asked: Sequence[tuple[Component, int]]) -> Iterator[Estimate]:
        """For each component and its main column, the slope in every cell."""
        glm, homes = self.found.model, {component.axes: component for component, _ in asked}
        cells = {}
        for axes, home in homes.items():
            code, common = commonest(self._cells(home)[glm.sample.rows])
            cells[axes] = (np.arange(code.max() + 1)[:, None] == code).T.astype(float), common
        lefts = glm.partials(
            (
                self.mains.lines[:, slope, None] * cells[component.axes][0],
                [slope + 1, *self.found.columns_of(slope, [a.feature for a in component.axes])],
            )
            for component, slope in asked
        )
        for (component, slope), left in zip(asked, lefts, strict=True):
            yield self._estimate(component, slope, cells[component.axes][1], left)

    def _estimate(
        self, component: Component, slope: int, common: Indices, left: Partial
    ) -> Estimate:
        glm, size = self.found.model, component.value.size
        value, covariance = glm.stepped(left)
        usable = np.isfinite(component.value.ravel()[common])
        usable &= np.diag(covariance)[: len(common)] < _WIDEST_ERROR**2
        # From the regression's columns to the component's cells, and to its steps.
        place = np.zeros((size, len(value)))
        place[common[usable], np.flatnonzero(usable)] = self.unit(component, slope)
        count = component.count
        count = count_rows(component.axes, self.exam.table.features) if count is None else count
        grid = from_curve(replace(component, value=0 * count, count=count)).grid
        return Estimate.of(grid, place @ value, place @ covariance @ place.T, glm.sample.freedom)

    def measured(self, component: Component, slopes: Estimate) -> Component:
        """The component with intervals and strata."""
        if not slopes.known.any():
            return replace(component, notes=(*component.notes, UNKNOWN))
        each, blank = np.eye(len(slopes.value)), np.where(slopes.known, 0, np.nan)
        value, margin = slopes.value + blank, slopes.margin(each)
        notes, strata, used = component.notes, None, len(self.found.model.sample)
        if used < len(self.every):
            notes += (f"Intervals and tests use a random {used:,} of the rows.",)
        if len(component.axes) == 1:
            cell = self._compared(component)
            crude = self.every.observed_by(cell[self.every.rows] + 1, len(each) + 1)[1:] + blank
            covariance = slopes.covariance(each) + blank + blank[:, None]
            strata = Strata(component.axes[0], slopes.cells.rows, crude, value, covariance, cell)
        lower, upper = ((value + sign * margin).reshape(component.value.shape) for sign in (-1, 1))
        return replace(component, lower=lower, upper=upper, strata=strata, notes=notes)

    def jointly(
        self, first: Component, second: Component, slope: int
    ) -> tuple[Component, Estimate]:
        """A slope over two contexts at once, as the rows give it."""
        table = self.exam.table
        columns = (component.axes[0].column for component in (first, second))
        axes = tuple(
            Axis.of(column, table.features[column.name], _JOINT_BINS) for column in columns
        )
        predictor, step = step_of(first.quantity)
        count, known = Support(table, axes).of(predictor.name, step)
        joint = replace(
            first,
            id=stable_id(first.id, axes[1].feature),
            features=tuple(dict.fromkeys(first.features + second.features)),
            title=f"{first.title} and {axes[1].column.label}",
            axes=axes,
            value=np.where(known, 0.0, np.nan),
            count=count,
            notes=(
                "Estimated from the rows, because this slope depends on both contexts at once.",
            ),
        )
        (slopes,) = self.estimates([(joint, slope)])
        value = np.where(slopes.known, slopes.value, np.nan).reshape(count.shape)
        return self.measured(replace(joint, value=value), slopes), slopes

    def finding(
        self, result: Result, home: Component, own: Component, unit: float
    ) -> Finding | None:
        """`own` is the model's slope over the result's first context, and `home` its chart."""
        cell = self._compared(home)
        shown = home.id == own.id and result.shown_by(np.nan_to_num(own.value).ravel())
        rows = (cell >= 0) & result.inside[cell]
        if len(home.axes) == 1:
            result = replace(result, words={**result.words, **self._crude(home, result)})
        found = self.exam.finding(result, home, rows, BOTH if shown else ROWS, unit)
        id = stable_id(*own.features, "interaction", home.id)
        return found and replace(found, id=id, features=own.features, regions=result.regions)

    def _crude(self, component: Component, result: Result) -> dict[str, str]:
        """The response at a step's two levels, or in a number's two halves, for each group."""
        table, (predictor, step) = self.exam.table, step_of(component.quantity)
        values = table.features[predictor.name]
        if step.level is None:
            upper = (
                values > values.median()
                if values.median() < values.max()
                else values >= values.max()
            )
            halves = [upper.to_numpy(), (~upper & values.notna()).to_numpy()]
        else:
            halves = [(values == level).to_numpy() for level in (step.level, step.reference)]
        group = result.inside[self._cells(component)]
        crude = Crude.of(table, self.exam.rules, component.quantity)
        return crude.within(Sides(predictor, halves), Sides(result.columns[0], [group, ~group]))

    def _cells(self, component: Component) -> Indices:
        if component.axes not in self._located:
            self._located[component.axes] = cells_on(component.axes, self.exam.table.features)
        return self._located[component.axes]

    def _compared(self, component: Component) -> Indices:
        """The cell of each row that the slope speaks of; -1 for the others."""
        predictor, step = step_of(component.quantity)
        rows = np.zeros(len(self.exam.table), dtype=bool)
        rows[self.every.rows] = True
        rows &= compared(self.exam.table.features[predictor.name], step)
        return np.where(rows, self._cells(component), -1)


def step_of(quantity: Quantity) -> tuple[Column, Step]:
    assert quantity.predictor is not None
    return quantity.predictor, quantity.step or Step()
