"""Two versions of one component, and how far apart they are for their noise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from gam_audit.batch.diff.shares import arrivals
from gam_audit.checks.difference import widest
from gam_audit.checks.result import SHOWN, Result
from gam_audit.checks.shape import FLANK, SMEAR
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, Size
from gam_audit.components.grid import Floats, Mask
from gam_audit.inference.curves import common, from_curve, regridded
from gam_audit.inference.estimate import Estimate

# Standard errors that a change must reach: anywhere on a curve; where a tested finding points; and
# where the finding leaves so little doubt that the curve need only hint at it.
Z_CURVE, Z_FINDING, Z_HINT = 4.5, 3.0, 1.5


@dataclass(frozen=True, slots=True, eq=False)
class CurveChange:
    """A component in both audits, or in one. `change` is the later less the `earlier`, on `axes`.

    Null: both versions estimate one curve, from independent samples of rows. `gap` is the clearest
    change of at least `floor`, if that null fails.
    """

    before: Component | None
    after: Component | None
    axes: tuple[Axis, ...]
    earlier: Estimate
    change: Estimate
    floor: float
    gap: Result | None = None
    mimicked: bool = False

    @classmethod
    def of(
        cls,
        before: Component | None,
        after: Component | None,
        noise: tuple[float, float],
        floor: float,
    ) -> CurveChange:
        """A term that a model lacks adds nothing. `noise` is that of one row in each version."""
        either = after or before
        assert either is not None
        old, new = (one or replace(either, value=0 * either.value) for one in (before, after))
        theirs = {axis.feature.casefold(): axis for axis in old.axes}
        axes = [common([axis, theirs[axis.feature.casefold()]]) for axis in new.axes]
        first, second = (
            from_curve(regridded(c, axes), n) for c, n in zip((old, new), noise, strict=True)
        )
        change = second.minus(first)
        if len(axes) > 1:
            alike = _within(old, axes, first, second) | _within(new, axes, second, first)
            change = replace(change, value=np.where(alike, 0, change.value))
        found = cls(before, after, tuple(axes), first, change, floor)
        gap = widest(found.change, floor, relative=found.relative)
        clear = gap and gap.contrast is not None and found.moved(gap.contrast, Z_CURVE)
        return replace(found, gap=gap) if clear else found

    @property
    def axis(self) -> Axis:
        return self.axes[0]

    @property
    def latest(self) -> Component:
        component = self.after or self.before
        assert component is not None
        return component

    @property
    def relative(self) -> bool:
        """A constant can pass between an additive term and the intercept, and change nothing."""
        return self.latest.quantity.kind == "effect"

    @property
    def arrivals(self) -> str:
        return arrivals(self.before, self.after) if self.before and self.after else ""

    @property
    def raised(self) -> bool:
        """Pairs and edges come and go between refits, as a mimic's faint curves do."""
        if self.before and self.after:
            return bool(self.gap or self.arrivals)
        return self.relative and len(self.axes) == 1 and bool(self.gap or not self.mimicked)

    @property
    def reversed(self) -> bool:
        """Whether a curve that had a shape now has the opposite one."""
        if not (self.gap and self.relative and self.before and self.after):
            return False
        old = self.earlier.value[:, None]
        own = self.change.coefficients(old, np.ones_like(old))[0]
        spread = np.cov(old[:, 0], aweights=self.change.weight, ddof=0) ** 0.5
        return bool(spread >= SHOWN * self.floor and 1 + own @ self.change.value < -SHOWN)

    def moved(self, contrast: Floats, z: float, tested: Size | None = None) -> bool:
        """Counts overlook that blanks come in panels. A size `tested` on the rows does not."""
        error = float(self.change.error(contrast))
        if tested and tested.upper is not None and self.change.variance.any():
            error = max(error, 2**0.5 * (tested.upper - tested.value) / 1.96)
        return bool(abs(contrast @ self.change.value) >= max(self.floor, z * error))

    def contrast_of(self, finding: Finding, *, later: bool) -> Floats | None:
        """The contrast that a finding of either audit speaks of; None if it has none here."""
        change, region = self.change, finding.region_of(self.axis.feature)
        if len(change.grid) > 1 and finding.kind == "misfit":
            return self._corner(finding)
        if len(change.grid) > 1 or region is None:
            return None
        body, inside = change.cells.recorded, self.axis.cells(region) & change.known
        beside = body & ~inside
        if finding.kind == "jump" and self.axis.numeric:
            above = self.axis.cells(replace(region, high=None))
            share = change.mean(body)
            past = np.cumsum(share) - share @ ~above
            near = np.where(above, past - share, -past) < FLANK + SMEAR
            inside, beside = near & above, near & body & ~above
        elif finding.kind == "reversal" and inside.any():
            own = self.earlier.value + later * change.value
            low = own < (own[inside].max() + own[inside].min()) / 2
            inside, beside = inside & low, inside & ~low
        contrast = change.between(inside, beside)
        return contrast if contrast.any() else None

    def _corner(self, finding: Finding) -> Floats | None:
        """A subgroup against the rest of a surface."""
        regions = [finding.region_of(axis.feature) for axis in self.axes]
        if not all(regions):
            return None
        sides = (axis.cells(r) for axis, r in zip(self.axes, regions, strict=True) if r)
        inside = reduce(np.kron, sides)
        return self.change.between(inside, ~inside)


def _within(component: Component, axes: Sequence[Axis], own: Estimate, other: Estimate) -> Mask:
    """Where a cell of the component could be the mean of the other version's cells that it covers.

    A surface is published in cells that depend on its counts, so one model can look like two.
    """
    numbered = np.arange(component.value.size, dtype=float).reshape(component.value.shape)
    source = regridded(replace(component, value=numbered), axes).value.ravel()
    cell = np.nan_to_num(source, nan=component.value.size).astype(int)
    least, most = np.full((2, component.value.size + 1), np.nan)
    np.fmin.at(least, cell[other.known], other.value[other.known])
    np.fmax.at(most, cell[other.known], other.value[other.known])
    return (least[cell] <= own.value) & (own.value <= most[cell])
