"""Where a claim points, and which finding, if any, is already there."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.analyst.replies import Claim
from gam_audit.analyst.tables import clip
from gam_audit.checks.difference import difference
from gam_audit.checks.trend import upper_half
from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, Kind
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.record import Record
from gam_audit.inference.curves import along, from_curve
from gam_audit.inference.estimate import Estimate

# Two thresholds are one if no more than this share of the rows, and of the range, lies between.
NEAR_ROWS = 0.05
NEAR_RANGE = 0.1
# A claim's range pins a threshold or a value down only if it holds no more of the other rows.
NARROW = 0.25

# Kinds that two careful readers might give to one pattern.
_NEAR_KINDS: tuple[set[Kind], ...] = (
    {"jump", "reversal", "paradox"},
    {"spike", "missingness", "leakage", "paradox"},
    {"jump", "spike", "leakage"},
    {"spike", "reversal"},
    {"paradox", "dependence", "interaction"},
)


@dataclass(frozen=True, slots=True, eq=False)
class ClaimedRegion:
    """A claim's region on axis number `along`, and the cells in it. Some claims name no region."""

    along: int
    axis: Axis
    curve: Estimate
    region: Region
    cells: Mask

    @property
    def named(self) -> bool:
        return self.region != Region(self.region.feature)

    def near(self, threshold: float) -> bool:
        """Whether the claim puts a step here: at an end of its range, or within a narrow one."""
        low, high, curve = self.region.low, self.region.high, self.curve
        if low is not None and high is not None and low <= threshold <= high and self.narrow():
            return True
        edges, below = np.array(self.axis.edges), np.append(0, np.cumsum(curve.weight[:-1]))
        for end in (low, high):
            if end is not None and _within(self.axis, end, end):
                rows, bins = (
                    np.ptp(np.interp([end, threshold], edges, scale))
                    for scale in (below, np.arange(len(edges)))
                )
                close = abs(end - threshold) <= NEAR_RANGE * np.ptp(edges)
                if bins <= 1 or (close and rows <= NEAR_ROWS * curve.weight.sum()):
                    return True
        return False

    def narrow(self) -> bool:
        held = self.curve.weight[self.cells]
        return bool(held.sum() - held.max(initial=0) <= NARROW * self.curve.weight.sum())


def curve_of(component: Component, axis: int, among: Floats | Mask | float = 1.0) -> Estimate:
    """A component along one axis, with the errors that its intervals give."""
    return from_curve(along(component, axis, among), noise=1.0)


def locate(claim: Claim, component: Component) -> ClaimedRegion:
    """Read a claim's region generously: any case, a range given backwards, codes as numbers."""
    axes = component.inputs
    meant = [i for i, axis in enumerate(axes) if named(claim, component, [axis.feature])]
    places = [_on_axis(claim, component, i) for i in meant or range(len(axes))]
    return next((place for place in places if place.cells.any()), places[0])


def named(claim: Claim, component: Component, features: Sequence[str]) -> bool:
    """Whether a claim speaks of one of these features, by its name or its description.

    A lone axis counts as one of them: it may be derived from a feature, as its previous value is.
    """
    quantity = component.quantity
    if len(component.axes) == 1:
        features = [*features, component.axes[0].feature]
    columns = [quantity.response, quantity.predictor, *(axis.column for axis in component.axes)]
    labels = [column.label for column in columns if column and column.name in features]
    return _key(claim.feature) in map(_key, [*features, *labels])


def partner(claim: Claim, component: Component, record: Record) -> str:
    """The feature that a claim names beside the component's own; empty if there is none."""
    columns = {axis.column for c in record.components for axis in c.axes}
    asked = {_key(claim.feature), _key(claim.other or "")}
    meant = {c.name for c in columns if asked & {_key(c.name), _key(c.label)}}
    return min(meant - set(component.features), default="")


def matching(
    claim: Claim, component: Component, place: ClaimedRegion, findings: Sequence[Finding]
) -> Finding | None:
    """The finding with the claim's place and direction, and its kind or else a near one."""
    trend = component.quantity.kind == "effect" and place.curve.cells.ordered
    if trend and claim.kind == "paradox":
        place = _as_trend(place)
    for finding in sorted(findings, key=lambda f: f.kind != claim.kind):
        kinds = {claim.kind, finding.kind}
        if kinds in ({"misfit"}, {"calibration"}, {"shift"}, {"outlier"}):
            return finding
        if not any(kinds <= near for near in _NEAR_KINDS):
            continue
        if finding.kind in ("interaction", "dependence"):
            if not named(claim, component, finding.features):
                continue
            # A link, or a corner of a surface, has no one place or direction along a single axis.
            placed = len(component.axes) == 1 and finding.regions and place.named
            if len(kinds) == 1 and not placed:
                return finding
        regions = finding.regions
        if trend and finding.kind == "paradox" and not regions:
            regions = (place.curve.cells.region(upper_half(place.curve)),)
        sign = _sign(finding, component)
        if _same_pattern(claim, place, replace(finding, regions=regions), sign):
            return finding
    return None


def _as_trend(place: ClaimedRegion) -> ClaimedRegion:
    """A direction claimed for a whole axis is that of its upper half."""
    curve = place.curve
    if not curve.seen.size or (place.named and not place.cells[curve.seen].all()):
        return place
    cells = upper_half(curve)
    return replace(place, region=curve.cells.region(cells), cells=cells)


def _same_pattern(claim: Claim, place: ClaimedRegion, finding: Finding, sign: int) -> bool:
    axis, weight, same_kind = place.axis, place.curve.weight, claim.kind == finding.kind
    region = next((r for r in finding.regions if r.feature == axis.feature), None)
    if region is None:
        return same_kind and not finding.regions and sign in (0, claim.sign)
    if same_kind and claim.kind == "jump" and axis.numeric:
        return place.near(_threshold(finding, region)) and sign in (0, claim.sign)
    if same_kind and claim.kind in ("spike", "missingness"):
        there = (place.cells & axis.cells(region)).any() and place.narrow()
        return bool(there) and sign in (0, claim.sign)
    if not place.named:
        return same_kind and claim.kind in ("leakage", "reversal") and sign in (0, claim.sign)
    cells, found = place.cells, _cells(axis, region)
    if claim.kind == "jump" and place.region.low is not None and cells.any():
        cells = _cells(axis, Region(region.feature, low=place.region.low))
    if finding.kind == "jump" and axis.numeric:
        found = _cells(axis, Region(region.feature, low=_threshold(finding, region)))
    # A contrast of two sides can be told from either: lower above is higher below.
    seen, tellings = place.curve.cells.only(place.curve.seen), [(cells, claim.sign, found)]
    if finding.kind not in ("spike", "missingness", "reversal"):
        tellings.append((cells, -claim.sign, seen & ~found))
    if claim.kind == "jump":
        tellings.append((seen & ~cells, -claim.sign, found))
    # A test may call the steepest part of a longer fall a jump.
    measure = min if same_kind or (claim.kind, finding.kind) == ("reversal", "jump") else max
    return any(
        sign in (0, way)
        and (both := weight @ (ours & theirs)) > 0
        and both >= 0.6 * measure(weight @ ours, weight @ theirs)
        # A wide region covers much of either side, but leans to only one.
        and both * weight.sum() >= (weight @ ours) * (weight @ theirs)
        for ours, way, theirs in tellings
    )


def direction(finding: Finding, component: Component) -> int:
    """1 if a finding's value is higher, -1 if it is lower, and 0 if it has no direction."""
    if finding.size:
        return int(np.sign(finding.size.value))
    if finding.kind != "leakage" or not finding.regions or len(component.axes) != 1:
        return 0
    # An outcome that is all but certain has no odds ratio, but the curve shows which way it lies.
    found = difference(from_curve(component), _cells(component.axes[0], finding.regions[0]))
    return int(np.sign(found.value)) if found else 0


def _sign(finding: Finding, component: Component) -> int:
    """The direction that a claim must match; 0 for one in doubt, as a harmless pile's is."""
    size = finding.size
    in_doubt = size and size.lower is not None and size.lower <= 0 <= (size.upper or 0)
    return 0 if in_doubt else direction(finding, component)


def _threshold(finding: Finding, region: Region) -> float:
    return finding.at if isinstance(finding.at, int | float) else region.low or 0.0


def _on_axis(claim: Claim, component: Component, index: int) -> ClaimedRegion:
    axis = component.axes[index]
    asked = {_key(level) for level in claim.levels}
    low, high = claim.low, claim.high
    if low is not None and high is not None:
        low, high = sorted((low, high))
    elif axis.numeric and low is None and high is None and (values := _numbers(claim.levels)):
        low, high = min(values), max(values)
    span = Region(axis.feature, low, high).span
    levels = tuple(level for level in axis.levels if _key(level) in asked)
    if span and not axis.numeric and not asked:
        levels = tuple(
            s for s in axis.levels if any(span[0] <= x <= span[1] for x in _numbers([s]))
        )
    missing = claim.missing or (not levels and "missing" in asked)
    if claim.kind == "missingness" and not levels and not span:
        missing = True
    if axis.numeric and span:
        region = Region(axis.feature, low, high, missing=missing)
    elif levels or missing:
        region = Region(axis.feature, levels=levels, missing=missing)
    else:
        # A place that the axis does not have must not pass for no place at all.
        region = Region(axis.feature, levels=("",) if asked or span else ())
    curve = curve_of(component, index)
    return ClaimedRegion(index, axis, curve, region, _cells(axis, region) & curve.known)


def _cells(axis: Axis, region: Region) -> Mask:
    """The bins centred in a range, or else those that it touches. None lie off the axis."""
    touched = axis.cells(region)
    if axis.numeric:
        low, high = region.span or (-np.inf, np.inf)
        centred = touched[:-1] & (axis.centres >= low) & (axis.centres <= high)
        # An end bin is often wide, with its rows at the outer edge.
        centred[[0, -1]] |= [low <= axis.edges[0] <= high, low <= axis.edges[-1] <= high]
        touched[:-1] &= (centred if centred.any() else True) & _within(axis, low, high)
    return touched


def _within(axis: Axis, low: float, high: float) -> bool:
    slack = 0.01 * (axis.edges[-1] - axis.edges[0])
    return low <= axis.edges[-1] + slack and high >= axis.edges[0] - slack


def _key(name: str) -> str:
    """A name as the prompt showed it, without regard to case."""
    return clip(name).casefold()


def _numbers(words: Sequence[str]) -> list[float]:
    with suppress(ValueError):
        return [x for x in map(float, words) if np.isfinite(x)]
    return []
